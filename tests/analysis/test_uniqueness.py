"""`solve --unique`: a certificate, or a second solution."""

import json

import pytest
from hypothesis import given

from mineproof.analysis import uniqueness as module
from mineproof.analysis.planning import planner
from mineproof.analysis.uniqueness import uniqueness
from mineproof.families import planted_puzzle
from mineproof.solving import No
from mineproof_certificates import allowance, proved_claim
from mineproof_spec import MinesweeperInstance, Position
from mineproof_spec.game import solutions
from tests.analysis.boards import lattice_with_total, small_positions
from tests.certificates.test_examples import SCHEMA


@pytest.mark.parametrize("searching", [True, False], ids=["by search", "by counting"])
@given(position=small_positions())
def test_the_verdict_is_the_spec_s(position, searching):
    with pytest.MonkeyPatch.context() as patch:
        if not searching:
            patch.setattr(module, "another_placing", lambda *_: set())
        found, expected = uniqueness(position), set(solutions(position))
    if not expected:
        assert isinstance(found, No)
    elif len(expected) == 1:
        assert proved_claim(position, found.certificate).mines == tuple(sorted(*expected))
        SCHEMA.validate(found.certificate)
    else:
        first, second = frozenset(found.solution.mines), frozenset(found.other.mines)
        assert {first, second} <= expected
        assert found.differing == sorted(first ^ second) != []


def made_unique(side, seed):
    """A puzzle as its maker would finish it: one more cell is given until it is unique."""
    instance, mines = planted_puzzle(side, 0.35, 0.5, seed)
    position = Position(instance)
    while (found := uniqueness(position)).other is not None:
        cell = found.differing[0]
        field = "flags" if cell in mines else "safe"
        position = position._replace(**{field: (*getattr(position, field), cell)})
    return position, mines


def test_a_puzzle_too_wide_to_count_is_proved_cell_by_cell(monkeypatch):
    position, mines = made_unique(14, 3)
    monkeypatch.setattr(planner.Planner, "plan", lambda self, _: self._if_hard())
    certificate = uniqueness(position).certificate
    assert certificate["steps"]
    assert certificate["parts"] == []
    assert set(proved_claim(position, certificate).mines) == mines


def test_a_board_too_wide_to_count_has_a_second_solution_close_to_the_first():
    assert 0 < len(uniqueness(lattice_with_total(61, 0.4, 0)).differing) < 80


def test_a_vast_board_can_be_unique():
    side = 10**30
    position = Position(MinesweeperInstance(side, side, ((0, 0, 3),)), total=side * side - 1)
    claim = proved_claim(position, uniqueness(position).certificate).to_json()
    assert claim == {"kind": "unique", "mines": [[0, 1], [1, 0], [1, 1]], "far_mines": side**2 - 4}


def test_the_command_certifies_a_unique_solution(cli, tmp_path):
    proof = tmp_path / "unique.json"
    ran = cli(
        "solve", "-", "--unique", "--total", 1, "--certificate", proof, "--json", stdin="?1?1?"
    )
    assert (ran.status, json.loads(ran.out)) == (
        0,
        {"answer": "yes", "mines": [[0, 2]], "unique": True},
    )
    checked = cli("check", "-", proof, "--total", 1, "--json", stdin="?1?1?")
    assert json.loads(checked.out)["claim"] == {"kind": "unique", "mines": [[0, 2]]}
    assert json.loads(cli("check", "-", proof, "--json", stdin="?1?1?").out)["code"] == "not-unique"


def test_the_command_shows_a_second_solution(cli, tmp_path):
    proof = tmp_path / "unique.json"
    ran = cli("solve", "-", "--unique", "--certificate", proof, "--json", stdin="?1?")
    result = json.loads(ran.out)
    assert (ran.status, result["unique"], proof.exists()) == (1, False, False)
    assert sorted(result["mines"] + result["other"]) == result["differ"] == [[0, 0], [0, 2]]
    assert "differ in 2 cells: (0, 0) (0, 2)" in cli("solve", "-", "--unique", stdin="?1?").out


def test_no_solution_is_not_unique(cli):
    ran = cli("solve", "-", "--unique", "--json", stdin="0?1")
    assert (ran.status, json.loads(ran.out)["unique"]) == (1, False)


def test_giving_up_is_neither(cli, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_WORK", 0)
    ran = cli("solve", "-", "--unique", "--total", 1, "--json", stdin="?1?1?")
    assert (ran.status, json.loads(ran.out)["unique"]) == (3, None)
