"""Exact chances, samples and lists of solutions in the form that a player or a referee needs.

Nothing here is certified, and a position is taken as it comes, without the checks of `as_board`.
Work that cannot be finished raises `OutOfReach` or `OutOfTime`.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import lcm
from random import Random
from typing import NamedTuple

from mineproof.analysis import limits
from mineproof.analysis.census import Census
from mineproof.analysis.constraints import Contradiction, offsets
from mineproof.analysis.counter import ComponentCache, Counter
from mineproof.analysis.frontier import FLAG, HIDDEN, MINE, SAFE, Frontier, find_frontier
from mineproof.analysis.limits import OutOfReach
from mineproof.analysis.planning.pieces import Use
from mineproof.analysis.solutions import arrangements, below, sample, solutions
from mineproof.analysis.tallies import Tally
from mineproof.base.deadline import Deadline
from mineproof_spec import Cell, Position

__all__ = ["Area", "ComponentCache", "Odds", "OutOfReach", "below", "odds_of"]


def odds_of(
    position: Position,
    cache: ComponentCache | None = None,
    deadline: Deadline | None = None,
    *,
    widest: int | None = None,
) -> "Odds | None":
    """The odds of a position that has a total, or `None` if it has no solution.

    With `widest`, a component that needs more states at once is `OutOfReach`, here and in the odds
    that are derived from these. No result depends on the clock, or on what the cache holds.
    """
    means = _Means(cache, deadline or Deadline(), widest, {})
    with suppress(Contradiction):
        return means.odds(find_frontier(position, means.deadline), [])
    return None


class _Means(NamedTuple):
    cache: ComponentCache | None
    deadline: Deadline
    widest: int | None
    areas: dict[Tally, "Area"]
    """So that an area which a derived position leaves alone is the same object there."""

    def odds(self, frontier: Frontier, counted: list[Tally]) -> "Odds":
        """Counts the clues of a frontier, whose other components are counted already."""
        counter = Counter(frontier, self.deadline, self.cache, self.widest)
        if counter.wide and self.widest:
            raise OutOfReach
        plans = counter.plans(limits.FULL, Use(by_mines=True, shares=True))
        budget = counter.budget(limits.FULL)
        tallies = counted + counter.tallies(plans, budget, keep=True)
        return Odds(Census(frontier, tallies, budget), self)


class Area:
    """Hidden cells that clues link together. Only the total ties them to the rest of the board."""

    def __init__(self, tally: Tally, frontier: Frontier) -> None:
        self._tally, self._frontier = tally, frontier
        self.cells = tuple(map(frontier.cell, sorted(tally.component.cells())))
        self.ways = {mines: int(n) for mines, n in enumerate(tally.ways, tally.fewest) if n}
        """For each number of mines, the ways to meet the clues. The total may rule some out."""

    @cached_property
    def clues(self) -> list[tuple[int, tuple[Cell, ...]]]:
        """For each clue, row by row, how many mines it needs among which of the cells."""
        clues, cell = sorted(self._tally.component.clues.items()), self._frontier.cell
        return [(need, tuple(map(cell, cells))) for _, (need, cells) in clues]

    def arrangements(self) -> Iterator[frozenset[Cell]]:
        """The mines of each of those ways."""
        for extra in range(len(self._tally.ways)):
            yield from map(frozenset, arrangements(self._tally, extra, self._frontier))


class Odds:
    """A position with at least one solution. A cell's chance of a mine is `weight / whole`.

    Cells are listed row by row. A *hidden* cell is not a clue, a flag or a given safe cell.
    Everything is worked out when it is first asked for.
    """

    def __init__(self, census: Census, means: _Means) -> None:
        self._census, self._frontier, self._means = census, census.frontier, means
        self.far = census.far
        """How many hidden cells touch no clue."""

    @cached_property
    def count(self) -> int:
        """The number of solutions of the whole board."""
        return self._census.count()

    @property
    def cost(self) -> int:
        """How many states a count from the start goes through."""
        return sum([tally.cost for tally in self._census.tallies])

    @cached_property
    def whole(self) -> int:
        """The common denominator. It differs between positions, and need not be the count."""
        independent = lcm(*[int(tally.ways[0]) for tally in self._census.independent])
        return int(self._census.whole) * independent * (self.far or 1)

    @cached_property
    def far_weight(self) -> int:
        """The weight of each of `far_cells`."""
        census = self._census
        return int(
            census.on_far_cells(census.weights) * self.whole // census.whole // (self.far or 1)
        )

    @cached_property
    def _weights(self) -> dict[int, int]:
        """The weight of each cell of each component, by key."""
        census, weights = self._census, {}
        for tally, own in census.weighed(census.weights):
            factor = self.whole // (census.whole if len(own) > 1 else tally.ways[0])
            for cells, share in tally.shares(own):
                weight = int(share * factor)
                for cell in cells:
                    weights[cell] = weight
        return weights

    @cached_property
    def near(self) -> dict[Cell, int]:
        """The weight of each hidden cell that touches a clue and is not certain."""
        cell, whole = self._frontier.cell, self.whole
        return {cell(key): w for key, w in sorted(self._weights.items()) if 0 < w < whole}

    @cached_property
    def far_cells(self) -> tuple[Cell, ...]:
        """The hidden cells that touch no clue. If they are certain, `safe` or `mines` has them."""
        return self._frontier.cells([HIDDEN], [])

    @cached_property
    def safe(self) -> tuple[Cell, ...]:
        """The hidden cells that are safe in every solution."""
        return self._certain(SAFE, 0)

    @cached_property
    def mines(self) -> tuple[Cell, ...]:
        """The hidden cells that are mines in every solution."""
        return self._certain(MINE, self.whole)

    def _certain(self, mark: int, weight: int) -> tuple[Cell, ...]:
        keys = [key for key, own in self._weights.items() if own == weight]
        return self._frontier.cells([mark, HIDDEN] if self.far_weight == weight else [mark], keys)

    @cached_property
    def safest(self) -> Cell | None:
        """The least risky cell that is not certain, and the first of them in a tie."""
        options = [(weight, key) for key, weight in self._weights.items()]
        if self.far:
            options.append((self.far_weight, self._frontier.marks.index(HIDDEN)))
        best = min([option for option in options if 0 < option[0] < self.whole], default=None)
        return best and self._frontier.cell(best[1])

    @cached_property
    def areas(self) -> list[Area]:
        """The cells beside clues that simple reasoning leaves open. Some may still be certain."""
        areas = self._means.areas
        for tally in self._census.tallies:
            if tally not in areas:
                areas[tally] = Area(tally, self._frontier)
        return [areas[tally] for tally in self._census.tallies]

    def weight(self, cell: Cell) -> int:
        """The weight of any cell on the board: 0 for a clue, and `whole` for a flag."""
        if (mark := self._frontier.marks[key := self._frontier.key(cell)]) == HIDDEN:
            return self.far_weight
        return self.whole if mark in (MINE, FLAG) else self._weights.get(key, 0)

    def chance(self, cell: Cell) -> Fraction:
        """The chance of a mine on a cell. Comparing weights is quicker."""
        return Fraction(self.weight(cell), self.whole)

    def after(self, cell: Cell, number: int) -> "Odds | None":
        """The odds once a hidden cell shows a number, or `None` if it cannot show that.

        Only the components at the cell are counted again. The chance that the cell shows the
        number is the ratio of the counts.
        """
        key = self._frontier.key(cell)
        frontier, kept = self._reopened(
            [key + step for step in (0, *offsets(self._frontier.stride))]
        )
        with suppress(Contradiction):
            frontier.show(key, number)
            return self._means.odds(frontier, kept)
        return None

    def given(self, *, mines: Iterable[Cell] = (), safe: Iterable[Cell] = ()) -> "Odds | None":
        """The odds with more flags and given safe cells, or `None` if those leave no solution."""
        key = self._frontier.key
        cells = [(key(cell), True) for cell in mines] + [(key(cell), False) for cell in safe]
        frontier, kept = self._reopened([key for key, _ in cells])
        with suppress(Contradiction):
            for cell, is_mine in cells:
                frontier.give(cell, is_mine=is_mine)
            return self._means.odds(frontier, kept)
        return None

    @cached_property
    def _owners(self) -> dict[int, Tally]:
        return {key: tally for tally in self._census.tallies for key in tally.component.cells()}

    def _reopened(self, keys: list[int]) -> tuple[Frontier, list[Tally]]:
        """A frontier with only the clues of the components at some cells, and the other ones."""
        old, touched = self._frontier, {self._owners.get(key) for key in keys}
        clues = [item for tally in touched if tally for item in tally.component.clues.items()]
        frontier = Frontier((old.rows, old.cols), old.marks.copy(), dict(sorted(clues)), old.left)
        return frontier, [tally for tally in self._census.tallies if tally not in touched]

    def sample(self, random: Random) -> frozenset[Cell]:
        """All the mines of one solution, flags included. Each solution is equally likely."""
        return sample(self._census, random)

    def solutions(self) -> Iterator[frozenset[Cell]]:
        """All the mines of each solution in turn, flags included. Look at `count` first."""
        return solutions(self._census)
