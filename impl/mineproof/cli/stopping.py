"""Makes `--timeout` and Ctrl-C prompt on a huge board, by working in a child process."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from mineproof.base.deadline import Deadline, OutOfTime, Progress
from mineproof.solving import Unknown
from mineproof_certificates import Board
from mineproof_spec import Position

T = TypeVar("T")

MOST_CLUES_IN_PROCESS = 20_000
GRACE_SECONDS = 0.5
"""Lets work that saw the deadline itself hand in what it has."""


def stoppably(
    work: Callable[..., T], board: Board, timeout: float | None, progress: Progress
) -> T | Unknown:
    """The result of `work(board, timeout=timeout, progress=progress)`, or `Unknown` if late."""
    if not isinstance(board, Position) or len(board.instance.clues) <= MOST_CLUES_IN_PROCESS:
        return work(board, timeout=timeout, progress=progress)

    from mineproof.base.child import in_child

    try:
        task = partial(in_time_left, work, board)
        return in_child(task, Deadline(timeout, progress), grace=GRACE_SECONDS)
    except OutOfTime:
        return Unknown(f"no answer within {timeout:g} s")


def in_time_left(work: Callable[..., T], board: Board, deadline: Deadline) -> T:
    """Calls the work with what is left of the time."""
    return work(board, timeout=deadline.remaining(), progress=deadline.report)
