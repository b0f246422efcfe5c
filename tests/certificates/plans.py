"""Plans for counting that take no thought, for tests of the checker that need no planner."""

from mineproof_certificates import Refusal
from mineproof_certificates.grid import Grid
from mineproof_certificates.remainder import Remainder
from mineproof_spec import MinesweeperInstance
from mineproof_spec.game import well_formed


def plan(cells=(), *parts, steps=(), **more):
    fields = {"cells": [list(cell) for cell in cells], "steps": list(steps), "parts": list(parts)}
    return {"version": 1, "answer": "count", **fields, **more}


def free_cells(position):
    """The cells that no single clue forces, row by row. They must lie near the top left corner."""
    if not well_formed(position):
        return []
    rows, cols, clues = position.instance
    position = position._replace(
        instance=MinesweeperInstance(min(rows, 999), min(cols, 999), clues)
    )
    grid = Grid(position, [])
    try:
        keys = sorted(Remainder(position, grid).clues_of)
    except Refusal:
        return []
    return [(key // grid.stride, key % grid.stride - 1) for key in keys]


def one_tree(position, random):
    """One tree of all the free cells, which joins them at random."""
    cells = free_cells(position)
    trees = [[number] for number in range(1, len(cells) + 1)]
    while len(trees) > 1:
        random.shuffle(trees)
        trees[:2] = [[*trees[0], *trees[1], 0]]
    return plan(cells, *trees)


def column_by_column(position):
    """A new tree begins wherever more than one column lies between two free cells."""
    cells, trees = sorted(free_cells(position), key=lambda cell: cell[1]), []
    for number, (_, col) in enumerate(cells, 1):
        if trees and col - cells[number - 2][1] <= 2:
            trees[-1] += number, 0
        else:
            trees.append([number])
    return plan(cells, *trees)
