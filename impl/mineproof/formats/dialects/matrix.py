"""A matrix as a Python value: nested lists, a numpy array, or a list of rows that are strings."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from sys import intern

from mineproof.base import limits
from mineproof.errors import InputError
from mineproof.formats.grids import frames
from mineproof.formats.grids.grid import Grid, Kind
from mineproof.formats.grids.spacing import Ends
from mineproof.formats.instance_json import describe
from mineproof.formats.legend import BLANK
from mineproof.formats.lines import Line
from mineproof.formats.lookalikes import plain
from mineproof.formats.sheet import rectangle
from mineproof.formats.source import Source

NOUN = "a matrix"
LARGEST_CODE = 999


def grids(value: object, source: Source) -> list[Grid]:
    """The rectangles that a list of rows may be. Only rows that are strings leave a choice."""
    if not isinstance(value, list | tuple):
        raise InputError(f"a matrix must be a list of rows, not {describe(value)}")
    if value and all(isinstance(row, str) for row in value):
        return _from_strings(value, source)

    def read_row(r: int, row: object) -> tuple[str, list[str]]:
        row = row.tolist() if hasattr(row, "tolist") else row
        if not isinstance(row, list | tuple | str):
            raise InputError(f"row {r} must be a list of cells, not {describe(row)}")
        limits.check_grid(1, len(row))
        cells = "".join(row.split()) if isinstance(row, str) else row
        symbols = [_symbol(cell, source.is_layout) for cell in cells]
        if "" in symbols:
            c = symbols.index("")
            raise InputError(f"{_place(r, c)}: {describe(cells[c])} is not a cell{_why(cells[c])}")
        return f"row {r}", symbols

    return [Grid(rectangle(read_row(*row) for row in enumerate(value)), Kind.FIELDS, _place, NOUN)]


def _from_strings(rows: Sequence[str], source: Source) -> list[Grid]:
    """They are the lines of a text, but with quotes to show where each begins and ends."""
    if len(rows) > limits.MAX_LINES:
        raise InputError(f"it has more than the limit of {limits.MAX_LINES:,} rows")
    lines = [Line(number, plain(str(row)).rstrip("\r\n")) for number, row in enumerate(rows, 1)]
    try:
        found = frames.grids(frames.without_rules(lines), source.legend, Ends.QUOTES)
    except InputError as error:
        raise InputError(f"with each string taken as a line, {error}") from None
    return [replace(grid, noun=NOUN, place=_place) for grid in found]


def _place(r: int, c: int) -> str:
    return f"row {r}, column {c}"


def _why(cell: object) -> str:
    return "; a board has only two dimensions" if isinstance(cell, list | tuple) else ""


def _symbol(cell: object, is_layout: bool) -> str:
    """The cell as a symbol, or nothing if it cannot be one."""
    if isinstance(cell, str):
        return intern(plain(str(cell)).strip() or BLANK)
    if type(cell) is int or isinstance(cell, float):
        return _number(cell)
    if getattr(cell, "shape", None) == ():  # It is one of numpy's scalars.
        item = cell.item()  # type: ignore[attr-defined]
        return "" if hasattr(item, "shape") else _symbol(item, is_layout)
    if isinstance(cell, bool) and is_layout:
        return "true" if cell else "false"
    return "null" if cell is None else ""


@lru_cache(maxsize=64)
def _number(number: float) -> str:
    """An array of floats has only NaN for an empty cell."""
    if isinstance(number, float) and math.isnan(number):
        return "nan"
    return str(int(number)) if abs(number) <= LARGEST_CODE and number == int(number) else ""
