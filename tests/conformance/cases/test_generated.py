"""Generated cases repeat for a seed, stay inside any contract, and number thousands."""

import json
from collections import Counter
from itertools import islice

import pytest

from mineproof.conformance.cases import RULES, corpus, default_cases, hard_cases, more_cases
from mineproof.conformance.cases.board_ops import BOARD_OPS
from mineproof.conformance.cases.generated import generated_cases
from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import expected_reply
from mineproof.conformance.protocol.terms import ASSUMES, READS

TERMS = {
    "defaults": {},
    "every-extra": {"reads": list(READS)},
    "real-games": {"reads": ["flags"], "assumes": list(ASSUMES), "max_side": 30},
    "small": {"reads": list(READS), "max_side": 4},
    "consistent": {"reads": list(READS), "assumes": ["consistent"]},
    "opened": {"reads": ["bits", "safe"], "assumes": ["zeros-opened", "total"], "max_side": 256},
}


def contract(*ops, **terms):
    return Contract.from_hello({"protocol": 1, "ops": list(ops or BOARD_OPS)} | terms)


def first(count, seed, *ops, **terms):
    return list(islice(generated_cases(contract(*ops, **terms), seed), count))


def test_a_seed_fixes_the_cases():
    assert first(150, "1", "decide") == first(150, "1", "decide")
    assert [c.request for c in first(50, "1", "count")] != [
        c.request for c in first(50, "2", "count")
    ]


def test_an_id_names_the_same_case_whatever_other_ops_are_answered():
    beside = [case for case in first(150, "0", "decide", "count") if case.request.op == "count"]
    assert beside and beside == first(len(beside), "0", "count")


@pytest.mark.parametrize("name", TERMS)
def test_the_first_cases_are_inside_the_contract(name):
    cases = first(500, "0", **TERMS[name])
    assert all(contract(**TERMS[name]).admits(case.request) for case in cases)
    assert {case.request.op for case in cases} == set(BOARD_OPS)
    assert sum(case.follows for case in cases) > 100


@pytest.mark.slow
@pytest.mark.parametrize("name", TERMS)
def test_each_op_gets_thousands_of_cases_inside_the_contract(name):
    terms, named = contract(**TERMS[name]), {case.id for case in corpus()}
    cases = [case for case in default_cases(terms, 3) if case.id not in named]
    assert len({case.id for case in cases}) == len(cases)
    assert {case.rule for case in cases} <= set(RULES)
    assert [case.id for case in cases if not terms.admits(case.request)] == []
    different = Counter(request.op for request in {case.request for case in cases})
    assert different.pop("decode") > 1000 and min(different.values()) > 1800
    for case in cases:
        json.dumps(case.request.to_json())  # Raises on a number of over 4,300 digits.


def test_both_answers_are_common():
    for op in "decide", "verify":
        answers = Counter(expected_reply(case.request)["answer"] for case in first(200, "0", op))
        assert min(answers["yes"], answers["no"]) > 40


@pytest.mark.parametrize("max_side", [0, 1])
def test_a_contract_with_hardly_any_room_still_ends(max_side):
    terms = contract("count", max_side=max_side)
    assert len(list(generated_cases(terms, "0"))) < 100
    assert bool(list(islice(more_cases(terms, 0), 50))) == bool(max_side)


def test_a_board_that_lacks_only_a_total_is_sent_with_one():
    terms = contract("count", assumes=["total"])
    cases = {case.id: case.request for case in islice(default_cases(terms, 0), 100)}
    plain = cases["count/clue-count/either-side"].position
    assert cases["count/clue-count/either-side+fitted"].position == plain._replace(total=1)


def test_more_cases_go_on_under_new_ids():
    cases = list(islice(more_cases(contract("decode", max_side=3), 0), 2500))
    assert len({case.id for case in cases}) == 2500
    assert cases[-1].id.split("/")[-1].startswith("0+2.")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["every-extra", "opened"])
def test_hard_cases_are_inside_the_contract(name):
    terms = contract(**TERMS[name])
    cases = list(hard_cases(terms, 0))
    assert len({case.id for case in cases}) == len(cases) > 20
    assert all(terms.admits(case.request) for case in cases)


def test_a_hard_count_is_longer_than_python_prints():
    cases = hard_cases(contract("count"), 0)
    assert len(expected_reply(list(cases)[-1].request)["count"]) > 4300
