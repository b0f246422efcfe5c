"""The refutation checker, rule by rule, and the ways in which checkers have failed in public."""

from itertools import product

import pytest

from mineproof_certificates import TooMuchWork, Undecodable, check_certificate, proved_claim
from mineproof_certificates.facts import linear_fact, propagate, weighted_sum
from mineproof_certificates.grid import Grid
from mineproof_certificates.refutation import Facts
from mineproof_certificates.steps import FREE_WORK, WORK_PER_ITEM, read_refutation
from tests.boards import board, plain
from tests.certificates.verdicts import at_least, clause, refutation, verdict

NO = "NO: no placing of mines fits the board"
NO_CONFLICT = "no-conflict: steps[{}]: the hints reach no conflict"
NO_CONCLUSION = "no-conclusion: the steps end without a contradiction"
UNKNOWN_FACT = "unknown-fact: steps[0]: a hint cites a fact that does not come before it"
FEASIBLE, SIDES = board("?1?"), [(0, 0), (0, 2)]
TRIANGLE = board("1?1/?S?/S1S")
VAST = 2**100


@pytest.mark.parametrize(
    ("position", "certificate"),
    [
        (board("0?1"), refutation(clause([], 1, 2))),
        (board("0?1"), refutation(settle=[2, 1])),
        (board("F1F"), refutation(clause([], 2, 3, 1))),
        (board("S1S"), refutation(clause([], 1), settle=[2, 3])),
        (plain(1, 1, (0, 0, 0), flags=((0, 0),)), refutation(clause([], 2))),
        (plain(1, 1, flags=((0, 0),), safe=((0, 0),)), refutation(clause([], 1, 2))),
        (board("?1?", 0), refutation(clause([], 2, 1))),
        (board("?1?", 3), refutation(clause([], 2))),
        (board("?1??", 3), refutation(clause([], 2, 1))),
        (board("F?", 0), refutation(clause([], 1, 2))),
        (board("??/??", 5), refutation(clause([], 1))),
        (plain(VAST, VAST, (VAST - 1, VAST - 1, 4)), refutation(clause([], 1))),
        (
            plain(VAST, VAST, (0, 0, 1), total=VAST**2 - 2),
            refutation(clause([], [[1, 1], [2, -1]])),
        ),
        (TRIANGLE, refutation(clause([], [[1, 1], [2, 1], [3, 1]]), settle=[4, 5, 6])),
        (
            TRIANGLE,
            refutation(
                clause([-1], 4, 5, 6, 1, 2, 3), clause([], 4, 5, 6, 7, 1, 2, 3), cells=[(0, 1)]
            ),
        ),
        (board("?3?"), refutation(at_least(3, [[1, 1], [2, 1]], 1), cells=SIDES)),
        (
            board("?1?", 2),
            refutation(at_least(-2, [[1, -2], [2, -2]], 1), clause([], 2, 3), cells=SIDES),
        ),
    ],
)
def test_a_sound_argument_is_accepted(position, certificate):
    assert verdict(position, certificate) == NO


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        pytest.param([clause([])], NO_CONFLICT.format(0), id="a step with no justification"),
        pytest.param([], NO_CONCLUSION, id="no steps"),
        pytest.param([clause([1, 2], 1)], NO_CONCLUSION, id="valid steps that conclude nothing"),
        pytest.param([at_least(0, [])], NO_CONCLUSION, id="a claim that always holds"),
        pytest.param(
            [clause([1, 2], 1), clause([], 1)],
            NO_CONFLICT.format(1),
            id="a contradiction under an assumption counted as global",
        ),
        pytest.param(
            [clause([-1, -2], 1), clause([], 0, 2)], NO_CONFLICT.format(1), id="a stale denial"
        ),
        pytest.param([clause([], 2)], UNKNOWN_FACT, id="a step that uses itself"),
        pytest.param([clause([1], 3), clause([], 2)], UNKNOWN_FACT, id="a later step"),
        pytest.param([clause([], [[2, 1]])], UNKNOWN_FACT, id="a sum that uses itself"),
        pytest.param([clause([], -1)], UNKNOWN_FACT, id="an index from the end"),
        pytest.param([clause([], 2**64 + 1)], UNKNOWN_FACT, id="a fact number that overflows"),
        pytest.param(
            [clause([1], 1), clause([2], 1), clause([], 2, 3, 1)],
            NO_CONFLICT.format(0),
            id="a rule that only keeps satisfiability",
        ),
        pytest.param(
            [clause([1, 2], 1), clause([], [[2, -1], [1, 1]], [[2, 2]])],
            NO_CONFLICT.format(1),
            id="an inequality used as an equation",
        ),
        pytest.param(
            [clause([2**61], 1)],
            "unknown-cell: steps[0]: cell numbers run from 1 to 2",
            id="a cell number that hashes as 1",
        ),
        ([clause([0], 1)], "unknown-cell: steps[0]: cell numbers run from 1 to 2"),
        ([clause([-3], 1)], "unknown-cell: steps[0]: cell numbers run from 1 to 2"),
        ([at_least(1, [[-1, 1]])], "unknown-cell: steps[0]: cell numbers run from 1 to 2"),
        ([clause([1, -1])], "cell-repeated: steps[0]: the claim names a cell twice"),
        ([at_least(1, [[1, 1], [1, 1]])], "cell-repeated: steps[0]: the claim names a cell twice"),
        ([clause([], [[1, 2**128 - 1]])], NO_CONFLICT.format(0)),
        *(
            ([step], "weight-too-large: steps[0]: a weight or bound has more than 128 bits")
            for step in (
                clause([], [[1, 2**128]]),
                at_least(2**128, []),
                at_least(0, [[1, VAST**2]]),
            )
        ),
    ],
)
def test_an_unsound_argument_is_refused(steps, expected):
    assert verdict(FEASIBLE, refutation(*steps, cells=SIDES)) == expected


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ([], "a step must be an object"),
        ({"by": []}, "a step must have either a clause or a sum"),
        ({**clause([]), **at_least(1, [])}, "a step must have either a clause or a sum"),
        ({"clause": []}, "by must be a list"),
        (clause(None), "clause must be a list"),
        (clause([True]), "clause must be a list of integers"),
        (at_least(0.5, []), "at_least must be an integer"),
        (at_least(1, {}), "sum must be a list"),
        (at_least(1, [[1, 0.1]]), "sum must be a list of pairs of integers"),
        (at_least(1, [[1]]), "sum must be a list of pairs of integers"),
        (at_least(1, [1]), "sum must be a list of pairs of integers"),
        (clause([], True), "a hint that is not a fact's number must be a list"),
        (clause([], 1, 1.0), "a hint that is not a fact's number must be a list"),
        (
            clause([], [[1, 0.1]]),
            "a hint that is not a fact's number must be a list of pairs of integers",
        ),
    ],
)
def test_only_integers_pass_for_integers(step, complaint):
    assert verdict(FEASIBLE, refutation(step, cells=SIDES)) == f"malformed: steps[0]: {complaint}"


