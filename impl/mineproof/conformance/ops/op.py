"""The parts that every op has."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from mineproof.conformance.protocol import admission
from mineproof.conformance.protocol.faults import Fault, Verdict
from mineproof.conformance.protocol.request import Json, Request, read_instance
from mineproof.conformance.protocol.terms import Terms
from mineproof_spec import Position

UNKNOWN: Json = {"answer": "unknown"}
ORACLE_SECONDS = 60.0
NO_ARGUMENT = "mineproof could not work out the answer in the time that it had."


class Unchecked(Exception):
    """mineproof itself could not answer in time, so the reply is neither right nor wrong."""


class Op(ABC):
    """One kind of question. The abstract parts have no default, and the others have one."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The `op` of its requests."""

    @property
    @abstractmethod
    def request_schema(self) -> Json:
        """The JSON Schema of the fields that its requests add."""

    @property
    @abstractmethod
    def reply_schema(self) -> Json:
        """The JSON Schema of the fields that its replies add."""

    @abstractmethod
    def expected_reply(self, request: Request, timeout: float | None) -> Json:
        """The oracle: a right reply, less its `id`. It equals `UNKNOWN` if the time runs out."""

    @abstractmethod
    def judge(self, request: Request, reply: Json, terms: Terms) -> Verdict:
        """The verdict on a reply. It raises `Refusal` if the reply is malformed, or `Unchecked`.

        A field that is null counts as absent, since many languages write every field of a record.
        """

    @abstractmethod
    def explain(self, request: Request, fault: Fault, expected: Json, timeout: float) -> str:
        """Says, in a way that can be checked by eye, why the reply with this fault was wrong."""

    @property
    @abstractmethod
    def returns(self) -> str:
        """What a Python function for this op may return, in words."""

    @abstractmethod
    def reply_from(self, value: Any) -> Json | None:
        """The reply that a function's result stands for, if it has a shape that `returns` names."""

    usual_arguments: tuple[str, ...] = ("instance",)
    """What a function is passed, in order, if its parameters have names of their own."""

    own_parameters: tuple[str, ...] = ()
    """The names that a function's parameters may have for this op alone."""

    is_a_common_name = False
    """Solvers have helpers of this name, so beside another op it is one only if it is asked for."""

    has_levels = False
    """Its verdicts note each `Shortfall`, so that the report can give the level that is met."""

    batch_weight = 1
    """How many single requests one of its cases counts as, when the cases are cut into batches."""

    def read_request(self, message: Mapping[str, object]) -> Request:
        """Reads a request of this op, or raises `InputError`."""
        return Request(self.name, read_instance(message.get("instance")))

    def objection(self, request: Request, terms: Terms) -> str | None:
        """The term that keeps the request from being sent, in a few words, if any does."""
        extras = admission.extras_objection(request.position, terms)
        return extras or admission.board_objection(request, terms)

    def mended(self, request: Request, terms: Terms) -> Request:
        """A request that the shrinker has edited, brought back inside the terms if that is easy."""
        position = request.position
        if position is None or "zeros-opened" not in terms.assumes:
            return request
        return request._replace(position=admission.hide_unopened_zeros(position))

    def conversation(self, opening: Request, terms: Terms, number: int) -> "Conversation":
        """The conversation that this request opens. It is the process's `number`th."""
        return Conversation(self, opening, terms)

    def alone(self, request: Request) -> Request:
        """A request from the middle of a conversation, as a conversation of one exchange."""
        return request

    def drawing(self, request: Request, fault: Fault) -> str:
        """The board of a failure, as text."""
        from mineproof.formats.drawing import draw

        board = request.board()
        return draw(board, mines=request.mines or ()) if isinstance(board, Position) else ""

    def caveats(self, measures: Counter[str], terms: Terms) -> Iterator[str]:
        """What a solver that passed was allowed to miss, from the sum of the verdicts' measures."""
        return iter(())

    def certified_reply(self, request: Request, timeout: float | None) -> Json:
        """The oracle's reply with a checked `certificate`, for an op that has one to add."""
        return self.expected_reply(request, timeout)

    def backed(self, request: Request, expected: Json, timeout: float) -> Json:
        """The reply that a failure is held to, with a certificate if the oracle gave none."""
        return expected

    def required_reply(self, request: Request) -> Json:
        """The oracle's reply, for a judge that cannot do without it."""
        expected = self.expected_reply(request, ORACLE_SECONDS)
        if expected == UNKNOWN:
            raise Unchecked
        return expected


class Conversation:
    """The requests of one case. Here there is one; in a subclass, a reply may decide the next."""

    def __init__(self, op: Op, opening: Request, terms: Terms) -> None:
        self.op, self.terms = op, terms
        self.request = opening
        """The request to send now."""

    def hear(self, reply: Json) -> bool:
        """Takes the reply to `request`, and returns whether there is a new `request` to send."""
        self._reply = reply
        return False

    def verdict(self) -> Verdict:
        """The verdict on the whole conversation, once it is over."""
        return self.op.judge(self.request, self._reply, self.terms)
