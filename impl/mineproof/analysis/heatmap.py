"""Draws chances as text. Shades and digits carry the meaning, and colour only repeats it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from mineproof.analysis.picture import Kind, Picture, percent
from mineproof_spec import Cell

LARGEST = 50, 32
"""The rows and columns that are drawn."""

SHADES = "░▒▓█"
ASCII_SHADES = ".:+#"
COLOURS = "cyan", "yellow", "magenta", "red"
"""For each quarter of the range from 0 to 1."""
BEST_STYLE = "bold green reverse"


class Piece(NamedTuple):
    text: str
    style: str = ""
    """As `rich` names it."""


PIECES = {
    Kind.FLAG: Piece("  F"),
    Kind.UNPROVEN_FLAG: Piece(" F?", "bold yellow"),
    Kind.GIVEN_SAFE: Piece("  S"),
    Kind.SAFE: Piece(" ok", "bold green"),
    Kind.MINE: Piece(" **", "bold red"),
    Kind.EITHER: Piece("  ?"),
}


def heat_map(picture: Picture, shades: str = SHADES) -> Iterator[list[Piece]]:
    """The lines of the picture, three characters to a cell, and then its key."""
    rows, cols = picture.rows, picture.cols
    if not rows or not cols:
        return
    if not picture.is_whole:
        yield [Piece(f"{picture.extent()} (--json has the whole board):")]
    margin = len(str(rows[-1]))
    yield [Piece(" " * (margin + 2) + "".join(f"{col % 100:3}" for col in cols), "dim")]
    yield [Piece(" " * margin + " +" + "---" * len(cols), "dim")]
    for row in rows:
        pieces = [_piece(picture, (row, col), shades) for col in cols]
        yield [Piece(f"{row:{margin}} |", "dim"), *pieces]
    yield from ([Piece(line)] for line in _key(picture, shades))


def _piece(picture: Picture, cell: Cell, shades: str) -> Piece:
    kind, number, chance = picture.spots[cell]
    if kind == Kind.CLUE:
        return Piece(f"{number:3}", "dim")
    if kind == Kind.SAFE and cell in picture.best.cells:
        return Piece("!ok", BEST_STYLE)
    if kind in PIECES:
        return PIECES[kind]
    quarter, digits = _quarter(chance), percent(chance, 0).strip("<>%").zfill(2)
    if cell in picture.best.cells:
        return Piece(f"!{digits}", BEST_STYLE)
    if cell in picture.advice.cells:
        return Piece(f">{digits}", "bold reverse")
    if kind == Kind.NEAR:
        return Piece(shades[quarter] + digits, COLOURS[quarter])
    return Piece(shades[quarter] * 3, f"dim {COLOURS[quarter]}")


def _key(picture: Picture, shades: str) -> Iterator[str]:
    marks = ["ok  safe", "**  a mine"]
    if not picture.has_chances:
        marks.append("?  either")
    if set(picture.advice.cells).difference(picture.best.cells):
        marks.append(f">  {picture.advice.label}")
    if picture.best.cells:
        marks.append(f"!  {picture.best.label}")
    if picture.first(Kind.UNPROVEN_FLAG):
        marks.append("F?  a flag that does not follow")
    yield "    ".join(marks)
    if picture.has_chances:
        examples = " ".join(f"{s}{n}" for s, n in zip(shades, (10, 35, 60, 85), strict=True))
        yield f"{examples}  the chance of a mine, in percent"
    if far := picture.first(Kind.FAR):
        yield f"{shades[_quarter(far.chance)] * 3}  far from every clue: {percent(far.chance)}"


def _quarter(chance: Fraction) -> int:
    return 4 * chance.numerator // chance.denominator
