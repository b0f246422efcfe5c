"""Plans a whole position, and writes the plan as a certificate has it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from mineproof.analysis import limits
from mineproof.analysis.components import components
from mineproof.analysis.constraints import Constraint, Constraints, Contradiction
from mineproof.analysis.frontier import find_frontier
from mineproof.analysis.planning.narrowing import Difference, Narrowing, Step
from mineproof.analysis.planning.pieces import Use
from mineproof.analysis.planning.planner import Planned, Planner
from mineproof.base.deadline import Deadline
from mineproof.base.geometry import AROUND
from mineproof.base.limits import MAX_GRID_CELLS
from mineproof_certificates import Refusal
from mineproof_certificates.form import defects
from mineproof_certificates.grid import Grid
from mineproof_certificates.remainder import Remainder
from mineproof_spec import Cell, Position

MOST_CELLS_PER_CLUE = 200
"""On a sparser board it is quicker to go through the clues than through the cells."""


class PlanWriter:
    """The planning of one position, which may be vast. It may raise `Contradiction`."""

    def __init__(self, position: Position, deadline: Deadline, use: Use) -> None:
        self._position, self._deadline, self._use = position, deadline, use
        rows, cols, clues = position.instance
        self.constraints: Constraints
        self.cell: Callable[[int], Cell]
        """The cell that the key of an undecided or settled cell stands for."""
        if (rows + 2) * (cols + 2) <= min(MOST_CELLS_PER_CLUE * (len(clues) + 9), MAX_GRID_CELLS):
            self.constraints = frontier = find_frontier(position, deadline)
            self.cell = frontier.cell
        else:
            self.constraints, self.cell = self._sparse_constraints(), self._cell_beside_clue
        self.narrowing = Narrowing(self.constraints, deadline, proving=True)
        self._numbers: dict[int, int] = {0: 0}

    @cached_property
    def _grid(self) -> Grid:
        return Grid(self._position, [])

    @cached_property
    def _facts(self) -> dict[int, int]:
        """The number of each clue's fact. The keys here begin one row after the checker's."""
        return {key + self._grid.stride: fact for fact, key in enumerate(self._grid.clues, 1)}

    def _sparse_constraints(self) -> Constraints:
        if any(defects(self._position)):
            raise Contradiction
        try:
            remainder, stride = Remainder(self._position, self._grid), self._grid.stride
        except Refusal:
            raise Contradiction from None
        clues = {
            key + stride: Constraint(remainder.need[key], sorted(cell + stride for cell in cells))
            for key, cells in sorted(remainder.cells_of.items())
            if cells
        }
        return Constraints(clues, stride)

    def _cell_beside_clue(self, key: int) -> Cell:
        facts = (
            (self._facts.get(key + down * self._grid.stride + across), down, across)
            for down, across in AROUND
        )
        fact, down, across = next((fact, down, across) for fact, down, across in facts if fact)
        row, col, _ = self._position.instance.clues[fact - 1]
        return row - down, col - across

    def trees(self, if_hard: Callable[[], None] | None = None) -> list[Planned]:
        """Plans every component, or raises `OutOfReach`. See `Planner` for `if_hard`."""
        planner = Planner(self.narrowing, limits.FULL, self._use, if_hard)
        found = list(components(self.constraints.clues, self._deadline))
        return [planned for component in found for planned in planner.plan(component)]

    def written(self, trees: list[Planned]) -> dict[str, Any]:
        """The fields `cells`, `steps` and `parts`."""
        numbers = self._numbers
        parts = [[numbers.setdefault(key, len(numbers)) for key in tree] for _, tree, _ in trees]
        steps = list(map(self._step, self.narrowing.steps))
        cells = [list(self.cell(key)) for key in numbers if key]
        return {"cells": cells, "steps": steps, "parts": parts}

    def _step(self, step: Step) -> dict[str, Any]:
        """A difference is claimed as one sum, which only all of its literals together can reach."""
        numbers = self._numbers
        terms = [
            [numbers.setdefault(abs(literal), len(numbers)), 1 if literal > 0 else -1]
            for literal in step.literals
        ]
        if isinstance(step, Difference):
            difference = [[self._facts[step.plus], 1], [self._facts[step.minus], -1]]
            mines = len([literal for literal in step.literals if literal > 0])
            return {"sum": terms, "at_least": mines, "by": [difference, 0]}
        (_, _, clues), flags, safe, total = self._position
        given = len(clues) + len(flags) + len(safe) + (total is not None)
        hints = [self._facts[hint] if hint > 0 else given - hint for hint in step.hints]
        return {"clause": [number * sign for number, sign in terms], "by": hints}
