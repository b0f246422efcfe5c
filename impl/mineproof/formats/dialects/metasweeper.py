"""Metasweeper's `.board`: `name: value` lines, a `[real]` layout, a player's `[view]`, or both.

The view is the board. Its `#` is a flag that the game's end showed to be wrong, so a safe cell.
"""

import re

from mineproof.errors import InputError
from mineproof.formats.lines import Line, field_of, numbered, stripped
from mineproof.formats.sheet import Sheet, check_size, read_rows
from mineproof.formats.source import Source

SIGN = re.compile(r"^[ \t]*+(?:# *+MINESWEEPER-BOARD\b|\[(?:real|view)\][ \t]*+$)", re.M | re.I)
REAL = {"*": "F", "💣": "F"}
VIEW = {
    **dict.fromkeys("U?⬜❓", "?"),
    **dict.fromkeys("FX@*🚩💥💣", "F"),
    **dict.fromkeys("#❌", "S"),
}


def claims(source: Source) -> bool:
    return "[" in source.text and bool(SIGN.search(source.text))


def read(source: Source) -> Sheet:
    header: list[Line] = []
    sections: dict[str, list[Line]] = {}
    current = header
    for line in stripped(numbered(source.text)):
        name = line.text.lower()
        if name in sections:
            raise line.error(f"{name} starts a second time")
        if name in ("[real]", "[view]"):
            current = sections[name] = []
        elif not (name.startswith("#") and line.text.upper().strip("012345678" + "".join(VIEW))):
            current.append(line)
    if not sections:
        raise InputError("it has neither a [real] nor a [view] section")
    (place, height), (_, width), (_, total) = (
        field_of(header, name) for name in ("rows", "columns", "mines")
    )
    grids = {}
    for name, lines in sections.items():
        grids[name] = read_rows(lines, REAL if name == "[real]" else VIEW)
        check_size(grids[name], height, width, place)
    if "[real]" in grids and (source.is_layout or "[view]" not in grids):
        return Sheet(grids["[real]"], total)
    remarks = ("the [real] mines are no part of the board",) if "[real]" in grids else ()
    return Sheet(grids["[view]"], total, remarks)
