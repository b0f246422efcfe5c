"""Exact chances of winning, for a position with few enough solutions to list."""

from fractions import Fraction
from typing import NamedTuple

from mineproof.analysis.odds import Odds, OutOfReach, odds_of
from mineproof.base.deadline import Deadline
from mineproof.strategy.search import Search, TooLarge, moves_of
from mineproof_spec import Cell, Position


class Limits(NamedTuple):
    """How much work a search may do. Neither limit depends on the machine."""

    solutions: int
    steps: int


REGRET_LIMITS = Limits(solutions=500, steps=300_000)


class Endgame:
    """One position under search. Making one, and each method, may raise `TooLarge`."""

    def __init__(self, odds: Odds, limits: Limits, deadline: Deadline) -> None:
        if odds.count > limits.solutions:
            raise TooLarge
        self._odds = odds
        cells = sorted({*odds.near, *odds.far_cells, *odds.safe}.difference(odds.mines))
        self._everything, self._all_moves = moves_of(odds.solutions(), cells)
        safest_first = sorted(
            zip(cells, self._all_moves, strict=True), key=lambda pair: -pair[1].safe.bit_count()
        )
        self._moves = dict(safest_first)
        self._search = Search(limits.steps, deadline)

    def best_cell(self) -> Cell:
        """The safest of the cells that win most often."""
        best, most = next(iter(self._moves)), 0
        for cell in self._moves:
            if (wins := self._wins(cell, most)) > most:
                best, most = cell, wins
        return best

    def chances(self) -> dict[Cell, Fraction]:
        """The chance of winning after each hidden cell, row by row."""
        wins = dict.fromkeys(self._odds.mines, 0) | {cell: self._wins(cell) for cell in self._moves}
        return {cell: Fraction(wins[cell], self._odds.count) for cell in sorted(wins)}

    def _wins(self, cell: Cell, beat: int = 0) -> int:
        return self._search.wins_after(self._moves[cell], self._everything, self._all_moves, beat)


def winning_chances(position: Position, deadline: Deadline) -> dict[Cell, Fraction] | None:
    """For each hidden cell, the chance of winning by opening it and then playing best.

    The result is `None` if the position is not a small endgame, or has no solution.
    """
    try:
        odds = odds_of(position, deadline=deadline)
        return None if odds is None else Endgame(odds, REGRET_LIMITS, deadline).chances()
    except (TooLarge, OutOfReach):
        return None
