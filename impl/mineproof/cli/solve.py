"""Decides whether mines can fit a board. Each YES and NO is checked before it is shown."""

import argparse
from functools import partial

from mineproof.base.files import write_text
from mineproof.base.jsontext import decimal, dumps
from mineproof.base.terminal import plural
from mineproof.cli import options
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.cli.stopping import stoppably
from mineproof.formats.drawing import draw
from mineproof.solving import ENGINES, Answer, No, Unknown, Yes, solve
from mineproof.solving.explanation import explain_no
from mineproof_certificates import Board
from mineproof_spec import Position

EXAMPLE = """
mineproof solve board.txt --certificate proof.json
echo '?1?1?' | mineproof solve - --total 2 --json
"""


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board(parser)
    parser.add_argument("--certificate", metavar="OUT", help="write the certificate to this file")
    parser.add_argument("--engine", choices=ENGINES, default="auto", help="(default: auto)")
    parser.add_argument("--timeout", type=options.seconds, metavar="S", help="give up after this")
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> Status:
    check_outputs({"--certificate": arguments.certificate}, [arguments.file])
    board = options.board_of(arguments)
    with options.progress() as progress:
        work = partial(solve, engine=arguments.engine)
        answer = stoppably(work, board, arguments.timeout, progress)
    if arguments.certificate is not None and not isinstance(answer, Unknown):
        write_text(arguments.certificate, dumps(answer.certificate) + "\n")
    print(dumps(as_json(answer)) if arguments.json else as_text(board, answer))
    return Status.UNDECIDED if isinstance(answer, Unknown) else Status.DONE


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
