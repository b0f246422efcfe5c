"""Commands: how one is split into words, written for a shell, and started."""

import os
import shlex
import shutil
import tempfile
from collections.abc import Sequence

from mineproof.conformance.transport.connection import CheckIn, Connection
from mineproof.errors import InputError

SCRATCH_VARIABLE = "MINEPROOF_SCRATCH"
"""Names a folder that a solver may create. It is removed when the solver ends, however it ends."""


def split_command(text: str) -> list[str]:
    """Splits a command as a shell would. No shell ever runs it."""
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"cannot read the command {text!r}: {error}") from None


def join_command(words: Sequence[str]) -> str:
    """The command as it is typed into a shell."""
    return shlex.join(words)


def require_runnable(command: Sequence[str]) -> None:
    """Raises `InputError` unless the command's first word is a program."""
    if not command or any("\0" in word for word in command):
        raise InputError("the solver's command is empty, or holds a null character")
    if shutil.which(command[0]) is None:
        hint = "; give each word as an argument of its own" if " " in command[0] else ""
        raise InputError(f"cannot run {command[0]!r}: it is not found, or not executable{hint}")


def connect(command: Sequence[str], check_in: CheckIn) -> Connection:
    """Starts a solver in the way of this operating system."""
    if os.name != "posix":
        raise InputError("solvers can be tested on Linux, macOS and WSL only")
    from mineproof.conformance.transport.posix import PosixConnection

    scratch = os.path.join(tempfile.gettempdir(), f"mineproof-{os.urandom(8).hex()}")
    return PosixConnection(command, {**os.environ, SCRATCH_VARIABLE: scratch}, check_in)
