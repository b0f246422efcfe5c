"""What a picture of an analysis shows in each cell. `heatmap.py` and `svg.py` draw it."""

from collections.abc import Collection
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from mineproof.analysis.results import Analysis, Probabilities
from mineproof.base.geometry import block
from mineproof_spec import Cell, Position


class Kind(Enum):
    CLUE = auto()
    FLAG = auto()
    UNPROVEN_FLAG = auto()
    GIVEN_SAFE = auto()
    SAFE = auto()
    MINE = auto()
    EITHER = auto()
    """It is not certain, and its chance is not known."""
    NEAR = auto()
    FAR = auto()


class Spot(NamedTuple):
    """One cell of a picture."""

    kind: Kind
    number: int = 0
    """Of a clue."""
    chance: Fraction = Fraction(0)
    """Of a `NEAR` or a `FAR` cell."""


class Advice(NamedTuple):
    """The cells to mark, and what the key calls them."""

    cells: tuple[Cell, ...]
    label: str


NO_ADVICE = Advice((), "")


def safest_guess(analysis: Analysis) -> Advice:
    """No guess is marked while a cell is safe."""
    guess = None if analysis.inference.safe else analysis.safest
    return Advice((guess,) if guess else (), "the safest guess")


def percent(chance: Fraction, places: int = 1) -> str:
    """Rounds, but never to 0 or 100: only a certain cell may look certain."""
    scale = 100 * 10**places
    units = (2 * scale * chance.numerator // chance.denominator + 1) // 2
    if 0 < chance < 1 and units in (0, scale):
        sign, units = ("<", 1) if units == 0 else (">", scale - 1)
    else:
        sign = ""
    return f"{sign}{units / 10**places:.{places}f}%"


class Picture:
    """A board of up to `most` rows and columns, or that much of it around the best move."""

    def __init__(
        self,
        position: Position,
        analysis: Analysis,
        most: tuple[int, int],
        *,
        advice: Advice,
        best: Advice = NO_ADVICE,
        unproven_flags: Collection[Cell] = (),
    ) -> None:
        rows, cols, clues = position.instance
        inference, exact = analysis.inference, analysis.probabilities
        self.advice, self.best = advice, best
        self._grid = exact.grid if isinstance(exact, Probabilities) else None
        self.has_chances = self._grid is not None
        focus = best.cells or advice.cells or inference.safe or inference.mines or clues
        row, col, *_ = focus[0] if focus else (0, 0)
        self.rows, self.cols = _around(row, most[0], rows), _around(col, most[1], cols)
        self.is_whole = (len(self.rows), len(self.cols)) == (rows, cols)
        near = _grown(self.rows), _grown(self.cols)
        self._clues = {(r, c): k for r, c, k in clues if r in near[0] and c in near[1]}
        self._kinds: dict[Cell, Kind] = {}
        for cells, kind in (
            (position.flags, Kind.FLAG),
            (unproven_flags, Kind.UNPROVEN_FLAG),
            (position.safe, Kind.GIVEN_SAFE),
            (inference.safe, Kind.SAFE),
            (inference.mines, Kind.MINE),
        ):
            self._kinds |= {(r, c): kind for r, c in cells if r in near[0] and c in near[1]}
        self.spots = {(row, col): self._spot((row, col)) for row in self.rows for col in self.cols}

    def _spot(self, cell: Cell) -> Spot:
        if cell in self._clues:
            return Spot(Kind.CLUE, self._clues[cell])
        if cell in self._kinds:
            return Spot(self._kinds[cell])
        if (chance := self._grid[cell[0]][cell[1]] if self._grid else None) is None:
            return Spot(Kind.EITHER)
        is_near = any(other in self._clues for other in block(cell))
        return Spot(Kind.NEAR if is_near else Kind.FAR, chance=chance)

    def first(self, kind: Kind) -> Spot | None:
        """A cell of some kind, if the picture has one."""
        return next((spot for spot in self.spots.values() if spot.kind == kind), None)

    def extent(self) -> str:
        """Which part of the board this is."""
        return f"rows {self.rows[0]} to {self.rows[-1]}, columns {self.cols[0]} to {self.cols[-1]}"


def _around(line: int, most: int, side: int) -> range:
    start = max(min(line - most // 2, side - most), 0)
    return range(start, min(start + most, side))


def _grown(lines: range) -> range:
    return range(lines.start - 1, lines.stop + 1)
