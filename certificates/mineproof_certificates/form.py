"""Finds the clue, flag or safe cell that makes a position ill formed."""

from collections.abc import Iterator
from typing import NamedTuple

from mineproof_certificates.refusal import show, show_cell
from mineproof_spec import Position


class Defect(NamedTuple):
    """Entry `entry` of the list `field` breaks `rule`."""

    field: str
    """`clues`, `flags` or `safe`."""
    entry: int
    rule: str
    """`row` or `col` for a cell off the board, and `count` for a number above 8."""


def defects(position: Position) -> Iterator[Defect]:
    """Every way in which the position is ill formed."""
    rows, cols, clues = position.instance
    flags, safe = ([(r, c, 0) for r, c in cells] for cells in (position.flags, position.safe))
    for field, items in ("clues", clues), ("flags", flags), ("safe", safe):
        for entry, (row, col, count) in enumerate(items):
            if row >= rows:
                yield Defect(field, entry, "row")
            if col >= cols:
                yield Defect(field, entry, "col")
            if count > 8:
                yield Defect(field, entry, "count")


def describe(position: Position, defect: Defect) -> str:
    """A defect of this position, in words."""
    rows, cols, clues = position.instance
    field, entry, rule = defect
    item = {"clues": clues, "flags": position.flags, "safe": position.safe}[field][entry]
    complaint = {
        "row": f"is off the board, which has {show(rows)} rows",
        "col": f"is off the board, which has {show(cols)} columns",
        "count": f"shows {show(item[-1])}, which is more than 8",
    }[rule]
    return f"{field}[{entry}] at {show_cell(item)} {complaint}"
