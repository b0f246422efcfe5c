"""Right solvers, to try the suite on."""

from importlib.metadata import version
from itertools import islice, product
from typing import Any

from mineproof.conformance.adapters.loop import Adapter
from mineproof.conformance.adapters.starters import adapter as python_starter
from mineproof.conformance.adapters.starters import player as player_starter
from mineproof.conformance.protocol.request import Json, read_instance
from mineproof_spec import Cell, Position
from mineproof_spec.game import well_formed


def backtracking() -> Adapter:
    """The solver in the Python starter: propagation and backtracking, a component at a time."""
    return Adapter(python_starter.HELLO | {"name": "backtracking"}, python_starter.answer)


def simple_player() -> Adapter:
    """The player in the Python starter, which reasons from one clue at a time."""
    return Adapter(player_starter.HELLO | {"name": "simple-player"}, player_starter.answer)


def cp_sat() -> Adapter:
    """A variable for each cell that a clue, a flag or a safe cell speaks of, and a sum a clue."""
    hello = {"name": "cp-sat", "version": version("ortools"), "ops": ["decide"]}

    def answer(request: Json) -> Json:
        position = read_instance(request.get("instance"))
        mines = _solve(position) if well_formed(position) else None
        return {"answer": "no"} if mines is None else {"answer": "yes", "mines": mines}

    return Adapter(hello | {"reads": ["flags", "safe", "total"]}, answer)


def _solve(position: Position) -> list[list[int]] | None:
    from ortools.sat.python import cp_model

    rows, cols, clues = position.instance
    model = cp_model.CpModel()
    mine: dict[Cell, Any] = {}

    def at(cell: Cell) -> Any:
        if cell not in mine:
            mine[cell] = model.new_bool_var("")
        return mine[cell]

    shown = {(row, col) for row, col, _ in clues}
    for row, col, count in clues:
        block = product(_beside(row, rows), _beside(col, cols))
        model.add(sum(at(cell) for cell in block if cell not in shown) == count)
    for cell in position.flags:
        model.add(cell not in shown and at(cell) == 1)
    for cell in set(position.safe) - shown:
        model.add(at(cell) == 0)
    if position.total is not None:
        # CP-SAT's integers have 64 bits, so the cells far from any clue stay outside the model.
        far = rows * cols - len(shown) - len(mine)
        model.add(sum(mine.values()) >= min(max(position.total - far, 0), len(mine) + 1))
        model.add(sum(mine.values()) <= min(position.total, len(mine)))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise RuntimeError(f"CP-SAT ended with {solver.status_name(status)}")
    mines = [list(cell) for cell, variable in mine.items() if solver.value(variable)]
    missing = 0 if position.total is None else position.total - len(mines)
    cells = ((row, col) for row in range(rows) for col in range(cols))
    spare = (list(cell) for cell in cells if cell not in mine and cell not in shown)
    return mines + list(islice(spare, missing))


def _beside(line: int, side: int) -> range:
    return range(max(line - 1, 0), min(line + 2, side))
