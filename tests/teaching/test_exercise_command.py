"""`mineproof exercise`, for one student and for a class."""

import csv
import io
import json
import shutil
import sys

import pytest

from mineproof.teaching.exercises.catalogue import EXERCISES
from mineproof.teaching.exercises.spreadsheet import to_csv
from tests.teaching.homework import ANSWERS, DATA, answer, hand_in, read_marks


def test_the_list_names_each_file(cli):
    listed = cli("exercise", "list").out
    assert all(exercise.file in listed for exercise in EXERCISES.values())


@pytest.mark.parametrize("words", [[], ["grade"], ["grade-class"]])
def test_the_help_says_that_grading_runs_code(cli, words):
    said = " ".join(cli("exercise", *words, "--help").out.lower().split())
    assert "runs the student" in said and "example" in said


def test_starting_again_keeps_a_students_work(cli, tmp_path):
    cli("exercise", "start", tmp_path / "work")
    (mine := tmp_path / "work" / "verifier.py").write_text("my work")
    (tmp_path / "work" / "vast.py").unlink()
    ran = cli("exercise", "start", tmp_path / "work")
    assert (mine.read_text(), ran.out.count("wrote"), ran.out.count("kept")) == ("my work", 1, 10)


def test_the_status_tells_full_marks_from_lost_ones(cli, tmp_path):
    cli("exercise", "start", tmp_path, "--only", "gadget")
    ran = cli("exercise", "grade", tmp_path)
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "0 of 2 marks")
    shutil.copy(ANSWERS / "gadget.toml", tmp_path / "mine.txt")
    assert cli("exercise", "grade", tmp_path / "mine.txt").status == 2
    ran = cli("exercise", "grade", tmp_path / "mine.txt", "--only", "gadget")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "2 of 2 marks")


def test_nothing_to_grade_is_not_a_pass(cli, tmp_path):
    assert cli("exercise", "grade", tmp_path).status == 2
    assert cli("exercise", "grade", tmp_path / "verifier.py").status == 2
    assert cli("exercise", "grade-class", tmp_path, "-o", tmp_path / "marks.csv").status == 2


def test_the_marks_cannot_replace_a_submission_or_go_nowhere(cli, tmp_path):
    hand_in(tmp_path, {"s1/fool.toml": answer("fool")})
    for output in "s1/fool.toml", "absent/marks.csv", "s1":
        assert cli("exercise", "grade-class", tmp_path, "-o", tmp_path / output).status == 2
    assert (tmp_path / "s1" / "fool.toml").read_text() == answer("fool")


def test_a_missing_file_that_only_names_loses_its_marks(cli, tmp_path):
    hand_in(tmp_path, {"fool.toml": answer("fool")})
    ran = cli("exercise", "grade", tmp_path, "--only", "fool", "--only", "gadget")
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "6 of 8 marks")
    assert "FAIL table: not handed in" in ran.out
    ran = cli("exercise", "grade", tmp_path)
    assert (ran.status, "not counted: verifier.py" in ran.err) == (0, True)


def test_the_json_keeps_the_fields_of_its_first_version(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path, {"verifier.py": answer("verifier", "len(mined) < len(mines)", "False")})
    ran = cli("exercise", "grade", ".", "--json", "--only", "verifier", "--only", "gadget")
    stored = json.loads((DATA / "stored" / "marks-v1.json").read_text("utf-8"))
    printed = json.loads(ran.out)
    for report in stored, printed:
        del report["exercises"][0]["marks"][1]["reason"]  # It counts the cases.
    assert (ran.status, printed) == (1, stored)


def test_each_student_gets_feedback_that_names_nobody_else(cli, tmp_path):
    wrong = answer("verifier", "len(mined) < len(mines)", "False")
    hand_in(
        tmp_path,
        {"ada/verifier.py": wrong, "a+b/verifier.py": wrong, "a=b/x": "", "aux_vast.py": ""},
    )
    letters = tmp_path / "feedback"
    words = "exercise", "grade-class", tmp_path, "--only", "verifier", "-o", tmp_path / "marks.csv"
    letters.mkdir()
    ran = cli(*words, "--feedback", letters, "--seed", "sesame")
    assert {path.name for path in letters.iterdir()} == {
        "ada.txt",
        "a_b.txt",
        "a_b_.txt",
        "aux_.txt",
    }
    text = (letters / "ada.txt").read_text("utf-8")
    assert text.startswith("ada: 1 of 2 marks") and "verify(1, 1, [], [(0, 0), (0, 0)])" in text
    assert "a+b" not in text and "sesame" not in text + ran.err
    rows = read_marks(tmp_path / "marks.csv")
    assert "feedback" not in rows and "verifier: identical to a+b" in rows["ada"]["notes"]


