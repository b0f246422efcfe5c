"""Writes a board in another format, or as a problem for a SAT or SMT solver.

A format that would lose something, such as the flags or the total, is refused.
"""

import argparse

from mineproof.base import files
from mineproof.cli import options
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.formats import registry, write_board
from mineproof_certificates import Board, Undecodable

EXAMPLE = """
mineproof convert board.csv --to json -o board.json
mineproof convert board.json --to dimacs | cadical
"""

ENCODINGS = ("dimacs", "smt2")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board(parser)
    formats = (*registry.WRITABLE, *ENCODINGS)
    parser.add_argument(
        "--to",
        required=True,
        type=registry.canonical,
        choices=formats,
        metavar="FORMAT",
        help=", ".join(formats),
    )
    parser.add_argument(
        "-o", "--output", default="-", metavar="OUT", help="the file (default: standard output)"
    )


def run(arguments: argparse.Namespace) -> Status:
    # A board may be converted in place, but an encoding cannot be read back as the board.
    check_outputs(
        {"--output": arguments.output}, [arguments.file] if arguments.to in ENCODINGS else []
    )
    files.write_text(arguments.output, converted(options.board_of(arguments), arguments.to))
    return Status.DONE


def converted(board: Board, format: str) -> str:
    """The encodings belong to the solver, which only they import."""
    if format not in ENCODINGS:
        return write_board(board, format)
    if isinstance(board, Undecodable):
        raise InputError(f"cannot write this board as {format}: its bits do not decode")
    if format == "dimacs":
        from mineproof.solving.dimacs import to_cnf

        return to_cnf(board).text()
    from mineproof.solving.smtlib import to_smt2

    return to_smt2(board)
