"""Puts readings of a grid into words: the one that was taken, or the question of which to take."""

import re

from mineproof.base import files
from mineproof.base.terminal import quoted
from mineproof.formats.conventions import CLUES, SURE, is_known, key
from mineproof.formats.grids.grid import Grid, Kind
from mineproof.formats.grids.meanings import Meaning
from mineproof.formats.grids.styles import DIGITS, TEXT
from mineproof.formats.legend import HIDDEN, MINE, SAFE, ZERO, name_of, option_for
from mineproof.formats.source import Source

ROLE_WORDS = {HIDDEN: "hidden", ZERO: "0", MINE: "a mine", SAFE: "safe"}
MOST_LISTED = 8
MOST_DESCRIBED = 3
NAMEABLE = re.compile(r"\S|-?\d\d?|(?!true$|false$)[a-z_]{2,10}", re.IGNORECASE)
"""What may be a symbol of somebody's, and not a slip or a spreadsheet's mishap."""
PLAIN_FORMATS = {"a grid": "grid", "a table": "csv", "a matrix": "matrix"}
"""The value of `--from` that takes every line of such a file for a row."""


def reading(meaning: Meaning, source: Source) -> str:
    """What the file was read as. That `0`, `F` and `S` mean what we do goes without saying."""
    grid, style = meaning.grid, meaning.style
    noun = grid.noun
    if style and style.noun and (grid.kind != Kind.FIELDS or not style.name):
        noun = style.noun
    if meaning.is_layout:
        noun += ", with its mines flagged and every other cell open"
    said = [
        f"{name_of(symbol)} is {ROLE_WORDS[role]}"
        for role in ([MINE] if source.is_layout else ROLE_WORDS)
        for symbol, given in meaning.roles.items()
        if given == role and (role == HIDDEN or key(symbol).upper() != role)
    ]
    return f"{noun} ({', '.join(said[:MOST_LISTED])})" if said else noun


def remarks(meaning: Meaning) -> tuple[str, ...]:
    """What was left out, and what other programs mean by the same symbols."""
    grid, roles = meaning.grid, meaning.roles
    found = list(grid.remarks)
    if grid.left_out:
        found.append(f"left out {grid.left_out}")
    if any(key(symbol) == "-1" and role == HIDDEN for symbol, role in roles.items()):
        found.append("--from ms-toollib reads -1 as a mine")
    if ZERO in grid.keys and grid.keys & CLUES and set(roles.values()) <= DIGITS:
        found.append("it has clues alone; if 0 is no clue, a --legend can say so")
    return tuple(found)


def question(found: list[Meaning], grid: Grid, source: Source) -> str:
    """Why a source is refused, and what to pass. `grid` stands in if there is no meaning at all."""
    for way in found:
        if not all(s.isprintable() and NAMEABLE.fullmatch(s) for s in _unknown(way.grid, source)):
            return _unknown_symbol(way.grid, "", source)
    grid = found[0].grid if found else grid
    if any(way.grid is not grid for way in found):
        return _either(found, [_shape_choice(way, found, source) for way in found[:MOST_DESCRIBED]])
    legends = _listed([_legend(way, source) for way in found[:MOST_LISTED]])
    if grid.doubt:
        return f"{grid.doubt}; if blanks are cells, pass {legends}" if found else grid.doubt
    if not (found and all(way.is_vouched for way in found)):
        return _unknown_symbol(grid, legends, source)
    if len(found) > MOST_DESCRIBED:
        return _either(found, [legends])
    return _either(found, [_symbol_choice(way, source) for way in found])


def _unknown(grid: Grid, source: Source) -> set[str]:
    """The symbols that neither convention, the legend nor the file gives any role."""
    return {
        symbol
        for symbol in grid.symbols
        if not (is_known(symbol) or source.legend.role(symbol) or key(symbol) in grid.defined)
    }


def _unknown_symbol(grid: Grid, legends: str, source: Source) -> str:
    doubtful = {s for s in grid.symbols if key(s) not in SURE and not source.legend.role(s)}
    place, symbol = grid.first(_unknown(grid, source) or doubtful or set(grid.symbols))
    cause = f"{place}: {quoted(symbol)} is not a cell"
    if not symbol.isascii() and files.is_code_page(source.data):
        return f"{cause}, and the file is not UTF-8; save it as UTF-8"
    if legends:
        return f"{cause} with a known role here; pass {legends}"
    return f"{cause}; a cell is 0 to 8, or a symbol that --legend names"


def _either(found: list[Meaning], choices: list[str]) -> str:
    more = " or more" if len(found) > 2 else ""
    return f"it can be read in two ways{more}: pass {', or '.join(choices)}"


def _symbol_choice(meaning: Meaning, source: Source) -> str:
    """One of several meanings of the same grid."""
    name = _format(meaning)
    also = f"--from {name} or " if name and not meaning.grid.left_out else ""
    return f"{also}{_legend(meaning, source)} for {reading(meaning, source)}"


def _shape_choice(meaning: Meaning, found: list[Meaning], source: Source) -> str:
    """One of several grids. A format selects its lines, and a legend its blanks and symbols."""
    grid, name, plain = meaning.grid, _format(meaning), PLAIN_FORMATS[meaning.grid.noun]
    if grid.left_out and not (meaning.style and meaning.style.headers):
        name = ""
    framed = "labelled-csv" if plain == "csv" else "framed"
    options = [f"--from {name or (framed if grid.left_out else plain)}"]
    has_rival = sum(way.grid is grid for way in found) > 1
    if grid.has_blanks and grid.kind in TEXT:
        has_same_lines = all(way.grid.left_out == grid.left_out for way in found)
        options = [*([] if has_same_lines else options), _legend(meaning, source)]
    elif not name and (has_rival or not meaning.is_vouched):
        options.append(_legend(meaning, source))
    size = f"{grid.size[0]} x {grid.size[1]} cells"
    without = f" without {grid.left_out}" if grid.left_out else ""
    if grid.left_out and any(way.grid.left_out.startswith(f"{grid.left_out} and") for way in found):
        options = ["a copy with no header"]  # No option takes off one line but not the other.
    return f"{' '.join(options)} for {size}{without}, as {reading(meaning, source)}"


def _format(meaning: Meaning) -> str:
    """The value of `--from` that gives these roles, if any does."""
    name, plain = meaning.style.name if meaning.style else "", PLAIN_FORMATS[meaning.grid.noun]
    if name == "csv":
        return plain
    is_text = plain == "grid" and meaning.grid.kind != Kind.FIELDS
    return name if is_text or name == "ms-toollib" else ""


def _legend(meaning: Meaning, source: Source) -> str:
    """A legend that leaves no doubt. It repeats what the user's own legend said."""
    return option_for(
        {
            symbol: role
            for symbol, role in meaning.roles.items()
            if SURE.get(key(symbol)) != role or source.legend.role(symbol)
        }
    )


def _listed(options: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(options[:-1]), *options[-1:]]))
