"""Finds the flags that do not follow from the rest of a position. Every analysis trusts them."""

from typing import NamedTuple

from mineproof.analysis.answers import infer
from mineproof.base.deadline import Progress
from mineproof.solving.answers import No, Unknown
from mineproof_spec import Cell, Position


class DoubtfulFlags(NamedTuple):
    """Flags, row by row, judged by the clues, the safe cells and the total."""

    unproven: tuple[Cell, ...] = ()
    """Those whose cell is safe in some solution."""
    wrong: tuple[Cell, ...] = ()
    """Those of them whose cell is safe in every solution."""


def doubtful_flags(
    position: Position, *, timeout: float | None = None, progress: Progress | None = None
) -> DoubtfulFlags | Unknown:
    """There are none if the position has no solution even without its flags."""
    if not position.flags:
        return DoubtfulFlags()
    found = infer(position._replace(flags=()), timeout=timeout, progress=progress)
    if isinstance(found, No | Unknown):
        return DoubtfulFlags() if isinstance(found, No) else found
    unproven = sorted(set(position.flags).difference(found.mines))
    return DoubtfulFlags(tuple(unproven), tuple(sorted(set(unproven).intersection(found.safe))))
