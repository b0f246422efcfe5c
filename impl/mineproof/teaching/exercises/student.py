"""Grades one student at a terminal. This is both `mineproof exercise grade` and `check.py`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from mineproof.base.terminal import printable
from mineproof.errors import InputError
from mineproof.teaching.exercises import feedback
from mineproof.teaching.exercises.catalogue import Exercise, exercises_named
from mineproof.teaching.exercises.marks import Grading
from mineproof.teaching.exercises.notes import own_notes
from mineproof.teaching.exercises.submissions import Work, exercise_of, find_work, passed_over


def grade_student(
    path: Path, only: Sequence[str] | None, grading: Grading, as_json: bool
) -> bool | None:
    """Prints the marks, and returns whether all were earned: `None` if the grader gave up.

    An exercise that `only` names counts even if its file is missing.
    """
    chosen = exercises_named(only)
    work = _work_at(path, chosen)
    if not only and path.is_dir() and (missing := [e for e in chosen if e not in work]):
        _remark(f"not handed in, and not counted: {file_names(missing)}")
    results = []
    for exercise in chosen if only else work:
        if not as_json:
            print(printable(f"{work.get(exercise, exercise.file)}: {exercise.task}"), flush=True)
        results.append(feedback.grade_file(exercise, work.get(exercise), grading))
        if not as_json:
            print(*feedback.mark_lines(results[-1]), sep="\n", flush=True)
    notes = own_notes(work)
    for note in notes:
        _remark(f"note: {note}")
    print(json.dumps(feedback.to_json(results, notes)) if as_json else feedback.score(results))
    verdicts = {mark.passed for mark in feedback.all_marks(results)}
    if False in verdicts:
        return False
    return None if None in verdicts else True


def file_names(exercises: Sequence[Exercise]) -> str:
    """For a message."""
    return ", ".join(exercise.file for exercise in exercises)


def _work_at(path: Path, chosen: list[Exercise]) -> Work:
    """The files to grade. If one exercise is chosen, a file may have any name."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if path.is_dir():
        work = {exercise: at for exercise, at in find_work(path).items() if exercise in chosen}
        if not work:
            raise InputError(f"{path}: it holds none of {file_names(chosen)}")
        for remark in passed_over(path, [work], chosen):
            _remark(remark)
        return work
    exercise = chosen[0] if len(chosen) == 1 else exercise_of(path)
    if exercise is None or exercise not in chosen:
        raise InputError(f"{path}: say which exercise this is, with one --only")
    return {exercise: path}


def _remark(message: str) -> None:
    print(printable(message), file=sys.stderr)
