"""Reads and solves the boards that students draw, with the standard library alone.

An installed mineproof has a stronger engine, in `certified.py`.
"""

from collections.abc import Callable, Collection
from itertools import combinations
from typing import NamedTuple

from mineproof.base.deadline import Deadline
from mineproof.base.geometry import neighbours
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.teaching.exercises.sat import Solver
from mineproof_certificates import verify_witness
from mineproof_spec import Cell, MinesweeperInstance, Position, well_formed
from mineproof_spec.instance import near_cells

ONLY_CLUES = "only clues are allowed, and no flags, safe cells or total"


class Answer(NamedTuple):
    mines: list[Cell] | None
    """A witness, or `None` if there is none."""
    why: str = ""
    """Why there is none, if the engine can say."""


class Engine(NamedTuple):
    read_board: Callable[[str], Position]
    solve: Callable[[Position, float], Answer]
    """Takes a time-out, and raises `OutOfTime` if it gives up."""


def read_board(text: str) -> Position:
    """A grid of digits and `?`. In a grid that has no `?`, a full stop is a covered cell."""
    lines = ["".join(line.split()) for line in text.strip().splitlines()]
    covered = "?" if "?" in text else "."
    clues = []
    for r, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise InputError(
                f"`board`: row {r} has {len(line)} cells, but row 0 has {len(lines[0])}"
            )
        for c, symbol in enumerate(line):
            if symbol in "012345678":
                clues.append((r, c, int(symbol)))
            elif symbol != covered:
                found = f"`board`: row {r} has {quoted(symbol)}"
                raise InputError(f"{found}; {ONLY_CLUES}, and a covered cell is ?")
    return Position(MinesweeperInstance(len(lines), len(lines[0]) if lines else 0, tuple(clues)))


def find_mines(
    position: Position,
    deadline: Deadline,
    guess: Callable[[], bool] = bool,
    unlike: Collection[Cell] | None = None,
) -> list[Cell] | None:
    """A witness for a position with no total. It differs from `unlike`, if that is given."""
    rows, cols, clues = position.instance
    if not well_formed(position.instance):
        return None
    cells = sorted({*near_cells(position.instance), *position.flags, *position.safe})
    variable = {cell: number for number, cell in enumerate(cells, 1)}
    clauses = [[variable[cell]] for cell in position.flags]
    clauses += [[-variable[cell]] for cell in position.safe]
    for r, c, k in clues:
        around = [variable[cell] for cell in neighbours(rows, cols, (r, c)) if cell in variable]
        clauses += ([-v for v in some] for some in combinations(around, k + 1))
        clauses += map(list, combinations(around, max(len(around) - k + 1, 0)))
    if unlike is not None:
        clauses.append([-v if cell in unlike else v for cell, v in variable.items()])
    true = Solver(clauses).solve(deadline, guess)
    if true is None:
        return None
    mines = [cell for cell in cells if variable[cell] in true]
    verify_witness(position, mines)
    return mines


def solve(position: Position, timeout: float) -> Answer:
    return Answer(find_mines(position, Deadline(timeout)))


PLAIN = Engine(read_board, solve)
