"""`generate`: a layout of a given size that deduction clears from a given first click.

The request's position is the unopened board, with the start as its one safe cell. So the shrinker
edits it as it does any other board.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.terminal import plural
from mineproof.conformance.ops import answers
from mineproof.conformance.ops.op import ORACLE_SECONDS, UNKNOWN, Op, Unchecked
from mineproof.conformance.protocol import admission
from mineproof.conformance.protocol.faults import Fault, Verdict
from mineproof.conformance.protocol.request import Json, Request, is_cell
from mineproof.conformance.protocol.terms import Terms
from mineproof.errors import InputError
from mineproof.formats.instance_json import natural
from mineproof.games.rules import Size, check_size, protected_cells
from mineproof_certificates import shapes
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, MinesweeperInstance, Position

NATURALS = ("rows", "cols", "total", "seed")
TRIES_TO_ADMIT = 60
"""A request is sent only if mineproof's own generator answers it within this many layouts."""


class Seed(NamedTuple):
    """What a request for a layout has beside its board."""

    seed: int

    def sent_fields(self, request: Request) -> Json:
        (rows, cols, total), start = _size(request), request.given_position().safe[0]
        return {"rows": rows, "cols": cols, "total": total, "start": list(start), "seed": self.seed}

    def replay_fields(self, request: Request) -> Json:
        return self.sent_fields(request)


def generate_request(size: Size, start: Cell, seed: int) -> Request:
    """The request for one layout."""
    board = Position(MinesweeperInstance(size.rows, size.cols, ()), (), (start,), size.mines)
    return Request("generate", board, details=Seed(seed))


class Generate(Op):
    name = "generate"
    request_schema: ClassVar[Json] = {
        "required": [*NATURALS, "start"],
        "properties": {
            **dict.fromkeys(NATURALS, {"$ref": "#/$defs/natural"}),  # noqa: RUF024
            "start": {"$ref": "#/$defs/cell"},
        },
    }
    reply_schema: ClassVar[Json] = {"required": ["mines"], "properties": {"mines": answers.CELLS}}
    returns = "a list of mines"
    usual_arguments = ("rows", "cols", "total", "start", "seed")
    own_parameters = ("start", "seed")
    is_a_common_name = True
    batch_weight = 8

    def read_request(self, message: Mapping[str, object]) -> Request:
        rows, cols, total, seed = (natural(message.get(field), field) for field in NATURALS)
        size, start = Size(rows, cols, total), message.get("start")
        check_size(size)
        if not (isinstance(start, list) and is_cell(start)):
            raise InputError("start must be [row, col]")
        if not (0 <= start[0] < rows and 0 <= start[1] < cols):
            raise InputError(f"the start {show_cell(start)} is off the board")
        return generate_request(size, (start[0], start[1]), seed)

    def objection(self, request: Request, terms: Terms) -> str | None:
        """Many generators make the start a 0, so there must be an answer in which it is one."""
        position = request.given_position()
        if objection := admission.size_objection(position, terms, has_total=True):
            return objection
        rows, cols, clues = position.instance
        is_bare = len(position.safe) == 1 and position.total is not None and not clues
        is_modest = is_bare and rows * cols <= admission.MODEST_CELLS
        if is_modest and admission.is_grid(position) and _is_easy(_size(request), position.safe[0]):
            return None
        return "generate gets only sizes that have a layout which needs no guess"

    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        from mineproof.analysis.odds import OutOfReach
        from mineproof.games.generating import no_guess_layout

        assert isinstance(request.details, Seed)
        start, seed = request.given_position().safe[0], request.details.seed
        try:
            mines = no_guess_layout(_size(request), start, seed, Deadline(timeout))
        except (OutOfTime, OutOfReach):
            mines = None
        return dict(UNKNOWN) if mines is None else {"mines": [list(mine) for mine in sorted(mines)]}

    def judge(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        from mineproof.analysis.odds import OutOfReach
        from mineproof.games.clearing import stuck_position
        from mineproof_certificates.no_guess import layout_position

        position, listed = request.given_position(), shapes.pairs(reply.get("mines"), "mines")
        if refusal := answers.witness_refusal(position, listed):
            reason = refusal.reason.replace("the safe cell", "the start")
            return answers.wrong(refusal.code, reason.replace("the witness", "the layout"))
        (rows, cols, _), [start] = position.instance, position.safe
        layout = layout_position(rows, cols, ((row, col) for row, col in listed))
        try:
            stuck = stuck_position(layout, start, "all", Deadline(ORACLE_SECONDS))
        except (OutOfTime, OutOfReach):
            raise Unchecked from None
        if stuck is None:
            return Verdict()
        left = plural(rows * cols - len(listed) - len(stuck.instance.clues), "safe cell")
        reason = f"the layout needs a guess: from {show_cell(start)}, {left} cannot be deduced"
        verdict = answers.wrong("needs a guess", reason)
        assert verdict.fault is not None
        return Verdict(verdict.fault._replace(board=stuck._replace(flags=layout.flags)))

    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        from mineproof.conformance.ops.arguments import listed
        from mineproof.games.clearing import clear
        from mineproof_certificates.no_guess import layout_position

        if fault.board is None:
            return "A layout lists just `total` different cells of the board, and not the start."
        (rows, cols, _), [start] = fault.board.instance, request.given_position().safe
        layout = layout_position(rows, cols, fault.board.flags)
        try:
            changes = clear(layout, start, "all", Deadline(timeout)).certificate["alternatives"]
        except OutOfTime:
            return "Counting finds no safe cell here. There was no time to make the certificate."
        changed = [(row, col) for row, col in min(changes, key=len)]
        taken = listed([cell for cell in changed if cell in layout.flags])
        given = listed([cell for cell in changed if cell not in layout.flags])
        return (
            "Deduction sticks here. The checker accepts that each hidden cell is a mine in some "
            f"layout that looks the same. One has mines at {given} in place of {taken}."
        )

    def drawing(self, request: Request, fault: Fault) -> str:
        """The position at which the solver's layout sticks, with its mines."""
        if fault.board is None:
            return super().drawing(request, fault)
        stuck = request._replace(position=fault.board._replace(flags=()), mines=fault.board.flags)
        return super().drawing(stuck, fault)

    def reply_from(self, value: Any) -> Json | None:
        match value:
            case list(mines) | {"mines": mines}:
                return {"mines": mines}
            case None:
                return dict(UNKNOWN)
        return None


def _size(request: Request) -> Size:
    position = request.given_position()
    return Size(position.instance.rows, position.instance.cols, position.total or 0)


@lru_cache(maxsize=4096)
def _is_easy(size: Size, start: Cell) -> bool:
    from mineproof.games.generating import no_guess_layout

    room = size.rows * size.cols - len(protected_cells(size.rows, size.cols, start, "opening"))
    if size.mines > room:
        return False
    return no_guess_layout(size, start, 0, Deadline(), TRIES_TO_ADMIT) is not None
