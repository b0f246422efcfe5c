"""Plans for counting that take no thought, for tests of the checker that need no planner."""

from mineproof_certificates import Refusal
from mineproof_certificates.grid import Grid
from mineproof_certificates.remainder import Remainder
from mineproof_spec.game import well_formed


def plan(cells=(), *parts, steps=(), **more):
    fields = {"cells": [list(cell) for cell in cells], "steps": list(steps), "parts": list(parts)}
    return {"version": 1, "answer": "count", **fields, **more}


def free_cells(position):
    """The cells that no single clue forces, row by row, on a board that is not vast."""
    if not well_formed(position):
        return []
    grid = Grid(position, [])
    try:
        keys = sorted(Remainder(position, grid).clues_of)
    except Refusal:
        return []
    return [(key // grid.stride, key % grid.stride - 1) for key in keys]


def one_tree(position, random=None):
    """One tree of all the free cells. It joins them column by column, or else at random."""
    cells = sorted(free_cells(position), key=lambda cell: cell[1])
    trees = [[number] for number in range(1, len(cells) + 1)]
    while len(trees) > 1:
        if random:
            random.shuffle(trees)
        trees[:2] = [[*trees[0], *trees[1], 0]]
    return plan(cells, *trees)
