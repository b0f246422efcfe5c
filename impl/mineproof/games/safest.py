"""The plain player: it opens every certain safe cell, and otherwise the safest cell.

Its first click is the top left corner. Released conformance cases come from its games, so its
choices never change, ties included.
"""

from collections.abc import Iterator
from itertools import count

from mineproof.analysis.odds import odds_of
from mineproof.base.deadline import Deadline
from mineproof.errors import InputError, InternalFault
from mineproof.games.rules import CORNER, Game, Move, Size, check_size, deal
from mineproof_spec import Position


def safest_move(position: Position, deadline: Deadline | None = None) -> Move:
    """The move in a position from a game that is not over."""
    if not position.instance.clues:
        return Move((CORNER,))
    odds = odds_of(position, None, deadline)
    if odds is not None and odds.safe:
        return Move(odds.safe, certain=True)
    if odds is None or odds.safest is None:
        raise InternalFault("counting found no cell to open in a game that is not over")
    return Move((odds.safest,))


def game_positions(size: Size, seed: int = 0, number: int = 0) -> Iterator[Position]:
    """Each position in which the player moves in one classic game, after its first click."""
    game, cells = Game(size, deal(size, seed, number)), Move((CORNER,)).open
    while game.mines.isdisjoint(cells):
        for cell in cells:
            game.open(cell)
        if game.is_won():
            return
        yield game.position()
        cells = safest_move(game.position()).open


def positions(size: Size, seed: int = 0) -> Iterator[Position]:
    """The positions of game after game, without end. Each has a solution."""
    check_size(size)
    if size.mines in (0, size.rows * size.cols - 1):
        raise InputError("these games end with the first click, so they have no positions")
    return (position for number in count() for position in game_positions(size, seed, number))
