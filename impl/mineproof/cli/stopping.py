"""Makes `--timeout` and Ctrl-C prompt on a huge board.

The engines consult the clock between calls into native solvers. With a million clues one such call
takes many seconds and nothing can interrupt it, so the work goes to a process that can be killed.
"""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from mineproof.base.deadline import Deadline, Progress
from mineproof.errors import InternalFault
from mineproof.solving import Unknown
from mineproof_certificates import Board
from mineproof_spec import Position

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")

MOST_CLUES_IN_PROCESS = 20_000
GRACE_SECONDS = 0.5
"""Lets work that saw the deadline itself hand in what it has."""


def stoppably(
    work: Callable[..., T], board: Board, timeout: float | None, progress: Progress
) -> T | Unknown:
    """The result of `work(board, timeout=timeout, progress=progress)`, or `Unknown` if late."""
    huge = isinstance(board, Position) and len(board.instance.clues) > MOST_CLUES_IN_PROCESS
    if not huge or not hasattr(os, "fork"):
        return work(board, timeout=timeout, progress=progress)

    import multiprocessing

    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)

    def in_child() -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        ours.close()  # so that an orphan's next report fails, and ends it
        with suppress(BrokenPipeError):
            try:
                theirs.send(work(board, timeout=timeout, progress=reporter(theirs)))
            except Exception as error:
                theirs.send(error)

    deadline = Deadline(None if timeout is None else timeout + GRACE_SECONDS)
    child = context.Process(target=in_child, daemon=True)
    child.start()
    theirs.close()
    try:
        doing = "setting up"
        while deadline.remaining():
            message = ours.recv() if ours.poll(0.1) else doing
            if isinstance(message, Exception):
                raise message
            if not isinstance(message, str):
                result: T = message
                return result
            progress(doing := message)
        return Unknown(f"no answer within {timeout:g} s")
    except EOFError:
        raise InternalFault("the solving process died, perhaps for lack of memory") from None
    finally:
        child.kill()
        ours.close()


def reporter(pipe: "Connection") -> Progress:
    """Sends what the work is doing, at most ten times a second."""
    pause = Deadline(0)

    def report(doing: str) -> None:
        nonlocal pause
        if not pause.remaining():
            pipe.send(doing)
            pause = Deadline(0.1)

    return report
