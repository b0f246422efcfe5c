"""Exact chances, samples and lists of solutions in the form that a player or a referee needs.

Nothing here is certified, and a position is taken as it comes, without the checks of `as_board`.
Work that cannot be finished raises `OutOfReach` or `OutOfTime`.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from math import comb, lcm
from random import Random

from mineproof.analysis.census import Census
from mineproof.analysis.checked import Concluded
from mineproof.analysis.frontier import FLAG, HIDDEN, MINE, Contradiction
from mineproof.analysis.joining import multiply
from mineproof.analysis.limits import OutOfReach
from mineproof.analysis.study import Study
from mineproof.analysis.sweep import ZERO, Tally
from mineproof.base.deadline import Deadline
from mineproof_spec import Cell, Position

__all__ = ["ComponentCache", "Odds", "OutOfReach", "below", "odds_of"]

RANDOM_BITS = 53
"""`Random.random` returns this many random bits, divided by their range."""


class ComponentCache(dict[object, Tally]):
    """Counted components, which a caller may keep between calls. It bounds its own size."""


def odds_of(
    position: Position, cache: ComponentCache | None = None, deadline: Deadline | None = None
) -> "Odds | None":
    """The odds of a position that has a total, or `None` if it has no solution."""
    deadline = deadline or Deadline()
    with suppress(Contradiction, Concluded):
        return Odds(position, Study(position, deadline).census(shares=True), deadline)
    return None


class Odds:
    """A position with at least one solution. A cell's chance of a mine is `weight / whole`.

    Cells are listed row by row. A *hidden* cell is not a clue, a flag or a given safe cell.
    """

    def __init__(self, position: Position, census: Census, deadline: Deadline) -> None:
        self._position, self._census, self._deadline = position, census, deadline
        self._frontier, self._chances = census.frontier, census.chances()
        chances = self._chances.far, *self._chances.near.values()
        self.whole: int = lcm(*(int(chance.denominator) for chance in chances))
        """The common denominator. It differs between positions, and need not be the count."""
        self.far_weight = int(self._chances.far * self.whole)
        """The weight of each of `far_cells`."""

    @cached_property
    def count(self) -> int:
        """The number of solutions of the whole board."""
        return self._census.count()

    @cached_property
    def near(self) -> dict[Cell, int]:
        """The weight of each hidden cell that touches a clue and is not certain."""
        near, cell = sorted(self._chances.near.items()), self._frontier.cell
        return {cell(key): int(chance * self.whole) for key, chance in near if 0 < chance < 1}

    @cached_property
    def far_cells(self) -> tuple[Cell, ...]:
        """The hidden cells that touch no clue. If they are certain, `safe` or `mines` has them."""
        return self._frontier.cells([HIDDEN], [])

    @cached_property
    def safe(self) -> tuple[Cell, ...]:
        """The hidden cells that are safe in every solution."""
        return self._chances.inference().safe

    @cached_property
    def mines(self) -> tuple[Cell, ...]:
        """The hidden cells that are mines in every solution."""
        return self._chances.inference().mines

    @cached_property
    def safest(self) -> Cell | None:
        """The least risky cell that is not certain, and the first of them in a tie."""
        found = self._chances.safest()
        return found[0] if found else None

    def weight(self, cell: Cell) -> int:
        """The weight of any cell on the board: 0 for a clue, and `whole` for a flag."""
        key = self._frontier.key(cell)
        if key in self._chances.near:
            return int(self._chances.near[key] * self.whole)
        weights = {HIDDEN: self.far_weight, MINE: self.whole, FLAG: self.whole}
        return weights.get(self._frontier.marks[key], 0)

    def chance(self, cell: Cell) -> Fraction:
        """The chance of a mine on a cell. Comparing weights is quicker."""
        return Fraction(self.weight(cell), self.whole)

    def after(self, cell: Cell, number: int) -> "Odds | None":
        """The odds once a hidden cell shows a number, or `None` if it cannot show that.

        This is quicker than `odds_of`. The chance that it happens is the ratio of the counts.
        """
        instance = self._position.instance
        instance = instance._replace(clues=(*instance.clues, (*cell, number)))
        return odds_of(self._position._replace(instance=instance), None, self._deadline)

    def sample(self, random: Random) -> frozenset[Cell]:
        """All the mines of one solution, flags included. Each solution is equally likely."""
        extras, far_mines, _ = self._split(below(self.count, random))
        near = [
            tally.arrangement(extra, below(int(tally.ways[extra]), random))
            for tally, extra in zip(self._census.tallies, extras, strict=True)
        ]
        far = list(self._frontier.keys(HIDDEN))
        for place in range(far_mines):
            other = place + below(len(far) - place, random)
            far[place], far[other] = far[other], far[place]
        return self._solution([*near, far[:far_mines]])

    def solutions(self) -> Iterator[frozenset[Cell]]:
        """All the mines of each solution in turn, flags included. Look at `count` first."""
        index, far = 0, list(self._frontier.keys(HIDDEN))
        while index < self.count:
            extras, far_mines, ways = self._split(index)
            near = [
                [tally.arrangement(extra, which) for which in range(tally.ways[extra])]
                for tally, extra in zip(self._census.tallies, extras, strict=True)
            ]
            far_choices = map(list, combinations(far, far_mines))
            yield from (self._solution(list(keys)) for keys in product(*near, far_choices))
            index += ways

    def _split(self, index: int) -> tuple[list[int], int, int]:
        """How the solution with this index shares out its mines, and how many do likewise."""
        tallies, far = self._census.tallies, self._frontier.far
        left = (self._frontier.left or 0) - sum(tally.fewest for tally in tallies)
        rests = [[ZERO + 1]]
        for tally in tallies[:0:-1]:
            rests.append(multiply(rests[-1], tally.ways))
        extras, ways = [], 1
        for tally, rest in zip(tallies, rests[::-1], strict=False):
            for extra, own in enumerate(tally.ways):
                mines = left - extra
                size = (
                    ways
                    * own
                    * sum(w * comb(far, mines - m) for m, w in enumerate(rest[: mines + 1]))
                )
                if index < size:
                    break
                index -= size
            extras.append(extra)
            left, ways = mines, ways * int(own)
        return extras, left, ways * comb(far, left)

    def _solution(self, keys: list[list[int]]) -> frozenset[Cell]:
        return frozenset(self._frontier.cells([FLAG, MINE], [key for some in keys for key in some]))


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
