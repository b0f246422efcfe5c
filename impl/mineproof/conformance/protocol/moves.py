"""The messages of the op `move`, which `conform` and `play` both send and read."""

from collections.abc import Mapping
from typing import NamedTuple

from mineproof.conformance.protocol.request import Json, Request, read_cells, read_instance
from mineproof.errors import InputError
from mineproof.formats.instance_json import natural, position_to_json
from mineproof.games.rules import STARTS, Move, Start
from mineproof_certificates import Refusal, shapes
from mineproof_spec import Cell, Clue


class GameDetails(NamedTuple):
    """What a request for a move has beside its position."""

    start: Start = "classic"
    game: int = 1
    new: tuple[Clue, ...] | None = None
    """The clues shown since the game's last request. None stands for all of them."""
    most_moves: int | None = None
    """How many more moves the game may last."""
    lives: int = 0
    """How many more times the mines are drawn again to spare an unlucky guess."""

    @staticmethod
    def of(request: Request) -> "GameDetails":
        """The details of a request for a move."""
        return request.details if isinstance(request.details, GameDetails) else GameDetails()

    def sent_fields(self, request: Request) -> Json:
        instance = position_to_json(request.given_position())
        new = instance["clues"] if self.new is None else list(map(list, self.new))
        start = {} if self.start == "classic" else {"start": self.start}
        return {"game": self.game, "instance": instance, "new": new, **start}

    def replay_fields(self, request: Request) -> Json:
        """With the layout, the game is played afresh, so its number and `new` are not needed."""
        fields = self.sent_fields(request)
        if request.mines is None:
            return fields
        del fields["game"], fields["new"]
        limits = {"most_moves": self.most_moves, "lives": self.lives}
        layout = list(map(list, request.mines))
        return fields | {"layout": layout} | {name: n for name, n in limits.items() if n}


def read_game_request(message: Mapping[str, object]) -> Request:
    """Reads a request as it is sent, or as a replay holds it. Raises `InputError`."""
    position, start = read_instance(message.get("instance")), message.get("start") or "classic"
    if start not in STARTS:
        raise InputError(f"start must be one of {', '.join(STARTS)}")
    details = GameDetails(STARTS[STARTS.index(start)])
    for name in "game", "most_moves", "lives":
        if message.get(name) is not None:
            details = details._replace(**{name: natural(message[name], name)})  # type: ignore[arg-type]
    if message.get("layout") is not None:
        return Request("move", position, mines=read_cells(message, "layout"), details=details)
    if message.get("new") is not None:
        new = read_instance({"rows": 0, "cols": 0, "clues": message["new"]}).instance.clues
        details = details._replace(new=new)
    return Request("move", position, details=details)


def read_move(reply: Json) -> Move:
    """Reads a reply, or raises `Refusal`. Whether the move is legal is for the judge."""
    certain = reply.get("certain")
    if certain is not None and type(certain) is not bool:
        raise Refusal("malformed", "certain must be true or false")
    return Move(_cells(reply, "open"), bool(certain), _cells(reply, "flags"))


def _cells(reply: Json, field: str) -> tuple[Cell, ...]:
    if reply.get(field) is None:
        return ()
    return tuple((row, col) for row, col in shapes.pairs(reply[field], field))
