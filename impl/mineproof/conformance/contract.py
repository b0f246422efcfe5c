"""What a solver promises in its hello, and so which requests it may be sent."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mineproof.base.geometry import neighbours
from mineproof.base.jsontext import dumps
from mineproof.conformance.protocol.request import GRID_OPS, OPS, PROTOCOL, Json, Request
from mineproof.errors import InputError
from mineproof_certificates import Board
from mineproof_spec import Clue, Position
from mineproof_spec.game import well_formed

READS = ("bits", "flags", "safe", "total")
ASSUMES = ("grid", "consistent", "zeros-opened", "total")
LARGEST_TOLERANCE = 0.005
MODEST_CELLS = 100_000
"""The largest board that `infer`, `count` or `probabilities` is ever asked about."""


class Terms(NamedTuple):
    """The contract for one op. A total that is assumed is also read."""

    reads: frozenset[str] = frozenset()
    assumes: frozenset[str] = frozenset()
    max_side: int | None = None
    tolerance: float = 1e-9
    complete: bool = True


@dataclass(frozen=True)
class Contract:
    """A solver's name, and its terms for each op that it answers."""

    terms: Mapping[str, Terms]
    name: str = ""
    version: str = ""
    ignored: tuple[str, ...] = field(default=(), compare=False)
    """Ops and extras that the hello names and this release does not know."""

    @property
    def ops(self) -> tuple[str, ...]:
        """The ops that the solver answers, in the protocol's order."""
        return tuple(op for op in OPS if op in self.terms)

    def for_op(self, op: str) -> Terms:
        """The terms for one of `ops`, with `per_op` applied."""
        return self.terms[op]

    def admits(self, request: Request) -> bool:
        """Whether the request may be sent."""
        return self.objection(request) is None

    def objection(self, request: Request) -> str | None:
        """The term that keeps the request from being sent, in a few words, if any does."""
        if request.op not in self.terms:
            return f"does not answer {request.op}"
        terms = self.terms[request.op]
        for extra in extras(request):
            if extra not in terms.reads:
                return f"does not read {extra}"
        if "total" in terms.assumes and request.op != "decode" and "total" not in extras(request):
            return "assumes total"
        if terms.assumes or terms.max_side is not None or request.op in GRID_OPS:
            return _board_objection(request.op, request.board(), terms)
        return None

    def to_json(self) -> Json:
        """The terms of each op, with every default filled in."""
        return {
            op: {**terms._asdict(), "reads": sorted(terms.reads), "assumes": sorted(terms.assumes)}
            for op, terms in self.terms.items()
        }

    @classmethod
    def from_hello(cls, hello: object) -> "Contract":
        """Reads a hello reply, or raises `InputError`."""
        if not isinstance(hello, dict):
            raise InputError("the hello reply must be a JSON object")
        if type(hello.get("protocol")) is not int or hello["protocol"] != PROTOCOL:
            said = _brief(hello.get("protocol"))
            raise InputError(f'the hello reply must have "protocol": {PROTOCOL}, not {said}')
        if hello.get("ops") is None:
            raise InputError('the hello reply must list its "ops", such as ["decide"]')
        ops = _words(hello, "ops")
        per_op = _given(hello, "per_op", {})
        if not isinstance(per_op, dict) or not all(isinstance(v, dict) for v in per_op.values()):
            raise InputError("per_op must be an object that holds an object for each op")
        _read_terms(hello)
        overridden = {op: _read_terms(hello | fields) for op, fields in per_op.items()}
        terms = {op: overridden.get(op) or _read_terms(hello) for op in OPS if op in ops}
        if not terms:
            raise InputError(f"the hello reply's ops must name some of {', '.join(OPS)}")
        reads = {word for part in (hello, *per_op.values()) for word in _words(part, "reads")}
        ignored = sorted({*ops, *per_op}.difference(OPS) | reads.difference(READS))
        return cls(terms, _label(hello, "name"), _label(hello, "version"), tuple(ignored))


