"""The two reductions: other right answers pass, and each model-written slip is shown."""

from itertools import product
from random import Random

import pytest
from pysat.solvers import Minisat22

from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.reduction.library import library_gadget
from mineproof.solving import Yes, solve
from mineproof.teaching.exercises.catalogue import EXERCISES
from mineproof.teaching.exercises.graders import instances
from mineproof.teaching.exercises.graders.problems import Plan
from mineproof.teaching.exercises.marks import Grading
from mineproof.teaching.exercises.sat import Solver
from mineproof.teaching.exercises.starters import rooms
from mineproof_spec import MinesweeperInstance, Position
from tests.teaching.homework import answer, grade, lost

SHRINKING = Grading(timeout=30)
SLIPS = {
    "to_cnf": {
        "a mine on a clue": (
            "        clauses.append([-variable(cols, r, c)])\n",
            "",
            "soundness",
            "reduce(1, 2, [(0, ",
        ),
        "at most k + 1": ("around, k + 1)", "around, k + 2)", "soundness", "reduce("),
        "one too many": (
            "len(around) - k + 1",
            "len(around) - k",
            "completeness",
            "(1, 1, [(0, 0, 0)])",
        ),
        "no edge": (
            " and 0 <= c + b < cols",
            " and 0 <= c + b",
            "soundness",
            "reduce(1, ",
        ),
        "a clue off the board": (
            "r >= rows or c >= cols",
            "False",
            "soundness",
            "(0, 0, [(0, 0, 0)])",
        ),
        "the variable 0": (
            "r * cols + c + 1",
            "r * cols + c",
            "completeness",
            "(1, 1, [(0, 0, 0)])",
        ),
        "backward is off by one": ("divmod(v - 1,", "divmod(v,", "witnesses", "call:   backward("),
        "forward turns the board": (
            "r, c in mines",
            "c, r in mines",
            "witnesses",
            "call:   forward(",
        ),
        "floats": ("divmod(v - 1, cols)", "(int((v - 1) / cols), (v - 1) % cols)", "vast", "2**"),
        "every cell": (
            "for v in true}",
            "for v in range(1, rows * cols + 1) if v in true}",
            "vast",
            "2**100",
        ),
    },
    "to_board": {
        "no tautology": (
            "any(-v in clause for v in clause)",
            "False",
            "completeness",
            "(1, [[1, -1], [-1]])",
        ),
        "every clause starts true": ('else "zero"', 'else "one"', "soundness", "reduce(1, [[]])"),
        "no bottom row": (', ["one"] * len(clauses)]', "]", "soundness", "reduce(1, [[]])"),
        "no negation": ('"neg" if', '"pos" if', "soundness", "reduce(1, "),
        "one variable short": (
            "clauses] for v in range(1, variables + 1)",
            "clauses] for v in range(1, variables)",
            "completeness",
            "reduce(1, [[",
        ),
        "forward forgets the clause": (
            "rooms.doors(i, j)[1] in mines",
            "True",
            "witnesses",
            "call:   forward(1, ",
        ),
        "backward reads the wrong row": (
            "doors(v, 0)",
            "doors(v - 1, 0)",
            "witnesses",
            "call:   backward(1, ",
        ),
    },
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "slip"), [(name, slip) for name in SLIPS for slip in SLIPS[name]])
def test_a_slip_loses_its_mark_to_a_shrunk_counterexample(tmp_path, name, slip):
    old, new, part, shown = SLIPS[name][slip]
    grading = SHRINKING._replace(timeout=3) if slip == "every cell" else SHRINKING
    marks = grade(tmp_path, name, answer(name, old, new), grading)
    assert marks[part].passed is False and shown in marks[part].detail
    if part in ("witnesses", "vast"):
        assert marks["soundness"].passed and marks["completeness"].passed


COUNTERS = '''
def cells(rows, cols, clues):
    near = {(r + a, c + b) for r, c, _ in clues for a in (-1, 0, 1) for b in (-1, 0, 1)}
    near -= {clue[:2] for clue in clues}
    return sorted((r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols)

def build(rows, cols, clues, mines=()):
    """A variable for "exactly j of the first i neighbours", which can only become true."""
    number = {cell: n for n, cell in enumerate(cells(rows, cols, clues), 1)}
    clauses, true, fresh = [], {number[m] for m in mines}, len(number)
    for r, c, k in clues:
        around = [v for (a, b), v in number.items() if abs(a - r) < 2 > abs(b - c)]
        count = lambda i, j: fresh + 1 + 9 * i + j
        clauses += [(count(0, 0),)] + [()] * (r >= rows or c >= cols)
        for i, v in enumerate(around):
            for j in range(i + 1):
                clauses.append((-count(i, j), v, count(i + 1, j)))
                clauses.append((-count(i, j), -v, count(i + 1, j + 1)))
        clauses += [(-count(len(around), j),) for j in range(9) if j != k]
        true |= {count(i, len(true & set(around[:i]))) for i in range(len(around) + 1)}
        fresh += 81
    return clauses, {v: v in true for v in range(1, fresh + 1)}

def reduce(rows, cols, clues):
    yield from build(rows, cols, clues)[0]

def forward(rows, cols, clues, mines):
    return build(rows, cols, clues, mines)[1]

def backward(rows, cols, clues, true):
    return [cell for n, cell in enumerate(cells(rows, cols, clues), 1) if n in true]
'''


