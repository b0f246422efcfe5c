"""Fixes the cells that single clues or proved steps force. What remains is left to be counted.

A cell is *near* if it holds no clue, and touches one or is flagged or safe. A near cell is either
*fixed*, which means that it is the same in every solution, or *free*. The other cells without a
clue are *far*.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

from mineproof_certificates.facts import propagate
from mineproof_certificates.grid import Grid
from mineproof_certificates.refusal import Refusal
from mineproof_certificates.refutation import Facts, proved_claims
from mineproof_certificates.steps import read_refutation
from mineproof_spec import Position


def no_solution() -> NoReturn:
    """A count of 0 is a NO, which has a certificate of its own."""
    raise Refusal("no-solution", "the board has no solution, so there is nothing to count")


@dataclass
class FreeCells:
    """Some free cells and their clues, all by their keys."""

    need: dict[int, int]
    """How many mines each clue needs among its free cells."""
    cells_of: dict[int, list[int]]
    """The free cells beside each clue."""
    clues_of: dict[int, list[int]]
    """The clues beside each free cell."""


class Remainder(FreeCells):
    """What is left of a well-formed position. No single clue forces any of its free cells."""

    def __init__(self, position: Position, grid: Grid) -> None:
        numbers = [clue[2] for clue in position.instance.clues]
        self.need = need = dict(zip(grid.clues, numbers, strict=True))
        self.cells_of = cells_of = defaultdict[int, list[int]](list)
        self.clues_of = {}
        for cell in grid.near():
            clues = self.clues_of[cell] = []
            for offset in grid.offsets:
                if (clue := cell + offset) in need:
                    clues.append(clue)
                    cells_of[clue].append(cell)
        self.far = grid.area - len(need) - len(self.clues_of)
        self.known: set[int] = set()
        """The key of each fixed mine, and the negated key of each fixed safe cell."""

        clues_differ = list(map(need.get, grid.clues)) != numbers
        if clues_differ or not need.keys().isdisjoint(grid.flags):
            no_solution()
        self._follow([clue for clue in need if need[clue] or clue in cells_of])
        self.fix([*grid.flags, *(-cell for cell in grid.safe if cell not in need)])

    def fix(self, literals: Iterable[int]) -> None:
        """Fixes some cells, and then every cell that a single clue forces in turn."""
        for literal in literals:
            if abs(literal) in self.clues_of:
                self._follow(self._fix_one(abs(literal), literal > 0))
            elif literal not in self.known:
                # The cell is fixed the other way, or else it is far or holds a clue. No fact of the
                # board speaks of those, so only facts that conflict can force one.
                no_solution()

    def _fix_one(self, cell: int, is_mine: bool) -> list[int]:
        """Returns the clues that have changed."""
        self.known.add(cell if is_mine else -cell)
        clues = self.clues_of.pop(cell)
        for clue in clues:
            self.cells_of[clue].remove(cell)
            if is_mine:
                self.need[clue] -= 1
        return clues

    def _follow(self, waiting: list[int]) -> None:
        """Fixes the cells of each waiting clue that needs none of them, or all."""
        for clue in waiting:
            need, cells = self.need[clue], self.cells_of[clue]
            if need == 0 or need == len(cells):
                while cells:
                    waiting += self._fix_one(cells[-1], need > 0)
            elif not 0 < need < len(cells):
                no_solution()

    def follow_steps(self, position: Position, grid: Grid, certificate: dict[str, Any]) -> None:
        """Checks the steps as a refutation's are checked, and fixes what each claim forces."""
        facts = Facts(position, grid)
        _, steps = read_refutation({"steps": certificate["steps"]}, grid.more, facts.sizes)
        for claim in proved_claims(steps, facts, self.known):
            forced = propagate(claim, self.known)
            self.fix(no_solution() if forced is None else forced)
