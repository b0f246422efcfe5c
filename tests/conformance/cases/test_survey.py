"""The yardstick that aims the generators agrees with the spec, and knows a hard board."""

import pytest

from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.edits import picture
from mineproof.conformance.cases.odds import MOTIFS
from mineproof.conformance.cases.survey import TooHard, survey
from mineproof.conformance.ops import expected_reply
from mineproof.conformance.protocol.admission import hide_unopened_zeros, zeros_opened
from mineproof.conformance.protocol.request import Request
from mineproof_spec import game


def pictures(count):
    dice = Dice("pictures")
    for _ in range(count):
        rows, cols = dice.between(1, 3), dice.between(1, 4)
        lines = ("".join(dice.pick("??????01122FS") for _ in range(cols)) for _ in range(rows))
        yield picture("/".join(lines))


def test_it_finds_exactly_the_totals_that_the_spec_allows_and_a_witness_for_each():
    feasible = 0
    for position in pictures(300):
        found, totals = survey(position, 1000), {len(mines) for mines in game.solutions(position)}
        assert {total for total in range(14) if found.allows(total)} == totals
        for total in totals:
            assert game.is_witness(position._replace(total=total), found.witness(total))
        feasible += bool(totals)
    assert 50 < feasible < 250


def test_it_tells_propagation_from_search():
    assert not survey(picture("1?2??"), 100).needs_search()
    assert survey(picture("1??/?4?/??1"), 100).needs_search()


def test_it_gives_up_at_its_budget():
    with pytest.raises(TooHard):
        survey(picture("???/?4?/???"), 60)


def test_hiding_zeros_meets_the_contract_and_keeps_every_solution():
    for position in pictures(200):
        mended = hide_unopened_zeros(position)
        assert zeros_opened(mended)
        assert all(game.is_witness(mended, sorted(mines)) for mines in game.solutions(position))


def test_long_odds_are_past_what_a_float_can_tell_from_certainty():
    position = MOTIFS["gap-12"].on(30, 30)
    grid = expected_reply(Request("probabilities", position))["grid"]
    certain = expected_reply(Request("infer", position))
    doubtful = [
        grid[row][col]
        for row, col in game.hidden_cells(position)
        if [row, col] not in certain["safe"] + certain["mines"]
    ]
    assert min(doubtful) < 1e-20 and max(doubtful) == 1
