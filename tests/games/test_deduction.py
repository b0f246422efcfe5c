"""Each level finds just what its definition does, and the judge of moves agrees with it."""

from collections import Counter
from random import Random

import pytest

from mineproof.base.deadline import Deadline
from mineproof.games.judging import MoveJudge
from mineproof.games.levels import deduce
from mineproof.games.rules import Game, Move, Size
from mineproof_certificates.deduction import LEVELS, LocalDeduction
from tests.games import plain
from tests.planting import plant


def random_positions(count):
    random = Random(0)
    for _ in range(count):
        rows, cols = random.choice([(3, 4), (4, 4), (3, 5), (2, 7)])
        cells = random.sample(plain.cells(rows, cols), rows * cols)
        mines = set(cells[: random.randint(2, 5)])
        yield plain.position_of(rows, cols, mines, cells[-random.randint(5, 7) :])


def disagreements(count):
    found = Counter()
    for position in random_positions(count):
        known = [plain.certain_cells(position, level) for level in LEVELS]
        for level, lower, due in zip(LEVELS, [{}, *known], known, strict=False):
            safe, mines = deduce(position, level)
            found["wrong"] += dict.fromkeys(safe, False) | dict.fromkeys(mines, True) != due
            found[level] += due != lower
            assert lower.items() <= due.items()
    return found


def test_each_level_is_its_definition_and_finds_more_than_the_last():
    found = disagreements(250)
    assert found["wrong"] == 0 and all(found[level] for level in LEVELS)


@pytest.mark.parametrize(
    ("function", "right", "wrong"),
    [
        (LocalDeduction._differences, "elif cells < other", "elif False"),
        (LocalDeduction.learn, "self._facts_on([cell])", "()"),
    ],
)
def test_a_deduction_that_stops_short_is_caught(monkeypatch, function, right, wrong):
    plant(monkeypatch, function, right, wrong)
    assert disagreements(60)["wrong"]


def test_the_judge_knows_what_is_certain_however_a_game_goes():
    random = Random(1)
    for rows, cols, mines, start in plain.small_layouts(150):
        game = Game(Size(rows, cols, len(mines)), mines)
        judge = MoveJudge(game, "classic", Deadline())
        game.open(start)
        while not game.is_won():
            due = plain.certain_cells(game.position(), "all")
            hidden = [cell for cell in plain.cells(rows, cols) if cell not in game.shown]
            for cell in random.sample(hidden, min(len(hidden), 2)):
                ask, truth = random.choice([(judge.is_safe, False), (judge.is_mine, True)])
                assert ask(cell) == (due.get(cell) is truth)
            game.open(random.choice([cell for cell in hidden if cell not in mines]))


@pytest.mark.parametrize(
    ("start", "claimed"), [("classic", [(0, 1), (2, 2)]), ("opening", [(2, 2)])]
)
def test_what_the_first_click_makes_safe_is_no_claim(start, claimed):
    judge = MoveJudge(Game(Size(3, 3, 1)), start, Deadline())
    move = Move(((0, 0), (0, 1), (2, 2)), certain=True)
    assert [claim.cell for claim in judge.false_claims(move)] == claimed
    assert judge.needless_guess(move) is None
