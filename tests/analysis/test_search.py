"""Inference by search, held to the spec on small boards and to counting on larger ones."""

import pytest
from hypothesis import given

from mineproof.analysis import Inference, checked, infer, limits, search, windows
from mineproof.analysis.answers import examine
from mineproof.analysis.checked import supposing
from mineproof.analysis.frontier import SAFE
from mineproof.analysis.study import Study
from mineproof.base.deadline import Deadline
from mineproof.errors import InternalFault
from mineproof.families import walled
from mineproof.solving import No, Yes, solve
from mineproof_spec import Position, enumeration
from tests.analysis.boards import board, lattice_with_total, puzzle_with_total, small_positions


def never_count(*_, **__):
    raise limits.OutOfReach


def by_search(position, *, easy=True, side=windows.FREE_SIDE):
    """Unless `easy`, every question goes to `solve`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Study, "_infer_along_trees", never_count)
        patch.setattr(limits, "SWEPT_CELLS", 0)
        patch.setattr(limits, "SWEPT_CELLS_BY_MINES", 0)
        patch.setattr(windows, "FREE_SIDE", side)
        patch.setattr(search, "HELD_SIDES", (side,))
        if not easy:
            patch.setattr(windows, "examine", lambda *_: windows.Findings({}, set()))
        return examine(position, Deadline(), Study.search)


@pytest.mark.parametrize("options", [{}, {"side": 1}, {"easy": False}])
@given(position=small_positions())
def test_search_agrees_with_the_spec(position, options):
    found, expected = by_search(position, **options), enumeration.infer(position)
    if expected is None:
        assert isinstance(found, No)
    else:
        assert (list(found.safe), list(found.mines)) == expected


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("change", [None, 0, -9])
def test_search_agrees_with_counting(seed, change):
    position = puzzle_with_total(15, seed)
    position = position._replace(total=None if change is None else position.total + change)
    assert by_search(position, side=5) == infer(position)


@pytest.mark.parametrize(
    ("total", "safe", "mines"), [(1, ((0, 0), (0, 4), (0, 5)), ((0, 2),)), (2, (), ())]
)
def test_search_sees_what_only_the_total_decides(total, safe, mines):
    assert by_search(board("?1?1??", total)) == Inference(safe, mines)


@pytest.mark.parametrize("countable", [True, False])
def test_questions_too_hard_for_a_glance_go_to_counting_and_then_to_solve(monkeypatch, countable):
    position = puzzle_with_total(8, 0)
    expected = infer(position)
    monkeypatch.setattr(checked, "GLANCE_SECONDS", 0)
    monkeypatch.setattr(windows, "examine", lambda *_: windows.Findings({}, set()))
    if not countable:
        monkeypatch.setattr(Study, "_infer_along_trees", never_count)
    assert examine(position, Deadline(), Study.search) == expected


def test_a_lattice_too_wide_to_count_still_has_its_certain_cells_found():
    position = lattice_with_total(25, 0.35, 0)
    inference = by_search(position)
    assert inference.safe
    for cell in inference.safe[::7]:
        assert isinstance(solve(supposing(position, cell, mine=True)), No)
    for cell in {(row, 2 * row) for row in range(12)}.difference(inference.safe, inference.mines):
        for mine in False, True:
            assert isinstance(solve(supposing(position, cell, mine=mine)), Yes)


def test_a_wide_board_that_fails_by_parity_is_a_no():
    assert infer(Position(walled(28, "knight5", 0.5, 1, change=1))).reason == "infeasible"


def test_a_cell_wrongly_taken_as_certain_is_caught(monkeypatch):
    def settle_wrongly(study):
        study._frontier.marks[study._frontier.key((0, 0))] = SAFE
        study._frontier.marks[study._frontier.key((0, 2))] = SAFE
        return study.search()

    with pytest.raises(InternalFault):
        examine(board("?1?"), Deadline(), settle_wrongly)
