from fractions import Fraction

import pytest

from mineproof.base.deadline import Deadline
from mineproof.strategy.endgame import winning_chances
from tests.strategy.boards import EMPTY_4X4, TWO_CLUES_4X5, small_position
from tests.strategy.plain import plain_chances


@pytest.mark.parametrize("seed", range(60))
def test_every_cell_has_the_chance_that_a_plain_search_finds(seed):
    position = small_position(seed)
    assert winning_chances(position, Deadline()) == plain_chances(position)


def test_a_published_value():
    chances = winning_chances(TWO_CLUES_4X5, Deadline())
    assert max(chances.values()) == chances[0, 2] == Fraction(285, 360)


def test_a_large_position_has_no_chances():
    assert winning_chances(EMPTY_4X4, Deadline()) is None
