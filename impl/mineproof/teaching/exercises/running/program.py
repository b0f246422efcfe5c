"""A student's Python file, as functions that can be called, and that can only return or fail."""

import json
import os
import pickle
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mineproof.base.files import read_text
from mineproof.base.terminal import one_line, shortened
from mineproof.conformance.transport.commands import START_SECONDS, connect
from mineproof.conformance.transport.connection import Connection, Ended, Flooded, Silent
from mineproof.errors import InputError
from mineproof.teaching.exercises.file_names import modules_beside
from mineproof.teaching.exercises.marks import Grading
from mineproof.teaching.exercises.running.growth import Growth
from mineproof.teaching.exercises.starters import MODULES, starter

CHILD = str(Path(__file__).with_name("child.py"))
SECONDS_A_STEP = 2e-6
"""A call whose steps are counted gets time for all of them, so that the count decides."""
LONGEST_REPLY = 2**24
PRINTED_LINES, LONGEST_LINE = 6, 300

INHERITED = re.compile(
    r"PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEM(ROOT|DRIVE)|WINDIR|TEMP|TMP|TMPDIR"
    r"|LANG|LC_\w+|(DY)?LD_LIBRARY_PATH|PYTHON(HOME|PATH|USERBASE)|WINE\w+",
    re.IGNORECASE,
)
"""The variables that Python needs to start. Any other might hold the lecturer's seed."""
SETTINGS = {
    "PYTHONHASHSEED": "0",  # Sets keep their order from run to run, and so steps their count.
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "OPENBLAS_NUM_THREADS": "1",  # NumPy reserves memory for each core.
}


class Failure(Exception):
    """A call gave nothing that can be used. The text follows the name of the function."""

    def __init__(self, reason: str, *lines: str) -> None:
        super().__init__(reason)
        self.lines = lines
        """More for the student to read."""


class TooSlow(Failure):
    """A call ran out of steps or of time."""


class Program:
    """The process starts with the first call, and again after one that ended it."""

    def __init__(self, path: Path, grading: Grading) -> None:
        self.path, self.grading = path.resolve(), grading
        self._name = "submission" if path.stem in sys.stdlib_module_names else path.stem
        self._sources = _sources(path, self._name)
        self._process: Connection | None = None
        self._functions: object = ()
        self._growth = Growth()

    def call(self, name: str, arguments: Mapping[str, object], size: int | None = None) -> Any:
        """What the function returns, as JSON holds it. Given a `size`, its steps are limited.

        Raises `Failure` if the call fails, and `InputError` if the file does not load.
        """
        if self._process is None:
            self._start()
        if not isinstance(self._functions, list) or name not in self._functions:
            raise Failure(f"is missing: {self.path.name} has no function called {name}")
        most = None if size is None else self._growth.most_steps(size)
        seconds = self.grading.timeout + SECONDS_A_STEP * (most or 0)
        reply = self._exchange((name, dict(arguments), most), seconds)
        if size is not None and most is not None and type(steps := reply.get("steps")) is int:
            if steps > most:
                lines = [*self._growth.table(size), *self._remarks(reply)]
                self.stop()
                raise TooSlow(f"is not quick: it was stopped after {most:,} steps", *lines)
            self._growth.record(size, steps)
        return reply.get("value")

    def stop(self) -> None:
        """Ends the process, and all that it started."""
        process, self._process = self._process, None
        if process is not None:
            process.kill()

    def _start(self) -> None:
        inherited = {key: value for key, value in os.environ.items() if INHERITED.fullmatch(key)}
        command, environment = [sys.executable, "-B", CHILD], inherited | SETTINGS
        self._process = connect(command, lambda: None, environment, self.grading.memory)
        request = {
            "name": self._name,
            "sources": self._sources,
            "folder": str(self.path.parent),
            "user": self.grading.user,
        }
        try:
            reply = self._exchange(request, max(self.grading.timeout, START_SECONDS))
        except Failure as failure:
            self.stop()
            reason = f"the file does not load: it {failure}"
            raise InputError("; ".join([reason, *failure.lines[:1]])) from None
        self._functions = reply.get("value")

    def _exchange(self, request: object, seconds: float) -> dict[str, Any]:
        process = self._process
        assert process is not None
        process.errors = b""
        process.send(pickle.dumps(request))
        try:
            reply = _read_reply(process.receive(seconds))
        except Silent:
            self.stop()
            raise TooSlow(f"is not quick: it did not finish within {seconds:.3g} s") from None
        except Ended:
            remarks = self._remarks({})
            self.stop()
            raise Failure(f"ended Python, which {process.fate()}", *remarks) from None
        except Flooded:
            self.stop()
            raise Failure("gave a result that is too large, or cannot be read") from None
        if "error" in reply:
            raise Failure(f"raised {_line(reply['error'])}", *self._remarks(reply))
        return reply

    def _remarks(self, reply: Mapping[str, object]) -> list[str]:
        """Where the call was when it failed, and the last lines that it printed."""
        assert self._process is not None
        printed = self._process.errors.decode(errors="replace").splitlines()[-PRINTED_LINES:]
        place = [f"at:     {_line(reply['place'])}"] if reply.get("place") else []
        return [*place, *(f"print:  {_line(line)}" for line in printed)]


def _sources(path: Path, name: str) -> dict[str, tuple[str, str]]:
    """The file, and the modules that Python would not find beside it under their own names."""
    folder = path.resolve().parent
    sources = {
        file.removesuffix(".py"): (file, starter(file))
        for file in MODULES
        if not (folder / file).exists()
    }
    for module, file in modules_beside(path).items():
        try:
            sources[module] = str(folder / file.name), read_text(file)
        except InputError:
            continue  # It matters only if it is imported, and the import will fail.
    return sources | {name: (str(path.resolve()), read_text(path))}


def _read_reply(line: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(line) if len(line) <= LONGEST_REPLY else None
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        raise Flooded
    return reply


def _line(text: object) -> str:
    return shortened(one_line(str(text)), LONGEST_LINE)
