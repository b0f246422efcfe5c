"""Chooses the methods for one component, and how long to look."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from mineproof.analysis import limits
from mineproof.analysis.components import Component, components
from mineproof.analysis.planning.annealing import best_tree
from mineproof.analysis.planning.elimination import coarsen
from mineproof.analysis.planning.gadgets import clusters_of
from mineproof.analysis.planning.narrowing import Narrowing
from mineproof.analysis.planning.pieces import Piece, Use, in_order, pieces_of, postfix
from mineproof.analysis.planning.wires import is_wires, spines
from mineproof.analysis.tallies import tree_of
from mineproof_certificates.replay import Replay

PAIRS_PER_CELL = 60
"""A tree that costs less than this costs less than any look for a better one."""
PAIRS_WORTH_A_SEARCH = 2000
"""For each cell. A SAT solver's look at one cell takes a fraction of that."""
PAIRS_OF_A_HARD_COUNT = 1e8
"""By the first tree, which a long look often makes a hundred times cheaper."""
PAIRS_OF_A_HOPELESS_COUNT = 1e11
FIRST_MOVES_PER_CELL = 40
TRIED_PAIRS_PER_CELL = 150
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

    def plan(self, component: Component, stage: int = 0) -> Iterator[Planned]:
        """A tree for each component into which this one falls. It may raise `OutOfReach`.

        Each stage takes a tree if it finds a cheap one, and else settles cells by a dearer method.
        """
        narrowing = self._narrowing
        methods = [narrowing.by_differences, narrowing.by_probing, narrowing.by_search]
        is_last = stage == len(methods) - (not self._effort.searches)
        if piece := self._narrow_tree(component) or self._tree_at(stage, is_last, component):
            yield Planned(component, postfix(piece.shape), piece.cost)
            return
        methods[stage](component.clues)
        for part in self._left_of(component):
            yield from self.plan(part, stage + 1)

    def _tree_at(self, stage: int, is_last: bool, component: Component) -> Piece | None:
        """Wires are tried before probing, which would run along every one of them."""
        wires = stage > 0 and is_wires(component)
        if is_last:
            piece = self._tree(component, wires, self._effort.moves)
            if piece.cost > PAIRS_OF_A_HOPELESS_COUNT:
                self._try_out(component, piece)
            return piece
        if stage < 2 and not wires:
            return None
        cells, cost = len(component.cells()), math.inf
        with suppress(limits.OutOfReach):
            piece = self._tree(component, wires, 0 if wires else FIRST_MOVES_PER_CELL * cells)
            if (cost := piece.cost) * self._use.dearness < PAIRS_WORTH_A_SEARCH * cells:
                return piece
            if not wires:
                self._try_out(component, piece)
                return piece
        self._foresee(cost)
        return None

    def _try_out(self, component: Component, piece: Piece) -> None:
        """Raises `OutOfReach` unless a tree is cheap after all, as where many cells are certain."""
        budget = limits.Budget(self._deadline, TRIED_PAIRS_PER_CELL * piece.cells)
        Replay(tree_of(component, postfix(piece.shape), budget), 0, budget, keep=False, one=1)
        budget.review(0)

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

    def _tree(self, component: Component, wires: bool, moves: int) -> Piece:
        if not wires:
            return self._joined(pieces_of(component), component, moves)
        clusters, trees = clusters_of(component, self._deadline), []
        for tree in spines(clusters, component.clues, self._constraints.stride, self._deadline):
            trees.append(tree)
            if tree.cost <= PAIRS_PER_CELL * tree.cells:
                return tree
        if moves:
            with suppress(limits.OutOfReach):
                pieces = [
                    Piece(cluster.shape, cluster.below, cluster.cells) for cluster in clusters
                ]
                trees.append(self._joined(pieces, component, moves // 10))
        return min(trees, key=lambda tree: tree.cost)

    def _joined(self, pieces: list[Piece], component: Component, moves: int) -> Piece:
        pieces = coarsen(pieces, component.clues, self._constraints.stride, self._deadline)
        return best_tree(pieces, component.clues, self._use, moves, self._deadline)
