"""Dumps of janko.at's puzzles: `rows cols total` over a puzzle, `rows cols` over its solution.

In a puzzle `#` is a hole, which is safe and shows no number. It is not hidden.
"""

import re

from mineproof.base.jsontext import decimal
from mineproof.errors import InputError
from mineproof.formats.sheet import Sheet, check_size, read_rows, revealed
from mineproof.formats.source import Source

HEADER = re.compile(r"(\d++)\s++(\d++)(?:\s++(\d++))?")
DASH = re.compile(r"-(?!1(?!\S))")
"""A hidden cell, as against the -1 of a matrix."""
PUZZLE = {"-": "?", "?": "?", "#": "S"}
SOLUTION = {"x": "F", **dict.fromkeys("-.#_o?", "S")}


def claims_puzzle(source: Source) -> bool:
    return _has_header(source) and not claims_solution(source)


def claims_solution(source: Source) -> bool:
    """It states no total. With a clue or a `?` and no mine, it is a puzzle that lacks its total."""
    header, _, cells = source.body.partition("\n")
    if not _has_header(source) or len(header.split()) > 2:
        return False
    return "x" in cells or not any(symbol in cells for symbol in "12345678?")


def read_puzzle(source: Source) -> Sheet:
    return _read(source, PUZZLE)


def read_solution(source: Source) -> Sheet:
    return revealed(_read(source, SOLUTION).rows)


def write(sheet: Sheet) -> list[str]:
    header = " ".join(map(decimal, (*sheet.size, sheet.total or 0)))
    return [header, *sheet.spelt({"?": "-", "S": "#"}, " ")]


def _has_header(source: Source) -> bool:
    """The header could be a spaced grid's top row, so it takes a `-` or the right size too."""
    rows = source.rows
    if len(rows) < 2 or not (found := HEADER.fullmatch(rows[0].text)):
        return False
    size = str(len(rows) - 1), str(len(rows[1].text.replace(" ", "")))
    return size == found.groups()[:2] or bool(DASH.search(source.body))


def _read(source: Source, symbols: dict[str, str]) -> Sheet:
    if not source.rows or not (found := HEADER.fullmatch(source.rows[0].text)):
        raise InputError("it must start with ROWS COLUMNS, and for a puzzle MINES")
    header, *lines = source.rows
    rows = read_rows(lines, symbols)
    check_size(rows, header.natural(found[1]), header.natural(found[2]), header)
    return Sheet(rows, header.natural(found[3]) if found[3] else None)
