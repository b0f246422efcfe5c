"""Takes off the rules and bars that are drawn around and between cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from sys import intern

from mineproof.base import limits
from mineproof.formats.conventions import may_hide
from mineproof.formats.grids import spacing
from mineproof.formats.grids.grid import Grid, Kind, grid_of
from mineproof.formats.grids.spacing import Ends
from mineproof.formats.legend import BLANK, Legend
from mineproof.formats.lines import Line

RULE = re.compile(r"[-=_+:|‾¯—\s\u2500-\u257f]++")
DRAWN_RULE = re.compile(r"[‾¯\u2500-\u257f]")
SOLID_RULE = re.compile(r"\s*+(?=\S*?(?:--|==|__))[-=_+]++\s*+")
SHORT_MARKDOWN_RULE = re.compile(r"\s*+\|?-(?:\|-)++\|?\s*+")
LONG_FIELD = re.compile(r"[^\s|]{2}")
BRACKETED = re.compile(r"\[ *+([^\[\],\s]{0,2}+) *+\] *+")
QUOTED_ROW = re.compile(r"""\s*+(["'])([^"']{2,}?)(?:\\n)?\1\s*+[,;+\\]?\s*+""")
RULE_SYMBOLS = ("-", "_", "=")


def without_rules(lines: Sequence[Line]) -> list[Line]:
    """The lines, less the rules that cannot be rows. Cells in brackets get bars instead."""
    lines = [_with_bars(line) if "]" in line.text else line for line in lines]
    if len(lines) > 2 and _is_markdown_rule(*(line.text for line in lines[:3])):
        del lines[1]
    content = [line.text for line in lines if line.text.strip() and not RULE.fullmatch(line.text)]
    if len(content) == len(lines):
        return lines
    model = content[-1] if content else max((line.text for line in lines), key=_bars)
    if "|" not in model and not content:
        return lines
    used = {symbol for symbol in "-=_+" if any(symbol in text for text in content)}
    is_rule = _rule_test(
        model, used, is_spaced=not any(LONG_FIELD.search(text) for text in content or [model])
    )
    return [line for line in lines if not (RULE.fullmatch(line.text) and is_rule(line.text))]


def grids(lines: Sequence[Line], legend: Legend, ends: Ends = Ends.OPEN) -> list[Grid]:
    """The rectangles in lines that have no labels and no header."""
    filled = [line for line in lines if line.text.strip()]
    if filled and all("|" in line.text for line in filled) and not legend.role("|"):
        found = _between_bars(filled, legend)
    elif filled and all(QUOTED_ROW.fullmatch(line.text) for line in filled):
        rows = [Line(line.number, QUOTED_ROW.sub(r"\2", line.text)) for line in filled]
        found = spacing.grids(rows, legend, Ends.QUOTES)
    else:
        found = spacing.grids(lines, legend, ends)
    return [variant for grid in found for variant in (grid, *_without_dashes(grid, legend))]


def has_boxes(line: Line) -> bool:
    """Whether each cell of this line has brackets of its own."""
    return _with_bars(line) is not line


def _bars(text: str) -> int:
    return text.count("|")


def _with_bars(line: Line) -> Line:
    """`[1][ ][?]` becomes `|1| |?|`."""
    label, bracket, rest = line.text.partition("[")
    cells = BRACKETED.sub(r"\1|", bracket + rest)
    if "[" in cells or "]" in cells or "[]" in line.text or "," in cells or _bars(cells) < 2:
        return line
    return Line(line.number, f"{label}|{cells}")


def _is_markdown_rule(heading: str, text: str, row: str) -> bool:
    """`|-|-|` could be a row, but not below an empty heading or above a row with padded cells."""
    if not SHORT_MARKDOWN_RULE.fullmatch(text):
        return False
    return not heading.strip("| ") or ("| " in row and len(row) > len(text) + 1)


def _rule_test(model: str, used: set[str], is_spaced: bool) -> Callable[[str], bool]:
    """Tells a rule from a row of dashes, by comparing it with a line that is surely a row."""
    bars, cells = _bars(model), len("".join(model.split()))
    is_boxed = bars > 2 or "|" in model.strip().strip("|")

    def is_rule(text: str) -> bool:
        if DRAWN_RULE.search(text):
            return True
        if bars:
            if _bars(text) != bars:
                return bool(text.strip("| "))
            return bool(LONG_FIELD.search(text)) and (is_boxed or (is_spaced and cells > bars + 1))
        length = len(text.strip())
        if not SOLID_RULE.fullmatch(text) or length == cells:
            return False
        if is_spaced and cells > 1:
            return True
        return len(text) != len(model) and (length > cells + 1 or used.isdisjoint(text))

    return is_rule


def _between_bars(lines: list[Line], legend: Legend) -> list[Grid]:
    """Bars may stand at either end of the rows, and between their cells."""
    has_left = all(line.text.lstrip().startswith("|") for line in lines)
    has_right = all(line.text.rstrip().endswith("|") for line in lines)
    has_right = has_right and not (has_left and _bars(lines[0].text) == 1)

    def inside(line: Line) -> Line:
        text = line.text.lstrip()[1:] if has_left else line.text
        return Line(line.number, text.rstrip()[:-1] if has_right else text)

    def fields(line: Line) -> list[str]:
        limits.check_grid(1, _bars(line.text) + 1)
        return [intern(field.strip().strip("`") or BLANK) for field in line.text.split("|")]

    lines = [inside(line) for line in lines]
    if not any("|" in line.text for line in lines):
        ends = Ends.BARS if has_left and has_right else Ends.OPEN
        return spacing.grids(lines, legend, ends)
    grid = grid_of(lines, fields, Kind.BOXED)
    if set(grid.rows[0]) != {BLANK} or not is_markdown(lines):
        return [grid]
    # A Markdown table must have a heading, so one with nothing to say has an empty one.
    below = grid_of(lines[1:], fields, Kind.BOXED)
    return [grid, replace(below, left_out="the empty heading")] if below.has_blanks else [below]


def is_markdown(lines: Sequence[Line]) -> bool:
    """Whether a rule was taken from below the first line, and none from below the second."""
    numbers = [line.number for line in lines[:3]]
    gaps = [after - before - 1 for before, after in pairwise(numbers)]
    return "|" in lines[0].text and gaps in ([1], [1, 0])


def _without_dashes(grid: Grid, legend: Legend) -> list[Grid]:
    """Dashes that only ever fill whole rows may be rules, if another symbol may be hidden."""
    for dash in RULE_SYMBOLS:
        if dash in grid.symbols and not legend.role(dash):
            rest = _without_rows_of(dash, grid)
            if dash not in rest.symbols and any(map(may_hide, rest.symbols)):
                return [rest]
    return []


def _without_rows_of(dash: str, grid: Grid) -> Grid:
    kept = [r for r, row in enumerate(grid.rows) if row.count(dash) < len(row)]
    return replace(
        grid,
        rows=[grid.rows[r] for r in kept],
        place=lambda r, c: grid.place(kept[r], c),
        left_out=f"the lines of {dash}",
    )
