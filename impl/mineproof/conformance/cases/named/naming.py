"""Gives a named board its cases. An id is `OP/RULE/NAME`."""

from collections.abc import Iterator, Sequence

from mineproof.conformance.cases.board_ops import GRID_OPS
from mineproof.conformance.protocol.admission import is_grid
from mineproof.conformance.protocol.request import Case, Request
from mineproof_spec import Position

SEARCH_OPS = ("decide", *GRID_OPS)
DECIDE = ("decide",)


def named(rule: str, name: str, request: Request) -> Case:
    """One case."""
    return Case(f"{request.op}/{rule}/{name}", rule, request)


def asked(
    rule: str, name: str, position: Position, ops: Sequence[str] = SEARCH_OPS
) -> Iterator[Case]:
    """A case for each of the ops that may be asked about this board."""
    for op in ops:
        if op not in GRID_OPS or is_grid(position):
            yield named(rule, name, Request(op, position))
