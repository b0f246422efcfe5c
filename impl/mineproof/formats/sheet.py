"""A board written out cell by cell, which is what every format but JSON and bits comes down to.

A sheet has one character a cell: `?` hidden, `0` to `8`, `F` a flag or a mine, and `S` safe.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from mineproof.base import limits
from mineproof.base.terminal import plural, quoted
from mineproof.errors import InputError
from mineproof.formats.lines import Line
from mineproof_certificates.form import defects, describe
from mineproof_certificates.refusal import show, show_cell
from mineproof_spec import Cell, MinesweeperInstance, Position

Row = TypeVar("Row", bound=Sequence[str])

DIGITS = "012345678"
COUNTS = {digit: int(digit) for digit in DIGITS}


class Sheet(NamedTuple):
    rows: Sequence[str]
    total: int | None = None
    remarks: tuple[str, ...] = ()
    """What the reader decided or left out, for the user."""
    answer: Sequence[str] = ()
    """A second sheet with a player's mines, where a file has one beside the puzzle."""
    start: Cell | None = None
    """The first click, where a file records one."""
    words: str = ""
    """The reading that was taken, where the format's name does not say it all."""

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def position(self) -> Position:
        rows = self.rows
        limits.check_clues(sum(map("".join(rows).count, DIGITS)))
        columns = list(range(len(rows[0])))  # so that all rows share one int for a column
        clues = [
            (r, c, COUNTS[symbol])
            for r, row in enumerate(rows)
            for c, symbol in zip(columns, row, strict=True)
            if symbol in COUNTS
        ]
        instance = MinesweeperInstance(*self.size, tuple(clues))
        return Position(instance, _cells(rows, "F"), _cells(rows, "S"), self.total)

    def mines(self) -> tuple[Cell, ...]:
        return _cells(self.with_answer(), "F")

    def with_answer(self) -> Sequence[str]:
        """The rows, with the mines of the answer drawn in."""
        if not self.answer:
            return self.rows
        return [
            "".join(mark if mark == "F" else cell for cell, mark in zip(*pair, strict=True))
            for pair in zip(self.rows, self.answer, strict=True)
        ]

    def spelt(self, symbols: Mapping[str, str], between: str = "") -> list[str]:
        """The rows in another format's symbols."""
        return [between.join([symbols.get(cell, cell) for cell in row]) for row in self.rows]


def sheet_of(position: Position) -> Sheet:
    """Refuses a position that one symbol a cell cannot show. The order of its lists is not kept."""
    height, width, clues = position.instance
    if not height or not width:
        raise InputError("it has no cells")
    limits.check_grid(height, width)
    for defect in defects(position):
        raise InputError(describe(position, defect))
    cells = ["?"] * (height * width)
    for r, c in position.safe:
        cells[r * width + c] = "S"
    for r, c, count in clues:
        if cells[r * width + c] not in ("?", "S", DIGITS[count]):
            raise InputError(f"{show_cell((r, c))} has two different clues")
        cells[r * width + c] = DIGITS[count]
    for r, c in position.flags:
        if cells[r * width + c] not in "?F":
            raise InputError(f"the flag at {show_cell((r, c))} is on a clue or a safe cell")
        cells[r * width + c] = "F"
    return Sheet(cut("".join(cells), width), position.total)


def revealed(layout: Sequence[str]) -> Sheet:
    """A layout, `F` for each mine, as the game won: mines flagged, every other cell opened."""
    height, width = len(layout), len(layout[0])
    mines = _cells(layout, "F")
    counts = [bytearray(b"0" * (width + 2)) for _ in range(height + 2)]  # with a margin
    for r, c in mines:
        for line in counts[r : r + 3]:
            line[c : c + 3] = line[c] + 1, line[c + 1] + 1, line[c + 2] + 1
    for r, c in mines:
        counts[r + 1][c + 1] = ord("F")
    return Sheet([line[1:-1].decode() for line in counts[1:-1]], len(mines))


def miscounted(rows: Sequence[str]) -> Cell | None:
    """The first cell whose number is not its count of `F`. Zeros alone are only a filler."""
    if not any(re.search("[1-8]", row) for row in rows):
        return None
    for r, (row, counts) in enumerate(zip(rows, revealed(rows).rows, strict=True)):
        for c, (symbol, count) in enumerate(zip(row, counts, strict=True)):
            if symbol in COUNTS and symbol != count:
                return r, c
    return None


def layout_of(height: int, width: int, mines: Iterable[Cell]) -> Sheet:
    """The game won, from a list of mines."""
    if not height or not width:
        raise InputError("the board has no cells")
    limits.check_grid(height, width)
    cells = bytearray(b"S" * (height * width))
    for r, c in mines:
        if r >= height or c >= width:
            raise InputError(f"the mine at {show_cell((r, c))} is off the board")
        if cells[r * width + c] == ord("F"):
            cause = "is listed twice, and a cell may hold only one mine"
            raise InputError(f"the mine at {show_cell((r, c))} {cause}")
        cells[r * width + c] = ord("F")
    return revealed(cut(cells.decode(), width))


def read_rows(lines: Iterable[Line], symbols: Mapping[str, str]) -> list[str]:
    """Rows of one character a cell, spaced or not. `symbols` gives those that are not digits."""
    cases = {case: cell for key, cell in symbols.items() for case in (key.lower(), key.upper())}
    stray = re.compile(f"[^0-8{re.escape(''.join(cases))}]")
    table = str.maketrans(cases)

    def read(line: Line) -> str:
        parts = line.text.split(maxsplit=limits.MAX_GRID_CELLS)
        limits.check_grid(1, len(parts))
        cells = "".join(parts)
        if 1 < len(parts) < len(cells):
            wrong = next(part for part in parts if len(part) > 1)
        elif found := stray.search(cells):
            wrong = found[0]
        else:
            return cells.translate(table)
        raise line.error(f"{quoted(wrong)} is not a cell; a cell is 0 to 8 or {' '.join(symbols)}")

    return rectangle((f"line {line.number}", read(line)) for line in lines)


def rectangle(placed_rows: Iterable[tuple[str, Row]]) -> list[Row]:
    """Collects rows, each given with its place, and stops at one that is ragged or too many."""
    rows: list[Row] = []
    first = ""
    for place, row in placed_rows:
        first = first or place
        rows.append(row)
        if len(row) != len(rows[0]):
            raise InputError(
                f"{place} has {plural(len(row), 'cell')}, but {first} has {len(rows[0])}"
            )
        limits.check_grid(len(rows), len(row))
    if not rows or not rows[0]:
        raise InputError("it holds no board")
    return rows


def check_size(rows: Sequence[str], height: int, width: int, header: Line) -> None:
    """A header must agree with the rows below it, or else one of them is cut off or swapped."""
    if (len(rows), len(rows[0])) != (height, width):
        raise wrong_size((len(rows), len(rows[0])), height, width, header)


def wrong_size(size: tuple[int, int], height: int, width: int, header: Line) -> InputError:
    promised = f"{show(height)} rows and {show(width)} columns"
    return header.error(f"the header gives {promised}, but {size[0]} x {size[1]} follow")


def cut(cells: str, width: int) -> list[str]:
    """All the cells of a board, in rows."""
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _cells(rows: Sequence[str], symbol: str) -> tuple[Cell, ...]:
    def columns(row: str) -> Iterator[int]:
        return (found.start() for found in re.finditer(symbol, row))

    return tuple((r, c) for r, row in enumerate(rows) if symbol in row for c in columns(row))
