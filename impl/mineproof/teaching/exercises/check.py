"""Checks your answers, and shows a counterexample for each mark that you would lose.

Run `python check.py` for every exercise in this folder, or `python check.py verifier.py` for one.
It needs Python 3.10 or later, and grader.zip beside it. Your lecturer runs the same grader, on
other cases of the same kinds.
"""

import argparse
import math
import os
import sys
import tempfile
import zipfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
STATUSES = {True: 0, False: 1, None: 3}
UNUSABLE, INTERRUPTED = 2, 130


def check() -> int:
    from mineproof.errors import InputError
    from mineproof.teaching.exercises.catalogue import EXERCISES
    from mineproof.teaching.exercises.marks import Grading
    from mineproof.teaching.exercises.student import grade_student

    here = Path() if Path.cwd().resolve() == FOLDER else FOLDER
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path, default=here, help="a file or a folder")
    parser.add_argument("--only", action="append", choices=EXERCISES, help="only this exercise")
    parser.add_argument("--timeout", type=float, default=Grading().timeout, help="seconds a call")
    parser.add_argument("--json", action="store_true", help="print the marks as JSON")
    given = parser.parse_args()
    if not 0 < given.timeout < math.inf:
        parser.error("--timeout must be a positive number of seconds")
    try:
        return STATUSES[grade_student(given.path, given.only, Grading(given.timeout), given.json)]
    except InputError as error:
        return complain(str(error))


def complain(message: str) -> int:
    print("check.py: " + message, file=sys.stderr)
    return UNUSABLE


def main() -> int:
    if sys.version_info < (3, 10):  # noqa: UP036 (a student's Python may be older than ours)
        return complain("this needs Python 3.10 or later, and is " + sys.version.split()[0])
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):  # Those of IDLE have none, and need none.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as grader:
        try:
            with zipfile.ZipFile(FOLDER / "grader.zip") as archive:
                archive.extractall(grader)
        except (OSError, zipfile.BadZipFile) as error:
            return complain(f"cannot open grader.zip, which must lie beside this file: {error}")
        # The grader must not import a student's file by accident.
        others = [place for place in sys.path if Path(place).resolve() != FOLDER]
        sys.path[:] = [grader, *others, os.path.join(grader, "fallback")]
        try:
            return check()
        except KeyboardInterrupt:
            return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
