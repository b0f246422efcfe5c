"""Reads what `check` is given: a certificate in JSON, or a layout that serves as a witness."""

import re
from contextlib import suppress

from mineproof.base import files, jsontext
from mineproof.errors import InputError
from mineproof.formats import registry
from mineproof.formats.boards import Note, naming
from mineproof.formats.dialects import mine_lists
from mineproof.formats.layouts import layout_sheet
from mineproof.formats.legend import parse_legend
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
    size = board.instance[:2] if isinstance(board, Position) else None
    source = Source(data, name, parse_legend(legend), is_layout=True, size=size)
    with naming(name), jsontext.collector_paused():
        found = _json_or_layout(source)
        if not isinstance(found, Sheet):
            return found
        if size and found.size != size:
            ours, theirs = (" x ".join(map(show, sides)) for sides in (found.size, size))
            raise InputError(f"the layout is {ours}, but the board is {theirs}")
        mines = [list(mine) for mine in found.mines()]
    if note:
        note(f"{name}: read as a witness, from {found.words}; mines: {len(mines)}")
    return {"mines": mines}


def _json_or_layout(source: Source) -> object:
    if not registry.is_binary(source):
        if JSON_SCALAR.fullmatch(source.text) or not source.text.strip():
            return jsontext.parse(source.text)
        if source.opening in JSON_OPENINGS:
            return _bracketed(source)
    try:
        return layout_sheet(source)
    except InputError as error:
        raise InputError(f"it is neither JSON nor a layout of mines: {error}") from None


def _bracketed(source: Source) -> object:
    """JSON is the checker's to judge, unless it is plainly a layout. A list of pairs is not."""
    try:
        value = jsontext.parse(source.rest)
    except InputError as error:
        try:
            return layout_sheet(source)
        except InputError:
            raise error from None
    if mine_lists.is_minegauler(value):
        return layout_sheet(source)
    if isinstance(value, list) and not all(map(_could_be_cell, value)):
        with suppress(InputError):
            sheet = layout_sheet(source)
            if sheet.size == source.size or sheet.mines():
                return sheet
    return value


def _could_be_cell(item: object) -> bool:
    return (
        isinstance(item, list) and len(item) == 2 and all(type(n) is int and n >= 0 for n in item)
    )
