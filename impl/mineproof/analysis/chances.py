"""The chance of a mine on every cell, held without a grid, and the ways to read it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, TypeVar, cast

from gmpy2 import mpq

from mineproof.analysis.frontier import FLAG, GIVEN_SAFE, HIDDEN, MINE, NEAR, SAFE, Frontier
from mineproof.analysis.results import Inference
from mineproof_spec import Cell
from mineproof_spec.enumeration import Grid

Number = TypeVar("Number")

NEVER, ALWAYS = Fraction(0), Fraction(1)


@Rational.register
class _LowestTerms:
    """Passes a ratio to `Fraction` without a second gcd, which in Python takes quadratic time."""

    def __init__(self, chance: mpq) -> None:
        self.numerator, self.denominator = int(chance.numerator), int(chance.denominator)


def fraction(chance: mpq) -> Fraction:
    """The same number, made of Python's own integers."""
    return Fraction(cast(Rational, _LowestTerms(chance)))


def nearest_float(chance: mpq) -> float:
    """Python's division of integers rounds correctly, however long they are."""
    return int(chance.numerator) / int(chance.denominator)


class Chances(NamedTuple):
    frontier: Frontier
    near: dict[int, mpq]
    """The chance of each undecided cell, by key."""
    far: mpq
    """The chance of any far cell, if there is one."""

    def grid(self) -> Grid:
        """Every cell's chance. Cells that are alike share one `Fraction`."""
        return tuple(map(tuple, self._rows(fraction, None, NEVER, ALWAYS)))

    def floats(self) -> list[list[float]]:
        """Every cell's chance, rounded, with 0.0 on a clue."""
        return list(self._rows(nearest_float, 0.0, 0.0, 1.0))

    def _rows(
        self, convert: Callable[[mpq], Number], on_clue: Number, never: Number, always: Number
    ) -> Iterator[list[Number]]:
        frontier = self.frontier
        known = {GIVEN_SAFE: never, SAFE: never, FLAG: always, MINE: always}
        by_mark = [known.get(mark, on_clue) for mark in range(NEAR + 1)]
        by_mark[HIDDEN] = convert(self.far)
        cells = [by_mark[mark] for mark in frontier.marks]
        last, converted = None, on_clue
        for key, chance in self.near.items():
            if chance is not last:
                last, converted = chance, convert(chance)
            cells[key] = converted
        cols, stride = frontier.cols, frontier.cols + 1
        starts = range(stride + 1, stride * (frontier.rows + 1) + 1, stride)
        return (cells[start : start + cols] for start in starts)

    def inference(self) -> Inference:
        """The cells whose chance is exactly 0 or exactly 1."""
        return Inference(self._certain(SAFE, 0), self._certain(MINE, 1))

    def _certain(self, mark: int, value: int) -> tuple[Cell, ...]:
        keys = [key for key, chance in self.near.items() if chance == value]
        return self.frontier.cells([mark, HIDDEN] if self.far == value else [mark], keys)

    def safest(self) -> tuple[Cell, Fraction] | None:
        """The least risky of the cells that are not certain, and the first of them in a tie."""
        options = [(chance, key) for key, chance in self.near.items()]
        if self.frontier.far:
            options.append((self.far, self.frontier.marks.index(HIDDEN)))
        best = min((option for option in options if 0 < option[0] < 1), default=None)
        return best and (self.frontier.cell(best[1]), fraction(best[0]))
