"""A counted component, whichever way it was counted; and the way for wide ones, along a tree."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from gmpy2 import mpz

from mineproof.analysis.components import Component
from mineproof.analysis.constraints import Contradiction
from mineproof_certificates.allowance import Allowance
from mineproof_certificates.parts import Part, dot
from mineproof_certificates.remainder import FreeCells
from mineproof_certificates.replay import Replay
from mineproof_certificates.tree import Join, Leaf, Tree, read_tree

Shares = Iterable[tuple[Sequence[int], int]]
"""Cells, with the weight of the arrangements that put a mine on any one of them."""

OWN_KEYS = range(1, 2**62)
"""With these as the keys of the cell numbers, a tree names each cell by its key."""


class Tally(ABC):
    """The arrangements of a component, by their number of mines."""

    component: Component
    fewest: int
    ways: list[int]
    """`ways[i]` arrangements have `fewest + i` mines. Without a total, all count as having none."""
    cost: int
    """How many states or pairs of them the count went through."""

    @abstractmethod
    def shares(self, weights: list[int]) -> Shares:
        """Every cell's share, if each arrangement of `fewest + i` mines weighs `weights[i]`."""

    @abstractmethod
    def arrangement(self, extra: int, index: int) -> list[int]:
        """The mines of one of the arrangements that `ways[extra]` counts, by its index."""

    def certain(self, possible: list[int]) -> Iterator[tuple[int, bool]]:
        """The cells that are the same in every arrangement whose entry of `possible` is 1."""
        whole = dot(self.ways, possible)
        for cells, share in self.shares(possible):
            if share in (0, whole):
                yield from ((cell, share > 0) for cell in cells)


def tree_of(component: Component, postfix: list[int], allowance: Allowance) -> Tree:
    """A tree of the keys of a component's cells, in the checker's form."""
    free = FreeCells(
        {key: need for key, (need, _) in component.clues.items()},
        {key: cells for key, (_, cells) in component.clues.items()},
        {cell: list(keys) for keys, cells in component.groups for cell in cells},
    )
    return read_tree(postfix, OWN_KEYS, free, set(free.clues_of), allowance)


class TreeTally(Tally):
    """A component counted by the checker's own replay, but with GMP's faster long numbers."""

    def __init__(
        self, component: Component, tree: Tree, allowance: Allowance, *, by_mines: bool, keep: bool
    ) -> None:
        """Raises `Contradiction` or `TooMuchWork`. `keep` makes `shares` quicker."""
        before = allowance.work
        self._part = Part(tree, allowance, by_mines=by_mines, keep=keep, one=mpz(1))
        self.component, self.fewest, self.ways = component, self._part.fewest, self._part.ways
        self.cost = int(allowance.work - before)
        if not self.ways:
            raise Contradiction

    def shares(self, weights: list[int]) -> Shares:
        return (((cell,), share) for cell, share in self._part.shares(weights))

    @cached_property
    def _replay(self) -> Replay:
        part = self._part
        return Replay(part.tree, part.slot, part.allowance, True, part.one)

    def arrangement(self, extra: int, index: int) -> list[int]:
        """Goes down the tree. At each join, the index falls among the ways of one pair."""
        tree, found = self._part.tree, []
        waiting = [(len(tree) - 1, 0, self.fewest + extra, index)]
        while waiting:
            place, state, mines, index = waiting.pop()
            if isinstance(node := tree[place], Leaf):
                found += [node.cell] if mines else []
                continue
            for (a, a_mines, a_ways), (b, b_mines, b_ways) in self._pairs(node, state, mines):
                if index < a_ways * b_ways:
                    waiting.append((node.left, a, a_mines, index // b_ways))
                    waiting.append((node.right, b, b_mines, index % b_ways))
                    break
                index -= a_ways * b_ways
        return found

    def _pairs(
        self, join: Join, state: int, mines: int
    ) -> Iterator[tuple[tuple[int, int, int], tuple[int, int, int]]]:
        """For each way to share out a join's state and mines: each child's, with its ways."""
        left, right = self._replay.tables[join.left], self._replay.tables[join.right]
        slot = self._part.slot
        for b, b_value in right.ways.items():
            if a_value := left.ways.get(a := state + join.goal - b):
                for b_mines in range(right.fewest, mines - left.fewest + 1):
                    a_ways = (a_value >> (mines - b_mines - left.fewest) * slot) % (1 << slot)
                    b_ways = (b_value >> (b_mines - right.fewest) * slot) % (1 << slot)
                    yield (a, mines - b_mines, a_ways), (b, b_mines, b_ways)
