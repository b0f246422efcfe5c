"""Takes off the numbers or letters that label a grid's columns and rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase, digits
from typing import NamedTuple

from mineproof.base import limits
from mineproof.errors import InputError
from mineproof.formats.grids import frames
from mineproof.formats.grids.grid import Grid, Kind, grid_of
from mineproof.formats.legend import BLANK, Legend
from mineproof.formats.lines import Line, is_over_a_limit
from mineproof.formats.prose import LONGEST_PROSE

WORD = re.compile(r"[^\s|]++")
DECORATION = "*_[]():."
ROW_LABEL = re.compile(
    r"""\s*+ \|? \s*+ [\[(*]*+ (?:(?:row|r|y)[ ]?)? (?P<label>\d++|[a-z]{1,2}+) [\])*]*+
        (?: [:)] | \.?(?=[\s|]|$) )""",
    re.IGNORECASE | re.VERBOSE,
)
FIRST_CHARACTER = re.compile(r"\s*+(?P<label>\w)")
FEWEST_TO_DOUBT = 5
"""A real row or column may well count up for a few cells, but hardly for this many."""
FEWEST_WITH_A_CORNER = 7
"""The same, for a row and a column together."""


class Heading(NamedTuple):
    labels: list[str]
    spans: list[tuple[int, int]]
    has_corner: bool


def are_labels(texts: Sequence[str]) -> bool:
    """Whether these count up from 0, 1 or `a`, perhaps after a common word such as `col`."""
    if len(texts) < 2:
        return False
    prefix = texts[0].rstrip(digits) if texts[0][:1].isalpha() and texts[0][-1].isdigit() else ""
    if not all(text.startswith(prefix) for text in texts):
        return False
    names = [text.removeprefix(prefix).lower() for text in texts]
    if len(set(map(len, names))) == 1:  # They may be padded, as 01 is.
        names = [name.lstrip("0") or "0" for name in names]
    start = int(names[0] == "1")
    steps = range(start, start + len(names))
    return "" not in texts and (
        all(name == str(n) for name, n in zip(names, steps, strict=True))
        or all(name == str(n % 10) for name, n in zip(names, steps, strict=True))
        or names == list((digits + ascii_lowercase)[steps.start : steps.stop])
        or names[:26] == list(ascii_lowercase[: len(names)])
    )


def cannot_be_cells(labels: Sequence[str]) -> bool:
    return any(label not in set("012345678") for label in labels)


def grids(lines: Sequence[Line], legend: Legend) -> list[Grid]:
    """The rectangles with their labels taken off, or with none, or both if either may be meant."""
    lines = frames.without_rules(lines)
    labelled, is_sure, is_likely = _labelled(lines, legend)
    if is_sure:
        return labelled
    try:
        plain = frames.grids(lines, legend)
    except InputError:
        if labelled:
            return labelled
        raise
    if labelled and not labelled[0].has_blanks and all(grid.doubt for grid in plain):
        return labelled
    return plain + labelled if is_likely else plain


def _labelled(lines: list[Line], legend: Legend) -> tuple[list[Grid], bool, bool]:
    """The grids inside any labels, whether those are surely labels, and whether they may be."""
    heading, body = _column_labels(lines)
    side, beside, is_apart = _row_labels(body, glued=heading is not None)
    if heading and not side and not _inside(body, heading, legend):
        heading, body = None, lines
        side, beside, is_apart = _row_labels(body, glued=False)
    found = _inside(beside, heading, legend) if side else []
    if not found:
        side, is_apart = [], False
        found = _inside(body, heading, legend) if heading else []
    top = heading.labels if heading else []
    if not found or (legend.role("a") and "a" in (*top[:1], *side[:1])):
        return [], False, False
    both = len(top) + len(side) if top and side else 0
    has_empty_corner = bool(both and heading and not heading.has_corner)
    is_headed = bool(top) and frames.is_markdown(lines)
    is_sure = (
        cannot_be_cells([*top, *side])
        or (has_empty_corner and both >= FEWEST_TO_DOUBT)
        or (is_apart and len(side) > 2)
        or (is_headed and len(top) > 3)
    )
    is_likely = (
        has_empty_corner
        or is_apart
        or is_headed
        or both >= FEWEST_WITH_A_CORNER
        or max(len(top), len(side)) >= FEWEST_TO_DOUBT
    )
    return [replace(grid, left_out="the labels") for grid in found], is_sure, is_likely


def _heading(line: Line) -> Heading | None:
    if len(line.text) > 100 * LONGEST_PROSE:
        return None
    words = list(WORD.finditer(line.text))
    if len(words) == 1:
        words = list(re.finditer(r"[^\s|]", line.text))
    for corner in 0, 1:
        labels = [word[0].strip(DECORATION) for word in words[corner:]]
        if are_labels(labels):
            return Heading(labels, [word.span() for word in words[corner:]], bool(corner))
    return None


def _column_labels(lines: list[Line]) -> tuple[Heading | None, list[Line]]:
    """The labels above the board, below it or both, and the lines between them."""
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    if len(filled) < 2:
        return None, lines
    first, second, last = filled[0], filled[1], filled[-1]
    top, bottom = _heading(lines[first]), _heading(lines[last])
    units = None if top else _heading(lines[second])
    if units and _are_tens(lines[first], units):
        first, top = second, units
    if top:
        is_repeated = bottom is not None and bottom.labels == top.labels and last > second
        return top, lines[first + 1 : last if is_repeated else None]
    return (bottom, lines[:last]) if bottom else (None, lines)


def _are_tens(line: Line, units: Heading) -> bool:
    """Above narrow columns, labels from 10 on are written downwards, on two lines."""
    tens = [line.text[start:end].strip() for start, end in units.spans]
    numbers = [ten + unit for ten, unit in zip(tens, units.labels, strict=True)]
    return any(tens) and "".join(tens) == "".join(line.text.split()) and are_labels(numbers)


def _row_labels(lines: list[Line], glued: bool) -> tuple[list[str], list[Line], bool]:
    """The labels, the lines with blanks in their place, and whether a wide gap set them apart."""
    rows = [line for line in lines if not frames.RULE.fullmatch(line.text) and line.text]
    for pattern in (ROW_LABEL, FIRST_CHARACTER) if glued else (ROW_LABEL,):
        if not rows or not (pattern.match(rows[0].text) and pattern.match(rows[-1].text)):
            continue
        found = [label for line in rows if (label := pattern.match(line.text))]
        labels = [label["label"] for label in found]
        if len(found) == len(rows) and (are_labels(labels) or are_labels(labels[::-1])):
            rests = [label.string[label.end() :] for label in found]
            beside = [
                Line(line.number, BLANK * label.end() + rest)
                for line, label, rest in zip(rows, found, rests, strict=True)
            ]
            return labels, beside, all(map(_stands_apart, rests))
    return [], lines, False


def _stands_apart(rest: str) -> bool:
    """Whether the gap after a label is wider than the first gap between two cells."""
    gaps = re.match(r"( ++)[^\s|]( *+)[^\s|]", rest)
    return gaps is not None and len(gaps[1]) > len(gaps[2])


def _inside(lines: list[Line], heading: Heading | None, legend: Legend) -> list[Grid]:
    """The grids that these lines hold. Each must have as many columns as there are labels."""
    try:
        found = frames.grids(lines, legend)
    except InputError as error:
        if is_over_a_limit(error):
            raise
        found = []
    if heading is None:
        return found
    width = len(heading.labels)
    found = [_without_right_labels(grid) if grid.size[1] == width + 1 else grid for grid in found]
    found = [grid for grid in found if grid.size[1] == width]
    if found and not any(grid.doubt for grid in found):
        return found
    return _under_labels(lines, heading) or found


def _without_right_labels(grid: Grid) -> Grid:
    last = [row[-1] for row in grid.rows]
    if are_labels(last) or are_labels(last[::-1]):
        return replace(grid, rows=[row[:-1] for row in grid.rows])
    return grid


def _under_labels(lines: list[Line], heading: Heading) -> list[Grid]:
    """Where blanks are cells, the labels of the columns show where the cells stand."""
    lines = [line for line in lines if line.text]
    if not lines or len(lines) * len(heading.spans) > limits.MAX_GRID_CELLS:
        return []

    def cells(line: Line) -> list[str]:
        return [line.text[start:end].strip() or BLANK for start, end in heading.spans]

    grid = grid_of(lines, cells, Kind.BOXED)
    for line, row in zip(lines, grid.rows, strict=True):
        if "".join(row).replace(BLANK, "") != re.sub(r"[\s|]", "", line.text):
            return []
    return [grid]
