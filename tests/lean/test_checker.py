"""The verified checker and the Python checker accept the same certificates."""

import json
from collections import Counter
from random import Random

import pytest

from mineproof.analysis import certify_cell
from mineproof.audit.driver import ANSWERS_THAT_COUNT, ANSWERS_WITH_A_TWIN
from mineproof.formats.instance_json import position_to_json
from mineproof.solving import solve
from mineproof_certificates import Refusal, Undecodable, check_certificate
from mineproof_spec import MinesweeperInstance, Position
from tests.lean.inputs import damaged, some_cells, some_position, some_step, worked_examples

pytestmark = pytest.mark.slow

INFEASIBLE = {"version": 1, "answer": "no", "reason": "infeasible"}


def some_refutation(random, position):
    """Steps at random, which use the rules in ways that no solver does."""
    rows, cols, clues = position.instance
    cells = sorted(set(some_cells(random, rows, cols, 4)))
    given = len(clues) + len(position.flags) + len(position.safe) + (position.total is not None)
    steps = [some_step(random, len(cells), given + index) for index in range(random.randint(0, 2))]
    steps.append(some_step(random, 0, given + len(steps)))
    settle = random.sample(range(1, given + 1), min(given, random.randint(0, 2)))
    return {**INFEASIBLE, "cells": cells, "settle": settle, "steps": steps}


def python_accepts(board, certificate):
    try:
        check_certificate(board, json.loads(json.dumps(certificate)))
    except Refusal:
        return False
    return True


def agreed_verdicts(ask, cases):
    """Counts the verdicts on pairs of a board and a certificate, once both checkers agree."""

    def as_json(board):
        return board._asdict() if isinstance(board, Undecodable) else position_to_json(board)

    verdicts = ask([{"input": as_json(board), "certificate": claim} for board, claim in cases])
    for case, verdict in zip(cases, verdicts, strict=True):
        assert verdict == python_accepts(*case), f"the checkers differ on {case}"
    return Counter(verdicts)


@pytest.fixture(scope="module")
def certified():
    random = Random(1)
    positions = [some_position(random) for _ in range(300)]
    answers = [(board, solve(board)) for board in [Undecodable("1"), *positions]]
    for position in positions:
        [cell] = some_cells(random, *position.instance[:2], 1)
        answers.append((position, certify_cell(position, cell)))
    return [(board, answer.certificate) for board, answer in answers if answer is not None]


def test_every_example_is_accepted(ask):
    cases = worked_examples(ANSWERS_WITH_A_TWIN - ANSWERS_THAT_COUNT)
    assert agreed_verdicts(ask, cases) == {True: len(cases)}


def test_every_kind_of_certificate_is_accepted(ask, certified):
    kinds = {claim.get("reason", claim["answer"]) for _, claim in certified}
    assert kinds == {"yes", "undecodable", "ill-formed", "infeasible", "safe", "mine"}
    assert any(claim.get("far_mines") for _, claim in certified)
    assert agreed_verdicts(ask, certified) == {True: len(certified)}


def test_damaged_certificates_get_the_same_verdict(ask, certified):
    random = Random(2)
    cases = [(board, damaged(random, claim)) for board, claim in certified * 10]
    verdicts = agreed_verdicts(ask, cases)
    assert min(verdicts[True], verdicts[False]) > 100


@pytest.fixture(scope="module")
def random_refutations():
    random = Random(3)
    positions = [some_position(random) for _ in range(5000)]
    return [(position, some_refutation(random, position)) for position in positions]


def test_random_refutations_get_the_same_verdict(ask, random_refutations):
    verdicts = agreed_verdicts(ask, random_refutations)
    assert min(verdicts[True], verdicts[False]) > 500


def test_a_python_checker_without_the_gcd_rule_is_caught(ask, random_refutations, monkeypatch):
    monkeypatch.setattr("mineproof_certificates.facts.gcd", lambda *_: 1)
    with pytest.raises(AssertionError, match="the checkers differ"):
        agreed_verdicts(ask, random_refutations)


def test_a_long_proof_on_a_vast_board_is_checked(ask):
    """Lone clues, on cells that agree in their low 64 bits, need one mine more than the total."""
    count = 50_000
    clues = tuple((number << 64, 0, 1) for number in range(1, count + 1))
    position = Position(MinesweeperInstance(2**100, 1, clues), total=count - 1)
    numbers = list(range(1, count + 1))
    difference = [[count + 1, -1], *([number, 1] for number in numbers)]
    steps = [{"clause": [], "by": [*numbers * 5, difference]}]
    proof = {**INFEASIBLE, "cells": [], "steps": steps}
    cases = [(position, proof), (position._replace(total=count), proof)]
    assert agreed_verdicts(ask, cases) == {True: 1, False: 1}
