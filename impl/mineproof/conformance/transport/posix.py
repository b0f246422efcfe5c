"""A connection on Linux and macOS. One loop feeds the solver's input and drains its outputs."""

import os
import selectors
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from mineproof.conformance.transport.connection import CHUNK_BYTES, CheckIn, Connection

assert sys.platform != "win32"

KEEPER = str(Path(__file__).with_name("keeper.py"))
SWEEP_SECONDS = 10.0


class PosixConnection(Connection):
    """The solver is a child of `keeper.py`, which cleans up even if this process is killed."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        check_in: CheckIn,
        memory: int | None,
    ) -> None:
        super().__init__(check_in)
        self._unsent, self._waiting_to_write = memoryview(b""), False
        self._lifeline, far_end = socket.socketpair()
        with far_end:
            self._keeper = subprocess.Popen(
                [
                    sys.executable,
                    "-I",
                    "-S",
                    KEEPER,
                    str(far_end.fileno()),
                    str(memory or 0),
                    *command,
                ],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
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
        self._unsent = memoryview(bytes(self._unsent) + line)
        self._write()

    def kill(self) -> None:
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

    def _close_input(self) -> None:
        self._leave_unsent(memoryview(b""))
        self._pipes[0].close()

    def _transfer(self, seconds: float) -> bool:
        ready = self._selector.select(seconds)
        for key, _ in ready:
            key.data()
        return bool(ready)

    def _write(self) -> None:
        try:
            written = os.write(self._input, self._unsent)
        except BlockingIOError:
            written = 0
        except BrokenPipeError:  # The solver's exit, or its silence, will say why.
            written = len(self._unsent)
        self._leave_unsent(self._unsent[written:])

    def _leave_unsent(self, rest: memoryview) -> None:
        """The selector watches the input only while something waits to be written to it."""
        if rest and not self._waiting_to_write:
            self._selector.register(self._input, selectors.EVENT_WRITE, self._write)
        elif self._waiting_to_write and not rest:
            self._selector.unregister(self._input)
        self._unsent, self._waiting_to_write = rest, bool(rest)

    def _read_output(self) -> None:
        self._take_output(self._read(self._output))

    def _read_errors(self) -> None:
        self._take_errors(self._read(self._error))

    def _read(self, pipe: int) -> bytes:
        chunk = os.read(pipe, CHUNK_BYTES)
        if not chunk:
            self._selector.unregister(pipe)
        return chunk

    def _read_status(self) -> None:
        self.status = int(self._lifeline.recv(16) or -signal.SIGKILL)
        self._selector.unregister(self._lifeline)
