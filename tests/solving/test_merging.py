"""Merging cells keeps the answer on any board, leaves little of a wire, and is proved briefly."""

from itertools import product

import pytest

from mineproof.base.deadline import Deadline
from mineproof.errors import InternalFault
from mineproof.families import bump, planted_puzzle
from mineproof.reduction import random_circuit, random_formula, reduce_circuit, reduce_formula
from mineproof.solving import No, Yes, merging, solve
from mineproof.solving.clause_learning import learn_clauses, merge_and_learn
from mineproof.solving.propagation import Propagation
from mineproof.solving.system import System
from mineproof.solving.unmerging import Unmerging
from mineproof_spec import Position
from tests.boards import plain
from tests.planting import plant
from tests.solving.alone import solve_by


@pytest.fixture(autouse=True)
def small_boards_are_merged_in_full(monkeypatch):
    monkeypatch.setattr(merging, "FEW_ROWS", 0)
    monkeypatch.setattr(merging, "LEAST_LINKS", 1)


def merged(position):
    found = merging.Merging(Propagation(System(position), Deadline()).problem)
    list(found.merge())
    return found


def decide_puzzles_with_and_without_merging():
    for seed in range(60):
        position = Position(bump(planted_puzzle(12, 0.45, 0.75, seed)[0], seed))
        assert type(solve_by(merge_and_learn, position)) is type(solve_by(learn_clauses, position))


def decide_circuits_and_formulas_as_their_truth_tables():
    answers = set()
    for seed in range(6):
        circuit, formula = random_circuit(3, 8, seed), random_formula(2 + seed % 2, 9, seed)
        for problem, reduction in (circuit, reduce_circuit), (formula, reduce_formula):
            reduced = reduction(problem)
            for values in list(product((False, True), repeat=len(reduced.cells)))[seed % 3 :: 3]:
                pinned = dict(zip(reduced.cells, values, strict=True))
                flags, safe = (tuple(c for c in pinned if pinned[c] == v) for v in (True, False))
                answer = solve_by(merge_and_learn, Position(reduced.instance, flags, safe))
                assert isinstance(answer, Yes) == problem.satisfied_by(values)
                answers.add(type(answer))
    assert answers == {Yes, No}


CHECKS = decide_puzzles_with_and_without_merging, decide_circuits_and_formulas_as_their_truth_tables


@pytest.mark.parametrize("check", CHECKS)
def test_merging_keeps_the_answer(check):
    check()


@pytest.mark.parametrize(
    ("function", "right", "wrong"),
    [
        (merging.Merging._simplify, "counts[opposite] -= 1", "pass"),
        (merging.Merging._differences, " + negated", ""),
        (Unmerging._link, "(minus, -sign)", "(minus, sign)"),
        (Unmerging._not_both, "1 if one & 1 else -1", "1"),
    ],
)
def test_a_planted_fault_cannot_leave(monkeypatch, function, right, wrong):
    plant(monkeypatch, function, right, wrong)
    with pytest.raises(InternalFault):
        for check in CHECKS:
            check()


def test_what_is_left_of_a_formula_follows_its_literals_and_not_its_wires():
    few, many = (Position(reduce_formula(random_formula(n, 20, 1)).instance) for n in (8, 40))
    assert len(many.instance.clues) > 4 * len(few.instance.clues)
    assert len(merged(many)) < 1.3 * len(merged(few)) < 12 * 3 * 20


def test_a_wire_with_no_row_of_two_cells_is_merged_and_refuted_in_few_steps():
    """Under a line of 1s, every third cell is the same."""
    line = plain(2, 3001, *((0, c, 1) for c in range(1, 3000)))
    line = line._replace(safe=((0, 0), (0, 3000)))
    assert len(merged(line).rows()[1]) == 1
    answer = solve_by(merge_and_learn, line._replace(flags=((1, 0), (1, 2999))))
    assert len(answer.certificate["steps"]) < 20


def test_the_proof_for_a_formula_has_a_few_steps_for_each_literal():
    instance = reduce_formula(random_formula(6, 60, 1)).instance
    assert len(solve(Position(instance)).certificate["steps"]) < 12 * 3 * 60
