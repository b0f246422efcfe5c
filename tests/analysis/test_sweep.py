"""Boards too large for the spec, held to a plain counter that shares no code with the sweep."""

from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from mineproof.analysis import census, count, limits, probabilities, sweep
from mineproof.analysis.checked import supposing
from mineproof.analysis.joining import binomials
from mineproof.base.geometry import cells_of, neighbours
from mineproof_spec import MinesweeperInstance, Position
from mineproof_spec.game import hidden_cells
from tests.analysis.boards import lattice_with_total, puzzle_with_total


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
    ("module", "name", "value"),
    [
        (limits, "SEGMENT_BYTES", 1),
        (limits, "SEGMENT_BYTES", 5000),
        (census, "FIRST_ORDER_STATES", 1),
        (limits, "QUICK", limits.Effort(1, 1)),
    ],
)
def test_checkpoints_other_orders_and_narrowing_change_no_answer(monkeypatch, module, name, value):
    expected = [probabilities(position) for position in BOARDS]
    monkeypatch.setattr(census, "FIRST_ORDER_STATES", 20)
    monkeypatch.setattr(module, name, value)
    assert [probabilities(position) for position in BOARDS] == expected


def test_the_plain_counter_catches_coefficients_that_overflow(monkeypatch):
    monkeypatch.setattr(sweep.Sweep, "_slot", lambda _: 40)
    assert count(chain(40, 65)) != plain_count(chain(40, 65))


@pytest.mark.parametrize(
    ("cells", "mines"), [(0, range(1)), (5, range(6)), (444, range(87, 90)), (900, range(300, 420))]
)
def test_binomials_lose_only_a_common_factor(cells, mines):
    factor, weights = binomials(cells, mines)
    assert [factor * weight for weight in weights] == [comb(cells, k) for k in mines]
