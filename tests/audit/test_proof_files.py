"""The Lean files that the audit writes, and the proofs that it takes from its user."""

import json

import pytest

from mineproof.audit import audit_statement
from mineproof.errors import InputError
from tests.audit.edits import STATEMENT, replaced

PATIENCE = 1800
BLOCKED = replaced(
    STATEMENT,
    ("-- helpers", "def climb (n : ℕ) : ℕ := if n < 9 then climb (n + 1) else 8"),
    ("shown.2.2 ≤ 8", "shown.2.2 ≤ climb shown.1"),
)
"""Our language, but only a proof about `climb` shows that."""
LEMMA = """@[audit_normal] theorem climb_eq (n) : Sweeper.climb n = 8 := by
  fun_induction Sweeper.climb n <;> simp [*]

"""
SAME = "theorem is_our_language : ∀ x, Sweeper.minesweeperDec x = Mineproof.accepts x := by\n"
HEADER = "import AuditedStatement\nimport Audit.Statement.Tactics\n"


@pytest.mark.slow
def test_a_goal_is_handed_over_finished_and_turned_into_the_theorem(lean, cli, saved, tmp_path):
    statement, goal, theorem = saved(BLOCKED), tmp_path / "Goal.lean", tmp_path / "Theorem.lean"
    ran = cli("audit", "--statement", statement, "--write", goal, "--json")
    language = json.loads(ran.out)["language"]
    assert (ran.status, language["blocked_by"]) == (3, "Sweeper.climb")
    assert language["boards_agreed"] == language["boards_tested"] > 1000

    opening, _ = goal.read_text("utf-8").split(SAME)
    goal.write_text(f"{opening}{LEMMA}{SAME}  audit_language sound complete\n", "utf-8")
    ran = cli("audit", "--statement", statement, "--proof", goal, "--write", theorem)
    assert ran.status == 0
    assert "The proof is your `is_our_language`" in ran.out
    assert "It rests on the stand-ins" in " ".join(ran.out.split())
    assert "theorem given_back" in theorem.read_text("utf-8")


@pytest.mark.slow
def test_the_theorem_is_given_back_in_the_statements_own_words(lean, saved, tmp_path):
    swapped = "(∀ other ∈ NP, PolyManyOneRed other minesweeperDec) ∧ minesweeperDec ∈ NP"
    claim = "minesweeperDec ∈ NP ∧ ∀ other ∈ NP, PolyManyOneRed other minesweeperDec"
    statement, theorem = saved(replaced(STATEMENT, (claim, swapped))), tmp_path / "Theorem.lean"
    assert audit_statement(statement, write=theorem, timeout=PATIENCE).written == str(theorem)
    assert "∧\n      Sweeper.minesweeperDec ∈ " in theorem.read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "proof",
    [
        f"{SAME}  sorry\n",
        f"axiom trust : False\n{SAME}  exact trust.elim\n",
        SAME.replace("∀ x,", "∀ x, False →") + "  simp\n",
    ],
    ids=["sorry", "axiom", "weaker-claim"],
)
def test_a_proof_that_is_none_hides_no_slip(lean, saved, proof):
    slip = saved(replaced(STATEMENT, ("none => false", "none => true")))
    found = audit_statement(slip, proof=saved(HEADER + proof, "Goal.lean"), timeout=PATIENCE)
    assert (found.language.verdict, found.language.own_proof) == ("differs", None)


@pytest.mark.slow
def test_a_difference_may_be_proved_by_the_user(lean, saved):
    slip = saved(replaced(STATEMENT, ("none => false", "none => true")))
    proof = saved(f"{HEADER}theorem it : Sweeper.minesweeperDec [true] = true := rfl", "Goal.lean")
    language = audit_statement(slip, proof=proof, timeout=PATIENCE).language
    assert (language.verdict, language.bits, language.own_proof) == ("differs", "1", "it")


def test_no_file_is_overwritten(saved):
    goal = saved("my proofs", "Goal.lean")
    with pytest.raises(InputError, match="exists"):
        audit_statement(saved(STATEMENT), write=goal)
    assert goal.read_text("utf-8") == "my proofs"
