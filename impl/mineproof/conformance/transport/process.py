"""Lines to and from a process that may do anything, at a bounded cost in time and memory.

Nothing here blocks on the solver: one loop feeds its input, and drains both of its outputs.
"""

import os
import selectors
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from mineproof.base.limits import MAX_INPUT_BYTES
from mineproof.errors import InputError

CheckIn = Callable[[], None]
"""Is called often during long work, which it may end by raising."""

KEEPER = str(Path(__file__).with_name("keeper.py"))
CHUNK_BYTES = 2**16
KEPT_ERROR_BYTES = 4096
CHECK_IN_SECONDS = 0.1
DYING_SECONDS = 1.0
"""How long a process that has closed its output may take to exit, and so to have a status."""
SWEEP_SECONDS = 10.0


class Silent(Exception):
    """No whole line came in time."""


class Ended(Exception):
    """No whole line will ever come."""


class Flooded(Exception):
    """The line is too long to be a reply."""


class Process:
    """A running solver. `kill` must be called in the end."""

    def __init__(self, command: Sequence[str], check_in: CheckIn) -> None:
        if os.name != "posix":
            raise InputError("solvers can be tested on Linux, macOS and WSL only")
        self.status: int | None = None
        """As `subprocess` has it: negative for a signal, and None while the solver runs."""
        self.errors = b""
        """The end of its standard error."""
        self.unread = bytearray()
        """Standard output that has not been handed over as a line."""
        self._check_in, self._unsent, self._output_open = check_in, memoryview(b""), True
        self._lifeline, far_end = socket.socketpair()
        with far_end:
            self._keeper = subprocess.Popen(
                [sys.executable, "-I", "-S", KEEPER, str(far_end.fileno()), *command],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[far_end.fileno()],
                start_new_session=True,
            )
        assert self._keeper.stdin and self._keeper.stdout and self._keeper.stderr
        self._pipes = self._keeper.stdin, self._keeper.stdout, self._keeper.stderr
        self._input, self._output, self._error = (pipe.fileno() for pipe in self._pipes)
        os.set_blocking(self._input, False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._output, selectors.EVENT_READ, self._read_output)
        self._selector.register(self._error, selectors.EVENT_READ, self._read_errors)
        self._selector.register(self._lifeline, selectors.EVENT_READ, self._read_status)

    def send(self, line: bytes) -> None:
        """Writes what the pipe takes now. The rest goes while `receive` waits."""
        waiting = bool(self._unsent)
        self._unsent = memoryview(bytes(self._unsent) + line)
        if not waiting:
            self._selector.register(self._input, selectors.EVENT_WRITE, self._write)
        self._write()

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
            elif time.monotonic() >= deadline:
                self._pump(0)  # A reply may have come while this process was kept waiting.
                if self.unread.find(b"\n", searched) < 0:
                    raise Silent if self.status is None else Ended
            else:
                self._pump(deadline - time.monotonic())
        line = bytes(self.unread[:end])
        del self.unread[: end + 1]
        return line

    def end_input(self, seconds: float) -> None:
        """Closes the solver's input, and waits until it exits or floods its output."""
        if self._unsent:
            self._stop_writing()
        self._pipes[0].close()
        self._wait_for_exit(seconds)

    def kill(self) -> None:
        """Ends the solver and all its descendants."""
        self._selector.close()
        self._lifeline.close()
        try:
            self._keeper.wait(SWEEP_SECONDS)
        except subprocess.TimeoutExpired:
            self._keeper.kill()
            self._keeper.wait()
        finally:
            for pipe in self._pipes:
                pipe.close()

    def fate(self) -> str:
        """What became of a solver that has `Ended`."""
        if self.status is None:
            return "closed its standard output"
        if self.status >= 0:
            return f"exited with status {self.status}"
        with suppress(ValueError):
            return f"was killed by {signal.Signals(-self.status).name}"
        return f"was killed by signal {-self.status}"

    def _is_long_rubbish(self) -> bool:
        """A line that does not open as an object need not be read up to the limit."""
        unread = self.unread
        return len(unread) > CHUNK_BYTES and not (unread[:1024] + b"{").lstrip().startswith(b"{")

    def _wait_for_exit(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.status is None and len(self.unread) <= CHUNK_BYTES:
            if time.monotonic() >= deadline:
                break
            self._pump(deadline - time.monotonic())
        self._drain()

    def _drain(self) -> None:
        """Reads what a dead solver left in the pipes, which a child of it may go on filling."""
        for _ in range(32):
            if not self._pump(0):
                break

    def _pump(self, seconds: float) -> bool:
        self._check_in()
        ready = self._selector.select(min(seconds, CHECK_IN_SECONDS))
        for key, _ in ready:
            key.data()
        return bool(ready)

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            return
        except BrokenPipeError:  # Its exit, or its silence, will say why.
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._stop_writing()

    def _stop_writing(self) -> None:
        self._unsent = memoryview(b"")
        self._selector.unregister(self._input)

    def _read_output(self) -> None:
        chunk = os.read(self._output, CHUNK_BYTES)
        self.unread += chunk
        if not chunk:
            self._output_open = False
            self._selector.unregister(self._output)

    def _read_errors(self) -> None:
        chunk = os.read(self._error, CHUNK_BYTES)
        self.errors = (self.errors + chunk)[-KEPT_ERROR_BYTES:]
        if not chunk:
            self._selector.unregister(self._error)

    def _read_status(self) -> None:
        self.status = int(self._lifeline.recv(16) or -signal.SIGKILL)
        self._selector.unregister(self._lifeline)
