"""The definitions that the main theorems speak of cannot be weakened unnoticed."""

import json

import pytest

from mineproof.audit import claims
from mineproof.audit.pinned import check_pinned

CLAIM = "Mineproof.Complexity.NPComplete"
RELATIVES = "Mineproof.Complexity.InferenceAndCounting"
ANY_REDUCTION = (CLAIM, "IsPolyTime f ∧ ∀ x, L₁ x", "∀ x, L₁ x")
WEAKENINGS = {
    "a reduction of any speed": ANY_REDUCTION,
    "no hardness": (CLAIM, " ∧ ∀ L, NP L → PolyManyOneRed L minesweeperDec", ""),
    "hardness put in a comment": (CLAIM, "NP minesweeperDec ∧", "NP minesweeperDec -- ∧"),
    "boards with no solution": (RELATIVES, "Feasible i ∧ ", ""),
    "a mine on a clue": ("Mineproof.Statement", "clue.cell ∉ mines ∧ ", ""),
    "another codec": ("Mineproof.Codec", "| [false] => 2", "| [false] => 0"),
    "no circuit is well formed": ("Mineproof.Circuit.Circuit", "c.outputs ≠ []", "False"),
    "many to one": ("Mineproof.Reduction.Assignment", "mines.Perm others", "True"),
}


def test_the_pinned_definitions_are_unchanged():
    assert check_pinned() == []


@pytest.mark.parametrize("name", WEAKENINGS)
def test_a_weakened_definition_is_found(plant_in_lean, name):
    plant_in_lean(*WEAKENINGS[name])
    assert [finding.detail for finding in check_pinned()] == [WEAKENINGS[name][0]]


def test_comments_and_line_ends_may_change(plant_in_lean):
    plant_in_lean(CLAIM, "def Wanted :", "-- The claim.\r\ndef Wanted /- at last -/\n  :")
    assert check_pinned() == []


def test_a_weakened_definition_fails_the_audit_without_lean(
    cli, no_lean, plant_in_lean, monkeypatch
):
    monkeypatch.setattr(claims, "stored_cases", list)
    plant_in_lean(*ANY_REDUCTION)
    ran = cli("audit", "--quick")
    assert ran.status == 1
    assert f"the definitions of {CLAIM} have the digest" in ran.out


@pytest.mark.slow
def test_nothing_counts_as_proved_of_a_weakened_definition(cli, lean, plant_in_lean, monkeypatch):
    monkeypatch.setattr(claims, "beside_lean", lambda *_: [])
    monkeypatch.setattr("mineproof.audit.symbolic.find_spec", lambda _: None)
    plant_in_lean(*ANY_REDUCTION)
    ran = cli("audit", "--json")
    assert ran.status == 1
    assert {row["evidence"] for row in json.loads(ran.out)["claims"]} == {"failed", "not checked"}
