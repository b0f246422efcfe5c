"""The weighted estimate has the exact win rate as its mean, and intervals cover what they say."""

import math
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from mineproof.base.deadline import Deadline
from mineproof.base.geometry import cells_of
from mineproof.games.judging import MoveJudge
from mineproof.games.rules import Game, Move, Size
from mineproof.games.safest import safest_move
from mineproof.series.estimates import Mean, paired_interval, wilson_interval
from mineproof.series.referee import Referee
from mineproof.series.settings import Series
from mineproof_spec import game as spec
from tests.planting import plant

SIZE = Size(2, 5, 3)


def hasty(position):
    """Opens two cells at once, without looking."""
    return Move(tuple(spec.hidden_cells(position)[:2]))


def exact_win_rate(choose):
    """Plays every layout that leaves the corner free."""
    layouts, wins = list(combinations(cells_of(2, 5)[1:], SIZE.mines)), 0
    for mines in layouts:
        game, waiting = Game(SIZE, mines), []
        while not game.is_won():
            waiting = waiting or list(choose(game.position()).open)
            if (cell := waiting.pop(0)) in mines:
                break
            game.open(cell)
        wins += game.is_won()
    return wins / len(layouts)


def errors_from_the_truth(choose, games, *, weighted=True):
    """How many standard errors the estimate is from the exact win rate; and its variance."""
    series, weights = Series(SIZE, weighted=weighted, regret=False), Mean()
    for number in range(games):
        referee = Referee(series, number, Deadline(), keep=False)
        weights.add(referee.play(lambda position, _: (choose(position), 0.0)).weight)
    error = abs(weights.mean - exact_win_rate(choose))
    return error / math.sqrt(weights.variance() / games), weights.variance()


@pytest.mark.parametrize("games", [500, pytest.param(10_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("choose", [safest_move, hasty])
def test_the_weighted_estimate_is_unbiased_and_steadier(choose, games):
    errors, variance = errors_from_the_truth(choose, games)
    rate = exact_win_rate(choose)
    assert errors < 3.5 and variance < rate * (1 - rate)


def test_the_plain_estimate_is_unbiased():
    assert errors_from_the_truth(safest_move, 500, weighted=False)[0] < 3.5


@pytest.mark.slow
def test_a_redraw_that_is_not_even_would_be_seen(monkeypatch):
    plant(monkeypatch, MoveJudge.spare, "odds.sample(random)", "min(odds.solutions(), key=sorted)")
    assert errors_from_the_truth(safest_move, 10_000)[0] > 3.5


def test_a_redraw_is_even_among_the_solutions_that_spare_the_cell():
    game, draws, random = Game(Size(3, 4, 3), (), [(0, 0, 1), (1, 2, 2)]), 2000, Random(0)
    judge, seen = MoveJudge(game, "classic", Deadline()), Counter()
    for _ in range(draws):
        judge.spare((0, 1), random)
        seen[game.mines] += 1
    assert set(seen) == set(spec.solutions(game.position()._replace(safe=((0, 1),))))
    expected, freedom = draws / len(seen), len(seen) - 1
    chi_squared = sum((count - expected) ** 2 / expected for count in seen.values())
    assert chi_squared < freedom + 4 * math.sqrt(2 * freedom)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (0, 0, (0, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize(
    ("games", "gained", "lost", "size"),
    [(40, 0.05, 0, 1), (100, 0.2, 0.1, 1), (200, 0.5, 0.4, 0.5)],
)
def test_the_paired_interval_covers_a_known_difference(games, gained, lost, size):
    random, trials, covered = Random(0), 1000, 0
    for _ in range(trials):
        chances = gained, lost, 1 - gained - lost
        low, high = paired_interval(random.choices([size, -size, 0], chances, k=games))
        covered += low <= size * (gained - lost) <= high
    assert 0.93 < covered / trials < (0.975 if games > 40 else 1.01)
