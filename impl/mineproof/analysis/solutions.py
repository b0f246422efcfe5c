"""Draws and lists the solutions of a census that has a total.

Chance comes from `Random.random` alone, the one stream that Python promises to keep stable.
"""

from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, chain, combinations, product
from random import Random

from mineproof.analysis.census import Census
from mineproof.analysis.frontier import FLAG, HIDDEN, MINE, Frontier
from mineproof.analysis.joining import Product
from mineproof.analysis.tallies import Tally
from mineproof_spec import Cell

RANDOM_BITS = 53
"""`Random.random` returns this many random bits, divided by their range."""


def sample(census: Census, random: Random) -> frozenset[Cell]:
    """The mines of one solution. It draws their number in each component, and then the mines."""
    ways = [a * b for a, b in zip(census.product.ways, census.weights, strict=True)]
    extra = _choose(ways, random)
    extras = [(tally, 0) for tally in census.independent]
    extras += _share_out(census.product, extra, random)
    near = [tally.arrangement(n, below(int(tally.ways[n]), random)) for tally, n in extras]
    far, far_mines = list(census.frontier.keys(HIDDEN)), census.most_far - extra
    for place in range(far_mines):
        other = place + below(len(far) - place, random)
        far[place], far[other] = far[other], far[place]
    return frozenset(census.frontier.cells([FLAG, MINE], chain(*near, far[:far_mines])))


def _share_out(joined: Product, extra: int, random: Random) -> list[tuple[Tally, int]]:
    """Shares some extra mines among components, each way as often as it has arrangements."""
    if len(joined.tallies) < 2:
        return [(tally, extra) for tally in joined.tallies]
    own = _choose(joined.splits(extra), random)
    return _share_out(joined.left, own, random) + _share_out(joined.right, extra - own, random)


def _choose(weights: list[int], random: Random) -> int:
    """An index, drawn in proportion to its weight."""
    sums = list(accumulate(weights))
    return bisect(sums, below(int(sums[-1]), random))


def below(bound: int, random: Random) -> int:
    """An exactly uniform integer from 0 up to but not including the bound."""
    bits = (bound - 1).bit_length()
    while True:
        number = 0
        for _ in range(0, bits, RANDOM_BITS):
            number = number << RANDOM_BITS | int(random.random() * 2**RANDOM_BITS)
        number >>= -bits % RANDOM_BITS
        if number < bound:
            return number


def solutions(census: Census) -> Iterator[frozenset[Cell]]:
    """The mines of each solution in turn."""
    frontier = census.frontier
    known, far = frozenset(frontier.cells([FLAG, MINE], [])), frontier.cells([HIDDEN], [])
    independent = [arrangements(tally, 0, frontier) for tally in census.independent]
    for far_mines in census.far_mines:
        if varying := _joined_arrangements(census.product, census.most_far - far_mines, frontier):
            for parts in product(varying, *independent, combinations(far, far_mines)):
                yield known.union(*parts)


def arrangements(tally: Tally, extra: int, frontier: Frontier) -> list[list[Cell]]:
    """The mines of each arrangement that `tally.ways[extra]` counts."""
    found = (tally.arrangement(extra, index) for index in range(tally.ways[extra]))
    return [list(map(frontier.cell, keys)) for keys in found]


def _joined_arrangements(joined: Product, extra: int, frontier: Frontier) -> list[list[Cell]]:
    if len(joined.tallies) < 2:
        return arrangements(joined.tallies[0], extra, frontier) if joined.tallies else [[]]
    found = []
    for own, ways in enumerate(joined.splits(extra)):
        if ways:
            lefts = _joined_arrangements(joined.left, own, frontier)
            rights = _joined_arrangements(joined.right, extra - own, frontier)
            found += [left + right for left in lefts for right in rights]
    return found
