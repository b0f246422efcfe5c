"""Which cells a board has, and which of them touch. Every list here runs row by row."""

from itertools import product

from mineproof_spec import Cell

BLOCK = list(product((-1, 0, 1), repeat=2))
"""The steps from a cell to itself and to the eight cells around it."""
AROUND = [step for step in BLOCK if step != (0, 0)]
"""The steps from a cell to the eight cells around it."""


def cells_of(rows: int, cols: int) -> list[Cell]:
    """Every cell of a board."""
    return list(product(range(rows), range(cols)))


def neighbours(rows: int, cols: int, cell: Cell) -> list[Cell]:
    """The neighbours of a cell that lie on the board."""
    r, c = cell
    return [(r + a, c + b) for a, b in AROUND if 0 <= r + a < rows and 0 <= c + b < cols]


def block(cell: Cell) -> list[Cell]:
    """A cell and the eight around it, whether or not they lie on a board."""
    return [(cell[0] + down, cell[1] + across) for down, across in BLOCK]
