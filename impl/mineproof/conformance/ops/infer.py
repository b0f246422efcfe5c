"""`infer`: which hidden cells are the same in every solution?"""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.conformance.ops import answers
from mineproof.conformance.ops.analysis_op import CERTIFICATE, AnalysisOp
from mineproof.conformance.ops.op import ORACLE_SECONDS, Unchecked
from mineproof.conformance.protocol.faults import Fault, Kind, Shortfall, Verdict
from mineproof.conformance.protocol.request import Json, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof_certificates import shapes
from mineproof_certificates.deduction import LEVELS, LOCAL_LEVELS
from mineproof_certificates.grid import first_outside
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position

if TYPE_CHECKING:
    from mineproof.analysis import Counted, Inference

LISTS = {"safe": "safe", "mines": "a mine"}
"""The lists of a reply, each with what it says that its cells are."""

Lists = dict[str, set[Cell]]


class Infer(AnalysisOp):
    name = "infer"
    reply_schema: ClassVar[Json] = {
        "required": ["answer"],
        "properties": {"answer": answers.ANSWER, "certificate": CERTIFICATE},
        "if": {"properties": {"answer": {"const": "yes"}}},
        "then": {"required": list(LISTS), "properties": dict.fromkeys(LISTS, answers.CELLS)},
    }
    returns = "(safe, mines) or None"
    has_levels = True

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        from mineproof.analysis import infer
        from mineproof.solving import No, Unknown

        found = infer(request.given_position(), timeout=timeout)
        if isinstance(found, No | Unknown):
            return {"answer": "no" if isinstance(found, No) else "unknown"}
        return _reply(found)

    def reply_for(self, found: "Counted | None") -> Json:
        return {"answer": "no"} if found is None else _reply(found.analysis().inference)

    def judge_answer(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        answer, position = answers.read_answer(reply), request.given_position()
        lists = LISTS if answer == "yes" else {}
        given = {clue[:2] for clue in position.instance.clues}.union(position.flags, position.safe)
        named = {name: _cells(shapes.pairs(reply.get(name), name)) - given for name in lists}
        expected = self.required_reply(request)
        if "no" in (answer, expected["answer"]):
            return _judge_consistency(request, answer, expected, terms)
        certain = {name: _cells(expected[name]) for name in LISTS}
        measures = {
            "found": sum(map(len, named.values())),
            "certain": sum(map(len, certain.values())),
        }
        if named == certain:
            return Verdict(measures=measures)
        missed = _missed_at_each_level(position, named, certain)
        mistakes = {f"false {name}": named[name] - certain[name] for name in LISTS}
        if any(mistakes.values()):
            fault = _gravest(position, mistakes | (missed[terms.deduces] if terms.complete else {}))
            return Verdict(fault, measures={"unsound": 1})
        faults = {level: _gravest(position, cells) for level, cells in missed.items()}
        level, fault = next((level, fault) for level, fault in faults.items() if fault)
        blamed = faults[terms.deduces] if terms.complete else None
        return Verdict(blamed, measures=measures, shortfall=Shortfall(level, fault, request))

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
            held = f"was held to the level {terms.deduces}" if terms.complete else "is not complete"
            yield f"infer {held}, and found {percent:g}% of the certain cells"

    def reply_from(self, value: Any) -> Json | None:
        match value:
            case None | False:
                return {"answer": "no"}
            case [safe, mines] | {"safe": safe, "mines": mines}:
                return {"answer": "yes", "safe": safe, "mines": mines}
        return None


def share_found(measures: Counter[str], terms: Terms) -> float | None:
    """The share of the certain cells that a solver named, if it did not promise them all."""
    if _promises_all(terms) or not measures["certain"]:
        return None
    return measures["found"] / measures["certain"]


def _reply(found: "Inference") -> Json:
    safe, mines = ([list(cell) for cell in cells] for cells in (found.safe, found.mines))
    return {"answer": "yes", "safe": safe, "mines": mines}


def _judge_consistency(request: Request, answer: str, expected: Json, terms: Terms) -> Verdict:
    """Only the level `all` must see that there is no solution. None may deny that there is one."""
    verdict = answers.compare_answers(answer, expected)
    if verdict.fault is None:
        return verdict
    if answer == "no":
        return verdict._replace(measures={"unsound": 1})
    blamed = verdict.fault if _promises_all(terms) else None
    return Verdict(blamed, shortfall=Shortfall("all", verdict.fault, request))


def _missed_at_each_level(position: Position, named: Lists, certain: Lists) -> dict[str, Lists]:
    """The cells that each level finds and the reply lacks."""
    from mineproof.analysis.odds import OutOfReach
    from mineproof.games.levels import deduce

    missed = {}
    for level in LEVELS:
        due = certain
        if level in LOCAL_LEVELS or (level == "clues" and position.total is not None):
            try:
                due = deduce(position, level, Deadline(ORACLE_SECONDS))._asdict()
            except (OutOfTime, OutOfReach):
                raise Unchecked from None
        missed[level] = {f"missed {name}": due[name] - named[name] for name in LISTS}
    return missed


def _gravest(position: Position, mistakes: Lists) -> Fault | None:
    """The fault names the first of the mistakes, and counts the cells of them all."""
    extents = tuple((cause, len(cells)) for cause, cells in mistakes.items() if cells)
    if not extents:
        return None
    cause, _ = extents[0]
    cell, (mistake, name) = min(mistakes[cause]), cause.split()
    if first_outside(position, [cell]):
        reason = f"{show_cell(cell)} is off the board"
        return Fault(Kind.WRONG_ANSWER, "cell off the board", reason, None, extents)
    if mistake == "false":
        reason = f"the solver called {show_cell(cell)} {LISTS[name]}, which is not certain"
    else:
        reason = f"the solver missed that {show_cell(cell)} is {LISTS[name]}"
    return Fault(Kind.WRONG_ANSWER, cause, reason, cell, extents)


def _promises_all(terms: Terms) -> bool:
    return terms.complete and terms.deduces == "all"


def _cells(pairs: list[list[int]]) -> set[Cell]:
    return {(row, col) for row, col in pairs}
