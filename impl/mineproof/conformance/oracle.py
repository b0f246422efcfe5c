"""The right reply to each request.

Every YES and NO here has passed the checker. Counts and probabilities have no certificate.
"""

from collections.abc import Callable
from functools import lru_cache

from mineproof import analysis
from mineproof.base.jsontext import decimal
from mineproof.conformance.protocol.request import Json, Request
from mineproof.formats.instance_json import position_to_json
from mineproof.solving import solve
from mineproof.solving.answers import No, Unknown, Yes
from mineproof_certificates import Board, Refusal, verify_witness
from mineproof_certificates.grid import Cells
from mineproof_spec import Position

UNKNOWN: Json = {"answer": "unknown"}

CONSISTENCY_SECONDS = 60.0


def expected_reply(request: Request, *, timeout: float | None = None) -> Json:
    """The reference reply, less its `id`. It equals `UNKNOWN` if the time runs out."""
    board = request.board()
    if request.op == "decide":
        return _decide(board, timeout)
    if not isinstance(board, Position):
        return {"instance": None}
    if request.op == "decode":
        return {"instance": position_to_json(board)}
    if request.op == "verify":
        return {"answer": "no" if witness_refusal(board, request.mines or ()) else "yes"}
    return _ANALYSES[request.op](board, timeout)


@lru_cache(maxsize=64)
def is_consistent(position: Position) -> bool:
    """Whether a solution was found. A board that is too hard is not known to be consistent."""
    return isinstance(solve(position, timeout=CONSISTENCY_SECONDS), Yes)


def witness_refusal(position: Position, mines: Cells) -> Refusal | None:
    """Why the list is not a witness for a well-formed position, if it is not."""
    try:
        verify_witness(position, mines)
    except Refusal as refusal:
        return refusal
    return None


def _decide(board: Board, timeout: float | None) -> Json:
    answer = solve(board, timeout=timeout)
    if isinstance(answer, Unknown):
        return dict(UNKNOWN)
    if isinstance(answer, No):
        return {"answer": "no", "certificate": answer.certificate}
    if answer.far_mines:  # Too many to list, so only a certificate can speak for them.
        return {"answer": "yes", "certificate": answer.certificate}
    return {"answer": "yes", "mines": [list(mine) for mine in answer.mines]}


def _infer(position: Position, timeout: float | None) -> Json:
    found = analysis.infer(position, timeout=timeout)
    if isinstance(found, No | Unknown):
        return {"answer": "no" if isinstance(found, No) else "unknown"}
    safe, mines = ([list(cell) for cell in sorted(cells)] for cells in (found.safe, found.mines))
    return {"answer": "yes", "safe": safe, "mines": mines}


def _count(position: Position, timeout: float | None) -> Json:
    found = analysis.count(position, timeout=timeout)
    return dict(UNKNOWN) if isinstance(found, Unknown) else {"count": decimal(found)}


def _probabilities(position: Position, timeout: float | None) -> Json:
    found = analysis.probabilities(position, timeout=timeout)
    if isinstance(found, No | Unknown):
        return {"answer": "no" if isinstance(found, No) else "unknown"}
    grid = [[0.0 if chance is None else float(chance) for chance in row] for row in found.grid]
    return {"answer": "yes", "grid": grid}


_ANALYSES: dict[str, Callable[[Position, float | None], Json]] = {
    "infer": _infer,
    "count": _count,
    "probabilities": _probabilities,
}
