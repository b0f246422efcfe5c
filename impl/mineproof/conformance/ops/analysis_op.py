"""What `infer`, `count` and `probabilities` share. Each speaks of all the solutions of a grid."""

import re
from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from mineproof.conformance.ops.answers import certificate_flaw
from mineproof.conformance.ops.op import UNKNOWN, Op
from mineproof.conformance.protocol import admission
from mineproof.conformance.protocol.faults import Verdict
from mineproof.conformance.protocol.request import Json, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.errors import InternalFault
from mineproof_spec import Cell, Position, game

if TYPE_CHECKING:
    from mineproof.analysis import Counted

CERTIFICATE: Json = {"type": ["object", "null"]}
MOST_HIDDEN_LISTED = 12
"""The spec tries every subset of the hidden cells."""


class AnalysisOp(Op):
    """An op that gets only grids of modest size."""

    request_schema: ClassVar[Json] = {
        "required": ["instance"],
        "properties": {"certify": {"type": "boolean", "description": "Asks for a certificate."}},
    }

    needs_chances = True
    """Whether its certificate states the chances, as well as the count."""

    @abstractmethod
    def judge_answer(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        """The verdict on a reply, its certificate aside."""

    @abstractmethod
    def reply_for(self, found: "Counted | None") -> Json:
        """The reply that a certified count gives. `None` stands for a board with no solution."""

    def judge(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        """A right answer may come with a certificate, which must then prove it."""
        verdict = self.judge_answer(request, reply, terms)
        if verdict.fault or reply.get("certificate") is None:
            return verdict
        says_no = reply.get("answer") == "no" or re.fullmatch("0+", str(reply.get("count")))
        kinds = ("no",) if says_no else ("count", "unique")
        if flaw := certificate_flaw(request.given_position(), reply["certificate"], kinds):
            return verdict._replace(fault=flaw)
        return verdict._replace(measures={**verdict.measures, "certificate": 1})

    def certified_reply(self, request: Request, timeout: float | None) -> Json:
        """Every number in it comes from the checker."""
        from mineproof.analysis import certify_count
        from mineproof.solving import No, Unknown

        found = certify_count(request.given_position(), chances=self.needs_chances, timeout=timeout)
        if isinstance(found, Unknown):
            return dict(UNKNOWN)
        reply = self.reply_for(None if isinstance(found, No) else found)
        return reply | {"certificate": found.certificate}

    def backed(self, request: Request, expected: Json, timeout: float) -> Json:
        """The checker has the last word, so that no solver is blamed for a slip of the counter."""
        certified = self.certified_reply(request, timeout)
        if certified == UNKNOWN:
            return expected
        if not expected.items() <= certified.items():
            raise InternalFault(f"the counter and the checker disagree on {request.position}")
        return certified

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


def authority(expected: Json) -> str:
    """What the expected numbers rest on."""
    if "certificate" in expected:
        return "the count certificate, which the checker accepts"
    return "mineproof's count, for which there was no time to make a certificate"


def spec_solutions(position: Position, count: str) -> list[list[Cell]] | None:
    """The spec's solutions, if the board is small, so that no solver is blamed for our slip."""
    if len(game.hidden_cells(position)) > MOST_HIDDEN_LISTED or len(position.flags) > 20:
        return None
    solutions = sorted(map(sorted, game.solutions(position)))
    if str(len(solutions)) != count:
        raise InternalFault(f"the spec finds {len(solutions)} solutions of {position}, not {count}")
    return solutions
