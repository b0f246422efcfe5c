"""The ways in which a solver can be wrong, and what became of one conversation."""

import math
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from mineproof.base.jsontext import dumps
from mineproof.base.terminal import shortened
from mineproof.conformance.protocol.request import Request
from mineproof_spec import Cell, Position

KEPT_DEPTH = 12
KEPT_CHARACTERS = 100_000


class Kind(StrEnum):
    """The sorts of failure, gravest first. Reports and known-failures files hold these words."""

    WRONG_ANSWER = "wrong-answer"
    FALSE_CLAIM = "false-claim"
    """A player calls a cell certain that is not."""
    ILLEGAL_MOVE = "illegal-move"
    OPENED_MINE = "opened-mine"
    """A player opens a cell that its level of deduction shows to be a mine."""
    NEEDLESS_GUESS = "needless-guess"
    BAD_WITNESS = "bad-witness"
    """YES is right, but the mines sent with it do not fit."""
    BAD_CERTIFICATE = "bad-certificate"
    """The answer is right, but the certificate sent with it does not prove it."""
    GAVE_UP = "gave-up"
    CRASH = "crash"
    HANG = "hang"
    PROTOCOL = "protocol"
    UNSUPPORTED = "unsupported"
    """It fails a run only if over a tenth of one op's cases get it."""
    UNEXPECTED_PASS = "unexpected-pass"


class Fault(NamedTuple):
    """One thing that a solver did wrong."""

    kind: Kind
    cause: str
    """The symptom with nothing of the board in it. Grouping and shrinking both go by it."""
    reason: str
    cell: Cell | None = None
    """The cell that the reply is wrong about, if it is one cell."""
    extents: tuple[tuple[str, float], ...] = ()
    """Each thing that is wrong with the reply and how wrong it is, if the cause is not all."""
    instead: Cell | None = None
    """A cell that would have been right, if the proof needs one."""
    board: Position | None = None
    """A board that the reply gives rise to, if the proof is about that and not the request's."""

    @property
    def symptoms(self) -> dict[str, float]:
        """What a known-failures file holds. So a cause keeps its words from release to release."""
        return dict(self.extents) or {self.cause: 1}

    @property
    def key(self) -> tuple[Kind, str]:
        """Equal for faults that are taken to be the same fault."""
        return self.kind, self.cause


class Shortfall(NamedTuple):
    """A deduction that a solver missed, whether or not its contract asks for it."""

    level: str
    """The lowest level of deduction that finds it."""
    fault: Fault
    """What a solver that promised this level would be blamed for."""
    request: Request


class Verdict(NamedTuple):
    """What the judge makes of a reply."""

    fault: Fault | None = None
    judged: bool = True
    """False when mineproof could not work out the right answer in time."""
    measures: Mapping[str, int] = {}
    """Things to add up over a run, such as each `witness` that was checked and accepted."""
    turn: int | None = None
    """Which request of the conversation is at fault, from 0, if it is not the last."""
    shortfall: Shortfall | None = None


def declined(op: str, reply: Mapping[str, object]) -> Fault | None:
    """The fault of a reply that gives no answer: an error, `unsupported` or `unknown`."""
    if reply.get("error") is not None:
        message = abridged(reply["error"])
        cause = f"error {opening_words(message)}"
        return Fault(Kind.CRASH, cause, f"the solver replied with an error: {message}")
    if reply.get("unsupported") is not None:
        return Fault(Kind.UNSUPPORTED, op, f"unsupported: {abridged(reply['unsupported'])}")
    if reply.get("answer") == "unknown":
        return Fault(Kind.GAVE_UP, op, "the solver answered unknown")
    return None


def opening_words(message: str) -> str:
    """What tells one error message from another, whatever board it goes on to quote."""
    words = (word.strip(":,.") for word in message[:200].split())
    return " ".join([word for word in words if word.isalpha()][:2])


def keepable(reply: object) -> object:
    """A reply as a report can hold it: strict JSON of modest size. NaN becomes a string."""

    def strict(value: object, depth: int) -> object:
        if isinstance(value, float) and not math.isfinite(value):
            return dumps(value)
        if isinstance(value, list | dict) and depth == KEPT_DEPTH:
            return "..."
        if isinstance(value, list):
            return [strict(item, depth + 1) for item in value]
        if isinstance(value, dict):
            return {key: strict(item, depth + 1) for key, item in value.items()}
        return value

    kept = strict(reply, 0)
    text = dumps(kept)
    return kept if len(text) <= KEPT_CHARACTERS else f"{text[:1000]}..."


def abridged(value: object, most: int = 200) -> str:
    """Text or JSON that is short enough for a message."""
    return shortened(value if isinstance(value, str) else dumps(keepable(value)), most)
