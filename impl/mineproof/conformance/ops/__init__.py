"""The ops of the protocol. Each is one module, which fills in every part of `op.Op`.

An adapter imports this package whenever it starts, which it does again after every crash. So an op
imports the solver and the counter only inside the methods that need them.
"""

from collections.abc import Mapping
from typing import NamedTuple

from mineproof.conformance.ops.count import Count
from mineproof.conformance.ops.decide import Decide
from mineproof.conformance.ops.decode import Decode
from mineproof.conformance.ops.generate import Generate
from mineproof.conformance.ops.infer import Infer
from mineproof.conformance.ops.move import Move
from mineproof.conformance.ops.op import NO_ARGUMENT, UNKNOWN, Op
from mineproof.conformance.ops.probabilities import Probabilities
from mineproof.conformance.ops.verify import Verify
from mineproof.conformance.protocol.faults import Fault
from mineproof.conformance.protocol.request import Json, Request
from mineproof.errors import InputError

# Python refuses to make an op that lacks a part, so such an op fails here.
OPS: dict[str, Op] = {
    op.name: op
    for op in (
        Decide(),
        Decode(),
        Verify(),
        Infer(),
        Count(),
        Probabilities(),
        Move(),
        Generate(),
    )
}


def read_request(message: object) -> Request:
    """Reads a request, ignoring unknown fields, or raises `InputError`."""
    if not isinstance(message, Mapping):
        raise InputError("a request must be a JSON object")
    name = message.get("op")
    if not isinstance(name, str) or name not in OPS:
        raise InputError(f"a request's op must be one of {', '.join(OPS)}")
    return OPS[name].read_request(message)


def expected_reply(request: Request, *, timeout: float | None = None) -> Json:
    """The reference reply, less its `id`. It equals `op.UNKNOWN` if the time runs out."""
    return OPS[request.op].expected_reply(request, timeout)


class Explanation(NamedTuple):
    """The right reply, the board as a drawing, and the argument."""

    expected: Json | None
    board: str
    words: str


def explained(request: Request, fault: Fault, timeout: float) -> Explanation:
    """The argument is about the very thing that the reply got wrong, where the fault names it."""
    op = OPS[request.op]
    expected, board = op.expected_reply(request, timeout), op.drawing(request, fault)
    if expected == UNKNOWN:
        return Explanation(None, board, NO_ARGUMENT)
    expected = op.backed(request, expected, timeout)
    return Explanation(expected, board, op.explain(request, fault, expected, timeout))
