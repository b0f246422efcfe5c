"""The players that the referee can ask for a move: the built-in ones, and anybody's program."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from mineproof.base.deadline import Deadline
from mineproof.conformance.protocol.faults import Kind, declined
from mineproof.conformance.protocol.moves import GameDetails, read_move
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.transport.session import Session
from mineproof.games.rules import Move, Start
from mineproof.games.safest import safest_move
from mineproof.series.settings import Series
from mineproof_certificates import Refusal
from mineproof_spec import Position


class Forfeit(NamedTuple):
    """Why a player gave no move that could be played. It loses that game."""

    kind: Kind
    reason: str
    stderr: str = ""


class Player(Protocol):
    def __call__(self, position: Position, details: GameDetails) -> tuple[Move | Forfeit, float]:
        """The move, and the seconds that it took."""


def _best_move(position: Position, start: Start, deadline: Deadline) -> Move:
    from mineproof.strategy.player import choose

    return Move(*choose(position, start, deadline))


BUILT_IN: dict[str, Callable[[Position, Start, Deadline], Move]] = {
    "safest": lambda position, _, deadline: safest_move(position, deadline),
    "best": _best_move,
}


@contextmanager
def seated(series: Series, deadline: Deadline) -> Iterator[Player]:
    """The series' player. A program is started again after a forfeit that costs it its process."""
    if isinstance(series.player, str):
        choose = BUILT_IN[series.player]

        def built_in(position: Position, details: GameDetails) -> tuple[Move, float]:
            began = time.perf_counter()
            return choose(position, details.start, deadline), time.perf_counter() - began

        yield built_in
        return
    with Session(series.player, deadline.check) as session:

        def program(position: Position, details: GameDetails) -> tuple[Move | Forfeit, float]:
            request = Request("move", position, details=details)
            reply, fault, stderr, seconds = session.ask(request, series.move_timeout)
            if fault is None and isinstance(reply, dict) and not (fault := declined("move", reply)):
                try:
                    return read_move(reply), seconds
                except Refusal as malformed:
                    return Forfeit(Kind.PROTOCOL, malformed.reason, stderr), seconds
            assert fault is not None
            return Forfeit(fault.kind, fault.reason, stderr), seconds

        yield program
