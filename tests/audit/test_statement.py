"""`mineproof audit --statement`, on our statement, on edits of it, and on independent ones."""

import json
import shutil

import pytest

from mineproof.audit import audit_statement
from mineproof.errors import InputError
from mineproof_spec import from_text, minesweeper_dec
from tests.audit.edits import DATA, EDITS, FROM_SCRATCH, STATEMENT, labelled_in, replaced

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("lean")]
PATIENCE = 1800
THEOREM = STATEMENT[STATEMENT.index("theorem_wanted") : STATEMENT.index("end Sweeper")]
LEFT_TO_THE_BENCHMARK = {
    # These are slow, as they show only on a large board.
    "few-mines", "keys-of-mines-collide", "late-clues-are-ignored", "one-size-is-left-out",
    "rows-fit-a-signed-word", "structure-bounds-the-rows",
    # These proofs are slow.
    "right_bit_mask", "right_truncated_neighbours_once_each",
    # Another test, or a statement from scratch, takes the same path as each of these.
    "unchanged", "nine-is-allowed", "recursive-helper", "eight-is-refused", "rubbish-is-accepted",
    "rows-one-too-many", "clues-may-be-ill-formed", "mines-on-a-transposed-board",
    "at-least-so-many", "no-neighbour-to-the-right", "hard-for-p-alone", "some-language-reduces",
}  # fmt: skip
LABELLED = EDITS + labelled_in(FROM_SCRATCH)
TESTED = [edit for edit in LABELLED if edit.name not in LEFT_TO_THE_BENCHMARK]


@pytest.mark.parametrize("edit", TESTED, ids=lambda edit: edit.name)
def test_each_statement_gets_the_right_verdicts(edit, saved):
    found = audit_statement(saved(edit.source), timeout=PATIENCE)
    assert (found.language.verdict, found.theorem.verdict) == edit.verdicts
    if (bits := found.language.bits) is not None and len(bits) < 100:
        assert minesweeper_dec(from_text(bits)) is not found.language.statement_accepts
    if edit.name == "mines-may-repeat":
        assert found.language.statement_mines in ("[(0, 1), (0, 1)]", "[(1, 0), (1, 0)]")


def test_a_difference_is_drawn_as_a_board(cli):
    ran = cli("audit", "--statement", "-", stdin=replaced(STATEMENT, ("≤ 8", "≤ 7")))
    assert ran.status == 1
    assert "The statement refuses them, and we accept them" in ran.out
    assert "* 8 *" in ran.out
    assert "theorem: same" in ran.out and "stand-ins" in ran.out


def test_definitions_are_followed_into_the_files_own_tree(cli, saved):
    saved(replaced(STATEMENT, (THEOREM, "")), "Puzzles/Definitions.lean")
    opening = "open MetaMathlibExt.ComplexityTheory Cslib.CookLevin Sweeper"
    theorem = replaced(THEOREM, ("theorem_wanted", "theorem"))
    path = saved(f"import Puzzles.Definitions\n{opening}\n{theorem} := sorry\n", "Wanted/It.lean")
    ran = cli("audit", "--statement", path, "--json")
    report = json.loads(ran.out)
    assert (ran.status, report["verdict"]) == (0, "same")
    assert report["theorem"]["proof"] == "not proved: it rests on `sorry`"


def test_other_witnesses_are_no_proof_of_another_language(cli, saved):
    # Any witness can be put in an order in which its least cell comes first.
    least_first = "mines.Nodup ∧ (∀ a ∈ mines.take 1, ∀ b ∈ mines, b.1 + a.2 ≥ a.1 + b.2)"
    path = saved(replaced(STATEMENT, ("mines.Nodup", least_first)))
    ran = cli("audit", "--statement", path, "--timeout", "25")
    assert ran.status == 3
    assert "language: undecided" in ran.out


def test_an_instance_elsewhere_in_the_file_changes_the_meaning(saved):
    unary = "instance : BitstringEncoding ℕ := ⟨(.replicate · true), (some ·.length), by simp⟩"
    found = audit_statement(saved(replaced(STATEMENT, ("-- helpers", unary))), timeout=PATIENCE)
    assert found.language.verdict == "differs"


def test_a_file_with_no_theorem_is_not_passed(saved):
    found = audit_statement(saved(replaced(STATEMENT, (THEOREM, ""))), timeout=PATIENCE)
    assert (found.language.verdict, found.verdict) == ("same", "undecided")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("shown.2.2 ≤ 8", "sorry", "rest on `sorry`"),
        ("mines : List", "mines : Finset", r"(?s)Statement\.lean:\d+.*Finset.*Lake project"),
        ("import Batteries.Util.ProofWanted", "import Mathlib.Order", r"Mathlib\.Order.*Nodup"),
        ("Board := ℕ ×", "Board := ℤ ×", "Decode the input as upstream does"),
        ("-- helpers", "#exit", "found no `minesweeperDec`"),
    ],
)
def test_an_unusable_file_is_refused_by_name(saved, old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        audit_statement(saved(replaced(STATEMENT, (old, new))), timeout=PATIENCE)


def test_a_file_that_never_finishes_is_undecided(cli, saved):
    path = saved(replaced(STATEMENT, ("-- helpers", "#eval IO.sleep 1000000")))
    ran = cli("audit", "--statement", path, "--timeout", "2")
    assert ran.status == 3
    assert "time ran out" in ran.out


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(DATA / "library", tmp_path, dirs_exist_ok=True)


def test_a_lake_projects_own_decoder_is_proved_to_be_ours(project, saved):
    found = audit_statement(saved(STATEMENT), timeout=PATIENCE)
    assert (found.verdict, found.project) == ("same", str(project))


def test_a_slip_in_a_lake_projects_decoder_shows(project, saved):
    codec = project / "MathlibExt/Computability/BinaryNatEncoding.lean"
    codec.write_text(replaced(codec.read_text("utf-8"), ("[] then 0", "[] then 1")), "utf-8")
    language = audit_statement(saved(STATEMENT), timeout=PATIENCE).language
    assert language.verdict == "differs"
    assert language.statement_reads.startswith("some (1, 1,")


def test_an_unfetched_project_is_not_fetched(project, saved):
    manifest = {"packages": [{"name": "mathlib", "type": "git"}]}
    (project / "lake-manifest.json").write_text(json.dumps(manifest))
    notes = []
    found = audit_statement(saved(STATEMENT), timeout=PATIENCE, note=notes.append)
    assert (found.verdict, found.project) == ("same", None)
    assert "not fetched" in notes[0]
    assert not (project / ".lake").exists()
