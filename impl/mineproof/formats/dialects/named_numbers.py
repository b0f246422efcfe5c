"""The numbers that a program or a data file names beside its matrix: a size, a total, codes."""

import re
from collections import Counter
from dataclasses import replace

from mineproof.errors import InputError
from mineproof.formats.conventions import words
from mineproof.formats.grids.grid import Grid
from mineproof.formats.legend import HIDDEN, MINE

ASSIGNMENT = re.compile(
    r"""\b(?P<name>[a-z_]\w*+) ["']? [ ]*+ (?::[ ]*+(?:int|usize|[iu]\d++)[ ]*+(?==))?
        (?: [-+]= | \+\+ | (?: :?=(?!=) | : | <- | be\b | (?<=total[ ]) ) \s*+
            (?: (?P<value>-?\d{1,9}+) (?=[ ]*+(?:[;,\n})]|\.\s|\Z)) )? )""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
COUNT_OF = r"(?:n|nr|nb|no|num|number|total)?(?:of)?(?:{})(?:count|num|total)?"
ROWS = re.compile(COUNT_OF.format("rows") + "|r|h|height")
COLUMNS = re.compile(COUNT_OF.format("cols|columns") + "|c|w|width")
TOTAL = re.compile(COUNT_OF.format("mines|bombs") + "|(?:mine|bomb)(?:count|num)|total")
CODE_NAMES = {
    **dict.fromkeys(words("hidden unknown covered unopened unrevealed closed x"), HIDDEN),
    **dict.fromkeys(words("mine bomb flag flagged"), MINE),
}


class NamedNumbers:
    """Only a name that is given a number once, and never changed, counts."""

    def __init__(self, text: str) -> None:
        times: Counter[str] = Counter()
        values: dict[str, int] = {}
        for found in ASSIGNMENT.finditer(text):
            name = found["name"].lower()
            times[name] += 1
            if found["value"]:
                values.setdefault(name, int(found["value"]))
        self.first = values
        """The first number that each name is given."""
        self.constants = {name: value for name, value in values.items() if times[name] == 1}
        height, width = self._only(ROWS), self._only(COLUMNS)
        self.size = (height, width) if height and width and min(height, width) > 0 else None

    def applied(self, grid: Grid) -> Grid:
        """The grid with its total, and with the roles of codes such as `MINE = -1`."""
        size, total = self.size, self._only(TOTAL)
        if size and sorted(size) != sorted(grid.size):
            named = f"{size[0]} rows and {size[1]} columns"
            raise InputError(f"the file names {named}, but has {grid.size[0]} x {grid.size[1]}")
        defined = {
            symbol: CODE_NAMES[name]
            for name, value in self.constants.items()
            if name in CODE_NAMES and value not in range(9)
            for symbol in (name, str(value))
        }
        return replace(
            grid,
            total=total if total is None or total >= 0 else None,
            defined=defined,
        )

    def _only(self, names: re.Pattern[str]) -> int | None:
        values = {
            value
            for name, value in self.constants.items()
            if names.fullmatch(name.replace("_", ""))
        }
        if len(values) > 1 and names is TOTAL:
            raise InputError("it gives two different totals")
        return values.pop() if len(values) == 1 else None
