"""The exercises: their files, their marks and their graders."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from mineproof.base.files import write_text
from mineproof.errors import InputError
from mineproof.teaching.exercises import starters
from mineproof.teaching.exercises.fooling import VERIFIERS, grade_fooling
from mineproof.teaching.exercises.functions import grade_decoder, grade_vast, grade_verifier
from mineproof.teaching.exercises.gadgets import grade_gadget
from mineproof.teaching.exercises.marks import Grading, Mark


class Exercise(NamedTuple):
    """One task. Each of its parts is worth one mark."""

    file: str
    task: str
    parts: tuple[str, ...]
    grader: Callable[[Path, Grading], Iterable[Mark]]
    handouts: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """What commands and spreadsheets call it."""
        return Path(self.file).stem

    def grade(self, path: Path, grading: Grading) -> dict[str, Mark]:
        """The mark for each part. A file that cannot be used loses them all, and no more."""
        try:
            return dict(zip(self.parts, self.grader(path, grading), strict=True))
        except InputError as error:
            return dict.fromkeys(self.parts, Mark(False, " ".join(str(error).split())))


_BOTH_WAYS = ("soundness", "completeness")
_SPELLINGS = ("canonical", "non-canonical", "undecodable")
EXERCISES = {
    exercise.name: exercise
    for exercise in (
        Exercise("verifier.py", "write a verifier", _BOTH_WAYS, grade_verifier),
        Exercise(
            "fool.toml",
            "fool six broken verifiers",
            VERIFIERS,
            grade_fooling,
            handouts=("broken_verifiers.py",),
        ),
        Exercise("vast.py", "survive a board 2^100 wide", _BOTH_WAYS, grade_vast),
        Exercise("decoder.py", "write the decoder", _SPELLINGS, grade_decoder),
        Exercise("gadget.toml", "design a gadget for NAND", ("table", "uniqueness"), grade_gadget),
    )
}


def starter(name: str) -> str:
    """The text of a file that students are given."""
    return (files(starters) / name).read_text("utf-8")


def write_starters(folder: Path, exercises: Iterable[Exercise]) -> dict[Path, bool]:
    """Says of each file whether it was written. One that is there already is left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    names = [name for exercise in exercises for name in (exercise.file, *exercise.handouts)]
    written = {folder / name: not (folder / name).exists() for name in names}
    for path in filter(written.get, written):
        write_text(path, starter(path.name))
    return written
