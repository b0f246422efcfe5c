"""Weighs the parts against the total: the mines that they leave over go on the far cells.

A list of *weights* says, for each number of mines on some parts, in how many ways the rest of the
board can hold the other mines. It is known up to a factor, which no chance depends on.
"""

from collections.abc import Iterator
from itertools import compress
from math import comb, isqrt, perm

from mineproof_certificates.allowance import Allowance, division_price, entry_bytes, product_price
from mineproof_certificates.parts import Part, dot
from mineproof_certificates.remainder import no_solution

LARGEST_SIEVE = 10_000_000


def far_weights(far: int, left: int, length: int, allowance: Allowance) -> list[int]:
    """Numbers in proportion to `comb(far, left - i)`, for `i` below `length`.

    On a vast board those binomials cannot be written down, but their ratios can. The walk from
    one to the next stays whole if it starts from the product of all that it will divide by.
    """
    least, most = max(left - length + 1, 0), min(left, far)
    if least > most:
        no_solution()
    bits = min((most - least) * far.bit_length(), far)
    work = length * product_price(bits, far.bit_length()) + division_price(bits)
    allowance.spend(work, length * entry_bytes(bits))
    weights = [comb(far, least) if bits == far else perm(most, most - least)]
    for mines in range(least, most):
        weights.append(weights[-1] * (far - mines) // (mines + 1))
    weights += [0] * (left - most)
    return weights[::-1] + [0] * (length - len(weights))


def fold(weights: list[int], parts: list[Part], allowance: Allowance) -> list[int]:
    """Takes the weights of some parts to those of the ones that are not among `parts`."""
    for part in parts:
        ways, bits = part.ways, max(weights).bit_length()
        price = len(ways) * product_price(bits, max(ways).bit_length())
        allowance.spend(len(weights) * price, 4 * len(weights) * entry_bytes(bits))
        starts = range(len(weights) - len(ways) + 1)
        weights = [dot(ways, weights[start : start + len(ways)]) for start in starts]
    return weights


def spread(
    weights: list[int], parts: list[Part], allowance: Allowance
) -> Iterator[tuple[Part, list[int]]]:
    """Takes the weights of some parts together to those of each one alone."""
    if len(parts) < 2:
        yield from ((part, weights) for part in parts)
        return
    first, second = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    yield from spread(fold(weights, second, allowance), first, allowance)
    yield from spread(fold(weights, first, allowance), second, allowance)


def product(factors: list[int]) -> int:
    """Multiplies by halves, as one factor after another would take quadratic time."""
    if len(factors) < 2:
        return factors[0] if factors else 1
    return product(factors[: len(factors) // 2]) * product(factors[len(factors) // 2 :])


def binomial(n: int, k: int) -> int:
    """`comb(n, k)`. That divides, which takes minutes on a large board, so this multiplies primes.

    By Legendre's formula, a prime divides `n!` once for each multiple of each of its powers.
    """
    if n > LARGEST_SIEVE or min(k, n - k) < 1000:
        return comb(n, k)
    is_prime = bytearray(2) + b"\1" * (n - 1)
    for prime in range(2, isqrt(n) + 1):
        is_prime[prime * prime :: prime] = bytes(n // prime - prime + 1)
    factors = []
    for prime in compress(range(n + 1), is_prime):
        power = prime
        while power <= n:
            factors.append(prime ** (n // power - k // power - (n - k) // power))
            power *= prime
    return product(factors)
