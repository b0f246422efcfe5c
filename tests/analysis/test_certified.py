"""`certify_count`: its numbers are the spec's, and its certificates pass `check` by themselves."""

import json
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings

from mineproof.analysis import analyze, certified, certify_count, count
from mineproof.analysis.planning import planner, writing
from mineproof.errors import InternalFault
from mineproof.reduction import random_circuit, random_formula, reduce_circuit, reduce_formula
from mineproof.solving import No, Unknown
from mineproof_certificates import allowance, proved_claim
from mineproof_spec import MinesweeperInstance, Position, enumeration
from tests.analysis.boards import (
    board,
    expert_positions,
    lattice_with_total,
    puzzle_with_total,
    small_positions,
)
from tests.certificates.test_examples import SCHEMA


def rechecked(position, answer):
    """What a certificate proves after a round through its file."""
    return proved_claim(position, json.loads(json.dumps(answer.certificate))).to_json()


def turned(position):
    rows, cols, clues = position.instance
    return Position(
        MinesweeperInstance(cols, rows, tuple((c, rows - 1 - r, k) for r, c, k in clues))
    )


@settings(max_examples=max(100, settings().max_examples))
@given(small_positions())
@pytest.mark.parametrize("cells_per_clue", [0, 200], ids=["sparse", "dense"])
def test_a_certified_count_agrees_with_the_spec(cells_per_clue, position):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writing, "MOST_CELLS_PER_CLUE", cells_per_clue)
        answer, expected = certify_count(position), enumeration.count(position)
    claim = rechecked(position, answer)
    if not expected:
        assert (type(answer), claim["kind"]) == (No, "no")
        return
    assert (answer.count, claim) == (expected, answer.claim.to_json())
    assert answer.analysis() == analyze(position)


def test_expert_positions_have_their_stored_counts():
    for position, expected in expert_positions()[::5]:
        answer = certify_count(position)
        assert rechecked(position, answer)["count"] == str(expected)
    SCHEMA.validate(answer.certificate)


@pytest.mark.parametrize("cells_per_clue", [0, 200], ids=["sparse", "dense"])
def test_steps_of_both_kinds_pass_the_checker(monkeypatch, cells_per_clue):
    monkeypatch.setattr(writing, "MOST_CELLS_PER_CLUE", cells_per_clue)
    monkeypatch.setattr(planner, "PAIRS_PER_CELL", 0)
    monkeypatch.setattr(planner, "PAIRS_WORTH_A_SEARCH", 0)
    position = puzzle_with_total(24, 1, 0.4, 0.5)._replace(flags=(), safe=())
    answer = certify_count(position, chances=False)
    assert {"clause", "sum"} <= {field for step in answer.certificate["steps"] for field in step}
    assert rechecked(position, answer)["count"] == str(count(position))
    SCHEMA.validate(answer.certificate)


@pytest.mark.parametrize("turn", [lambda position: position, turned], ids=["upright", "turned"])
def test_a_formula_has_as_many_solutions_as_assignments(turn):
    formula = random_formula(7, 18, 1)
    fitting = [
        values
        for values in product((False, True), repeat=7)
        if all(any(values[abs(v) - 1] == (v > 0) for v in clause) for clause in formula.clauses)
    ]
    position = turn(Position(reduce_formula(formula).instance))
    assert certify_count(position, chances=False).count == len(fitting) > 1


def test_a_circuit_with_a_free_output_has_a_solution_for_each_input():
    position = Position(reduce_circuit(random_circuit(6, 25, 0).wanting({})).instance)
    assert certify_count(position, chances=False).count == 2**6


def test_a_vast_board_has_chances_but_no_count():
    side = 2**100
    clues = (side - 1, 7, 1), (side - 1, 9, 1)
    position = Position(MinesweeperInstance(side, side, clues), total=side)
    answer = certify_count(position)
    claim = rechecked(position, answer)
    assert answer.count is None
    assert [cell for *cell, _ in claim["chances"]][:2] == [[side - 2, 6], [side - 2, 7]]
    near = sum(Fraction(chance) for *_, chance in claim["chances"])
    assert near + Fraction(claim["far_chance"]) * (side * side - 10) == side


def test_long_chances_are_proved_without_being_stated(monkeypatch):
    monkeypatch.setattr(certified, "MOST_STATED_BITS", 0)
    answer = certify_count(board("?1?", 1))
    assert "chances" not in answer.certificate
    assert rechecked(board("?1?", 1), answer)["probabilities"] == [["1/2", None, "1/2"]]


def test_a_count_beyond_the_checker_is_unknown(monkeypatch):
    monkeypatch.setattr(allowance, "MOST_WORK", 0)
    answer = certify_count(lattice_with_total(9, 0.4, 1))
    assert isinstance(answer, Unknown)
    assert "limits of the checker" in answer.why


def test_a_faulty_plan_is_never_an_answer(monkeypatch):
    monkeypatch.setattr(planner, "postfix", lambda shape: [])
    with pytest.raises(InternalFault, match="refused a plan"):
        certify_count(board("?1?"))
