"""The lesson page, the handout and grading."""

import zipfile
from pathlib import Path

from mineproof.teaching.exercises.catalogue import EXERCISES
from tests.teaching.homework import PATIENT, answer, grade, read_marks
from tests.windows.shell import save, typed

VERIFY = "import subprocess, sys, time\ndef verify(rows, cols, clues, mines):\n    "
SLEEPS = "subprocess.run([sys.executable, '-c', 'import time; time.sleep(999)'])"
HOARDS = "kept = b'x' * 2**27; time.sleep(999)"


def test_a_page_is_written(cli):
    assert cli("explain", "--example", "formula", "--title", "Łódź ✓", "-o", "p.html").status == 0
    assert "Łódź ✓" in Path("p.html").read_text("utf-8")


def test_the_handout_gives_the_model_answers_full_marks_with_plain_python(cli):
    assert cli("exercise", "list").out.count("\n") == len(EXERCISES)
    assert cli("exercise", "start", "homework").status == 0
    for name, exercise in EXERCISES.items():
        save(f"homework/{exercise.file}", answer(name))
    assert "22 of 22 marks" in typed(r"python -S homework\check.py --timeout 30")
    save("homework/verifier.py", VERIFY + "raise ValueError('Łódź ✓')")
    assert "Łódź ✓" in typed(r"python -S homework\check.py homework\verifier.py", status=1)


def test_a_class_is_graded(cli):
    save("class/Łucja/verifier.py", answer("verifier"))
    save("class/con_1234_98701_verifier.py", VERIFY + "return False")
    words = "--only", "verifier", "--timeout", 30, "-o", "marks.csv", "--feedback", "feedback"
    assert cli("exercise", "grade-class", "class", *words).status == 0
    totals = {name: row["total"] for name, row in read_marks(Path("marks.csv")).items()}
    assert totals == {"Łucja": "2", "con_1234": "1"}
    assert "FAIL completeness" in Path("feedback/con_1234.txt").read_text("utf-8")


def test_a_hang_is_timed_out_with_all_that_it_started(cli):
    save("verifier.py", VERIFY + SLEEPS)
    assert "did not finish" in cli("exercise", "grade", "verifier.py", "--timeout", 1).out


def test_an_answer_cannot_fill_the_memory(folder):
    marks = grade(folder, "verifier", VERIFY + HOARDS, PATIENT._replace(memory=2**26))
    reason = marks["soundness"].reason
    assert "MemoryError" in reason or "(out of memory)" in reason  # on Windows, and under Wine


def test_an_autograder_that_is_made_here_suits_linux(cli):
    assert cli("exercise", "gradescope", "-o", "autograder.zip").status == 0
    with zipfile.ZipFile("autograder.zip") as archive:
        assert not any(b"\r" in archive.read(name) for name in archive.namelist())
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
