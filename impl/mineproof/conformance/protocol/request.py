"""What is asked of a solver, and the named cases that ask it."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, Protocol

from mineproof.errors import InputError
from mineproof.formats.bits import decode
from mineproof.formats.instance_json import position_from_json, position_to_json
from mineproof_certificates import Board, Undecodable
from mineproof_spec import Cell, Position

PROTOCOL = 1

Json = dict[str, Any]


class Details(Hashable, Protocol):
    """The part of a request that belongs to one op alone. That op's module defines it."""

    def sent_fields(self, request: "Request") -> Json:
        """The fields that the solver is sent, apart from `id` and `op`."""

    def replay_fields(self, request: "Request") -> Json:
        """The fields that a replay is given, some of which the solver may never see."""


class Request(NamedTuple):
    """One question, without its `id`. It has a position or bits, never both."""

    op: str
    position: Position | None = None
    bits: str | None = None
    mines: tuple[Cell, ...] | None = None
    """The list that `verify` asks about, or the hidden layout of a game."""
    details: Details | None = None

    def board(self) -> Board:
        """What the request is about, decoded if it comes as bits."""
        if self.position is not None:
            return self.position
        instance = decode(self.bits or "")
        return Undecodable(self.bits or "") if instance is None else Position(instance)

    def given_position(self) -> Position:
        """The position, for an op whose requests never come as bits."""
        assert self.position is not None
        return self.position

    def to_json(self) -> Json:
        """The request as the protocol writes it, less the `id`."""
        message: Json = {"op": self.op}
        if self.details is not None:
            return message | self.details.sent_fields(self)
        if self.position is not None:
            message["instance"] = position_to_json(self.position)
        if self.bits is not None:
            message["bits"] = self.bits
        if self.mines is not None:
            message["mines"] = [list(mine) for mine in self.mines]
        return message

    def to_replay_json(self) -> Json:
        """The request with all that is needed to hold its whole conversation again."""
        if self.details is None:
            return self.to_json()
        return {"op": self.op} | self.details.replay_fields(self)


class Case(NamedTuple):
    """A conversation with a name, which the solver never sees."""

    id: str
    """Stable from one release to the next, since known-failures files hold it."""
    rule: str
    """The rule of the spec that the case tests."""
    request: Request
    """The request that opens the conversation. For most ops it is the only one."""
    follows: bool = False
    """The case goes straight after the one before it, to the same process, as a near miss does."""
    hard: bool = False
    """Running out of time on this case is a measurement, and not a failure."""


def read_instance(value: object) -> Position:
    """An instance on the wire, where unknown fields are ignored. In a file they are refused."""
    return position_from_json(value, ignore_unknown=True)


def read_bits(message: Mapping[str, object]) -> str:
    """The `bits` of a request."""
    bits = message.get("bits")
    if not isinstance(bits, str) or bits.strip("01"):
        raise InputError("the request needs an instance, or bits as a string of 0 and 1")
    return bits


def read_cells(message: Mapping[str, object], field: str) -> tuple[Cell, ...]:
    """A field of a request that lists cells."""
    cells = message.get(field)
    if not isinstance(cells, list) or not all(map(is_cell, cells)):
        raise InputError(f"{field} must be a list of [row, col]")
    return tuple((row, col) for row, col in cells)


def is_cell(value: object) -> bool:
    """Whether a JSON value is `[row, col]`. Types are compared exactly, as `True` is an `int`."""
    return type(value) is list and [type(part) for part in value] == [int, int]
