"""Gaussian elimination modulo a small prime, which finds parity arguments that search cannot."""

from collections import defaultdict

from mineproof.solving.native import Row
from mineproof.solving.problem import Problem, Proof, Search, Work

TERMS_PER_TURN = 10_000


def modular_argument(problem: Problem, prime: int) -> Search:
    """Looks for a sum of rows in which every variable's weight, but not the count, is a multiple
    of the prime."""
    rows = problem.rows
    if problem.total is not None and problem.total[0] == problem.total[1]:
        rows = [*rows, (list(range(1, problem.variables + 1)), problem.total[0])]
    factors = yield from eliminate(rows, prime)
    return None if factors is None else Proof(problem).conclude(factors)


def eliminate(rows: list[Row], prime: int) -> Work[list[tuple[int, int]] | None]:
    """The factors of such a sum, if there is one.

    Variables are numbered across the board, so leading with the last keeps the rows short.
    """
    pivots: dict[int, tuple[int, dict[int, int], int]] = {}
    history: list[list[tuple[int, int]]] = []
    work = 0
    for index, (variables, count) in enumerate(rows):
        terms = dict.fromkeys(variables, 1)
        history.append([])
        while terms and (lead := max(terms)) in pivots:
            pivot, its_terms, its_count = pivots[lead]
            factor = -terms[lead] * pow(its_terms[lead], -1, prime) % prime
            for variable, weight in its_terms.items():
                if remainder := (terms.pop(variable, 0) + factor * weight) % prime:
                    terms[variable] = remainder
            count += factor * its_count
            history[index].append((pivot, factor))
            if (work := work + len(terms) + len(its_terms)) > TERMS_PER_TURN:
                yield work // 6
                work = 0
        if terms:
            pivots[lead] = index, terms, count % prime
        elif count % prime:
            return unwind(history, prime)
    return None


def unwind(history: list[list[tuple[int, int]]], prime: int) -> list[tuple[int, int]]:
    """The last reduced row as a sum of the original ones, given what was added to each."""
    factors = defaultdict(int, {len(history) - 1: 1})
    for index in reversed(range(len(history))):
        for earlier, factor in history[index] if factors.get(index) else ():
            factors[earlier] = (factors[earlier] + factor * factors[index]) % prime
    return sorted((index, factor) for index, factor in factors.items() if factor)
