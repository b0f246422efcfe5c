"""Which cells a board has, and which of them touch. Every list here runs row by row."""

from functools import lru_cache
from itertools import product

from mineproof_spec import Cell

BLOCK = list(product((-1, 0, 1), repeat=2))
"""The steps from a cell to itself and to the eight cells around it."""
AROUND = [step for step in BLOCK if step != (0, 0)]
"""The steps from a cell to the eight cells around it."""
MOST_REMEMBERED_CELLS = 600


def cells_of(rows: int, cols: int) -> list[Cell]:
    """Every cell of a board."""
    return list(product(range(rows), range(cols)))


def neighbours(rows: int, cols: int, cell: Cell) -> list[Cell]:
    """The neighbours of a cell that lie on the board."""
    r, c = cell
    if 0 < r < rows - 1 and 0 < c < cols - 1:  # Most cells are inside, and this is much quicker.
        up, down, left, right = r - 1, r + 1, c - 1, c + 1
        above, below = [(up, left), (up, c), (up, right)], [(down, left), (down, c), (down, right)]
        return [*above, (r, left), (r, right), *below]
    return [(r + a, c + b) for a, b in AROUND if 0 <= r + a < rows and 0 <= c + b < cols]


class NeighbourTable(dict[Cell, list[Cell]]):
    """The neighbours of each cell of one board. They are shared, and so must not be changed."""

    def __init__(self, rows: int, cols: int) -> None:
        self._rows, self._cols = rows, cols

    def __missing__(self, cell: Cell) -> list[Cell]:
        found = neighbours(self._rows, self._cols, cell)
        if len(self) < MOST_REMEMBERED_CELLS:
            self[cell] = found
        return found


@lru_cache(maxsize=256)
def neighbour_table(rows: int, cols: int) -> NeighbourTable:
    """For loops that ask about the same few boards again and again."""
    return NeighbourTable(rows, cols)


def block(cell: Cell) -> list[Cell]:
    """A cell and the eight around it, whether or not they lie on a board."""
    return [(cell[0] + down, cell[1] + across) for down, across in BLOCK]