def refuse_unknown_fields(fields: Iterable[object], place: str) -> None:
    """A hello on the wire may hold more. In a contract that a user typed, more is a slip."""
    known = ("protocol", "name", "version", "ops", "per_op", *Terms._fields)
    for name in fields:
        if name not in known:
            raise InputError(f"{place} has no field {_brief(name)}; it has {', '.join(known)}")


def extras(request: Request) -> list[str]:
    """The members of `reads` that a solver needs for this request."""
    position = request.position
    if position is None:
        return ["bits"] if request.op == "decide" else []
    given = {"flags": position.flags, "safe": position.safe, "total": position.total is not None}
    return [extra for extra, present in given.items() if present]


def is_grid(position: Position) -> bool:
    """At least 1x1, well formed, and no cell given twice."""
    rows, cols, clues = position.instance
    given = [*((row, col) for row, col, _ in clues), *position.flags, *position.safe]
    return min(rows, cols) >= 1 and well_formed(position) and len(set(given)) == len(given)


def zeros_opened(position: Position) -> bool:
    """Every neighbour of a 0 is a clue."""
    return not any(unopened_zeros(position))


def unopened_zeros(position: Position) -> Iterator[Clue]:
    """The clues that show 0 beside a cell that is not a clue."""
    rows, cols, clues = position.instance
    shown = {(row, col) for row, col, _ in clues}
    for row, col, count in clues:
        if count == 0 and not shown.issuperset(neighbours(rows, cols, (row, col))):
            yield row, col, count


def _board_objection(op: str, board: Board, terms: Terms) -> str | None:
    """The cheap terms come first, since `consistent` needs a search."""
    if not isinstance(board, Position):
        broken = [word for word in ("grid", "consistent") if word in terms.assumes]
        return f"assumes {broken[0]}" if broken else None
    rows, cols, _ = board.instance
    if terms.max_side is not None and max(rows, cols) > terms.max_side:
        return "has a max_side"
    if op in GRID_OPS and (rows * cols > MODEST_CELLS or not is_grid(board)):
        return f"{op} gets only grids of modest size"
    if "grid" in terms.assumes and not is_grid(board):
        return "assumes grid"
    if "zeros-opened" in terms.assumes and not zeros_opened(board):
        return "assumes zeros-opened"
    if "consistent" in terms.assumes:
        from mineproof.conformance.oracle import is_consistent

        if not is_consistent(board):
            return "assumes consistent"
    return None


def _read_terms(fields: Json) -> Terms:
    assumes = frozenset(_words(fields, "assumes"))
    for word in sorted(assumes.difference(ASSUMES)):
        raise InputError(f"assumes has {_brief(word)}, which is not one of {', '.join(ASSUMES)}")
    reads = frozenset(_words(fields, "reads")).intersection(READS) | (assumes & {"total"})
    max_side = fields.get("max_side")
    if max_side is not None and (type(max_side) is not int or max_side < 0):
        raise InputError(f"max_side must be a whole number, not {_brief(max_side)}")
    tolerance = _given(fields, "tolerance", Terms().tolerance)
    if type(tolerance) not in (int, float) or not 0 <= tolerance <= LARGEST_TOLERANCE:
        limits = f"a number from 0 to {LARGEST_TOLERANCE}"
        raise InputError(f"tolerance must be {limits}, not {_brief(tolerance)}")
    complete = _given(fields, "complete", True)
    if type(complete) is not bool:
        raise InputError(f"complete must be true or false, not {_brief(complete)}")
    return Terms(reads, assumes, max_side, float(tolerance), complete)


def _given(fields: Json, name: str, default: object) -> Any:
    """Many languages write a field that was never set as null."""
    return default if fields.get(name) is None else fields[name]


def _words(fields: Json, name: str) -> list[str]:
    words = _given(fields, name, [])
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise InputError(f"{name} must be a list of strings, not {_brief(words)}")
    return words


def _label(fields: Json, name: str) -> str:
    value = _given(fields, name, "")
    return value[:80] if isinstance(value, str) else _brief(value)


def _brief(value: object) -> str:
    return dumps(value)[:80]
