"""What a run found, as plain data. The other modules here put it into words, JSON, XML and HTML."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mineproof.conformance.contract import Contract
from mineproof.conformance.ops.infer import share_found
from mineproof.conformance.protocol.faults import Fault
from mineproof.conformance.protocol.request import Json
from mineproof.conformance.reports.failure import Failure
from mineproof.conformance.reports.levels import LevelMet

REPORT_VERSION = 1
STATUSES = ("passed", "failed", "known", "unsupported", "unsolved", "unchecked")
"""`unsolved` is a hard case that ran out of time; `unchecked`, one that mineproof could not do."""
JUDGED = ("passed", "failed", "known")
EVIDENCE = ("witness", "certificate")

Source = Literal["suite", "replay", "given"]
"""Where a run's cases come from: the built-in suite, `--replay`, or the caller's `cases`."""


class Timing(NamedTuple):
    """How a hard case went."""

    case: str
    op: str
    status: str
    seconds: float


class Coverage(NamedTuple):
    """Which cases a run was asked to send."""

    source: Source
    only: tuple[str, ...]
    hard: bool
    budget: float | None
    planned: int | None
    """The cases that had to be run, if the run lasted until they had all been made."""
    not_selected: int
    """The cases inside the contract that `only` left out."""
    hunted: int
    """The further cases that the budget allowed."""

    @property
    def is_narrowed(self) -> bool:
        """Whether it was asked for less than the whole suite, and so cannot show conformance."""
        return self.source != "suite" or bool(self.only)


class ListedFailure(NamedTuple):
    """How one case fails, as a known-failures file holds it. Version 1 has only the kind."""

    kind: str
    symptoms: Mapping[str, float] | None = None
    request: str | None = None
    """A digest of the case's request."""

    def covers(self, fault: Fault) -> bool:
        """Whether the fault is of this kind, with no symptom that is new or that has grown."""
        listed = self.symptoms
        if fault.kind != self.kind or listed is None:
            return fault.kind == self.kind
        return all(extent <= listed.get(name, 0) for name, extent in fault.symptoms.items())


@dataclass(frozen=True, kw_only=True)
class Results:
    """Everything that a run found."""

    command: tuple[str, ...]
    contract: Contract
    seed: int
    timeout: float
    seconds: float
    provenance: Json
    coverage: Coverage
    failures: tuple[Failure, ...]
    levels: tuple[LevelMet, ...]
    incomplete: str | None
    """Why some of the planned cases were not run, or not shrunk, if that is so."""
    interrupted: bool
    counts: Mapping[tuple[str, str], Counter[str]] = field(repr=False)
    """For each op and rule, how many cases have each of `STATUSES`."""
    solver_seconds: Mapping[tuple[str, str], float] = field(repr=False)
    listed: Mapping[str, ListedFailure] = field(repr=False)
    """Every failure by case id, known or not."""
    not_judged: frozenset[str] = field(repr=False)
    """The ids, of known failures and of watched cases, that got no verdict in this run."""
    left_out: Mapping[str, int]
    """The named cases that are outside the contract, by the term that they break."""
    measures: Mapping[str, Counter[str]]
    """For each op, the sum of its verdicts' measures."""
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
        """Every planned case was run, something was judged, and nothing new was wrong."""
        return self.judged > 0 and not (self.failures or self.interrupted or self.incomplete)

    @property
    def conforms(self) -> bool:
        """The solver passed, and the run was of the whole suite."""
        return self.passed and not self.coverage.is_narrowed

    @property
    def failing(self) -> dict[str, str]:
        """The kind of every failure by case id, known or not."""
        return {case: entry.kind for case, entry in self.listed.items()}

    @property
    def checked(self) -> dict[str, int]:
        """How many replies came with a `witness` or a `certificate` that was accepted."""
        return {
            what: sum(measures[what] for measures in self.measures.values()) for what in EVIDENCE
        }

    @property
    def share_found(self) -> float | None:
        """Of the certain cells, those that were named by an `infer` that does not promise all."""
        if "infer" not in self.measures:
            return None
        return share_found(self.measures["infer"], self.contract.for_op("infer"))

    def totals(self, op: str | None = None) -> Counter[str]:
        """How many cases, of one op or of all, have each status."""
        return sum((c for (of, _), c in self.counts.items() if op in (None, of)), Counter())
