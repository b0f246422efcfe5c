"""Cuts the cases into batches, and runs one batch in a fresh solver.

The cuts depend on the cases alone. So each solver process hears the same requests in the same
order however many jobs there are, and even a solver that leaks state gets the same report.
"""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from mineproof.conformance.protocol.faults import Kind, Verdict
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.solver import Solver, converse
from mineproof.conformance.transport.connection import CheckIn
from mineproof.conformance.transport.session import START_SECONDS, Exchange, Session

FIRST_SIZES = 300, 4500
"""A short batch for early news, then a long one for faults that take many requests to show."""
SIZE = 1000
HARD_SIZE = 2
COURTESY_SECONDS = 1.0
"""The time that a solver gets to exit where its exit is not judged."""

END_OF_INPUT = "protocol/end-of-input"
"""The id, and the rule, of the check that a solver exits in silence when its input ends."""


class Batch(NamedTuple):
    """Cases for one solver process, and its successors if it crashes."""

    cases: list[Case]
    first: bool = False


class Outcome(NamedTuple):
    """What became of one case."""

    case: Case
    verdict: Verdict
    exchange: Exchange
    earlier: int
    """How many conversations the same process had held before."""
    sent: tuple[Request, ...]
    """The requests of a conversation that has a fault, up to the one at fault."""

    @property
    def failed(self) -> bool:
        """Whether there is a fault that counts against the solver by itself."""
        excused = (Kind.UNSUPPORTED, *((Kind.HANG, Kind.GAVE_UP) if self.case.hard else ()))
        return self.verdict.fault is not None and self.verdict.fault.kind not in excused


def cut(cases: Iterable[Case], *, opening: bool = False, hard: bool = False) -> Iterator[Batch]:
    """Batches, lazily. A case that `follows` stays with the one before it."""
    sizes = chain(FIRST_SIZES if opening else (), repeat(HARD_SIZE if hard else SIZE))
    batch, size = Batch([], opening), next(sizes)
    for case in cases:
        if len(batch.cases) >= size and not case.follows:
            yield batch
            batch, size = Batch([]), next(sizes)
        batch.cases.append(case)
    if batch.cases:
        yield batch


def run_batch(solver: Solver, batch: Batch, check_in: CheckIn) -> Generator[Outcome, None, None]:
    """The outcome of each case in turn, and then of the end of input."""
    with Session(solver.command, check_in) as session:
        for case in batch.cases:
            check_in()
            earlier = session.conversations
            verdict, exchange, sent = converse(solver, session, case.request)
            yield Outcome(case, verdict, exchange, earlier, sent)
        if held := session.conversations:
            # One wait is enough to show that a solver lingers.
            seconds = max(solver.timeout, START_SECONDS) if batch.first else COURTESY_SECONDS
            exchange = session.finish(seconds)
            if batch.first or exchange.reply is not None:
                case = Case(END_OF_INPUT, END_OF_INPUT, batch.cases[-1].request)
                yield Outcome(case, Verdict(exchange.fault), exchange, held - 1, (case.request,))
