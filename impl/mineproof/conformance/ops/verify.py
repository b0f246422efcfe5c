"""`verify`: is this very list of mines a witness?"""

from collections.abc import Mapping
from typing import Any, ClassVar

from mineproof.conformance.ops import answers
from mineproof.conformance.ops.op import Op
from mineproof.conformance.protocol.faults import Fault, Verdict
from mineproof.conformance.protocol.request import Json, Request, read_cells, read_instance
from mineproof.conformance.protocol.terms import Terms
from mineproof_certificates import Refusal


class Verify(Op):
    name = "verify"
    request_schema: ClassVar[Json] = {"required": ["instance", "mines"]}
    reply_schema: ClassVar[Json] = {
        "required": ["answer"],
        "properties": {"answer": answers.ANSWER},
    }
    returns = "True or False"
    usual_arguments = ("instance", "mines")

    def read_request(self, message: Mapping[str, object]) -> Request:
        mines = read_cells(message, "mines")
        return Request(self.name, read_instance(message.get("instance")), mines=mines)

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        return {"answer": "no" if _refusal(request) else "yes"}

    def judge(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        answer, refusal = answers.read_answer(reply), _refusal(request)
        if answer == "yes" and refusal:
            return answers.wrong(
                f"false yes, {refusal.code}", f"the solver said yes, but {refusal}"
            )
        if answer == "no" and not refusal:
            return answers.wrong("false no", "the solver said no, but the mines are a witness")
        return Verdict()

    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        refusal = _refusal(request)
        return f"The verifier refuses: {refusal}." if refusal else "The verifier accepts the list."

    def reply_from(self, value: Any) -> Json | None:
        return answers.answer_from(value)


def _refusal(request: Request) -> Refusal | None:
    return answers.witness_refusal(request.given_position(), request.mines or ())
