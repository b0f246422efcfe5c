"""One run from end to end: greet, plan, judge, shrink, report."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress

from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import explained
from mineproof.conformance.ops.infer import share_found
from mineproof.conformance.protocol.faults import Kind, abridged
from mineproof.conformance.protocol.request import Case
from mineproof.conformance.protocol.terms import Terms
from mineproof.conformance.reports.report import Failure, Interrupted, Report
from mineproof.conformance.run import replay, workers
from mineproof.conformance.run.batches import Batch
from mineproof.conformance.run.early_stop import EarlyStop
from mineproof.conformance.run.plan import Cases, Plan, make_plan
from mineproof.conformance.run.settings import Progress, Settings
from mineproof.conformance.run.tally import Group, Tally
from mineproof.conformance.shrinking.shrink import Shrunk, shrink
from mineproof.conformance.solver import Solver
from mineproof.conformance.transport.commands import require_runnable
from mineproof.conformance.transport.connection import CheckIn
from mineproof.conformance.transport.session import Session
from mineproof.errors import InputError

SHRINKING_SECONDS = 240.0
"""No more faults are shrunk after this long."""
PROOF_SECONDS = 20.0
HASTY_PROOF_SECONDS = 0.3

HELLO_ADVICE = """A solver reads a line of JSON, prints a line of JSON, and flushes.
`mineproof serve --starter python` prints one that works. For a solver that does not speak the
protocol, see --function, --one-shot and --dimacs."""

Planner = Callable[[Contract, CheckIn], Plan]


def run_cases(
    command: Sequence[str], cases: Cases | None, settings: Settings, progress: Progress | None
) -> Report:
    """Runs the built-in suite, or the given cases."""
    run = Runner(command, settings, progress)
    return run.report(lambda contract, check_in: make_plan(contract, settings, cases, check_in))


def run_scripts(command: Sequence[str], scripts: list[list[Case]], settings: Settings) -> Report:
    """Sends each list of cases to a process of its own."""

    def planner(contract: Contract, _: CheckIn) -> Plan:
        for case in (case for script in scripts for case in script):
            if objection := contract.objection(case.request):
                raise InputError(f"{case.id} is outside the solver's contract: {objection}")
        return Plan([Batch(script, first=True) for script in scripts], sum(map(len, scripts)))

    return Runner(command, settings, None).report(planner)


def greet(command: Sequence[str], timeout: float) -> Contract:
    """The solver's contract, or `InputError` with all that is known of why there is none."""
    require_runnable(command)
    with Session(command) as session:
        hello = session.greet(timeout)
    if hello.fault is None:
        try:
            return Contract.from_hello(hello.reply)
        except InputError as error:
            raise InputError(f"the hello failed: {error}") from None
    errors = "".join(f"\n  {line}" for line in hello.stderr.strip().splitlines()[-12:])
    detail = f"Its standard error ends:{errors}" if errors else HELLO_ADVICE
    raise InputError(f"the hello failed: {hello.fault.reason}\n{detail}")