@pytest.mark.slow
def test_a_formula_may_have_variables_of_its_own(tmp_path):
    assert lost(grade(tmp_path, "to_cnf", COUNTERS)) == ""


@pytest.mark.slow
def test_a_plan_may_leave_out_a_clause_that_is_always_true(tmp_path):
    kept = "    clauses = [c for c in clauses if not any(-v in c for v in c)] or [[1, -1]]\n"
    text = answer("to_board", "    # No room", kept + "    # No room")
    assert lost(grade(tmp_path, "to_board", text)) == ""


SEARCH = """
def satisfiable(clauses):
    if not clauses or [] in clauses:
        return not clauses
    v = min(clauses, key=len)[0]
    tries = ([[x for x in c if x != -t] for c in clauses if t not in c] for t in (v, -v))
    return any(map(satisfiable, tries))
"""
SOLVES = {
    "to_cnf": "f = reduce\ndef reduce(*board): return [] if satisfiable(f(*board)) else [[]]",
    "to_board": "def reduce(_, f): return [['one' if satisfiable(f) else 'zero'], ['one']]",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SOLVES)
def test_solving_the_input_is_no_reduction(tmp_path, name):
    marks = grade(tmp_path, name, answer(name) + SEARCH + SOLVES[name], SHRINKING)
    assert lost(marks) == " ".join(EXERCISES[name].parts)
    assert "reduce must translate" in marks["soundness"].reason


@pytest.mark.slow
def test_solving_the_input_runs_out_of_steps_however_long_the_result(tmp_path):
    padded = SOLVES["to_board"] + " + [['one']] * len(f)"
    marks = grade(tmp_path, "to_board", answer("to_board") + SEARCH + padded)
    assert lost(marks) == "soundness completeness witnesses"
    assert "reduce is not quick" in marks["soundness"].reason


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "result", "kept"),
    [("to_cnf", "[[1]] * 50", "completeness"), ("to_board", "[['zero']] * 99", "soundness")],
)
def test_a_constant_is_right_in_one_direction_only(tmp_path, name, result, kept):
    marks = grade(tmp_path, name, f"{answer(name)}def reduce(*_): return {result}")
    assert [part for part, mark in marks.items() if mark.passed] == [kept]


@pytest.mark.parametrize("name", rooms.ROOMS)
def test_a_room_of_the_handout_is_the_one_in_the_library(name):
    room, gadget = rooms.ROOMS[name], library_gadget(f"room-{name}")
    assert set(room.clues) == set(gadget.clues)
    assert set(map(frozenset, room.solutions.values())) == set(gadget.solutions.values())


@pytest.mark.slow
def test_the_doors_of_any_plan_decide_its_board():
    plans = [[[a, b]] for a, b in product(rooms.ROOMS, repeat=2)]
    plans += [[["zero", a], [b, "one"], ["one", "one"]] for a, b in product(rooms.ROOMS, repeat=2)]
    answers = set()
    for plan in map(Plan, plans):
        rows, cols, clues = rooms.board(plan.names)
        truth = isinstance(solve(Position(MinesweeperInstance(rows, cols, tuple(clues)))), Yes)
        mines = plan.solve(Deadline(), bool)
        assert (mines is not None) == truth and not (truth and plan.objection(mines))
        answers.add(truth)
    assert answers == {True, False}


@pytest.mark.slow
def test_the_hard_instances_have_the_answers_that_they_claim():
    for board, has_solution, witnesses, _ in instances.hard_boards(Random(1)):
        assert isinstance(solve(board.claim.position), Yes) == has_solution
        assert not any(map(board.objection, witnesses))
    for formula, has_solution, witnesses, _ in instances.hard_formulas(Random(1)):
        assert Minisat22(formula.clauses).solve() == has_solution
        assert not any(map(formula.objection, witnesses))


def test_the_small_solver_agrees_with_minisat():
    dice, answers = Random(0), []
    for count in [*range(1, 30)] * 6:
        literals = [sign * v for v in range(1, count + 1) for sign in (1, -1)]
        lengths = dice.choices((1, 2, 3, 4), (1, 5, 80, 14), k=dice.randint(2 * count, 5 * count))
        clauses = [dice.choices(literals, k=length) for length in lengths]
        solver = Solver(clauses)
        answers.append(Minisat22(clauses).solve())
        for guess in bool, lambda: dice.random() < 0.5:
            true = solver.solve(Deadline(), guess)
            assert (true is not None) == answers[-1]
            assert true is None or all(any((abs(x) in true) == (x > 0) for x in c) for c in clauses)
    assert 30 < sum(answers) < len(answers) - 30
    with pytest.raises(OutOfTime):
        Solver([[1, 2]]).solve(Deadline(0))
