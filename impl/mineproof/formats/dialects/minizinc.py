"""MiniZinc data for Hakan Kjellerstrand's model: `r`, `c` and `game`, with `X` or -1 hidden."""

import re

from mineproof.base import limits
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.sheet import DIGITS, Sheet, cut, rectangle
from mineproof.formats.source import Line, Source, check_lines, line_at

COMMENT = re.compile(r"%[^\n]*+|/\*.*?(?:\*/|\Z)", re.DOTALL)
GAME = re.compile(r"game\s*+=\s*+(?=array2d|\[)", re.IGNORECASE)
ARRAY = re.compile(
    r"""array2d \s*+ \( \s*+ 1\s*+\.\.\s*+(?P<r>\w++) \s*+,\s*+ 1\s*+\.\.\s*+(?P<c>\w++) \s*+,\s*+
        \[ (?P<cells>[^]]*+) ] \s*+ \)
      | \[\| (?P<rows>[^]]*+) ]""",
    re.IGNORECASE | re.VERBOSE,
)
ROW = re.compile(r"[^|\s][^|]*+")
CELL = re.compile(r"[^\s,]++")
SYMBOLS = {"X": "?", "x": "?", "-1": "?", **{digit: digit for digit in DIGITS}}


def claims(source: Source) -> bool:
    return "=" in source.text and bool(GAME.search(source.text))


def read(source: Source) -> Sheet:
    check_lines(source.text)
    text = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") or " ", source.text)
    if not (game := GAME.search(text)):
        raise InputError("it does not assign `game = array2d(...)`")
    if second := GAME.search(text, game.end()):
        raise line_at(text, second.start()).error("`game` is assigned a second time")
    place = line_at(text, game.start())
    if not (array := ARRAY.match(text, game.end())):
        raise place.error("`game` is cut off, or is not array2d(1..r, 1..c, [...])")
    limits.check_grid(1, array[0].count(",") - 2)

    if array["cells"] is None:
        spans = ROW.finditer(text, *array.span("rows"))
        rows = rectangle((f"row {r}", _cells(text, *row.span())) for r, row in enumerate(spans))
    else:
        height, width = (_value(text, array[side], place) for side in "rc")
        limits.check_grid(height, width)
        cells = _cells(text, *array.span("cells"))
        if not cells or len(cells) != height * width:
            raise place.error(f"`game` has {len(cells)} cells, where it needs {height} x {width}")
        rows = cut(cells, width)
    return Sheet(rows)


def write(sheet: Sheet) -> list[str]:
    height, width = sheet.size
    rows = [f"  {row}," for row in sheet.spelt({"?": "-1"}, ",")]
    return [f"r = {height};", f"c = {width};", "game = array2d(1..r, 1..c, [", *rows, "]);"]


def _value(text: str, name: str, place: Line) -> int:
    """A bound of the array: a number, or the name of one."""
    if name.isdigit():
        return place.natural(name)
    pattern = rf"\b{re.escape(name[:100])}\s*+=\s*+([^\s;]*+)"
    if not (found := re.search(pattern, text, re.IGNORECASE)):
        raise place.error(f"{quoted(name)} is given no value")
    return line_at(text, found.start()).natural(found[1])


def _cells(text: str, start: int, end: int) -> str:
    cells = []
    for cell in CELL.finditer(text, start, end):
        if cell[0] not in SYMBOLS:
            cause = f"{quoted(cell[0])} is not a cell; a cell is 0 to 8, X or -1"
            raise line_at(text, cell.start()).error(cause)
        cells.append(SYMBOLS[cell[0]])
        limits.check_grid(1, len(cells))
    return "".join(cells)
