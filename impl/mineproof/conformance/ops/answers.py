"""What the ops that answer yes or no share: reading the answer, and checking its evidence."""

from collections.abc import Mapping

from mineproof.conformance.protocol.faults import Fault, Kind, Verdict
from mineproof.conformance.protocol.request import Json
from mineproof_certificates import Board, Refusal, proved_claim, verify_witness
from mineproof_certificates.claims import HasNoSolution, HasSolution
from mineproof_certificates.count_claims import HasCount, IsUnique
from mineproof_certificates.grid import Cells
from mineproof_spec import Cell, Position

ANSWER: Json = {"$ref": "#/$defs/answer"}
CELLS: Json = {"$ref": "#/$defs/cells"}
CLAIMS = {"yes": HasSolution, "no": HasNoSolution, "count": HasCount, "unique": IsUnique}


def read_answer(reply: Json) -> str:
    """`yes` or `no`."""
    if reply.get("answer") not in ("yes", "no"):
        raise Refusal("malformed", 'answer must be "yes" or "no"')
    return str(reply["answer"])


def answer_from(value: object) -> Json | None:
    """The reply that a function's `True`, `False` or word stands for."""
    if isinstance(value, bool):
        return {"answer": "yes" if value else "no"}
    return {"answer": value} if value in ("yes", "no", "unknown") else None


def compare_answers(answer: str, expected: Json) -> Verdict:
    """The verdict on whether the board has a solution."""
    if answer == expected["answer"]:
        return Verdict()
    truth = "a solution" if answer == "no" else "no solution"
    return wrong(f"false {answer}", f"the solver said {answer}, but the board has {truth}")


def wrong(
    cause: str, reason: str, cell: Cell | None = None, extents: Mapping[str, float] = {}
) -> Verdict:
    """The verdict on a reply that is false."""
    return Verdict(Fault(Kind.WRONG_ANSWER, cause, reason, cell, tuple(extents.items())))


def witness_refusal(position: Position, mines: Cells) -> Refusal | None:
    """Why the list is not a witness for a well-formed position, if it is not."""
    try:
        verify_witness(position, mines)
    except Refusal as refusal:
        return refusal
    return None


def certificate_flaw(board: Board, certificate: object, kinds: tuple[str, ...]) -> Fault | None:
    """Why a certificate does not prove a claim of one of these kinds, if it does not."""
    try:
        claim = proved_claim(board, certificate)
    except Refusal as refusal:
        return Fault(Kind.BAD_CERTIFICATE, refusal.code, f"the certificate is refused: {refusal}")
    if not any(isinstance(claim, CLAIMS[kind]) for kind in kinds):
        reason = f"the certificate does not prove {kinds[0]}, but this: {claim.words()}"
        return Fault(Kind.BAD_CERTIFICATE, "another claim", reason)
    return None
