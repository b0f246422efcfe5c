"""Joins components, which affect one another only through the total.

Their polynomials are multiplied up a balanced tree. Weights then go down the same tree, so that
each component learns what the rest of the board makes of each of its numbers of mines.
"""

from collections.abc import Iterator

from gmpy2 import comb, fac, gcd, pack, unpack

from mineproof.analysis import limits
from mineproof.analysis.tallies import Tally
from mineproof_certificates.allowance import Allowance

BITS_PER_UNIT_OF_WORK = 100


def multiply(a: list[int], b: list[int], budget: Allowance) -> list[int]:
    """The product of two polynomials, as one product of integers."""
    length = len(a) + len(b) - 1
    slot = max(a).bit_length() + max(b).bit_length() + length.bit_length()
    if slot * length > 8 * limits.PRODUCT_BYTES:
        raise limits.OutOfReach
    budget.spend(slot * length / BITS_PER_UNIT_OF_WORK, slot * length // 2)
    coefficients: list[int] = unpack(pack(a, slot) * pack(b, slot), slot)
    return coefficients + [0] * (length - len(coefficients))


class Product:
    """Some components taken together."""

    def __init__(self, tallies: list[Tally], budget: Allowance) -> None:
        self.tallies, self._budget = tallies, budget
        if len(tallies) < 2:
            self.ways = tallies[0].ways if tallies else [1]
            return
        half = len(tallies) // 2
        self.left, self.right = Product(tallies[:half], budget), Product(tallies[half:], budget)
        self.ways = multiply(self.left.ways, self.right.ways, budget)
        budget.bytes += len(self.ways) * max(self.ways).bit_length() // 8

    def splits(self, extra: int) -> list[int]:
        """`ways[extra]`, split up by how many of the extra mines the left half holds."""
        left, right = self.left.ways[: extra + 1], self.right.ways
        return [
            n * right[extra - own] if extra - own < len(right) else 0 for own, n in enumerate(left)
        ]

    def spread(self, weights: list[int]) -> Iterator[tuple[Tally, list[int]]]:
        """Given a weight for each entry of `ways`, gives each component the weights of its own."""
        if len(self.tallies) < 2:
            yield from ((tally, weights) for tally in self.tallies)
            return
        for part, rest in (self.left, self.right.ways), (self.right, self.left.ways):
            sums = multiply(weights, rest[::-1], self._budget)
            yield from part.spread(sums[len(rest) - 1 : len(weights)])


def binomials(cells: int, mines: range) -> tuple[int, list[int]]:
    """A common factor of `comb(cells, k)` for `k` in `mines`, and what is left of each.

    On a large board the binomials have millions of digits, but their ratios, which alone decide
    the chances, are short. The walk from one to the next stays whole if it starts from the first
    binomial, or from the product of all its divisors; so it does from the gcd of the two.
    """
    steps = len(mines) - 1
    first = comb(cells, mines[0])
    weight = gcd(first, comb(mines[-1], steps) * fac(steps))
    factor, weights = first // weight, [weight]
    for k in mines[:-1]:
        weight = weight * (cells - k) // (k + 1)
        weights.append(weight)
    return factor, weights
