"""What the lecturer should know about a submission. No note changes a mark."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from mineproof.teaching.exercises import contents
from mineproof.teaching.exercises.file_names import modules_beside
from mineproof.teaching.exercises.starters import MODULES
from mineproof.teaching.exercises.submissions import Work, is_late, is_starter

MOST_NAMED = 5


def own_notes(work: Work) -> list[str]:
    """The notes that need no other student's files."""
    notes = ["handed in late"] if any(map(is_late, work.values())) else []
    for exercise, path in work.items():
        if exercise.file.endswith(".py"):
            imported = set().union(*map(contents.imported_modules, _texts(path)))
            if ours := sorted(filter(contents.OWN_PACKAGE.fullmatch, imported)):
                notes.append(f"{exercise.name}: imports {', '.join(ours)}")
    return notes


def class_notes(students: Mapping[str, Work]) -> dict[str, list[str]]:
    """Each student's own notes, and who else handed in the same."""
    notes = {student: own_notes(work) for student, work in students.items()}
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for student, work in students.items():
        for exercise, path in work.items():
            suffix = Path(exercise.file).suffix
            texts = list(_texts(path)) if suffix == ".py" else [contents.text_of(path)]
            if any(text.strip() for text in texts) and not is_starter(path, exercise):
                prints = (contents.fingerprint(text, suffix) for text in texts)
                alike[(exercise.name, *prints)].append(student)
    for (name, *_), group in alike.items():
        for student in group:
            if others := [other for other in group if other != student]:
                more = len(others) - MOST_NAMED
                rest = f" and {more} more" if more > 0 else ""
                notes[student].append(
                    f"{name}: identical to {', '.join(others[:MOST_NAMED])}{rest}"
                )
    return notes


def _texts(path: Path) -> Iterator[str]:
    """A Python file, and the student's other files that it imports, however indirectly."""
    renamed, paths = modules_beside(path), [path]
    for each in paths:
        yield (text := contents.text_of(each))
        for module in sorted(contents.imported_modules(text)):
            file = renamed.get(module, path.parent / f"{module.replace('.', '/')}.py")
            if file not in paths and file.name not in MODULES and os.path.isfile(file):
                paths.append(file)
