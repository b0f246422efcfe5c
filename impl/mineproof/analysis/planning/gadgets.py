"""Joins the cells of a board of wires into small clusters whose tables are known exactly.

Estimates fail on such a board: a gadget has many cells and clues, but only two or four states. Its
pattern comes back again and again, so each distinct small join is worked out only once.
"""

from collections import defaultdict
from functools import lru_cache

from mineproof.analysis.components import Component
from mineproof.analysis.planning.pieces import Piece, pieces_of
from mineproof.base.deadline import Deadline

MOST_STATES = 6

States = frozenset[tuple[int, ...]]
"""Each gives the mines beside each open clue, in the order of the piece's `below`."""
Link = tuple[int, int, int, int]
"""A clue's place in the states of two clusters, and the least and most that they may add up to."""


class Cluster:
    """A piece, with the states of its table."""

    __slots__ = "below", "cells", "shape", "states"

    def __init__(self, piece: Piece, states: States) -> None:
        self.shape, self.below, self.cells, _ = piece
        self.states = states


def clusters_of(component: Component, deadline: Deadline) -> list[Cluster]:
    """Joins each cluster to a neighbour that it has much in common with, while they stay small."""
    at: dict[int, list[Cluster]] = defaultdict(list)
    clusters, joined = [], set[Cluster]()
    for piece in pieces_of(component):
        states = _group_states(piece.cells, len(piece.below))
        if piece.cells > 1:
            states = _allowed(states, piece, component)
        clusters.append(Cluster(piece, states))
        for key in piece.below:
            at[key].append(clusters[-1])
    for index, cluster in enumerate(clusters):
        if not index % 4096:
            deadline.check("finding the gadgets")
        if cluster in joined:
            continue
        for other in _closest(cluster, at):
            if both := _join(cluster, other, component):
                for old in cluster, other:
                    joined.add(old)
                    for key in old.below:
                        at[key].remove(old)
                for key in both.below:
                    at[key].append(both)
                clusters.append(both)
                break
    return [cluster for cluster in clusters if cluster not in joined]


@lru_cache
def _group_states(cells: int, clues: int) -> States:
    return frozenset((mines,) * clues for mines in range(cells + 1))


def _allowed(states: States, piece: Piece, component: Component) -> States:
    """The states of a group that its open clues allow."""
    clues = [component.clues[key] for key in piece.below]
    least = max([need - len(cells) + piece.cells for need, cells in clues], default=0)
    most = min([need for need, _ in clues], default=0)
    return frozenset(state for state in states if all(least <= mines <= most for mines in state))


def _closest(cluster: Cluster, at: dict[int, list[Cluster]]) -> list[Cluster]:
    """The two neighbours that share most with a cluster. A clue that would close counts more."""
    shared: dict[Cluster, float] = defaultdict(float)
    for key in cluster.below:
        weight = 1.0 if len(at[key]) == 2 else 0.4
        for other in at[key]:
            shared[other] += weight
    shared.pop(cluster, None)
    own = len(cluster.below)
    return sorted(shared, key=lambda other: -shared[other] / min(len(other.below), own))[:2]


def _join(first: Cluster, second: Cluster, component: Component) -> Cluster | None:
    below, order, links = dict(first.below), list(first.below), []
    for place, (key, cells) in enumerate(second.below.items()):
        if key in below:
            need, around = component.clues[key]
            cells += below[key]
            links.append((order.index(key), place, need - len(around) + cells, need))
            if cells == len(around):
                del below[key]
                continue
        below[key] = cells
    states = _joined_states(first.states, second.states, tuple(links))
    if len(states) > MOST_STATES:
        return None
    shapes = first.shape, second.shape
    shape = shapes if first.cells >= second.cells else shapes[::-1]
    return Cluster(Piece(shape, below, first.cells + second.cells), states)


@lru_cache(maxsize=4096)
def _joined_states(first: States, second: States, links: tuple[Link, ...]) -> States:
    """A link whose least is its most closes its clue, which then leaves the state."""
    closed = {place for place, _, least, most in links if least == most}
    linked = {other for _, other, _, _ in links}
    states = set()
    for a in first:
        for b in second:
            if all(least <= a[place] + b[other] <= most for place, other, least, most in links):
                sums = dict(enumerate(a)) | {
                    place: a[place] + b[other] for place, other, _, _ in links
                }
                own = [mines for place, mines in sums.items() if place not in closed]
                states.add((*own, *(mines for other, mines in enumerate(b) if other not in linked)))
    return frozenset(states)
