"""Settles the cells that single clues force, all over the board at once, in waves."""

import numpy as np
from numpy.typing import NDArray

from mineproof.base.deadline import Deadline
from mineproof.solving.problem import Problem
from mineproof.solving.system import Integers, System

SAFE, MINE, OPEN = 0, 1, 16
"""A cell's state. Summed over an equation's slots, one byte counts both mines and open cells."""

MOST_WAVES = 12
"""A wave costs as much as the whole board, so long chains are left to the search."""


class Propagation:
    """The waves, their reasons, and the `problem` that is left."""

    def __init__(self, system: System, deadline: Deadline) -> None:
        self.system = system
        self._state = np.full(system.size, OPEN, np.uint8)
        self._state[0] = SAFE
        self._waves: list[tuple[Integers, Integers]] = []
        """The cells that each wave settled, and the equation that settled each."""
        self.conflict: int | None = None
        """An equation that cannot hold. If there is one, there is no `problem`."""

        equations, slots, counts = np.arange(len(system.counts)), system.slots, system.counts
        while True:
            deadline.check("propagating")
            states = self._state[slots]
            sums = states.sum(axis=0, dtype=np.uint8)
            free, missing = sums >> 4, counts - (sums & 15)
            if (broken := (missing < 0) | (missing > free)).any():
                self.conflict = int(equations[broken.argmax()])
                return
            live = free > 0
            forcing = (live & ((missing == 0) | (missing == free))).nonzero()[0]
            if not len(forcing) or len(self._waves) == MOST_WAVES:
                break
            slot, which = (states[:, forcing] == OPEN).nonzero()
            reasons = forcing[which]
            self._settle(slots[slot, reasons], missing[reasons] > 0, equations[reasons])
            equations, slots, counts = equations[live], slots.compress(live, axis=1), counts[live]

        self.equations: Integers = equations[live]
        """The equation behind each row of the problem."""
        self._restate(np.where(states == OPEN, slots, 0).compress(live, axis=1), missing[live])

    def _settle(self, cells: Integers, mined: NDArray[np.bool_], reasons: Integers) -> None:
        """If two equations disagree on a cell, the last wins and the next wave finds the other."""
        self._state[cells] = mined
        self._waves.append((cells, reasons))

    def _restate(self, slots: Integers, counts: Integers) -> None:
        """Numbers the open cells from 1, and writes the live equations over them."""
        variable = np.zeros(self.system.size, np.int64)
        variable[slots] = 1
        variable[0] = 0
        self.cells: Integers = variable.nonzero()[0]
        """The cell behind each variable, less one."""
        variable[self.cells] = np.arange(1, len(self.cells) + 1)
        members = [list(filter(None, row)) for row in variable[slots].T.tolist()]
        down, across = (axis[self.equations].tolist() for axis in self.system.places)
        if (total := self.system.total_range()) is not None:
            settled = len(self.mines())
            low, high = (min(max(end - settled, -1), len(self.cells) + 1) for end in total)
            total = low, high
        rows = list(zip(members, counts.tolist(), strict=True))
        self.problem = Problem(len(self.cells), rows, (down, across), total)

    def mines(self) -> Integers:
        """The cells settled as mines."""
        return np.flatnonzero(self._state == MINE)

    def reasons(self, equations: list[int], *, everything: bool = False) -> list[int]:
        """The equations that settle, in order, the settled cells of these equations, or all."""
        needed = np.full(self.system.size, everything)
        needed[self.system.slots[:, equations]] = True
        order: list[int] = []
        for cells, reasons in reversed(self._waves):
            reason = np.full(self.system.size, -1)
            reason[cells] = reasons
            used = np.unique(reason[cells[needed[cells]]])
            needed[self.system.slots[:, used]] = True
            order[:0] = used.tolist()
        return order
