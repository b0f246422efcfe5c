"""`solve`: runs an engine, writes the certificate, and checks it."""

from collections.abc import Callable
from importlib import import_module

from mineproof.base.deadline import Deadline, OutOfTime, Progress
from mineproof.base.jsontext import collector_paused
from mineproof.errors import InputError, InternalFault
from mineproof.solving.answers import Answer, Certificate, No, Reason, Unknown, Yes
from mineproof_certificates import (
    VERSION,
    Board,
    Refusal,
    TooMuchWork,
    Undecodable,
    check_certificate,
)
from mineproof_certificates.form import defects
from mineproof_spec import Cell, Position

Engine = Callable[[Position, Deadline], tuple[list[Cell], int] | Certificate]
"""Takes a well-formed position to its mines and far mines, or to the fields of a refutation."""

ENGINES = {"auto": "mineproof.solving.auto", "z3": "mineproof.solving.z3_engine"}
"""The module whose `decide` is each engine. It is imported when first used."""


def solve(
    board: Board,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Answer:
    """Decides a board. A `Yes` or a `No` holds a certificate that the checker has accepted."""
    if engine not in ENGINES:
        raise InputError(f"unknown engine {engine!r}: choose from {', '.join(ENGINES)}")
    deadline = Deadline(timeout, progress)
    try:
        with collector_paused():
            answer = unchecked_answer(board, engine, deadline)
            deadline.check("checking the certificate")
            check_certificate(board, answer.certificate)
    except OutOfTime:
        return Unknown(f"no answer within {timeout:g} s")
    except TooMuchWork as refusal:
        return Unknown(f"the proof that was found is too long to check: {refusal}")
    except Refusal as refusal:
        raise InternalFault(f"the checker refused the {engine} engine: {refusal}") from refusal
    return answer


def unchecked_answer(board: Board, engine: str, deadline: Deadline) -> Yes | No:
    """What the engine says."""
    if isinstance(board, Undecodable):
        return no("undecodable", {})
    for defect in defects(board):
        return no("ill-formed", defect._asdict())
    decide: Engine = import_module(ENGINES[engine]).decide
    found = decide(board, deadline)
    return no("infeasible", found) if isinstance(found, dict) else yes(*found)


def yes(mines: list[Cell], far_mines: int) -> Yes:
    """A YES with its certificate."""
    mines.sort()
    certificate = {"version": VERSION, "answer": "yes", "mines": list(map(list, mines))}
    if far_mines:
        certificate["far_mines"] = far_mines
    return Yes(tuple(mines), certificate, far_mines)


def no(reason: Reason, evidence: Certificate) -> No:
    """A NO with its certificate."""
    return No(reason, {"version": VERSION, "answer": "no", "reason": reason, **evidence})
