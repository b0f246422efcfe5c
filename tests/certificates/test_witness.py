"""The verifier names the rule that a false witness breaks."""

import pickle
from itertools import product

import pytest

from mineproof_certificates import Refusal, verify_witness
from mineproof_certificates.grid import Grid, squeeze
from tests.boards import board, plain
from tests.certificates.verdicts import verdict

YES = "YES: the mines fit the board"
VAST = 2**100


@pytest.mark.parametrize(
    ("position", "mines", "expected"),
    [
        (board("?1??"), [[0, 3], [0, 0]], YES),
        (board("???/?8?/???"), [[r, c] for r in range(3) for c in range(3) if r * c != 1], YES),
        (board("??0/???"), [[1, 0]], YES),
        (board("???/0??"), [[0, 2]], YES),
        (board("F1S?", 2), [[0, 0], [0, 3]], YES),
        (plain(0, 0), [], YES),
        (board("?1??"), [[0, 4]], "mine-off-board: the mine at (0, 4) is off the board"),
        (board("?1??"), [[1, 0]], "mine-off-board: the mine at (1, 0) is off the board"),
        (board("?1??"), [[0, -1]], "mine-off-board: the mine at (0, -1) is off the board"),
        (board("?1??"), [[-1, 0]], "mine-off-board: the mine at (-1, 0) is off the board"),
        (
            board("???"),
            [[0, 0], [0, 2], [0, 2]],
            "mine-repeated: the mine at (0, 2) is listed twice",
        ),
        (board("??/?2"), [[0, 1], [0, 0]], YES),
        (board("???/??2"), [[0, 2], [0, 1]], YES),
        (board("???/?2?"), [[0, 1], [0, 0]], YES),
        (plain(2**24, 2**24, (0, 0, 1)), [[1, 1]], YES),
        (board("?0??"), [[0, 1]], "mine-on-clue: a mine lies on the clue at (0, 1)"),
        (board("?1??"), [], "clue-count: the clue at (0, 1) shows 1, but touches 0 of the mines"),
        (board("??F"), [], "flag-missed: the flag at (0, 2) is not among the mines"),
        (board("??S"), [[0, 2]], "mine-on-safe: a mine lies on the safe cell (0, 2)"),
        (board("??", 0), [[0, 0]], "total: the total is 0 mines, but the witness has 1"),
        (board("?9"), [], "ill-formed: clues[0] at (0, 1) shows 9, which is more than 8"),
        (
            plain(1, 2, flags=((0, 0), (1, 0))),
            [],
            "ill-formed: flags[1] at (1, 0) is off the board, which has 1 rows",
        ),
        (
            plain(1, 2, safe=((0, 2),)),
            [],
            "ill-formed: safe[0] at (0, 2) is off the board, which has 2 columns",
        ),
        (
            plain(1, 1),
            [[2**256 - 1, 2**20_000]],
            f"mine-off-board: the mine at ({2**256 - 1}, a number of 20001 bits) is off the board",
        ),
        (
            plain(1, 1),
            [[0, 2**256]],
            "mine-off-board: the mine at (0, a number of 257 bits) is off the board",
        ),
    ],
)
def test_each_rule_has_its_own_refusal(position, mines, expected):
    assert verdict(position, {"mines": mines}) == expected


@pytest.mark.parametrize(
    ("far_mines", "total", "expected"),
    [
        (1, 3, YES),
        (2, 4, YES),
        (3, 5, "far-mines: there is no room for 3 far mines"),
        (-1, 1, "far-mines: there is no room for -1 far mines"),
        (2, 3, "total: the total is 3 mines, but the witness has 4"),
        (True, 3, "malformed: far_mines must be an integer"),
    ],
)
def test_far_mines_need_cells_that_nothing_mentions(far_mines, total, expected):
    certificate = {"mines": [[0, 0], [0, 6]], "far_mines": far_mines}
    assert verdict(board("?1?S???", total), certificate) == expected


def test_a_mine_counts_in_each_direction():
    for mine in set(product(range(3), repeat=2)) - {(1, 1)}:
        assert verify_witness(board("???/?1?/???", 1), [mine]) is None


def test_a_refusal_survives_the_way_to_another_process():
    copy = pickle.loads(pickle.dumps(Refusal("code", "reason")))
    assert (copy.args, copy.code, str(copy)) == (("code", "reason"), "code", "reason")


def test_a_vast_board_costs_nothing_and_keeps_its_geometry():
    position = plain(VAST, VAST + 5, (0, 0, 1), (7, VAST + 4, 1), (VAST - 1, 2**61 - 1, 0))
    verify_witness(position, [(1, 1), (8, VAST + 3), (2, 0), (VAST - 3, 2**61 - 1)])
    with pytest.raises(Refusal, match=r"\(7, \d+\) shows 1, but touches 0"):
        verify_witness(position, [(1, 1), (9, VAST + 3)])


def test_squeezing_keeps_gaps_of_up_to_three():
    assert squeeze(VAST, [50, 0, 1, 50, 52, VAST - 2, 55]) == (14, [4, 0, 1, 4, 6, 12, 9])


@pytest.mark.parametrize("sides", [(VAST, 1), (1, VAST)])
def test_keys_stay_small_where_coordinates_would_hash_alike(sides):
    cells = [tuple(n * (2**61 - 1) % side for side in sides) for n in range(100)]
    assert max(Grid(plain(*sides), cells).more) < 1000
