"""The count checker, rule by rule."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest

from mineproof_certificates import TooMuchWork, counting, parts, proved_claim, replay
from mineproof_certificates.allowance import Allowance
from mineproof_certificates.count_claims import check_unique
from tests.boards import board, plain
from tests.certificates.plans import column_by_column, one_tree, plan
from tests.certificates.verdicts import at_least, clause, verdict

NO_SOLUTION = "no-solution: the board has no solution, so there is nothing to count"
PAIR, SIDES = board("?1?"), [(0, 0), (0, 2)]
WALL, WALL_CELLS = board("11?/???"), [(0, 2), (1, 2), (1, 0), (1, 1)]
DIFFERENCE = at_least(0, [[1, -1], [2, -1]], [[1, 1], [2, -1]], 0)
VAST = 2**100


def by_trying_all(position):
    """The count, the chance of each cell that is beside a clue or given, and that of a far one."""
    rows, cols, clues = position.instance
    shown = {(row, col) for row, col, _ in clues}
    facts = [({cell}, 1) for cell in position.flags] + [({cell}, 0) for cell in position.safe]
    for row, col, number in clues:
        square = product(range(max(row - 1, 0), row + 2), range(max(col - 1, 0), col + 2))
        facts.append(({(r, c) for r, c in square if r < rows and c < cols}, number))
    placings, near = [set()], set(shown)
    for cells, number in facts:
        for cell in cells - near:
            placings += [mines | {cell} for mines in placings]
        near |= cells
        placings = [mines for mines in placings if len(mines & cells) == number]
    far, total, count, on = rows * cols - len(near), position.total, 0, Counter()
    for mines in placings:
        if total is None or len(mines) <= total:
            ways = 2**far if total is None else comb(far, total - len(mines))
            count += ways
            on.update(dict.fromkeys(mines, ways))
    chances = {cell: Fraction(on[cell], count) for cell in sorted(near - shown)}
    on_far = Fraction(far, 2) if total is None else total - sum(chances.values())
    return count, chances, Fraction(on_far, far) if far else None


def true_claim(position):
    (rows, cols, clues), (count, chances, far) = position.instance, by_trying_all(position)
    claim = {"kind": "count", "count": str(count)}
    if rows * cols > 10**7:
        listed = [[*cell, str(chance)] for cell, chance in chances.items()]
        return claim | {"chances": listed, "far_chance": str(far)}
    texts = {cell: str(chance) for cell, chance in chances.items()} | {c[:2]: None for c in clues}
    grid = [[texts.get((row, col), str(far)) for col in range(cols)] for row in range(rows)]
    return claim | {"probabilities": grid}


CHAINS = "?1?1????1?1?1?1????1?1????1??"
SIX_PAIRS = board("S".join(["?1?"] * 6), 6)
BOARDS = [
    board("?"),
    board("0"),
    board("??", 0),
    board("??", 2),
    board("?1???", 1),
    board("?1???", 3),
    board("F1?1??S?"),
    board("?F2?1?1??F", 4),
    board("11?/???"),
    board("???/?4?/???", 4),
    board("???/1??/?3?/??2"),
    board("?1?1?", 1),
    board("?1?1?", 2),
    board("?1?1??", 3),
    board("?????/?2?3?/?????", 4),
    board("????1/2???S/??3??/1???2", 5),
    board("??????/?2?1??/?????1/1?2???", 6),
    *[board(CHAINS, total) for total in (None, 5, 7, 11, 15)],
    SIX_PAIRS,
    board("?1?1?SS" * 4, 6),
    plain(VAST, VAST, (0, 1, 2), (0, 3, 2), (2, 2, 1), total=7),
]
SETTINGS = {
    "as it is": [],
    "with weights in the polynomials": [(parts, "USUAL_TERMS", 0)],
    "with the least slot": [(parts, "MOST_CELLS_FOR_A_ROUGH_SLOT", 0)],
}


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("position", BOARDS)
def test_every_tree_gives_the_true_numbers(position, setting, monkeypatch):
    for change in SETTINGS[setting]:
        monkeypatch.setattr(*change)
    truth = true_claim(position)
    for certificate in column_by_column(position), one_tree(position, Random(0)):
        assert proved_claim(position, certificate).to_json() == truth


@pytest.mark.parametrize(("most_cells", "slot"), [(12, 16), (11, 8)])
def test_a_long_part_has_a_slot_for_its_count_alone(most_cells, slot, monkeypatch):
    monkeypatch.setattr(parts, "MOST_CELLS_FOR_A_ROUGH_SLOT", most_cells)
    [part] = proved_claim(SIX_PAIRS, column_by_column(SIX_PAIRS)).counting.independent
    assert (part.slot, part.fewest, part.ways) == (slot, 6, [64])


def test_long_weights_give_the_true_numbers(monkeypatch):
    monkeypatch.setattr(parts, "USUAL_TERMS", 0)
    monkeypatch.setattr(replay, "LONGEST_PLAIN_SLOT", 0)
    position = plain(2**400, 2**400, (0, 1, 2), (0, 3, 2), (2, 2, 2), (3, 0, 1), total=5)
    assert proved_claim(position, column_by_column(position)).to_json() == true_claim(position)


@pytest.mark.parametrize("position", BOARDS[4::3])
def test_true_numbers_may_be_stated(position):
    (count, chances, far), certificate = by_trying_all(position), column_by_column(position)
    certificate["count"], certificate["far_chance"] = str(count), None if far is None else str(far)
    certificate["chances"] = [str(chances[row, col]) for row, col in certificate["cells"]]
    assert proved_claim(position, certificate).to_json() == true_claim(position)


def test_a_clue_a_fixed_cell_and_a_far_cell_may_have_their_chances_stated():
    certificate = plan([(0, 0), (0, 1), (0, 2)], chances=[None, "1", "1/2"])
    assert verdict(board("1??"), certificate) == "the board has 2 solutions"


@pytest.mark.parametrize(
    ("position", "certificate", "words"),
    [
        (board("1?"), plan(), "1 solution"),
        (board("0?"), plan(), "1 solution"),
        (board("?" * 10), plan(), "1,024 solutions"),
        (board("?" * 100), plan(), "about 1.268e30 solutions"),
        (
            plain(1, 2, (0, 0, 1), (0, 0, 1), safe=((0, 0),), flags=((0, 1),) * 2),
            plan(),
            "1 solution",
        ),
        (WALL, plan(WALL_CELLS, [3, 4, 0], steps=[DIFFERENCE]), "2 solutions"),
        (WALL, plan(WALL_CELLS, [1, 2, 0, 3, 4, 0, 0]), "2 solutions"),
        (board("?1?1?", 1), plan([(0, 0)], steps=[clause([-1], 1, 2, 3)]), "1 solution"),
        (PAIR, plan(SIDES, [1, 2, 0], steps=[clause([1, 2], 1)], settle="unread"), "2 solutions"),
        (
            plain(VAST, 1),
            plan(),
            "more solutions than can be written out, and each chance is known",
        ),
    ],
)
def test_accepted(position, certificate, words):
    assert verdict(position, certificate) == f"the board has {words}"


@pytest.mark.parametrize(
    "position",
    [
        *map(board, ["1", "2?", "0?1", "F1F", "S1S", "0F", "F1F1F", "1?1/?S?/S1S"]),
        *[board("?1??", total) for total in (0, 3)],
        board("?1?1?S/SSSSSS/?1?SSS", 1),
        board("?1?1?1?", 1),
        board("?1?SS/SS?SS/SSSSS", 2),
        plain(1, 2, (0, 0, 1), (0, 0, 0)),
        plain(1, 2, (0, 0, 0), flags=((0, 0),)),
        plain(1, 1, flags=((0, 0),), safe=((0, 0),)),
    ],
)
def test_a_count_of_0_is_refused(position):
    assert verdict(position, column_by_column(position)) == NO_SOLUTION


def test_a_total_that_falls_between_the_arrangements_is_refused():
    position = board("?1S1?/SS?SS/S1SSS/?SSSS")
    assert proved_claim(position, column_by_column(position)).counting.count == 2
    assert verdict(position._replace(total=2), column_by_column(position)) == NO_SOLUTION


def test_steps_that_reach_a_contradiction_are_refused():
    certificate = plan([(0, 1)], steps=[clause([1], 1, 2, 3), clause([], 1, 2, 3)])
    assert verdict(board("1?1/?S?/S1S"), certificate) == NO_SOLUTION
    assert verdict(board("?1?", 0), plan(steps=[clause([], 2, 1)])) == NO_SOLUTION


NOT_FREE = "cell-not-free: parts[0]: cell {} is far, fixed, or in a tree twice"
UNKNOWN_CELL = "unknown-cell: parts[0]: cell numbers run from 1 to 2"
TRUE_PLAN = plan(SIDES, [1, 2, 0])


@pytest.mark.parametrize(
    ("position", "change", "refusal"),
    [
        (PAIR, {"steps": None}, "malformed: steps must be a list"),
        (PAIR, {"parts": None}, "malformed: parts must be a list"),
        (PAIR, {"parts": [[1, 2.0]]}, "malformed: parts[0]: a tree must be a list of integers"),
        (PAIR, {"parts": [[1, 3, 0]]}, UNKNOWN_CELL),
        (PAIR, {"parts": [[1, -1, 0]]}, UNKNOWN_CELL),
        (PAIR, {"parts": [[2, 2, 0]]}, NOT_FREE.format(2)),
        (board("?1F"), {}, NOT_FREE.format(1)),
        (board("???"), {}, NOT_FREE.format(1)),
        (PAIR, {"parts": [[1, 0]]}, "not-a-tree: parts[0]: a 0 has fewer than two nodes to join"),
        (PAIR, {"parts": [[1, 2]]}, "not-a-tree: parts[0]: it ends with 2 nodes, and not with one"),
        (
            PAIR,
            {"parts": [[1, 2, 0], []]},
            "not-a-tree: parts[1]: it ends with 0 nodes, and not with one",
        ),
        (
            PAIR,
            {"parts": [[1], [2]]},
            "clue-left-open: parts[0]: it has some of the free cells of a clue, but not all",
        ),
        (
            PAIR,
            {"parts": []},
            "cell-left-out: the trees leave out 2 of the cells that are not fixed",
        ),
        (PAIR, {"steps": [clause([1], 1)]}, "no-conflict: steps[0]: the hints reach no conflict"),
        (PAIR, {"count": "3"}, "wrong-count: count is wrong: the board has 2 solutions"),
        (PAIR, {"count": 2}, "wrong-count: count is wrong: the board has 2 solutions"),
        (PAIR, {"chances": "1/2"}, "malformed: chances must be a list"),
        (PAIR, {"chances": ["1/2"]}, "malformed: chances must have one entry for each of cells"),
        (
            PAIR,
            {"chances": ["1/2", "2/4"]},
            "wrong-chance: chances[1] is not the chance of a mine at (0, 2)",
        ),
        (
            PAIR,
            {"far_chance": "1/2"},
            "wrong-chance: far_chance is not the chance of a mine on a far cell",
        ),
        (
            plain(1, VAST, (0, 1, 1)),
            {"count": "2"},
            "too-much-work: the count of so vast a board is too long to state",
        ),
    ],
)
def test_refused(position, change, refusal):
    assert verdict(position, TRUE_PLAN | change) == refusal


def test_a_board_is_vast_past_the_most_cells_of_a_grid(monkeypatch):
    monkeypatch.setattr("mineproof_certificates.count_claims.MOST_GRID_CELLS", 6)
    assert "probabilities" in proved_claim(plain(2, 3), plan()).to_json()
    for size in (2, 4), (7, 0), (0, 7):
        assert proved_claim(plain(*size), plan()).to_json()["chances"] == []


def test_a_count_is_left_out_only_if_the_far_cells_make_it_long(monkeypatch):
    def count(far, total=None):
        return proved_claim(plain(1, far, total=total), plan()).counting.count

    monkeypatch.setattr(counting, "MOST_GRID_CELLS", 10)
    monkeypatch.setattr(counting, "MOST_VAST_BITS", 8)
    assert [count(10), count(10, 5), count(11, 2), count(11, 9)] == [1024, 252, 55, 55]
    assert [count(11), count(11, 3), count(11, 8)] == [None] * 3
    assert proved_claim(plain(1, 11), plan()).to_json().keys() == {"kind", "probabilities"}
    for total, ways in (4, 11 * 10 * 9 // 6 + 55), (10, 55 + 11 * 10 * 9 // 6):
        position = board("?1?1?" + "?" * 11, total)
        assert proved_claim(position, column_by_column(position)).counting.count == ways


@pytest.mark.parametrize(
    ("cols", "nulls"), [(3, {"probabilities": None}), (VAST, {"chances": None, "far_chance": None})]
)
def test_chances_beyond_the_limits_are_null(cols, nulls, monkeypatch):
    claim = proved_claim(plain(1, cols, (0, 1, 1), total=1), TRUE_PLAN)
    monkeypatch.setattr("mineproof_certificates.allowance.MOST_BYTES", 0)
    assert claim.to_json() == {"kind": "count", "count": "2", **nulls}


def unique(position, *mines, **more):
    return column_by_column(position) | {"answer": "unique", "mines": list(mines), **more}


def test_a_unique_solution_is_given_row_by_row():
    position = board("?1?1?", 2)
    claim = proved_claim(position, unique(position, [0, 4], [0, 0]))
    assert claim.words() == "the board has exactly one solution, and these are its mines"
    assert claim.to_json() == {"kind": "unique", "mines": [[0, 0], [0, 4]]}


def test_far_cells_that_are_all_mines_need_no_list():
    position = plain(1, VAST, (0, 0, 1), total=VAST - 1)
    claim = proved_claim(position, unique(position, [0, 1], far_mines=VAST - 2))
    assert claim.to_json() == {"kind": "unique", "mines": [[0, 1]], "far_mines": VAST - 2}


@pytest.mark.parametrize(
    ("position", "change", "refusal"),
    [
        (PAIR, {}, "not-unique: the board has more than one solution"),
        (plain(1, VAST), {}, "not-unique: the board has more than one solution"),
        (board("?1F"), {}, "flag-missed: the flag at (0, 2) is not among the mines"),
        (PAIR, {"mines": None}, "malformed: mines must be a list"),
        (PAIR, {"far_mines": True}, "malformed: far_mines must be an integer"),
    ],
)
def test_uniqueness_is_refused(position, change, refusal):
    assert verdict(position, unique(position, [0, 0]) | change) == refusal


def test_uniqueness_is_paid_for_from_the_allowance_that_is_given():
    position, spent = board("?1?1?", 1), Allowance()
    spent.work = 2e9
    with pytest.raises(TooMuchWork):
        check_unique(position, unique(position, [0, 2]), spent)
