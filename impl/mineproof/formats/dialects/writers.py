"""Writes a sheet in the style of a known program. Each function gives the lines of a file."""

from mineproof.base.jsontext import decimal
from mineproof.formats.dialects.bitstring import NOT_BITS
from mineproof.formats.sheet import Sheet


def grid(sheet: Sheet) -> list[str]:
    if sheet.total is not None:
        return [f"total {decimal(sheet.total)}", *sheet.rows]
    like_bits = not any(row.strip("01") for row in sheet.rows)
    return [NOT_BITS, *sheet.rows] if like_bits else list(sheet.rows)


def dots(sheet: Sheet) -> list[str]:
    return sheet.spelt({"?": "."})


def minesweepr(sheet: Sheet) -> list[str]:
    """Zero stays `0`, since a finished board of `.` would read back as hidden."""
    return sheet.spelt({"?": "x", "F": "*"})


def zig_minesolver(sheet: Sheet) -> list[str]:
    return sheet.spelt({"?": "#", "F": "*"}, " ")


def hakank(sheet: Sheet) -> list[str]:
    return [*map(str, sheet.size), *dots(sheet)]


def janko(sheet: Sheet) -> list[str]:
    header = " ".join(map(decimal, (*sheet.size, sheet.total or 0)))
    return [header, *sheet.spelt({"?": "-", "S": "#"}, " ")]


def jsminesweeper(sheet: Sheet) -> list[str]:
    height, width = sheet.size
    return [f"{width}x{height}x{decimal(sheet.total or 0)}", *sheet.spelt({"?": "H"})]


def csv(sheet: Sheet) -> list[str]:
    return sheet.spelt({}, ",")


def tsv(sheet: Sheet) -> list[str]:
    return sheet.spelt({}, "\t")


def matrix(sheet: Sheet) -> list[str]:
    return _nested(sheet.spelt({"?": "null", "F": '"F"', "S": '"S"'}, ", "))


def ms_toollib(sheet: Sheet) -> list[str]:
    return _nested(sheet.spelt({"?": "10", "F": "11", "S": "12"}, ", "))


def minizinc(sheet: Sheet) -> list[str]:
    height, width = sheet.size
    rows = [f"  {row}," for row in sheet.spelt({"?": "-1"}, ",")]
    return [f"r = {height};", f"c = {width};", "game = array2d(1..r, 1..c, [", *rows, "]);"]


def _nested(rows: list[str]) -> list[str]:
    return ["[" + ",\n ".join(f"[{row}]" for row in rows) + "]"]
