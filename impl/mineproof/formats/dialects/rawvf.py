"""A RAWVF replay's layout: `Name: value` lines, then `Board:` with `*` for each mine.

Of the events that follow, only the first click is read.
"""

import re
from collections.abc import Iterable
from itertools import takewhile

from mineproof.formats.lines import Line, field_of, numbered, stripped
from mineproof.formats.sheet import Sheet, check_size, rectangle, revealed
from mineproof.formats.source import Source
from mineproof_spec import Cell

BOARD = re.compile(r"^[ \t]*+board[ \t]*+:[ \t]*+$", re.IGNORECASE | re.MULTILINE)
WIDTH = re.compile(r"^[ \t]*+width[ \t]*+:", re.IGNORECASE | re.MULTILINE)
AFTER_BOARD = re.compile(r":|^-?\d++\.\d++ ")
"""A heading, or the time of an event where `Events:` is left out."""
RELEASE = re.compile(
    r"[-\d.]++ ++lr ++(?:(\d{1,4}) ++(\d{1,4})\b|\((\d{1,5}) ++(\d{1,5})\))", re.ASCII
)
"""The left button goes up, at a column and a row from 1, or else at a pixel."""
CELL_PIXELS = 16


def claims(source: Source) -> bool:
    return ":" in source.text and bool(WIDTH.search(source.text) and BOARD.search(source.text))


def read(source: Source) -> Sheet:
    lines = iter(stripped(numbered(source.text)))
    header = list(takewhile(lambda line: not BOARD.match(line.text), lines))
    (place, width), (_, height) = field_of(header, "Width"), field_of(header, "Height")
    rows = rectangle(
        (f"line {line.number}", line.text.replace(" ", "").replace("F", "S").replace("*", "F"))
        for line in takewhile(lambda line: not AFTER_BOARD.search(line.text), lines)
    )
    check_size(rows, height, width, place)
    sheet = revealed(rows)
    place, mines = field_of(header, "Mines")
    if mines != sheet.total:
        raise place.error(f"the count of mines differs from the {sheet.total} on the board")
    return sheet._replace(start=_first_click(lines, rows))


def _first_click(events: Iterable[Line], rows: list[str]) -> Cell | None:
    """Where the left button was first let go on a cell that has no mine."""
    for line in events:
        if click := RELEASE.match(line.text):
            c, r = (int(number) for number in click.groups() if number)
            r, c = (r - 1, c - 1) if click[1] else (r // CELL_PIXELS, c // CELL_PIXELS)
            if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] != "F":
                return r, c
    return None
