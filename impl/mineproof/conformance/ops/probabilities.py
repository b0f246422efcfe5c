"""`probabilities`: what is the chance of a mine on each hidden cell?"""

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

from mineproof.base.jsontext import decimal
from mineproof.conformance.ops import answers
from mineproof.conformance.ops.analysis_op import CERTIFICATE, AnalysisOp, authority, spec_solutions
from mineproof.conformance.ops.op import NO_ARGUMENT
from mineproof.conformance.protocol.faults import Fault, Verdict, abridged
from mineproof.conformance.protocol.request import Json, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof_certificates import Refusal, shapes
from mineproof_certificates.refusal import show_cell
from mineproof_spec.game import hidden_cells

if TYPE_CHECKING:
    from mineproof.analysis import Counted

ROUNDING = 1e-15
"""This covers the rounding of the exact chance, and of the subtraction."""
GRID: Json = {
    "type": "array",
    "items": {"type": "array"},
    "description": "Rows of chances of a mine. Only hidden cells are read.",
}


class Probabilities(AnalysisOp):
    name = "probabilities"
    reply_schema: ClassVar[Json] = {
        "required": ["answer"],
        "properties": {"answer": answers.ANSWER, "certificate": CERTIFICATE},
        "if": {"properties": {"answer": {"const": "yes"}}},
        "then": {"required": ["grid"], "properties": {"grid": GRID}},
    }
    returns = "rows of numbers, or None"

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        from mineproof.analysis.answers import rounded_chances
        from mineproof.solving import No, Unknown

        found = rounded_chances(request.given_position(), timeout)
        if isinstance(found, No | Unknown):
            return {"answer": "no" if isinstance(found, No) else "unknown"}
        return {"answer": "yes", "grid": found}

    def reply_for(self, found: "Counted | None") -> Json:
        from mineproof import analysis

        if found is None:
            return {"answer": "no"}
        exact = analysis.Probabilities(found.count or 0, tuple(map(tuple, found.claim.grid())))
        return {"answer": "yes", "grid": exact.floats()}

    def judge_answer(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        answer, position = answers.read_answer(reply), request.given_position()
        expected = self.required_reply(request)
        if "no" in (answer, expected["answer"]):
            return answers.compare_answers(answer, expected)
        rows = shapes.array(reply.get("grid"), "grid")
        grid = [shapes.array(row, "a row of grid") for row in rows]
        if list(map(len, grid)) != [position.instance.cols] * position.instance.rows:
            raise Refusal("malformed", "grid must have the board's rows, each with all its columns")
        worst, worst_cell = terms.tolerance + ROUNDING, None
        for row, col in hidden_cells(position):
            given = grid[row][col]
            if type(given) not in (int, float) or not -1e300 < given < 1e300:
                said = f"the chance at {show_cell((row, col))} is {abridged(given)}"
                reason = f"{said}, which is not a finite number"
                return answers.wrong("not a number", reason, (row, col))
            if (error := abs(given - expected["grid"][row][col])) > worst:
                worst, worst_cell = error, (row, col)
        if worst_cell is None:
            return Verdict()
        row, col = worst_cell
        chances = f"{expected['grid'][row][col]:.12g}, not {grid[row][col]:.12g}"
        margin = f"off by {worst:.2g}, with a tolerance of {terms.tolerance:g}"
        reason = f"the chance of a mine at {show_cell(worst_cell)} is {chances} ({margin})"
        # The error is rounded up to a power of ten, so that a list of known failures is stable.
        extent = 10.0 ** math.ceil(math.log10(worst))
        return answers.wrong("wrong chance", reason, worst_cell, {"wrong chance": extent})

    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        from mineproof.analysis import count
        from mineproof.conformance.ops.arguments import whether_consistent

        position, cell = request.given_position(), fault.cell
        if cell is None:
            return whether_consistent(position, timeout)
        mined = position._replace(flags=(*position.flags, cell))
        whole, part = (count(board, timeout=timeout) for board in (position, mined))
        if not (isinstance(whole, int) and isinstance(part, int)):
            return NO_ARGUMENT
        lists = [spec_solutions(position, decimal(whole)), spec_solutions(mined, decimal(part))]
        source = authority(expected) if None in lists else "the spec's list"
        chance = Fraction(part, whole)
        share = (
            f"{_number(part)} of the {_number(whole)} solutions have a mine at {show_cell(cell)}"
        )
        return f"By {source}, {share}: {_number(chance.numerator)}/{_number(chance.denominator)}."

    def reply_from(self, value: Any) -> Json | None:
        match value:
            case None | False:
                return {"answer": "no"}
            case list(grid) | {"grid": grid}:
                return {"answer": "yes", "grid": grid}
        return None


def _number(number: int) -> str:
    return abridged(decimal(number), 40)
