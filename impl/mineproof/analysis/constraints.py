"""What the clues still ask of the cells that are undecided. Cells and clues go by their keys.

A *key* is a cell's place in a row-by-row array with a spare column, so that the neighbours of any
cell are at the same eight offsets.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Contradiction(Exception):
    """The position has no solution. Nothing has checked this, so it is not yet a NO."""


class Constraint(NamedTuple):
    """What is left of a clue: `need` of these undecided cells are mines."""

    need: int
    cells: list[int]


Clues = dict[int, Constraint]
"""Clues that touch an undecided cell, by key. A constraint is replaced, and never changed."""


def offsets(stride: int) -> tuple[int, ...]:
    """The steps from a key to its neighbours, where `stride` keys make a row."""
    return -stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1


class Constraints:
    """Clues that shrink as cells are settled. No single one of them decides a cell."""

    def __init__(self, clues: Clues, stride: int) -> None:
        self.clues, self.stride = clues, stride
        self.settled: dict[int, bool] = {}
        """The cells that `settle` has decided, and whether each is a mine."""

    def settle(self, cells: Mapping[int, bool]) -> dict[int, bool]:
        """Decides some cells, and then all that single clues decide. Returns the new ones."""
        clues, settled, around = self.clues, self.settled, offsets(self.stride)
        waiting, found = list(cells.items()), {}
        for cell, is_mine in waiting:
            if cell in settled:
                if settled[cell] != is_mine:
                    raise Contradiction
                continue
            settled[cell] = found[cell] = is_mine
            for offset in around:
                if (key := cell + offset) in clues:
                    need = clues[key].need - is_mine
                    others = [other for other in clues[key].cells if other != cell]
                    if not 0 < need < len(others):
                        if not 0 <= need <= len(others):
                            raise Contradiction
                        waiting += [(other, need > 0) for other in others]
                    if others:
                        clues[key] = Constraint(need, others)
                    else:
                        del clues[key]
        return found

    def settle_plain_clues(self) -> None:
        """Settles the cells of each clue that needs none of them, or all."""
        for key in [key for key, (need, cells) in self.clues.items() if not 0 < need < len(cells)]:
            if key in self.clues:
                need, cells = self.clues[key]
                self.settle(dict.fromkeys(cells, need > 0))
