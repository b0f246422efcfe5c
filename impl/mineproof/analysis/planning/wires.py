"""Plans the count of a board of wires, such as one made from a formula or a circuit.

Most of such a board follows from a few inputs. So one table grows across it, and takes in first
whatever it already determines. Its size is measured on a sample of its states.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from random import Random

from mineproof.analysis.components import Component
from mineproof.analysis.constraints import Clues
from mineproof.analysis.planning.gadgets import Cluster, States
from mineproof.analysis.planning.pieces import Piece, Shape
from mineproof.base.deadline import Deadline

SAMPLE = 256
MOST_BUNDLE_BITS = 6
DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def is_wires(component: Component) -> bool:
    """Whether its clues are as short as in a circuit: those of puzzles have about five cells."""
    cells = sum([len(cells) for _, cells in component.clues.values()])
    return len(component.groups) > 100 and cells < 3.6 * len(component.clues)


def spines(
    clusters: list[Cluster], clues: Clues, stride: int, deadline: Deadline
) -> Iterator[Piece]:
    """A tree for each side of the board, from which the table grows."""
    for down, right in DIRECTIONS:
        deadline.check("planning the count")

        def place(key: int, down: int = down, right: int = right) -> tuple[int, int]:
            return down * (key // stride) + right * (key % stride), key

        order = _order(clusters, clues, place)
        yield _bundled(order, _sizes(order, clues, deadline), clues)


def _order(
    clusters: list[Cluster], clues: Clues, place: Callable[[int], tuple[int, int]]
) -> list[Cluster]:
    """Next comes a neighbour that adds no states; or else the one that is first in place."""
    at: dict[int, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        for key in cluster.below:
            at[key].append(cluster)
    places = {cluster: min(map(place, cluster.below), default=(0, 0)) for cluster in clusters}
    waiting = [(False, (0, 0), 0, min(clusters, key=places.__getitem__))]
    order: dict[Cluster, None] = {}
    below: dict[int, int] = defaultdict(int)
    ties = count(-1, -1)
    while waiting:
        if (cluster := heappop(waiting)[3]) in order:
            continue
        order[cluster] = None
        for key, cells in cluster.below.items():
            below[key] += cells
        for other in dict.fromkeys(other for key in cluster.below for other in at[key]):
            if other not in order:
                grows = _growth(other, below, clues) > 0
                heappush(waiting, (grows, places[other], next(ties), other))
    return list(order)


def _growth(cluster: Cluster, below: dict[int, int], clues: Clues) -> float:
    """The bits that a cluster adds to a table, which fixes the clues that their join closes."""
    closes = [below.get(key, 0) + n == len(clues[key].cells) for key, n in cluster.below.items()]
    return _bits_left(cluster.states, tuple(closes))


@lru_cache(maxsize=4096)
def _bits_left(states: States, fixed: tuple[bool, ...]) -> float:
    kinds = {tuple(mines for mines, f in zip(state, fixed, strict=True) if f) for state in states}
    return math.log2(len(states) / len(kinds)) if states else 0.0


def _sizes(order: list[Cluster], clues: Clues, deadline: Deadline) -> list[float]:
    """The bits of the size of the table after each cluster. A state has 4 bits for each clue."""
    random, sample, bits, sizes = Random(0), [0], 0.0, []
    shifts: dict[int, int] = {}
    below: dict[int, int] = defaultdict(int)
    spare: list[int] = []
    for cluster in order:
        deadline.check()
        for key, cells in cluster.below.items():
            below[key] += cells
            if key not in shifts:
                shifts[key] = spare.pop() if spare else 4 * len(shifts)
        mask, changes = _changes(cluster, sample, shifts, below, clues)
        later = list({state + change for state in sample for change in changes[state & mask]})
        spare += [shifts.pop(key) for key in cluster.below if below[key] == len(clues[key].cells)]
        if later:  # Once the sample has died out, nothing more is learnt.
            bits = min(max(bits + math.log2(len(later) / len(sample)), 0), len(shifts))
        sample = later if len(later) <= SAMPLE else random.sample(later, SAMPLE // 2)
        sizes.append(bits)
    return sizes


def _changes(
    cluster: Cluster, sample: list[int], shifts: dict[int, int], below: dict[int, int], clues: Clues
) -> tuple[int, dict[int, list[int]]]:
    """The mask of a cluster's clues, and what it can add to each masked state of the sample."""
    fields = [
        (shifts[key], clues[key].need, len(clues[key].cells) - below[key]) for key in cluster.below
    ]
    mask = sum([15 << shift for shift, _, _ in fields])
    goal = sum([need << shift for shift, need, outside in fields if not outside])
    own = [
        sum([mines << shift for mines, (shift, _, _) in zip(state, fields, strict=True)])
        for state in sorted(cluster.states)
    ]

    def alive(state: int) -> bool:
        return all(need - outside <= state >> shift & 15 <= need for shift, need, outside in fields)

    masked = {state & mask for state in sample}
    return mask, {state: [add - goal for add in own if alive(state + add)] for state in masked}


def _bundled(order: list[Cluster], sizes: list[float], clues: Clues) -> Piece:
    """Joins each run of clusters first, so that the large table is gone through less often."""
    bundles: list[list[Shape]] = []
    below: dict[int, int] = {}
    own_bits, cost = math.inf, 0.0
    for cluster, bits in zip(order, sizes, strict=True):
        if own_bits + _growth(cluster, below, clues) > min(bits - 1, MOST_BUNDLE_BITS):
            bundles.append([])
            below, own_bits, cost = {}, 0.0, cost + 2 ** min(bits + 1, 200)
        own_bits += _growth(cluster, below, clues)
        bundles[-1].append(cluster.shape)
        for key, cells in cluster.below.items():
            below[key] = below.get(key, 0) + cells
    return Piece(tuple(map(tuple, bundles)), {}, sum(cluster.cells for cluster in order), cost)
