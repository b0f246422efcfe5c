"""No random, mutated or transplanted certificate refutes a board that has a solution."""

import copy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mineproof.families import bump, planted_puzzle
from mineproof.solving import No, solve
from mineproof_certificates import Refusal, check_certificate, facts, refutation
from mineproof_spec import Position
from tests.certificates import verdicts
from tests.planting import plant

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 6) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["clause", "sum", "at_least", "by"]), inner)
    ),
)


def feasible(seed, side):
    instance, mines = planted_puzzle(side, 0.4, 0.5, seed)
    return Position(instance, total=len(mines) if seed % 2 else None)


def accepted(position, certificate):
    try:
        check_certificate(position, certificate)
    except Refusal:
        return False
    return True


def random_step(random, cells, known_facts):
    def number():
        return random.randint(0, known_facts)

    def hint():
        if random.random() < 0.5:
            return number()
        return [[number(), random.randint(-2, 2)] for _ in range(random.randint(1, 3))]

    chosen = random.sample(range(1, cells + 1), random.randint(0, 3))
    hints = [hint() for _ in range(random.randint(1, 6))]
    if random.random() < 0.5:
        return verdicts.clause([random.choice((n, -n)) for n in chosen], *hints)
    terms = [[n, random.randint(-3, 3)] for n in chosen]
    return verdicts.at_least(random.randint(-2, 3), terms, *hints)


def grown_refutations(boards):
    """Grows proofs on feasible boards, keeping each random step that the checker lets stand."""
    random, cells = Random(0), [(r, c) for r in range(3) for c in range(3)]
    for seed in range(boards):
        position, steps = feasible(seed, 3), []
        given_facts = len(position.instance.clues) + seed % 2
        for _ in range(25):
            step = random_step(random, len(cells), given_facts + len(steps))
            outcome = verdicts.verdict(position, verdicts.refutation(*steps, step, cells=cells))
            if outcome.startswith("no-conclusion"):
                steps.append(step)
            yield outcome.partition(":")[0]


def test_no_random_steps_refute_a_feasible_board():
    outcomes = list(grown_refutations(150))
    assert set(outcomes) == {"no-conflict", "no-conclusion"}
    assert outcomes.count("no-conclusion") > 500


@pytest.mark.parametrize(
    ("function", "right", "wrong"),
    [
        (facts.propagate, "if weight > high", "if weight >= high"),
        (facts.propagate, "or 1) < low", "or 1) <= low"),
        (facts.weighted_sum, "low + min(ends)", "low + max(ends)"),
        (facts.linear_fact, "high - weight", "high"),
        (refutation.proved_claims, "known.difference_update(supposed)", "pass"),
        (refutation.check_refutation, "bound > most", "bound >= most"),
    ],
)
def test_random_steps_expose_an_unsound_checker(monkeypatch, function, right, wrong):
    plant(monkeypatch, function, right, wrong)
    assert "NO" in grown_refutations(150)


def mutate(value, random):
    """Nudges, drops or doubles one number somewhere inside."""
    while True:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        if not keys:
            return
        key = random.choice(keys)
        if not isinstance(value[key], list | dict):
            break
        value = value[key]
    if isinstance(value, list) and random.random() < 0.3:
        value[key : key + 1] = random.choice(([], [value[key]] * 2))
    elif isinstance(value[key], int):
        value[key] = random.choice((value[key] + 1, value[key] - 1, -value[key]))


def test_no_transplanted_or_mutated_refutation_refutes_a_feasible_board():
    random, tried = Random(0), 0
    for seed in range(150):
        position = feasible(seed, 6)
        answer = solve(position._replace(instance=bump(position.instance, seed)))
        if isinstance(answer, No):
            assert not accepted(position, answer.certificate)
            for _ in range(30):
                mutant = copy.deepcopy(answer.certificate)
                for _ in range(random.randint(1, 6)):
                    mutate(mutant, random)
                assert not accepted(position, mutant)
                tried += 1
    assert tried > 1000


@given(
    st.fixed_dictionaries(
        {"cells": JSON | st.just([[0, 0]]), "steps": JSON}, optional={"settle": JSON}
    )
)
def test_any_json_is_refused_and_never_crashes_the_checker(fields):
    assert not accepted(feasible(1, 3), {**verdicts.refutation(), **fields})
