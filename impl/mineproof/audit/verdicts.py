"""What the audit of a statement finds."""

from dataclasses import dataclass
from typing import Any, Literal

Verdict = Literal["same", "differs", "undecided"]
REPORT_VERSION = 1


@dataclass(frozen=True)
class LanguageVerdict:
    """Does the statement's decision problem accept the strings that ours does?"""

    verdict: Verdict
    name: str | None = None
    why: str | None = None
    """With `undecided`, what was tried."""
    bits: str | None = None
    """With `differs`, a string on which the kernel has checked both answers."""
    statement_accepts: bool | None = None
    statement_reads: str | None = None
    """What the statement decodes `bits` to, as Lean prints it, if that is not what we do."""
    statement_mines: str | None = None
    """If the statement accepts `bits`, the mines that the proof of that chose."""
    own_proof: str | None = None
    """The theorem of the user's proof file that settled it."""
    blocked_by: str | None = None
    """With `undecided`, the definition that stands in the way."""
    boards_tested: int | None = None
    boards_agreed: int | None = None
    """A test tries only some choices of mines, so agreement proves nothing."""
    advice: str | None = None
    """What to do, if the statement has an encoding of its own."""


@dataclass(frozen=True)
class TheoremVerdict:
    """Does the theorem claim that the statement's language is NP-complete?"""

    verdict: Verdict
    name: str | None = None
    why: str | None = None
    """With `differs`, a toy world that parts the two claims. With `undecided`, what is amiss."""
    proof: str | None = None
    """Whether the file proves its theorem, which has no bearing on the verdict."""


@dataclass(frozen=True)
class StatementAudit:
    """Both verdicts, and what they take for granted."""

    language: LanguageVerdict
    theorem: TheoremVerdict
    project: str | None = None
    """The Lake project that supplied the imports, or `None` for the stand-ins."""
    written: str | None = None
    """The Lean file that was written: with `same` a proof of the theorem, and otherwise goals."""

    @property
    def verdict(self) -> Verdict:
        """`differs` if either does, `same` if both are, and otherwise `undecided`."""
        both = {self.language.verdict, self.theorem.verdict}
        return "differs" if "differs" in both else "same" if both == {"same"} else "undecided"

    @property
    def assumes(self) -> str:
        """What the verdicts do not cover."""
        if self.project:
            return (
                f"The imports are those of the Lake project {self.project}. "
                "The verdicts say nothing of what NP or a reduction means."
            )
        return (
            "The imports are stand-ins. The verdicts assume upstream's codec, and say nothing of "
            "what NP or a reduction means, nor that the file builds with its real imports."
        )

    def to_json(self) -> dict[str, Any]:
        """The report as plain JSON values, without the fields that do not apply."""
        parts = {"language": vars(self.language), "theorem": vars(self.theorem)}
        return {
            "version": REPORT_VERSION,
            "verdict": self.verdict,
            **{
                name: {field: value for field, value in part.items() if value is not None}
                for name, part in parts.items()
            },
            "assumes": self.assumes,
            **({"written": self.written} if self.written else {}),
        }
