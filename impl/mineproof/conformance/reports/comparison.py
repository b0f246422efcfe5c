"""What was mended and what broke between two stored reports of `conform`."""

from collections.abc import Iterator
from typing import NamedTuple

from mineproof.base.stored import stored_version
from mineproof.base.terminal import one_line, plural, printable, shortened
from mineproof.conformance.protocol.request import Json
from mineproof.conformance.reports.results import REPORT_VERSION
from mineproof.errors import InputError

IDS_SHOWN = 3


class StoredRun(NamedTuple):
    """A report of `conform`, read back."""

    name: str
    fields: Json
    failing: dict[str, str]
    """What is wrong with each case that failed, known or not."""
    lists_every_failure: bool
    """A report of the first release names only the first hundred cases of each failure."""

    def selection(self) -> object:
        """Equal for runs that are sent the same cases, if their seeds and contracts are equal."""
        coverage = self.fields.get("coverage")
        if not isinstance(coverage, dict):
            return None
        return [coverage.get(field) for field in ("source", "only", "hard")]

    def has_gaps(self) -> bool:
        """Whether a case that it does not list as failed may have gone without a verdict."""
        ops = self.fields["ops"].values()
        unjudged = any(op.get(s) for op in ops for s in ("unsupported", "unsolved", "unchecked"))
        return bool(self.fields.get("incomplete")) or unjudged or not self.lists_every_failure


class Comparison:
    """Two runs of the same cases. A case counts as mended only if it is known to pass."""

    def __init__(self, first: StoredRun, second: StoredRun) -> None:
        _refuse_unlike(first, second)
        self.sides = first, second
        before, after = first.failing, second.failing
        gone = {case: before[case] for case in before if case not in after}
        new = {case: after[case] for case in after if case not in before}
        unsure = {case for case in gone if second.has_gaps() or "+" in case.removesuffix("+fitted")}
        self.changes = {
            "mended": {case: gone[case] for case in gone if case not in unsure},
            "not_seen": {case: gone[case] for case in gone if case in unsure},
            "broke": new,
            "changed": {
                c: f"{before[c]}, now {after[c]}"
                for c in after
                if before.get(c, after[c]) != after[c]
            },
            "still_failing": {
                case: after[case] for case in after if before.get(case) == after[case]
            },
        }

    def to_json(self) -> Json:
        """The comparison for a program."""
        return {"kind": "conform"} | {change: list(cases) for change, cases in self.changes.items()}

    def text(self) -> str:
        """The comparison for a person."""
        return printable("\n".join(self._lines()))

    def _lines(self) -> Iterator[str]:
        for letter, side in zip("AB", self.sides, strict=True):
            yield one_line(f"{letter}: {side.name} has {plural(len(side.failing), 'failing case')}")
        titles = {
            "mended": "mended",
            "not_seen": "not seen to fail in B, which may not have judged them",
            "broke": "broke, or were not judged in A" if self.sides[0].has_gaps() else "broke",
            "changed": "fail in another way",
            "still_failing": "still failing",
        }
        for change, cases in self.changes.items():
            if cases or change in ("mended", "broke"):
                yield f"{titles[change]}: {plural(len(cases), 'case')}"
            by_fault: dict[str, list[str]] = {}
            for case, fault in cases.items():
                by_fault.setdefault(fault, []).append(case)
            for fault, ids in by_fault.items():
                line = f"{fault}: {len(ids):,}, such as {', '.join(ids[:IDS_SHOWN])}"
                yield f"  {shortened(one_line(line), 400)}"


def read_run(content: Json, name: str) -> StoredRun:
    """Checks the shape of a stored report of `conform`."""
    stored_version(content, REPORT_VERSION, name, "report")
    try:
        if not all(
            isinstance(op, dict) for op in (*content["ops"].values(), *content["contract"].values())
        ):
            raise TypeError
        if "failing" in content:
            failing = {case: _fault(entry) for case, entry in content["failing"].items()}
            return StoredRun(name, content, failing, lists_every_failure=True)
        failures = [f for f in content["failures"] if f["kind"] != "unexpected-pass"]
        failing = {str(case): str(f["kind"]) for f in failures for case in f["cases"]}
        is_whole = all(failure["count"] == len(failure["cases"]) for failure in failures)
        has_known = any(op.get("known") for op in content["ops"].values())
        return StoredRun(name, content, failing, is_whole and not has_known)
    except (KeyError, TypeError, AttributeError):
        raise InputError(f"{name}: this is not a whole report of conform") from None


def _fault(entry: Json) -> str:
    return f"{entry['kind']} ({', '.join(entry['symptoms'])})"


def _refuse_unlike(first: StoredRun, second: StoredRun) -> None:
    """A later release may know more terms, and an earlier one did not record its selection."""
    one, other = first.fields["contract"], second.fields["contract"]
    same_terms = one.keys() == other.keys() and all(
        one[op][term] == other[op][term] for op in one for term in one[op].keys() & other[op].keys()
    )
    selections = first.selection(), second.selection()
    checks = {
        "seed": first.fields.get("seed") == second.fields.get("seed"),
        "contract": same_terms,
        "--only, --replay or --hard": None in selections or selections[0] == selections[1],
    }
    for what, is_same in checks.items():
        if not is_same:
            names = f"{first.name} and {second.name}"
            raise InputError(f"{names} cannot be compared: they differ in {what}, and so in cases")
