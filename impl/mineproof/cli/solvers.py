"""How `conform` and `play` are told which solver to run, and under what contract."""

import argparse
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from mineproof.base.terminal import quoted
from mineproof.cli import options
from mineproof.conformance import adapters
from mineproof.conformance.transport.commands import split_command
from mineproof.errors import InputError
from mineproof_certificates.deduction import LEVELS

WAYS_IN = ("function", "cs50", "one_shot", "dimacs", "adapter")
HELLO_FIELDS = ("ops", "reads", "assumes", "max_side", "tolerance", "deduces", "sizes")
SOURCE_SUFFIXES = (".py", ".js", ".mjs", ".ts", ".sh", ".c", ".cpp", ".rs", ".go", ".java")


class NamedSolver(NamedTuple):
    """A solver as the command line gives it."""

    command: list[str]
    """Starts it."""
    words: list[str]
    """The arguments that name it, for a command that runs it again."""


def add_solver(parser: argparse.ArgumentParser) -> None:
    """Adds the ways to name a solver, but for `COMMAND`, and the options for its contract."""
    add = parser.add_argument_group("the solver, if it is not a COMMAND").add_argument
    add("--function", metavar="FILE.py:NAME", help="a Python function, run in a child process")
    add("--cs50", metavar="FILE.py", help="the class MinesweeperAI of CS50's project")
    add("--one-shot", metavar="'CMD {}'", help="a command that reads the board in the file {}")
    add("--board-format", metavar="FORMAT", help="the format of that file (default: json)")
    add("--dimacs", metavar="'CMD {}'", help="a SAT solver that reads the DIMACS file {}")
    add("--adapter", choices=adapters.BUNDLED, help="a solver whose adapter comes with mineproof")

    add = parser.add_argument_group("its contract, if it has no hello of its own").add_argument
    add("--ops", type=_words, help="the ops that it answers, such as decide,count")
    add("--reads", type=_words, help="of bits,flags,safe,total")
    add("--assumes", type=_words, help="of grid,consistent,zeros-opened,total")
    add("--max-side", type=options.natural, metavar="N", help="the most rows or columns")
    add("--tolerance", type=float, metavar="X", help="the error allowed in a probability")
    add("--incomplete", action="store_true", help="infer may miss cells, and move may guess")
    add("--deduces", choices=LEVELS, help="what infer must find, and move must use")
    add("--sizes", help="the only boards that it takes, such as 8x8,16x30x99; or any")


def names_a_solver(arguments: argparse.Namespace) -> bool:
    """Whether there is a command, or any option of `add_solver`."""
    given = (getattr(arguments, name) for name in (*WAYS_IN, *HELLO_FIELDS, "board_format"))
    return bool(arguments.command or arguments.incomplete) or any(v is not None for v in given)


def solver_of(arguments: argparse.Namespace, defaults: Mapping[str, object] = {}) -> NamedSolver:
    """The one solver that is named. `defaults` are fields for the hello of an adapter."""
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    ways = [way for way in WAYS_IN if way in given]
    if len(ways) + bool(arguments.command) != 1:
        choices = ", ".join(map(_option, WAYS_IN))
        raise InputError(f"name one solver: `-- COMMAND...`, or one of {choices}")
    if arguments.board_format and ways != ["one_shot"]:
        raise InputError("--board-format goes with --one-shot")
    hello = {field: given[field] for field in HELLO_FIELDS if field in given}
    if "sizes" in hello:
        hello["sizes"] = _sizes(hello["sizes"])
    if arguments.incomplete:
        hello["complete"] = False
    if arguments.command:
        if hello:
            raise InputError("a COMMAND states its contract in its hello, so not in options")
        return NamedSolver(arguments.command, ["--", *arguments.command])

    [way], words = ways, ["--incomplete"] if arguments.incomplete else []
    for name in filter(given.__contains__, (way, "board_format", *HELLO_FIELDS)):
        value = ",".join(given[name]) if isinstance(given[name], list) else str(given[name])
        words += [_option(name), value]
    hello = {**defaults, **hello}
    if way == "one_shot":
        board_format = given.get("board_format", "json")
        return NamedSolver(adapters.one_shot_command(given[way], hello, board_format), words)
    command_for = {
        "function": adapters.function_command,
        "cs50": adapters.cs50_command,
        "dimacs": adapters.dimacs_command,
        "adapter": adapters.bundled_command,
    }[way]
    return NamedSolver(command_for(given[way], hello), words)


def solver_files(arguments: argparse.Namespace, outputs: Mapping[str, str | None]) -> Iterator[str]:
    """Paths that may belong to the solver, so that no report is written over one.

    Nobody can tell which files a solver imports, so any output that is source code counts too.
    """
    yield from (path for path in outputs.values() if path and path.endswith(SOURCE_SUFFIXES))
    templates = filter(None, [arguments.one_shot, arguments.dimacs])
    for command in filter(None, [arguments.command, *map(split_command, templates)]):
        yield shutil.which(command[0]) or command[0]
        for word in command:
            yield from (word, word.partition("=")[2], *re.split(r"[\s=;&|<>'\"]+", word))
        yield from (_module_file(module) for flag, module in pairwise(command) if flag == "-m")
    if source := arguments.function or arguments.cs50:
        for name in source, source.rpartition(":")[0]:
            yield from (name, _module_file(name))


def _module_file(module: str) -> str:
    return module.replace(".", os.sep) + ".py"


def _words(text: str) -> list[str]:
    """The type of an argument that is a list with commas."""
    return text.replace(",", " ").split()


def _sizes(text: str) -> list[list[int]] | None:
    if text.strip() == "any":
        return None
    if not all(re.fullmatch(r"[0-9]{1,9}([xX×][0-9]{1,9}){1,2}", word) for word in _words(text)):
        raise InputError(f"--sizes takes ROWSxCOLS or ROWSxCOLSxTOTAL, not {quoted(text)}")
    return [list(map(int, re.split("[xX×]", word))) for word in _words(text)]


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"
