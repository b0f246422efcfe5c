"""Puts the best play into words for a person, and into JSON for a program."""

from collections.abc import Iterator
from fractions import Fraction

from mineproof.analysis import Analysis, Probabilities
from mineproof.analysis.picture import Advice, percent
from mineproof.analysis.report import MOST_LINES, listed
from mineproof.base.terminal import plural
from mineproof.strategy.advice import BestPlay
from mineproof_spec import Cell, Position


def marks(best: BestPlay) -> Advice:
    """What a picture marks."""
    return Advice(best.cells, "the look-ahead's choice" if best.win is None else "a best move")


def summary(best: BestPlay, analysis: Analysis) -> Iterator[str]:
    """The best moves, the value of the others, and the 50/50s."""
    if best.win is None:
        yield f"The chance of winning is not known, as {best.obstacle}."
        yield f"the look-ahead's choice: {listed(best.cells)}, as {best.reason}"
    elif not best.cells:
        yield "The game is won: every hidden cell is a mine."
    else:
        assert isinstance(analysis.probabilities, Probabilities)
        count = analysis.probabilities.count
        won = f"{int(best.win * count):,} of {plural(count, 'solution')}"
        yield f"best play wins {won}: exactly {best.win}, or {percent(best.win)}"
        yield f"best: {listed(best.cells)}"
        yield from _other_moves(best, count)
    fifty_fifties = best.fifty_fifties or ()
    for either, other in fifty_fifties[:MOST_LINES]:
        mines = "a mine is" if len(either) == 1 else "mines are"
        yield f"a 50/50 that nothing can resolve: {mines} on {listed(either)} or on {listed(other)}"
    if len(fifty_fifties) > MOST_LINES:
        yield f"and {len(fifty_fifties) - MOST_LINES} more (--json has them)"


def _other_moves(best: BestPlay, count: int) -> Iterator[str]:
    if best.wins is None:
        yield f"What the other moves win is not known, as {best.obstacle}."
        return
    alike: dict[Fraction, list[Cell]] = {}
    for cell, win in best.wins.items():
        if win != best.win:
            alike.setdefault(win, []).append(cell)
    if alike:
        yield "the other moves win:"
    for win in sorted(alike, reverse=True)[:MOST_LINES]:
        yield f"{int(win * count):8,}{percent(win):>8}  {listed(alike[win])}"
    if len(alike) > MOST_LINES:
        yield f"and {plural(len(alike) - MOST_LINES, 'lower value')} (--json has them all)"


def as_json(best: BestPlay, position: Position, analysis: Analysis) -> dict[str, object]:
    """The field `best`."""
    fields: dict[str, object] = {
        "cells": best.cells,
        "win": None if best.win is None else str(best.win),
        "exact": best.win is not None,
        "wins": _grid(best, position, analysis),
        "fifty_fifties": best.fifty_fifties and [list(one) for one in best.fifty_fifties],
    }
    if best.win is None:
        fields["reason"] = best.reason
    if best.obstacle:
        fields["obstacle"] = best.obstacle
    return fields


def _grid(best: BestPlay, position: Position, analysis: Analysis) -> list[list[str | None]] | None:
    if best.wins is None:
        return None
    rows, cols, _ = position.instance
    grid: list[list[str | None]] = [[None] * cols for _ in range(rows)]
    for cells, text in (analysis.inference.safe, str(best.win)), (analysis.inference.mines, "0"):
        for row, col in cells:
            grid[row][col] = text
    for (row, col), win in best.wins.items():
        grid[row][col] = str(win)
    return grid
