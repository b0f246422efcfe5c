"""A rectangle of symbols whose roles are not known yet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from mineproof.formats.conventions import key
from mineproof.formats.legend import BLANK
from mineproof.formats.lines import Line
from mineproof.formats.sheet import rectangle


class Kind(Enum):
    """How the cells were told apart."""

    PACKED = auto()
    SPACED = auto()
    BOXED = auto()
    FIELDS = auto()
    """The fields of a table, or the items of a list."""


class Header(Enum):
    """The form of the numbers above a grid."""

    NONE = "nothing"
    TOTAL = "MINES"
    TWO_LINES = "a line of rows and a line of columns"
    PAIR = "ROWS COLUMNS"
    TRIPLE = "ROWS COLUMNS MINES"
    PRODUCT = "WIDTHxHEIGHTxMINES"
    SIDES = "ROWSxCOLUMNS"
    OTHER_SIZE = "a size"


@dataclass(frozen=True, eq=False)
class Grid:
    rows: Sequence[Sequence[str]]
    kind: Kind
    place: Callable[[int, int], str]
    """Where a cell stands in the file, for a message."""
    noun: str = "a grid"
    header: Header = Header.NONE
    total: int | None = None
    left_out: str = ""
    """What was taken for a frame, though it is made of characters that may be cells."""
    doubt: str = ""
    """Why its blanks are taken for cells only if a legend says so."""
    defined: Mapping[str, str] = field(default_factory=dict)
    """The roles that the file itself gives to symbols, by their keys."""
    remarks: tuple[str, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @cached_property
    def symbols(self) -> list[str]:
        found: set[str] = set()
        for row in self.rows:
            found.update(row)
        return sorted(found)

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(key, self.symbols))

    @property
    def has_blanks(self) -> bool:
        return BLANK in self.symbols

    def first(self, symbols: set[str]) -> tuple[str, str]:
        """The first of these symbols in the grid, after its place."""
        return next(
            (self.place(r, c), symbol)
            for r, row in enumerate(self.rows)
            if not symbols.isdisjoint(row)
            for c, symbol in enumerate(row)
            if symbol in symbols
        )

    def translated(self, roles: Mapping[str, str]) -> list[str]:
        """The rows of a `Sheet`, given the role of every symbol."""
        table = {ord(symbol): role for symbol, role in roles.items() if len(symbol) == 1}
        return [
            row.translate(table) if isinstance(row, str) else "".join(map(roles.__getitem__, row))
            for row in self.rows
        ]


def grid_of(
    lines: Sequence[Line], cells: Callable[[Line], Sequence[str]], kind: Kind, doubt: str = ""
) -> Grid:
    """The grid with a row for each line. It must be a rectangle."""
    rows = rectangle((f"line {line.number}", cells(line)) for line in lines)
    return Grid(rows, kind, lambda r, c: f"line {lines[r].number}", doubt=doubt)
