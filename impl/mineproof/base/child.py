"""Runs work in a child process, which can be killed even while it is inside native code.

The child is a new interpreter that imports only what the work needs. Nothing is forked and the
caller's script is not run again, so this works from any thread, from a script with no `__main__`
guard, and on Windows. Starting it takes about as long as importing numpy.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, NoReturn, TypeVar

from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.jsontext import collector_paused
from mineproof.errors import InternalFault

T = TypeVar("T")

Message = tuple[str, Any]
"""What the child says: `doing` and some words, `result` and a value, or `error` and an error."""

START = "import sys; sys.path[:] = sys.argv[1:]; import mineproof.base.child as c; c.main()"
SECONDS_BETWEEN_LOOKS = 0.05
"""How often the parent looks at the clock, and the child may report its progress."""

_may_start_children = bool(sys.executable) and not getattr(sys, "frozen", False)
"""False in a program that has no interpreter to start, and in a child, which can be killed."""


def in_child(work: Callable[[Deadline], T], deadline: Deadline, *, grace: float = 0.0) -> T:
    """Returns what `work(deadline)` returns in a child process, or raises what it raises.

    The work and its result are pickled, so pass a module's function, or a `partial` of one. The
    child is killed `grace` seconds after the deadline, with `OutOfTime`; until then it may hand in
    what it has. However this call ends, the child is gone.
    """
    if not _may_start_children:
        return work(deadline)
    deadline.check()
    messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
    child = subprocess.Popen(
        [sys.executable, "-c", START, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert child.stdin and child.stdout
    pipes, task = (child.stdin, child.stdout), (work, deadline.end)
    # Reading and writing pipes can block, so another thread does that while this one keeps time.
    relay = threading.Thread(target=_relay, args=(task, *pipes, messages), daemon=True)
    try:
        with collector_paused():
            relay.start()
            result: T = _wait(messages, deadline, grace)
        return result
    finally:
        child.kill()
        child.wait()
        if relay.is_alive():
            relay.join()
        for pipe in pipes:
            with suppress(OSError):  # Part of the task may be left unsent.
                pipe.close()


def _wait(messages: queue.SimpleQueue[Message], deadline: Deadline, grace: float) -> Any:
    doing = "setting up"
    while time.monotonic() < deadline.end + grace:
        try:
            kind, value = messages.get(timeout=SECONDS_BETWEEN_LOOKS)
        except queue.Empty:
            kind, value = "doing", doing
        if kind == "result":
            return value
        if kind == "error":
            raise value
        doing = value
        if deadline.remaining():
            deadline.report(doing)
    raise OutOfTime


def _relay(
    task: object, tasks: IO[bytes], replies: IO[bytes], messages: queue.SimpleQueue[Message]
) -> None:
    try:
        pickle.dump(task, tasks)
        tasks.flush()
        kind = "doing"
        while kind == "doing":
            kind, value = pickle.load(replies)
            messages.put((kind, value))
    except (OSError, EOFError, pickle.UnpicklingError):
        death = InternalFault("the child process died, perhaps for lack of memory")
        messages.put(("error", death))
    except Exception as error:
        messages.put(("error", error))


def main() -> NoReturn:
    """The child: reads one task, does it, and writes the result."""
    global _may_start_children
    _may_start_children = False
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    # The pipes leave the standard streams, so that nothing that a library prints can enter them.
    tasks, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    pause = Deadline(0)

    def send(kind: str, value: object) -> None:
        pickle.dump((kind, value), replies)
        replies.flush()

    def report(doing: str) -> None:
        nonlocal pause
        if not pause.remaining():
            send("doing", doing)
            pause = Deadline(SECONDS_BETWEEN_LOOKS)

    def end_with_parent() -> None:
        """The parent writes nothing more, so this read returns only if the parent has died."""
        tasks.read()
        os._exit(1)

    with collector_paused():
        try:
            work, end = pickle.load(tasks)
            threading.Thread(target=end_with_parent, daemon=True).start()
            send("result", work(Deadline(end - time.monotonic(), report)))
        except Exception as error:
            error.add_note(f"In the child process:\n{traceback.format_exc()}")
            send("error", error)
        finally:
            os._exit(0)