BAD_SETTLE = "unknown-fact: settle cites a fact that the board does not give"
UNKNOWN_CLAIM = "unknown-claim: the answer, or its reason, is missing or unknown"
NO_DEFECT = "no-such-defect: the named entry does not break the named rule"
UNDECODABLE = {"version": 1, "answer": "no", "reason": "undecodable"}
DEFECT = {**UNDECODABLE, "reason": "ill-formed", "field": "clues", "entry": 1, "rule": "count"}
FORCED = {"version": 1, "cell": [0, 1], "cells": [], "steps": [clause([], 1, 2)]}


@pytest.mark.parametrize(
    ("position", "certificate", "expected"),
    [
        (FEASIBLE, [], 'malformed: a certificate must be a JSON object, as {"mines": []} is'),
        (FEASIBLE, {}, "malformed: version must be an integer"),
        (
            FEASIBLE,
            {"version": 2, "mines": []},
            "version: this checker reads certificates of version 1",
        ),
        (FEASIBLE, {"version": 1, "mines": [[0, 0]]}, UNKNOWN_CLAIM),
        (FEASIBLE, {"answer": "no", "mines": [[0, 0]]}, UNKNOWN_CLAIM),
        (FEASIBLE, {"version": 1, "answer": "yes"}, "malformed: mines must be a list"),
        (FEASIBLE, {**refutation(), "cells": 1}, "malformed: cells must be a list"),
        (FEASIBLE, {**refutation(), "steps": 1}, "malformed: steps must be a list"),
        (FEASIBLE, refutation(settle=1), "malformed: settle must be a list"),
        (FEASIBLE, refutation(settle=[0]), BAD_SETTLE),
        (FEASIBLE, refutation(settle=[2]), BAD_SETTLE),
        (FEASIBLE, refutation(cells=[(0, 3)]), "cell-off-board: the cell (0, 3) is off the board"),
        (FEASIBLE, refutation(cells=[(0, 0)] * 2), "cell-repeated: cells lists a cell twice"),
        (board("?1??", 2), refutation(clause([], 2, 1, [[1, 1], [2, -1]])), NO_CONFLICT.format(0)),
        (board("?0??", 1), refutation(clause([], 1, 2)), NO_CONFLICT.format(0)),
        (board("?2?", 2), refutation(clause([], 1, 2)), NO_CONFLICT.format(0)),
        (
            board("9"),
            refutation(clause([], 1)),
            "ill-formed: steps need a well-formed board: "
            "clues[0] at (0, 0) shows 9, which is more than 8",
        ),
        (Undecodable("001"), UNDECODABLE, "NO: the bits do not decode to an instance"),
        (Undecodable("00"), UNDECODABLE, "decodes: the input does decode to an instance"),
        (FEASIBLE, UNDECODABLE, "decodes: the input does decode to an instance"),
        (
            Undecodable("001"),
            {"mines": []},
            "undecodable: the bits do not decode, so there is no board to speak of",
        ),
        (
            board("89"),
            DEFECT,
            "NO: the board is ill formed, as clues[1] at (0, 1) shows 9, which is more than 8",
        ),
        (board("98"), DEFECT, NO_DEFECT),
        (board("89"), {**DEFECT, "rule": "row"}, NO_DEFECT),
        (board("89"), {**DEFECT, "field": ["clues"]}, NO_DEFECT),
        (board("89"), {**DEFECT, "entry": True}, "malformed: entry must be an integer"),
        (board("0?"), {**FORCED, "answer": "safe"}, "(0, 1) is safe in every solution"),
        (board("1?"), {**FORCED, "answer": "mine"}, "(0, 1) is a mine in every solution"),
        (board("0?"), {**FORCED, "answer": "mine"}, NO_CONFLICT.format(0)),
        (board("1?"), {**FORCED, "answer": "safe"}, NO_CONFLICT.format(0)),
        (
            board("0"),
            {**FORCED, "answer": "safe"},
            "cell-off-board: the cell (0, 1) is off the board",
        ),
        (
            board("0?"),
            {**FORCED, "answer": "safe", "cell": 1},
            "malformed: [cell] must be a list of pairs of integers",
        ),
    ],
)
def test_each_kind_of_certificate_gets_its_verdict(position, certificate, expected):
    assert verdict(position, certificate) == expected


