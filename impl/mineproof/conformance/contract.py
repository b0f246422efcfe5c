"""What a solver promises in its hello, and so which requests it may be sent."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from mineproof.base.terminal import one_line, shortened
from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.request import PROTOCOL, Json, Request
from mineproof.conformance.protocol.terms import (
    READS,
    Terms,
    field_or,
    read_terms,
    read_words,
    shown,
)
from mineproof.conformance.transport.commands import join_command
from mineproof.errors import InputError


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

    def label(self, command: Sequence[str]) -> str:
        """What a report calls the solver: the name in its hello, or else its command."""
        name = f"{self.name} {self.version}" if self.name else join_command(command)
        return shortened(one_line(name), 100)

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
        return OPS[request.op].objection(request, self.terms[request.op])

    def to_json(self) -> Json:
        """The terms of each op."""
        return {op: terms.to_json() for op, terms in self.terms.items()}

    @classmethod
    def from_hello(cls, hello: object) -> "Contract":
        """Reads a hello reply, or raises `InputError`."""
        if not isinstance(hello, dict):
            raise InputError("the hello reply must be a JSON object")
        if type(hello.get("protocol")) is not int or hello["protocol"] != PROTOCOL:
            said = shown(hello.get("protocol"))
            raise InputError(f'the hello reply must have "protocol": {PROTOCOL}, not {said}')
        if hello.get("ops") is None:
            raise InputError('the hello reply must list its "ops", such as ["decide"]')
        ops = read_words(hello, "ops")
        per_op = field_or(hello, "per_op", {})
        if not isinstance(per_op, dict) or not all(isinstance(v, dict) for v in per_op.values()):
            raise InputError("per_op must be an object that holds an object for each op")
        general = read_terms(hello)
        overridden = {op: read_terms(hello | fields) for op, fields in per_op.items()}
        terms = {op: overridden.get(op, general) for op in OPS if op in ops}
        if not terms:
            raise InputError(f"the hello reply's ops must name some of {', '.join(OPS)}")
        reads = {word for part in (hello, *per_op.values()) for word in read_words(part, "reads")}
        ignored = sorted({*ops, *per_op}.difference(OPS) | reads.difference(READS))
        return cls(terms, _label(hello, "name"), _label(hello, "version"), tuple(ignored))


def refuse_unknown_fields(fields: Iterable[object], place: str) -> None:
    """A hello on the wire may hold more. In a contract that a user typed, more is a slip."""
    known = ("protocol", "name", "version", "ops", "per_op", *Terms._fields)
    for name in fields:
        if name not in known:
            raise InputError(f"{place} has no field {shown(name)}; it has {', '.join(known)}")


def _label(fields: Json, name: str) -> str:
    value = field_or(fields, name, "")
    return value[:80] if isinstance(value, str) else shown(value)
