"""A model answer to exercise 6."""

from itertools import combinations


def variable(cols, r, c):
    return r * cols + c + 1


def reduce(rows, cols, clues):
    clauses = []
    for r, c, k in clues:
        if r >= rows or c >= cols:
            return [[]]
        around = [
            variable(cols, r + a, c + b)
            for a in (-1, 0, 1)
            for b in (-1, 0, 1)
            if (a or b) and 0 <= r + a < rows and 0 <= c + b < cols
        ]
        if k > len(around):
            return [[]]
        clauses.append([-variable(cols, r, c)])
        clauses += [[-v for v in some] for some in combinations(around, k + 1)]
        clauses += [list(some) for some in combinations(around, len(around) - k + 1)]
    return clauses


def forward(rows, cols, clues, mines):
    return {variable(cols, r, c) for r, c in mines}


def backward(rows, cols, clues, true):
    return {divmod(v - 1, cols) for v in true}
