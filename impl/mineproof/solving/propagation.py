"""Settles the cells that single clues force, all over the board at once, in waves."""

import numpy as np

from mineproof.base.deadline import Deadline
from mineproof.solving.problem import Problem
from mineproof.solving.system import Integers, System, distinct_cells

SAFE, MINE, OPEN = 0, 1, 16
"""A cell's state. Summed over an equation's slots, one byte counts both mines and open cells."""

MOST_WAVES = 12
"""A wave costs as much as all the open equations, so long chains are left to the search."""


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
            states = self._state.take(slots)
            sums = states.sum(axis=0, dtype=np.uint8)
            free, missing = sums >> 4, counts - (sums & 15)
            if (broken := (missing < 0) | (missing > free)).any():
                self.conflict = int(equations[broken.argmax()])
                return
            live = free > 0
            forcing = live & ((missing == 0) | (missing == free))
            if not forcing.any() or len(self._waves) == MOST_WAVES:
                break
            # If two equations disagree on a cell, the last wins and the next wave finds the other.
            chosen = np.flatnonzero((states == OPEN) & forcing)
            cells, reasons = slots.take(chosen), chosen % len(equations)
            self._state[cells] = missing[reasons] > 0
            self._waves.append((cells, equations[reasons]))
            equations, slots, counts = equations[live], slots.compress(live, axis=1), counts[live]

        slots = np.ascontiguousarray((slots * (states == OPEN)).compress(live, axis=1).T)
        equations = equations[live]
        places = system.places[:, equations]
        self.problem = Problem(slots, missing[live], equations, places, self._total_left(slots))

    def _total_left(self, slots: Integers) -> tuple[int, int] | None:
        if (total := self.system.total_range()) is None:
            return None
        settled, variables = len(self.mines()), len(distinct_cells(slots, self.system.size))
        low, high = (min(max(end - settled, -1), variables + 1) for end in total)
        return low, high

    def mines(self) -> Integers:
        """The cells settled as mines."""
        return np.flatnonzero(self._state == MINE)

    def reasons(self, equations: list[int], *, everything: bool = False) -> list[int]:
        """The equations that settle, in order, the settled cells of these equations, or all."""
        needed = np.full(self.system.size, everything)
        needed[self.system.slots[:, equations]] = True
        reason = np.zeros(self.system.size, np.int64)
        order: list[int] = []
        for cells, reasons in reversed(self._waves):
            reason[cells] = reasons
            used = sorted(set(reason[cells[needed[cells]]].tolist()))
            needed[self.system.slots[:, used]] = True
            order[:0] = used
        return order
