"""What is asked of a solver, and the named cases that ask it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mineproof.errors import InputError
from mineproof.formats.bits import decode
from mineproof.formats.instance_json import position_from_json, position_to_json
from mineproof_certificates import Board, Undecodable
from mineproof_spec import Cell, Position

PROTOCOL = 1

OPS = ("decide", "decode", "verify", "infer", "count", "probabilities")
GRID_OPS = ("infer", "count", "probabilities")
"""The ops that get only grids of modest size."""

Json = dict[str, Any]


class Request(NamedTuple):
    """One question, without its `id`. It has a position or bits, never both."""

    op: str
    position: Position | None = None
    bits: str | None = None
    mines: tuple[Cell, ...] | None = None
    """The list that `verify` asks about."""

    def board(self) -> Board:
        """What the request is about, decoded if it comes as bits."""
        if self.position is not None:
            return self.position
        instance = decode(self.bits or "")
        return Undecodable(self.bits or "") if instance is None else Position(instance)

    def to_json(self) -> Json:
        """The request as the protocol writes it, less the `id`."""
        message: Json = {"op": self.op}
        if self.position is not None:
            message["instance"] = position_to_json(self.position)
        if self.bits is not None:
            message["bits"] = self.bits
        if self.mines is not None:
            message["mines"] = [list(mine) for mine in self.mines]
        return message

    @classmethod
    def from_json(cls, message: object) -> "Request":
        """Reads a request, ignoring unknown fields, or raises `InputError`."""
        if not isinstance(message, Mapping):
            raise InputError("a request must be a JSON object")
        op = message.get("op")
        if op not in OPS:
            raise InputError(f"a request's op must be one of {', '.join(OPS)}")
        if op == "decode" or (op == "decide" and message.get("instance") is None):
            return cls(op, bits=_read_bits(message.get("bits")))
        mines = _read_mines(message.get("mines")) if op == "verify" else None
        return cls(op, read_instance(message.get("instance")), mines=mines)


class Case(NamedTuple):
    """A request with a name, which the solver never sees."""

    id: str
    """Stable from one release to the next, since known-failures files hold it."""
    rule: str
    """The rule of the spec that the case tests."""
    request: Request
    follows: bool = False
    """The case goes straight after the one before it, to the same process, as a near miss does."""


def read_instance(value: object) -> Position:
    """An instance on the wire, where unknown fields are ignored. In a file they are refused."""
    return position_from_json(value, ignore_unknown=True)


def _read_bits(value: object) -> str:
    if not isinstance(value, str) or value.strip("01"):
        raise InputError("the request needs an instance, or bits as a string of 0 and 1")
    return value


def _read_mines(value: object) -> tuple[Cell, ...]:
    if not isinstance(value, list) or not all(map(is_cell, value)):
        raise InputError("mines must be a list of [row, col]")
    return tuple((row, col) for row, col in value)


def is_cell(value: object) -> bool:
    """Whether a JSON value is `[row, col]`. Types are compared exactly, as `True` is an `int`."""
    return type(value) is list and [type(part) for part in value] == [int, int]
