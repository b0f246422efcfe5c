"""Grades false witnesses. A submission is data, so none of a student's code runs."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from mineproof.base.deadline import OutOfTime
from mineproof.base.limits import check_number
from mineproof.errors import InputError
from mineproof.formats.drawing import draw
from mineproof.teaching.exercises.graders.answer_files import read_answer_file, tuples
from mineproof.teaching.exercises.graders.claims import Claim
from mineproof.teaching.exercises.marks import Grading, Mark
from mineproof.teaching.exercises.starters import broken_verifiers

VERIFIERS = ("a", "b", "c", "d", "e", "f")
FIELDS = {"rows", "cols", "clues", "mines"}
MAX_LENGTH = 20_000
"""The broken verifiers take quadratic time, and run in the grader's own process."""


def grade_fooling(path: Path, grading: Grading) -> Iterator[Mark]:
    """A mark for each of `VERIFIERS`. A slip in one answer costs only that mark."""
    answers = read_answer_file(path, MAX_LENGTH)
    for name in VERIFIERS:
        try:
            yield _judge(name, _read_claim(answers.get(name)), grading)
        except InputError as error:
            yield Mark(False, f"[{name}]: {error}")
        except OutOfTime:
            yield Mark(
                None, f"the board was not decided in {grading.timeout:g} s; use a smaller one"
            )


def _read_claim(answer: object) -> Claim:
    if answer is None:
        raise InputError("not answered")
    if not isinstance(answer, dict) or set(answer) != FIELDS:
        raise InputError("an answer needs rows, cols, clues and mines, and nothing else")
    rows, cols = answer["rows"], answer["cols"]
    if type(rows) is not int or type(cols) is not int:
        raise InputError("rows and cols must be whole numbers")
    if (clues := tuples(answer["clues"], 3)) is None:
        raise InputError("clues must be a list, and each clue [row, col, number]")
    if (mines := tuples(answer["mines"], 2)) is None:
        raise InputError("mines must be a list, and each mine [row, col]")
    numbers = [rows, cols, *chain(*clues, *mines)]
    if min(numbers) < 0:
        raise InputError("no number may be negative")
    check_number(max(numbers), "a number")
    return Claim(rows, cols, [(r, c, k) for r, c, k in clues], [(r, c) for r, c in mines])


def _judge(name: str, claim: Claim, grading: Grading) -> Mark:
    try:
        accepted = getattr(broken_verifiers, name)(*claim)
    except OverflowError:
        return Mark(False, "the verifier crashes, which is not the same as accepting")
    if not accepted:
        return Mark(False, "the verifier rejects these mines", claim.picture())
    if (objection := claim.objection()) is None:
        return Mark(False, "this is a true witness, so the verifier is right to accept it")
    # A false witness does harm only where there is no true one.
    if (mines := grading.engine.solve(claim.position, grading.timeout).mines) is not None:
        reason = "nearly: the witness is false, but the board's answer is YES, as these mines show"
        return Mark(False, reason, draw(claim.position, mines=mines, solved=True))
    return Mark(True, f"it accepts a NO board, though {objection}")
