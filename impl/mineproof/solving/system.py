"""A position as equations over numbered cells. They are held in arrays, to keep set-up cheap."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mineproof.base.geometry import AROUND
from mineproof_certificates.grid import LARGEST_PLAIN_SIDE, squeeze
from mineproof_spec import Cell, Position

Integers = NDArray[np.signedinteger[Any]]

MOST_KEYS_PER_EQUATION = 24
"""On a board that is emptier than this, only the cells that matter get a number."""


class Axis:
    """The rows or the columns of a vast board, with the long empty stretches cut short."""

    def __init__(self, side: int, lines: list[int]) -> None:
        self._true_lines = lines
        self.side, self.lines = squeeze(side, lines)

    def restore(self, lines: list[int]) -> list[int]:
        """The true numbers of some lines, each of which is or touches a given one."""
        given = dict(zip(self.lines, self._true_lines, strict=True))
        true = {line + step: given[line] + step for line in given for step in (-1, 0, 1)}
        return [true[line] for line in lines]


class System:
    """One equation for each clue, flag and safe cell of a well-formed position, in that order.

    Equation `e` is the checker's fact `e + 1`. It says that the cells in `slots[:, e]` hold
    `counts[e]` mines. Cells are numbered from 1, row by row, and 0 is an empty slot.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        rows, cols, clues = position.instance
        given = [*clues, *((*cell, 1) for cell in position.flags)]
        given += [(*cell, 0) for cell in position.safe]
        self._axes: tuple[Axis, Axis] | None = None
        if max(rows, cols) > LARGEST_PLAIN_SIDE:
            down, across = Axis(rows, [g[0] for g in given]), Axis(cols, [g[1] for g in given])
            self._axes, rows, cols = (down, across), down.side, across.side
            given = list(zip(down.lines, across.lines, [g[2] for g in given], strict=True))
        table = np.fromiter(chain.from_iterable(given), np.int64, 3 * len(given)).reshape(-1, 3)
        self.places: Integers = table[:, :2].T
        """Each equation's row, and each one's column."""
        self.counts: Integers = table[:, 2].astype(np.int8)

        # A key numbers the cells of the board together with a frame around it.
        self._stride = stride = cols + 1
        self._end = (rows + 2) * stride + 1
        kind = np.int32 if self._end < 2**31 else np.int64
        keys: Integers = ((table[:, 0] + 1) * stride + table[:, 1] + 1).astype(kind)
        around = keys + np.array([[a * stride + b] for a, b in AROUND], kind)
        around[:-1, len(clues) :] = 0
        around[-1, len(clues) :] = keys[len(clues) :]
        shown = keys[: len(clues)]
        if self._end <= MOST_KEYS_PER_EQUATION * len(given):
            self._keys: Integers = np.arange(self._end, dtype=kind)
        else:
            self._keys = np.unique(np.concatenate([[0], keys, around.ravel()]))
            around, shown = self._keys.searchsorted(around), self._keys.searchsorted(shown)
        self.size = len(self._keys)
        """Every cell's number is below this."""

        line = self._keys // stride
        hidden = (line > 0) & (line <= rows) & (self._keys > line * stride)
        on_board = np.count_nonzero(hidden)
        hidden[shown] = False
        self._shown = int(on_board - np.count_nonzero(hidden))
        self._hidden = hidden
        around *= hidden.take(around)
        self.slots: Integers = around

    def near(self) -> Integers:
        """The cells that some equation speaks of."""
        return distinct_cells(self.slots, self.size)

    def far(self) -> Integers | None:
        """The other cells that hold no clue, or `None` if the board is too empty to number them."""
        if self._axes or self.size < self._end:
            return None
        far = self._hidden.copy()
        far[self.slots] = False
        return far.nonzero()[0]

    def total_range(self) -> tuple[int, int] | None:
        """The least and the most mines that the total, if any, allows on the near cells."""
        (rows, cols, _), _, _, total = self.position
        if total is None:
            return None
        return total - (rows * cols - self._shown - len(self.near())), total

    def cells(self, numbers: Integers) -> list[Cell]:
        """Where on the board some cells lie."""
        lines, columns = np.divmod(self._keys[numbers] - self._stride - 1, self._stride)
        down, across = lines.tolist(), columns.tolist()
        if self._axes:
            down, across = self._axes[0].restore(down), self._axes[1].restore(across)
        return list(zip(down, across, strict=True))


def distinct_cells(slots: Integers, size: int) -> Integers:
    """The cells in some slots, in order, given that every number is below `size`."""
    present = np.zeros(size, np.bool_)
    present[slots] = True
    present[0] = False
    return present.nonzero()[0]
