"""One run from end to end: greet, plan, judge, hunt, shrink, report."""

import gc
import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

from mineproof.base.stored import provenance
from mineproof.conformance.contract import Contract
from mineproof.conformance.greeting import greet
from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.faults import abridged
from mineproof.conformance.protocol.request import Case
from mineproof.conformance.reports.failure import Failure
from mineproof.conformance.reports.levels import LevelMet
from mineproof.conformance.reports.report import Interrupted, Report
from mineproof.conformance.reports.results import Coverage
from mineproof.conformance.run import workers
from mineproof.conformance.run.batches import Batch
from mineproof.conformance.run.early_stop import EarlyStop
from mineproof.conformance.run.examples import Examples
from mineproof.conformance.run.known import Origin
from mineproof.conformance.run.plan import Cases, Plan, ReplayPlan, SelectingPlan
from mineproof.conformance.run.settings import Progress, Settings
from mineproof.conformance.run.tally import Group, Tally
from mineproof.conformance.solver import Solver
from mineproof.conformance.transport.connection import CheckIn

Planner = Callable[[Contract, CheckIn], Plan]

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def run_cases(
    command: Sequence[str], cases: Cases | None, settings: Settings, progress: Progress | None
) -> Report:
    """Runs the built-in suite, or the given cases."""
    runner = Runner(command, settings, progress)
    return runner.run(lambda contract, check_in: SelectingPlan(contract, settings, cases, check_in))


def run_scripts(command: Sequence[str], scripts: list[list[Case]], settings: Settings) -> Report:
    """Sends each list of cases to a process of its own."""
    return Runner(command, settings, None).run(lambda contract, _: ReplayPlan(contract, scripts))


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """The cases are millions of lasting objects, which the garbage collector would keep walking."""
    thresholds = gc.get_threshold()
    gc.set_threshold(max(thresholds[0], OBJECTS_BETWEEN_COLLECTIONS) if thresholds[0] else 0)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class Runner:
    """The state of a run, from which a report can be made at any moment."""

    def __init__(self, command: Sequence[str], settings: Settings, progress: Progress | None):
        self.solver = Solver(tuple(command), Contract({}), settings.timeout)
        self.settings, self.progress = settings, progress or (lambda *_: None)
        self.start = time.monotonic()
        self.plan, self.tally, self.early_stop = Plan(), Tally(settings), EarlyStop(settings)
        self.incomplete: str | None = None
        self.is_judged = False
        """Whether every planned case has had its outcome."""
        self.done = 0
        self.failures: list[Failure] = []
        self.levels: list[LevelMet] = []

    @_collecting_seldom()
    def run(self, planner: Planner) -> Report:
        """Does the work. Ctrl-C raises `Interrupted`."""
        try:
            contract = greet(self.solver.command, self.settings.timeout)
            self.solver = self.solver._replace(contract=contract)
            self.start = time.monotonic()
            self.plan = planner(contract, self._count_done)
            reason = self._judge(self.plan.batches())
            self.is_judged = self.tally.cases == self.plan.size
            self.incomplete = None if self.is_judged else reason
            if self.settings.budget is not None and reason is None:
                ends_at = time.monotonic() + self.settings.budget
                self._judge(self.plan.hunt(ends_at), ends_at)
            self._make_examples()
        except KeyboardInterrupt:
            self.incomplete = "it was interrupted"
            examples = self._examples()
            self.failures += map(examples.in_haste, self._groups()[len(self.failures) :])
            raise Interrupted(self._report(interrupted=True)) from None
        return self._report(interrupted=False)

    def _count_done(self, more: int = 0) -> None:
        self.done += more
        if self.is_judged:
            self.progress("hunting", self.done, None)
        else:
            self.progress("judging", self.done, self.plan.size)

    def _judge(self, batches: Iterable[Batch], ends_at: float = math.inf) -> str | None:
        """Returns why the batches were left early, if they were. That is always after a failure."""
        stream = workers.outcomes(self.solver, batches, self.settings, self._count_done, ends_at)
        with closing(stream):
            for outcome in stream:
                self.tally.add(outcome)
                if reason := self.early_stop.reason_after(outcome):
                    return reason
        return None

    def _groups(self) -> list[Group]:
        return self.tally.failures(whole_run=self.is_judged)

    def _examples(self) -> Examples:
        return Examples(self.solver, self.settings, self.plan.source, self.tally)

    def _make_examples(self) -> None:
        groups, examples = self._groups(), self._examples()

        def check_in() -> None:
            self.progress("shrinking", len(self.failures), len(groups))

        for group in groups:
            self.failures.append(examples.smallest(group, check_in))
        # A level says that nothing below it was missed, which only a finished run can tell.
        for op in self.solver.contract.ops if self.is_judged else ():
            if OPS[op].has_levels and op in self.tally.measures:
                self.levels.append(examples.level(op, check_in))

    def _report(self, *, interrupted: bool) -> Report:
        tally, plan, settings = self.tally, self.plan, self.settings
        coverage = Coverage(
            source=plan.source,
            only=settings.only,
            hard=settings.hard,
            budget=settings.budget,
            planned=plan.size,
            not_selected=plan.not_selected,
            hunted=tally.cases - (plan.size or 0) if self.is_judged else 0,
        )
        report = Report(
            command=self.solver.command,
            contract=self.solver.contract,
            seed=settings.seed,
            timeout=settings.timeout,
            seconds=time.monotonic() - self.start,
            provenance=provenance(settings.command_line),
            coverage=coverage,
            failures=tuple(self.failures),
            levels=tuple(self.levels),
            incomplete=self.incomplete,
            interrupted=interrupted,
            counts=dict(tally.counts),
            solver_seconds=dict(tally.seconds),
            listed=tally.listed,
            not_judged=frozenset(tally.not_judged),
            left_out=dict(plan.left_out.most_common()),
            measures=dict(tally.measures),
            timings=tuple(tally.timings),
            notes=(),
            stderr=tally.stderr,
        )
        return replace(report, notes=tuple(self._notes(report)))

    def _notes(self, report: Report) -> Iterator[str]:
        known, ignored = self.settings.known_failures, report.contract.ignored
        if ignored:
            yield f"the hello's unknown words are ignored: {abridged(', '.join(ignored))}"
        for op, group in self.tally.unsupported().items():
            yield f"{op} was {group.fault.reason} (such as in {group.samples[0][0].id})"
        if report.contract.ops:
            yield from known.differences(Origin.of(report))
        unmet = sorted(report.not_judged.intersection(known.entries))
        if unmet and not (self.incomplete or self.settings.only):
            yield f"known failures that name no case of this run: {abridged(', '.join(unmet))}"
