"""General solvers, used as a capable user would. Each builds its model and gives a bare answer.

Each returns True, False, or None when its seconds of CPU time run out.
"""

import threading
import time
from itertools import combinations

from ortools.sat.python import cp_model
from pysat.card import CardEnc, EncType
from pysat.solvers import Cadical195

from mineproof.base.geometry import AROUND


def sums(position):
    """The number of variables, each clue's variables with its count, and the total's range."""
    rows, cols, clues = position.instance
    shown, variable = {(r, c) for r, c, _ in clues}, {}
    equations = [
        (
            [
                variable.setdefault(cell, len(variable) + 1)
                for a, b in AROUND
                if (cell := (r + a, c + b)) not in shown and 0 <= r + a < rows and 0 <= c + b < cols
            ],
            count,
        )
        for r, c, count in clues
    ]
    if position.total is None:
        return len(variable), equations, None
    far = rows * cols - len(shown) - len(variable)
    total = max(position.total - far, 0), min(position.total, len(variable))
    return len(variable), equations, total


def cadical(position, seconds):
    end = time.process_time() + seconds
    size, equations, total = sums(position)
    if any(count > len(cells) for cells, count in equations) or (total and total[0] > total[1]):
        return False
    with Cadical195() as solver:
        for cells, count in equations:
            solver.append_formula(combinations([-v for v in cells], count + 1))
            solver.append_formula(combinations(cells, len(cells) - count + 1))
        last = size
        for sign, most in ((1, total[1]), (-1, size - total[0])) if total else ():
            if most < size:
                literals = [sign * v for v in range(1, size + 1)]
                counter = CardEnc.atmost(literals, most, last, encoding=EncType.kmtotalizer)
                solver.append_formula(counter.clauses)
                last = max(last, counter.nv)
        while time.process_time() < end:
            solver.conf_budget(5000)
            if (answer := solver.solve_limited()) is not None:
                return answer
    return None


def cp_sat_model(position):
    size, equations, total = sums(position)
    model = cp_model.CpModel()
    mine = [None, *(model.new_bool_var("") for _ in range(size))]
    for cells, count in equations:
        model.add(cp_model.LinearExpr.sum([mine[v] for v in cells]) == count)
    mines = cp_model.LinearExpr.sum(mine[1:])
    if total:
        model.add(mines >= total[0])
        model.add(mines <= total[1])
    return model, mines


def cp_sat(position, seconds):
    """Its own limit goes by the wall clock, and would cut it short on a busy machine."""
    end, done = time.process_time() + seconds, threading.Event()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1

    def keep_time():
        while not done.wait(0.1):
            if time.process_time() > end:
                solver.stop_search()

    threading.Thread(target=keep_time, daemon=True).start()
    status = solver.solve(cp_sat_model(position)[0])
    done.set()
    return {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}.get(status)


def fewest_near_mines(position):
    """The fewest mines that fit the clues, by CP-SAT, so that we do not pick the tight totals."""
    model, mines = cp_sat_model(position)
    model.minimize(mines)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    assert solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value)
