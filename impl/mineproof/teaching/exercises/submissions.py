"""Finds whose file answers which exercise."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from mineproof.teaching.exercises.catalogue import EXERCISES, Exercise
from mineproof.teaching.exercises.contents import fingerprint, text_of
from mineproof.teaching.exercises.file_names import (
    GRADESCOPE_EXPORT,
    Upload,
    gradescope_students,
    read_uploads,
    without_copy_number,
)
from mineproof.teaching.exercises.starters import CHECKER, GRADER, MODULES, starter

Work = dict[Exercise, Path]
"""One student's files."""

CLUTTER = re.compile(r"\..*|__.*|venv|node_modules")
LIKELY_SUFFIXES = (".py", ".toml", ".ipynb", ".txt", ".zip")


def exercise_of(path: Path) -> Exercise | None:
    """By a word of the file's name and its suffix. `vast_verifier.py` is the later exercise."""
    name = Path(_upload(path).name)
    for exercise in reversed(EXERCISES.values()):
        if _word(exercise).search(name.stem) and name.suffix.lower() == Path(exercise.file).suffix:
            return exercise
    return None


def find_work(folder: Path) -> Work:
    """One student's files, at any depth."""
    return _best(list(_files(folder)))


def find_class(folder: Path, ignored: Collection[Path] = ()) -> dict[str, Work]:
    """Each subfolder is a student. A loose file names its student, as `ada_verifier.py` does."""
    entries = [
        entry
        for entry in folder.iterdir()
        if not CLUTTER.fullmatch(entry.name) and entry.resolve() not in ignored
    ]
    for entry in entries:
        if GRADESCOPE_EXPORT.fullmatch(entry.name) and entry.is_dir():
            return find_class(entry, ignored)
    names = gradescope_students(folder)
    names |= {name: u.student for name, u in read_uploads(*(e.name for e in entries)).items()}
    found: dict[str, list[Path]] = defaultdict(list)
    for entry in entries:
        if entry.is_dir():
            found[names.get(entry.name, entry.name)] += _files(entry)
        elif entry.name in names:
            found[names[entry.name]].append(entry)
        elif entry.is_file() and (exercise := exercise_of(entry)):
            student = _word(exercise).sub("", entry.stem).strip(" _-.")
            found[student or entry.name].append(entry)
    return {student: _best(found[student]) for student in sorted(found, key=str.casefold)}


def passed_over(
    folder: Path,
    works: Iterable[Work],
    chosen: Collection[Exercise],
    ignored: Collection[Path] = (),
) -> Iterator[str]:
    """A remark on each file that may hold work, so that none costs marks in silence."""
    graded = {path for work in works for path in work.values()}
    for path in sorted(set(_files(folder)) - graded):
        name = without_copy_number(_upload(path).name)
        is_likely = name.lower().endswith(LIKELY_SUFFIXES) and path.parent.resolve() not in ignored
        if not is_likely or name in (*MODULES, CHECKER, GRADER):
            continue
        if (exercise := exercise_of(path)) is None:
            yield f"not graded: {path} is named after no exercise"
        elif exercise in chosen and not is_starter(path, exercise):
            yield f"not graded: {path}, as the same student has another {exercise.file}"


def is_starter(path: Path, exercise: Exercise) -> bool:
    """Whether the file is as it was handed out, but for its comments."""
    suffix = Path(exercise.file).suffix
    return fingerprint(text_of(path), suffix) == fingerprint(starter(exercise.file), suffix)


def is_late(path: Path) -> bool:
    return _upload(path).late


def _upload(path: Path) -> Upload:
    """What the file's name says. Where that has no time, its folder's name may."""
    if upload := read_uploads(path.name).get(path.name):
        return upload
    times = (upload.time for upload in read_uploads(*path.parent.parts).values())
    return Upload("", path.name, max(times, default=datetime.min))


def _word(exercise: Exercise) -> re.Pattern[str]:
    word = exercise.name.replace("_", "[ _-]?")
    return re.compile(rf"(?<![a-z]){word}(?![a-z])", re.IGNORECASE)


def _files(folder: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not CLUTTER.fullmatch(name)]
        paths = (Path(place, name) for name in names if not CLUTTER.fullmatch(name))
        yield from filter(Path.is_file, paths)


def _best(paths: list[Path]) -> Work:
    rivals: dict[Exercise | None, list[Path]] = defaultdict(list)
    for path in paths:
        rivals[exercise_of(path)].append(path)
    chosen = (exercise for exercise in EXERCISES.values() if exercise in rivals)
    return {exercise: min(rivals[exercise], key=partial(_rank, exercise)) for exercise in chosen}


def _rank(exercise: Exercise, path: Path) -> tuple[object, ...]:
    """The least is graded: edited, of the last attempt, rightly named, last sent and shallowest."""
    upload = _upload(path)
    name = without_copy_number(upload.name) if upload.number else upload.name
    age = datetime.max - upload.time
    is_misnamed = name != exercise.file
    return is_starter(path, exercise), age, is_misnamed, -upload.number, len(path.parts), path
