"""`count`: how many solutions does the whole board have?"""

from typing import TYPE_CHECKING, Any, ClassVar

from mineproof.base.jsontext import decimal
from mineproof.conformance.ops.analysis_op import CERTIFICATE, AnalysisOp, authority, spec_solutions
from mineproof.conformance.ops.answers import wrong
from mineproof.conformance.ops.op import UNKNOWN
from mineproof.conformance.protocol.faults import Fault, Verdict, abridged
from mineproof.conformance.protocol.request import Json, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof_certificates import Refusal

if TYPE_CHECKING:
    from mineproof.analysis import Counted

LONGEST_LISTING = 160


class Count(AnalysisOp):
    name = "count"
    reply_schema: ClassVar[Json] = {
        "required": ["count"],
        "properties": {
            "count": {"type": "string", "pattern": "^[0-9]+$"},
            "certificate": CERTIFICATE,
        },
    }
    returns = "an integer"
    needs_chances = False

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        from mineproof.analysis import count

        found = count(request.given_position(), timeout=timeout)
        return {"count": decimal(found)} if isinstance(found, int) else dict(UNKNOWN)

    def reply_for(self, found: "Counted | None") -> Json:
        if found is None:
            return {"count": "0"}
        return {"count": found.certificate["count"]} if found.count else dict(UNKNOWN)

    def judge_answer(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        given = reply.get("count")
        if not (isinstance(given, str) and given.isascii() and given.isdigit()):
            raise Refusal("malformed", 'count must be a string of decimal digits, such as "12"')
        due = self.required_reply(request)["count"]
        if given.lstrip("0") == due.lstrip("0"):
            return Verdict()
        cause = "solutions where there are none" if due == "0" else "wrong count"
        return wrong(cause, f"the count is {abridged(due)}, not {abridged(given)}")

    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        from mineproof.conformance.ops.arguments import MOST_SHOWN, listed, whether_consistent

        position, count = request.given_position(), expected["count"]
        if count == "0":
            return whether_consistent(position, timeout)
        solutions = spec_solutions(position, count)
        if solutions is None:
            return f"There are {abridged(count)} solutions, by {authority(expected)}."
        listing = " ".join("{" + listed(mines) + "}" for mines in solutions[:MOST_SHOWN])
        is_short = len(listing) <= LONGEST_LISTING and len(solutions) <= MOST_SHOWN
        ending = f": {listing}" if is_short else ""
        return f"Of all the placings of mines, the spec accepts {count}{ending}."

    def reply_from(self, value: Any) -> Json | None:
        if type(value) is int:
            return {"count": decimal(value) if value >= 0 else str(value)}
        return {"count": value} if isinstance(value, str) else None
