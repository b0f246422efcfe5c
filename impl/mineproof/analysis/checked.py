"""Where analysis relies on `solve` and its certificates: for a NO, and for one certain cell."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from mineproof.analysis.constraints import Contradiction
from mineproof.analysis.limits import OutOfReach
from mineproof.analysis.results import Certain
from mineproof.base.deadline import Deadline, OutOfTime, Progress
from mineproof.errors import InputError, InternalFault
from mineproof.formats import as_board
from mineproof.solving import No, Unknown, Yes, solve
from mineproof_certificates import Board, Refusal, check_certificate
from mineproof_certificates.grid import first_outside
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position

Result = TypeVar("Result")

OUT_OF_TIME = Unknown("the time ran out")
OUT_OF_REACH = Unknown("exact counting would pass its bound on memory or on work")

GLANCE_SECONDS = 3.0
"""It decides which method answers, and never what the answer is."""


class Concluded(Exception):
    """`solve` has refuted the position or given up on it, which ends the analysis."""

    def __init__(self, answer: No | Unknown) -> None:
        self.answer = answer


class NotAtAGlance(Exception):
    """`solve` needs more than a moment."""


def decide(board: Board, deadline: Deadline) -> Yes | No:
    """The checked answer of `solve`, within what is left of the time."""
    left = deadline.remaining()
    deadline.check()
    answer = solve(board, timeout=None if left == math.inf else left, progress=deadline.check)
    if isinstance(answer, Unknown):
        deadline.check()
        raise Concluded(answer)
    return answer


def solution(board: Board, deadline: Deadline) -> Yes:
    """A checked solution. A NO ends the analysis."""
    answer = decide(board, deadline)
    if isinstance(answer, No):
        raise Concluded(answer)
    return answer


def glance(board: Board, deadline: Deadline) -> Yes | No:
    """As `decide`, for when another method is at hand: raises `NotAtAGlance` after a moment."""
    answer = solve(board, timeout=min(deadline.remaining(), GLANCE_SECONDS))
    if isinstance(answer, Unknown):
        deadline.check()
        raise NotAtAGlance
    return answer


def outcome(
    board: Board,
    deadline: Deadline,
    work: Callable[[Position], Result],
    on_contradiction: Result | None = None,
) -> Result | No | Unknown:
    """Does some work on a position, and turns each way of having no result into a value.

    Where counting finds no solution, `solve` proves it, unless `on_contradiction` will do.
    """
    try:
        if isinstance(board, Position):
            try:
                return work(board)
            except Contradiction:
                if on_contradiction is not None:
                    return on_contradiction
            except OutOfReach:
                return OUT_OF_REACH
        solution(board, deadline)
    except OutOfTime:
        return OUT_OF_TIME
    except Concluded as stop:
        return stop.answer
    raise InternalFault("counting found no solution of a board that has one")


def look_for_refutation(position: Position, deadline: Deadline) -> None:
    """Parity can refute at once a board that is far too wide to count. A NO ends the analysis."""
    with suppress(NotAtAGlance):
        if isinstance(answer := glance(position, deadline), No):
            raise Concluded(answer)


def supposing(position: Position, cell: Cell, *, mine: bool) -> Position:
    """The position with one more cell given, last in its list, as the checker expects."""
    if mine:
        return position._replace(flags=(*position.flags, cell))
    return position._replace(safe=(*position.safe, cell))


def certify_cell(
    position: Board, cell: Cell, *, timeout: float | None = None, progress: Progress | None = None
) -> Certain | No | Unknown | None:
    """Proves that a cell is safe, or a mine, in every solution. `None` if it can be either.

    It counts nothing, so the board may be of any size.
    """
    board, deadline = as_board(position), Deadline(timeout, progress)
    if isinstance(board, Position) and first_outside(board, [cell]) is not None:
        raise InputError(f"the cell {show_cell(cell)} is off the board")
    try:
        solution(board, deadline)  # Without one, every cell is both safe and a mine.
        assert isinstance(board, Position)
        for is_mine in False, True:
            answer = decide(supposing(board, cell, mine=not is_mine), deadline)
            if isinstance(answer, No):
                return _certain(board, cell, is_mine, answer)
    except OutOfTime:
        return OUT_OF_TIME
    except Concluded as stop:
        return stop.answer
    return None


def _certain(position: Position, cell: Cell, is_mine: bool, opposite: No) -> Certain:
    claim = {"answer": "mine" if is_mine else "safe", "cell": list(cell)}
    certificate = opposite.certificate | claim
    del certificate["reason"]
    try:
        check_certificate(position, certificate)
    except Refusal as refusal:
        raise InternalFault(f"the checker refused a cell's certificate: {refusal}") from refusal
    return Certain(cell, is_mine, certificate)
