"""Trees in the making, and estimates of what they cost to replay."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple, TypeAlias

from mineproof.analysis.components import Component
from mineproof.analysis.constraints import Clues

Shape: TypeAlias = int | tuple["Shape", ...]
"""A cell's key, or some shapes that are joined one after another."""

BITS_OF_A_CLUE = 0.84, 0.51, 0.3
"""What an open clue adds to the logarithm of a table's size if it can have a second, a third and
a fourth value. Neighbouring clues share cells, so these are less than for independent clues. They
were fitted to the tables of lattices and scattered puzzles, and are off by under a bit."""
MOST_CELLS_OF_EVEN_COST = 800


class Use(NamedTuple):
    """What a tree is wanted for, which decides what it costs."""

    by_mines: bool
    shares: bool

    @property
    def dearness(self) -> int:
        """About how many times dearer it is than a plain count along the same wide tree."""
        return (5 if self.by_mines else 1) * (3 if self.shares else 1)

    def lengthening(self, cells: int) -> float:
        """See `Scale`. In a short component the way down evens the lengths of the numbers out."""
        return 4e-4 if self.by_mines and cells > MOST_CELLS_OF_EVEN_COST else 0.0


class Piece(NamedTuple):
    """A tree over some cells of a component."""

    shape: Shape
    below: dict[int, int]
    """How many of its cells each open clue has in the piece."""
    cells: int
    cost: float = 0.0
    """About how many pairs of states its joins go through."""


def pieces_of(component: Component) -> list[Piece]:
    """A piece for each group."""
    clues = component.clues
    return [
        Piece(
            cells,
            {key: len(cells) for key in keys if len(clues[key].cells) > len(cells)},
            len(cells),
        )
        for keys, cells in component.groups
    ]


def postfix(shape: Shape) -> list[int]:
    """A shape as a certificate writes a tree: cells, and a 0 for each join."""
    backwards, waiting = [], [shape]
    while waiting:
        if isinstance(top := waiting.pop(), int):
            backwards.append(top)
        else:
            waiting.append(top[0])
            for other in top[1:]:
                waiting += other, 0
    return backwards[::-1]


def in_order(component: Component) -> Piece:
    """The tree that joins the groups in the order in which they come, as a sweep does."""
    below = dict.fromkeys(component.clues, 0)
    bits = cost = 0.0
    for keys, cells in component.groups:
        for key in keys:
            need, around = component.clues[key]
            bits -= _bits_of_a_clue(need, len(around), below[key])
            below[key] += len(cells)
            bits += _bits_of_a_clue(need, len(around), below[key])
        cost += len(cells) * 2 ** min(bits + 1, 200)
    shape = tuple([cells for _, cells in component.groups])
    return Piece(shape, {}, len(component.cells()), cost)


@cache
def _bits_of_a_clue(need: int, cells: int, below: int) -> float:
    return math.fsum(BITS_OF_A_CLUE[: min(need, cells - need, below, cells - below)])


class Scale:
    """Estimates the size of a table in a few operations on one integer, its *load*.

    A load has 4 bits for each of some clues, which say how many of its cells are below a node. So
    the load of a join is the sum of the loads of its two children.
    """

    def __init__(self, keys: Iterable[int], clues: Clues, lengthening: float) -> None:
        self.lengthening = lengthening
        """Counting by mines makes a pair dearer by this, times the square of the cells below."""
        self.places = {key: 4 * index for index, key in enumerate(dict.fromkeys(keys))}
        self.root_size = self._estimator([clues[key] for key in self.places])
        """Takes a load to the square root of the size of its table."""

    def load(self, piece: Piece) -> int:
        """The load of a piece, whose open clues must all be on this scale."""
        return sum([cells << self.places[key] for key, cells in piece.below.items()])

    @staticmethod
    def _estimator(clues: list[tuple[int, list[int]]]) -> Callable[[int], float]:
        """A clue has over `k` values if it has `k` cells below, `k` not, and `k` of each kind.

        Adding a bias sets the top bit of each field that has reached some bound.
        """

        def packed(fields: Iterable[int]) -> int:
            return int("0" + "".join([f"{field:x}" for field in fields])[::-1], 16)

        ones, cells = packed([1] * len(clues)), packed(len(cells) for _, cells in clues)
        rarer = packed(min(need, len(cells) - need) for need, cells in clues)
        low1, low2, low3 = [(8 - k) * ones for k in (1, 2, 3)]
        high1, high2, high3 = [(7 + k) * ones - cells for k in (1, 2, 3)]
        tops1, tops2, tops3 = [(rarer + low) & 8 * ones for low in (low1, low2, low3)]
        bits1, bits2, bits3 = [bits / 2 for bits in BITS_OF_A_CLUE]

        def root_size(load: int) -> float:
            bits = bits1 * ((load + low1 ^ load + high1) & tops1).bit_count()
            bits += bits2 * ((load + low2 ^ load + high2) & tops2).bit_count()
            bits += bits3 * ((load + low3 ^ load + high3) & tops3).bit_count()
            return 2.0**bits if bits < 200 else 2.0**200

        return root_size


class Node:
    """A node of a tree that is being planned. A leaf holds a whole piece."""

    __slots__ = "cells", "children", "load", "piece", "root_size"

    def __init__(self, scale: Scale, content: Piece | tuple["Node", "Node"]) -> None:
        self.piece: Piece | None = None
        self.children: list[Node] = []
        if isinstance(content, Piece):
            self.piece, self.load, self.cells = content, scale.load(content), content.cells
        else:
            left, right = self.children = list(content)
            self.load, self.cells = left.load + right.load, left.cells + right.cells
        self.root_size = scale.root_size(self.load)

    def own_cost(self, lengthening: float) -> float:
        """A join's pairs are about the root of the product of its three tables' sizes."""
        if self.piece is not None:
            return self.piece.cost
        left, right = self.children
        pairs = self.root_size * (left.root_size * right.root_size + self.root_size / 2)
        return pairs * (1 + lengthening * self.cells * self.cells)

    def nodes(self) -> list["Node"]:
        """This node and those below it, each before its children."""
        found = [self]
        for node in found:
            found += node.children
        return found

    def as_piece(self, below: dict[int, int], lengthening: float) -> Piece:
        """The whole tree. The child with more cells goes first, so that few clues are open."""
        shapes: dict[Node, Shape] = {}
        cost = 0.0
        for node in reversed(self.nodes()):
            cost += node.own_cost(lengthening)
            if node.piece is not None:
                shapes[node] = node.piece.shape
                continue
            left, right = node.children
            both = shapes.pop(left), shapes.pop(right)
            shapes[node] = both if left.cells >= right.cells else both[::-1]
        return Piece(shapes[self], below, self.cells, cost)
