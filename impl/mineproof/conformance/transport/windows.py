"""A connection on Windows, where a pipe cannot be watched, so that each has a thread."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from queue import Empty, Full, Queue, SimpleQueue
from threading import Thread
from typing import IO

from mineproof.conformance.transport import job
from mineproof.conformance.transport.connection import (
    CHECK_IN_SECONDS,
    CHUNK_BYTES,
    OUT_OF_MEMORY,
    CheckIn,
    Connection,
)

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
WAITING_EVENTS = 16
"""A solver that writes more chunks than this has to wait until they are read."""
LAST_OUTPUT_SECONDS = 0.2


class WindowsConnection(Connection):
    """The solver runs in a job, which Windows ends even if this process is killed."""

    def __init__(
        self,
        command: list[str] | str,
        environment: Mapping[str, str],
        check_in: CheckIn,
        memory: int | None,
        scratch: str,
    ) -> None:
        super().__init__(check_in)
        self._scratch, self._memory, self._next_look = scratch, memory, 0.0
        self._events: Queue[Callable[[], None]] = Queue(WAITING_EVENTS)
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._input_open, self._killed = True, False
        self._job = job.Job(memory)
        try:
            self._process = self._start(command, environment)
        except OSError as error:
            self._take_errors(f"cannot run the solver: {error.strerror}\n".encode(errors="replace"))
            self.status, self._output_open = 127, False
            return
        self._readers = [
            _in_thread(self._read, self._process.stdout, self._take_output),
            _in_thread(self._read, self._process.stderr, self._take_errors),
        ]
        _in_thread(self._write, self._process.stdin)
        _in_thread(self._await_exit)

    def send(self, line: bytes) -> None:
        self._unsent.put(line)

    def kill(self) -> None:
        if not self._killed:
            self._killed = True
            self._close_input()
            self._job.end()
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _start(
        self, command: list[str] | str, environment: Mapping[str, str]
    ) -> "subprocess.Popen[bytes]":
        """A group of its own keeps Ctrl-C from the solver."""
        process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            creationflags=CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        try:
            self._job.adopt_and_resume(process.pid)
        except BaseException:
            with process:
                process.kill()
            raise
        return process

    def _close_input(self) -> None:
        self._input_open = False
        self._unsent.put(None)

    def _transfer(self, seconds: float) -> bool:
        self._hold_to_limit()
        try:
            event = self._events.get(timeout=seconds)
        except Empty:
            return False
        event()
        return True

    def _hold_to_limit(self) -> None:
        """Windows refuses the allocation that would pass the limit, but Wine lets it through."""
        if self._memory is None or self._killed or time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + CHECK_IN_SECONDS
        if self._job.memory() > self._memory:
            self._job.terminate(OUT_OF_MEMORY)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # The solver's exit, or its silence, will say why.
            for line in iter(self._unsent.get, None):
                rest = memoryview(line)
                while rest and self._input_open:
                    rest = rest[os.write(pipe.fileno(), rest[:CHUNK_BYTES]) :]

    def _read(self, pipe: IO[bytes], take: Callable[[bytes], None]) -> None:
        with suppress(OSError), pipe:
            while chunk := pipe.read(CHUNK_BYTES):
                self._post(partial(take, chunk))
        self._post(partial(take, b""))

    def _await_exit(self) -> None:
        """The status comes after the last output, unless a child keeps the pipes open."""
        status = self._process.wait()
        for reader in self._readers:
            reader.join(LAST_OUTPUT_SECONDS)
        self._post(partial(setattr, self, "status", status))

    def _post(self, event: Callable[[], None]) -> None:
        """Leaves something for `_transfer` to do, so that only one thread changes any state."""
        while not self._killed:
            with suppress(Full):
                return self._events.put(event, timeout=CHECK_IN_SECONDS)


def _in_thread(work: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
