"""Gomory cuts: sums of facts, divided and rounded up, that rule out a fractional point.

Branching pays for independent fractional spots in product. Cuts pay for them in sum.
"""

import numpy as np

from mineproof.solving.problem import DENIAL, Lemma, Proof, Work
from mineproof.solving.relaxation import Constraint, Floats, Relaxation, combine, rounded

DIVISORS = (2, 3, 4, 5, 6, 8, 12)
"""Larger divisors give cuts that are long and shallow."""


def gomory_cuts(relaxation: Relaxation, point: Floats, proof: Proof) -> Work[list[Constraint]]:
    """Proves cuts that the point breaks, and returns them."""
    cuts, tried = [], set()
    values = [0.0, *point.tolist()]
    for multipliers in relaxation.tableau_rows(point):
        used = multipliers[multipliers.nonzero()]
        divisor = next((d for d in DIVISORS if np.allclose(d * used, np.rint(d * used))), None)
        if divisor is None:
            continue
        factors = remainders(relaxation, rounded(multipliers, divisor), divisor, values)
        if (key := tuple(factors.items())) not in tried:
            tried.add(key)
            cuts += cut(relaxation.constraints, factors, divisor, values, proof)
            yield 100 + 5 * len(factors) + len(point) // 10
    return cuts


def remainders(
    relaxation: Relaxation, factors: dict[int, int], divisor: int, values: list[float]
) -> dict[int, int]:
    """Drops whole multiples from the factors, leaving each the sign of the bound that is tight."""
    left = {}
    for index, factor in factors.items():
        if remainder := factor % divisor:
            _, terms, low, high = relaxation.constraints[index]
            at_high = low < high and sum(w * values[v] for v, w in terms.items()) > high - 1e-6
            left[index] = remainder - divisor if at_high else remainder
    return left


def cut(
    constraints: list[Constraint],
    factors: dict[int, int],
    divisor: int,
    values: list[float],
    proof: Proof,
) -> list[Constraint]:
    """The cut from one sum, if the point breaks it.

    Weights round up. A variable near 1 is rounded as its complement, which loses nothing there.
    """
    terms, low = combine(constraints, factors)
    weights = {}
    for variable, weight in terms.items():
        quotient, remainder = divmod(weight, divisor)
        if values[variable] > 0.5:
            low -= remainder
        elif remainder:
            quotient += 1
        if quotient:
            weights[variable] = quotient
    bound = -(-low // divisor)
    most = sum(weight for weight in weights.values() if weight > 0)
    if sum(weight * values[variable] for variable, weight in weights.items()) > bound - 0.01:
        return []
    hint = [(DENIAL, -divisor), *((constraints[n].fact, factor) for n, factor in factors.items())]
    fact = proof.add(Lemma(list(weights), [hint], list(weights.values()), bound))
    return [Constraint(fact, weights, bound, most)]
