"""Three ways to weigh the arrangements of the frontier, side by side."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from gmpy2 import mpz

from mineproof.analysis import limits
from mineproof.analysis.answers import examine
from mineproof.analysis.chances import Chances, fraction
from mineproof.analysis.study import Study
from mineproof.base.deadline import Deadline, Progress
from mineproof.errors import InputError
from mineproof.formats import as_board
from mineproof.solving.answers import No, Unknown
from mineproof_certificates import Board
from mineproof_spec.enumeration import Grid


@dataclass(frozen=True)
class Weightings:
    """The chances of a mine when an arrangement of `m` mines is given each of three weights.

    The mines that an arrangement leaves over are spread evenly on the far cells.
    """

    far_cells: int
    """C: the hidden cells that touch no clue."""
    mines_left: int
    """M: the total less the flags."""
    arrangements: dict[int, int] = field(repr=False)
    """For each `m`, in order, how many arrangements of the frontier belong to a solution."""
    alike: Grid = field(repr=False)
    """With the weight 1."""
    exact: Grid = field(repr=False)
    """With the weight `comb(C, M - m)`. These are the true chances."""
    boltzmann: Grid | None = field(repr=False)
    """With the weight `exp(-m / T)`, which is `(M / (C - M))^m`. `None` unless `0 < M < C`."""
    temperature: float | None
    """T = 1 / ln((C - M) / M): infinite when M is half of C, and negative above that."""
    alike_error: Fraction = field(repr=False)
    """The furthest that any cell of `alike` is from its true chance."""
    boltzmann_error: Fraction | None = field(repr=False)


def weightings(
    position: Board, *, timeout: float | None = None, progress: Progress | None = None
) -> Weightings | No | Unknown:
    """Compares the exact chances with two shortcuts. The position needs a total."""
    return examine(as_board(position), Deadline(timeout, progress), _compare)


def _compare(study: Study) -> Weightings:
    if study.position.total is None:
        raise InputError("the weightings need the total number of mines")
    census = study.census(shares=True)
    far, left = census.frontier.far, study.position.total - len(set(study.position.flags))
    exact, alike = census.chances(), census.chances([1] * len(census.far_mines))
    boltzmann = None
    if 0 < left < far:
        boltzmann = census.chances(_geometric(far - left, left, len(census.far_mines)))
    return Weightings(
        far_cells=far,
        mines_left=left,
        arrangements={left - k: ways for k, ways in reversed(census.arrangements().items())},
        alike=alike.grid(),
        exact=exact.grid(),
        boltzmann=boltzmann.grid() if boltzmann else None,
        temperature=_temperature(far, left) if boltzmann else None,
        alike_error=_error(alike, exact),
        boltzmann_error=_error(boltzmann, exact) if boltzmann else None,
    )


def _geometric(up: int, down: int, length: int) -> list[int]:
    """Whole numbers, each `up / down` times the one before: one more mine goes to the far cells."""
    if length * length * max(up, down).bit_length() > 8 * limits.PRODUCT_BYTES:
        raise limits.OutOfReach
    weights = [mpz(down) ** (length - 1)]
    while len(weights) < length:
        weights.append(weights[-1] * up // down)
    return weights


def _temperature(far: int, left: int) -> float:
    return math.inf if far == 2 * left else 1 / math.log((far - left) / left)


def _error(rough: Chances, exact: Chances) -> Fraction:
    gaps = [abs(chance - exact.near[key]) for key, chance in rough.near.items()]
    return fraction(max([abs(rough.far - exact.far), *gaps]))
