"""Builds a tree greedily: it always closes the clue whose closing makes tables grow least."""

import math
from collections import defaultdict
from heapq import heapify, heappop, heappush
from random import Random

from mineproof.analysis import limits
from mineproof.analysis.constraints import Clues
from mineproof.analysis.planning.pieces import Node, Piece, Scale
from mineproof.base.deadline import Deadline

MOST_PIECES = 1000
"""A load is as long as its scale, so more pieces than this are first joined tile by tile."""
MOST_PIECES_IN_A_TILE = 8000
FIRST_TILE_SIDE, FIRST_TILE_BITS, MOST_TILE_BITS = 32, 6, 24

BALANCE = 0.25
"""Of two joins that are otherwise alike, the shorter goes first. That keeps long numbers rare."""


class Elimination:
    """Joins some pieces, clue by clue, until no table of up to `most_bits` can be made."""

    def __init__(
        self,
        pieces: list[Piece],
        clues: Clues,
        scale: Scale,
        *,
        most_bits: float = math.inf,
        random: Random | None = None,
    ) -> None:
        """With `random`, each run gives another tree."""
        self._scale, self._random, self._most_bits = scale, random, most_bits
        self._greed = 0.5 + random.random() / 2 if random else 0.8
        self._at: dict[int, list[Node]] = defaultdict(list)
        self._open: dict[Node, dict[int, int]] = {}
        self._clues = clues
        for piece in pieces:
            self._add(Node(scale, piece), dict(piece.below))
        scores = {
            key: self._score(key)
            for key, nodes in self._at.items()
            if sum([self._open[node][key] for node in nodes]) == len(clues[key].cells)
        }
        heap = [(score, key) for key, score in scores.items()]
        heapify(heap)
        while heap and heap[0][0] < math.inf:
            score, key = heappop(heap)
            if self._at[key] and score == scores[key]:
                for other in self._close(key):
                    if other in scores:
                        scores[other] = self._score(other)
                        heappush(heap, (scores[other], other))

    def roots(self) -> list[Node]:
        """The trees that are left. There is one if the pieces made up a component."""
        return list(self._open)

    def pieces(self) -> list[Piece]:
        """The same as pieces."""
        return [node.as_piece(below, self._scale.lengthening) for node, below in self._open.items()]

    def _add(self, node: Node, below: dict[int, int]) -> None:
        self._open[node] = below
        for key in below:
            self._at[key].append(node)

    def _score(self, key: int) -> float:
        load, largest, cells = 0, 1.0, 0
        for node in self._at[key]:
            load += node.load
            cells += node.cells
            if node.root_size > largest:
                largest = node.root_size
        bits = 2 * math.log2(self._scale.root_size(load))
        if bits > self._most_bits:
            return math.inf
        noise = self._random.random() if self._random else 0.0
        return bits - self._greed * 2 * math.log2(largest) + BALANCE * math.log2(cells) + noise

    def _close(self, key: int) -> dict[int, int]:
        """Joins the trees that a clue is open in, largest first. Returns the new open clues."""
        nodes = sorted(self._at[key], key=lambda node: -node.root_size)
        below: dict[int, int] = {}
        for node in nodes:
            for other, cells in self._open.pop(node).items():
                self._at[other].remove(node)
                below[other] = below.get(other, 0) + cells
                if below[other] == len(self._clues[other].cells):
                    del below[other]
        joined = nodes[0]
        for node in nodes[1:]:
            joined = Node(self._scale, (joined, node))
        self._add(joined, below)
        return below


def scale_of(pieces: list[Piece], clues: Clues, lengthening: float = 0.0) -> Scale:
    """A scale for the open clues of some pieces."""
    return Scale((key for piece in pieces for key in piece.below), clues, lengthening)


def coarsen(pieces: list[Piece], clues: Clues, stride: int, deadline: Deadline) -> list[Piece]:
    """Makes the cheap joins of a large component, in ever larger tiles, until few are left."""
    side, bits = FIRST_TILE_SIDE, FIRST_TILE_BITS
    while len(pieces) > MOST_PIECES:
        tiles: dict[tuple[int, int], list[Piece]] = defaultdict(list)
        for piece in pieces:
            row, col = divmod(min(piece.below), stride)
            tiles[row // side, col // side].append(piece)
        if bits > MOST_TILE_BITS or max(map(len, tiles.values())) > MOST_PIECES_IN_A_TILE:
            raise limits.OutOfReach
        pieces = []
        for tile in tiles.values():
            deadline.check("planning the count")
            pieces += Elimination(tile, clues, scale_of(tile, clues), most_bits=bits).pieces()
        side, bits = 2 * side, bits + 3
    return pieces
