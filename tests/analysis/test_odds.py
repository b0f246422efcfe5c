"""The interface for play, held to the spec and to `probabilities`."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mineproof.analysis import analyze, limits
from mineproof.analysis.checked import supposing
from mineproof.analysis.odds import ComponentCache, OutOfReach, below, odds_of
from mineproof.base.geometry import cells_of
from mineproof_certificates import verify_witness
from mineproof_spec import enumeration
from mineproof_spec.game import hidden_cells, solutions
from tests.analysis.boards import board, expert_positions, lattice_with_total, small_positions


class OnlyRandom:
    """A source that offers nothing but the one stream that Python keeps stable."""

    def __init__(self, seed):
        self.random = Random(seed).random


def with_clue(position, cell, number):
    instance = position.instance
    return position._replace(instance=instance._replace(clues=(*instance.clues, (*cell, number))))


def assert_agrees_with_analyze(odds, position):
    expected = analyze(position)
    if not hasattr(expected, "inference"):
        assert odds is None
        return
    grid = expected.probabilities.grid
    assert (odds.count, odds.safest) == (expected.probabilities.count, expected.safest)
    assert (odds.safe, odds.mines) == (expected.inference.safe, expected.inference.mines)
    for row, col in cells_of(*position.instance[:2]):
        assert odds.chance((row, col)) == (grid[row][col] or 0)
    weights = odds.near | dict.fromkeys(odds.far_cells, odds.far_weight)
    assert sorted({*weights, *odds.safe, *odds.mines}) == hidden_cells(position)
    assert all(odds.weight(cell) == weight for cell, weight in weights.items())
    assert list(odds.near) == sorted(odds.near)
    assert {type(number) for number in (odds.count, odds.whole, *weights.values())} == {int}


@given(small_positions().filter(lambda position: position.total is not None))
def test_the_listing_is_the_solutions_of_the_spec(position):
    odds = odds_of(position)
    assert_agrees_with_analyze(odds, position)
    if odds is not None:
        assert Counter(odds.solutions()) == Counter(solutions(position))


@pytest.mark.parametrize("which", [3, 50])
def test_one_more_clue_gives_the_odds_of_that_position(which):
    position, _ = expert_positions()[which]
    odds = odds_of(position, ComponentCache())
    for cell in *list(odds.near)[::19], odds.far_cells[0], *odds.safe[:1], *odds.mines[:1]:
        later = [odds.after(cell, number) for number in range(9)]
        for number, one in enumerate(later):
            assert_agrees_with_analyze(one, with_clue(position, cell, number))
        assert sum(one.count for one in later if one) == odds.count * (1 - odds.chance(cell))


def test_samples_are_even_over_the_solutions():
    position, random = board("?1?1??F/???????", 4), OnlyRandom(0)
    odds, expected = odds_of(position), enumeration.count(position)
    seen = Counter(odds.sample(random) for _ in range(40 * expected))
    assert set(seen) == set(solutions(position))
    chi_square = sum((times - 40) ** 2 / 40 for times in seen.values())
    assert chi_square < expected + 4 * (2 * expected) ** 0.5


@pytest.mark.parametrize("position", [expert_positions()[7][0], lattice_with_total(15, 0.3, 1)])
def test_a_sample_of_a_large_position_is_a_solution(position):
    odds = odds_of(position)
    first, second = (odds.sample(OnlyRandom(seed)) for seed in (1, 2))
    assert second != first == odds.sample(OnlyRandom(1))
    verify_witness(position, sorted(first))


def test_long_random_numbers_use_every_bit():
    random = OnlyRandom(0)
    numbers = [below(3 << 200, random) for _ in range(300)]
    assert max(numbers) < 3 << 200
    assert all(60 < sum(number >> bit & 1 for number in numbers) < 190 for bit in range(202))


@given(small_positions().filter(lambda position: position.total is not None), st.randoms())
def test_derived_odds_are_those_of_the_derived_position(position, random):
    odds = odds_of(position, ComponentCache())
    while odds is not None and (hidden := hidden_cells(position)):
        cell, number = random.choice(hidden), random.randrange(-2, 3)
        if number == -2:
            odds, position = odds.given(mines=[cell]), supposing(position, cell, mine=True)
        elif number == -1:
            odds, position = odds.given(safe=[cell]), supposing(position, cell, mine=False)
        else:
            odds, position = odds.after(cell, number), with_clue(position, cell, number)
        assert_agrees_with_analyze(odds, position)


def test_a_tree_lists_the_same_solutions_as_a_sweep(monkeypatch):
    position = board("?????/?2?3?/?????/1???1", 5)
    expected = Counter(odds_of(position).solutions())
    monkeypatch.setattr(limits, "SWEPT_STATES", 1)
    assert Counter(odds_of(position).solutions()) == expected
    assert set(expected.values()) == {1}


def test_an_area_has_its_clues_and_arrangements_and_outlives_a_clue_elsewhere():
    odds = odds_of(board("?1?1?????", 3))
    [area] = odds.areas
    assert (area.cells, area.ways) == (((0, 0), (0, 2), (0, 4)), {1: 1, 2: 1})
    assert area.clues == [(1, ((0, 0), (0, 2))), (1, ((0, 2), (0, 4)))]
    assert list(area.arrangements()) == [{(0, 2)}, {(0, 0), (0, 4)}]
    assert odds.after((0, 7), 1).areas[0] is area


def test_a_bound_on_width_holds_whatever_the_cache_has():
    position, cache = lattice_with_total(7, 0.4, 1), ComponentCache()
    assert odds_of(position, cache).cost > 50
    with pytest.raises(OutOfReach):
        odds_of(position, cache, widest=3)
