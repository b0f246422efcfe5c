"""Arguments and output that several commands share."""

import argparse
import math
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from mineproof.base.jsontext import dumps, parse_natural
from mineproof.base.terminal import printable
from mineproof.formats.legend import EXAMPLE, parse_legend
from mineproof_certificates import Board

if TYPE_CHECKING:
    from mineproof.base.deadline import Progress

QUIET_SECONDS = 2.0
"""Work shorter than this shows no progress."""


def natural(text: str) -> int:
    """The type of an argument that is a whole number from 0."""
    try:
        return parse_natural(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def seconds(text: str) -> float:
    """The type of an argument that is a length of time."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return value


def legend(text: str) -> str:
    """The type of `--legend`."""
    try:
        parse_legend(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def add_board(parser: argparse.ArgumentParser) -> None:
    """Adds `FILE`, `--from`, `--total` and `--legend`."""
    parser.add_argument("file", metavar="FILE", help="the board, or - for standard input")
    parser.add_argument("--from", dest="format", help="the board's format (default: recognise it)")
    parser.add_argument("--total", type=natural, metavar="T", help="all the mines on the board")
    add_legend(parser)


def add_legend(parser: argparse.ArgumentParser) -> None:
    """Adds `--legend`, whose text every reader of boards and layouts takes as `legend`."""
    words = f"what a grid's symbols mean, such as '{EXAMPLE}'; blank stands for a space"
    parser.add_argument("--legend", type=legend, help=words)


def add_json(parser: argparse.ArgumentParser) -> None:
    """Adds `--json`."""
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def board_of(arguments: argparse.Namespace) -> Board:
    """Reads the board that `add_board` asked for."""
    from mineproof.formats import read_board

    return read_board(
        arguments.file,
        format=arguments.format,
        total=arguments.total,
        legend=arguments.legend,
        note=note,
    )


def note(message: str) -> None:
    """A remark on standard error."""
    print(printable(message), file=sys.stderr)


def print_json(value: object) -> None:
    """A result on standard output."""
    print(dumps(value))


@contextmanager
def progress() -> Iterator["Progress"]:
    """Shows what long work is doing: a spinner on a terminal, else a line now and then."""
    start = shown = time.monotonic()
    spinner = None

    def report(doing: str) -> None:
        nonlocal shown, spinner
        now = time.monotonic()
        if now - shown < QUIET_SECONDS:
            return
        shown, line = now, f"{now - start:.0f} s: {doing}"
        if not sys.stderr.isatty():
            note(line)
        elif spinner is None:
            from rich.console import Console

            spinner = stack.enter_context(Console(stderr=True).status(line))
        else:
            spinner.update(line)

    with ExitStack() as stack:
        yield report
