"""Lines to and from a process that may do anything, at a bounded cost in time and memory.

Nothing here blocks on the solver. Each operating system has a subclass that starts the process,
moves bytes through its pipes, and ends it together with everything that it started.
"""

import signal
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from mineproof.base.limits import MAX_INPUT_BYTES

CheckIn = Callable[[], None]
"""Is called often during long work, which it may end by raising."""

CHUNK_BYTES = 2**16
KEPT_ERROR_BYTES = 4096
CHECK_IN_SECONDS = 0.1
DYING_SECONDS = 1.0
"""How long a process that has closed its output may take to exit, and so to have a status."""

OUT_OF_MEMORY = 0xC0000017
WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    OUT_OF_MEMORY: "out of memory",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a DLL was not found",
    0xC0000409: "aborted",
}


def exit_in_words(status: int) -> str:
    """Windows has no signals, and tells of a crash by a status that is known in hexadecimal."""
    if status in WINDOWS_CRASHES:
        return f"exited with status 0x{status:X} ({WINDOWS_CRASHES[status]})"
    return f"exited with status {status}"


class Silent(Exception):
    """No whole line came in time."""


class Ended(Exception):
    """No whole line will ever come."""


class Flooded(Exception):
    """The line is too long to be a reply."""


class Connection(ABC):
    """A running solver. `kill` must be called in the end."""

    def __init__(self, check_in: CheckIn) -> None:
        self.status: int | None = None
        """As `subprocess` has it: negative for a signal, and None while the solver runs."""
        self.errors = b""
        """The end of its standard error."""
        self.unread = bytearray()
        """Standard output that has not been handed over as a line."""
        self._check_in, self._output_open = check_in, True

    @abstractmethod
    def send(self, line: bytes) -> None:
        """Starts to write a line, and returns at once. The rest goes while `receive` waits."""

    @abstractmethod
    def kill(self) -> None:
        """Ends the solver and all its descendants, and removes its scratch folder."""

    @abstractmethod
    def _close_input(self) -> None:
        """Closes the solver's input, and drops whatever has not been written yet."""

    @abstractmethod
    def _transfer(self, seconds: float) -> bool:
        """Waits this long at most for anything to happen, and returns whether something did.

        It passes what it reads to `_take_output` and `_take_errors`, and sets `status` on an exit.
        """

    def receive(self, seconds: float) -> bytes:
        """The next line, without its end; or raises `Silent`, `Ended` or `Flooded`."""
        deadline, searched = time.monotonic() + seconds, 0
        while (end := self.unread.find(b"\n", searched)) < 0:
            searched = len(self.unread)
            if searched > MAX_INPUT_BYTES or self._is_long_rubbish():
                raise Flooded
            if not self._output_open:
                self._wait_for_exit(DYING_SECONDS)
                raise Ended
            # A launcher may exit with 0 and leave a child to answer. Any other status is the end.
            if self.status:
                self._drain()
                if self.unread.find(b"\n", searched) < 0:
                    raise Ended
            elif (left := deadline - time.monotonic()) <= 0:
                self._wait(0)  # A reply may have come while this process was kept waiting.
                if self.unread.find(b"\n", searched) < 0:
                    raise Silent if self.status is None else Ended
            else:
                self._wait(left)
        line = bytes(self.unread[:end])
        del self.unread[: end + 1]
        return line

    def end_input(self, seconds: float) -> None:
        """Closes the solver's input, and waits until it exits or floods its output."""
        self._close_input()
        self._wait_for_exit(seconds)

    def fate(self) -> str:
        """What became of a solver that has `Ended`."""
        if self.status is None:
            return "closed its standard output"
        if self.status >= 0:
            return exit_in_words(self.status)
        with suppress(ValueError):
            return f"was killed by {signal.Signals(-self.status).name}"
        return f"was killed by signal {-self.status}"

    def _take_output(self, chunk: bytes) -> None:
        """An empty chunk is the end of the output."""
        self.unread += chunk
        self._output_open = bool(chunk)

    def _take_errors(self, chunk: bytes) -> None:
        self.errors = (self.errors + chunk)[-KEPT_ERROR_BYTES:]

    def _is_long_rubbish(self) -> bool:
        """A line that does not open as an object need not be read up to the limit."""
        unread = self.unread
        return len(unread) > CHUNK_BYTES and not (unread[:1024] + b"{").lstrip().startswith(b"{")

    def _wait_for_exit(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.status is None and len(self.unread) <= CHUNK_BYTES:
            if (left := deadline - time.monotonic()) <= 0:
                break
            self._wait(left)
        self._drain()

    def _drain(self) -> None:
        """Reads what a dead solver left in the pipes, which a child of it may go on filling."""
        for _ in range(32):
            if not self._wait(0):
                break

    def _wait(self, seconds: float) -> bool:
        self._check_in()
        return self._transfer(min(seconds, CHECK_IN_SECONDS))
