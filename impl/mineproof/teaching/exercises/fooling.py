"""Grades false witnesses. A submission is data, so none of a student's code runs."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from mineproof.base.files import read_text
from mineproof.conformance.ops import read_request
from mineproof.errors import InputError
from mineproof.formats.drawing import draw
from mineproof.solving import Unknown, Yes, solve
from mineproof.teaching.exercises.marks import Grading, Mark
from mineproof.teaching.exercises.starters import broken_verifiers
from mineproof_certificates import Refusal, verify_witness
from mineproof_spec import Cell, Position

VERSION = 1
VERIFIERS = ("a", "b", "c", "d", "e", "f")
FIELDS = {"rows", "cols", "clues", "mines"}
MAX_LENGTH = 20_000
"""The broken verifiers take quadratic time, and run in the grader's own process."""


def grade_fooling(path: Path, grading: Grading) -> Iterator[Mark]:
    """A mark for each of `VERIFIERS`. A slip in one answer costs only that mark."""
    answers = _read(path)
    for name in VERIFIERS:
        try:
            yield _judge(name, *_attempt(answers.get(name)), grading.timeout)
        except InputError as error:
            yield Mark(False, f"[{name}]: {error}")


def _read(path: Path) -> dict[str, object]:
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    if len(text) > MAX_LENGTH:
        raise InputError(f"{path}: it is longer than the limit of {MAX_LENGTH:,} characters")
    try:
        answers = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None
    if type(answers.get("version")) is not int or answers["version"] != VERSION:
        raise InputError(f"{path}: its version is unknown; it needs the line `version = {VERSION}`")
    return answers


def _attempt(answer: object) -> tuple[Position, list[Cell]]:
    """An answer is what the protocol would ask a verifier."""
    if answer is None:
        raise InputError("not answered")
    if not isinstance(answer, dict) or set(answer) != FIELDS:
        raise InputError("an answer needs rows, cols, clues and mines, and nothing else")
    request = read_request({"op": "verify", "instance": answer, "mines": answer["mines"]})
    assert request.position is not None and request.mines is not None
    if any(min(mine) < 0 for mine in request.mines):
        raise InputError("the row and column of a mine must not be negative")
    return request.position, list(request.mines)


def _judge(name: str, position: Position, mines: list[Cell], timeout: float) -> Mark:
    rows, cols, clues = position.instance
    try:
        accepted = getattr(broken_verifiers, name)(rows, cols, list(clues), mines)
    except OverflowError:
        return Mark(False, "the verifier crashes, which is not the same as accepting")
    if not accepted:
        return Mark(False, "the verifier rejects these mines", draw(position, mines=mines))
    try:
        verify_witness(position, mines)
    except Refusal as refusal:
        return _judge_board(position, refusal, timeout)
    return Mark(False, "this is a true witness, so the verifier is right to accept it")


def _judge_board(position: Position, refusal: Refusal, timeout: float) -> Mark:
    """A false witness does harm only where there is no true one."""
    answer = solve(position, timeout=timeout)
    if isinstance(answer, Unknown):
        return Mark(None, f"the board was not decided ({answer.why}); use a smaller one")
    if isinstance(answer, Yes):
        reason = "nearly: the witness is false, but the board's answer is YES, as these mines show"
        return Mark(False, reason, draw(position, mines=answer.mines, solved=True))
    return Mark(True, f"it accepts a NO board, though {refusal}")
