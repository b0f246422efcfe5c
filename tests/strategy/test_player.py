from functools import cache

import pytest

from mineproof.analysis.odds import odds_of
from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.errors import InputError
from mineproof.games.rules import SIZES, Size
from mineproof.games.safest import game_positions
from mineproof.strategy import player
from mineproof.strategy.endgame import Endgame, Limits
from mineproof.strategy.player import choose, guess
from tests.boards import board, plain
from tests.strategy.boards import TWO_CLUES_4X5, guesses, risks_of


def move(position, start="classic"):
    return choose(position, start, Deadline())


def looked_ahead(position):
    return guess(position, odds_of(position), Deadline())


def expert(*rows):
    """An expert board of which only the top left corner is open."""
    return board("/".join(row.ljust(30, "?") for row in [*rows, *[""] * (16 - len(rows))]), 99)


@cache
def expert_guesses():
    return guesses(SIZES["expert"], 3)


@pytest.mark.parametrize(
    ("rows", "cols", "start", "cell"),
    [(16, 30, "classic", (0, 0)), (16, 30, "opening", (3, 3)), (1, 2, "opening", (0, 0))],
)
def test_the_first_click(rows, cols, start, cell):
    assert move(plain(rows, cols, total=0), start) == ((cell,), False)


@pytest.mark.parametrize("size", [Size(9, 9, 10), Size(4, 5, 8), Size(1, 16, 4), Size(4, 4, 14)])
def test_it_opens_every_safe_cell_and_only_then_guesses(size):
    for position in (p for game in range(4) for p in game_positions(size, 0, game)):
        odds, (cells, certain) = odds_of(position), move(position)
        if odds.safe:
            assert (cells, certain) == (odds.safe, True)
        else:
            assert len(cells) == 1 and not certain and 0 < odds.chance(cells[0]) < 1


def test_an_endgame_is_searched():
    assert move(TWO_CLUES_4X5).cells == ((0, 2),)


def test_neither_the_clock_nor_the_order_of_the_clues_changes_a_move():
    for position in expert_guesses():
        turned = position.instance._replace(clues=position.instance.clues[::-1])
        assert choose(position._replace(instance=turned), "classic", Deadline(900)) == move(
            position
        )


def test_a_deadline_stops_it():
    with pytest.raises(OutOfTime):
        choose(expert_guesses()[0], "classic", Deadline(0))


def test_beside_a_lone_two_it_tries_another_corner():
    assert move(expert("2")).cells[0] in {(0, 29), (15, 0), (15, 29)}


def test_an_enclosed_area_is_played_first():
    cell, reason = looked_ahead(expert("??F", "36F", "FFF"))
    assert cell == (0, 0) and "nothing else can affect" in reason


def test_a_fifty_fifty_that_may_tell_something_is_taken_before_a_safer_guess():
    cell, reason = looked_ahead(expert("1?", "3?", "FFF"))
    assert cell == (0, 1) and "50/50" in reason


def test_a_vast_board_gets_the_safest_cell():
    position = plain(200, 200, (0, 0, 1), total=8000)
    cell, reason = looked_ahead(position)
    assert cell == odds_of(position).safest and "would cost too much" in reason


def test_a_position_that_is_wide_to_count_still_gets_a_move(monkeypatch):
    monkeypatch.setattr(player, "WIDEST", 1)
    for position in expert_guesses()[:3]:
        assert odds_of(position).chance(move(position).cells[0]) < 1


@pytest.mark.parametrize(("total", "words"), [(2, "no solution"), (1, "already won")])
def test_a_position_with_no_move_is_refused(total, words):
    with pytest.raises(InputError, match=words):
        move(board("?1", total))


def test_a_cell_whose_number_is_known_makes_no_progress():
    risks = risks_of(board("??F??/13F??", total=4))
    assert risks.progress((0, 0)) is None
    assert risks.progress((0, 4)) == pytest.approx(0.75**3)


@pytest.mark.slow
def test_looking_ahead_throws_away_far_less_than_the_safest_cell():
    lost_by_looking = lost_by_safest = 0
    for position in guesses(Size(6, 7, 10), 600):
        if (odds := odds_of(position)).count in range(20, 800):
            endgame = Endgame(position, odds, Limits(800, 10**8), Deadline())
            lost_by_looking += endgame.win() - endgame.win_after(looked_ahead(position).cell)
            lost_by_safest += endgame.win() - endgame.win_after(odds.safest)
    assert 0 < lost_by_looking < lost_by_safest / 2
