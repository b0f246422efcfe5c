"""Gives cells small positive numbers, called keys, so that neighbours differ by fixed offsets.

Nothing may cost time in the area of the board, and vast coordinates can all hash alike. So a
vast board is first squeezed: each long run of lines that nothing mentions is cut short.
"""

from collections.abc import Container, Sequence
from itertools import chain, islice, pairwise

from mineproof_spec import Position

Cells = Sequence[Sequence[int]]

LARGEST_PLAIN_SIDE = 2**24
"""Up to this side, keys stay below the modulus of Python's hash, so that no two hash alike."""


def squeeze(side: int, lines: list[int]) -> tuple[int, list[int]]:
    """Renumbers the lines of one axis, cutting every gap down to at most 3.

    Cells 3 apart share no neighbour, so every cell keeps its neighbours and its edges. Returns
    the new side and the new lines. It sorts and never hashes.
    """
    lines = [-1, side, *lines]
    places = [-1] * len(lines)
    for before, at in pairwise(sorted(range(len(lines)), key=lines.__getitem__)):
        places[at] = places[before] + min(lines[at] - lines[before], 3)
    return places[1], places[2:]


class Grid:
    """The keys of a well-formed position's cells, and of some more cells on its board."""

    def __init__(self, position: Position, more: Cells) -> None:
        rows, cols, clues = position.instance
        self.area = rows * cols
        groups = clues, position.flags, position.safe, more
        cells: Cells = list(chain(*groups))
        if max(rows, cols) > LARGEST_PLAIN_SIDE:
            rows, new_rows = squeeze(rows, [cell[0] for cell in cells])
            cols, new_cols = squeeze(cols, [cell[1] for cell in cells])
            cells = list(zip(new_rows, new_cols, strict=True))
        # Column 0 of the keys is a gutter, so that no row's end touches the next row's start.
        self.stride = stride = cols + 1
        self.end = rows * stride
        self.offsets = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        keys = iter([cell[0] * stride + cell[1] + 1 for cell in cells])
        self.clues, self.flags, self.safe, self.more = (list(islice(keys, len(g))) for g in groups)

    def around(self, key: int, besides: Container[int] = ()) -> list[int]:
        """The neighbours of a cell that lie on the board, besides some."""
        found = []
        for offset in self.offsets:
            if (n := key + offset) not in besides and 0 < n < self.end and n % self.stride:
                found.append(n)
        return found

    def near(self) -> set[int]:
        """The cells that hold no clue, and touch one or are flagged or safe."""
        end, stride = self.end, self.stride
        cells = set(self.clues)
        for step in 1, stride:
            cells.update([key - step for key in cells], [key + step for key in cells])
        cells.update(self.flags, self.safe)
        return {key for key in cells.difference(self.clues) if 0 < key < end and key % stride}


def first_outside(position: Position, cells: Cells) -> Sequence[int] | None:
    """The first of the cells that is off the board, if any is."""
    rows, cols, _ = position.instance
    return next((cell for cell in cells if not (0 <= cell[0] < rows and 0 <= cell[1] < cols)), None)
