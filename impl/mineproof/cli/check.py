"""Checks a certificate against a board, with no solver.

A bare {"mines": [...]}, or a file that lays out the mines, serves as the certificate of a YES.
"""

import argparse

from mineproof.base.files import name_of
from mineproof.cli import options
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.formats import read_certificate
from mineproof_certificates import Refusal, TooMuchWork, proved_claim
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
    board = options.board_of(arguments)
    certificate = read_certificate(
        arguments.certificate, board, legend=arguments.legend, note=options.note
    )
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
