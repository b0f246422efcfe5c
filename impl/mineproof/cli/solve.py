"""Decides whether mines can fit a board. Each YES and NO is checked before it is shown."""

import argparse
from typing import TYPE_CHECKING

from mineproof.base.files import write_text
from mineproof.base.jsontext import decimal, dumps
from mineproof.base.terminal import plural
from mineproof.cli import options
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.formats.drawing import draw
from mineproof.solving import ENGINES, Answer, No, Unknown, Yes, solve
from mineproof.solving.explanation import explain_no
from mineproof_certificates import Board
from mineproof_spec import Position

if TYPE_CHECKING:
    from mineproof.analysis.uniqueness import Uniqueness

EXAMPLE = """
mineproof solve board.txt --certificate proof.json
echo '?1?1?' | mineproof solve - --total 2 --json
mineproof solve puzzle.txt --unique
"""


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board(parser)
    parser.add_argument("--certificate", metavar="OUT", help="write the certificate to this file")
    parser.add_argument(
        "--unique",
        action="store_true",
        help="ask whether there is exactly one solution; status 1 if not",
    )
    parser.add_argument("--engine", choices=ENGINES, default="auto", help="(default: auto)")
    parser.add_argument("--timeout", type=options.seconds, metavar="S", help="give up after this")
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> Status:
    check_outputs({"--certificate": arguments.certificate}, [arguments.file])
    board = options.board_of(arguments)
    if arguments.unique:
        return run_unique(board, arguments)
    with options.progress() as progress:
        answer = solve(board, engine=arguments.engine, timeout=arguments.timeout, progress=progress)
    if arguments.certificate is not None and not isinstance(answer, Unknown):
        write_text(arguments.certificate, dumps(answer.certificate) + "\n")
    print(dumps(as_json(answer)) if arguments.json else as_text(board, answer))
    return Status.UNDECIDED if isinstance(answer, Unknown) else Status.DONE


def run_unique(board: Board, arguments: argparse.Namespace) -> Status:
    """A board with no solution is not unique, and its certificate is that of its NO."""
    from mineproof.analysis.uniqueness import Uniqueness, uniqueness

    with options.progress() as progress:
        found = uniqueness(
            board, engine=arguments.engine, timeout=arguments.timeout, progress=progress
        )
    if arguments.certificate is not None:
        if isinstance(found, Unknown) or found.certificate is None:
            options.note("no certificate was written, as the solution was not shown to be unique")
        else:
            write_text(arguments.certificate, dumps(found.certificate) + "\n")
    if not isinstance(found, Uniqueness):
        unique = {"unique": False} if isinstance(found, No) else {}
        print(dumps(as_json(found) | unique) if arguments.json else as_text(board, found))
        return Status.WRONG if isinstance(found, No) else Status.UNDECIDED
    assert isinstance(board, Position)
    print(dumps(uniqueness_as_json(found)) if arguments.json else uniqueness_as_text(board, found))
    if isinstance(found.other, Unknown):
        return Status.UNDECIDED
    return Status.DONE if found.other is None else Status.WRONG


def uniqueness_as_json(found: "Uniqueness") -> dict[str, object]:
    """The first solution as ever, and what is known of a second."""
    fields = as_json(found.solution)
    if not isinstance(found.other, Yes):
        return fields | {"unique": True if found.other is None else None}
    far = {"other_far_mines": found.other.far_mines} if found.other.far_mines else {}
    return fields | {"unique": False, "other": found.other.mines, **far, "differ": found.differing}


def uniqueness_as_text(position: Position, found: "Uniqueness") -> str:
    """Two solutions are drawn around the cells in which they differ, which are in brackets."""
    from mineproof.analysis.report import listed

    if not isinstance(found.other, Yes):
        verdict = "UNIQUE: there is no other solution."
        if found.other is not None:
            verdict = f"UNKNOWN whether there is another solution: {found.other.why}."
        return f"{as_text(position, found.solution)}\n{verdict}"
    cells = found.differing
    first, second = (
        draw(position, mines=one.mines, focus=cells, solved=not one.far_mines)
        for one in (found.solution, found.other)
    )
    verdict = f"NOT UNIQUE: two solutions differ in {plural(len(cells), 'cell')}: {listed(cells)}"
    return f"{verdict}\nOne solution:\n{first}\nAnother:\n{second}"


def as_json(answer: Answer) -> dict[str, object]:
    """The answer for a program."""
    match answer:
        case Yes(mines=mines, far_mines=far_mines):
            far = {"far_mines": far_mines} if far_mines else {}
            return {"answer": "yes", "mines": mines, **far}
        case No(reason=reason):
            return {"answer": "no", "reason": reason}
        case Unknown():
            return {"answer": "unknown"}


def as_text(board: Board, answer: Answer) -> str:
    """The answer for a person."""
    match answer:
        case Yes(mines=mines, far_mines=far_mines):
            assert isinstance(board, Position)
            far = f", and {decimal(far_mines)} more far from every clue" if far_mines else ""
            picture = draw(board, mines=mines, solved=not far_mines)
            return f"YES: the board fits {plural(len(mines), 'mine')}{far}.\n{picture}"
        case No():
            words, cells = explain_no(board, answer)
            picture = f"\n{draw(board, focus=cells)}" if isinstance(board, Position) else ""
            return f"NO: {answer.reason}. {words}{picture}"
        case Unknown(why=why):
            return f"UNKNOWN: {why}. This is not a NO."
