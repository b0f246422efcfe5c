"""The exercises: their files, their marks and their graders."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from mineproof.base.terminal import one_line
from mineproof.errors import InputError
from mineproof.teaching.exercises.graders import decoding, fooling, gadgets, reducing, verifying
from mineproof.teaching.exercises.marks import Grading, Mark


class Exercise(NamedTuple):
    """One task. Each of its parts is worth one mark."""

    file: str
    task: str
    parts: tuple[str, ...]
    grader: Callable[[Path, Grading], Iterable[Mark]]
    handouts: tuple[str, ...] = ()
    optional: bool = False
    """It counts for a class only if somebody hands it in, or it is asked for by name."""

    @property
    def name(self) -> str:
        """What commands and spreadsheets call it."""
        return Path(self.file).stem

    def grade(self, path: Path, grading: Grading) -> dict[str, Mark]:
        """The mark for each part. A file that cannot be used loses them all, and no more."""
        try:
            return dict(zip(self.parts, self.grader(path, grading), strict=True))
        except InputError as error:
            reason = one_line(str(error).replace(str(path), path.name))
            return dict.fromkeys(self.parts, Mark(False, reason))


EXERCISES = {
    exercise.name: exercise
    for exercise in (
        Exercise("verifier.py", "write a verifier", verifying.PARTS, verifying.grade_verifier),
        Exercise(
            "fool.toml",
            "fool six broken verifiers",
            fooling.VERIFIERS,
            fooling.grade_fooling,
            handouts=("broken_verifiers.py",),
        ),
        Exercise("vast.py", "survive a board 2^100 wide", verifying.PARTS, verifying.grade_vast),
        Exercise("decoder.py", "write the decoder", decoding.PARTS, decoding.grade_decoder),
        Exercise("gadget.toml", "design a gadget for NAND", gadgets.PARTS, gadgets.grade_gadget),
        Exercise(
            "to_cnf.py",
            "reduce Minesweeper to SAT",
            reducing.CNF_PARTS,
            reducing.grade_to_cnf,
            optional=True,
        ),
        Exercise(
            "to_board.py",
            "reduce SAT to Minesweeper",
            reducing.BOARD_PARTS,
            reducing.grade_to_board,
            handouts=("rooms.py",),
            optional=True,
        ),
    )
}


def exercises_named(names: Iterable[str] | None) -> list[Exercise]:
    """In the order of the course. No names at all stand for every exercise."""
    wanted = set(names or EXERCISES)
    return [exercise for name, exercise in EXERCISES.items() if name in wanted]
