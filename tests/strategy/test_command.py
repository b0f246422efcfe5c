"""`analyze --best`, as a user runs it."""

import json
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from mineproof.formats import write_board
from tests.boards import plain
from tests.strategy.boards import EMPTY_4X4, TWO_CLUES_4X5, small_position
from tests.strategy.plain import plain_chances


@pytest.fixture
def best(cli):
    def run(position, *words):
        return cli("analyze", "-", "--best", *words, stdin=write_board(position, "json"))

    return run


def test_the_published_value_with_two_clues(best):
    found = json.loads(best(TWO_CLUES_4X5, "--json").out)["best"]
    assert (found["cells"], found["win"], found["exact"]) == ([[0, 2]], "19/24", True)
    assert Fraction(found["win"]) == Fraction(285, 360)


def test_the_published_value_of_an_empty_board(best):
    found = json.loads(best(EMPTY_4X4, "--json").out)["best"]
    edges = [[r, c] for r in range(4) for c in range(4) if (r in (0, 3)) != (c in (0, 3))]
    assert (found["cells"], found["win"], found["exact"]) == (edges, "961/1820", True)


@pytest.mark.parametrize("seed", range(12))
def test_the_value_of_every_move_is_the_plain_search_s(best, seed):
    position = small_position(seed)
    wins = json.loads(best(position, "--json").out)["best"]["wins"]
    shown = {(r, c): Fraction(w) for r, row in enumerate(wins) for c, w in enumerate(row) if w}
    assert shown == plain_chances(position)


def test_the_best_cell_is_marked_beside_the_safest(best, tmp_path):
    ran = best(TWO_CLUES_4X5, "--svg", tmp_path / "best.svg")
    assert "0 |>02░02!02" in ran.out and "283   78.6%  (0, 0)" in ran.out
    words = set(ElementTree.parse(tmp_path / "best.svg").getroot().itertext())
    assert {"a best move", "the safest guess"} <= words


def test_a_fifty_fifty_is_named(cli):
    ran = cli("analyze", "-", "--total", 1, "--best", stdin="??\n11\n00")
    assert "a 50/50 that nothing can resolve: a mine is on (0, 0) or on (0, 1)" in ran.out


@pytest.mark.parametrize(
    ("position", "words", "obstacle"),
    [
        (EMPTY_4X4, ["--steps", 100], "more than 100 steps"),
        (plain(16, 30, (0, 0, 1), total=99), [], "more than 100,000 solutions"),
    ],
)
def test_an_estimate_is_never_shown_as_exact(best, position, words, obstacle):
    ran = best(position, "--json", *words)
    found = json.loads(ran.out)["best"]
    assert (ran.status, found["exact"], found["win"], found["wins"]) == (0, False, None, None)
    assert len(found["cells"]) == 1 and found["reason"] and obstacle in found["obstacle"]
    text = best(position, *words).out
    assert "the look-ahead's choice: (" in text and "a best move" not in text


@pytest.mark.slow
def test_a_search_that_runs_out_of_time_still_gives_a_move(best):
    ran = best(plain(5, 5, total=5), "--json", "--timeout", 2, "--steps", 10**12)
    found = json.loads(ran.out)["best"]
    assert (ran.status, found["exact"], found["obstacle"]) == (3, False, "the time ran out")
    assert len(found["cells"]) == 1


def test_a_missing_total_is_asked_for(best):
    ran = best(plain(2, 2))
    assert ran.status == 2 and "give --total" in ran.err


def test_a_board_with_no_solution_has_no_best_move(best):
    ran = best(plain(1, 3, (0, 1, 2), total=1))
    assert ran.out.startswith("NO") and "best" not in ran.out
