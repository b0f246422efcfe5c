"""A matrix of cells: JSON, nested lists or a numpy array. A spreadsheet's cells are the same.

ms-toollib numbers the states of a game's cells from 10, and gives a layout's mines as -1.
Elsewhere -1 is hidden.
"""

import math
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from mineproof.base import jsontext, limits
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.instance_json import describe
from mineproof.formats.sheet import DIGITS, Sheet, rectangle
from mineproof.formats.source import GLANCE, Source

EMPTY, MINUS_ONE = " ", "-"
"""Stand in a row until the whole matrix shows what they mean."""
WORDS = {"": EMPTY, "?": "?", "null": "?", "none": "?", "nan": "?", "f": "F", "*": "F", "s": "S"}
CODES = {10: "?", 11: "F", 12: "S", 14: "S", 15: "F", 16: "F", 18: "?"}
NUMBERS: dict[float, str] = {-1: MINUS_ONE, **dict(enumerate(DIGITS)), **CODES}  # type: ignore[dict-item]
LEGEND = "a cell is 0 to 8, F or S, or hidden as ? or -1"

NUMBER = re.compile(r"[-+]?\d{1,30}(?:[.,]\d{0,30})?(?:e[-+]?\d{1,3})?")
ANY_MINUS_ONE = re.compile(r"-1(?<![\deE]-1)(?!\d)")
GAP = re.compile(r"(?<=[\d\]])(?=\s++[-\d\[])")
ANY_CODE = re.compile(r"1(?<![\d.]1)[0-8](?!\d)")


def claims(source: Source) -> bool:
    return source.opening == "["


def evident(source: Source) -> bool:
    return claims(source) and not mixes_codes(source)


def mixes_codes(source: Source) -> bool:
    """Beside ms-toollib's codes, -1 may well be its mine."""
    text = source.rest[:GLANCE] if claims(source) else source.body
    return "-1" in text and bool(ANY_MINUS_ONE.search(text) and ANY_CODE.search(text))


def read(source: Source, minus_one: str = "?") -> Sheet:
    text = _as_json(source.rest)
    limits.check_grid(1, text.count(",") + 1)
    return from_lists(jsontext.parse(text), minus_one)


def _as_json(text: str) -> str:
    """Python prints `None` and single quotes, and numpy leaves out the commas."""
    if '"' in text:
        return text
    if "," not in text and len(text) <= GLANCE:
        text = GAP.sub(",", text)
    return text.replace("None", "null").replace("'", '"')


def from_lists(value: object, minus_one: str = "?") -> Sheet:
    """A list of rows, each a list of cells or a string in our grid's symbols."""
    if not isinstance(value, list | tuple):
        raise InputError(f"a matrix must be a list of rows, not {describe(value)}")

    def read_row(index: int, row: object) -> tuple[str, str]:
        row = row.tolist() if hasattr(row, "tolist") else row
        if not isinstance(row, list | tuple | str):
            raise InputError(f"row {index} must be a list of cells, not {describe(row)}")
        limits.check_grid(1, len(row))
        cells = "".join(row.split()) if isinstance(row, str) else row
        return f"row {index}", symbols(cells, lambda col: f"row {index}, column {col}")

    return settled(rectangle(read_row(*row) for row in enumerate(value)), minus_one)


def symbols(cells: Iterable[object], place: Callable[[int], str]) -> str:
    """One row of a sheet. `place` names a cell by its index, for a message."""
    row = []
    for index, cell in enumerate(cells):
        symbol = _of_text(cell) if type(cell) is str else _of_value(cell)
        if symbol is None:
            shown = quoted(cell.strip()) if isinstance(cell, str) else describe(cell)
            raise InputError(f"{place(index)}: {shown} is not a cell; {LEGEND}")
        row.append(symbol)
    return "".join(row)


def settled(rows: list[str], minus_one: str, remarks: tuple[str, ...] = ()) -> Sheet:
    """The sheet, once it is known that empty cells are hidden and what -1 is."""
    if minus_one == "?" and any(MINUS_ONE in row for row in rows):
        remarks += ("-1 is hidden (--from ms-toollib reads it as a mine)",)
    return Sheet(
        [row.replace(EMPTY, "?").replace(MINUS_ONE, minus_one) for row in rows], None, remarks
    )


def write(sheet: Sheet) -> list[str]:
    return _nested(sheet.spelt({"?": "null", "F": '"F"', "S": '"S"'}, ", "))


def write_codes(sheet: Sheet) -> list[str]:
    return _nested(sheet.spelt({"?": "10", "F": "11", "S": "12"}, ", "))


def _nested(rows: list[str]) -> list[str]:
    return ["[" + ",\n ".join(f"[{row}]" for row in rows) + "]"]


@lru_cache(maxsize=64)
def _of_text(text: str) -> str | None:
    word = text.strip().lower()
    if NUMBER.fullmatch(word):
        return NUMBERS.get(float(word.replace(",", ".")))
    return WORDS.get(word)


def _of_value(value: object) -> str | None:
    if type(value) is int:
        return NUMBERS.get(value)
    if isinstance(value, float):  # an array of floats has only NaN for an empty cell
        return "?" if math.isnan(value) else NUMBERS.get(value)
    if getattr(value, "shape", None) == ():  # one of numpy's scalars
        plain = value.item()  # type: ignore[attr-defined]
        return None if hasattr(plain, "shape") else _of_value(plain)
    if isinstance(value, str):
        return _of_text(value)
    return "?" if value is None else None
