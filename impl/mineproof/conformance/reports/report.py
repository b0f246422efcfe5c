"""What a run found. Its JSON form is `reports/report.schema.json`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.faults import Kind
from mineproof.conformance.protocol.request import Case, Json, Request

VERSION = 1
STATUSES = ("passed", "failed", "known", "unsupported", "unsolved", "unchecked")
"""`unsolved` is a hard case that ran out of time; `unchecked`, one that mineproof could not do."""
JUDGED = ("passed", "failed", "known")
MOST_IDS = 100


class Timing(NamedTuple):
    """How a case of a hard family went."""

    case: str
    op: str
    status: str
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Failure:
    """One cause, shown by its smallest example."""

    case: str
    """The id of the case that the example was shrunk from."""
    rule: str
    kind: Kind
    reason: str
    request: Request
    before: tuple[Request, ...]
    """What the same process must have been sent first, if the fault depends on that."""
    reply: object
    """The JSON that came back, the text if it was not JSON, or None."""
    expected: Json | None
    board: str
    """The request's board, drawn."""
    proof: str
    stderr: str
    replay: str
    """A shell command that shows the failure again."""
    minimal: bool
    repeats: bool | None
    """Whether a fresh process did the same again; None if that was not tried."""
    cases: tuple[Case, ...] = field(repr=False)
    """Every case that failed for this cause."""

    def to_json(self) -> Json:
        """The failure as the JSON report holds it."""
        return vars(self) | {
            "kind": self.kind.value,
            "request": {"id": len(self.before) + 1, **self.request.to_json()},
            "before": [{"id": n, **sent.to_json()} for n, sent in enumerate(self.before, 1)],
            "count": len(self.cases),
            "cases": [case.id for case in self.cases[:MOST_IDS]],
        }

    def text(self) -> str:
        """The failure as the terminal shows it."""
        from mineproof.conformance.reports.text import failure_text

        return failure_text(self)


@dataclass(frozen=True, kw_only=True)
class Report:
    """The result of `conform`."""

    command: tuple[str, ...]
    contract: Contract
    seed: int
    timeout: float
    seconds: float
    failures: tuple[Failure, ...]
    incomplete: str | None
    """Why some of the cases were not run, or not shrunk, if that is so."""
    interrupted: bool
    counts: Mapping[tuple[str, str], Counter[str]] = field(repr=False)
    """For each op and rule, how many cases have each of `STATUSES`."""
    failing: Mapping[str, str] = field(repr=False)
    """The kind of every failure by case id, known or not: what a known-failures file holds."""
    left_out: Mapping[str, int]
    """The named cases that are outside the contract, by the term that they break."""
    checked: Mapping[str, int]
    """How many a `witness` or a `certificate` came with, and it was accepted."""
    share_found: float | None
    """Of the certain cells, those that a solver with `complete: false` named."""
    timings: tuple[Timing, ...] = field(repr=False)
    notes: tuple[str, ...]
    stderr: str = field(repr=False)

    @property
    def judged(self) -> int:
        """How many cases were found right or wrong."""
        totals = self.totals()
        return sum(totals[status] for status in JUDGED)

    @property
    def passed(self) -> bool:
        """Something was judged, nothing new was wrong, and nobody interrupted."""
        return self.judged > 0 and not self.failures and not self.interrupted

    def totals(self, op: str | None = None) -> Counter[str]:
        """How many cases, of one op or of all, have each status."""
        return sum((c for (of, _), c in self.counts.items() if op in (None, of)), Counter())

    def to_json(self) -> Json:
        """The JSON report."""
        contract = self.contract
        return {
            "version": VERSION,
            "passed": self.passed,
            "judged": self.judged,
            "incomplete": self.incomplete is not None,
            "stopped": self.incomplete,
            "solver": {"name": contract.name, "version": contract.version},
            "command": list(self.command),
            "seed": self.seed,
            "timeout": self.timeout,
            "seconds": round(self.seconds, 3),
            "contract": contract.to_json(),
            "left_out": dict(self.left_out),
            "ops": {op: {s: self.totals(op)[s] for s in STATUSES} for op in contract.ops},
            "unsupported": self.totals()["unsupported"],
            "checked": {what: self.checked.get(what, 0) for what in ("witness", "certificate")},
            "share_found": self.share_found,
            "hard": [timing._asdict() for timing in self.timings],
            "notes": list(self.notes),
            "stderr": self.stderr,
            "failures": [failure.to_json() for failure in self.failures],
        }

    def text(self) -> str:
        """The report as the terminal shows it."""
        from mineproof.conformance.reports.text import report_text

        return report_text(self)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. It carries the report so far."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
