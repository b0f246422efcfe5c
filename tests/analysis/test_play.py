"""The player, its games, and whether the risks it takes come true as often as it says."""

import math
from collections import defaultdict
from itertools import islice

import pytest

from mineproof.analysis import limits, probabilities
from mineproof.base.geometry import neighbours
from mineproof.errors import InputError
from mineproof.games.safest import FIRST_CLICK, SIZES, Record, Size, deal, play, positions, turns
from mineproof_certificates import verify_witness
from mineproof_spec import enumeration

CROWDED = Size(5, 5, 7)
"""Guesses are frequent here, and their risks vary widely."""


def guesses(size, games):
    played = (turn for game in range(games) for turn in turns(size, 0, game))
    return [(float(turn.risk), turn.exploded) for turn in played if turn.risk]


def worst_deviation(forecasts):
    """In standard deviations: how far the mines hit are from those foretold, by tenths of risk."""
    bands = defaultdict(list)
    for risk, hit in forecasts:
        bands[int(10 * risk)].append((risk, hit))
    return max(
        abs(sum(hit - risk for risk, hit in band)) / math.sqrt(sum(r * (1 - r) for r, _ in band))
        for band in (forecasts, *bands.values())
        if len(band) >= 50
    )


@pytest.mark.parametrize(
    ("size", "games"),
    [
        (CROWDED, 1500),
        pytest.param(CROWDED, 20_000, marks=pytest.mark.slow),
        pytest.param(SIZES["expert"], 2500, marks=pytest.mark.slow),
    ],
)
def test_the_risks_are_calibrated_and_risks_a_fifth_too_low_would_not_be(size, games):
    forecasts = guesses(size, games)
    assert worst_deviation(forecasts) < 3.5
    assert worst_deviation([(0.8 * risk, hit) for risk, hit in forecasts]) > 3.5


def test_the_player_opens_all_that_is_safe_or_else_the_safest_cell():
    played = [turn for game in range(60) for turn in turns(Size(3, 4, 3), 1, game)]
    assert {bool(turn.risk) for turn in played} == {False, True}
    for turn in played[:25]:
        safe, _ = enumeration.infer(turn.position)
        if safe:
            assert (list(turn.opened), turn.risk) == (safe, 0)
        else:
            grid, [(row, col)] = enumeration.probabilities(turn.position), turn.opened
            assert turn.risk == grid[row][col] == min(x for xs in grid for x in xs if x)


def test_positions_fit_the_mines_and_have_their_zeros_opened():
    size = SIZES["intermediate"]
    for game in range(3):
        for turn in turns(size, 2, game):
            verify_witness(turn.position, sorted(deal(size, 2, game)))
            clues = {(r, c): k for r, c, k in turn.position.instance.clues}
            zeros = [cell for cell in clues if not clues[cell]]
            assert all(near in clues for cell in zeros for near in neighbours(16, 16, cell))


def test_a_seed_fixes_the_games():
    assert sorted(deal(Size(3, 3, 2), 0, 0)) == [(1, 1), (2, 1)]
    assert play(CROWDED, 30, seed=4) == play(CROWDED, 30, seed=4) != play(CROWDED, 30, seed=5)


def test_the_first_click_is_never_a_mine():
    assert all(FIRST_CLICK not in deal(Size(2, 2, 3), 0, game) for game in range(20))


def test_positions_go_on_from_game_to_game():
    assert all(probabilities(position).count for position in islice(positions(CROWDED), 50))


@pytest.mark.parametrize("size", [Size(4, 4, 0), Size(4, 4, 15), Size(1, 1, 0)])
def test_a_game_that_the_first_click_ends_is_won_and_has_no_positions(size):
    assert play(size, 3).wins == 3
    with pytest.raises(InputError, match="no positions"):
        positions(size)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (0, 0, (0, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert Record(games, wins).interval() == pytest.approx(interval, abs=5e-5)


def test_a_game_that_cannot_be_finished_is_not_counted(monkeypatch):
    monkeypatch.setattr(limits, "FRONTIER_CELLS", 0)
    record = play(SIZES["expert"], 5)
    assert (record.games, "memory" in record.stopped.why) == (0, True)
