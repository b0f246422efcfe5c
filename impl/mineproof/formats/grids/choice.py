"""Takes the one reading of a grid that remains, or says which option selects each of them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mineproof.base import files
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.conventions import CLUES, SURE, is_known, key
from mineproof.formats.grids import meanings
from mineproof.formats.grids.grid import Grid, Header, Kind
from mineproof.formats.grids.meanings import Meaning
from mineproof.formats.grids.styles import DIGITS, TEXT, Style
from mineproof.formats.legend import BLANK, HIDDEN, MINE, SAFE, ZERO, name_of, option_for
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source

ROLE_WORDS = {HIDDEN: "hidden", ZERO: "0", MINE: "a mine", SAFE: "safe"}
MOST_OFFERED = 8
MOST_DESCRIBED = 3
NAMEABLE = re.compile(r"\S|-?\d\d?|(?!true$|false$)[a-z_]{2,10}", re.IGNORECASE)
"""What may be a symbol of somebody's, and not a slip or a spreadsheet's mishap."""
PLAIN_NAMES = {"a table": "csv", "a matrix": "matrix"}


def read(
    grids: Sequence[Grid], source: Source, named: Style | None = None, framed: bool | None = None
) -> Sheet:
    """The sheet that `grids` come to. They are the rectangles that one source may hold.

    `named` is the style that the user named, and `framed` says whether what may be a frame is one.
    """
    grids = _preferred(grids, source, framed)
    if source.is_layout:
        found = [way for grid in grids for way in meanings.of_layout(grid, source.legend, named)]
    else:
        found = [way for grid in grids for way in meanings.of_board(grid, source.legend, named)]
    found = _without_weaker_shapes(found)
    if len(found) != 1 or not found[0].is_vouched or _doubt(found[0].grid, source):
        raise InputError(_question(found, grids[0], source))
    [meaning] = found
    grid = meaning.grid
    if grid.noun != "a matrix":
        source.check_skipped(grid.size[1], grid.symbols)
    remarks = list(grid.remarks)
    if grid.left_out:
        remarks.append(f"left out {grid.left_out}")
    if any(key(symbol) == "-1" and role == HIDDEN for symbol, role in meaning.roles.items()):
        remarks.append("--from ms-toollib reads -1 as a mine")
    if ZERO in grid.keys and grid.keys & CLUES and all(r in DIGITS for r in meaning.roles.values()):
        remarks.append("it has clues alone; if 0 is no clue, a --legend can say so")
    return meaning.sheet()._replace(words=_words(meaning, source), remarks=tuple(remarks))


def _preferred(grids: Sequence[Grid], source: Source, framed: bool | None) -> Sequence[Grid]:
    """Narrows the grids by what the user has said, and by the size of a layout's board."""
    grids = [grid for grid in grids if grid.size == source.size] or grids
    if framed is not None:
        grids = [grid for grid in grids if bool(grid.left_out) == framed] or grids
    if source.legend.role(BLANK):
        return [grid for grid in grids if grid.has_blanks] or grids
    if framed is not None:
        grids = [_doubting_blanks(grid) for grid in grids] if not framed else grids
        return [grid for grid in grids if not grid.doubt] or grids
    return grids


def _doubting_blanks(grid: Grid) -> Grid:
    """A style that the user names has no blanks, unless bars or commas show them to be cells."""
    if grid.has_blanks and grid.kind in TEXT and not grid.doubt:
        return replace(grid, doubt="its rows have blanks in them")
    return grid


def _without_weaker_shapes(found: list[Meaning]) -> list[Meaning]:
    """A line of numbers may be a header or a row. A known style tells which, if only one has it."""
    headed = [way for way in found if way.grid.header != Header.NONE]
    plain = [way for way in found if way.grid.header == Header.NONE]
    known = {way.grid for way in headed if way.style and way.style.headers}
    headed = [way for way in headed if way.grid in known] or headed
    if not headed or not plain:
        return headed or plain
    is_packed = headed[0].grid.kind == Kind.PACKED
    plain_is_known = any(way.style for way in plain)
    if known:
        return (
            headed + plain if plain_is_known and not (is_packed and headed[0].is_layout) else headed
        )
    if headed[0].grid.header in (Header.SIDES, Header.PRODUCT):
        return found if plain_is_known or "x" in headed[0].grid.keys else headed
    spaced_unlike_rows = is_packed and headed[0].grid.header in (Header.PAIR, Header.TRIPLE)
    if plain_is_known:
        return found if spaced_unlike_rows else plain
    return headed if spaced_unlike_rows else found


