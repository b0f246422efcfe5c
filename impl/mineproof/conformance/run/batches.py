"""Cuts the cases into batches, and runs one batch in a fresh solver.

The cuts depend on the cases alone. So each solver process hears the same requests in the same
order however many jobs there are, and even a solver that leaks state gets the same report.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from mineproof.conformance.cases.survey import is_plain
from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.faults import Kind, Verdict
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.solver import Solver, converse
from mineproof.conformance.transport.commands import START_SECONDS
from mineproof.conformance.transport.connection import CheckIn
from mineproof.conformance.transport.session import Exchange, Session

FIRST_SIZES = 300, 4500
"""A short batch that shows a fault early, then a long one for faults that take many requests."""
SIZE = 1000
HARD_SIZE = 2
PLAIN_GUESSES = 20_000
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
        fault = self.verdict.fault
        if fault is None or fault.kind == Kind.UNSUPPORTED:
            return False
        return not (self.case.hard and fault.kind in (Kind.HANG, Kind.GAVE_UP))


def cut(cases: Iterable[Case], *, opening: bool = False, hard: bool = False) -> Iterator[Batch]:
    """Batches, lazily. A case that `follows` stays with the one before it."""
    sizes = chain(FIRST_SIZES if opening else (), repeat(HARD_SIZE if hard else SIZE))
    batch, room = Batch([], opening), next(sizes)
    for case in cases:
        if room <= 0 and not case.follows:
            yield batch
            batch, room = Batch([]), next(sizes)
        batch.cases.append(case)
        room -= OPS[case.request.op].batch_weight
    if batch.cases:
        yield batch


def run_batch(
    solver: Solver, batch: Batch, check_in: CheckIn, time_is_up: Callable[[], bool]
) -> Generator[Outcome, None, None]:
    """The outcome of each case in turn, and then of the end of input.

    `time_is_up` is asked only between cases, so a case that has begun always gets its verdict.
    """
    with Session(solver.command, check_in) as session:
        last = None
        for case in batch.cases:
            check_in()
            if time_is_up():
                break
            earlier, last = session.conversations, case.request
            verdict, exchange, sent = converse(solver, session, case.request)
            if verdict.fault and verdict.fault.kind == Kind.HANG and _became_hard(sent):
                case = case._replace(hard=True)
            yield Outcome(case, verdict, exchange, earlier, sent)
        if last and (held := session.conversations):
            # One wait is enough to show that a solver lingers.
            seconds = max(solver.timeout, START_SECONDS) if batch.first else COURTESY_SECONDS
            exchange = session.finish(seconds)
            if batch.first or exchange.reply is not None:
                case = Case(END_OF_INPUT, END_OF_INPUT, last)
                yield Outcome(case, Verdict(exchange.fault), exchange, held - 1, (last,))


def _became_hard(sent: tuple[Request, ...]) -> bool:
    """The solver's own replies may lead a conversation to a board that no plain solver finishes."""
    position = sent[-1].position
    return len(sent) > 1 and position is not None and not is_plain(position, PLAIN_GUESSES)
