"""Whose file is which, as course systems export them, and what the lecturer is told of them."""

import pytest

from mineproof.teaching.exercises.catalogue import EXERCISES
from mineproof.teaching.exercises.file_names import modules_beside
from mineproof.teaching.exercises.notes import class_notes
from mineproof.teaching.exercises.starters import starter
from mineproof.teaching.exercises.submissions import find_class
from tests.teaching.homework import PATIENT, answer, hand_in, lost

ATTEMPT = "The_verifier set_{}_attempt_2026-03-0{}-14-05-59"
GRADESCOPE = "assignment_77_export/"
LISTING = """---
submission_1:
  :submitters:
  - :name: Jane Doe
    :sid: '1'
    :email: jd@example.edu
  - :name: 'Pat O''Neil'
    :email: po@example.edu
  :created_at: 2026-03-01 10:00:00.000000000 Z
  :history:
  - :submitters:
    - :name: Somebody Else
"""
EXPORTS = {
    "by hand": {
        "s1/homework/verifier.py": "s1",
        "s1/homework/verifier (old).py": None,
        "s1/homework/broken_verifiers.py": None,
        "s1/__MACOSX/._vast.py": None,
        "s1/.venv/lib/decoder.py": None,
        "s2_Verifier.py": "s2",
        "s2-gadget.toml": "s2",
        "s2_to_cnf.py": "s2",
        "s3/vast_verifier.py": "s3",
        "s3/ToBoard.py": "s3",
        "s3/decoder_2026_03_01.py": "s3",
        "marks.csv": None,
    },
    "Canvas": {
        "doejane_1234_98701_fool.toml": "doejane_1234",
        "doejane_1234_98703_verifier.py": None,
        "doejane_LATE_1234_98800_verifier-1.py": "doejane_1234",
        "doejane_LATE_1234_98801_test_verifier.py": None,
        "doejane_5678_98702_verifier.py": "doejane_5678",
        "vastzoë_9_98704_decoder-2.py": "vastzoë_9",
        "o-neil2_31_98705_vast.py": "o-neil2_31",
        "LATE_anon_x7Qk2_98706_vast.py": "anon_x7Qk2",
    },
    "Moodle": {
        "Jane Doe_301_assignsubmission_file_/verifier.py": "Jane Doe_301",
        "Jane Doe_301_assignsubmission_onlinetext_/onlinetext.html": None,
        "Li Vast_302_assignsubmission_file/work/fool.toml": "Li Vast_302",
        "Team A_4_303_assignsubmission_file_vast.py": "Team A_4_303",
        "Team A_4_303_assignsubmission_file_fool.toml": "Team A_4_303",
    },
    "Blackboard": {
        ATTEMPT.format("j_doe", 1) + ".txt": None,
        ATTEMPT.format("j_doe", 1) + "_decoder.py": None,
        ATTEMPT.format("j_doe", 1) + "_fool.toml": "j_doe",
        ATTEMPT.format("j_doe", 2) + "_decoder final.py": "j_doe",
        ATTEMPT.format("a_doe", 1) + "_helpers.py": None,
        ATTEMPT.format("a_doe", 1) + "_vast.py": "a_doe",
    },
    "Brightspace": {
        "51-900 - Jane Doe - Mar 1, 2026 1105 AM/vast.py": None,
        "51-900 - Jane Doe - Mar 1, 2026 105 PM/vast.py": "Jane Doe_51",
        "52-900 - Li Wu - Mar 2, 2026 959 AM - fool.toml": "Li Wu_52",
    },
    "Gradescope": {
        GRADESCOPE + "submission_metadata.yml": None,
        GRADESCOPE
        + "submission_1/vast.py": "Jane Doe (jd@example.edu), Pat O'Neil (po@example.edu)",
        GRADESCOPE + "submission_2/vast.py": "submission_2",
    },
}


@pytest.mark.parametrize("system", EXPORTS)
def test_each_file_goes_to_its_student(tmp_path, system):
    owners = EXPORTS[system]
    hand_in(tmp_path, dict.fromkeys(owners, LISTING))
    students = find_class(tmp_path)
    found = {path: student for student, work in students.items() for path in work.values()}
    assert found == {tmp_path / name: owner for name, owner in owners.items() if owner}
    assert set(students) == set(found.values())


@pytest.mark.parametrize(
    ("own", "helper", "other"),
    [
        ("doe_1_221_vast-1.py", "doe_1_231_verifier-1.py", "roe_2_241_verifier.py"),
        ("ada_vast.py", "ada_verifier.py", "bo_verifier.py"),
        ("ada_to_cnf.py", "ada_verifier.py", "bo_verifier.py"),
        ("vast (1).py", "verifier (1).py", "notes.py"),
    ],
)
def test_a_renamed_file_keeps_its_name_as_a_module(tmp_path, own, helper, other):
    hand_in(tmp_path, dict.fromkeys((own, helper, other), ""))
    assert modules_beside(tmp_path / own)["verifier"] == tmp_path / helper


def test_a_renamed_file_can_be_imported(tmp_path):
    own = "doe_1_221_verifier.py"
    hand_in(tmp_path, {own: "from util import verify", "doe_1_231_util-1.py": answer("vast")})
    assert lost(EXERCISES["verifier"].grade(tmp_path / own, PATIENT)) == ""


def test_copies_and_borrowed_answers_are_noted(tmp_path):
    model = answer("verifier")
    disguised = model.replace("mined", "taken").replace("A model answer", "Mine") + "\n# Done.\n"
    files = {
        "ada/verifier.py": model,
        "bo/verifier.py": disguised.replace("\n", "\r\n"),
        "cy/verifier.py": answer("verifier", "!= k", "> k"),
        "cy/fool.toml": answer("fool"),
        "di_LATE_4_567_fool.toml": answer("fool").replace(" = ", "="),
        "ed/verifier.py": "from util import verify",
        "ed/util.py": "def verify(*_):\n    from mineproof_spec import is_witness",
    }
    for student in "ada", "cy":
        files[f"{student}/decoder.py"] = starter("decoder.py")
        files[f"{student}/vast.py"] = "from verifier import verify"
    hand_in(tmp_path, files)
    assert class_notes(find_class(tmp_path)) == {
        "ada": ["verifier: identical to bo"],
        "bo": ["verifier: identical to ada"],
        "cy": ["fool: identical to di_4"],
        "di_4": ["handed in late", "fool: identical to cy"],
        "ed": ["verifier: imports mineproof_spec"],
    }
