"""Reads what `check` is given: a certificate in JSON, or a layout that serves as a witness."""

import re

from mineproof.base import files, jsontext
from mineproof.errors import InputError
from mineproof.formats import registry
from mineproof.formats.boards import Note, naming
from mineproof.formats.dialects import bare, mbf
from mineproof.formats.registry import Format
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import JSON_OPENINGS, Source
from mineproof_certificates import Board
from mineproof_certificates.refusal import show
from mineproof_spec import Position

JSON_SCALAR = re.compile(
    r'\s*+(?:null|true|false|-?(?:0|[1-9]\d*+)(?:\.\d++)?(?:[eE][-+]?\d++)?|"(?:[^"\\]|\\.)*+")\s*+'
)
DRAWN_MINES = Format("grid", "a grid with its mines drawn in", bare.read_drawn_mines)
NOT_LAYOUTS = ("bits", "grid", "dots", "minesweepr", "zig-minesolver")
"""`DRAWN_MINES` stands in for these."""


def read_certificate(path: files.FilePath, board: Board, *, note: Note | None = None) -> object:
    """Reads a file, or standard input for `-`. See `parse_certificate`."""
    return parse_certificate(files.read_bytes(path), board, name=files.name_of(path), note=note)


def parse_certificate(
    data: str | bytes, board: Board, *, name: str = "<input>", note: Note | None = None
) -> object:
    """Any JSON as it stands, for the checker to judge; or a layout as `{"mines": [...]}`.

    A list of mines has no size, so it is here that a layout for another board is refused.
    """
    source = Source(data, name)
    with naming(name), jsontext.collector_paused():
        if source.suffix != ".mbf" and not mbf.claims(source):
            if JSON_SCALAR.fullmatch(source.text) or not source.text.strip():
                return jsontext.parse(source.text)
            if source.opening in JSON_OPENINGS:
                return jsontext.parse(source.rest)
        format, layout = _layout(source, board)
        mines = [list(mine) for mine in layout.mines()]
    if note:
        note(f"{name}: read as a witness ({format.name}); mines: {len(mines)}")
    return {"mines": mines}


def _layout(source: Source, board: Board) -> tuple[Format, Sheet]:
    """Any reading of the right size will do, since the checker has the last word."""
    formats = [DRAWN_MINES if f.name in NOT_LAYOUTS else f for f in registry.candidates(source)]
    if registry.named("csv") in formats:  # with no other mark for a mine, -1 is one
        formats.append(registry.named("ms-toollib"))
    try:
        readings = registry.readings(source, formats)
    except InputError as error:
        raise InputError(f"it is neither JSON nor a layout of mines: {error}") from None
    layouts = [(format, found) for format, found in readings if isinstance(found, Sheet)]
    layouts.sort(key=lambda layout: not layout[1].mines())
    if not isinstance(board, Position):
        return layouts[0]
    rows, cols, _ = board.instance
    for format, layout in layouts:
        if layout.size == (rows, cols):
            return format, layout
    height, width = layouts[0][1].size
    raise InputError(
        f"the layout is {height} x {width}, but the board is {show(rows)} x {show(cols)}"
    )