def _doubt(grid: Grid, source: Source) -> str:
    return "" if source.legend.role(BLANK) or grid.size == source.size else grid.doubt


def _words(meaning: Meaning, source: Source) -> str:
    """The reading in words. Our own symbols for flags and safe cells go without saying."""
    grid, style = meaning.grid, meaning.style
    noun = grid.noun
    if style and style.noun and (grid.kind != Kind.FIELDS or not style.name):
        noun = style.noun
    said = [
        f"{name_of(symbol)} is {words}"
        for role, words in ROLE_WORDS.items()
        for symbol, given in meaning.roles.items()
        if (given == role and role != symbol.upper()) or symbol == role == given == HIDDEN
        if key(symbol) != given or given == HIDDEN
        if role == MINE or not source.is_layout
    ]
    if meaning.is_layout:
        noun += ", with its mines flagged and every other cell open"
    return f"{noun} ({', '.join(said[:MOST_OFFERED])})" if said else noun


def _question(found: list[Meaning], grid: Grid, source: Source) -> str:
    """The message that refuses a source with no reading, a doubtful one, or several."""
    grid = found[0].grid if found else grid
    is_one_shape = all(way.grid is grid for way in found)
    offered = found[:MOST_OFFERED]
    legends = _listed([_legend(way, source) for way in offered])
    unknown = {
        symbol
        for symbol in grid.symbols
        if not (is_known(symbol) or source.legend.role(symbol) or key(symbol) in grid.defined)
    }
    if is_one_shape and grid.doubt and _doubt(grid, source):
        return f"{grid.doubt}; if blanks are cells, pass {legends}" if found else grid.doubt
    if is_one_shape and not (found and all(way.is_vouched for way in found)):
        place, symbol = grid.first(
            unknown or {s for s in grid.symbols if key(s) not in SURE} or set(grid.symbols)
        )
        cause = f"{place}: {quoted(symbol)} is not a cell"
        if not symbol.isascii() and files.is_code_page(source.data):
            return f"{cause}, and the file is not UTF-8; save it as UTF-8"
        if found and all(s.isprintable() and NAMEABLE.fullmatch(s) for s in unknown):
            return f"{cause} with a known role here; pass {legends}"
        return f"{cause}; a cell is 0 to 8, or a symbol that --legend names"
    if is_one_shape and len(found) > MOST_DESCRIBED:
        return f"it can be read in two ways or more: pass {legends}"
    ways = [
        f"{_options(way, found, source)} for {_shape_words(way.grid, is_one_shape)}"
        f"{_words(way, source)}"
        for way in found[:MOST_DESCRIBED]
    ]
    more = " or more" if len(found) > 2 else ""
    return f"it can be read in two ways{more}: pass {', or '.join(ways)}"


def _shape_words(grid: Grid, is_one_shape: bool) -> str:
    if is_one_shape:
        return ""
    without = f" without {grid.left_out}" if grid.left_out else ""
    return f"{grid.size[0]} x {grid.size[1]} cells{without}, as "


def _options(meaning: Meaning, found: list[Meaning], source: Source) -> str:
    """What to pass for this meaning: a format for its shape, and a legend for its symbols."""
    grid, style = meaning.grid, meaning.style
    legend = _legend(meaning, source)
    plain_name = PLAIN_NAMES.get(grid.noun, "grid")
    name = plain_name if style and style.name == "csv" else style.name if style else ""
    if (grid.kind == Kind.FIELDS or plain_name != "grid") and name not in (
        plain_name,
        "ms-toollib",
    ):
        name = ""
    if all(way.grid is grid for way in found):
        return f"--from {name} or {legend}" if name and not grid.left_out else legend
    if grid.left_out and not (name and style and style.headers):
        name, style = "labelled-csv" if plain_name == "csv" else "framed", None
    if grid.doubt and all(way.grid.left_out == grid.left_out for way in found):
        return legend
    needs_legend = (
        _doubting_blanks(grid).doubt
        or not meaning.is_vouched
        or sum(w.grid is grid for w in found) > 1
    )
    if needs_legend and not (name and style and not grid.has_blanks):
        return f"--from {name or plain_name} {legend}"
    return f"--from {name or plain_name}"


def _legend(meaning: Meaning, source: Source) -> str:
    """A legend that leaves no doubt. It repeats what the user's own legend said."""
    return option_for(
        {
            symbol: role
            for symbol, role in meaning.roles.items()
            if role not in DIGITS - {ZERO}
            and (SURE.get(key(symbol)) != role or source.legend.role(symbol))
        }
    )


def _listed(options: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(options[:-1]), *options[-1:]]))
