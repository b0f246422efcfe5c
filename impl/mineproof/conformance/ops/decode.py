"""`decode`: which instance do these bits spell, if any?"""

from collections.abc import Mapping
from typing import Any, ClassVar

from mineproof.conformance.ops.answers import wrong
from mineproof.conformance.ops.op import Op
from mineproof.conformance.protocol.admission import board_objection
from mineproof.conformance.protocol.faults import Fault, Verdict, abridged
from mineproof.conformance.protocol.request import Json, Request, read_bits
from mineproof.conformance.protocol.terms import Terms
from mineproof.formats.instance_json import position_to_json
from mineproof_certificates import Refusal, shapes
from mineproof_certificates.refusal import show
from mineproof_spec import Position, bit_decode, from_text


class Decode(Op):
    name = "decode"
    request_schema: ClassVar[Json] = {"required": ["bits"]}
    reply_schema: ClassVar[Json] = {
        "required": ["instance"],
        "properties": {"instance": {"anyOf": [{"$ref": "#/$defs/instance"}, {"type": "null"}]}},
    }
    returns = "(rows, cols, clues) or None"
    usual_arguments = ("bits",)

    def read_request(self, message: Mapping[str, object]) -> Request:
        return Request(self.name, bits=read_bits(message))

    def objection(self, request: Request, terms: Terms) -> str | None:
        """Bits have no room for flags, safe cells or a total, so those terms do not apply."""
        return board_objection(request, terms)

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        board = request.board()
        return {"instance": position_to_json(board) if isinstance(board, Position) else None}

    def judge(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        if "instance" not in reply:
            raise Refusal("malformed", "the reply must have instance, which may be null")
        given, board = reply["instance"], request.board()
        if given is None:
            if isinstance(board, Position):
                return wrong("false null", "the solver said null, but the bits do decode")
            return Verdict()
        if not isinstance(given, dict):
            raise Refusal("malformed", "instance must be an object or null")
        sides = {side: shapes.integer(given.get(side), side) for side in ("rows", "cols")}
        clues = [shapes.integers(c, "a clue") for c in shapes.array(given.get("clues"), "clues")]
        if not isinstance(board, Position):
            reason = "the solver gave an instance, but the bits do not decode"
            return wrong("false instance", reason)
        difference = _difference(board, sides, clues)
        return wrong("another instance", difference) if difference else Verdict()

    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        instance = bit_decode(from_text(request.bits or ""))
        if instance is None:
            return "The spec's decoder refuses the bits: a block that it needs is never closed."
        rows, cols, clues = instance
        shape = f"rows {show(rows)}, cols {show(cols)}"
        return f"The spec's decoder reads {shape} and a list of clues of length {len(clues)}."

    def reply_from(self, value: Any) -> Json | None:
        match value:
            case None | {"rows": _}:
                return {"instance": value}
            case [rows, cols, clues]:
                return {"instance": {"rows": rows, "cols": cols, "clues": clues}}
        return None


def _difference(board: Position, sides: dict[str, int], clues: list[list[int]]) -> str | None:
    """The first way in which the solver's instance is not the board's."""
    for (side, number), due in zip(sides.items(), board.instance[:2], strict=True):
        if number != due:
            return f"{side} is {show(due)}, not {show(number)}"
    due_clues = [list(clue) for clue in board.instance.clues]
    if len(clues) != len(due_clues):
        return f"clues has length {len(due_clues)}, not {len(clues)}"
    for entry, (clue, due_clue) in enumerate(zip(clues, due_clues, strict=True)):
        if clue != due_clue:
            return f"clues[{entry}] is {abridged(due_clue)}, not {abridged(clue)}"
    return None
