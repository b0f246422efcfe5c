"""Grades the folder `submission` into `results/results.json`, as Gradescope specifies."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from mineproof.base.files import write_text
from mineproof.base.terminal import printable
from mineproof.teaching.exercises import feedback
from mineproof.teaching.exercises.catalogue import exercises_named
from mineproof.teaching.exercises.marks import Grading
from mineproof.teaching.exercises.notes import own_notes
from mineproof.teaching.exercises.submissions import find_work, passed_over

SETTINGS, VERSION = "settings.json", 1
SUBMISSION, RESULTS = Path("submission"), Path("results")
MEMORY = 2**29
"""Gradescope ends a container that takes over 768 MB, unless it is told otherwise."""
NOBODY = 65534
UNFINISHED = "The autograder did not finish. Please tell your lecturer."


def main(source: str) -> None:
    """What this prints, Gradescope shows to the lecturer alone."""
    started = time.monotonic()
    settings = json.loads(Path(source, SETTINGS).read_text(encoding="utf-8"))
    RESULTS.mkdir(exist_ok=True)
    _write({"score": 0, "output": UNFINISHED})
    chosen = exercises_named(settings["exercises"])
    with tempfile.TemporaryDirectory() as scratch:
        folder = _readable_copy(Path(scratch))
        user = _user_without_rights(folder, Path(source), RESULTS)
        grading = Grading(settings["timeout"], seed=settings["seed"], memory=MEMORY, user=user)
        work = {
            exercise: path for exercise, path in find_work(folder).items() if exercise in chosen
        }
        notes = own_notes(work)
        remarks = [r.replace(f"{folder}{os.sep}", "") for r in passed_over(folder, [work], chosen)]
        results = [feedback.grade_file(e, work.get(e), grading) for e in chosen]
    print(printable("\n".join([*notes, feedback.score(results)])))
    _write(
        {
            "score": feedback.earned(results),
            "execution_time": round(time.monotonic() - started),
            "output": printable("\n".join(remarks)),
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "visibility": settings["visibility"],
            "stdout_visibility": "hidden",
            "extra_data": {"notes": notes},
            "tests": list(_tests(results)),
        }
    )


def _tests(results: list[feedback.Result]) -> Iterator[dict[str, object]]:
    for number, (exercise, _, marks) in enumerate(results, 1):
        for place, (part, mark) in enumerate(marks.items(), 1):
            verdict = f"{feedback.VERDICTS[mark.passed]}: {mark.reason}"
            yield {
                "name": f"{exercise.name}: {part}",
                "number": f"{number}.{place}",
                "score": int(mark.passed is True),
                "max_score": 1,
                "status": "passed" if mark.passed else "failed",
                "output": printable(f"{verdict}\n\n{mark.detail}".strip()),
            }


def _write(results: dict[str, object]) -> None:
    write_text(RESULTS / "results.json", json.dumps(results, indent=2) + "\n")


def _user_without_rights(submission: Path, *private: Path) -> int | None:
    """A user for the student's code, if one can run it. The private folders are closed to them."""
    trial = [sys.executable, "-c", "import json, os, sys; os.listdir(sys.argv[1])", str(submission)]
    try:
        subprocess.run(trial, user=NOBODY, group=NOBODY, extra_groups=[], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        print("The student's code keeps the grader's rights: Python does not run as `nobody`.")
        return None
    for folder in private:
        folder.chmod(0o700)
    return NOBODY


def _readable_copy(scratch: Path) -> Path:
    """The submission, where every user can read it. A link might lead to the seed, and is left."""
    for place, _, names in os.walk(SUBMISSION):
        copy = scratch / Path(place).relative_to(SUBMISSION)
        copy.mkdir(exist_ok=True)
        copy.chmod(0o755)
        for path in (Path(place, name) for name in names):
            if path.is_file() and not path.is_symlink():
                Path(shutil.copyfile(path, copy / path.name)).chmod(0o644)
    return scratch
