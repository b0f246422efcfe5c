"""Draws chances as text. Shades and digits carry the meaning, and colour only repeats it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from mineproof.analysis.results import Analysis, Probabilities
from mineproof.base.geometry import block
from mineproof_spec import Cell, Position

MOST_ROWS, MOST_COLS = 50, 32
"""A larger board is drawn in part, around the best move."""

SHADES = "░▒▓█"
ASCII_SHADES = ".:+#"
COLOURS = "cyan", "yellow", "magenta", "red"
"""For each quarter of the range from 0 to 1."""


class Piece(NamedTuple):
    text: str
    style: str = ""
    """As `rich` names it."""


def percent(chance: Fraction, places: int = 1) -> str:
    """Rounds, but never to 0 or 100: only a certain cell may look certain."""
    scale = 100 * 10**places
    units = (2 * scale * chance.numerator // chance.denominator + 1) // 2
    if 0 < chance < 1 and units in (0, scale):
        sign, units = ("<", 1) if units == 0 else (">", scale - 1)
    else:
        sign = ""
    return f"{sign}{units / 10**places:.{places}f}%"


class HeatMap:
    """A picture of an analysis, three characters to a cell."""

    def __init__(self, position: Position, analysis: Analysis, shades: str = SHADES) -> None:
        rows, cols, clues = position.instance
        inference, exact = analysis.inference, analysis.probabilities
        self._shades, self._size = shades, (rows, cols)
        self._grid = exact.grid if isinstance(exact, Probabilities) else None
        self._guess = None if inference.safe else analysis.safest
        focus = [*inference.safe[:1], self._guess, *inference.mines[:1], *clues[:1], (0, 0)]
        row, col, *_ = next(filter(None, focus))
        self._rows, self._cols = _around(row, MOST_ROWS, rows), _around(col, MOST_COLS, cols)
        near = _grown(self._rows), _grown(self._cols)
        self._clues = {(r, c): k for r, c, k in clues if r in near[0] and c in near[1]}
        self._marked: dict[Cell, Piece] = {}
        for cells, piece in (
            (position.flags, Piece("  F")),
            (position.safe, Piece("  S")),
            (inference.safe, Piece(" ok", "bold green")),
            (inference.mines, Piece(" **", "bold red")),
        ):
            self._marked |= {(r, c): piece for r, c in cells if r in near[0] and c in near[1]}
        self._far_chance: Fraction | None = None

    def lines(self) -> Iterator[list[Piece]]:
        """The picture, and then its key."""
        rows, cols = self._rows, self._cols
        if not rows or not cols:
            return
        if (len(rows), len(cols)) != self._size:
            part = f"rows {rows[0]} to {rows[-1]}, columns {cols[0]} to {cols[-1]}"
            yield [Piece(f"{part} (--json has the whole board):")]
        margin = len(str(rows[-1]))
        yield [Piece(" " * (margin + 2) + "".join(f"{col % 100:3}" for col in cols), "dim")]
        yield [Piece(" " * margin + " +" + "---" * len(cols), "dim")]
        for row in rows:
            yield [Piece(f"{row:{margin}} |", "dim"), *(self._piece((row, col)) for col in cols)]
        yield from ([Piece(line)] for line in self._key())

    def _piece(self, cell: Cell) -> Piece:
        if cell in self._clues:
            return Piece(f"{self._clues[cell]:3}", "dim")
        if cell in self._marked:
            return self._marked[cell]
        row, col = cell
        chance = self._grid[row][col] if self._grid else None
        if chance is None:
            return Piece("  ?")
        quarter = _quarter(chance)
        digits = percent(chance, 0).strip("<>%").zfill(2)
        if cell == self._guess:
            return Piece(f">{digits}", "bold reverse")
        if any(other in self._clues for other in block(cell)):
            return Piece(self._shades[quarter] + digits, COLOURS[quarter])
        self._far_chance = chance
        return Piece(self._shades[quarter] * 3, f"dim {COLOURS[quarter]}")

    def _key(self) -> Iterator[str]:
        certain = "ok  safe    **  a mine"
        if self._grid is None:
            yield f"{certain}    ?  either"
            return
        yield certain + ("    >  the safest guess" if self._guess else "")
        examples = " ".join(f"{s}{n}" for s, n in zip(self._shades, (10, 35, 60, 85), strict=True))
        yield f"{examples}  the chance of a mine, in percent"
        if self._far_chance is not None:
            shade = self._shades[_quarter(self._far_chance)]
            yield f"{shade * 3}  far from every clue: {percent(self._far_chance)}"


def _quarter(chance: Fraction) -> int:
    return 4 * chance.numerator // chance.denominator


def _around(line: int, most: int, side: int) -> range:
    start = max(min(line - most // 2, side - most), 0)
    return range(start, min(start + most, side))


def _grown(lines: range) -> range:
    return range(lines.start - 1, lines.stop + 1)
