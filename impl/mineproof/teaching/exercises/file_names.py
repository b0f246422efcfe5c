"""Reads the names that course systems give to the files that students hand in."""

import os
import re
import sys
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from mineproof.base.files import read_text

MOODLE = re.compile(r"(?P<student>.+?)_assignsubmission_[a-z]+_?(?P<name>.*)")
BLACKBOARD = re.compile(
    r"(?P<student>.+_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<name>.+)|\.txt)?"
)
"""Its `student` starts with the title of the assignment. The text file is a receipt."""
BRIGHTSPACE = re.compile(
    r"(?P<number>\d+)-\d+ - (?P<student>.+?) - "
    r"(?P<time>[A-Z][a-z]{2} \d\d?, \d{4} \d{3,4} [AP]M)(?: - (?P<name>.+))?"
)
CANVAS = re.compile(
    r"(?:(?P<student>.*?)_)??(?P<late>(?i:late)_)?(?P<number>\d+|anon_[^\W_]+)"
    r"_(?:(?P<upload>\d{3,})_(?P<name>.+)|(?:text|link)\.html)"
)
"""An upload's number has three digits at least, so that `vast_2026_03_01.py` is not one."""
COPY_NUMBER = re.compile(r"(?:-\d+| ?\(\d+\))+(?=\.\w+$)")
"""What Canvas or a browser adds to a name that it has met before: `vast-1.py`, `vast (1).py`."""

GRADESCOPE_EXPORT = re.compile(r"assignment_\d+_export")
GRADESCOPE_LIST = "submission_metadata.yml"
GRADESCOPE_ENTRY = re.compile(r"^(submission_\d+):\n((?: .*\n|\n)*)", re.MULTILINE)
SUBMITTERS = re.compile(r"^  :submitters:\n((?:  [- ] .*\n)*)", re.MULTILINE)


class Upload(NamedTuple):
    """What the name of a file, or of a folder, says."""

    student: str
    name: str
    """What the student called the file. It is empty for a folder, and for a receipt."""
    time: datetime = datetime.min
    """Of the attempt that it belongs to."""
    number: int = 0
    """Greater for a later upload."""
    late: bool = False


@lru_cache(maxsize=32)
def read_uploads(*names: str) -> Mapping[str, Upload]:
    """Those of the names in one folder that a course system has made."""
    uploads, titled = {}, {}
    for name in names:
        if found := MOODLE.fullmatch(name):
            uploads[name] = Upload(found["student"], found["name"])
        elif found := BLACKBOARD.fullmatch(name):
            time = _time(found["time"], "%Y-%m-%d-%H-%M-%S")
            titled[name] = Upload(found["student"], found["name"] or "", time)
        elif found := BRIGHTSPACE.fullmatch(name):
            time = _time(re.sub(r" (?=\d{3} )", " 0", found["time"]), "%b %d, %Y %I%M %p")
            uploads[name] = Upload(
                f"{found['student']}_{found['number']}", found["name"] or "", time
            )
        elif found := CANVAS.fullmatch(name):
            student = "_".join(filter(None, (found["student"], found["number"])))
            number, late = int(found["upload"] or 0), bool(found["late"])
            uploads[name] = Upload(student, found["name"] or "", number=number, late=late)
    return uploads | _without_title(titled)


def _time(text: str, form: str) -> datetime:
    try:
        return datetime.strptime(text, form)
    except ValueError:
        return datetime.min


def _without_title(uploads: Mapping[str, Upload]) -> dict[str, Upload]:
    """Titles and user names may both hold `_`, so the title is the start that all names share."""
    columns = zip(*[upload.student for upload in uploads.values()], strict=False)
    shared = "".join(column[0] for column in takewhile(lambda c: len(set(c)) == 1, columns))
    return {
        name: upload._replace(student=upload.student[(shared or upload.student).rfind("_") + 1 :])
        for name, upload in uploads.items()
    }


def without_copy_number(name: str) -> str:
    return COPY_NUMBER.sub("", name)


def modules_beside(path: Path) -> dict[str, Path]:
    """The same student's renamed Python files, by the names under which they are imported."""
    names = sorted(name for name in os.listdir(path.parent) if name.endswith(".py"))
    uploads = read_uploads(*names)
    if own := uploads.get(path.name):
        theirs = [name for name in uploads if uploads[name].student == own.student]
        theirs.sort(key=lambda name: (uploads[name].time, uploads[name].number))
        given = {name: uploads[name].name for name in theirs}
    else:
        start = "".join(path.name.rpartition("_")[:2]).removesuffix("to_")
        given = {name: name.removeprefix(start) for name in names if name.startswith(start)}
    modules = {without_copy_number(old).removesuffix(".py"): name for name, old in given.items()}
    return {
        module: path.with_name(name)
        for module, name in modules.items()
        if module not in sys.stdlib_module_names and f"{module}.py" not in names
    }


def gradescope_students(folder: Path) -> dict[str, str]:
    """The names and addresses behind each `submission_N` folder of Gradescope's export."""
    if not (listing := folder / GRADESCOPE_LIST).is_file():
        return {}
    students: dict[str, str] = {}
    for submission, entry in GRADESCOPE_ENTRY.findall(read_text(listing) + "\n"):
        people = "".join(SUBMITTERS.findall(entry)).split("  - ")[1:]
        name = ", ".join(f"{_field(p, 'name')} ({_field(p, 'email')})".strip() for p in people)
        if name and name not in students.values():
            students[submission] = name
    return students


def _field(yaml: str, key: str) -> str:
    """A value on one line, plain or in quotes. Any other kind is left out."""
    found = re.search(rf"^ *:{key}: (?![!|>&*])(['\"]?)(.*)\1$", yaml, re.MULTILINE)
    return found[2].replace("''", "'") if found else ""
