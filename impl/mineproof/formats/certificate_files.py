"""Reads what `check` is given: a certificate in JSON, or a layout that serves as a witness."""

import re

from mineproof.base import files, jsontext
from mineproof.errors import InputError
from mineproof.formats.boards import Note, naming
from mineproof.formats.dialects import mbf
from mineproof.formats.layouts import layout_readings
from mineproof.formats.legend import parse_legend
from mineproof.formats.registry import Format
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import JSON_OPENINGS, Source
from mineproof_certificates import Board
from mineproof_certificates.refusal import show
from mineproof_spec import Position

JSON_SCALAR = re.compile(
    r'\s*+(?:null|true|false|-?(?:0|[1-9]\d*+)(?:\.\d++)?(?:[eE][-+]?\d++)?|"(?:[^"\\]|\\.)*+")\s*+'
)


def read_certificate(
    path: files.FilePath, board: Board, *, legend: str | None = None, note: Note | None = None
) -> object:
    """Reads a file, or standard input for `-`. See `parse_certificate`."""
    return parse_certificate(
        files.read_bytes(path), board, legend=legend, name=files.name_of(path), note=note
    )


def parse_certificate(
    data: str | bytes,
    board: Board,
    *,
    legend: str | None = None,
    name: str = "<input>",
    note: Note | None = None,
) -> object:
    """Any JSON as it stands, for the checker to judge; or a layout as `{"mines": [...]}`.

    A list of mines has no size, so it is here that a layout for another board is refused.
    """
    source = Source(data, name, parse_legend(legend))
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
    try:
        layouts = layout_readings(source)
    except InputError as error:
        raise InputError(f"it is neither JSON nor a layout of mines: {error}") from None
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
