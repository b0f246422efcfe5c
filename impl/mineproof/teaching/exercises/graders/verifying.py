"""Grades a verifier, on small boards or on vast ones."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mineproof.base.terminal import shortened
from mineproof.teaching.exercises.graders import boards
from mineproof.teaching.exercises.graders.claims import Claim
from mineproof.teaching.exercises.graders.trials import Fault, call_text, dice_for, run_trial
from mineproof.teaching.exercises.marks import Grading, Mark
from mineproof.teaching.exercises.running.growth import SHORT
from mineproof.teaching.exercises.running.program import Failure, Program, TooSlow

PARTS = ("soundness", "completeness")
LONG_LISTS = (8, 12, 18, 27, 40, 60, 90)
"""Work inside a built-in function is one step. But no machine tries the subsets of 90 mines before
the time-out, so an exponential answer that hides its steps is stopped too."""


class Verification(NamedTuple):
    claim: Claim
    objection: str | None
    size: int | None
    """`None` where steps are not counted."""

    @property
    def parts(self) -> tuple[str, ...]:
        """Long lists test growth, on which both marks depend."""
        return PARTS if self.size else self._own_part()

    def faults(self, program: Program) -> Iterator[Fault]:
        wanted = self.objection is None
        try:
            got = _read_verdict(program.call("verify", self.claim._asdict(), self.size))
        except Failure as failure:
            slow = isinstance(failure, TooSlow)
            parts = PARTS if slow and self.size is not None else self._own_part()
            yield Fault(parts, f"your function {failure}", [*self._shown(), *failure.lines], slow)
            return
        if got != wanted:
            words = f"yes, but {self.objection}" if got else "no, but the mines are a witness"
            lines = [*self._shown(), f"got:    {got}"]
            yield Fault(self._own_part(), f"your function said {words}", lines)

    def smaller(self) -> Iterator["Verification"]:
        return (_case(claim, self.size) for claim in self.claim.smaller())

    def _own_part(self) -> tuple[str]:
        return ("completeness",) if self.objection is None else ("soundness",)

    def _shown(self) -> list[str]:
        call = call_text("verify", self.claim._asdict())
        lines = [f"call:   {call}", f"wanted: {self.objection is None}"]
        is_small = max(self.claim.rows, self.claim.cols) <= boards.SMALL_SIDE
        return [self.claim.picture(), *lines] if is_small else lines


def grade_verifier(path: Path, grading: Grading) -> list[Mark]:
    """Soundness and completeness, on small boards."""
    return run_trial(path, PARTS, _small_cases(grading.seed), grading)


def grade_vast(path: Path, grading: Grading) -> list[Mark]:
    """Soundness and completeness, on vast boards. An answer that is not quick loses both."""
    return run_trial(path, PARTS, _vast_cases(grading.seed), grading)


@cache
def _small_cases(seed: str) -> list[Verification]:
    return [_case(claim, None) for claim in boards.small_claims(dice_for(seed, "verifier"))]


@cache
def _vast_cases(seed: str) -> list[Verification]:
    dice = dice_for(seed, "vast")
    cases = [_case(claim, SHORT) for claim in boards.vast_claims(dice)]
    return cases + [_case(claim, n) for n in LONG_LISTS for claim in boards.long_claims(dice, n)]


def _case(claim: Claim, size: int | None) -> Verification:
    return Verification(claim, claim.objection(), size)


def _read_verdict(value: object) -> bool:
    """A solver's `"yes"` and `{"answer": "yes"}` count as `True`."""
    answer = value.get("answer") if isinstance(value, dict) else value
    if answer not in (True, False, "yes", "no"):
        raise Failure(f"returned {shortened(repr(value), 60)}, and not True or False")
    return answer in (True, "yes")
