"""Splits lines into cells, and tells the blanks that are cells from those that only space them.

There are two ways to split. In *words*, white space means nothing. In *columns*, the cells stand
at a fixed distance, the pitch, and a blank in a cell's place is a cell.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import reduce
from itertools import pairwise
from math import gcd
from sys import intern

from mineproof.base import limits
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.conventions import CLUES, MARKS, MOST_UNKNOWN, is_known, key, may_hide
from mineproof.formats.grids.grid import Grid, Kind, grid_of
from mineproof.formats.legend import BLANK, ZERO, Legend
from mineproof.formats.lines import Line, stripped

SYMBOL = re.compile(r"\S")
WIDE_CELL = re.compile(r"-\d{1,3}|[1-9]\d|[-+]?\d{1,2}\.\d\S*+|[*f]\d|[a-z]{3,7}", re.IGNORECASE)
FEWEST_FOR_A_PITCH = 6
"""Fewer symbols than this may stand in every second column by chance."""
SAMPLED_ROWS = 50
SPACING_OR_CELLS = "its blanks may be cells or spacing"


class Ends(Enum):
    """What marks the ends of the rows. If something does, blanks there were put on purpose."""

    OPEN = auto()
    BARS = auto()
    QUOTES = auto()


def grids(lines: Sequence[Line], legend: Legend, ends: Ends = Ends.OPEN) -> list[Grid]:
    """The rectangle in words, the one in columns, or both if either may be meant."""
    if not any(BLANK in line.text for line in lines):
        return _in_words(lines, legend, ends)
    columns = _in_columns(lines, legend, ends)
    try:
        words = _in_words(lines, legend, ends)
    except InputError as error:
        if columns is None or not _could_be_meant(columns, legend):
            raise
        return [
            replace(columns, doubt=str(error)) if columns.doubt == SPACING_OR_CELLS else columns
        ]
    if columns is None or (
        legend.role(BLANK) is None and not _rivals(columns, words[0], lines, ends)
    ):
        return words
    if ends == Ends.QUOTES and not columns.doubt and _is_exercism(columns):
        return [columns]
    if ends == Ends.BARS and not columns.doubt and not _is_padded(columns):
        return [columns]
    return [replace(columns, doubt=SPACING_OR_CELLS), *words]


def _in_words(lines: Sequence[Line], legend: Legend, ends: Ends) -> list[Grid]:
    """A row is one word with a character for each cell, or has a word for each cell."""
    lines = stripped(lines)

    def is_wide(word: str) -> bool:
        if ends == Ends.QUOTES or not WIDE_CELL.fullmatch(word):
            return legend.role(word) is not None
        return not word.isalpha() or is_known(word) or legend.role(word) is not None

    def cells(line: Line) -> Sequence[str]:
        words = line.text.split(maxsplit=limits.MAX_GRID_CELLS)
        limits.check_grid(1, len(words))
        packed = "".join(words)
        if len(words) in (1, len(packed)):
            return packed
        for word in dict.fromkeys(words):
            if len(word) > 1 and not is_wide(word):
                raise line.error(f"{quoted(word)} is not a cell")
        return list(map(intern, words))

    if all(len(line.text) < 30 and is_known(line.text) for line in lines) and any(
        key(line.text) == "-1" for line in lines
    ):
        # A lone column of numbers has no spaces to show that -1 is one cell.
        column = grid_of(lines, lambda line: [line.text], Kind.FIELDS)
        if any(len(line.text) != 2 for line in lines):
            return [column]
        return [replace(column, noun="a table"), grid_of(lines, cells, Kind.PACKED)]
    grid = grid_of(lines, cells, Kind.PACKED)
    if not all(isinstance(row, str) for row in grid.rows):
        return [replace(grid, kind=Kind.FIELDS)]
    is_spaced = grid.size[1] == 1 or any(len(line.text) > grid.size[1] for line in lines)
    return [replace(grid, kind=Kind.SPACED) if is_spaced else grid]


def _in_columns(lines: Sequence[Line], legend: Legend, ends: Ends) -> Grid | None:
    """The rectangle in which blanks are cells, if there are any such blanks."""
    filled = [line.text for line in lines if line.text.strip()]
    if not filled:
        return grid_of(lines, lambda line: line.text, Kind.PACKED) if ends != Ends.OPEN else None
    if sum(map(_count, filled)) > limits.MAX_GRID_CELLS:
        return None
    if any("\t" in text.lstrip("\t") for text in filled):
        return None
    indent = min(len(text) - len(text.lstrip()) for text in filled)
    longest = max(map(len, filled))
    is_even = all(len(text) == longest for text in filled)
    if ends == Ends.OPEN:
        lines = _with_blank_rows(lines, longest if is_even else None)
        is_even = is_even and all(len(line.text) == longest for line in lines)

    pitch = _pitch([text[indent:] for text in filled])
    only_mines = not any(text.strip("* ") for text in filled)
    if only_mines and (ends != Ends.OPEN or any("  " in line.text[indent:] for line in lines)):
        pitch = 1
    if ends == Ends.QUOTES and pitch > 2 and legend.role(BLANK):
        pitch = 1  # Nobody pads the cells of a string so widely.
    start = indent if ends == Ends.OPEN else indent % pitch
    end = longest if is_even else max(len(text.rstrip()) for text in filled)
    if ends == Ends.BARS and pitch > 1:
        end -= start
    if len(lines) * len(range(start, end, pitch)) > limits.MAX_GRID_CELLS:
        return None
    kind = Kind.PACKED if pitch == 1 else Kind.SPACED
    grid = grid_of(lines, lambda line: line.text.ljust(end)[start:end:pitch], kind)
    if not grid.has_blanks:
        return None
    if ends == Ends.OPEN and all(row[-1] == BLANK for row in grid.rows):
        return replace(grid, doubt="every line ends in a space, which may be stray")
    symbols = sum(len(row) - row.count(BLANK) for row in grid.rows)
    is_sure = is_even and (pitch == 1 or symbols >= FEWEST_FOR_A_PITCH)
    # Blanks that only ever fill whole columns may set blocks of cells apart.
    if pitch == 1 and not _is_exercism(grid) and ends != Ends.BARS:
        is_sure = is_sure and not _only_blank_columns(grid)
    return grid if is_sure else replace(grid, doubt=SPACING_OR_CELLS)


def _with_blank_rows(lines: Sequence[Line], width: int | None) -> list[Line]:
    """A line of blanks is a row if it is as long as the others, or is a gap in a run of rows."""
    filled = [line for line in lines if line.text.strip()]
    rows = {line.number: line for line in lines if line.text.strip() or len(line.text) == width}
    gaps = [after.number - before.number - 1 for before, after in pairwise(filled)]
    if any(BLANK in line.text.strip() for line in filled) and 0 in gaps:
        for line in lines:
            if filled[0].number < line.number < filled[-1].number:
                rows.setdefault(line.number, line)
    return sorted(rows.values())


def _pitch(texts: list[str]) -> int:
    """The longest step from the first column that misses no symbol."""
    pitch = 0
    for text in texts:
        if not pitch or _count(text[::pitch]) < _count(text):
            pitch = reduce(gcd, (found.start() for found in SYMBOL.finditer(text)), pitch)
        if pitch == 1:
            break
    return pitch or 1


def _count(text: str) -> int:
    return len(text) - text.count(BLANK)


def _could_be_meant(columns: Grid, legend: Legend) -> bool:
    """Rows of different lengths, or a line of prose, are no reason to think of blank cells."""
    unknown = [s for s in columns.symbols if not (is_known(s) or legend.role(s))]
    if len(unknown) >= MOST_UNKNOWN:
        return False
    shows_blanks = any(BLANK in "".join(row).rstrip() for row in columns.rows)
    return not columns.doubt or shows_blanks or legend.role(BLANK) is not None


def _rivals(columns: Grid, words: Grid, lines: Sequence[Line], ends: Ends) -> bool:
    """Whether blanks that can be read as untidy spacing may be cells all the same."""
    has_zero = ZERO in words.keys or any(key(s) in ("10", "-1") for s in words.symbols)
    hiding = set(filter(may_hide, words.keys)) - MARKS
    has_hidden, has_role = bool(hiding), not has_zero or hiding <= {"x"}
    if words.kind == Kind.FIELDS and not all(set(s) <= CLUES | {"*"} for s in words.symbols):
        return False
    inner = ["".join(row).rstrip() for row in columns.rows]
    if all(BLANK not in row and row for row in inner) and len(set(map(len, inner))) == 1:
        # Spaces end every line. They are likely to be stray, unless something closes the line.
        if ends != Ends.OPEN:
            return has_role or not has_hidden
        return not has_zero and not has_hidden and "*" in words.keys
    indents = [len(row) - len(row.lstrip()) for row in inner if row]
    has_inner_blanks = any(BLANK in row.lstrip() for row in inner)
    is_pasted = len(indents) > 2 and indents[0] < indents[1] and len(set(indents[1:])) == 1
    is_even = len({len(line.text) for line in lines if line.text.strip()}) == 1
    if is_pasted and not (has_inner_blanks or is_even):
        return False  # A paste began after the first row's indentation.
    if not has_hidden:
        return True
    if columns.kind == Kind.PACKED:
        return is_even and has_role and any(re.search(r"\S\S", row) for row in inner)
    return has_inner_blanks or (is_even and has_role)


def _is_exercism(grid: Grid) -> bool:
    return grid.keys <= CLUES | {"*", BLANK}


def _is_padded(grid: Grid) -> bool:
    return all(row[0] == row[-1] == BLANK for row in grid.rows)


def _only_blank_columns(grid: Grid) -> bool:
    return len({SYMBOL.sub("x", "".join(row)) for row in grid.rows}) == 1


def refuse_hexagons(lines: Sequence[Line]) -> None:
    """Spaced rows, each half a cell to the side of the one above, are how people type hexagons."""
    lines = [line for line in lines[:SAMPLED_ROWS] if line.text.strip()]
    if len(lines) > 3 and lines[0].text.replace(" ", "").isdigit():  # It may be a header.
        lines = lines[1:]
    rows = stripped(lines)
    indents = [len(line.text) - len(line.text.lstrip()) for line in lines]
    shifts = {abs(after - before) for before, after in pairwise(indents)}
    if len(rows) > 2 and len(shifts) == 1 and (shift := shifts.pop()):
        spaced = re.compile(rf"\S(?: {{{2 * shift - 1}}}\S)++")
        if all(spaced.fullmatch(row.text) for row in rows):
            raise rows[1].error("the rows are staggered, and a hexagonal board is not read")
