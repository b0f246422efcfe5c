"""Commands: how one is split into words, written for a shell, and started."""

import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence

from mineproof.conformance.transport.connection import CheckIn, Connection
from mineproof.errors import InputError

SCRATCH_VARIABLE = "MINEPROOF_SCRATCH"
"""Names a folder that a solver may create. It is removed when the solver ends."""

WINDOWS = sys.platform == "win32"
START_SECONDS = 30.0 if WINDOWS else 10.0
"""The least time for starting or exiting, however short a time-out is. Windows starts slowly."""
PLAIN_WORD = re.compile(r"[\w+:./\\-]+")
BEFORE_A_QUOTE = re.compile(r'(\\*)("|%|\Z)')
BATCH_SUFFIXES = (".bat", ".cmd")
PROGRAM_SUFFIXES = (".com", ".exe", *BATCH_SUFFIXES)


def split_command(text: str) -> list[str]:
    """Splits a command as a shell would. No shell ever runs it. Windows keeps its backslashes."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if WINDOWS:
        words.escape = ""
    try:
        return list(words)
    except ValueError as error:
        raise InputError(f"cannot read the command {text!r}: {error}") from None


def join_command(words: Sequence[str]) -> str:
    """The command as it is typed into a shell, which on Windows is `cmd`.

    PowerShell reads it alike, unless a word is empty, ends in a backslash, or holds one of "%$`.
    """
    return " ".join(map(_quoted_for_cmd, words)) if WINDOWS else shlex.join(words)


def _quoted_for_cmd(word: str) -> str:
    """Quotes keep every symbol from `cmd` but `%`, which is escaped outside them."""
    if PLAIN_WORD.fullmatch(word):
        return word
    spelling = {'"': '""', "%": '"^%"', "": ""}
    return '"' + BEFORE_A_QUOTE.sub(lambda found: 2 * found[1] + spelling[found[2]], word) + '"'


def require_runnable(command: Sequence[str]) -> None:
    """Raises `InputError` unless the command's first word is a program."""
    if not command or any("\0" in word for word in command):
        raise InputError("the solver's command is empty, or holds a null character")
    if _find_program(command[0]) is None:
        hint = "; give each word as an argument of its own" if " " in command[0] else ""
        if WINDOWS and os.path.isfile(command[0]):
            hint = "; on Windows a script needs its interpreter before it, such as python or node"
        raise InputError(f"cannot run {command[0]!r}: it is not found, or not executable{hint}")


def _find_program(word: str) -> str | None:
    """On Windows a suffix such as `.exe` may be left out, even after a folder's name."""
    if not WINDOWS or word.lower().endswith(PROGRAM_SUFFIXES):
        return shutil.which(word)
    return next(filter(None, (shutil.which(word + suffix) for suffix in PROGRAM_SUFFIXES)), None)


def for_popen(command: Sequence[str]) -> list[str] | str:
    """What `subprocess` must be given to run these words, even if the first is a batch file."""
    if not WINDOWS:
        return list(command)
    words = [os.path.normpath(_find_program(command[0]) or command[0]), *command[1:]]
    if not words[0].lower().endswith(BATCH_SUFFIXES):
        return words
    if not set("%\r\n").isdisjoint("".join(words)):
        raise InputError(f"{command[0]} is a batch file, and cannot be given a % or a line end")
    return f'"{os.environ.get("COMSPEC", "cmd.exe")}" /d /v:off /s /c "{join_command(words)}"'


def connect(
    command: Sequence[str],
    check_in: CheckIn,
    environment: Mapping[str, str] = os.environ,
    memory: int | None = None,
) -> Connection:
    """Starts a solver in the way of this operating system.

    `memory` limits its bytes: those of each process on Linux, and of all together on Windows.
    """
    scratch = os.path.join(tempfile.gettempdir(), f"mineproof-{os.urandom(8).hex()}")
    environment = {**environment, SCRATCH_VARIABLE: scratch}
    if sys.platform == "win32":
        from mineproof.conformance.transport.windows import WindowsConnection

        return WindowsConnection(for_popen(command), environment, check_in, memory, scratch)
    from mineproof.conformance.transport.posix import PosixConnection

    return PosixConnection(command, environment, check_in, memory)
