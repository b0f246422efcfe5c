"""Sets apart a size or a total that stands on a line of its own."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from mineproof.errors import InputError
from mineproof.formats.grids.grid import Grid, Header, Kind
from mineproof.formats.lines import Line, stripped
from mineproof.formats.sheet import wrong_size

Finder = Callable[[Sequence[Line]], list[Grid]]

NUMBERS = re.compile(r"\s*+\d++(?:(?:\s*+[x×,;]\s*+|\s++)\d++){0,2}\s*+", re.IGNORECASE | re.ASCII)
TOTAL = re.compile(r"\s*+(?:0|[1-9]\d{0,7})\s*+", re.ASCII)
MOST_NUMBERS = 3
COULD_BE_A_ROW = (Header.TWO_LINES, Header.PAIR, Header.TRIPLE, Header.PRODUCT, Header.SIDES)
"""The headers that are common enough to be thought of where their lines also fit as rows."""


def grids(
    lines: Sequence[Line], find: Finder, may_end_in_total: bool = False, is_expected: bool = False
) -> list[Grid]:
    """The rectangles that `find` sees in all the lines, and in those inside a header that fits.

    `is_expected` says that the user has told of a header.
    """
    if sized := _without_comments(lines, find):
        return sized
    headed, complaint = _below_headers(lines, find)
    try:
        plain = find(lines)
    except InputError as error:
        plain, complaint = [], complaint or error
    has_gaps = any("  " in line.text.strip() for line in lines[:MOST_NUMBERS])
    if headed and not (headed[0].has_blanks or has_gaps):  # The spaces of a header are not cells.
        plain = [grid for grid in plain if not grid.has_blanks or grid.kind == Kind.FIELDS]
    if any(not grid.doubt for grid in plain):
        return [grid for grid in headed if is_expected or grid.header in COULD_BE_A_ROW] + plain
    if headed:
        headed = [_size_or_total(grid, lines, is_expected) for grid in headed]
        could_be_a_row = headed[0].header == Header.TOTAL and headed[0].doubt
        return headed + plain if could_be_a_row else headed
    if may_end_in_total and (totalled := _above_total(lines, find)):
        return totalled
    if complaint:
        raise complaint
    return plain


def _without_comments(lines: Sequence[Line], find: Finder) -> list[Grid]:
    """With a size on two lines, as hakank has it, a comment need not be in words."""
    data = [line for line in lines if not line.text.lstrip().startswith(("#", "%"))]
    if len(data) == len(lines):
        return []
    return [grid for grid in _below_headers(data, find)[0] if grid.header == Header.TWO_LINES]


def _below_headers(lines: Sequence[Line], find: Finder) -> tuple[list[Grid], InputError | None]:
    """The grids under each header that fits, and what is wrong with a size that does not."""
    filled = list(islice((line for line in lines if line.text.strip()), MOST_NUMBERS + 1))
    head = list(takewhile(lambda line: NUMBERS.fullmatch(line.text), filled[:-1]))
    found: list[Grid] = []
    complaint = None
    for count in range(1, len(head) + 1):
        header = head[:count]
        body = lines[lines.index(header[-1]) + 1 :]
        texts = [text for line in header for text in re.findall(r"\d+", line.text)]
        if len(texts) > MOST_NUMBERS or any(re.match(r"0\d", text) for text in texts):
            break
        numbers = [header[0].natural(text) for text in texts]
        form = _form(header, len(numbers))
        if form == Header.PAIR and len(body) == numbers[0] + 1 and body[-1].text == "0 0":
            body = body[:-1]  # Contest input ends so.
        if form == Header.PAIR:
            _check_one_board(body, *numbers)
        if form == Header.TOTAL and len(header[0].text) == len(filled[1].text):
            continue  # It is as long as a row.
        try:
            below = find(body)
        except InputError as error:
            if len(numbers) > 1 and len(header[-1].text.split()) != len(filled[count].text.split()):
                complaint = error
            continue
        found += filter(None, (_fitted(grid, form, numbers, header) for grid in below))
        if len(numbers) > 1 and not re.search("[,;]", header[0].text):
            height, width = numbers[1::-1] if form == Header.PRODUCT else numbers[:2]
            complaint = wrong_size(below[0].size, height, width, header[0])
    return [grid for grid in found if grid.header != Header.TOTAL] or found, complaint


def _check_one_board(body: Sequence[Line], height: int, width: int) -> None:
    """Contest input has many boards in a file, each below its own size."""
    lines = stripped(body[: 2 * height + 4])
    rows, rest = [line.text for line in lines[:height]], lines[height:]
    is_whole = rows and all(len(row) == width and " " not in row for row in rows)
    if is_whole and rest[1:] and re.fullmatch(r"\d++ \d++", rest[0].text):
        raise rest[0].error("a second board starts")


def _form(header: list[Line], numbers: int) -> Header:
    text = header[0].text.lower()
    if numbers == 1:
        return Header.TOTAL
    if len(header) > 1:
        return Header.TWO_LINES if len(header) == numbers == 2 else Header.OTHER_SIZE
    if len(text.split()) == numbers and "".join(text.split()).isdigit():
        return Header.PAIR if numbers == 2 else Header.TRIPLE
    return {1: Header.SIDES, 2: Header.PRODUCT}.get(text.count("x"), Header.OTHER_SIZE)


def _fitted(grid: Grid, form: Header, numbers: list[int], header: list[Line]) -> Grid | None:
    """The grid with this header, if the numbers are its size, its total, or both."""
    height, width = grid.size
    sides, rest = numbers[:2], numbers[2:]
    if form == Header.TOTAL:
        fits, rest = numbers[0] <= height * width, numbers
    elif form == Header.PRODUCT:
        fits = sides == [width, height]
    elif sides == [height, width]:
        fits = True
    elif sides == [width, height]:
        fits, form = True, form if form == Header.SIDES else Header.OTHER_SIZE
    else:
        fits = False
    if not fits:
        return None
    if grid.left_out == "the labels" and form in (
        Header.PAIR,
        Header.TRIPLE,
    ):  # janko's files have no labels.
        form = Header.OTHER_SIZE
    left_out = " and ".join(filter(None, [f"the header on line {header[0].number}", grid.left_out]))
    return replace(grid, header=form, total=rest[0] if rest else None, left_out=left_out)


def _above_total(lines: Sequence[Line], find: Finder) -> list[Grid]:
    """The last line may be a total, if it is too short to be a row."""
    if (
        len(lines) < 3
        or not TOTAL.fullmatch(lines[-1].text)
        or len(lines[-1].text) == len(lines[-2].text)
    ):
        return []
    try:
        above = grids(lines[:-1], find)
    except InputError:
        return []
    total = int(lines[-1].text)
    return [
        replace(grid, total=total, remarks=(*grid.remarks, f"line {lines[-1].number} is the total"))
        for grid in above
        if grid.total is None and not grid.doubt and total <= grid.size[0] * grid.size[1]
    ]


def _size_or_total(grid: Grid, lines: Sequence[Line], is_expected: bool) -> Grid:
    """One number that is the side of a square board may be either."""
    side = grid.total
    if grid.header != Header.TOTAL or grid.size != (side, side):
        return grid
    if not is_expected:
        cause = f"{side} may be the size or the total; write `{side} {side}` or `total {side}`"
        raise stripped(lines)[0].error(f"{cause}, or take it for the size with --from framed")
    return replace(grid, header=Header.OTHER_SIZE, total=None)
