"""A spreadsheet's export: a matrix with commas, semicolons, tabs or spaces between its cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from mineproof.base import limits
from mineproof.formats.dialects import matrix
from mineproof.formats.dialects.matrix import EMPTY, MINUS_ONE
from mineproof.formats.sheet import Sheet, rectangle
from mineproof.formats.source import CELL_FIELD, Line, Source

Record = tuple[Line, list[str]]

SUFFIXES = (".csv", ".tsv")
WIDE_CELL = re.compile(r"(?<!\S)(?:-1|1[0-8]|-?\d\.\d\S*+|nan|null|none)(?!\S)")
LONE_DOT = re.compile(r"\.(?<!\d\.)")
CLUE_LIST = re.compile(
    r"\W*+(?:rows?|[rxy])\W++(?:col(?:umn)?s?|[cxy])[\"\s]*+[,;\t]", re.IGNORECASE
)
SHORTEST_NUMBERED_HEADER = 4
"""A real board's top row may well be 0, 1, 2."""


def claims(source: Source) -> bool:
    body = source.body
    if matrix.claims(source):
        return False
    if "," in body or ";" in body or source.suffix in SUFFIXES:
        return True
    if "x" in body or "#" in body or LONE_DOT.search(body):
        return False
    if "\t" in body or '"' in body or ((" " in body or "-1" in body) and WIDE_CELL.search(body)):
        return True
    # With one cell a row at most, tabs at the ends are empty cells and not indentation.
    tabbed = any("\t" in line.text for line in source.lines)
    return tabbed and all(CELL_FIELD.fullmatch(row.text) for row in source.rows)


def claims_labelled(source: Source) -> bool:
    """Its rows or columns look numbered, as pandas and spreadsheets label them."""
    return claims(source) and any(_labels(source))


def read(source: Source, minus_one: str = "?") -> Sheet:
    return _sheet(source, _records(source), minus_one)


def read_labelled(source: Source) -> Sheet:
    header, index = _labels(source)
    records = islice(_records(source), header or not index, None)
    return _sheet(source, ((line, fields[index:]) for line, fields in records), "?")


def write_csv(sheet: Sheet) -> list[str]:
    return sheet.spelt({}, ",")


def write_tsv(sheet: Sheet) -> list[str]:
    return sheet.spelt({}, "\t")


def _sheet(source: Source, records: Iterable[Record], minus_one: str) -> Sheet:
    for line in (*source.titles, *source.lines[:1]):
        if CLUE_LIST.match(line.text):
            raise line.error("this is a list of cells; give a matrix, or the clues as JSON")

    def read_row(line: Line, fields: list[str]) -> tuple[str, str]:
        place = f"line {line.number}"
        return place, matrix.symbols(fields, lambda index: f"{place}, field {index + 1}")

    rows = rectangle(read_row(*record) for record in records)
    if (inner := _without_margin(rows)) != rows:
        return matrix.settled(inner, minus_one, ("left out the empty cells around the board",))
    if gap := _doubtful_gap(source, rows):
        raise gap.error("this empty row may be a gap or hidden cells; delete it, or fill it with ?")
    return matrix.settled(rows, minus_one)


def _doubtful_gap(source: Source, rows: list[str]) -> Line | None:
    """An empty row below a title in the spreadsheet itself, or a blank line in a lone column."""
    title = source.titles[-1].text if source.titles else ""
    is_padded = title.endswith((",", ";", "\t", '""')) and not title.startswith("sep=")
    if is_padded and not rows[0].strip():
        return source.lines[0]
    if len(rows[0]) == 1:
        above = source.head[-1].number if source.head else 0
        for number, line in enumerate(source.lines, above + 1):
            if line.number != number:
                return Line(number, "")
    return None


def _without_margin(rows: list[str]) -> list[str]:
    """Empty cells are hidden, unless they only frame a board that marks its hidden cells."""
    filled = [index for index, row in enumerate(rows) if row.strip()]
    if not any("?" in row or MINUS_ONE in row for row in rows):
        return rows
    top = rows[filled[0]]
    left, right = len(top) - len(top.lstrip()), len(top.rstrip())
    framed = rows[filled[0] : filled[-1] + 1]
    if any(EMPTY in row[left:right] or row.strip() != row[left:right] for row in framed):
        return rows
    return [row[left:right] for row in framed]


def _separator(source: Source) -> str | None:
    """`None` is any white space. Beside semicolons, a comma is a decimal point."""
    for separator in ";,":
        if separator in source.body:
            return separator
    return "\t" if any("\t" in line.text for line in source.lines) else None


def _records(source: Source) -> Iterator[Record]:
    separator = _separator(source)
    for line in source.lines if separator == "\t" else source.rows:
        yield line, _fields(line, separator)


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


def _labels(source: Source) -> tuple[bool, bool]:
    """Whether the first line labels the columns, and whether the first field numbers the rows."""
    records = [[field.strip() for field in fields] for _, fields in islice(_records(source), 20)]
    if len(records) < 2 or len(records[0]) < 2:
        return False, False
    top, side = records[0], [fields[0] for fields in records]
    corner, *others = top
    numbered = not corner and len(others) > 1 and _counts_up(others) and side[1] == others[0]
    if (numbered or _are_names(top if corner else others)) and _counts_up(side[1:]):
        return True, True
    if _are_names(top):
        return True, False
    if source.titles:  # a header in words has been taken for a title already
        header = _fields(source.titles[-1], _separator(source))
        if len(header) == len(top) and all(header[1:]):
            return False, _counts_up(side)
    # pandas writes floats below its whole-numbered header.
    telling = len(top) >= SHORTEST_NUMBERED_HEADER or ".0" in source.body
    return telling and corner == "0" and _counts_up(top), False


def _are_names(fields: list[str]) -> bool:
    """Labels differ from each other, which a row of some unknown symbol does not."""
    are_words = all(field[:1].isalpha() for field in fields)
    are_cells = any(map(CELL_FIELD.fullmatch, fields[:2]))  # column F may come later
    return are_words and not are_cells and len(set(fields)) == len(fields)


def _counts_up(fields: list[str]) -> bool:
    return any(all(field == str(n) for n, field in enumerate(fields, start)) for start in (0, 1))
