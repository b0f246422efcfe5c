"""Chooses the methods for one component, and how long to look."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from mineproof.analysis import limits
from mineproof.analysis.components import Component, components
from mineproof.analysis.planning.annealing import MOVES_PER_PAIR, best_tree
from mineproof.analysis.planning.elimination import coarsen
from mineproof.analysis.planning.gadgets import clusters_of
from mineproof.analysis.planning.narrowing import Narrowing
from mineproof.analysis.planning.pieces import Piece, Use, in_order, pieces_of, postfix
from mineproof.analysis.planning.wires import is_wires, spines

PAIRS_PER_CELL = 60
"""A tree that costs less than this costs less than any look for a better one."""
PAIRS_WORTH_A_SEARCH = 2000
"""For each cell. A SAT solver's look at one cell takes a fraction of that."""
PAIRS_OF_A_HARD_COUNT = 1e8
"""By the first tree, which a long look often makes a hundred times cheaper."""
FIRST_MOVES_PER_CELL = 40
FEW_GROUPS = 6


class Planned(NamedTuple):
    component: Component
    tree: list[int]
    """In postfix, with keys for cells."""
    cost: float
    """About how many pairs of states a count goes through."""


class Planner:
    """Plans components of some constraints, of which it settles cells as it goes."""

    def __init__(
        self,
        narrowing: Narrowing,
        effort: limits.Effort,
        use: Use,
        if_hard: Callable[[], None] | None = None,
    ) -> None:
        """`if_hard` is called once, before the first long look for a tree, and may raise."""
        self._constraints, self._deadline = narrowing.constraints, narrowing.deadline
        self._effort, self._use, self._if_hard = effort, use, if_hard
        self._narrowing = narrowing

    def plan(self, component: Component) -> Iterator[Planned]:
        """A tree for each component into which this one falls. It may raise `OutOfReach`."""
        if piece := self._narrow_tree(component):
            yield _planned(component, piece)
            return
        self._narrowing.by_differences(component.clues)
        for part in self._left_of(component):
            if piece := self._narrow_tree(part) or self._wire_tree(part):
                yield _planned(part, piece)
            else:
                yield from self._plan_wide(part)

    def _plan_wide(self, component: Component) -> Iterator[Planned]:
        """A first tree shows whether a search for more certain cells is worth its time."""
        cells = len(component.cells())
        worth = PAIRS_WORTH_A_SEARCH * cells / self._use.dearness
        if not self._effort.searches:
            yield _planned(component, self._wide_tree(component, self._effort.moves))
            return
        cost = math.inf
        with suppress(limits.OutOfReach):
            piece = self._wide_tree(component, FIRST_MOVES_PER_CELL * cells)
            if (cost := piece.cost) < worth:
                yield _planned(component, piece)
                return
        self._foresee(cost)
        self._narrowing.by_search(component.clues)
        for part in self._left_of(component):
            yield _planned(
                part, self._narrow_tree(part) or self._wide_tree(part, self._effort.moves)
            )

    def _foresee(self, cost: float) -> None:
        if cost > PAIRS_OF_A_HARD_COUNT and self._if_hard:
            if_hard, self._if_hard = self._if_hard, None
            if_hard()

    def _left_of(self, component: Component) -> Iterator[Component]:
        clues = self._constraints.clues
        left = {key: clues[key] for key in sorted(component.clues) if key in clues}
        return components(left, self._deadline)

    def _narrow_tree(self, component: Component) -> Piece | None:
        """The order of a sweep, if that is cheap. A long one would multiply long numbers."""
        if len(component.groups) > limits.SWEPT_CELLS_BY_MINES:
            return None
        piece = in_order(component)
        cheap = (
            piece.cost * (1 + self._use.by_mines + self._use.shares) <= PAIRS_PER_CELL * piece.cells
        )
        return piece if cheap or len(component.groups) <= FEW_GROUPS else None

    def _wire_tree(self, component: Component) -> Piece | None:
        if not is_wires(component):
            return None
        clusters, trees = clusters_of(component, self._deadline), []
        for tree in spines(clusters, component.clues, self._constraints.stride, self._deadline):
            trees.append(tree)
            if tree.cost <= PAIRS_PER_CELL * tree.cells:
                return tree
        self._foresee(cost := min(tree.cost for tree in trees))
        # The estimates of the general planner are far too high here, so this cost sets its effort.
        moves = int(min(cost * self._use.dearness * MOVES_PER_PAIR, self._effort.moves / 10))
        if moves > 200 * len(clusters):
            with suppress(limits.OutOfReach):
                pieces = [
                    Piece(cluster.shape, cluster.below, cluster.cells) for cluster in clusters
                ]
                trees.append(self._joined(pieces, component, moves))
        return min(trees, key=lambda tree: tree.cost)

    def _wide_tree(self, component: Component, moves: int) -> Piece:
        return self._joined(pieces_of(component), component, moves)

    def _joined(self, pieces: list[Piece], component: Component, moves: int) -> Piece:
        pieces = coarsen(pieces, component.clues, self._constraints.stride, self._deadline)
        return best_tree(pieces, component.clues, self._use, moves, self._deadline)


def _planned(component: Component, piece: Piece) -> Planned:
    return Planned(component, postfix(piece.shape), piece.cost)
