"""`solve` and `check` for boards as callers have them, which are validated first."""

from mineproof.base.deadline import Deadline
from mineproof.formats import as_board
from mineproof.solving import Answer, decide
from mineproof_certificates import check_certificate


def solve(board: object, *, engine: str = "auto", timeout: float | None = None) -> Answer:
    """Decides a `Position`, an instance, instance JSON as a dict, a matrix, or a board's text.

    A `Yes` or a `No` holds a certificate that the checker has accepted.
    """
    deadline = Deadline(timeout)
    return decide.solve_by(as_board(board), engine, deadline)


def check(board: object, certificate: object) -> str:
    """Returns, in words, what a certificate proves of a board; else raises `Refusal`."""
    return check_certificate(as_board(board), certificate)
