"""Takes the census of a frontier: every component counted, and all of them joined."""

from collections.abc import Iterable, Iterator

from gmpy2 import mpq, mpz

from mineproof.analysis import limits
from mineproof.analysis.chances import Chances
from mineproof.analysis.constraints import Contradiction
from mineproof.analysis.frontier import Frontier
from mineproof.analysis.joining import Product, binomials
from mineproof.analysis.tallies import Tally
from mineproof_certificates.allowance import Allowance, entry_bytes
from mineproof_certificates.parts import dot
from mineproof_certificates.weighing import product


class Census:
    """How many arrangements of the frontier leave each number of mines to the far cells.

    Making one raises `Contradiction` if there is no solution, and `OutOfReach` or `OutOfTime`.
    """

    def __init__(self, frontier: Frontier, tallies: list[Tally], budget: Allowance) -> None:
        """`tallies` has every component of the frontier."""
        self.frontier, self.tallies, self.budget = frontier, tallies, budget
        self.far = frontier.far
        # A component whose number of mines cannot vary is independent of all the others.
        self.independent = [tally for tally in tallies if len(tally.ways) == 1]
        varying = [tally for tally in tallies if len(tally.ways) > 1]
        self.far_mines = range(0)
        """With a total, the numbers of mines that the far cells might hold."""
        if frontier.left is None:
            return
        self.most_far = most = frontier.left - sum([tally.fewest for tally in tallies])
        spread = sum([len(tally.ways) - 1 for tally in varying])
        self.far_mines = range(max(most - spread, 0), min(most, self.far) + 1)
        if not self.far_mines:
            raise Contradiction
        weight_bits = min(len(self.far_mines) * self.far.bit_length(), self.far)
        if len(self.far_mines) * weight_bits > 64 * limits.PRODUCT_BYTES:
            raise limits.OutOfReach
        self.product = Product(varying, budget)
        self._factor, weights = binomials(self.far, self.far_mines)
        self.weights = self._aligned(weights)
        """For each entry of the product's ways, a number in proportion to the far cells' ways."""
        self.whole = dot(self.product.ways, self.weights)
        if not self.whole:
            raise Contradiction

    def count(self) -> int:
        """The solutions of the whole board."""
        if self.frontier.left is None:
            return int(self._independent_ways() << self.far)
        return int(self._independent_ways() * self.whole * self._factor)

    def arrangements(self) -> dict[int, int]:
        """With a total, how many arrangements leave each number of mines to the far cells."""
        factor, ways = self._independent_ways(), self.product.ways
        return {k: int(factor * w) for k in self.far_mines if (w := ways[self.most_far - k])}

    def weighed(self, weights: list[int]) -> Iterator[tuple[Tally, list[int]]]:
        """Each component with the weights of its own ways, given those of the product's."""
        yield from ((tally, [1]) for tally in self.independent)
        if self.frontier.left is not None:
            yield from self.product.spread(weights)

    def on_far_cells(self, weights: list[int]) -> int:
        """The sum of the mines on the far cells, over the arrangements with their weights."""
        return dot(self.product.ways, [w * (self.most_far - i) for i, w in enumerate(weights)])

    def chances(self, by_far_mines: list[int] | None = None) -> Chances:
        """The chances of the cells: exact, unless given a weight for each of `far_mines`."""
        weights, far = [], mpq(1, 2)
        if self.frontier.left is not None:
            weights = self.weights if by_far_mines is None else self._aligned(by_far_mines)
            far = mpq(self.on_far_cells(weights), dot(self.product.ways, weights) * (self.far or 1))
        near: dict[int, mpq] = {}
        for tally, own in self.weighed(weights):
            whole, chances = dot(tally.ways, own), {}
            size = entry_bytes(4 * whole.bit_length())
            for cells, share in tally.shares(own):
                if share not in chances:
                    chances[share] = mpq(share, whole)
                    self.budget.bytes += size
                    self.budget.spend(size / 20)
                for cell in cells:
                    near[cell] = chances[share]
        return Chances(self.frontier, near, far)

    def _independent_ways(self) -> int:
        return product([mpz(tally.ways[0]) for tally in self.independent])

    def _aligned(self, weights: Iterable[int]) -> list[int]:
        """Turns a weight for each of `far_mines` into one for each entry of the product's ways."""
        aligned = [0] * len(self.product.ways)
        for k, weight in zip(self.far_mines, weights, strict=True):
            aligned[self.most_far - k] = weight
        return aligned
