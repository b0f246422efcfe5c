"""Finds the certain cells, the number of solutions and the exact chance of a mine on each cell.

All solutions are equally likely. Nothing is estimated: if the board is too hard to count, the
status is 3, and the certain cells are still shown when search can find them.
"""

import argparse
import sys
from functools import partial

from mineproof.analysis import Analysis, Probabilities, Weightings, analyze, certify_cell, report
from mineproof.analysis import weightings as compare_weightings
from mineproof.analysis.heatmap import ASCII_SHADES, SHADES, HeatMap
from mineproof.base.deadline import Deadline
from mineproof.base.files import write_text
from mineproof.base.jsontext import dumps
from mineproof.base.terminal import quoted
from mineproof.cli import options, solve
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.cli.stopping import stoppably
from mineproof.errors import InputError
from mineproof.solving import No, Unknown
from mineproof_certificates import Board
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position

EXAMPLE = """
mineproof analyze board.txt --total 99
echo '?1???' | mineproof analyze - --total 1 --json
mineproof analyze board.txt --cell 3,4 --certificate cell.json
"""


def cell_argument(text: str) -> Cell:
    """The type of `--cell`. It also takes a cell as the output shows one."""
    parts = text.strip().strip("()[]").replace(",", " ").split()
    if len(parts) != 2:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not ROW,COL")
    return options.natural(parts[0]), options.natural(parts[1])


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board(parser)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--weightings", action="store_true", help="compare the exact chances with two shortcuts"
    )
    mode.add_argument(
        "--cell", type=cell_argument, metavar="ROW,COL", help="only prove this cell safe or a mine"
    )
    parser.add_argument("--certificate", metavar="OUT", help="write the proof for --cell here")
    parser.add_argument("--timeout", type=options.seconds, metavar="S", help="give up after this")
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> Status:
    if arguments.certificate is not None and arguments.cell is None:
        raise InputError("--certificate needs --cell ROW,COL: a count has no certificate")
    check_outputs({"--certificate": arguments.certificate}, [arguments.file])
    board = options.board_of(arguments)
    if arguments.cell is not None:
        return prove_cell(board, arguments)
    if arguments.weightings and isinstance(board, Position) and board.total is None:
        raise InputError("--weightings needs the number of mines: give --total")
    deadline, weights = Deadline(arguments.timeout), None
    with options.progress() as progress:
        analysis = stoppably(analyze, board, arguments.timeout, progress)
        if isinstance(analysis, No | Unknown):
            return say_as_solve(board, analysis, arguments)
        counted = isinstance(analysis.probabilities, Probabilities)
        if arguments.weightings and counted:
            weights = compare_weightings(board, timeout=deadline.remaining(), progress=progress)
    if isinstance(weights, No | Unknown):
        return say_as_solve(board, weights, arguments)
    assert isinstance(board, Position)
    if arguments.json:
        say_in_json(analysis, weights)
    else:
        say_in_text(board, analysis, weights)
    return Status.DONE if counted else Status.UNDECIDED


def say_as_solve(board: Board, answer: No | Unknown, arguments: argparse.Namespace) -> Status:
    """A NO, or no answer at all."""
    print(dumps(solve.as_json(answer)) if arguments.json else solve.as_text(board, answer))
    return Status.DONE if isinstance(answer, No) else Status.UNDECIDED


def say_in_json(analysis: Analysis, weights: Weightings | None) -> None:
    """The analysis for a program."""
    if isinstance(analysis.probabilities, Unknown):
        options.note(f"no count and no chances, as {analysis.probabilities.why}")
    sys.stdout.writelines(report.json_pieces(analysis, weights))
    print()


def say_in_text(position: Position, analysis: Analysis, weights: Weightings | None) -> None:
    """The heat map, in colour on a terminal, and the findings under it."""
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    lines = HeatMap(position, analysis, SHADES if unicode else ASCII_SHADES).lines()
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.text import Text

        Console(soft_wrap=True).print(*(Text.assemble(*line) for line in lines), sep="\n")
    else:
        print(*("".join(piece.text for piece in line) for line in lines), sep="\n")
    print("", *report.summary(position, analysis), sep="\n")
    if weights is not None:
        print("", *report.comparison(weights), sep="\n")


def prove_cell(board: Board, arguments: argparse.Namespace) -> Status:
    """Answers for one cell, with a checked certificate if it is certain."""
    cell, out = arguments.cell, arguments.certificate
    with options.progress() as progress:
        found = stoppably(partial(certify_cell, cell=cell), board, arguments.timeout, progress)
    if out is not None:
        if found is None or isinstance(found, No | Unknown):
            options.note("no certificate was written, as the cell was not shown to be certain")
        else:
            write_text(out, dumps(found.certificate) + "\n")
    if isinstance(found, No | Unknown):
        return say_as_solve(board, found, arguments)
    verdict = "either" if found is None else found.certificate["answer"]
    words = {
        "safe": "is safe in every solution",
        "mine": "is a mine in every solution",
        "either": "is a mine in some solutions and safe in others",
    }[verdict]
    result = {"answer": "yes", "cell": cell, "verdict": verdict}
    print(dumps(result) if arguments.json else f"{show_cell(cell)} {words}")
    return Status.DONE
