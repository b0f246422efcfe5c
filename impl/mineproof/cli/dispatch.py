"""Finds the command, runs it, and turns whatever goes wrong into one message and a status."""

import argparse
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from mineproof.base.terminal import prepare_output, printable
from mineproof.cli.status import Status
from mineproof.errors import InputError

COMMANDS = {
    "solve": "decide whether mines can fit a board, and show why",
    "check": "check a certificate or a list of mines against a board",
    "convert": "write a board in another format",
    "analyze": "find the certain cells, the count of solutions and the exact chances",
    "clear": "say whether a layout is cleared with no guess",
    "play": "measure a player's win rate on seeded games",
    "compare": "compare two reports of play, or two of conform",
    "conform": "test a solver, and shrink and prove its faults",
    "corpus": "export the conformance cases with their answers",
    "serve": "run the reference solver on the solver protocol",
    "reduce": "turn a formula or a circuit into a board",
    "gadget": "check a gadget against its truth table",
    "audit": "hold the Python, or a Lean statement, against Lean",
    "explain": "write a lesson page for a board",
    "exercise": "start and grade the exercises",
}

EXAMPLE = "mineproof solve board.txt --certificate proof.json"


class Parser(argparse.ArgumentParser):
    """Reports a bad argument as any other bad input."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


class Version(argparse.Action):
    """Looks the version up only when asked, which keeps start-up short."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print("mineproof", version("mineproof"))
        parser.exit()


def examples(lines: str) -> str:
    """The end of a help text."""
    return "example:\n" + "\n".join(f"  {line}" for line in lines.strip().splitlines())


def build_parser(chosen: str | None) -> Parser:
    """Only the chosen command is imported, so that `check` loads no solver."""
    style = argparse.RawDescriptionHelpFormatter
    parser = Parser(
        prog="mineproof",
        description="Minesweeper consistency, with a certificate for every answer.",
        epilog=examples(EXAMPLE),
        formatter_class=style,
    )
    parser.add_argument("--version", action=Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, formatter_class=style, allow_abbrev=False)
        if name == chosen:
            module = import_module(f"mineproof.cli.{name}")
            command.description, command.epilog = module.__doc__, examples(module.EXAMPLE)
            command.set_defaults(run=module.run)
            module.configure(command)
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    """The words after `--` are the player's own. argparse would take the first for a size."""
    ours = words[: words.index("--")] if words[0] == "play" and "--" in words else words
    arguments, rest = build_parser(words[0]).parse_known_args(ours)
    if rest:
        Parser(f"mineproof {words[0]}").error(f"unrecognized arguments: {' '.join(rest)}")
    if words[0] == "play":
        arguments.command = words[len(ours) + 1 :]
        if ours != words and not arguments.command:
            raise InputError("the player's command is missing after --")
    arguments.command_line = ("mineproof", *words)
    return arguments


def complain(message: str, status: Status) -> Status:
    """One message on standard error."""
    print(f"mineproof: {printable(message)}", file=sys.stderr)
    return status


def abandon_output() -> None:
    """Python flushes standard output as it exits, which would fail again, and loudly."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line and returns its exit status."""
    words = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    prepare_output()
    try:
        arguments = parse(words)
        status = int(arguments.run(arguments))
        sys.stdout.flush()
        return status
    except InputError as error:
        return complain(str(error), Status.UNUSABLE)
    except KeyboardInterrupt:
        if argv is None:  # the process is ending, and a second Ctrl-C would print a traceback
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        return complain("interrupted", Status.INTERRUPTED)
    except MemoryError:
        return complain("ran out of memory", Status.UNUSABLE)
    except OSError as error:
        abandon_output()
        place = error.filename or "input or output"
        return complain(f"{place}: {error.strerror or error}", Status.UNUSABLE)
    except Exception as error:
        if os.environ.get("MINEPROOF_DEBUG"):
            traceback.print_exc()
        detail = f"{type(error).__name__}: {error}"
        advice = "set MINEPROOF_DEBUG=1 for a traceback"
        return complain(f"a fault in mineproof itself ({detail}); {advice}", Status.OWN_FAULT)
