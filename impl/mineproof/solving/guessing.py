"""Guesses at cells, from a blurred solution in which each holds a fraction of a mine.

Each row presses its cells towards mines or away from them, and learns how hard to press. The cells
that end up under most pressure are nearly always right. Only operations that every machine rounds
alike are used, so the guesses are the same everywhere.
"""

from math import isqrt

import numpy as np

from mineproof.solving.problem import Problem, Work
from mineproof.solving.system import Integers

MOST_ROUNDS = 400
STEP, MOMENTUM = 0.2, 0.97


def guesses(problem: Problem) -> Work[list[int]]:
    """A literal for each variable, with the surest first."""
    members = np.sort(problem.members, axis=1).T
    members, holders = members[members.any(axis=1)], rows_holding(problem)
    # A cell is -1 when safe and 1 when a mine. The last row and variable 0 stand for none.
    wanted = (2 * problem.counts - np.count_nonzero(members, axis=0)).astype(np.float32)
    pressures, speeds = np.zeros(len(problem) + 1, np.float32), np.zeros_like(wanted)
    # Pressure spreads by a row in each round, and must cross the board a few times.
    for _ in range(min(3 * isqrt(len(problem)) + 1, MOST_ROUNDS)):
        leanings = pressures.take(holders).sum(axis=0)
        cells = leanings / np.sqrt(1 + leanings * leanings)
        speeds = MOMENTUM * speeds + STEP * (wanted - cells.take(members).sum(axis=0))
        pressures[:-1] += speeds
        yield 10 + len(problem) // 60
    order = (-np.abs(leanings[1:])).argsort(kind="stable") + 1
    literals: list[int] = np.where(leanings[order] > 0, order, -order).tolist()
    return literals


def rows_holding(problem: Problem) -> Integers:
    """A column for each variable, with the rows that hold it, filled up with one row too many."""
    rows, slots = problem.members.nonzero()
    variables = problem.members[rows, slots]
    order, sizes = variables.argsort(kind="stable"), np.bincount(variables)
    places = np.arange(len(order)) - (sizes.cumsum() - sizes).repeat(sizes)
    table = np.full((sizes.max(), len(sizes)), len(problem))
    table[places, variables[order]] = rows[order]
    return table
