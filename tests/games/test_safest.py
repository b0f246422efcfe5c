"""The rules, the plain player, and whether the risks it takes come true as often as it says."""

import math
from collections import Counter, defaultdict
from itertools import islice

import pytest

from mineproof.analysis import probabilities
from mineproof.analysis.odds import odds_of
from mineproof.analysis.play import SIZES, Size, positions
from mineproof.base.geometry import cells_of, neighbours
from mineproof.errors import InputError
from mineproof.games.rules import deal, protected_cells
from mineproof.games.safest import game_positions, safest_move
from mineproof_certificates import verify_witness
from mineproof_spec import enumeration

CROWDED = Size(5, 5, 7)
"""Guesses are frequent here, and their risks vary widely."""


def guesses(size, games):
    for game in range(games):
        mines = deal(size, 0, game)
        for odds in map(odds_of, game_positions(size, 0, game)):
            if not odds.safe:
                yield float(odds.chance(odds.safest)), odds.safest in mines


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
    [(CROWDED, 1500), pytest.param(SIZES["expert"], 1500, marks=pytest.mark.slow)],
)
def test_the_risks_are_calibrated_and_risks_a_fifth_too_low_would_not_be(size, games):
    forecasts = list(guesses(size, games))
    assert worst_deviation(forecasts) < 3.5
    assert worst_deviation([(0.8 * risk, hit) for risk, hit in forecasts]) > 3.5


def test_the_player_opens_all_that_is_safe_or_else_the_safest_cell():
    played = list(islice(positions(Size(3, 4, 3), 1), 25))
    assert {safest_move(position).certain for position in played} == {False, True}
    for position in played:
        (safe, _), move = enumeration.infer(position), safest_move(position)
        if safe:
            assert (list(move.open), move.certain) == (safe, True)
        else:
            grid, [(row, col)] = enumeration.probabilities(position), move.open
            assert grid[row][col] == min(x for xs in grid for x in xs if x)


def test_positions_fit_the_mines_and_have_their_zeros_opened():
    size = SIZES["intermediate"]
    for game in range(3):
        for position in game_positions(size, 2, game):
            verify_witness(position, sorted(deal(size, 2, game)))
            clues = {(r, c): k for r, c, k in position.instance.clues}
            zeros = [cell for cell in clues if not clues[cell]]
            assert all(near in clues for cell in zeros for near in neighbours(16, 16, cell))


def test_a_released_game_has_the_same_mines():
    assert sorted(deal(Size(3, 3, 2), 0, 0)) == [(1, 1), (2, 1)]


@pytest.mark.parametrize(("click", "start"), [((1, 2), "classic"), ((1, 3), "opening")])
def test_mines_lie_evenly_on_the_cells_that_the_first_click_leaves_free(click, start):
    games, free = 3000, set(cells_of(2, 4)) - protected_cells(2, 4, click, start)
    layouts = Counter(deal(Size(2, 4, 2), 0, game, click, start) for game in range(games))
    assert set().union(*layouts) == free and len(layouts) == math.comb(len(free), 2)
    expected = games / len(layouts)
    assert all(abs(seen - expected) < 4 * math.sqrt(expected) for seen in layouts.values())


def test_positions_go_on_from_game_to_game():
    assert all(probabilities(position).count for position in islice(positions(CROWDED), 50))


@pytest.mark.parametrize("size", [Size(4, 4, 0), Size(4, 4, 15), Size(1, 1, 0)])
def test_a_game_that_the_first_click_ends_has_no_positions(size):
    with pytest.raises(InputError, match="no positions"):
        positions(size)
