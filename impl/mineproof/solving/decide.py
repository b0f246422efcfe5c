"""`solve`: runs an engine, writes the certificate, and checks it."""

import math
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from mineproof.base import limits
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

SECONDS_PER_ENTRY, SECONDS_PER_ITEM = 20e-6, 3e-6
"""On a slow machine, the steps that never look at the clock take so long for each clue or mark,
and for each mine or hint. These figures choose where the work is done, and never its result."""
SECONDS_UNNOTICED = 0.2
MOST_ENTRIES_FOR_Z3 = 2000
"""With more, Z3 is slow to heed an interruption."""


module = cache(import_module)


def solve(
    board: Board,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Answer:
    """Decides a board. A `Yes` or a `No` holds a certificate that the checker has accepted."""
    return solve_by(board, engine, Deadline(timeout, progress))


def solve_by(board: Board, engine: str, deadline: Deadline) -> Answer:
    """The same, for a caller whose time is already running."""
    if engine not in ENGINES:
        raise InputError(f"unknown engine {engine!r}: choose from {', '.join(ENGINES)}")
    try:
        with collector_paused():
            if not needs_a_child(board, engine, deadline):
                return checked_answer(board, engine, deadline)
            from mineproof.base.child import in_child

            return in_child(partial(checked_answer, board, engine), deadline)
    except OutOfTime:
        return Unknown(f"no answer within {deadline.seconds:g} s")
    except TooMuchWork as refusal:
        return Unknown(f"the proof that was found is too long to check: {refusal}")
    except Refusal as refusal:
        raise InternalFault(f"the checker refused the {engine} engine: {refusal}") from refusal


def needs_a_child(board: Board, engine: str, deadline: Deadline) -> bool:
    """Whether the work might pass the deadline, or ignore Ctrl-C, unless it can be killed."""
    if isinstance(board, Undecodable):
        return False
    entries = len(board.instance.clues) + len(board.flags) + len(board.safe)
    if engine == "z3" and entries > MOST_ENTRIES_FOR_Z3:
        return True
    far_mines = min(board.total or 0, limits.MAX_LISTED_FAR_MINES)
    return might_overrun(SECONDS_PER_ENTRY * entries + SECONDS_PER_ITEM * far_mines, deadline)


def might_overrun(seconds: float, deadline: Deadline) -> bool:
    """Whether a step of this length could end noticeably after the deadline."""
    return seconds > deadline.remaining() + SECONDS_UNNOTICED


def checked_answer(board: Board, engine: str, deadline: Deadline) -> Yes | No:
    """What the engine says, once the checker agrees. The checker never looks at the clock."""
    answer = unchecked_answer(board, engine, deadline)
    deadline.check("checking the certificate")
    work = partial(check, board, answer.certificate)
    if deadline.end < math.inf and might_overrun(seconds_to_check(board, answer), deadline):
        from mineproof.base.child import in_child

        in_child(work, deadline)
    else:
        work(deadline)
    return answer


def check(board: Board, certificate: Certificate, _: Deadline) -> None:
    """The checker, in the form that a child process takes."""
    check_certificate(board, certificate)


def seconds_to_check(board: Board, answer: Yes | No) -> float:
    """More than the checker is likely to need."""
    items = len(answer.certificate.get("mines", ()))
    items += 2 * len(board.instance.clues) if isinstance(board, Position) else 0
    for step in answer.certificate.get("steps", ()):
        hints = step["by"]  # A long sum is always a step's first hint.
        items += 8 + len(hints) + (4 * len(hints[0]) if list in map(type, hints[:1]) else 0)
    return SECONDS_PER_ITEM * items


def unchecked_answer(board: Board, engine: str, deadline: Deadline) -> Yes | No:
    """What the engine says."""
    if isinstance(board, Undecodable):
        return no("undecodable", {})
    for defect in defects(board):
        return no("ill-formed", defect._asdict())
    decide: Engine = module(ENGINES[engine]).decide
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
