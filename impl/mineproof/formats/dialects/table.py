"""A spreadsheet's export: a matrix with commas, semicolons, tabs or spaces between its cells."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from sys import intern

from mineproof.base import limits
from mineproof.formats.conventions import is_known, may_hide
from mineproof.formats.grids import choice, headers
from mineproof.formats.grids.frames import QUOTED_ROW
from mineproof.formats.grids.grid import Grid, Kind, grid_of
from mineproof.formats.grids.labels import FEWEST_TO_DOUBT, are_labels, cannot_be_cells
from mineproof.formats.grids.styles import Style
from mineproof.formats.legend import BLANK
from mineproof.formats.lines import Line
from mineproof.formats.prose import CELL_FIELD
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source

SUFFIXES = (".csv", ".tsv")
SIZE_WITH_COMMAS = re.compile(r"\d++(?:[,;] ?\d++){1,2}\n(?:\d++\n)?(?=[^\n]{2})")
LONE_DOT = re.compile(r"\.(?<!\d\.)")
CLUE_LIST = re.compile(
    r"\W*+(rows?|[rxy])\W++(?!\1)(?:col(?:umn)?s?|[cxy])[\"\s]*+[,;\t]", re.IGNORECASE
)
SAMPLED_ROWS = 20
SHORTEST_NUMBERED_HEADER = 4
"""A real board's top row may well be 0, 1, 2."""


def claims(source: Source) -> bool:
    """Commas in a header or after rows in quotes make no table, and nor do tabs that only space."""
    if source.suffix in SUFFIXES:
        return True
    header = SIZE_WITH_COMMAS.match(source.body)
    body = source.body[header.end() :] if header else source.body
    rows = [QUOTED_ROW.fullmatch(row.text) for row in source.rows[:SAMPLED_ROWS]]
    if all(rows) and not all(row and is_known(row[2]) for row in rows):
        return False
    if "," in body or ";" in body or '"' in body:
        return True
    if "\t" in body:
        has_empty_cells = len(set(re.findall("\t+", body))) > 1
        return has_empty_cells or not ("x" in body or "#" in body or LONE_DOT.search(body))
    # With one cell a row at most, tabs at the ends are empty cells and not indentation.
    tabbed = any("\t" in line.text for line in source.lines)
    return tabbed and all(CELL_FIELD.fullmatch(row.text) for row in source.rows)


def read(source: Source, named: Style | None = None, labelled: bool | None = None) -> Sheet:
    """`labelled` says whether the table has labels, where the user has settled that."""
    for line in (*source.titles, *source.lines[:1]):
        if CLUE_LIST.match(line.text):
            raise line.error("this is a list of cells; give a matrix, or the clues as JSON")
    separator = _separator(source)
    lines = source.lines if separator == "\t" else source.rows
    found = headers.grids(lines, partial(_grids, source, separator, labelled))
    return choice.read(found, source, named, labelled)


def _grids(
    source: Source, separator: str | None, labelled: bool | None, lines: Sequence[Line]
) -> list[Grid]:
    """The table as it stands, or without its labels, or both if either may be meant."""

    def part(top: int, left: int) -> Grid:
        below = lines[top:]
        grid = grid_of(below, lambda line: _cells(line, separator)[left:], Kind.FIELDS)
        grid = replace(
            grid,
            noun="a table",
            place=lambda r, c: f"line {below[r].number}, field {left + c + 1}",
            left_out="the labels" if top or left else "",
        )
        if (inner := _without_margin(grid)) is not grid:
            return inner
        if gap := _doubtful_gap(source, grid.rows):
            cause = "this empty row may be a gap or hidden cells; delete it, or fill it with ?"
            raise gap.error(cause)
        return grid

    records = [_cells(line, separator) for line in lines[:SAMPLED_ROWS]]
    top, left = _labels(source, records, separator)
    if labelled:
        return [part(top or not left, left)]
    if labelled is False or not (top or left):
        return [part(0, 0)]
    labels = [*(records[0][left:] if top else []), *(fields[0] for fields in records[top:] if left)]
    return [part(top, left)] if cannot_be_cells(labels) else [part(0, 0), part(top, left)]


