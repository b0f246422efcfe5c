"""Hands out and grades five exercises on verifiers, encodings and gadgets.

Grading RUNS THE STUDENTS' CODE, with your rights. It limits time and memory and is no sandbox:
grade other people's files in a container or under an account that has nothing to lose.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from textwrap import indent

from mineproof.base.files import write_text
from mineproof.base.terminal import printable
from mineproof.cli import options
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.teaching.exercises import EXERCISES, Exercise, Grading, Mark, write_starters
from mineproof.teaching.exercises.spreadsheet import to_csv
from mineproof.teaching.exercises.submissions import (
    Marks,
    Work,
    exercise_of,
    find_class,
    find_work,
    passed_over,
    table,
)

EXAMPLES = {
    "list": "mineproof exercise list",
    "start": "mineproof exercise start homework",
    "grade": "mineproof exercise grade homework/verifier.py",
    "grade-class": "mineproof exercise grade-class submissions -o marks.csv",
}
EXAMPLE = "\n".join(EXAMPLES.values())
TIMEOUT = Grading().timeout
VERDICTS = {True: "pass", False: "FAIL", None: "NOT GRADED"}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    parsers = {}
    for name, action in zip(EXAMPLES, (show_list, start, grade, grade_class), strict=True):
        parsers[name] = actions.add_parser(
            name,
            help=(action.__doc__ or "").partition("\n")[0],
            description=action.__doc__,
            epilog=f"example: {EXAMPLES[name]}",
            allow_abbrev=False,
        )
        parsers[name].set_defaults(action=action, only=None)
    starting, one, many = parsers["start"], parsers["grade"], parsers["grade-class"]
    starting.add_argument("path", metavar="FOLDER", type=Path, help="where to write the files")
    one.add_argument("path", metavar="PATH", type=Path, help="a file, or one student's folder")
    many.add_argument("path", metavar="FOLDER", type=Path, help="a subfolder for each student")
    many.add_argument("-o", "--output", metavar="CSV", required=True, help="the marks")
    for each in starting, one, many:
        words = "only this exercise; may be repeated"
        each.add_argument("--only", action="append", choices=EXERCISES, help=words)
    for each in one, many:
        words = f"for one case (default: {TIMEOUT:g})"
        each.add_argument(
            "--timeout", type=options.seconds, default=TIMEOUT, metavar="S", help=words
        )


def run(arguments: argparse.Namespace) -> Status:
    chosen = [e for name, e in EXERCISES.items() if name in (arguments.only or EXERCISES)]
    return Status(arguments.action(arguments, chosen))


def show_list(_: argparse.Namespace, chosen: list[Exercise]) -> Status:
    """List the exercises and their marks."""
    for number, exercise in enumerate(chosen, 1):
        print(f"{number}. {exercise.file:<12} {exercise.task:<27} {', '.join(exercise.parts)}")
    return Status.DONE


def start(arguments: argparse.Namespace, chosen: list[Exercise]) -> Status:
    """Write the starter files.

    A file that is there already is kept.
    """
    for path, written in write_starters(arguments.path, chosen).items():
        print(printable(f"{'wrote' if written else 'kept'} {path}"))
    return Status.DONE


def grade(arguments: argparse.Namespace, chosen: list[Exercise]) -> Status:
    """Grade one student, and show a counterexample for each lost mark.

    This runs the student's code, and is no sandbox.
    """
    marks: list[Mark] = []
    for exercise, path in work_at(arguments.path, chosen).items():
        print(printable(f"{path}: {exercise.task}"), flush=True)
        for part, mark in exercise.grade(path, Grading(arguments.timeout)).items():
            print(printable(f"  {VERDICTS[mark.passed]} {part}: {mark.reason}"))
            if mark.detail and mark not in marks:
                print(f"\n{indent(printable(mark.detail), '    ')}\n")
            marks.append(mark)
    print(score(marks))
    if any(mark.passed is False for mark in marks):
        return Status.WRONG
    return Status.DONE if all(mark.passed for mark in marks) else Status.UNDECIDED


def grade_class(arguments: argparse.Namespace, chosen: list[Exercise]) -> Status:
    """Grade a folder of students into a CSV.

    This runs the students' code, and is no sandbox.
    """
    students = find_class(arguments.path)
    if not any(exercise in work for work in students.values() for exercise in chosen):
        raise InputError(f"{arguments.path}: no student has any of {file_names(chosen)}")
    handed_in = [path for work in students.values() for path in work.values()]
    check_outputs({"--output": arguments.output}, handed_in)
    options.note("Grading runs the students' code with your rights.")
    grading = Grading(arguments.timeout, shrink=False)
    results: dict[str, Marks] = {}
    for number, (student, work) in enumerate(students.items(), 1):
        results[student] = {e: e.grade(work[e], grading) for e in chosen if e in work}
        graded = ", ".join(str(work[e].relative_to(arguments.path)) for e in results[student])
        options.note(f"{number} of {len(students)}: {student} ({graded or 'nothing handed in'})")
    write_text(arguments.output, to_csv(table(results, chosen)))
    note_passed_over(arguments.path, students.values(), chosen)
    return Status.DONE


def work_at(path: Path, chosen: list[Exercise]) -> Work:
    """The files to grade. With one `--only`, a file may have any name."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if path.is_dir():
        work = {exercise: at for exercise, at in find_work(path).items() if exercise in chosen}
        if not work:
            raise InputError(f"{path}: it holds none of {file_names(chosen)}")
        note_passed_over(path, [work], chosen)
        return work
    exercise = chosen[0] if len(chosen) == 1 else exercise_of(path)
    if exercise is None or exercise not in chosen:
        raise InputError(f"{path}: say which exercise this is, with one --only")
    return {exercise: path}


def note_passed_over(folder: Path, works: Iterable[Work], chosen: list[Exercise]) -> None:
    """A misnamed file, or a second one, must not cost marks in silence."""
    for path in passed_over(folder, works):
        if (exercise := exercise_of(path)) is None:
            options.note(f"not graded: {path} is named after no exercise")
        elif exercise in chosen:
            options.note(f"not graded: {path}, as the same student has another {exercise.file}")


def file_names(exercises: list[Exercise]) -> str:
    """For a message."""
    return ", ".join(exercise.file for exercise in exercises)


def score(marks: list[Mark]) -> str:
    """Such as `3 of 5 marks`."""
    return f"{sum(bool(mark.passed) for mark in marks)} of {len(marks)} marks"
