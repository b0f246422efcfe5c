"""Reads what a certificate says of a board, and hands it to the checker for that claim.

The format is `certificate.schema.json`, beside this file.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from mineproof_certificates import shapes
from mineproof_certificates.claims import CellIsCertain, Claim, HasNoSolution, HasSolution
from mineproof_certificates.count_claims import check_count, check_unique
from mineproof_certificates.form import Defect, defects, describe
from mineproof_certificates.grid import first_outside
from mineproof_certificates.no_guess import check_needs_guess, check_no_guess
from mineproof_certificates.refusal import Refusal, show_cell
from mineproof_certificates.refutation import check_refutation
from mineproof_certificates.witness import verify_witness
from mineproof_spec import Position, bit_decode, from_text

VERSION = 1


class Undecodable(NamedTuple):
    """A string of `0` and `1` that is said not to decode. It is a valid input."""

    bits: str


Board = Position | Undecodable


def check_certificate(board: Board, certificate: object) -> str:
    """Returns, in words, what the certificate proves of the board; else raises `Refusal`."""
    return proved_claim(board, certificate).words()


def proved_claim(board: Board, certificate: object) -> Claim:
    """Returns what the certificate proves of the board; else raises `Refusal`.

    The certificate may be anything that JSON can hold. A bare `{"mines": [...]}` is a YES.
    """
    if type(certificate) is not dict:
        raise Refusal("malformed", 'a certificate must be a JSON object, as {"mines": []} is')
    bare = "version" not in certificate and "mines" in certificate
    if not bare and shapes.integer(certificate.get("version"), "version") != VERSION:
        raise Refusal("version", f"this checker reads certificates of version {VERSION}")
    answer = certificate.get("answer", "yes" if bare else None)

    if (answer, certificate.get("reason")) == ("no", "undecodable"):
        if isinstance(board, Position) or bit_decode(from_text(board.bits)) is not None:
            raise Refusal("decodes", "the input does decode to an instance")
        return HasNoSolution("undecodable")
    if isinstance(board, Undecodable):
        raise Refusal("undecodable", "the bits do not decode, so there is no board to speak of")
    if type(answer) is not str or answer not in CHECKERS:
        raise Refusal("unknown-claim", "the answer, or its reason, is missing or unknown")
    return CHECKERS[answer](board, certificate)


def check_yes(position: Position, certificate: dict[str, Any]) -> Claim:
    """The listed mines must be a witness."""
    mines = shapes.pairs(certificate.get("mines"), "mines")
    verify_witness(position, mines, shapes.integer(certificate.get("far_mines", 0), "far_mines"))
    return HasSolution()


def check_no(position: Position, certificate: dict[str, Any]) -> Claim:
    """A board has no solution because it is ill formed, or because it is refuted."""
    if certificate.get("reason") == "ill-formed":
        return check_defect(position, certificate)
    if certificate.get("reason") != "infeasible":
        raise Refusal("unknown-claim", "the answer, or its reason, is missing or unknown")
    check_refutation(position, certificate)
    return HasNoSolution("infeasible")


def check_defect(position: Position, certificate: dict[str, Any]) -> Claim:
    """The named entry must break the named rule."""
    entry = shapes.integer(certificate.get("entry"), "entry")
    defect = Defect(certificate.get("field", ""), entry, certificate.get("rule", ""))
    if defect not in defects(position):
        raise Refusal("no-such-defect", "the named entry does not break the named rule")
    return HasNoSolution("ill-formed", describe(position, defect))


def check_forced_cell(position: Position, certificate: dict[str, Any]) -> Claim:
    """A cell is safe when one more flag, on it, is refuted; and likewise for a mine."""
    [[row, col]] = shapes.pairs([certificate.get("cell")], "[cell]")
    cell, is_mine = (row, col), certificate["answer"] == "mine"
    if first_outside(position, [cell]) is not None:
        raise Refusal("cell-off-board", f"the cell {show_cell(cell)} is off the board")
    if is_mine:
        opposite = position._replace(safe=(*position.safe, cell))
    else:
        opposite = position._replace(flags=(*position.flags, cell))
    check_refutation(opposite, certificate)
    return CellIsCertain(cell, is_mine)


CHECKERS: dict[str, Callable[[Position, dict[str, Any]], Claim]] = {
    "yes": check_yes,
    "no": check_no,
    "safe": check_forced_cell,
    "mine": check_forced_cell,
    "count": check_count,
    "unique": check_unique,
    "no-guess": check_no_guess,
    "needs-guess": check_needs_guess,
}
"""The checker for each `answer` that a certificate may give."""
