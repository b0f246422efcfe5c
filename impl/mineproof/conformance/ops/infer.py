"""`infer`: which hidden cells are the same in every solution?"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, ClassVar

from mineproof.conformance.ops import answers
from mineproof.conformance.ops.analysis_op import AnalysisOp
from mineproof.conformance.protocol.faults import Fault, Verdict
from mineproof.conformance.protocol.request import Json, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof_certificates import shapes
from mineproof_certificates.grid import first_outside
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position

LISTS = {"safe": "safe", "mines": "a mine"}
"""The lists of a reply, each with what it says that its cells are."""


class Infer(AnalysisOp):
    name = "infer"
    reply_schema: ClassVar[Json] = {
        "required": ["answer"],
        "properties": {"answer": answers.ANSWER},
        "if": {"properties": {"answer": {"const": "yes"}}},
        "then": {"required": list(LISTS), "properties": dict.fromkeys(LISTS, answers.CELLS)},
    }
    returns = "(safe, mines) or None"

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        from mineproof.analysis import infer
        from mineproof.solving import No, Unknown

        found = infer(request.given_position(), timeout=timeout)
        if isinstance(found, No | Unknown):
            return {"answer": "no" if isinstance(found, No) else "unknown"}
        safe, mines = ([list(cell) for cell in cells] for cells in (found.safe, found.mines))
        return {"answer": "yes", "safe": safe, "mines": mines}

    def judge(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        answer, position = answers.read_answer(reply), request.given_position()
        lists = LISTS if answer == "yes" else {}
        given = {clue[:2] for clue in position.instance.clues}.union(position.flags, position.safe)
        named = {name: _cells(shapes.pairs(reply.get(name), name)) - given for name in lists}
        expected = self.required_reply(request)
        if expected["answer"] == "no" and not terms.complete:
            return Verdict()
        if "no" in (answer, expected["answer"]):
            return answers.compare_answers(answer, expected)
        due = {name: _cells(expected[name]) for name in lists}
        mistakes = {f"false {name}": named[name] - due[name] for name in LISTS}
        if terms.complete:
            mistakes |= {f"missed {name}": due[name] - named[name] for name in LISTS}
        if any(mistakes.values()):
            return _gravest(position, {cause: cells for cause, cells in mistakes.items() if cells})
        found, certain = (sum(map(len, cells.values())) for cells in (named, due))
        return Verdict(measures={"found": found, "certain": certain})

    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        from mineproof.conformance.ops.arguments import whether_certain, whether_consistent

        position = request.given_position()
        if fault.cell is None:
            return whether_consistent(position, timeout)
        safe = fault.cause.endswith("safe")
        return whether_certain(position, fault.cell, safe=safe, timeout=timeout)

    def caveats(self, measures: Counter[str], terms: Terms) -> Iterator[str]:
        if (share := share_found(measures, terms)) is not None:
            percent = int(share * 1000) / 10  # This is never rounded up to 100.
            yield f"infer is not complete, and found {percent:g}% of the certain cells"

    def reply_from(self, value: Any) -> Json | None:
        match value:
            case None | False:
                return {"answer": "no"}
            case [safe, mines] | {"safe": safe, "mines": mines}:
                return {"answer": "yes", "safe": safe, "mines": mines}
        return None


def share_found(measures: Counter[str], terms: Terms) -> float | None:
    """The share of the certain cells that a solver named, if it did not promise them all."""
    if terms.complete or not measures["certain"]:
        return None
    return measures["found"] / measures["certain"]


def _gravest(position: Position, mistakes: dict[str, set[Cell]]) -> Verdict:
    """The verdict names the first of the mistakes, and counts the cells of them all."""
    cause, extents = next(iter(mistakes)), {cause: len(cells) for cause, cells in mistakes.items()}
    cell, (mistake, name) = min(mistakes[cause]), cause.split()
    if first_outside(position, [cell]):
        reason = f"{show_cell(cell)} is off the board"
        return answers.wrong("cell off the board", reason, None, extents)
    if mistake == "false":
        reason = f"the solver called {show_cell(cell)} {LISTS[name]}, which is not certain"
    else:
        reason = f"the solver missed that {show_cell(cell)} is {LISTS[name]}"
    return answers.wrong(cause, reason, cell, extents)


def _cells(pairs: list[list[int]]) -> set[Cell]:
    return {(row, col) for row, col in pairs}
