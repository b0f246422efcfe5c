"""Takes the one reading of a grid that remains, and refuses if there is none or more than one."""

from collections.abc import Sequence
from dataclasses import replace

from mineproof.errors import InputError
from mineproof.formats.grids import meanings, wording
from mineproof.formats.grids.grid import Grid, Header, Kind
from mineproof.formats.grids.meanings import Meaning
from mineproof.formats.grids.styles import TEXT, Style
from mineproof.formats.legend import BLANK
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source


def read(
    grids: Sequence[Grid], source: Source, named: Style | None = None, framed: bool | None = None
) -> Sheet:
    """The sheet that `grids` come to. They are the rectangles that one source may hold.

    `named` is the style that the user named, and `framed` says whether what may be a frame is one.
    """
    grids = _narrowed(grids, source, framed)
    meanings_of = meanings.of_layout if source.is_layout else meanings.of_board
    found = [way for grid in grids for way in meanings_of(grid, source.legend, named)]
    found = _header_or_row(found)
    if len(found) != 1 or not found[0].is_vouched or found[0].grid.doubt:
        raise InputError(wording.question(found, grids[0], source))
    [meaning] = found
    if meaning.grid.noun != "a matrix":
        source.check_skipped(meaning.grid.size[1], meaning.grid.symbols)
    words, remarks = wording.reading(meaning, source), wording.remarks(meaning)
    return meaning.sheet()._replace(words=words, remarks=remarks)


def _narrowed(grids: Sequence[Grid], source: Source, framed: bool | None) -> Sequence[Grid]:
    """The grids that agree with what the user has said, and with the size of a layout's board."""
    sized = [grid for grid in grids if grid.size == source.size]
    grids = sized or grids
    if framed is not None:
        grids = [grid for grid in grids if bool(grid.left_out) == framed] or grids
        most = max(grid.left_out.count(" and ") for grid in grids)
        grids = [grid for grid in grids if grid.left_out.count(" and ") == most]
    if source.legend.role(BLANK):
        return [replace(grid, doubt="") for grid in grids if grid.has_blanks] or grids
    if sized:
        return [replace(grid, doubt="") for grid in grids]
    if framed is False:
        grids = [_doubting_blanks(grid) for grid in grids]
    return grids if framed is None else [grid for grid in grids if not grid.doubt] or grids


def _doubting_blanks(grid: Grid) -> Grid:
    """A style that the user names has no blanks, unless bars or commas show them to be cells."""
    if grid.has_blanks and grid.kind in TEXT and not grid.doubt:
        return replace(grid, doubt="its rows have blanks in them")
    return grid


def _header_or_row(found: list[Meaning]) -> list[Meaning]:
    """Drops one side where a line of numbers fits as a header and as a row, if anything tells.

    A known style tells, and so does a line that is written unlike the rows below it.
    """
    plain = [way for way in found if way.grid.header == Header.NONE]
    headed = [way for way in found if way.grid.header != Header.NONE]
    known = {way.grid for way in headed if way.style and way.style.headers}
    headed = [way for way in headed if way.grid in known] or headed
    if not headed or not plain:
        return headed or plain
    grid = headed[0].grid
    has_times_sign = grid.header in (Header.SIDES, Header.PRODUCT)
    has_spaces = grid.header in (Header.PAIR, Header.TRIPLE)
    is_unlike_rows = (
        "x" not in grid.keys if has_times_sign else has_spaces and grid.kind == Kind.PACKED
    )
    if not any(way.style for way in plain):
        return headed if known or is_unlike_rows else headed + plain
    if is_unlike_rows and headed[0].is_layout:
        return headed
    return headed + plain if known or is_unlike_rows or has_times_sign else plain
