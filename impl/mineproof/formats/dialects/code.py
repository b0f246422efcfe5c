"""A matrix in JSON, in a program, or in the data file of a constraint language.

All of these are a few named numbers and one list of rows. `matrix_search` finds the list.
"""

import re
from dataclasses import replace

from mineproof.base import jsontext, limits
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.dialects import literals, matrix
from mineproof.formats.dialects.matrix_search import (
    AMPL_TABLE,
    BOARD_NAME,
    MINIZINC,
    Found,
    find_matrices,
)
from mineproof.formats.dialects.named_numbers import NamedNumbers
from mineproof.formats.grids import choice, frames
from mineproof.formats.grids.grid import Grid
from mineproof.formats.grids.styles import Style
from mineproof.formats.legend import HIDDEN, MINE, SAFE, option_for
from mineproof.formats.lines import check_lines, is_over_a_limit, line_at, with_total
from mineproof.formats.lookalikes import plain
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source

LIST_OF_ROWS = re.compile(
    r"""[\[{(] \s*+ (?: (?:[\w.:!&<>]++\s*+){0,2}+ [\[{(] | ["'] ) | (?:=|\bbe) \s*+ [\[{]
      | array2d""",
    re.VERBOSE,
)
CELLS_NAME = re.compile(r"mines|bombs|clues|hints|flags|coord|positions|locations", re.IGNORECASE)
OTHER_SHAPE = re.compile(
    r"""(?:topology|shape|tiling|type)["']?\s*+[:=]\s*+["']?((?:hex|tri|tor[ou]|cub)\w*+)""",
    re.IGNORECASE,
)


def is_minizinc(source: Source) -> bool:
    return "=" in source.text and bool(MINIZINC.search(source.text))


def claims(source: Source) -> bool:
    """Brackets in a title above a grid do not count, and nor do those around single cells."""
    if source.opening == "[" and re.match(r"\s*+\[\s*+[\[\"'(]", source.rest):
        return True
    if "param" in source.text and AMPL_TABLE.search(source.text):
        return True
    if source.opening != "[" and not (
        any(bracket in source.text for bracket in "[{(") and LIST_OF_ROWS.search(source.text)
    ):
        return False
    if any(frames.has_boxes(line) for line in source.rows[-2:]):
        return False
    if source.opening == "[" and len(source.rows) > 1 and "," not in source.body:
        return not all(re.match(r"\[ ?\w++\] *+\S", line.text) for line in source.rows[-2:])
    outside_titles = source.body + "".join(line.text for line in source.foot)
    return not source.rows or any(bracket in outside_titles for bracket in "[]{})")


def read(source: Source, named: Style | None = None) -> Sheet:
    """Plain JSON takes a quicker way, and JSON's complaint stands if no list is found."""
    complaint = None
    if source.opening == "[":
        limits.check_grid(1, source.rest.count(",") + 1 - source.rest.count("]"))
        try:
            value = jsontext.parse(source.rest, allow_nan=True)
        except InputError as error:
            if is_over_a_limit(error):
                raise
            complaint = None if any("[" in line.text for line in source.titles) else error
        else:
            if not any("=" in line.text and re.search(r"\d", line.text) for line in source.titles):
                sheet = _sheet(matrix.grids(value, source), source, named)
                sheet = sheet._replace(remarks=(*sheet.remarks, *source.remarks()))
                return sheet._replace(total=with_total(sheet.total, source.total()))
    sheet = _from_program(source, named, complaint)
    stated = source.total() if source.opening == "[" else None
    return sheet._replace(total=with_total(sheet.total, stated))


def _sheet(grids: list[Grid], source: Source, named: Style | None) -> Sheet:
    return choice.read(grids, source, named, None if named is None else False)


def _from_program(source: Source, named: Style | None, complaint: InputError | None) -> Sheet:
    check_lines(source.text)
    text = literals.without_comments(plain(source.text))
    if shape := OTHER_SHAPE.search(text):
        cause = f"the board is {quoted(shape[1])}, and only grids of squares are read"
        raise line_at(text, shape.start()).error(cause)
    numbers = NamedNumbers(text)
    if not (every := find_matrices(text, numbers)):
        raise complaint or InputError("it holds brackets, but no list of rows")
    found = _the_board(every, text)
    place = line_at(text, found.start)
    try:
        _check(found)
        grids = [numbers.applied(grid) for grid in matrix.grids(found.rows, source)]
        if not (source.is_layout or source.legend.entries or is_minizinc(source)):
            _check_not_layout(grids[0], named)
    except InputError as error:
        raise place.error(str(error)) from None
    if every[1:]:
        remark = f"took the matrix on line {place.number}, and left out the others"
        grids = [replace(grid, remarks=(remark,)) for grid in grids]
    return _sheet(grids, source, named)


def _check(found: Found) -> None:
    if found.fault:
        raise InputError(found.fault)
    has_such_a_name = CELLS_NAME.search(found.lead) and not BOARD_NAME.search(found.lead)
    if has_such_a_name and len(found.rows[0]) in (2, 3):
        raise InputError("this is a list of cells; give a matrix, or the clues as JSON")


def _check_not_layout(grid: Grid, named: Style | None) -> None:
    """Programs often lay their mines as -1 in a matrix of zeros."""
    if grid.keys == {"0", "-1"} and not grid.defined and (not named or named.name == "minizinc"):
        options = (option_for(roles) for roles in ({"-1": HIDDEN}, {"-1": MINE, "0": SAFE}))
        raise InputError(f"it may be a position or a layout; pass {' or '.join(options)}")


def _the_board(every: list[Found], text: str) -> Found:
    """Of several matrices, just one may have a name that a board would have."""
    first, *others = (
        [found for found in every if re.search(r"\bgame\s*+=", found.lead)]
        or [found for found in every if BOARD_NAME.search(found.lead)]
        or every
    )
    if others:
        cause = f"a second board starts, after that on line {line_at(text, first.start).number}"
        raise line_at(text, others[0].start).error(cause)
    return first
