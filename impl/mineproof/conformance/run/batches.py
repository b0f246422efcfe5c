"""Cuts the cases into batches, and runs one batch in a fresh solver.

The cuts depend on the cases alone. So each solver process hears the same requests in the same
order however many jobs there are, and even a solver that leaks state gets the same report.
"""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from mineproof.conformance.contract import Contract
from mineproof.conformance.judge import judge
from mineproof.conformance.protocol.faults import Kind, Verdict, keepable
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.transport.process import CheckIn
from mineproof.conformance.transport.session import START_SECONDS, Exchange, Session

FIRST_SIZES = 300, 4500
"""A short batch for early news, then a long one for faults that take many requests to show."""
SIZE = 1000
HARD_SIZE = 2
COURTESY_SECONDS = 1.0
"""The time that a solver gets to exit where its exit is not judged."""

END_OF_INPUT = "protocol/end-of-input"
"""The id, and the rule, of the check that a solver exits in silence when its input ends."""


class Solver(NamedTuple):
    """What is under test, and how long it may take over a request."""

    command: tuple[str, ...]
    contract: Contract
    timeout: float


class Batch(NamedTuple):
    """Cases for one solver process, and its successors if it crashes."""

    cases: list[Case]
    first: bool = False
    hard: bool = False
    """Running out of time is a measurement here, not a failure."""


class Outcome(NamedTuple):
    """What became of one case."""

    case: Case
    verdict: Verdict
    exchange: Exchange
    earlier: int
    """How many requests the same process had been sent before."""
    hard: bool = False

    @property
    def failed(self) -> bool:
        """Whether there is a fault that counts against the solver by itself."""
        excused = (Kind.UNSUPPORTED, *((Kind.HANG, Kind.GAVE_UP) if self.hard else ()))
        return self.verdict.fault is not None and self.verdict.fault.kind not in excused


def cut(cases: Iterable[Case], *, opening: bool = False, hard: bool = False) -> Iterator[Batch]:
    """Batches, lazily. A case that `follows` stays with the one before it."""
    sizes = chain(FIRST_SIZES if opening else (), repeat(HARD_SIZE if hard else SIZE))
    batch, size = Batch([], opening, hard), next(sizes)
    for case in cases:
        if len(batch.cases) >= size and not case.follows:
            yield batch
            batch, size = Batch([], False, hard), next(sizes)
        batch.cases.append(case)
    if batch.cases:
        yield batch


def put(solver: Solver, session: Session, request: Request) -> tuple[Verdict, Exchange]:
    """Asks one question and judges the reply, which is kept only if it is at fault."""
    exchange = session.ask(request, solver.timeout)
    verdict = Verdict(exchange.fault)
    if exchange.fault is None and isinstance(exchange.reply, dict):
        verdict = judge(request, exchange.reply, solver.contract.for_op(request.op))
    if verdict.fault is None:
        return verdict, Exchange(None, seconds=exchange.seconds)
    return verdict, exchange._replace(reply=keepable(exchange.reply))


def run_batch(solver: Solver, batch: Batch, check_in: CheckIn) -> Generator[Outcome, None, None]:
    """The outcome of each case in turn, and then of the end of input."""
    with Session(solver.command, check_in) as session:
        for case in batch.cases:
            check_in()
            earlier = session.asked
            verdict, exchange = put(solver, session, case.request)
            yield Outcome(case, verdict, exchange, earlier, hard=batch.hard)
        if asked := session.asked:
            # One wait is enough to show that a solver lingers.
            seconds = max(solver.timeout, START_SECONDS) if batch.first else COURTESY_SECONDS
            exchange = session.finish(seconds)
            if batch.first or exchange.reply is not None:
                case = Case(END_OF_INPUT, END_OF_INPUT, batch.cases[-1].request)
                yield Outcome(case, Verdict(exchange.fault), exchange, asked - 1)
