"""Gaussian elimination modulo a small prime, which finds parity arguments that search cannot."""

from collections import defaultdict

from mineproof.solving.native import Row
from mineproof.solving.problem import Problem, Proof, Search, Work

TERMS_PER_TURN = 10_000

History = list[list[tuple[int, int]]]
"""For each row so far, the reduced rows that were added to it, each with its factor."""


def modular_argument(problem: Problem, prime: int) -> Search:
    """Looks for a sum of rows in which every variable's weight, but not the count, is a multiple
    of the prime."""
    rows = problem.rows
    if problem.total is not None and problem.total[0] == problem.total[1]:
        rows = [*rows, (list(range(1, problem.variables + 1)), problem.total[0])]
    history = yield from eliminate_bits(rows) if prime == 2 else eliminate(rows, prime)
    return None if history is None else Proof(problem).conclude(unwind(history, prime))


def eliminate(rows: list[Row], prime: int) -> Work[History | None]:
    """Reduces row after row, up to one that is such a sum, if there is one.

    Variables are numbered across the board, so leading with the last keeps the rows short.
    """
    pivots: dict[int, tuple[int, dict[int, int], int]] = {}
    history: History = []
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
            return history
    return None


def eliminate_bits(rows: list[Row]) -> Work[History | None]:
    """The same modulo 2, and faster. Bit `n` of a row stands for the variable `lead - n`."""
    pivots: dict[int, tuple[tuple[int, int], int, int]] = {}
    history: History = []
    work = 0
    for index, (variables, count) in enumerate(rows):
        lead, bits = max(variables, default=0), 0
        for variable in variables:
            bits |= 1 << lead - variable
        history.append(added := [])
        while bits and lead in pivots:
            pivot, its_bits, its_count = pivots[lead]
            added.append(pivot)
            bits, count = bits ^ its_bits, count ^ its_count
            gap = (bits ^ bits - 1).bit_length() - 1
            lead, bits = lead - gap, bits >> gap
            if (work := work + 3 + (bits.bit_length() >> 10)) > TERMS_PER_TURN:
                yield work // 6
                work = 0
        if bits:
            pivots[lead] = (index, 1), bits, count
        elif count % 2:
            return history
    return None


def unwind(history: History, prime: int) -> list[tuple[int, int]]:
    """The last reduced row as a sum of the original ones, given what was added to each."""
    factors = defaultdict(int, {len(history) - 1: 1})
    for index in reversed(range(len(history))):
        for earlier, factor in history[index] if factors.get(index) else ():
            factors[earlier] = (factors[earlier] + factor * factors[index]) % prime
    return sorted((index, factor) for index, factor in factors.items() if factor)
