"""The player `best`. Its move depends on the position and the kind of start alone."""

from contextlib import suppress
from typing import NamedTuple

from mineproof.analysis.odds import odds_of
from mineproof.base.deadline import Deadline
from mineproof.errors import InputError
from mineproof.strategy.endgame import Endgame, Limits
from mineproof.strategy.search import TooLarge
from mineproof_spec import Cell, Position

PLAY_LIMITS = Limits(solutions=500, steps=300_000)


class Choice(NamedTuple):
    """The cells to open: every safe cell, or else one guess or the first click."""

    cells: tuple[Cell, ...]
    certain: bool


def choose(position: Position, start: str, deadline: Deadline) -> Choice:
    """The move in a position of a game. `start` is `classic` or `opening`.

    Raises `OutOfReach` if the position cannot be counted, and `OutOfTime`.
    """
    rows, cols, clues = position.instance
    if not clues:
        return Choice((first_click(rows, cols, start),), certain=False)
    odds = odds_of(position, deadline=deadline)
    if odds is None:
        raise InputError("the position has no solution, so there is no move")
    if odds.safe:
        return Choice(odds.safe, certain=True)
    if odds.safest is None:
        raise InputError("every hidden cell is a mine, so the game is already won")
    with suppress(TooLarge):
        return Choice((Endgame(odds, PLAY_LIMITS, deadline).best_cell(),), certain=False)
    return Choice((odds.safest,), certain=False)


def first_click(rows: int, cols: int, start: str) -> Cell:
    """A corner is the likeliest 0. When a 0 is promised, a cell further in opens more."""
    if start == "opening":
        return min(3, (rows - 1) // 2), min(3, (cols - 1) // 2)
    return 0, 0