class Runner:
    """The state of a run, from which a report can be made at any moment."""

    def __init__(self, command: Sequence[str], settings: Settings, progress: Progress | None):
        self.solver = Solver(tuple(command), Contract({}), settings.timeout)
        self.settings, self.progress = settings, progress or (lambda *_: None)
        self.start = time.monotonic()
        self.plan, self.tally = Plan(), Tally(settings.known_failures)
        self.incomplete: str | None = None
        self.done, self.cut_short = 0, True
        self.failures: list[Failure] = []

    def report(self, planner: Planner) -> Report:
        """Does the work. Ctrl-C raises `Interrupted`."""
        try:
            contract = greet(self.solver.command, self.settings.timeout)
            self.solver = self.solver._replace(contract=contract)
            self.plan = planner(contract, self._check_in)
            self._judge()
            self._shrink()
        except KeyboardInterrupt:
            self.incomplete = "it was interrupted"
            for group in self._groups()[len(self.failures) :]:
                self.failures.append(self._failure(group, None, HASTY_PROOF_SECONDS))
            raise Interrupted(self._report(interrupted=True)) from None
        return self._report(interrupted=False)

    def _check_in(self, more: int = 0) -> None:
        """Counts cases that are done, shows progress, and ends the judging with the budget."""
        self.done += more
        budget = self.settings.budget
        self.progress("judging", self.done, None if budget else self.plan.size)
        if budget and self.plan.batches and time.monotonic() >= self.start + budget:
            raise workers.Stop

    def _judge(self) -> None:
        patience, reason = EarlyStop(self.settings), None
        self.start = time.monotonic()  # A slow hello is not taken out of the budget.
        stream = workers.outcomes(self.solver, self.plan.batches, self.settings, self._check_in)
        with suppress(workers.Stop), closing(stream):
            for outcome in stream:
                self.tally.add(outcome)
                if reason := patience.ends_with(outcome):
                    break
        self.cut_short = reason is not None
        if self.plan.size is None or self.tally.cases < self.plan.size:
            self.incomplete = reason or "the budget ran out before the default cases did"

    def _groups(self) -> list[Group]:
        return self.tally.failures(whole_run=not self.cut_short)

    def _shrink(self) -> None:
        groups, ends_at = self._groups(), time.monotonic() + SHRINKING_SECONDS

        def check_in() -> None:
            self.progress("shrinking", len(self.failures), len(groups))

        for group in groups:
            sightings, shrunk = [sighting for _, sighting in group.samples], None
            wanted = self.settings.shrink and group.fault.kind != Kind.UNEXPECTED_PASS
            if wanted and time.monotonic() < ends_at:
                shrunk = shrink(self.solver, sightings, self.settings.seed, check_in)
            self.failures.append(self._failure(group, shrunk, PROOF_SECONDS))

    def _failure(self, group: Group, shrunk: Shrunk | None, proof_seconds: float) -> Failure:
        case, sighting = group.samples[shrunk.origin if shrunk else 0]
        script, fault, exchange, sent = shrunk.sighting if shrunk else sighting
        if shrunk is None and case.rule != replay.RULE:
            script = script[-1:]
        reason = fault.reason
        if fault.kind == Kind.UNSUPPORTED:
            share = f"{len(group.cases):,} of the {self.tally.sent(fault.cause):,} {fault.cause}"
            reason = f"{share} cases, which is over a tenth, were {reason}"
        proof = explained(sent[-1], fault, proof_seconds)
        return Failure(
            case=case.id,
            rule=case.rule,
            kind=fault.kind,
            reason=reason,
            request=script[-1],
            before=script[:-1],
            reply=exchange.reply,
            expected=proof.expected,
            board=proof.board,
            proof=proof.words,
            stderr=exchange.stderr,
            replay=replay.replay_command(script, case, self.settings),
            minimal=shrunk is not None and shrunk.minimal,
            repeats=shrunk.repeats if shrunk else None,
            cases=tuple(group.cases),
        )

    def _report(self, *, interrupted: bool) -> Report:
        tally, contract = self.tally, self.solver.contract
        return Report(
            command=self.solver.command,
            contract=contract,
            seed=self.settings.seed,
            timeout=self.settings.timeout,
            seconds=time.monotonic() - self.start,
            failures=tuple(self.failures),
            incomplete=self.incomplete,
            interrupted=interrupted,
            counts=dict(tally.counts),
            failing=tally.failing,
            left_out=dict(self.plan.left_out.most_common()),
            checked=dict(tally.measures["decide"]),
            share_found=share_found(tally.measures["infer"], contract.terms.get("infer", Terms())),
            timings=tuple(tally.timings),
            notes=tuple(self._notes()),
            stderr=tally.stderr,
        )

    def _notes(self) -> Iterator[str]:
        contract = self.solver.contract
        if contract.ignored:
            yield f"the hello's unknown words are ignored: {abridged(', '.join(contract.ignored))}"
        for op, group in self.tally.unsupported().items():
            yield f"{op} was {group.fault.reason} (such as in {group.samples[0][0].id})"
        if (unmet := sorted(self.tally.unmet)) and not (self.incomplete or self.settings.only):
            yield f"known failures that name no case of this run: {abridged(', '.join(unmet))}"
