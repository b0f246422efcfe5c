"""The exact search, held to a plain one that knows only the rules."""

import tracemalloc
from fractions import Fraction

import pytest

from mineproof.analysis.odds import odds_of
from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.strategy import search
from mineproof.strategy.endgame import Endgame, Limits, compare_with_best, enclosed_areas
from mineproof.strategy.search import TooLarge
from tests.boards import board, plain
from tests.strategy.boards import EMPTY_4X4, TWO_CLUES_4X5, risks_of, small_position
from tests.strategy.plain import plain_chances

AMPLE = Limits(solutions=10**5, steps=10**8)


def endgame_of(position, limits=AMPLE, deadline=None):
    return Endgame(position, odds_of(position), limits, deadline or Deadline())


def assert_agrees_with_the_plain_search(position):
    expected, endgame = plain_chances(position), endgame_of(position)
    if most := max(expected.values()):
        assert endgame.best_cells() == tuple(sorted(c for c in expected if expected[c] == most))
        assert expected[endgame.best_cell()] == endgame.win() == most
    assert {cell: endgame.win_after(cell) for cell in expected} == expected


@pytest.mark.parametrize("seed", range(60))
def test_every_cell_wins_what_the_plain_search_finds(seed):
    assert_agrees_with_the_plain_search(small_position(seed))


@pytest.mark.parametrize("size", [(3, 3, 2), (3, 3, 4), (2, 5, 3), (1, 9, 3)])
def test_empty_boards_agree_too(size):
    assert_agrees_with_the_plain_search(plain(*size[:2], total=size[2]))


@pytest.mark.slow
@pytest.mark.parametrize("first", range(1000, 1200, 50))
def test_larger_positions_agree_too(first):
    for seed in range(first, first + 50):
        assert_agrees_with_the_plain_search(small_position(seed, most_hidden=12))


def test_a_guess_is_compared_with_the_best_move():
    found = compare_with_best(TWO_CLUES_4X5, odds_of(TWO_CLUES_4X5), (0, 0), Deadline())
    assert found == (Fraction(283, 360), (0, 2), Fraction(285, 360))


def test_a_guess_in_a_large_position_is_not_compared():
    assert compare_with_best(EMPTY_4X4, odds_of(EMPTY_4X4), (0, 0), Deadline()) is None


def test_the_limit_on_steps_is_named():
    with pytest.raises(TooLarge, match="more than 1,000 steps"):
        endgame_of(EMPTY_4X4, AMPLE._replace(steps=1000)).win()


def test_the_limit_on_memory_holds(monkeypatch):
    monkeypatch.setattr(search, "MOST_BYTES", 2**20)
    endgame = endgame_of(EMPTY_4X4)
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge, match="1 MiB"):
            endgame.win()
        assert tracemalloc.get_traced_memory()[1] < 1.1 * 2**20
    finally:
        tracemalloc.stop()


def test_a_long_line_of_play_is_refused_before_it_fills_the_stack():
    with pytest.raises(TooLarge, match="more than 250 moves"):
        endgame_of(board("S".join(["??"] * 300), total=1)).win()


def test_the_search_heeds_the_deadline():
    endgame = endgame_of(EMPTY_4X4, deadline=(deadline := Deadline()))
    deadline.end = 0
    with pytest.raises(OutOfTime):
        endgame.win()


def test_only_an_area_that_nothing_else_affects_is_enclosed():
    areas = enclosed_areas(risks_of(board("?1?F?1???", total=4)))
    assert [area.cells for area in areas] == [((0, 0), (0, 2))]
