"""Boards too large for the spec, held to a plain counter that shares no code with ours."""

from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from mineproof.analysis import analyze, certify_count, count, infer, limits, probabilities, sweep
from mineproof.analysis.checked import supposing
from mineproof.analysis.joining import binomials
from mineproof.analysis.planning import elimination, planner
from mineproof.base.geometry import cells_of, neighbours
from mineproof_spec import MinesweeperInstance, Position
from mineproof_spec.game import hidden_cells
from tests.analysis.boards import lattice_with_total, puzzle_with_total
from tests.planting import plant


def plain_count(position):
    """Goes column by column, keeping what every clue still needs and the mines so far."""
    rows, cols, clues = position.instance
    free = [cell for cell in cells_of(rows, cols) if cell not in {(r, c) for r, c, _ in clues}]
    free.sort(key=lambda cell: cell[1])
    around = [set(neighbours(rows, cols, (r, c))).intersection(free) for r, c, _ in clues]
    ways = Counter({(tuple(k for _, _, k in clues), 0): 1})
    for cell in free:
        touched = [i for i, cells in enumerate(around) if cell in cells]
        for i in touched:
            around[i].remove(cell)
        earlier, ways = ways, Counter()
        for mine in [1] if cell in position.flags else [0, 1]:
            for (needs, mines), number in earlier.items():
                left = list(needs)
                for i in touched:
                    left[i] -= mine
                if all(0 <= left[i] <= len(around[i]) for i in touched):
                    ways[tuple(left), mines + mine] += number
    return sum(number for (_, mines), number in ways.items() if position.total in (None, mines))


def chain(links, total):
    """One long component of two rows, whose number of mines varies widely."""
    clues = tuple((0, col, 2) for col in range(1, 2 * links, 2))
    return Position(MinesweeperInstance(2, 2 * links + 9, clues), total=total)


def pairs(number, total):
    """Many components, each of which holds one mine or two."""
    clues = tuple((0, 6 * i + col, 1) for i in range(number) for col in (1, 3))
    return Position(MinesweeperInstance(1, 6 * number + 9, clues), total=total)


BOARDS = [
    *(puzzle_with_total(9, seed) for seed in range(6)),
    puzzle_with_total(9, 6)._replace(total=None),
    lattice_with_total(9, 0.4, 1),
    chain(40, 65),
    chain(40, 41),
    pairs(21, 40),
    pairs(21, 22),
]


@pytest.mark.parametrize("position", BOARDS)
def test_counts_and_chances_agree_with_the_plain_counter(position):
    exact, expected = probabilities(position), plain_count(position)
    assert count(position) == exact.count == expected
    hidden = hidden_cells(position)
    for row, col in hidden[0], hidden[len(hidden) // 2]:
        mined = plain_count(supposing(position, (row, col), mine=True))
        assert exact.grid[row][col] == Fraction(mined, expected)


@pytest.mark.parametrize("position", BOARDS[::3])
def test_each_chance_is_the_share_of_the_count_with_a_flag_there(position):
    exact = probabilities(position)
    for row, col in hidden_cells(position):
        mined = count(supposing(position, (row, col), mine=True))
        assert exact.grid[row][col] * exact.count == mined


@pytest.mark.parametrize(
    "changes",
    [
        [(limits, "KEPT_STATES", 0)],
        [(limits, "SWEPT_STATES", 1)],
        [(limits, "SWEPT_STATES", 1), (planner, "PAIRS_PER_CELL", 0)],
        [(limits, "SWEPT_CELLS_BY_MINES", 0), (elimination, "MOST_PIECES", 9)],
        [(limits, "SWEPT_CELLS_BY_MINES", 0), (planner, "PAIRS_WORTH_A_SEARCH", 0)],
    ],
    ids=["no layers kept", "trees", "planned trees", "tiles", "search for certain cells"],
)
def test_no_method_changes_an_answer(monkeypatch, changes):
    expected = [analyze(position) for position in BOARDS]
    for change in changes:
        monkeypatch.setattr(*change)
    for position, analysis in zip(BOARDS, expected, strict=True):
        assert probabilities(position) == analysis.probabilities
        assert infer(position) == analysis.inference
        assert certify_count(position).analysis() == analysis


@pytest.mark.parametrize("total", [40, 41, 42, 65, 76, 77])
def test_the_possible_numbers_of_mines_give_the_certain_cells(monkeypatch, total):
    expected = analyze(chain(40, total)).inference
    monkeypatch.setattr(limits, "SWEPT_CELLS_BY_MINES", 0)
    assert infer(chain(40, total)) == expected


def test_the_plain_counter_catches_coefficients_that_overflow(monkeypatch):
    plant(monkeypatch, sweep.Sweep.__init__, "[0].bit_length()", "[0].bit_length() // 2")
    assert count(chain(40, 65)) != plain_count(chain(40, 65))


@pytest.mark.parametrize(
    ("cells", "mines"), [(0, range(1)), (5, range(6)), (444, range(87, 90)), (900, range(300, 420))]
)
def test_binomials_lose_only_a_common_factor(cells, mines):
    factor, weights = binomials(cells, mines)
    assert [factor * weight for weight in weights] == [comb(cells, k) for k in mines]
