"""Places the mines that a total needs beyond those near the clues."""

from collections.abc import Iterator
from itertools import islice

from mineproof.base.limits import MAX_LISTED_FAR_MINES
from mineproof.solving.system import System
from mineproof_spec import Cell


def far_cells(system: System) -> Iterator[Cell]:
    """The cells that no equation speaks of and that hold no clue, row by row."""
    rows, cols, clues = system.position.instance
    taken = [*system.cells(system.near()), *((r, c) for r, c, _ in clues)]
    # Vast coordinates are never reached, and may hash alike.
    reach = MAX_LISTED_FAR_MINES + len(taken)
    avoided = {cell for cell in taken if max(cell) <= reach}
    return ((r, c) for r in range(rows) for c in range(cols) if (r, c) not in avoided)


def complete(system: System, near_mines: list[Cell]) -> tuple[list[Cell], int]:
    """A whole witness: the mines that are listed, and how many more are only counted."""
    total = system.position.total
    missing = 0 if total is None else total - len(near_mines)
    if not 0 < missing <= MAX_LISTED_FAR_MINES:
        return near_mines, missing
    if (numbered := system.far()) is not None:
        return near_mines + system.cells(numbered[:missing]), 0
    return [*near_mines, *islice(far_cells(system), missing)], 0
