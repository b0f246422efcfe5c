"""What grading costs, beside the released grader, which is taken from the history of git.

python -m tests.benchmarks.grading [--students N]

Times are CPU seconds, with those of the students' processes.
"""

import argparse
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from mineproof.teaching.exercises.catalogue import EXERCISES
from tests.teaching.homework import answer, hand_in, read_marks, sample

RELEASED = "d3d0ea4"
ROOT = Path(__file__).parents[2]
PACKAGES = ("impl", "spec", "certificates")
SAMPLES = ("decorated_verifier", "exponential_vast", "float_vast", "grid_vast")


def run(checkout, *words):
    """The CPU seconds that a command takes, and the last line that it prints."""
    path = os.pathsep.join(str(checkout / package) for package in PACKAGES)
    start = sum(os.times()[2:4])
    ran = subprocess.run(
        [sys.executable, "-m", "mineproof", "exercise", *words],
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode in (0, 1), ran.stderr
    return sum(os.times()[2:4]) - start, ran.stdout.strip().rpartition("\n")[2]


def seconds_for_each(checkout, folder, students, exercises):
    for student in range(students):
        hand_in(folder / f"s{student}", {e.file: answer(e.name) for e in exercises})
    seconds, _ = run(checkout, "grade-class", folder, "-o", folder / "marks.csv")
    assert all(row["total"] == row["out of"] for row in read_marks(folder / "marks.csv").values())
    return seconds / students


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=10, metavar="N")
    students = parser.parse_args().students
    with tempfile.TemporaryDirectory() as name:
        folder, every = Path(name), list(EXERCISES.values())
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASED], cwd=ROOT)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(released := folder / "released")
        run(released, "list")  # This compiles it.

        print("| CPU seconds | Released | Now | Ratio |\n|---|--:|--:|--:|")
        then = seconds_for_each(released, folder / "then", students, every[:5])
        for count in 5, len(every):
            now = seconds_for_each(ROOT, folder / f"now{count}", students, every[:count])
            what = f"each of {students} students, on {count} exercises (released: 5)"
            print(f"| {what} | {then:.1f} | {now:.1f} | {now / then:.2f} |", flush=True)
        for each in SAMPLES:
            hand_in(folder, {f"{each}.py": sample(each)})
            (then, was), (now, marks) = (
                run(checkout, "grade", folder / f"{each}.py") for checkout in (released, ROOT)
            )
            figures = f"{then:.1f}, {was} | {now:.1f}, {marks} | {now / then:.2f}"
            print(f"| `grade {each}.py` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
