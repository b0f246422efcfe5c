"""What `solve` promises, whatever the engine."""

import shutil
import subprocess
import sys
from itertools import combinations_with_replacement, product

import pytest
import z3
from hypothesis import given, settings
from pysat.formula import CNF
from pysat.solvers import Solver

from mineproof import strategies
from mineproof.errors import InputError, InternalFault
from mineproof.families import puzzle
from mineproof.reduction import pigeonhole_formula, reduce_formula
from mineproof.solving import ENGINES, No, Unknown, Yes, auto, dimacs, solve, z3_engine
from mineproof.solving.dimacs import to_cnf
from mineproof.solving.smtlib import to_smt2
from mineproof_certificates import verify_witness
from mineproof_spec import Position, game
from tests.boards import board, plain

VAST = 2**100
HARD = Position(reduce_formula(pigeonhole_formula(3)).instance)
each_engine = pytest.mark.parametrize("engine", ENGINES)


@each_engine
def test_a_vast_board_is_decided_by_its_clues_alone(engine):
    clues = (0, 0, 3), (VAST // 2, 5, 8), (VAST - 1, VAST - 1, 1)
    assert len(solve(plain(VAST, VAST, *clues), engine=engine).mines) == 12
    assert isinstance(solve(plain(VAST, VAST, *clues, (VAST // 2, 7, 0)), engine=engine), No)


@each_engine
def test_a_vast_total_is_counted_and_a_modest_one_listed(engine):
    vast = solve(plain(VAST, VAST, (0, 0, 1), total=VAST), engine=engine)
    assert (len(vast.mines), vast.far_mines) == (1, VAST - 1)
    modest = solve(plain(VAST, VAST, (0, 0, 1), total=500), engine=engine)
    assert (len(modest.mines), modest.far_mines) == (500, 0)
    assert isinstance(solve(plain(VAST, VAST, (0, 0, 1), total=VAST**2 - 2), engine=engine), No)


@each_engine
def test_numbers_past_the_digit_limit_of_python(engine):
    side = 2**20_000
    assert solve(plain(side, 1, (side - 1, 0, 1)), engine=engine).mines == ((side - 2, 0),)


@each_engine
def test_running_out_of_time_is_never_a_no(engine):
    assert solve(HARD, engine=engine, timeout=1e-9) == Unknown("no answer within 1e-09 s")


@each_engine
def test_ctrl_c_is_never_an_answer(engine):
    def interrupt(doing):
        if doing in ("learning clauses", "Z3 is searching"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(HARD, engine=engine, progress=interrupt)


def test_a_wrong_answer_cannot_leave(monkeypatch):
    monkeypatch.setattr(auto, "decide", lambda *_: ([(0, 0)], 0))
    with pytest.raises(InternalFault, match="shows 0"):
        solve(board("?0"))
    monkeypatch.setattr(auto, "decide", lambda *_: {"cells": [], "steps": []})
    with pytest.raises(InternalFault, match="without a contradiction"):
        solve(board("?0"))


def test_a_wrong_no_from_z3_cannot_leave(monkeypatch):
    monkeypatch.setattr(z3_engine, "z3_mines", lambda *_: None)
    with pytest.raises(InternalFault, match="Z3 found no solution"):
        solve(board("?1"), engine="z3")


def test_z3_hands_over_to_its_sat_core(monkeypatch):
    monkeypatch.setattr(z3_engine, "FIRST_TURN", 1000)
    assert isinstance(solve(Position(puzzle(25, 0.35, 0.4, 1)), engine="z3"), Yes)


def test_a_position_from_a_game_loads_no_general_method():
    script = """if True:
        import sys, mineproof.families as families, mineproof
        position = mineproof.Position(families.game(16, 30, 99, 0.5, 1), total=99)
        changed = position._replace(instance=families.bump(position.instance, 0))
        print(*(type(mineproof.solve(each)).__name__ for each in (position, changed)))
        print(*sorted({"numpy", "pysat", "subprocess"}.intersection(sys.modules)))
    """
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"Yes", b"No"]


def test_an_unknown_engine_is_named():
    with pytest.raises(InputError, match="'fast': choose from auto, z3"):
        solve(board("?"), engine="fast")


@pytest.mark.parametrize("most_sorted", [0, 1000])
@settings(max_examples=60)
@given(strategies.positions())
def test_dimacs_text_repeats_the_answer_and_maps_back(most_sorted, position):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dimacs, "MOST_SORTED", most_sorted)
        cnf = to_cnf(position)
    clauses = CNF(from_string=cnf.text()).clauses
    with Solver(name="minisat22") as solver:
        solver.append_formula(clauses)
        assert solver.solve() == game.consistent(position)
        if solver.get_status():
            verify_witness(position, cnf.witness(solver.get_model() or ()))


@pytest.mark.parametrize("size", [1, 2, 5, 8])
def test_adders_allow_just_the_counts_in_range(size):
    for low, high in combinations_with_replacement(range(size + 1), 2):
        with Solver(name="minisat22", bootstrap_with=dimacs.adders(size, low, high)) as solver:
            for signs in product((1, -1), repeat=size):
                literals = [sign * variable for variable, sign in enumerate(signs, 1)]
                assert solver.solve(literals) == (low <= signs.count(1) <= high)


def test_the_clauses_for_a_total_grow_in_step_with_the_board():
    clues = [(1, c, 1) for c in range(1, 1500, 3)]
    with_total, without = (to_cnf(plain(3, 1500, *clues, total=total)) for total in (500, None))
    assert len(with_total.clauses) - len(without.clauses) < 15 * len(without.cells)


@pytest.mark.skipif(not shutil.which("cadical"), reason="cadical is not on PATH")
@pytest.mark.parametrize(("total", "status"), [(2, 10), (3, 20)])
def test_an_outside_solver_reads_the_dimacs(total, status):
    text = to_cnf(board("?1?1?", total)).text()
    assert "c cell 2 0 2\n" in text
    assert (
        subprocess.run("cadical", input=text, text=True, capture_output=True).returncode == status
    )


@settings(max_examples=30)
@given(strategies.positions())
def test_smtlib_text_repeats_the_answer(position):
    context = z3.Context()
    said = z3.Z3_eval_smtlib2_string(context.ref(), to_smt2(position))
    assert said == ("sat\n" if game.consistent(position) else "unsat\n")
