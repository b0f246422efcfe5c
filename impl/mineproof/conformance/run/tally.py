"""Adds up outcomes as they come, and groups the failures by cause."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from mineproof.conformance.protocol.faults import Fault, Kind
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.reports.report import Timing
from mineproof.conformance.run.batches import END_OF_INPUT, Outcome
from mineproof.conformance.run.known import fails_the_run
from mineproof.conformance.shrinking.trial import Sighting, size

SAMPLES = 3
UNSUPPORTED_SHARE = 10
"""An op fails if more than one of this many of its cases is unsupported."""


@dataclass
class Group:
    """The cases that fail for one cause."""

    cases: list[Case] = field(default_factory=list)
    samples: list[tuple[Case, Sighting]] = field(default_factory=list)
    """The smallest few and then the first, each with all that its process had been sent."""

    @property
    def fault(self) -> Fault:
        """That of the smallest case."""
        return self.samples[0][1].fault

    def add(self, outcome: Outcome, fault: Fault, sent: list[Request]) -> None:
        """Only a sample's history is copied."""
        case, smallest = outcome.case, self.samples[:-1]
        self.cases.append(case)
        if len(smallest) < SAMPLES or size([case.request]) < size([smallest[-1][0].request]):
            sample = (
                case,
                Sighting(tuple(sent), fault, outcome.exchange, outcome.sent or (case.request,)),
            )
            smallest = sorted([*smallest, sample], key=lambda kept: size([kept[0].request]))
            self.samples = [*smallest[:SAMPLES], self.samples[-1] if self.samples else sample]


class Tally:
    """Everything that the report needs, in memory that does not grow with the passes."""

    def __init__(self, known: Mapping[str, str]) -> None:
        self._known = known
        self._groups: dict[tuple[Kind, str], Group] = defaultdict(Group)
        self._sent: list[Request] = []
        self.counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        """For each op and rule, how many cases have each status."""
        self.failing: dict[str, str] = {}
        """The kind of every failure by case id, known or not."""
        self.unmet = set(known)
        """Known failures that have not come up."""
        self.measures: dict[str, Counter[str]] = defaultdict(Counter)
        """For each op, the sum of its verdicts' measures."""
        self.cases = 0
        self.timings: list[Timing] = []
        self.stderr = ""

    def add(self, outcome: Outcome) -> None:
        """Outcomes must come in the order in which their requests were sent."""
        case, verdict = outcome.case, outcome.verdict
        self._sent[outcome.earlier :] = [case.request]
        self.unmet.discard(case.id)
        status = self._status(outcome)
        if verdict.fault and outcome.failed:
            self.failing[case.id] = verdict.fault.kind.value
        if status in ("failed", "unsupported"):
            fault = verdict.fault or self._unexpected_pass()
            self._groups[fault.key].add(outcome, fault, self._sent)
        if case.id == END_OF_INPUT:
            self.stderr = outcome.exchange.stderr
            return
        self.cases += 1
        self.counts[case.request.op, case.rule][status] += 1
        self.measures[case.request.op].update(verdict.measures)
        if case.hard:
            self.timings.append(Timing(case.id, case.request.op, status, outcome.exchange.seconds))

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
        if fails_the_run(outcome, self._known):
            return "failed"
        if outcome.failed:
            return "known"
        if fault:
            return "unsupported" if fault.kind == Kind.UNSUPPORTED else "unsolved"
        return "passed" if outcome.verdict.judged else "unchecked"

    @staticmethod
    def _unexpected_pass() -> Fault:
        reason = "the case passes, so it must be taken out of the known-failures file"
        return Fault(Kind.UNEXPECTED_PASS, "", reason)
