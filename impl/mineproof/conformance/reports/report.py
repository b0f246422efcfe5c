"""The report that `conform` returns. Its JSON form is `report.schema.json`."""

from dataclasses import dataclass

from mineproof.conformance.protocol.request import Json
from mineproof.conformance.reports import text, wording
from mineproof.conformance.reports.results import REPORT_VERSION, STATUSES, Results


@dataclass(frozen=True, kw_only=True)
class Report(Results):
    """The result of `conform`."""

    def text(self) -> str:
        """The report as the terminal shows it."""
        return text.report_text(self)

    def to_json(self) -> Json:
        """The JSON report."""
        contract, totals = self.contract, self.totals()
        return {
            "version": REPORT_VERSION,
            "passed": self.passed,
            "conforms": self.conforms,
            "verdict": wording.verdict(self),
            "judged": self.judged,
            "incomplete": self.incomplete is not None,
            "stopped": self.incomplete,
            "solver": {"name": contract.name, "version": contract.version},
            "command": list(self.command),
            **self.provenance,
            "seed": self.seed,
            "timeout": self.timeout,
            "seconds": round(self.seconds, 3),
            "contract": contract.to_json(),
            "coverage": self.coverage._asdict() | {"only": list(self.coverage.only)},
            "left_out": dict(self.left_out),
            "ops": {op: {s: self.totals(op)[s] for s in STATUSES} for op in contract.ops},
            **{
                status: totals[status]
                for status in ("known", "unsupported", "unsolved", "unchecked")
            },
            "checked": self.checked,
            "share_found": self.share_found,
            "levels": {level.op: level.to_json() for level in self.levels},
            "measures": {op: dict(measures) for op, measures in self.measures.items()},
            "hard": [timing._asdict() for timing in self.timings],
            "notes": list(self.notes),
            "stderr": self.stderr,
            "failures": [failure.to_json() for failure in self.failures],
            "failing": {
                case: {"kind": entry.kind, "symptoms": entry.symptoms}
                for case, entry in self.listed.items()
            },
        }


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. It carries the report so far."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
