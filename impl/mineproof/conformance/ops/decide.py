"""`decide`: does the board have a solution? Any witness passes, and all evidence is checked."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mineproof.conformance.ops import answers
from mineproof.conformance.ops.op import ORACLE_SECONDS, UNKNOWN, Op
from mineproof.conformance.protocol.faults import Fault, Kind, Verdict
from mineproof.conformance.protocol.request import Json, Request, read_bits
from mineproof.conformance.protocol.terms import Terms
from mineproof_certificates import Board, shapes
from mineproof_spec import Position

WHY_NO = {
    "undecodable": "the bits do not decode",
    "ill-formed": "the board is ill formed",
    "infeasible": "the board has no solution",
}


class Decide(Op):
    name = "decide"
    request_schema: ClassVar[Json] = {"oneOf": [{"required": ["instance"]}, {"required": ["bits"]}]}
    reply_schema: ClassVar[Json] = {
        "required": ["answer"],
        "properties": {
            "answer": answers.ANSWER,
            "mines": {"anyOf": [answers.CELLS, {"type": "null"}]},
            "certificate": {"type": ["object", "null"]},
        },
    }
    returns = "True, False, None or a list of mines"

    def read_request(self, message: Mapping[str, object]) -> Request:
        if message.get("instance") is None:
            return Request(self.name, bits=read_bits(message))
        return super().read_request(message)

    def objection(self, request: Request, terms: Terms) -> str | None:
        if request.position is None and "bits" not in terms.reads:
            return "does not read bits"
        return super().objection(request, terms)

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        from mineproof.solving import No, Unknown, solve

        answer = solve(request.board(), timeout=timeout)
        if isinstance(answer, Unknown):
            return dict(UNKNOWN)
        if isinstance(answer, No):
            return {"answer": "no", "certificate": answer.certificate}
        if answer.far_mines:  # They are too many to list, so only a certificate can speak for them.
            return {"answer": "yes", "certificate": answer.certificate}
        return {"answer": "yes", "mines": answer.certificate["mines"]}

    def judge(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        """Sound evidence settles the matter, and spares the oracle a search."""
        answer, board = answers.read_answer(reply), request.board()
        evidence, flaw = None, None
        if reply.get("certificate") is not None:
            kinds = ("no",) if answer == "no" else ("yes", "count", "unique")
            flaw = answers.certificate_flaw(board, reply["certificate"], kinds)
            evidence = "certificate"
        if answer == "yes" and reply.get("mines") is not None and not flaw:
            evidence, flaw = "witness", _witness_flaw(board, shapes.pairs(reply["mines"], "mines"))
        if evidence and not flaw:
            return Verdict(measures={evidence: 1})
        expected = self.expected_reply(request, ORACLE_SECONDS)
        if expected == UNKNOWN:
            return Verdict(flaw, judged=flaw is not None)
        if answer == expected["answer"]:
            return Verdict(flaw)
        if answer == "no":
            return answers.compare_answers(answer, expected)
        why = expected["certificate"]["reason"]
        return answers.wrong(f"false yes, {why}", f"the solver said yes, but {WHY_NO[why]}")

    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        from mineproof.conformance.ops.arguments import whether_consistent

        return whether_consistent(request.board(), timeout)

    def reply_from(self, value: Any) -> Json | None:
        match value:
            case None:
                return {"answer": "no"}
            case list(mines) | {"mines": mines}:
                return {"answer": "yes", "mines": mines}
        return answers.answer_from(value)


def _witness_flaw(board: Board, mines: list[list[int]]) -> Fault | None:
    if not isinstance(board, Position):
        return Fault(Kind.BAD_WITNESS, "undecodable", WHY_NO["undecodable"])
    if refusal := answers.witness_refusal(board, mines):
        return Fault(Kind.BAD_WITNESS, refusal.code, f"the mines are no witness: {refusal}")
    return None
