"""Gives a role to every symbol of one grid, in each way that remains."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats import conventions
from mineproof.formats.conventions import MARKS, SURE, Roles, key, words
from mineproof.formats.grids.grid import Grid
from mineproof.formats.grids.styles import DIGITS, JSMINESWEEPER, STYLES, Style
from mineproof.formats.legend import MINE, SAFE, Legend
from mineproof.formats.sheet import Sheet, miscounted, revealed

SEVERAL_MINES = re.compile(r"[*fm!💣🚩](?:[2-9]|1\d)")
NEVER_MINES = words("? . - _ s 0 blank ·")


class Meaning(NamedTuple):
    grid: Grid
    roles: Roles
    style: Style | None = None
    is_vouched: bool = True
    """If not, it is only something to suggest."""

    @property
    def is_layout(self) -> bool:
        return self.style is not None and self.style.is_layout

    def sheet(self) -> Sheet:
        rows = self.grid.translated(self.roles)
        return revealed(rows) if self.is_layout else Sheet(rows, self.grid.total)


def of_board(grid: Grid, legend: Legend, named: Style | None) -> list[Meaning]:
    """The legend comes first, then the style that was named, the other styles, and convention."""
    given = _given(grid, legend, named.roles if named else {})
    if named and all(symbol in given or key(symbol) in DIGITS for symbol in grid.symbols):
        return [Meaning(grid, {symbol: key(symbol) for symbol in grid.symbols} | given, named)]
    found: list[Meaning] = []
    settled = False
    for style, meaning in _styled(grid, given):
        if style.is_rival or not settled:
            found.append(meaning)
            settled = settled or not style.is_rival
    if not settled:
        ways, is_vouched = conventions.conventional(grid.symbols, given)
        found += [Meaning(grid, roles, None, is_vouched) for roles in ways]
    distinct: list[Meaning] = []
    for meaning in found:
        if all(meaning.roles != other.roles for other in distinct):
            distinct.append(meaning)
    return distinct


def of_layout(grid: Grid, legend: Legend, named: Style | None) -> list[Meaning]:
    """In a layout, all that matters is which symbols are mines. Any other cell is safe."""
    given = _given(grid, legend, named.roles if named and named is not JSMINESWEEPER else {})
    keys = {key(symbol) for symbol in grid.symbols if symbol not in given}

    def meaning(mines: set[str], is_vouched: bool = True) -> Meaning:
        def role(symbol: str) -> str:
            if symbol in given:
                return MINE if given[symbol] == MINE else SAFE
            return MINE if key(symbol) in mines else key(symbol) if key(symbol) in DIGITS else SAFE

        return Meaning(grid, {symbol: role(symbol) for symbol in grid.symbols}, None, is_vouched)

    mines = {symbol for symbol in keys if SURE.get(symbol) == MINE or symbol == "true"}
    if JSMINESWEEPER.fits(grid):
        mines |= keys & {"?"}  # After a loss, it shows the mines so.
    if "*" not in grid.keys and MINE not in given.values():
        mines |= keys & words("x ×")
    unknown = sorted(s for s in keys - words("o true false") if not conventions.is_known(s))
    if len(unknown) > conventions.MOST_UNKNOWN:
        return []
    if unknown:
        return [*(meaning({*mines, symbol}, False) for symbol in unknown), meaning(mines, False)]
    if mines or MINE in given.values():
        return [meaning(mines)]
    if marks := keys & (MARKS - {"10"} | {"b"}):
        return [meaning({mark}) for mark in sorted(marks)]
    if keys == {"0", "1"}:
        return [meaning({"1"})]
    is_two_signs = len(grid.keys) == 2 and grid.keys.isdisjoint(DIGITS)
    suspects = sorted(s for s in keys - NEVER_MINES if len(s) == 1) if is_two_signs else []
    return [*(meaning({suspect}) for suspect in suspects), meaning(set())]


def _given(grid: Grid, legend: Legend, named: Mapping[str, str]) -> Roles:
    """The roles that the user or the file gave."""
    given = {}
    for symbol in grid.symbols:
        role = legend.role(symbol) or legend.role(key(symbol))
        if role := role or named.get(key(symbol)) or grid.defined.get(key(symbol)):
            given[symbol] = role
        elif SEVERAL_MINES.fullmatch(key(symbol)):
            place, _ = grid.first({symbol})
            raise InputError(f"{place}: {quoted(symbol)}: a cell may hold only one mine")
    return given


def _styled(grid: Grid, given: Roles) -> Iterator[tuple[Style, Meaning]]:
    """The meaning in each style that fits the grid and agrees with the roles given."""
    for style in STYLES:
        if style.fits(grid):
            roles = {symbol: style.roles.get(key(symbol), key(symbol)) for symbol in grid.symbols}
            meaning = Meaning(grid, roles, style)
            if given.items() <= roles.items() and (not style.is_layout or _is_whole(meaning)):
                yield style, meaning


def _is_whole(meaning: Meaning) -> bool:
    """A layout's numbers are worked out anew, so the numbers of a position must not pass for them.

    Such a position has the same answer as the layout, if its numbers are the layout's.
    """
    rows = meaning.grid.translated(meaning.roles)
    mines = sum(row.count(MINE) for row in rows)
    return meaning.grid.total in (None, mines) and miscounted(rows) is None
