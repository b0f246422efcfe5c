"""Finds Lean, and runs it."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mineproof.base.deadline import Deadline
from mineproof.errors import InputError

VERSION = "4.33"
HOW_TO_INSTALL = (
    f"install it with `micromamba create -p ~/lean -c conda-forge lean4={VERSION}` and set "
    f"MINEPROOF_LEAN=~/lean, or with `elan toolchain install {VERSION}.0`"
)
ELAN_TOOLCHAIN = f"leanprover--lean4---v{VERSION}.*"
ANSWER_SECONDS = 120
"""How long a program may take to name its version."""
KEPT_OUTPUT = 1 << 16
SECONDS_PER_WAIT = 0.2
PROGRAM = "lean.exe" if sys.platform == "win32" else "lean"


class LeanMissing(InputError):
    """There is no Lean of the right version. The message says how to install it."""


@dataclass(frozen=True)
class Lean:
    """An installed Lean."""

    program: Path
    version: str
    """Such as `4.33.0`."""
    identity: str
    """All that `lean --version` prints. Compiled modules suit this one build alone."""

    @property
    def lake(self) -> Path:
        """The Lake that came with it."""
        return self.program.with_stem("lake")


@dataclass(frozen=True)
class Finished:
    """How a program ended."""

    status: int | None
    """`None` if it was stopped at the time limit."""
    output: str


def find_lean() -> Lean:
    """The Lean that `MINEPROOF_LEAN` names; else one from elan or from PATH."""
    if chosen := os.environ.get("MINEPROOF_LEAN"):
        place = Path(chosen).expanduser().absolute()
        programs = [place, *(place / folder / PROGRAM for folder in ("", "bin", "Library/bin"))]
        missing = f"MINEPROOF_LEAN is {chosen}, where there is no Lean {VERSION}"
    else:
        elan = Path(os.environ.get("ELAN_HOME") or Path("~/.elan").expanduser())
        programs = [*sorted(elan.glob(f"toolchains/{ELAN_TOOLCHAIN}/bin/{PROGRAM}")), Path(PROGRAM)]
        missing = f"Lean {VERSION} was not found"
    found = (identify(Path(path)) for path in map(shutil.which, map(str, programs)) if path)
    for lean in filter(None, found):
        if lean.version.startswith(f"{VERSION}."):
            return lean
        missing += f" ({lean.program} is {lean.version})"
    raise LeanMissing(f"{missing}; {HOW_TO_INSTALL}")


def identify(program: Path) -> Lean | None:
    """Asks a program which Lean it is."""
    try:
        answer = run([program, "--version"], seconds=ANSWER_SECONDS)
    except OSError:
        return None
    _, is_lean, rest = answer.output.partition("Lean (version ")
    return Lean(program.absolute(), rest.partition(",")[0], rest) if is_lean else None


def run(
    command: Sequence[str | Path],
    *,
    folder: Path | None = None,
    variables: Mapping[str, str] | None = None,
    seconds: float | None = None,
) -> Finished:
    """Runs a program to its end or to the time limit. Ctrl-C stops it too."""
    # Lake and elan start other programs, and a user's file may. A time limit must stop those too.
    is_apart = seconds is not None and sys.platform != "win32"
    # A file, unlike a pipe, neither fills memory nor waits for the program's own children.
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **(variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=is_apart,
        )
        try:
            status = wait(process, seconds)
        finally:
            if process.poll() is None:
                stop(process, is_apart)
        output.seek(0)
        text = output.read(KEPT_OUTPUT).decode("utf-8", errors="replace")
        return Finished(status, text.replace("\r\n", "\n"))


def wait(process: subprocess.Popen[bytes], seconds: float | None) -> int | None:
    """The program's status, or `None` at the time limit. Windows hears Ctrl-C between waits."""
    deadline = Deadline(seconds)
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(min(deadline.remaining(), SECONDS_PER_WAIT))
        if not deadline.remaining():
            return None


def stop(process: subprocess.Popen[bytes], is_apart: bool) -> None:
    """Kills a program, with the programs that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        elif is_apart:
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
