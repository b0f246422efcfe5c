"""`move`: which cells does a player open? A case is a whole game, or a few moves of one.

The request's `mines` are the hidden layout, which the player never sees. So any request from the
middle of a game can also begin one, which is how a failure is shrunk and replayed.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.terminal import plural
from mineproof.conformance.ops import answers
from mineproof.conformance.ops.op import UNKNOWN, Conversation, Op
from mineproof.conformance.protocol import admission
from mineproof.conformance.protocol.faults import Fault, Kind, Verdict
from mineproof.conformance.protocol.moves import GameDetails, read_game_request
from mineproof.conformance.protocol.request import Json, Request, is_cell
from mineproof.conformance.protocol.terms import Terms
from mineproof.errors import InputError
from mineproof.games.rules import STARTS, most_mines
from mineproof_certificates.grid import first_outside
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Position


class Move(Op):
    name = "move"
    request_schema: ClassVar[Json] = {
        "required": ["game", "instance", "new"],
        "properties": {
            "game": {"type": "integer", "description": "Changes when another game begins."},
            "new": {"$ref": "#/$defs/clues", "description": "Shown since the game's last request."},
            "start": {"enum": list(STARTS), "default": "classic"},
        },
    }
    reply_schema: ClassVar[Json] = {
        "required": ["open"],
        "properties": {
            "open": {**answers.CELLS, "minItems": 1},
            "certain": {"type": ["boolean", "null"]},
            "flags": {"anyOf": [answers.CELLS, {"type": "null"}]},
        },
    }
    returns = "a cell, a list of cells, either of them with True or False, or a dict with open"
    own_parameters = ("game", "new", "start", "grid")
    is_a_common_name = True
    has_levels = True
    batch_weight = 8

    def read_request(self, message: Mapping[str, object]) -> Request:
        return read_game_request(message)

    def objection(self, request: Request, terms: Terms) -> str | None:
        """Every request is a position from a game, whatever the terms say of extras."""
        position = request.given_position()
        if objection := admission.size_objection(position, terms, has_total=True):
            return objection
        return None if _is_from_a_game(request) else "move gets only positions from a game"

    def mended(self, request: Request, terms: Terms) -> Request:
        return request._replace(position=admission.hide_unopened_zeros(request.given_position()))

    def alone(self, request: Request) -> Request:
        details = GameDetails.of(request)
        if request.mines is None:
            return request
        return request._replace(details=GameDetails(details.start, most_moves=1))

    def conversation(self, opening: Request, terms: Terms, number: int) -> Conversation:
        from mineproof.conformance.ops.move_game import GameConversation

        return GameConversation(self, opening, terms, number)

    def judge(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        conversation = self.conversation(self.alone(request), terms, 1)
        conversation.hear(reply)
        return conversation.verdict()

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        """The best player's move. Any move that is legal, and as careful, is as right."""
        from mineproof.analysis.odds import OutOfReach
        from mineproof.strategy.player import choose

        position = request.given_position()
        if not _is_unfinished_grid(position):
            raise InputError("move needs a grid with a total, no flags, and a cell left to open")
        try:
            cells, certain = choose(position, GameDetails.of(request).start, Deadline(timeout))
        except (OutOfTime, OutOfReach):
            return dict(UNKNOWN)
        return {"open": [list(cell) for cell in cells], "certain": certain}

    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        from mineproof.conformance.ops.arguments import whether_certain

        position, cell = request.given_position(), fault.cell
        if fault.kind == Kind.ILLEGAL_MOVE or cell is None or first_outside(position, [cell]):
            return (
                "A move opens one or more hidden cells, and flags only mines. The game is not over."
            )
        is_about_a_mine = fault.kind == Kind.OPENED_MINE or fault.cause.endswith("flag")
        words = whether_certain(position, cell, safe=not is_about_a_mine, timeout=timeout)
        if fault.instead is None:
            return words
        instead = whether_certain(position, fault.instead, safe=True, timeout=timeout)
        return f"{words} But {show_cell(fault.instead)} is certain. {instead}"

    def drawing(self, request: Request, fault: Fault) -> str:
        """The hidden layout plays no part in a fault, so it is not drawn."""
        return super().drawing(request._replace(mines=None), fault)

    def caveats(self, measures: Counter[str], terms: Terms) -> Iterator[str]:
        if not terms.complete and measures["moves"]:
            guesses = plural(measures["needless_guesses"], "needless guess")
            mines = plural(measures["opened_mines"], "certain mine")
            yield f"move is not complete, and made {guesses} and opened {mines}"
        elif terms.deduces != "all":
            yield f"move was held to the level {terms.deduces}"

    def reply_from(self, value: Any) -> Json | None:
        match value:
            case {"open": cells}:
                return {**value, "open": [cells] if is_cell(cells) else cells}
            case [list(cells), bool(certain)]:
                return {"open": [cells] if is_cell(cells) else cells, "certain": certain}
            case None | list():
                return {"open": [value] if is_cell(value) else value or []}
        return None


def _is_unfinished_grid(position: Position) -> bool:
    rows, cols, clues = position.instance
    if position.flags or position.safe or position.total is None:
        return False
    fits = rows * cols <= admission.MODEST_CELLS and len(clues) + position.total < rows * cols
    return fits and admission.is_grid(position)


def _is_from_a_game(request: Request) -> bool:
    position = request.given_position()
    if not (_is_unfinished_grid(position) and admission.zeros_opened(position)):
        return False
    rows, cols, clues = position.instance
    if not clues and (position.total or 0) > most_mines(rows, cols, GameDetails.of(request).start):
        return False
    if request.mines is None:
        return admission.is_consistent(position)
    return answers.witness_refusal(position, request.mines) is None
