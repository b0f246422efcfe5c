"""Exact chances of winning, for a position with few enough solutions to list."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from mineproof.analysis.odds import Area, Odds, OutOfReach
from mineproof.base.deadline import Deadline
from mineproof.base.geometry import block
from mineproof.strategy.risks import Risks
from mineproof.strategy.search import Search, TooLarge
from mineproof_spec import Cell, Position

MOST_ENTRIES = 20_000_000
"""The solutions times the cells and mines of each. It bounds what listing them costs."""


class Limits(NamedTuple):
    """How much work a search may do. Neither limit depends on the machine."""

    solutions: int
    steps: int


REGRET_LIMITS = Limits(solutions=500, steps=500_000)


class Endgame:
    """A whole position under search. Making one, and each method, may raise `TooLarge`."""

    def __init__(self, position: Position, odds: Odds, limits: Limits, deadline: Deadline) -> None:
        if odds.count > limits.solutions:
            raise TooLarge(f"the position has more than {limits.solutions:,} solutions")
        undecided = {*odds.near, *(odds.far_cells if 0 < odds.far_weight < odds.whole else ())}
        if odds.count * (len(undecided) + (position.total or 0)) > MOST_ENTRIES:
            raise TooLarge("the position has too many solutions for its size")
        beside = {other for cell in undecided for other in block(cell)}.intersection(odds.safe)
        self._odds, self.undecided = odds, sorted(undecided)
        self._search = Search(odds.solutions(), sorted(undecided | beside), limits.steps, deadline)

    def best_cell(self) -> Cell:
        """The safest of the cells that win most often. Some cell must be left to open."""
        return self._odds.safe[0] if self._odds.safe else self._search.best_cell()

    def best_cells(self) -> tuple[Cell, ...]:
        """Every cell that wins most often, row by row. A safe cell is always among them."""
        return tuple(sorted({*self._odds.safe, *self._search.best_cells()}))

    def win(self) -> Fraction:
        """The chance of winning under best play."""
        return Fraction(self._search.wins(), self._odds.count)

    def win_after(self, cell: Cell) -> Fraction:
        """The chance of winning by opening a hidden cell, and then playing best."""
        if not (weight := self._odds.weight(cell)):
            return self.win()
        wins = 0 if weight == self._odds.whole else self._search.wins_after(cell)
        return Fraction(wins, self._odds.count)


class Comparison(NamedTuple):
    """A guess beside the best move, with the chance of winning after each."""

    win: Fraction
    best_cell: Cell
    best_win: Fraction


def compare_with_best(
    position: Position, odds: Odds, guess: Cell, deadline: Deadline
) -> Comparison | None:
    """What a guess gives away, or `None` if the position is not a small endgame."""
    try:
        endgame = Endgame(position, odds, REGRET_LIMITS, deadline)
        return Comparison(endgame.win_after(guess), endgame.best_cell(), endgame.win())
    except (TooLarge, OutOfReach):
        return None


def enclosed_areas(risks: Risks) -> Iterator[Area]:
    """The areas that are games of their own, in a position in which no cell is safe.

    Such an area holds a known number of mines, and touches no undecided cell outside it.
    """
    for area in risks.odds.areas:
        cells = [cell for cell in area.cells if cell in risks.near]
        around = (other for cell in cells for other in risks.undecided_around(cell))
        if cells and len(area.ways) == 1 and frozenset(cells).issuperset(around):
            yield area