def test_each_clue_has_its_own_count():
    assert verdict(board("0??2?"), refutation(clause([], 1))) == NO_CONFLICT.format(0)


def test_true_claims_name_their_own_cells_are_numbered_in_order_and_refute_nothing():
    steps = [clause([1], 1), clause([-2], 2), clause([-2], 4), at_least(3, [[1, 3]], 3)]
    cells = [(0, 0), (0, 1), (0, 2)]
    assert verdict(board("FS?"), refutation(*steps, cells=cells)) == NO_CONCLUSION


def test_a_clue_is_priced_at_eight_cells_and_the_total_at_those_near_clues():
    position = board("?1?F?", 2)
    assert Facts(position, Grid(position, ())).sizes == [8, 1, 3]


def test_a_long_fact_cited_again_and_again_is_refused_unchecked():
    position = plain(3, 3000, *((1, c, 0) for c in range(1, 3000, 3)), total=0)
    with pytest.raises(TooMuchWork):
        check_certificate(position, refutation(clause([], *[1001] * 10_000)))


def test_work_is_priced_term_by_term():
    steps = [clause([1, 2], 0, 2), clause([1], 3, 0, [[1, 5]])]
    certificate = {"settle": [2], "steps": steps}
    allowed = FREE_WORK + WORK_PER_ITEM * (3 + 1 + 4 + 4)
    small_work = 8 + (2 + 8) + (2 + 1)
    read_refutation(certificate, [1, 2], [allowed - small_work, 8])
    with pytest.raises(TooMuchWork) as caught:
        read_refutation(certificate, [1, 2], [allowed - small_work + 1, 8])
    assert caught.value.code == "too-much-work"
    assert str(caught.value) == (
        f"the steps ask for {allowed + 1} units of work; the limit at their size is {allowed}"
    )


