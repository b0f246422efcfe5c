"""One student's marks, as text and as JSON."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from mineproof.base.terminal import printable
from mineproof.teaching.exercises.catalogue import Exercise
from mineproof.teaching.exercises.marks import NOT_HANDED_IN, Grading, Mark

VERSION = 1
VERDICTS = {True: "pass", False: "FAIL", None: "NOT GRADED"}


class Result(NamedTuple):
    """How one student did in one exercise."""

    exercise: Exercise
    path: Path | None
    marks: Mapping[str, Mark]


def grade_file(exercise: Exercise, path: Path | None, grading: Grading) -> Result:
    """A file that was not handed in loses all its marks."""
    if path is None:
        return Result(exercise, None, dict.fromkeys(exercise.parts, NOT_HANDED_IN))
    return Result(exercise, path, exercise.grade(path, grading))


def all_marks(results: Iterable[Result]) -> list[Mark]:
    return [mark for result in results for mark in result.marks.values()]


def earned(results: Iterable[Result]) -> int:
    return sum(mark.passed is True for mark in all_marks(results))


def score(results: list[Result]) -> str:
    """Such as `3 of 5 marks`."""
    return f"{earned(results)} of {len(all_marks(results))} marks"


def mark_lines(result: Result) -> Iterator[str]:
    """A line for each mark, and each counterexample once."""
    shown = set()
    for part, mark in result.marks.items():
        yield printable(f"  {VERDICTS[mark.passed]} {part}: {mark.reason}")
        if mark.detail and mark not in shown:
            yield f"\n{indent(printable(mark.detail), '    ')}\n"
        shown.add(mark)


def feedback_text(student: str, results: list[Result]) -> str:
    """For the student to read. It names no other student, and no seed."""
    lines = [printable(f"{student}: {score(results)}")]
    for result in results:
        lines += ["", f"{result.exercise.file}: {result.exercise.task}", *mark_lines(result)]
    return "\n".join(lines) + "\n"


def to_json(results: list[Result], notes: list[str]) -> dict[str, object]:
    """What `grade --json` prints."""
    exercises = [
        {
            "name": exercise.name,
            "file": None if path is None else str(path),
            "marks": [{"part": part, **mark._asdict()} for part, mark in marks.items()],
        }
        for exercise, path, marks in results
    ]
    total, out_of = earned(results), len(all_marks(results))
    return {
        "version": VERSION,
        "exercises": exercises,
        "total": total,
        "out_of": out_of,
        "notes": notes,
    }
