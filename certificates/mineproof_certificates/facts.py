"""Facts about mines, and the one thing that the checker does with a fact: propagate it.

A *literal* is a cell's key for "this cell is a mine", or its negative for "this cell is safe".
It counts as 1 when true and 0 when false. `known` is a set of literals taken to be true.
"""

from collections.abc import Iterable, Mapping
from math import gcd

Fact = tuple[list[int], list[int] | None, int, int]
"""`(literals, weights, low, high)` says that `low <= sum(weight * literal) <= high`.

No cell appears twice, and weights are positive. `None` stands for weights that are all 1.
"""


def linear_fact(terms: Mapping[int, int], low: int, high: int) -> Fact:
    """The fact `low <= sum(weight * mine(key)) <= high`, for weights of either sign.

    A negative term `-w * mine` is `w * safe - w`.
    """
    literals, weights = [], []
    for key, weight in terms.items():
        if weight < 0:
            key, weight, low, high = -key, -weight, low - weight, high - weight
        if weight:
            literals.append(key)
            weights.append(weight)
    return literals, weights, low, high


def weighted_sum(parts: Iterable[tuple[Fact, int]]) -> Fact:
    """Adds up facts, each times an integer. A negative factor swaps a fact's bounds."""
    terms: dict[int, int] = {}
    low = high = constant = 0
    for (literals, weights, its_low, its_high), factor in parts:
        ends = factor * its_low, factor * its_high
        low, high = low + min(ends), high + max(ends)
        for place, literal in enumerate(literals):
            weight = factor * weights[place] if weights else factor
            if literal > 0:
                terms[literal] = terms.get(literal, 0) + weight
            else:
                terms[-literal] = terms.get(-literal, 0) - weight
                constant += weight
    return linear_fact(terms, low - constant, high - constant)


def propagate(fact: Fact, known: set[int]) -> list[int] | None:
    """The new literals that a fact forces given `known`, or `None` if it cannot hold."""
    literals, weights, low, high = fact
    if weights is None:  # the rule below with every weight 1, which is most of every proof
        unknown = []
        for literal in literals:
            if literal in known:
                low, high = low - 1, high - 1
            elif -literal not in known:
                unknown.append(literal)
        if high < 0 or len(unknown) < low:
            return None
        if len(unknown) == low:
            return unknown
        return [-literal for literal in unknown] if high == 0 else []

    met, free = 0, {}
    for literal, weight in zip(literals, weights, strict=True):
        if literal in known:
            met += weight
        elif -literal not in known:
            free[literal] = weight
    most = sum(free.values())
    low, high = max(low - met, 0), min(high - met, most)
    if high - high % (gcd(*free.values()) or 1) < low:  # no multiple of the gcd is in range
        return None
    false = [-literal for literal, weight in free.items() if weight > high]
    true = [literal for literal, weight in free.items() if most - low < weight <= high]
    return false + true
