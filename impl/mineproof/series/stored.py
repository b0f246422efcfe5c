"""The games of a stored report, from which two series can be compared game by game."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable

from mineproof.conformance.protocol.request import Json
from mineproof.games.rules import Size
from mineproof_spec import Cell, MinesweeperInstance, Position

VERSION = 1
HIDDEN = ord("?")


def game_json(weight: float, guesses: Iterable[tuple[Position, Cell, float]]) -> Json:
    """One game: what it counts towards the win rate, its first click and its guesses."""
    kept = [[*cell, risk, packed(position)] for position, cell, risk in guesses]
    return {"weight": weight, "guesses": kept}


def packed(position: Position) -> str:
    """A `?` or a digit for each cell, row by row, compressed with zlib and written in base 64."""
    rows, cols, clues = position.instance
    marks = bytearray([HIDDEN]) * (rows * cols)
    for row, col, count in clues:
        marks[row * cols + col] = ord("0") + count
    return b64encode(zlib.compress(marks)).decode()


def unpacked(text: str, size: Size) -> Position:
    """The position that `packed` was given. Raises `ValueError` if the text is damaged."""
    rows, cols, total = size
    try:
        marks = zlib.decompressobj().decompress(b64decode(text), rows * cols + 1)
    except zlib.error as error:
        raise ValueError(error) from None
    if len(marks) != rows * cols or marks.strip(b"?012345678"):
        raise ValueError("it is not a board of this size")
    clues = [
        (*divmod(at, cols), mark - ord("0")) for at, mark in enumerate(marks) if mark != HIDDEN
    ]
    return Position(MinesweeperInstance(rows, cols, tuple(clues)), total=total)
