"""What the analyses return. Cells are listed row by row."""

from dataclasses import dataclass, field
from operator import truediv

from mineproof.solving.answers import Certificate, Unknown
from mineproof_spec import Cell
from mineproof_spec.enumeration import Grid


@dataclass(frozen=True)
class Inference:
    """The hidden cells that are the same in every solution. There is at least one solution."""

    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]


@dataclass(frozen=True)
class Probabilities:
    """The exact chances of a position that has a solution, all solutions being equally likely."""

    count: int = field(repr=False)
    """The solutions of the whole board. It may have more digits than `str` agrees to print."""
    grid: Grid = field(repr=False)
    """Rows of the chances of a mine: `None` on a clue, 1 on a flag and 0 on a safe cell."""

    def floats(self) -> list[list[float]]:
        """The grid rounded to floats, with 0.0 on a clue. A run of equal ones is rounded once."""
        last, rounded = None, 0.0
        rows = []
        for row in self.grid:
            floats = []
            for chance in row:
                if chance is None:
                    floats.append(0.0)
                    continue
                if chance is not last:
                    last, rounded = chance, truediv(*chance.as_integer_ratio())
                floats.append(rounded)
            rows.append(floats)
        return rows


@dataclass(frozen=True)
class Analysis:
    """All that `analyze` found out about a position that has a solution."""

    inference: Inference
    probabilities: Probabilities | Unknown
    """`Unknown` when the certain cells were found by search, but counting was out of reach."""
    safest: Cell | None
    """The least risky cell that is not certain, if there is one and the chances are known."""


@dataclass(frozen=True)
class Certain:
    """A cell that is the same in every solution. The checker has accepted the certificate."""

    cell: Cell
    is_mine: bool
    certificate: Certificate = field(repr=False)
