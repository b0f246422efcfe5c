"""Plays seeded games: it opens every certain safe cell, and otherwise the safest cell.

The first click is the top left corner, and never a mine; the mines lie evenly on the other cells.
Games draw on `Random.random` alone, the one stream that Python promises to keep stable.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from mineproof.analysis import limits
from mineproof.analysis.answers import OUT_OF_REACH
from mineproof.analysis.checked import OUT_OF_TIME, Concluded
from mineproof.analysis.frontier import Contradiction
from mineproof.analysis.study import Study
from mineproof.base.deadline import Deadline, OutOfTime, Progress
from mineproof.base.geometry import cells_of, neighbours
from mineproof.base.limits import check_clues, check_grid
from mineproof.errors import InputError, InternalFault
from mineproof.solving.answers import Unknown
from mineproof_spec import Cell, Clue, MinesweeperInstance, Position

FIRST_CLICK = (0, 0)


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int


SIZES = {"beginner": Size(9, 9, 10), "intermediate": Size(16, 16, 40), "expert": Size(16, 30, 99)}


class Turn(NamedTuple):
    """What the player saw, and what it did."""

    position: Position
    """Clues and the total, with every 0 opened. There are no flags."""
    opened: tuple[Cell, ...]
    """Every certain safe cell, or else one guess."""
    risk: Fraction
    """The chance of a mine that the player accepted: 0 unless it guessed."""
    exploded: bool


class Record(NamedTuple):
    """How a series of games went."""

    games: int = 0
    wins: int = 0
    guesses: int = 0
    expected_losses: float = 0.0
    """The sum of the risks of all the guesses. If they are right, this is near the losses."""
    variance: float = 0.0
    """Of the losses, about `expected_losses`."""
    stopped: Unknown | None = None
    """Why the series ended early, if it did. The unfinished game is not counted."""

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate, which stays sound near 0 and 1."""
        z = NormalDist().inv_cdf(0.975)
        losses = self.games - self.wins
        spread = z * math.sqrt(self.wins * losses / max(self.games, 1) + z * z / 4)
        middle, scale = self.wins + z * z / 2, self.games + z * z
        low, high = (middle - spread) / scale, (middle + spread) / scale
        return low if self.wins else 0.0, high if losses else 1.0

    def after(self, guesses: list[Turn]) -> "Record":
        """The record with one more game, in which these were the guesses."""
        risks = [float(turn.risk) for turn in guesses]
        return Record(
            self.games + 1,
            self.wins + (not any(turn.exploded for turn in guesses)),
            self.guesses + len(risks),
            self.expected_losses + sum(risks),
            self.variance + sum(risk * (1 - risk) for risk in risks),
        )


def play(
    size: Size,
    games: int,
    *,
    seed: int = 0,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Record:
    """Plays games 0, 1, 2... of a seed."""
    _check(size)
    record, deadline, overall = Record(), Deadline(timeout), Deadline(None, progress)
    try:
        for game in range(games):
            guesses = []
            for turn in turns(size, seed, game, deadline):
                overall.check(f"game {game + 1:,} of {games:,}; {record.wins:,} won")
                if turn.risk:
                    guesses.append(turn)
            deadline.check()
            record = record.after(guesses)
    except OutOfTime:
        return record._replace(stopped=OUT_OF_TIME)
    except limits.OutOfReach:
        return record._replace(stopped=OUT_OF_REACH)
    return record


def positions(size: Size, seed: int = 0) -> Iterator[Position]:
    """The positions of game after game, without end. Each has a solution."""
    _check(size)
    if size.mines in (0, size.rows * size.cols - 1):
        raise InputError("these games end with the first click, so they have no positions")
    return (turn.position for game in count() for turn in turns(size, seed, game))


def deal(size: Size, seed: int = 0, game: int = 0) -> frozenset[Cell]:
    """The mines of one game."""
    _check(size)
    random = Random(f"{seed:x} {game:x}")
    cells = cells_of(size.rows, size.cols)
    cells.remove(FIRST_CLICK)
    return frozenset(sorted(cells, key=lambda _: random.random())[: size.mines])


def turns(
    size: Size, seed: int = 0, game: int = 0, deadline: Deadline | None = None
) -> Iterator[Turn]:
    """The turns of one game after its first click. It is won unless the last one exploded."""
    mines, deadline = deal(size, seed, game), deadline or Deadline()
    shown: dict[Cell, Clue] = {}
    opened: tuple[Cell, ...] = (FIRST_CLICK,)
    while mines.isdisjoint(opened):
        _open(size, mines, shown, opened, deadline)
        if len(shown) + size.mines == size.rows * size.cols:
            return
        instance = MinesweeperInstance(size.rows, size.cols, tuple(sorted(shown.values())))
        position = Position(instance, total=size.mines)
        opened, risk = _choose(position, deadline)
        exploded = not mines.isdisjoint(opened)
        if exploded and not risk:
            raise InternalFault("a cell that was taken as certainly safe held a mine")
        yield Turn(position, opened, risk, exploded)


def _choose(position: Position, deadline: Deadline) -> tuple[tuple[Cell, ...], Fraction]:
    try:
        chances = Study(position, deadline).census(shares=True).chances()
    except (Contradiction, Concluded):
        raise InternalFault("counting found no solution of a game in play") from None
    if safe := chances.inference().safe:
        return safe, Fraction(0)
    if (safest := chances.safest()) is None:
        raise InternalFault("every hidden cell of an unfinished game was taken as a mine")
    return (safest[0],), safest[1]


def _open(
    size: Size,
    mines: frozenset[Cell],
    shown: dict[Cell, Clue],
    cells: tuple[Cell, ...],
    deadline: Deadline,
) -> None:
    """Shows the numbers of some safe cells, and floods from each 0."""
    waiting = list(cells)
    while waiting:
        if (cell := waiting.pop()) not in shown:
            deadline.check()
            around = neighbours(size.rows, size.cols, cell)
            number = len(mines.intersection(around))
            shown[cell] = (*cell, number)
            if not number:
                waiting += around


def _check(size: Size) -> None:
    check_grid(size.rows, size.cols)
    if min(size.rows, size.cols) < 1:
        raise InputError("a game needs at least one row and one column")
    if not 0 <= size.mines < size.rows * size.cols:
        most = size.rows * size.cols - 1
        raise InputError(f"this board takes from 0 to {most} mines, as the first click is safe")
    check_clues(size.rows * size.cols - size.mines)
