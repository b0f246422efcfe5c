"""Reads lines of text as a grid."""

from collections.abc import Sequence
from functools import partial

from mineproof.base import limits
from mineproof.errors import InputError
from mineproof.formats.grids import choice, frames, headers, labels, spacing
from mineproof.formats.grids.grid import Grid
from mineproof.formats.grids.styles import Style, style_named
from mineproof.formats.legend import BLANK
from mineproof.formats.lines import Line
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source


def read(source: Source, named: Style | None = None, framed: bool | None = None) -> Sheet:
    """`named` and `framed` are as in `choice.read`."""
    lines, is_minesweepr = _split_rows(source, named)
    if is_minesweepr:
        named = style_named("minesweepr")
    if framed is False:
        found = frames.grids(frames.without_rules(lines), source.legend)
        found = [grid for grid in found if grid.noun != "a table"]
    else:
        if not source.legend.role(BLANK):
            spacing.refuse_hexagons(lines)
        find = partial(labels.grids, legend=source.legend)
        found = headers.grids(lines, find, _is_whole(source), is_expected=bool(framed))
    if named and named.headers:
        found = _with_header(found, named)
    return choice.read(found, source, named, framed)


def read_style(style: Style, source: Source) -> Sheet:
    """Reads a grid in this style, which also settles whether it has a header."""
    return read(source, style, bool(style.headers))


def _is_whole(source: Source) -> bool:
    """If a file may have been cut off, a last line of digits is likelier the start of a row."""
    return source.text.endswith("\n") or any(not line.text for line in source.spaced_lines[-2:])


def _with_header(found: Sequence[Grid], style: Style) -> list[Grid]:
    if headed := [grid for grid in found if grid.header in style.headers]:
        return headed
    forms = " or ".join(header.value for header in style.headers)
    raise InputError(f"{style.noun} starts with {forms}, and no board of that size is here")


def _split_rows(source: Source, named: Style | None) -> tuple[list[Line], bool]:
    """A board on one line has `/` between its rows, or spaces if it is minesweepr's."""
    lines = source.spaced_lines
    if len(source.rows) == 1 and "/" in source.body and not source.legend.role("/"):
        [(number, text)] = source.rows
        return [Line(number, row.strip()) for row in text.split("/", limits.MAX_LINES)], False
    symbols = set(source.body)
    is_evident = (
        len(source.rows) == 1
        and symbols <= set("012345678xf*s.? ")
        and ("x" in symbols) != ({"?", "."} <= symbols)
        and not source.legend.entries
    )
    if not (named.name == "minesweepr" if named else is_evident):
        return lines, False
    rows = []
    for line in source.rows:
        words = line.text.split(maxsplit=limits.MAX_LINES)
        rows += [line] if len(words[0]) == 1 else [Line(line.number, word) for word in words]
    return (rows, True) if len(rows) > len(source.rows) else (lines, False)
