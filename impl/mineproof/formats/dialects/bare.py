"""Grids with no header, which only their symbols tell apart: ours, minesweepr's, zig-minesolver's.

`.` is zero beside `x` or `#`, and hidden where nothing else is. Beside `?` it could be either, so
both formats claim that source, and the user is asked.
"""

import re
from collections.abc import Iterator

from mineproof.base import limits
from mineproof.base.jsontext import decimal
from mineproof.base.terminal import quoted
from mineproof.formats.dialects import table
from mineproof.formats.dialects.bitstring import NOT_BITS as NOT_BITS
from mineproof.formats.sheet import Sheet, read_rows
from mineproof.formats.source import Line, Source

GRID = {"?": "?", "F": "F", "*": "F", "S": "S"}
DOTS = {".": "?", **GRID}
MINESWEEPR = {"x": "?", ".": "0", **GRID}
ZIG = {"#": "?", ".": "0", "*": "F", "F": "F"}
COUNTED_MINES = re.compile(r"(?<!\S)[*F](\d++)(?!\S)", re.IGNORECASE)


def marks(source: Source) -> str:
    """Which of the symbols that may stand for a hidden cell the source has. A table is `,`."""
    if table.claims(source):
        return ","
    return "".join(
        symbol for symbol in "?x#." if symbol in source.body and not source.legend.role(symbol)
    )


def claims_grid(source: Source) -> bool:
    """With `?` beside `x` or `#` nothing fits, and it is this reader that says why."""
    found = marks(source)
    return not found or ("?" in found and found != "?.")


def claims_dots(source: Source) -> bool:
    return marks(source) in (".", "?.")


def claims_minesweepr(source: Source) -> bool:
    return marks(source) in ("x", "x.", "?.")


def claims_zig(source: Source) -> bool:
    return marks(source) in ("#", "#.", "x#", "x#.")


def read_grid(source: Source) -> Sheet:
    return Sheet(read_rows(_rows(source), GRID))


def read_dots(source: Source) -> Sheet:
    return Sheet(read_rows(_rows(source), DOTS))


def read_minesweepr(source: Source) -> Sheet:
    """There, any white space separates rows. Between single symbols it separates cells."""

    def rows() -> Iterator[Line]:
        for line in _rows(source):
            parts = line.text.split(maxsplit=limits.MAX_LINES)
            spaced = len(parts[0]) == 1
            yield from [line] if spaced else (Line(line.number, part) for part in parts)

    return Sheet(read_rows(rows(), MINESWEEPR))


def read_zig(source: Source) -> Sheet:
    """There, `*2` is a cell with two mines."""

    def single_mines(line: Line) -> Line:
        if len(line.text.split(maxsplit=1)) == 1:
            return line
        for found in COUNTED_MINES.finditer(line.text):
            if found[1] != "1":
                raise line.error(f"{quoted(found[0])}: a cell may hold only one mine")
        return Line(line.number, COUNTED_MINES.sub("*", line.text))

    return Sheet(read_rows(map(single_mines, _rows(source)), ZIG))


def read_drawn_mines(source: Source) -> Sheet:
    """Any of these grids as a witness. A witness needs no hidden cells, so `x` may be a mine."""
    symbols = {**dict.fromkeys("?.-#_OS", "S"), **dict.fromkeys("*FM", "F")}
    return Sheet(read_rows(_rows(source), {**symbols, "x": "S" if "*" in source.body else "F"}))


def write_grid(sheet: Sheet) -> list[str]:
    if sheet.total is not None:
        return [f"total {decimal(sheet.total)}", *sheet.rows]
    like_bits = not any(row.strip("01") for row in sheet.rows)
    return [NOT_BITS] * like_bits + list(sheet.rows)


def write_dots(sheet: Sheet) -> list[str]:
    return sheet.spelt({"?": "."})


def write_minesweepr(sheet: Sheet) -> list[str]:
    """Zero stays `0`: a finished board of `.` would read back as hidden."""
    return sheet.spelt({"?": "x", "F": "*"})


def write_zig(sheet: Sheet) -> list[str]:
    return sheet.spelt({"?": "#", "F": "*"}, " ")


def _rows(source: Source) -> list[Line]:
    """The rows, with the symbols of a legend replaced by their roles."""
    roles = {ord(symbol): role for symbol, role in source.legend.entries if len(symbol) == 1}
    return [Line(line.number, line.text.translate(roles)) for line in _typed_rows(source)]


def _typed_rows(source: Source) -> list[Line]:
    """A board typed on one line has `/` between its rows."""
    if len(source.rows) != 1:
        return source.rows
    [(number, text)] = source.rows
    return [Line(number, row.strip()) for row in text.split("/", limits.MAX_LINES)]
