"""Reads a layout: a file that gives every mine of a board."""

from typing import NamedTuple

from mineproof.base import files, jsontext
from mineproof.base.terminal import plural
from mineproof.errors import InputError
from mineproof.formats import registry
from mineproof.formats.boards import Note, naming
from mineproof.formats.dialects import bare
from mineproof.formats.legend import parse_legend
from mineproof.formats.registry import Format
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source
from mineproof_spec import Cell

DRAWN_MINES = Format("grid", "a grid with its mines drawn in", bare.read_drawn_mines)
NOT_LAYOUTS = ("bits", "grid", "dots", "minesweepr", "zig-minesolver")
"""`DRAWN_MINES` stands in for these."""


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
    """Reads a layout that has no board beside it. The arguments are those of `parse_board`."""
    source = Source(data, name, parse_legend(legend))
    with naming(name), jsontext.collector_paused():
        taken, sheet = layout_readings(source, format)[0]
    layout = Layout(*sheet.size, sheet.mines())
    if note:
        extent = f"{layout.rows} x {layout.cols}, {plural(len(layout.mines), 'mine')}"
        note(f"{name}: read as a layout ({taken.name}), {extent}")
    return layout


def layout_readings(source: Source, format: str | None = None) -> list[tuple[Format, Sheet]]:
    """Every reading of the source as a layout. Those with mines come first."""
    formats = [registry.named(format)] if format else registry.candidates(source)
    formats = [DRAWN_MINES if f.name in NOT_LAYOUTS else f for f in formats]
    if {"csv", "matrix"} & {f.name for f in formats}:  # with no other mark for a mine, -1 is one
        formats.append(registry.named("ms-toollib"))
    readings = registry.readings(source, formats)
    layouts = [(format, found) for format, found in readings if isinstance(found, Sheet)]
    if not layouts:
        raise InputError("it is a board, and not a layout of mines")
    return sorted(layouts, key=lambda layout: not layout[1].mines())
