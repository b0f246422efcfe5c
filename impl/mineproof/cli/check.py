"""Checks a certificate against a board, with no solver.

A bare {"mines": [...]}, or a file that lays out the mines, serves as the certificate of a YES.
For a certificate from `clear`, the board is the layout.
"""

import argparse
from contextlib import suppress

from mineproof.base.files import decode_text, name_of, read_bytes
from mineproof.base.jsontext import parse
from mineproof.cli import options
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.formats import read_layout
from mineproof.formats.certificate_files import parse_certificate
from mineproof_certificates import Board, Refusal, TooMuchWork, proved_claim
from mineproof_certificates.no_guess import layout_position
from mineproof_spec import Position

EXAMPLE = "mineproof check board.txt proof.json"


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board(parser)
    parser.add_argument("certificate", metavar="CERTIFICATE", help="the certificate, or -")
    parser.add_argument("--lean", action="store_true", help="also run the checker verified in Lean")
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> Status:
    if arguments.file == arguments.certificate == "-":
        raise InputError("the board and the certificate cannot both come from standard input")
    board, certificate = read_inputs(arguments)
    try:
        claim = proved_claim(board, certificate)
        if arguments.lean:
            from mineproof.audit.driver import confirm_in_lean

            confirm_in_lean(board, certificate, claim)
    except TooMuchWork as refusal:
        raise InputError(f"{name_of(arguments.certificate)}: not checked: {refusal}") from None
    except Refusal as refusal:
        if arguments.json:
            options.print_json({"valid": False, "reason": refusal.reason, "code": refusal.code})
        else:
            print(f"invalid: {refusal}")
        refutes = isinstance(certificate, dict) and "steps" in certificate
        if refutes and isinstance(board, Position) and board.total is None:
            options.note("If the certificate was made with --total, give that here too.")
        return Status.WRONG
    if arguments.json:
        options.print_json({"valid": True, "claim": claim.to_json()})
    else:
        agreement = " The checker verified in Lean agrees." if arguments.lean else ""
        print(f"valid. {claim.words()}.{agreement}")
    return Status.DONE


def read_inputs(arguments: argparse.Namespace) -> tuple[Board, object]:
    """The certificate is read first, since its kind says whether the board is a layout."""
    data, legend = read_bytes(arguments.certificate), arguments.legend
    if is_about_a_layout(data):
        layout = read_layout(
            arguments.file, format=arguments.format, legend=legend, note=options.note
        )
        if arguments.total not in (None, len(layout.mines)):
            raise InputError(f"--total disagrees with the layout, which has {len(layout.mines)}")
        board: Board = layout_position(layout.rows, layout.cols, layout.mines)
    else:
        board = options.board_of(arguments)
    name = name_of(arguments.certificate)
    return board, parse_certificate(data, board, legend=legend, name=name, note=options.note)


def is_about_a_layout(data: bytes) -> bool:
    """A search for the word spares other certificates, which may be huge, a second parse."""
    with suppress(InputError):
        if "guess" in (text := decode_text(data)) and isinstance(content := parse(text), dict):
            return content.get("answer") in ("no-guess", "needs-guess")
    return False
