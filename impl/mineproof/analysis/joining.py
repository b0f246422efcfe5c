"""Joins components, which affect one another only through the total.

Their polynomials are multiplied up a balanced tree. Weights then go down the same tree, so that
each component learns what the rest of the board makes of each of its numbers of mines.
"""

from collections.abc import Iterator, Sequence
from operator import mul

from gmpy2 import comb, fac, gcd, mpz, pack, unpack

from mineproof.analysis import limits
from mineproof.analysis.sweep import ZERO, Tally
from mineproof.base.deadline import Deadline


def dot(a: Sequence[mpz], b: Sequence[mpz]) -> mpz:
    """The sum of the products. The shorter list counts as if it went on with zeros."""
    return sum(map(mul, a, b), ZERO)


def product(factors: list[mpz]) -> mpz:
    """Multiplies by halves, as one factor after another would take quadratic time."""
    if len(factors) < 2:
        return factors[0] if factors else mpz(1)
    half = len(factors) // 2
    return product(factors[:half]) * product(factors[half:])


def multiply(a: list[mpz], b: list[mpz]) -> list[mpz]:
    """The product of two polynomials, as one product of integers."""
    length = len(a) + len(b) - 1
    slot = max(a).bit_length() + max(b).bit_length() + length.bit_length()
    if slot * length > 8 * limits.PRODUCT_BYTES:
        raise limits.OutOfReach
    coefficients: list[mpz] = unpack(pack(a, slot) * pack(b, slot), slot)
    return coefficients + [ZERO] * (length - len(coefficients))


class Tree:
    """Some components taken together."""

    def __init__(self, tallies: list[Tally], store: limits.Store, deadline: Deadline) -> None:
        self.tallies = tallies
        if len(tallies) < 2:
            self.ways = tallies[0].ways if tallies else [mpz(1)]
            return
        half = len(tallies) // 2
        self.left = Tree(tallies[:half], store, deadline)
        self.right = Tree(tallies[half:], store, deadline)
        deadline.check("joining the components")
        self.ways = multiply(self.left.ways, self.right.ways)
        store.keep(len(self.ways) * max(self.ways).bit_length() // 8)

    def spread(self, weights: list[mpz], deadline: Deadline) -> Iterator[tuple[Tally, list[mpz]]]:
        """Given a weight for each entry of `ways`, gives each component the weights of its own."""
        if len(self.tallies) < 2:
            yield from ((tally, weights) for tally in self.tallies)
            return
        for part, rest in (self.left, self.right.ways), (self.right, self.left.ways):
            deadline.check("weighing the components")
            sums = multiply(weights, rest[::-1])[len(rest) - 1 : len(weights)]
            yield from part.spread(sums, deadline)


def binomials(cells: int, mines: range) -> tuple[mpz, list[mpz]]:
    """A common factor of `comb(cells, k)` for `k` in `mines`, and what is left of each.

    On a large board the binomials have millions of digits, but their ratios, which alone decide
    the chances, are short. The walk from one to the next stays whole if it starts from the first
    binomial, or from the product of all its divisors; so it does from the gcd of the two.
    """
    steps = len(mines) - 1
    first = comb(cells, mines[0])
    weight = gcd(first, comb(mines[-1], steps) * fac(steps))
    if len(mines) * steps * cells.bit_length() > 8 * limits.KEPT_BYTES:
        raise limits.OutOfReach
    factor, weights = first // weight, [weight]
    for k in mines[:-1]:
        weight = weight * (cells - k) // (k + 1)
        weights.append(weight)
    return factor, weights
