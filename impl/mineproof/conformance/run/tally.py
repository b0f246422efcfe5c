"""Adds up outcomes as they come, and groups the failures by cause."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from mineproof.conformance.protocol.faults import Fault, Kind, Shortfall
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.reports.results import ListedFailure, Timing
from mineproof.conformance.run.batches import END_OF_INPUT, Outcome
from mineproof.conformance.run.known import listing_of
from mineproof.conformance.run.settings import Settings
from mineproof.conformance.shrinking.trial import Sighting, size
from mineproof_certificates.deduction import LEVELS

SAMPLES = 3
UNSUPPORTED_SHARE = 10
"""An op fails if more than one of this many of its cases is unsupported."""
UNEXPECTED_PASS = Fault(
    Kind.UNEXPECTED_PASS, "", "the case passes, so it must be taken out of the known-failures file"
)


@dataclass
class Group:
    """The cases that fail for one cause."""

    cases: list[Case] = field(default_factory=list)
    samples: list[tuple[Case, Sighting]] = field(default_factory=list)
    """The smallest few and then the first, each with all that its process had been sent."""
    listed_as_milder: int = 0
    """How many of the cases are known failures that now fail in another way, or worse."""

    @property
    def fault(self) -> Fault:
        """That of the smallest case."""
        return self.samples[0][1].fault

    def add(self, outcome: Outcome, fault: Fault, history: list[Request]) -> None:
        """Only a sample's history is copied."""
        case, smallest = outcome.case, self.samples[:-1]
        self.cases.append(case)
        sent = outcome.sent or (case.request,)
        if len(smallest) < SAMPLES or size(sent[-1:]) < size(smallest[-1][1].sent[-1:]):
            sample = case, Sighting(tuple(history), fault, outcome.exchange, sent)
            smallest = sorted([*smallest, sample], key=lambda kept: size(kept[1].sent[-1:]))
            self.samples = [*smallest[:SAMPLES], self.samples[-1] if self.samples else sample]


def _shortfall_order(kept: tuple[Shortfall, Case]) -> tuple[int, ...]:
    shortfall, _ = kept
    return LEVELS.index(shortfall.level), *size([shortfall.request])


class Tally:
    """Everything that the report needs, in memory that does not grow with the passes."""

    def __init__(self, settings: Settings) -> None:
        self._known = settings.known_failures
        self._groups: dict[tuple[Kind, str], Group] = defaultdict(Group)
        self._history: list[Request] = []
        self.counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        """For each op and rule, how many cases have each status."""
        self.seconds: dict[tuple[str, str], float] = defaultdict(float)
        """For each op and rule, the time that the solver took."""
        self.listed: dict[str, ListedFailure] = {}
        """Every failure by case id, known or not."""
        self.not_judged = set(self._known.entries) | settings.watched
        self.measures: dict[str, Counter[str]] = defaultdict(Counter)
        """For each op, the sum of its verdicts' measures."""
        self.shortfalls: dict[str, tuple[Shortfall, Case]] = {}
        """For each op, the smallest miss at the lowest level that is missed, and its case."""
        self.cases = 0
        self.timings: list[Timing] = []
        self.stderr = ""

    def add(self, outcome: Outcome) -> None:
        """Outcomes must come in the order in which their requests were sent."""
        case, verdict, op = outcome.case, outcome.verdict, outcome.case.request.op
        self._history[outcome.earlier :] = [case.request]
        status = self._status(outcome)
        if status in ("passed", "failed", "known"):
            self.not_judged.discard(case.id)
        if outcome.failed:
            self.listed[case.id] = listing_of(outcome)
        if status in ("failed", "unsupported"):
            fault = verdict.fault or UNEXPECTED_PASS
            group = self._groups[fault.key]
            group.add(outcome, fault, self._history)
            group.listed_as_milder += outcome.failed and self._known.entry_for(case) is not None
        if case.id == END_OF_INPUT:
            self.stderr = outcome.exchange.stderr
            return
        self.cases += 1
        self.counts[op, case.rule][status] += 1
        self.seconds[op, case.rule] += outcome.exchange.seconds
        if verdict.measures:
            self.measures[op].update(verdict.measures)
        if verdict.shortfall:
            missed = verdict.shortfall, case
            self.shortfalls[op] = min(self.shortfalls.get(op, missed), missed, key=_shortfall_order)
        if case.hard:
            self.timings.append(Timing(case.id, op, status, outcome.exchange.seconds))

    def failures(self, *, whole_run: bool) -> list[Group]:
        """The groups that fail the run, gravest first. A share needs the whole run."""
        failing = [group for (kind, _), group in self._groups.items() if kind != Kind.UNSUPPORTED]
        for op, group in self.unsupported().items() if whole_run else ():
            if UNSUPPORTED_SHARE * len(group.cases) > self.sent(op):
                failing.append(group)
        return sorted(failing, key=lambda group: list(Kind).index(group.fault.kind))

    def unsupported(self) -> dict[str, Group]:
        """The cases that were not supported, by op."""
        return {op: group for (kind, op), group in self._groups.items() if kind == Kind.UNSUPPORTED}

    def sent(self, op: str) -> int:
        """How many cases of this op there have been."""
        return sum(counts.total() for (of, _), counts in self.counts.items() if of == op)

    def _status(self, outcome: Outcome) -> str:
        fault = outcome.verdict.fault
        if self._known.fails_the_run(outcome):
            return "failed"
        if outcome.failed:
            return "known"
        if fault:
            return "unsupported" if fault.kind == Kind.UNSUPPORTED else "unsolved"
        return "passed" if outcome.verdict.judged else "unchecked"