def _doubtful_gap(source: Source, rows: Sequence[Sequence[str]]) -> Line | None:
    """An empty row below a title in the spreadsheet itself, or a blank line in a lone column."""
    title = source.titles[-1].text if source.titles else ""
    is_padded = title.endswith((",", ";", "\t", '""')) and not title.startswith("sep=")
    if is_padded and set(rows[0]) == {BLANK}:
        return source.lines[0]
    if len(rows[0]) == 1:
        above = source.head[-1].number if source.head else 0
        for number, line in enumerate(source.lines, above + 1):
            if line.number != number:
                return Line(number, "")
    return None


def _without_margin(grid: Grid) -> Grid:
    """Empty cells are hidden, unless they only frame a board that marks its hidden cells."""
    if not grid.has_blanks or not any(map(may_hide, grid.keys - {BLANK})):
        return grid
    rows = grid.translated({symbol: symbol if symbol == BLANK else "x" for symbol in grid.symbols})
    filled = [index for index, row in enumerate(rows) if row.strip()]
    top, bottom = filled[0], filled[-1] + 1
    if len(set(rows[top:bottom])) > 1 or BLANK in rows[top].strip():
        return grid
    if grid.keys.isdisjoint({"?", "-1", "10", "18", "null", "none", "nan"}):
        return replace(grid, doubt="the empty cells around the board may be a margin to delete")
    left, right = rows[top].index("x"), len(rows[top].rstrip())
    return replace(
        grid,
        rows=[row[left:right] for row in grid.rows[top:bottom]],
        place=lambda r, c: grid.place(top + r, left + c),
        remarks=("left out the empty cells around the board",),
    )


def _separator(source: Source) -> str | None:
    """`None` is any white space. Beside semicolons, a comma is a decimal point."""
    for separator in ";,":
        if separator in source.body:
            return separator
    return "\t" if any("\t" in line.text for line in source.lines) else None


def _cells(line: Line, separator: str | None) -> list[str]:
    return [intern(field.strip() or BLANK) for field in _fields(line, separator)]


def _fields(line: Line, separator: str | None) -> list[str]:
    limits.check_grid(1, line.text.count(separator) + 1 if separator else 1)
    if '"' not in line.text:
        return line.text.split(separator, limits.MAX_GRID_CELLS)
    try:
        reader = csv.reader(
            [line.text], delimiter=separator or " ", skipinitialspace=True, strict=True
        )
        return next(reader)
    except (csv.Error, ValueError) as error:
        raise line.error(f"broken quotes ({error})") from None


def _labels(source: Source, records: list[list[str]], separator: str | None) -> tuple[bool, bool]:
    """Whether the first line labels the columns, and whether the first field labels the rows."""
    if len(records) < 2 or len(records[0]) < 2:
        return False, False
    top, side = records[0], [fields[0] for fields in records]
    corner, *others = top
    is_numbered = corner == BLANK and are_labels(others)
    is_named = _are_names(others if corner == BLANK else top)
    starts_alike = side[1] in (others[0], "A", "a") or len(side) + len(top) > 2 * FEWEST_TO_DOUBT
    if (is_named or (is_numbered and starts_alike)) and _counts_up(side[1:]):
        return True, True
    if _are_names(top):
        return True, False
    if source.titles:  # A header in words has been taken for a title already.
        header = _fields(source.titles[-1], separator)
        if len(header) == len(top) and all(header[1:]):
            return False, _counts_up(side)
    if len(top) > FEWEST_TO_DOUBT and are_labels(others) and are_labels(side[1:]):
        return True, True
    # pandas writes floats below its whole-numbered header.
    from_zero = corner == "0" and (len(top) >= SHORTEST_NUMBERED_HEADER or ".0" in source.body)
    if (from_zero or len(top) >= FEWEST_TO_DOUBT) and are_labels(top):
        return True, False
    return False, len(side) >= FEWEST_TO_DOUBT and are_labels(side)


def _are_names(fields: list[str]) -> bool:
    """Labels differ from each other, which a row of some unknown symbol does not."""
    are_words = all(field[:1].isalpha() for field in fields)
    are_cells = any(map(CELL_FIELD.fullmatch, fields[:2])) or all(map(is_known, fields))
    return (
        are_words
        and not are_cells
        and len(set(fields)) == len(fields)
        and (are_labels(fields) or any(len(field) > 1 for field in fields))
    )


def _counts_up(fields: list[str]) -> bool:
    return fields in (["0"], ["1"]) or are_labels(fields)
