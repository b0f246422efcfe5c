"""Chooses the cells that a page draws, and numbers them for its scripts."""

from collections.abc import Iterable, Iterator
from itertools import chain, product
from typing import Any

from mineproof.base.geometry import block
from mineproof.base.jsontext import decimal
from mineproof.errors import InputError
from mineproof_spec import Cell, Position

Json = dict[str, Any]

MAX_CELLS = 40_000
"""A browser draws this many cells in a few seconds."""
MAX_NUMBER_BITS = 1_000_000
"""In all the numbers of a position together. The page holds each of these bits several times."""
WHOLE_SIDE = 60
"""A board up to this size each way is drawn whole."""


class Scene:
    """A small board whole, or the neighbourhoods of a large one's clues, in connected patches.

    A clue, flag or safe cell that lies off the board is drawn too, where it claims to be.
    """

    def __init__(self, position: Position, *, whole: bool = False) -> None:
        self.position = position
        rows, cols, _ = position.instance
        self.whole = whole or max(rows, cols) <= WHOLE_SIDE
        _check_numbers(position)
        drawn = set(product(range(rows), range(cols)) if self.whole else ())
        for row, col, *_ in _given(position):
            drawn.add((row, col))
            drawn.update((r, c) for r, c in block((row, col)) if 0 <= r < rows and 0 <= c < cols)
            check_cells(len(drawn))
        self.whole |= sum(r < rows and c < cols for r, c in drawn) == rows * cols
        self.patches = list(_patches(drawn))
        self.index = {cell: index for index, cell in enumerate(chain(*self.patches))}

    def indices(self, cells: Iterable[Cell]) -> list[int]:
        """The numbers of those of the cells that are drawn."""
        return [self.index[cell] for cell in cells if cell in self.index]

    def to_json(self) -> Json:
        """The position, and each patch with its cells counted from its own corner."""
        (rows, cols, clues), flags, safe, total = self.position
        lists = {"clues": clues, "flags": flags, "safe": safe}
        position = {
            "rows": number(rows),
            "cols": number(cols),
            "total": None if total is None else number(total),
            **{name: [list(map(number, item)) for item in items] for name, items in lists.items()},
        }
        return {"position": position, "patches": list(map(_patch_to_json, self.patches))}


def number(n: int) -> int | str:
    """An integer as JavaScript's `BigInt` takes it. Its JSON reader rounds past 2^53."""
    return n if abs(n) < 2**53 else "-" * (n < 0) + decimal(abs(n))


def check_cells(count: int) -> None:
    """Refuses a page that a browser would choke on."""
    if count > MAX_CELLS:
        raise InputError(
            f"the board is too large for a page, which draws at most {MAX_CELLS:,} cells; "
            "use a smaller one for a lesson, or `mineproof solve` for the answer"
        )


def _check_numbers(position: Position) -> None:
    rows, cols, clues = position.instance
    check_cells(len(clues) + len(position.flags) + len(position.safe))
    if sum(n.bit_length() for n in chain((rows, cols), *_given(position))) > MAX_NUMBER_BITS:
        raise InputError(
            f"the board's numbers are too long for a page: over {MAX_NUMBER_BITS:,} bits in all"
        )


def _given(position: Position) -> Iterator[tuple[int, ...]]:
    return chain(position.instance.clues, position.flags, position.safe)


def _patches(cells: set[Cell]) -> Iterator[list[Cell]]:
    """Joined side to side, so that the arrow keys reach every cell of a patch."""
    left = set(cells)
    for seed in sorted(cells):
        if seed in left:
            left.remove(seed)
            patch = [seed]
            for r, c in patch:
                found = left.intersection([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
                left -= found
                patch += found
            yield sorted(patch)


def _patch_to_json(patch: list[Cell]) -> Json:
    top, left = patch[0][0], min(col for _, col in patch)
    return {
        "top": number(top),
        "left": number(left),
        "rows": patch[-1][0] - top + 1,
        "cols": max(col for _, col in patch) - left + 1,
        "cells": [(row - top, col - left) for row, col in patch],
    }
