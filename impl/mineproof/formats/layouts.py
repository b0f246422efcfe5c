"""Reads a layout: a file that gives every mine of a board."""

from operator import lt
from typing import NamedTuple

from mineproof.base import files, jsontext
from mineproof.base.terminal import plural
from mineproof.errors import InputError
from mineproof.formats.boards import Note, naming, only_reading
from mineproof.formats.legend import parse_legend
from mineproof.formats.sheet import Sheet, miscounted
from mineproof.formats.source import Source
from mineproof_certificates.refusal import show, show_cell
from mineproof_spec import Cell


class Layout(NamedTuple):
    rows: int
    cols: int
    mines: tuple[Cell, ...]
    """Row by row, each once, and all on the board."""
    start: Cell | None = None
    """The first click, if the file records one."""


def read_layout(
    path: files.FilePath,
    *,
    format: str | None = None,
    legend: str | None = None,
    note: Note | None = None,
) -> Layout:
    """Reads a layout from a file, or from standard input for `-`. See `parse_layout`."""
    data, name = files.read_bytes(path), files.name_of(path)
    return parse_layout(data, format=format, legend=legend, name=name, note=note)


def parse_layout(
    data: str | bytes,
    *,
    format: str | None = None,
    legend: str | None = None,
    name: str = "<input>",
    note: Note | None = None,
) -> Layout:
    """Reads a layout that has no board beside it. The arguments are those of `parse_board`.

    Its numbers and its total must be those of its mines. If not, it shows only some of them.
    """
    source = Source(data, name, parse_legend(legend), is_layout=True)
    with naming(name), jsontext.collector_paused():
        sheet = layout_sheet(source, format)
        mines = sheet.mines()
        if cell := miscounted(sheet.with_answer()):
            cause = f"the number at {show_cell(cell)} is not the count of the mines around it"
            raise InputError(f"it is no whole layout: {cause}")
        if sheet.start and not all(map(lt, sheet.start, sheet.size)):
            raise InputError(f"the first click, {show_cell(sheet.start)}, is off the board")
        if sheet.total not in (None, len(mines)):
            cause = f"it shows {plural(len(mines), 'mine')} of {show(sheet.total or 0)}"
            raise InputError(f"it is no whole layout: {cause}")
    if note:
        extent = f"{sheet.size[0]} x {sheet.size[1]}, {plural(len(mines), 'mine')}"
        note("; ".join([f"{name}: read as {sheet.words}, {extent}", *sheet.remarks]))
    return Layout(*sheet.size, mines, sheet.start)


def layout_sheet(source: Source, format: str | None = None) -> Sheet:
    """The source's one reading as a layout."""
    found = only_reading(source, format)
    if not isinstance(found.board, Sheet):
        raise InputError("it is a board, and not a layout of mines")
    return found.board._replace(words=found.words, remarks=found.remarks)
