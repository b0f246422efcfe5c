"""Runs a command once, on a file that holds the case."""

import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mineproof.conformance.adapters.loop import LONGEST_LINE
from mineproof.conformance.transport.commands import SCRATCH_VARIABLE, for_popen
from mineproof.conformance.transport.connection import exit_in_words
from mineproof.errors import InputError


class Finished(NamedTuple):
    """How a command ended."""

    status: int
    output: str
    """Its `{result}` file if it was given one, and otherwise its standard output."""
    printed: str = ""
    """Its standard output, if `output` is its `{result}` file."""

    def ending(self) -> str:
        """The status, in words."""
        if self.status < 0:
            return f"was ended by signal {-self.status}"
        return exit_in_words(self.status)


def run_on(
    words: Sequence[str], file_name: str, text: str, more: Mapping[str, str] | None = None
) -> Finished:
    """`{}` stands for the file, which goes last if no word has it. `more` fills other blanks.

    Standard input holds the same text. Time is not limited here: the suite ends the whole
    process group of a solver that takes too long, and removes its scratch folder.
    """
    if not any("{}" in word for word in words):
        words = [*words, "{}"]
    if scratch := os.environ.get(SCRATCH_VARIABLE):
        os.makedirs(scratch, mode=0o700, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="mineproof-", dir=scratch) as folder:
        given, result = Path(folder, file_name), Path(folder, "result")
        given.write_bytes(text.encode())
        command = list(words)
        for blank, value in {**(more or {}), "{result}": result, "{}": given}.items():
            command = [word.replace(blank, str(value)) for word in command]
        status, printed = _run(command, given)
        if not result.is_file():
            return Finished(status, _text(printed))
        with result.open("rb") as stream:
            return Finished(status, _text(stream.read(LONGEST_LINE)), _text(printed))


def _text(output: bytes) -> str:
    return output.decode("utf-8-sig", errors="replace")


def _run(command: list[str], given: Path) -> tuple[int, bytes]:
    with (
        given.open("rb") as stream,
        subprocess.Popen(for_popen(command), stdin=stream, stdout=subprocess.PIPE) as process,
    ):
        assert process.stdout is not None
        output = process.stdout.read(LONGEST_LINE)
        if len(output) == LONGEST_LINE:
            process.kill()
            raise InputError(f"the command printed over {LONGEST_LINE >> 20} MiB")
    return process.returncode, output
