"""The verified checker and the Python checker accept the same certificates."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from mineproof.analysis import certify_cell
from mineproof.audit.driver import ANSWERS_WITH_A_TWIN
from mineproof.formats import read_board
from mineproof.formats.instance_json import position_to_json
from mineproof.solving import solve
from mineproof_certificates import Refusal, Undecodable, check_certificate
from mineproof_spec import MinesweeperInstance, Position

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "certificates" / "examples"
INFEASIBLE = {"version": 1, "answer": "no", "reason": "infeasible"}
ODD_VALUES = [None, True, 1.5, "x", [], [[1, 1]], 2**128 - 1, 2**128]


def some_cells(random, rows, cols, count):
    """Cells in the last few rows, so that they meet on a vast board too."""
    return tuple(
        (random.randrange(max(rows - 4, 0), rows), random.randrange(cols)) for _ in range(count)
    )


def some_position(random):
    rows, cols = random.choice([1, 2, 3, 4, 2**70]), random.randint(1, 4)
    shown = some_cells(random, rows, cols, random.randint(0, 4))
    clues = tuple((*cell, random.choice([0, 1, 1, 1, 2, 2, 3] * 4 + [9])) for cell in shown)
    flags, safe = (some_cells(random, rows, cols, random.choice([0, 0, 1])) for _ in range(2))
    total = random.choice([None, random.randint(0, 8), rows])
    return Position(MinesweeperInstance(rows, cols, clues), flags, safe, total)


def some_step(random, cells, last_fact):
    def fact():
        return random.randint(0, last_fact)

    def weighted(numbers):
        return [[number, random.randint(-3, 3)] for number in numbers]

    numbers = random.sample(range(1, cells + 1), random.randint(0, cells))
    clause = {"clause": [random.choice([number, -number]) for number in numbers]}
    claim = random.choice([clause, {"sum": weighted(numbers), "at_least": random.randint(-3, 2)}])
    hints = [random.choice([fact(), weighted([fact(), fact()])]) for _ in range(7)]
    return {**claim, "by": hints}


def some_refutation(random, position):
    """Steps at random, which use the rules in ways that no solver does."""
    rows, cols, clues = position.instance
    cells = sorted(set(some_cells(random, rows, cols, 4)))
    given = len(clues) + len(position.flags) + len(position.safe) + (position.total is not None)
    steps = [some_step(random, len(cells), given + index) for index in range(random.randint(0, 2))]
    steps.append(some_step(random, 0, given + len(steps)))
    settle = random.sample(range(1, given + 1), min(given, random.randint(0, 2)))
    return {**INFEASIBLE, "cells": cells, "settle": settle, "steps": steps}


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def damaged(random, certificate):
    copy = json.loads(json.dumps(certificate))
    holder, key = random.choice(list(places(copy)))
    if random.random() < 0.3:
        del holder[key]
    elif type(number := holder[key]) is int and random.random() < 0.8:
        holder[key] = random.choice([number + 1, number - 1, -number, 0])
    else:
        holder[key] = random.choice(ODD_VALUES)
    return copy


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
    def certificate(board):
        name = board.name.partition(".")[0]
        return json.loads((EXAMPLES / f"{name}.certificate.json").read_text())

    cases = [(read_board(path), certificate(path)) for path in EXAMPLES.glob("*.board.*")]
    cases = [case for case in cases if case[1]["answer"] in ANSWERS_WITH_A_TWIN]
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
