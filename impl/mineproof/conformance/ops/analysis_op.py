"""What `infer`, `count` and `probabilities` share. Each speaks of all the solutions of a grid."""

from typing import ClassVar

from mineproof.conformance.ops.op import Op
from mineproof.conformance.protocol import admission
from mineproof.conformance.protocol.request import Json, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.errors import InternalFault
from mineproof_spec import Cell, Position, game

MOST_HIDDEN_LISTED = 12
"""The spec tries every subset of the hidden cells."""


class AnalysisOp(Op):
    """An op that gets only grids of modest size."""

    request_schema: ClassVar[Json] = {"required": ["instance"]}

    def objection(self, request: Request, terms: Terms) -> str | None:
        position = request.given_position()
        objection = admission.extras_objection(position, terms)
        has_total = "total" in terms.reads
        if objection := objection or admission.size_objection(position, terms, has_total=has_total):
            return objection
        rows, cols, _ = position.instance
        if rows * cols > admission.MODEST_CELLS or not admission.is_grid(position):
            return f"{self.name} gets only grids of modest size"
        return admission.board_objection(request, terms)


def spec_solutions(position: Position, count: str) -> list[list[Cell]] | None:
    """The spec's solutions, if the board is small, so that no solver is blamed for our slip."""
    if len(game.hidden_cells(position)) > MOST_HIDDEN_LISTED or len(position.flags) > 20:
        return None
    solutions = sorted(map(sorted, game.solutions(position)))
    if str(len(solutions)) != count:
        raise InternalFault(f"the spec finds {len(solutions)} solutions of {position}, not {count}")
    return solutions
