"""The solver under test, and how one conversation is held with it and judged."""

import threading
from typing import NamedTuple

from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import OPS
from mineproof.conformance.ops.op import Conversation, Unchecked
from mineproof.conformance.protocol.faults import Fault, Kind, Verdict, declined, keepable
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.transport.session import Exchange, Session
from mineproof_certificates import Refusal

_one_at_a_time = threading.Lock()
"""A cluster's workers have threads, and the engines' native libraries are not made for them."""


class Solver(NamedTuple):
    """What is under test, and how long it may take over a request."""

    command: tuple[str, ...]
    contract: Contract
    timeout: float


class Transcript(NamedTuple):
    """How one conversation went."""

    verdict: Verdict
    exchange: Exchange
    """The exchange at fault. If there is none, this holds only the time that the solver took."""
    sent: tuple[Request, ...] = ()
    """The requests up to the one at fault, if there is one."""


def converse(
    solver: Solver, session: Session, opening: Request, *, judged: bool = True
) -> Transcript:
    """Holds the conversation that a request opens. Unless `judged`, all of it is in `sent`."""
    op, number = OPS[opening.op], session.begin_conversation()
    conversation = op.conversation(opening, solver.contract.for_op(op.name), number)
    sent: list[Request] = []
    exchanges: list[Exchange] = []
    verdict = None
    while verdict is None:
        sent.append(conversation.request)
        exchanges.append(session.ask(conversation.request, solver.timeout))
        verdict = _after(exchanges[-1], conversation, judged)
    if verdict.fault is None:
        seconds = sum(exchange.seconds for exchange in exchanges)
        return Transcript(verdict, Exchange(None, seconds=seconds), () if judged else tuple(sent))
    turn = len(sent) - 1 if verdict.turn is None else verdict.turn
    exchange = exchanges[turn]._replace(reply=keepable(exchanges[turn].reply))
    return Transcript(verdict, exchange, tuple(sent[: turn + 1]))


def _after(exchange: Exchange, conversation: Conversation, judged: bool) -> Verdict | None:
    """The verdict, if the conversation ends with this exchange."""
    if exchange.fault or not isinstance(exchange.reply, dict):
        return Verdict(exchange.fault)
    name = conversation.op.name
    if fault := declined(name, exchange.reply):
        return Verdict(fault, judged=fault.kind != Kind.UNSUPPORTED)
    try:
        with _one_at_a_time:
            if conversation.hear(exchange.reply):
                return None
            verdict = conversation.verdict() if judged else Verdict(judged=False)
    except Refusal as malformed:
        verdict = Verdict(Fault(Kind.PROTOCOL, malformed.reason, malformed.reason))
    except Unchecked:
        return Verdict(judged=False)
    if verdict.fault is not None:
        verdict = verdict._replace(fault=_of_op(name, verdict.fault))
    if (missed := verdict.shortfall) is not None:
        verdict = verdict._replace(shortfall=missed._replace(fault=_of_op(name, missed.fault)))
    return verdict


def _of_op(name: str, fault: Fault) -> Fault:
    """Faults of different ops are never grouped together."""
    return fault._replace(cause=f"{name}: {fault.cause}")
