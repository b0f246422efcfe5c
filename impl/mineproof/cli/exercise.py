"""Hands out and grades seven exercises on verifiers, encodings and reductions.

Grading RUNS THE STUDENTS' CODE, with your rights. It limits time and memory and is no sandbox:
grade other people's files in a container or under an account that has nothing to lose.
"""

import argparse
import hashlib
import re
import secrets
from collections.abc import Iterable
from pathlib import Path

from mineproof.base.files import read_text, write_bytes, write_text
from mineproof.base.terminal import printable
from mineproof.cli import options
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.teaching.exercises import feedback, spreadsheet
from mineproof.teaching.exercises.catalogue import EXERCISES, exercises_named
from mineproof.teaching.exercises.certified import CERTIFIED
from mineproof.teaching.exercises.contents import text_of
from mineproof.teaching.exercises.gradescope.bundle import VISIBILITIES, bundle
from mineproof.teaching.exercises.handout import write_handout
from mineproof.teaching.exercises.marks import PUBLIC_SEED, Grading
from mineproof.teaching.exercises.notes import class_notes
from mineproof.teaching.exercises.student import file_names, grade_student
from mineproof.teaching.exercises.submissions import find_class, passed_over

EXAMPLES = {
    "list": "mineproof exercise list",
    "start": "mineproof exercise start homework",
    "grade": "mineproof exercise grade homework/verifier.py",
    "grade-class": "mineproof exercise grade-class submissions -o marks.csv --feedback feedback",
    "gradescope": "mineproof exercise gradescope -o autograder.zip",
}
EXAMPLE = "\n".join(EXAMPLES.values())
TIMEOUT = Grading().timeout
STATUSES = {True: Status.DONE, False: Status.WRONG, None: Status.UNDECIDED}
LONGEST_FILE_NAME = 60


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    parsers = []
    functions = show_list, start, grade, grade_class, gradescope
    for name, action in zip(EXAMPLES, functions, strict=True):
        each = actions.add_parser(
            name,
            help=(action.__doc__ or "").partition("\n")[0],
            description=action.__doc__,
            epilog=f"example: {EXAMPLES[name]}",
            allow_abbrev=False,
        )
        each.set_defaults(action=action)
        parsers.append(each)
    _, starting, one, many, packing = parsers
    starting.add_argument("path", metavar="FOLDER", type=Path, help="where to write the files")
    one.add_argument("path", metavar="PATH", type=Path, help="a file, or one student's folder")
    options.add_json(one)
    words = "a subfolder for each student, or a course system's export"
    many.add_argument("path", metavar="FOLDER", type=Path, help=words)
    many.add_argument("-o", "--output", metavar="CSV", required=True, help="the marks")
    words = "write a file for each student here, with a counterexample for each lost mark"
    many.add_argument("--feedback", metavar="FOLDER", type=Path, help=words)
    packing.add_argument("-o", "--output", metavar="ZIP", required=True, help="the autograder")
    words = "when students see their results (default: visible, which is at once)"
    packing.add_argument("--visibility", choices=VISIBILITIES, default="visible", help=words)
    for each in starting, one, many, packing:
        words = "only this exercise; may be repeated"
        each.add_argument("--only", action="append", choices=EXERCISES, help=words)
    for each in one, many, packing:
        words = f"for one call (default: {TIMEOUT:g})"
        each.add_argument(
            "--timeout", type=options.seconds, default=TIMEOUT, metavar="S", help=words
        )
        seeds = each.add_mutually_exclusive_group()
        seeds.add_argument("--seed", metavar="TEXT", help="draw the cases from this secret")
        words = "the same, from a file or - for standard input, so that no list of processes has it"
        seeds.add_argument("--seed-file", metavar="FILE", help=words)


def run(arguments: argparse.Namespace) -> Status:
    return Status(arguments.action(arguments))


def show_list(_: argparse.Namespace) -> Status:
    """List the exercises and their marks."""
    for number, exercise in enumerate(EXERCISES.values(), 1):
        print(f"{number}. {exercise.file:<12} {exercise.task:<27} {', '.join(exercise.parts)}")
    return Status.DONE


def start(arguments: argparse.Namespace) -> Status:
    """Write the handout: the starter files, and a checker that needs only Python.

    A file that is there already is kept.
    """
    for path, written in write_handout(arguments.path, exercises_named(arguments.only)).items():
        print(printable(f"{'wrote' if written else 'kept'} {path}"))
    return Status.DONE