def models(fact):
    literals, weights, low, high = fact
    worlds = ({a, 2 * b, 3 * c} for a, b, c in product((1, -1), repeat=3))
    terms = list(zip(literals, weights or [1] * len(literals), strict=True))
    return [world for world in worlds if low <= sum(w for lit, w in terms if lit in world) <= high]


def test_propagation_loses_no_model_and_with_unit_weights_misses_nothing():
    states = [{a, 2 * b} - {0} for a, b in product((1, 0, -1), repeat=2)]
    for weights, low, width in product(
        [None, [1, 1, 1], [2, 2, 4], [1, 2, 3]], range(-1, 9), range(4)
    ):
        fact = [1, -2, 3], weights, low, low + width
        for known in states:
            forced, fitting = propagate(fact, known), [w for w in models(fact) if known <= w]
            assert all(forced is not None and set(forced) <= world for world in fitting)
            if weights in (None, [1, 1, 1]):
                best = set.intersection(*fitting) - known if fitting else None
                assert (None if forced is None else set(forced)) == best


def test_weights_force_and_round():
    assert propagate(([1, 2, 3], [1, 2, 4], 2, 3), set()) == [-3]
    assert propagate(([1, 2, 3], [1, 2, 4], 4, 7), set()) == [3]
    assert propagate(([1, 2, 3], [2, 2, 1], 2, 2), {3}) is None


def test_facts_add_up_with_their_signs():
    assert linear_fact({1: 2, 2: -3, 3: 0, 4: 1}, -1, 1) == ([1, -2, 4], [2, 3, 1], 2, 4)
    parts = [(([1, -2], None, 1, 2), 3), (([-1, 2, -3], [1, 2, 5], 2, 6), -2)]
    assert weighted_sum(parts) == ([1, -2, 3], [5, 7, 10], 7, 18)
    assert weighted_sum([(([1, 2, 3], None, 2, 3), 5)]) == ([1, 2, 3], [5, 5, 5], 10, 15)


@pytest.mark.parametrize(
    ("position", "certificate", "claim"),
    [
        (board("0"), {"mines": []}, {"kind": "yes"}),
        (board("1"), refutation(clause([], [], 1)), {"kind": "no", "reason": "infeasible"}),
        (
            board("0?"),
            FORCED | {"answer": "safe"},
            {"kind": "cell", "cell": [0, 1], "verdict": "safe"},
        ),
        (
            board("1?"),
            FORCED | {"answer": "mine"},
            {"kind": "cell", "cell": [0, 1], "verdict": "mine"},
        ),
    ],
)
def test_a_claim_as_json(position, certificate, claim):
    assert proved_claim(position, certificate).to_json() == claim


@pytest.mark.parametrize("answer", ["maybe", ["yes"]])
def test_an_answer_must_be_one_of_the_known_words(answer):
    assert verdict(FEASIBLE, {"version": 1, "answer": answer}) == UNKNOWN_CLAIM
