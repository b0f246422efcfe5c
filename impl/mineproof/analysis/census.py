"""Takes the census of a frontier: every component counted, and all of them joined."""

from collections.abc import Iterable

from gmpy2 import mpq, mpz

from mineproof.analysis import limits
from mineproof.analysis.chances import Chances
from mineproof.analysis.frontier import Contradiction, Frontier
from mineproof.analysis.joining import Tree, binomials, dot, product
from mineproof.analysis.ordering import Group, components, narrowest
from mineproof.analysis.sweep import ZERO, Sweep, Tally, TooWide
from mineproof.base.deadline import Deadline

FIRST_ORDER_STATES = 200
"""Up to this width a sweep costs less than looking for a better order."""


class Census:
    """How many arrangements of the frontier leave each number of mines to the far cells.

    Making one raises `Contradiction` if there is no solution, and `OutOfReach` or `OutOfTime`.
    """

    def __init__(
        self, frontier: Frontier, deadline: Deadline, *, shares: bool, effort: limits.Effort
    ) -> None:
        """`shares` is needed for chances, and not for the count."""
        self.frontier, self._deadline, self._store = frontier, deadline, limits.Store()
        tallies = [self._tally(part, shares, effort) for part in components(frontier, deadline)]
        self.tallies = tallies
        # A component whose number of mines is fixed is independent of all the others.
        self._fixed = [tally for tally in tallies if len(tally.ways) == 1]
        self._tree = Tree([t for t in tallies if len(t.ways) > 1], self._store, deadline)
        self.far_mines = range(0)
        """With a total, the numbers of mines that the far cells might hold."""
        self._most_far = 0
        if frontier.left is not None:
            self._most_far = most = frontier.left - sum([tally.fewest for tally in tallies])
            fewest = most - len(self._tree.ways) + 1
            self.far_mines = range(max(fewest, 0), min(most, frontier.far) + 1)
            if not any(self._tree.ways[most - k] for k in self.far_mines):
                raise Contradiction
            self._factor, self.binomials = binomials(frontier.far, self.far_mines)

    def _tally(self, component: list[Group], shares: bool, effort: limits.Effort) -> Tally:
        frontier, deadline, store = self.frontier, self._deadline, self._store
        by_mines = frontier.left is not None
        deadline.check("counting the components")
        try:
            sweep = Sweep(component, frontier.clues, FIRST_ORDER_STATES, deadline)
            return sweep.tally(by_mines=by_mines, shares=shares, store=store)
        except TooWide:
            if len(component) > effort.groups:
                raise
        order = narrowest(component, frontier, deadline)
        sweep = Sweep(order, frontier.clues, effort.states, deadline)
        return sweep.tally(by_mines=by_mines, shares=shares, store=store)

    def count(self) -> int:
        """The solutions of the whole board."""
        if self.frontier.left is None:
            return int(self._fixed_ways() << self.frontier.far)
        joined = dot(self._tree.ways, self._aligned(self.binomials))
        return int(self._fixed_ways() * joined * self._factor)

    def arrangements(self) -> dict[int, int]:
        """With a total, how many arrangements leave each number of mines to the far cells."""
        fixed, ways = self._fixed_ways(), self._tree.ways
        return {k: int(fixed * w) for k in self.far_mines if (w := ways[self._most_far - k])}

    def chances(self, weights: list[mpz] | None = None) -> Chances:
        """The chances of the cells: exact, unless given a weight for each of `far_mines`."""
        near: dict[int, mpq] = {}
        for tally in self._fixed:
            self._deadline.check("finding the chances")
            for cells, [share] in tally.shares:
                chance = mpq(share, tally.ways[0] * len(cells))
                for cell in cells:
                    near[cell] = chance
        if self.frontier.left is None:
            return Chances(self.frontier, near, mpq(1, 2))
        aligned = self._aligned(self.binomials if weights is None else weights)
        whole = dot(self._tree.ways, aligned)
        for tally, own in self._tree.spread(aligned, self._deadline):
            self._store.keep(len(tally.shares) * whole.bit_length() // 2)
            for cells, shares in tally.shares:
                self._deadline.check()
                chance = mpq(dot(shares, own), whole * len(cells))
                for cell in cells:
                    near[cell] = chance
        far_share = dot(self._tree.ways, [w * (self._most_far - i) for i, w in enumerate(aligned)])
        return Chances(self.frontier, near, mpq(far_share, whole * (self.frontier.far or 1)))

    def _fixed_ways(self) -> mpz:
        return product([tally.ways[0] for tally in self._fixed])

    def _aligned(self, weights: Iterable[mpz]) -> list[mpz]:
        """Turns a weight for each of `far_mines` into one for each entry of the tree's ways."""
        aligned = [ZERO] * len(self._tree.ways)
        for k, weight in zip(self.far_mines, weights, strict=True):
            aligned[self._most_far - k] = weight
        return aligned