def grade(arguments: argparse.Namespace) -> Status:
    """Grade one student, and show a counterexample for each lost mark.

    This runs the student's code, and is no sandbox.
    """
    grading = Grading(
        arguments.timeout, seed=given_seed(arguments) or PUBLIC_SEED, engine=CERTIFIED
    )
    return STATUSES[grade_student(arguments.path, arguments.only, grading, arguments.json)]


def grade_class(arguments: argparse.Namespace) -> Status:
    """Grade a folder of students into a CSV.

    This runs the students' code, and is no sandbox.
    """
    folder, chosen = arguments.path, exercises_named(arguments.only)
    ignored = [arguments.feedback.resolve()] if arguments.feedback else []
    found = find_class(folder, ignored)
    students = {name: {e: work[e] for e in chosen if e in work} for name, work in found.items()}
    if not any(students.values()):
        raise InputError(f"{folder}: no student has any of {file_names(chosen)}")
    if not arguments.only:
        chosen = [e for e in chosen if not e.optional or any(e in w for w in students.values())]
    handed_in = [path for work in found.values() for path in work.values()]
    inputs = [*handed_in, arguments.seed_file]
    check_outputs({"--output": arguments.output}, inputs)
    seed = given_seed(arguments)
    letters = feedback_files(arguments.feedback, students) if arguments.feedback else {}
    outputs = {f"the feedback for {student}": str(path) for student, path in letters.items()}
    check_outputs({"--output": arguments.output, **outputs}, inputs)

    options.note("Grading runs the students' code with your rights.")
    if seed is None:
        seed = seed_from(handed_in)
        options.note(f"To use the same cases for other files, pass --seed {seed}")
    grading = Grading(arguments.timeout, shrink=bool(letters), seed=seed, engine=CERTIFIED)
    notes, results = class_notes(students), {}
    for number, (student, work) in enumerate(students.items(), 1):
        results[student] = [feedback.grade_file(e, work.get(e), grading) for e in chosen]
        graded = ", ".join(str(path.relative_to(folder)) for path in work.values())
        options.note(f"{number} of {len(students)}: {student} ({graded or 'nothing handed in'})")
    write_text(arguments.output, spreadsheet.to_csv(spreadsheet.table(chosen, results, notes)))
    for student, path in letters.items():
        write_text(path, feedback.feedback_text(student, results[student]))
    for student in students:
        for note in notes[student]:
            options.note(f"note: {student}: {note}")
    for remark in passed_over(folder, found.values(), chosen, ignored):
        options.note(remark)
    return Status.DONE


def gradescope(arguments: argparse.Namespace) -> Status:
    """Write a Gradescope autograder.

    It holds a secret seed, which is drawn at random unless you give one.
    """
    check_outputs({"--output": arguments.output}, [arguments.seed_file])
    chosen = exercises_named(arguments.only)
    grading = Grading(arguments.timeout, seed=given_seed(arguments) or secrets.token_hex(16))
    write_bytes(arguments.output, bundle(chosen, grading, arguments.visibility))
    points = sum(len(exercise.parts) for exercise in chosen)
    options.note(f"wrote {arguments.output}; set the assignment's autograder points to {points}")
    return Status.DONE


def given_seed(arguments: argparse.Namespace) -> str | None:
    """The lecturer's secret, if there is one."""
    seed = arguments.seed if arguments.seed_file is None else read_text(arguments.seed_file)
    if seed is not None and not seed.strip():
        raise InputError("the seed is empty")
    return None if seed is None else str(seed).strip()


def seed_from(paths: Iterable[Path]) -> str:
    """A seed that no student can foresee, and that the same files give again."""
    texts = "\0".join(sorted(map(text_of, paths)))
    return hashlib.sha256(texts.encode(errors="backslashreplace")).hexdigest()[:16]


def feedback_files(folder: Path, students: Iterable[str]) -> dict[str, Path]:
    """Makes the folder, and gives each student a file name that every system takes."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    paths: dict[str, Path] = {}
    taken = {"con", "prn", "aux", "nul", *(f"{d}{n}" for d in ("com", "lpt") for n in range(10))}
    for student in students:
        name = re.sub(r"[^\w -]+", "_", student)[:LONGEST_FILE_NAME].strip("_ ") or "student"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        paths[student] = folder / f"{name}.txt"
    return paths
