"""Cuts a problem into tiles: rectangles of the board with about the same number of rows in each."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mineproof.solving.problem import Problem
from mineproof.solving.system import Integers

REACH = 2
"""Clues that lie further apart than this share no cell."""


class Tiling:
    """A problem's rows, filed by where they lie, and a placing of mines that is being built."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        down, across = problem.places
        self._stride = int(across.max(initial=0)) + 1
        keys = down * self._stride + across
        self._order = keys.argsort(kind="stable")
        self._keys, self._lines = keys[self._order], np.unique(down)
        self.mined: NDArray[np.bool_] = np.zeros(problem.cells[-1] + 1, np.bool_)
        """Which cells hold mines."""
        self.solved: NDArray[np.bool_] = np.zeros(len(problem), np.bool_)
        """Which rows are met, and must stay so."""

    def tiles(self, most_rows: int) -> Iterator[Integers]:
        """The rows of each tile. The tiles above one, and those to its left, come before it."""
        stack = [self._order] if len(self._order) else []
        while stack:
            rows = stack.pop()
            if (tiles := -(-len(rows) // most_rows)) == 1:
                yield rows
                continue
            places = self.problem.places[:, rows]
            along = places[np.ptp(places, axis=1).argmax()]
            rows, middle = rows[along.argsort(kind="stable")], len(rows) * (tiles // 2) // tiles
            stack += rows[middle:], rows[:middle]

    def cut_out(self, tile: Integers, margin: int) -> tuple[Problem, list[int]]:
        """A tile with a margin, and the literals that keep the solved rows around it solved."""
        places = self.problem.places
        low, high = places[:, tile].min(axis=1) - margin, places[:, tile].max(axis=1) + margin
        rows = self._rows_between(low - REACH, high + REACH)
        inside = (((at := places[:, rows].T) >= low) & (at <= high)).all(axis=1)
        part = self.problem.part(rows[inside])
        around = self.problem.slots[rows[~inside & self.solved[rows]]].ravel()
        variables = part.cells.searchsorted(around).clip(max=part.variables)
        held = np.unique(variables[(part.cells[variables] == around) & (around > 0)])
        return part, np.where(self.mined[part.cells[held]], held, -held).tolist()

    def place(self, part: Problem, model: list[int]) -> None:
        """Takes a part's mines from a solver's model of it."""
        self.mined[part.cells] = False
        self.mined[part.mines(model)] = True

    def _rows_between(self, low: Integers, high: Integers) -> Integers:
        first, last = self._lines.searchsorted([low[0], high[0] + 1])
        lines = self._lines[first:last] * self._stride
        starts = self._keys.searchsorted(lines + max(low[1], 0))
        sizes = self._keys.searchsorted(lines + min(high[1] + 1, self._stride)) - starts
        ends = sizes.cumsum()
        places: Integers = np.arange(ends[-1]) + (starts - ends + sizes).repeat(sizes)
        return np.asarray(self._order[places], np.int64)