@pytest.mark.slow
def test_a_class_never_gets_the_handouts_cases(cli, tmp_path):
    logs = "    print(clues, file=open(__file__ + '.log', 'a'))\n    return len(clues) > 1"
    hand_in(tmp_path, {"class/s1/verifier.py": BODY + logs.strip(), "seed.txt": "\ufeffsesame\r\n"})

    def cases(*words):
        cli("exercise", *words)
        (log := tmp_path / "class/s1/verifier.py.log").rename(seen := tmp_path / "seen")
        text = seen.read_text("utf-8")
        seen.unlink()
        assert text and not log.exists()
        return text

    grade_class = "grade-class", tmp_path / "class", "-o", tmp_path / "marks.csv"
    public = cases("grade", tmp_path / "class/s1")
    assert public != cases(*grade_class) == cases(*grade_class)
    secret = cases(*grade_class, "--seed", "sesame")
    assert public != secret == cases(*grade_class, "--seed-file", tmp_path / "seed.txt")
    assert cli("exercise", *grade_class, "--seed", " ").status == 2


def test_work_beats_a_starter_and_no_file_is_passed_over_in_silence(cli, tmp_path):
    cli("exercise", "start", tmp_path / "s1")
    others = ["s1/old/fool2.toml", "s2_fol.toml", "s3.zip"]
    hand_in(tmp_path, dict.fromkeys(["s1/fool (1).toml", *others], answer("fool")))
    ran = cli("exercise", "grade-class", tmp_path, "--only", "fool", "-o", tmp_path / "marks.csv")
    assert read_marks(tmp_path / "marks.csv")["s1"]["total"] == "6"
    notes = [line for line in ran.err.splitlines() if line.startswith("not graded")]
    assert all(str(tmp_path / name) in note for name, note in zip(others, notes, strict=True))


def test_a_class_gets_a_row_each(cli, tmp_path):
    files = {"=1+1/fool.toml": answer("fool"), "007/gadget.toml": answer("gadget"), "s3/x": ""}
    hand_in(tmp_path, files)
    assert cli("exercise", "grade-class", tmp_path, "-o", tmp_path / "marks.csv").status == 0
    rows = read_marks(tmp_path / "marks.csv")
    assert {name: row["total"] for name, row in rows.items()} == {
        "'=1+1": "6",
        "'007": "2",
        "s3": "0",
    }
    assert (rows["s3"]["out of"], rows["'007"]["gadget: table"]) == ("15", "1")
    assert "verifier: not handed in" in rows["s3"]["notes"]
    assert list(rows["s3"]) == list(read_marks(DATA / "stored" / "marks-v1.csv")["s1"])
    hand_in(tmp_path, {"s3/to_cnf.py": "("})
    cli("exercise", "grade-class", tmp_path, "-o", tmp_path / "marks.csv")
    assert read_marks(tmp_path / "marks.csv")["'007"]["out of"] == "19"


BODY = "def verify(rows, cols, clues, mines):\n    "
TROUBLE = {
    "hangs": BODY + "__import__('time').sleep(10**6)",
    "hangs on import": "__import__('time').sleep(10**6)",
    "aborts": BODY + "__import__('os')._exit(9)",
    "exits": "raise SystemExit",
    "asks for input": "input()",
    "is empty": "",
}


@pytest.mark.slow
def test_a_submission_that_hangs_or_crashes_costs_only_its_own_marks(cli, tmp_path):
    files = {f"{name}/vast.py": text for name, text in TROUBLE.items()}
    files |= {"hangs/fool.toml": answer("fool"), "works/vast.py": "print('hi')\n" + answer("vast")}
    hand_in(tmp_path, files)
    ran = cli("exercise", "grade-class", tmp_path, "-o", tmp_path / "marks.csv", "--timeout", 3)
    assert (ran.status, "runs the students' code" in ran.err) == (0, True)
    rows = read_marks(tmp_path / "marks.csv")
    totals = {name: int(row["total"]) for name, row in rows.items()}
    assert totals == dict.fromkeys(TROUBLE, 0) | {"hangs": 6, "works": 2}
    assert "has no function called verify" in rows["is empty"]["notes"]


@pytest.mark.skipif(sys.platform != "linux", reason="tests/windows has the test for Windows")
def test_a_submission_cannot_fill_the_memory(cli, tmp_path):
    hand_in(tmp_path, {"vast.py": BODY + "return bool(bytearray(2**31))"})
    assert cli("exercise", "grade", tmp_path, "--timeout", 1).out.count("MemoryError") == 2


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "\r\n=1", "＝1", "007", "1e5", "TRUE", "May-5"]
)
def test_a_cell_that_would_be_read_as_a_value_is_marked_as_text(text):
    [[cell, mark]] = csv.reader(io.StringIO(to_csv([[text, 1]])[1:]))
    assert (cell, mark) == ("'" + text.strip(), "1")


def test_other_text_is_kept_and_cannot_start_a_cell_of_its_own():
    assert to_csv([['Zoë, "Z"', "Mark", ""]]) == '\ufeff"Zoë, ""Z""","Mark",""\r\n'
    assert to_csv([["a;=1", "b\n=1"]]) == '\ufeff"a;\'=1","b =1"\r\n'
