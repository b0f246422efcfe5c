"""The reference solver, speaking the protocol: every op and every extra, with its evidence."""

from importlib.metadata import version
from typing import BinaryIO

from mineproof.base.jsontext import collector_paused
from mineproof.conformance.adapters.loop import Adapter, converse
from mineproof.conformance.ops import OPS, read_request
from mineproof.conformance.protocol.request import Json
from mineproof.conformance.protocol.terms import READS


def serve(requests: BinaryIO, replies: BinaryIO, *, timeout: float | None = None) -> None:
    """Answers until the input ends. A bad line gets an `error` reply, and the next is read.

    A request that takes over `timeout` seconds is answered `unknown`.
    """

    def answer(message: Json) -> Json:
        # One request makes many lists and no cycles, and the collector would walk them all.
        with collector_paused():
            request = read_request(message)
            op, certify = OPS[request.op], message.get("certify") is True
            return (op.certified_reply if certify else op.expected_reply)(request, timeout)

    hello = {"name": "mineproof", "version": version("mineproof")}
    converse(Adapter(hello | {"ops": list(OPS), "reads": list(READS)}, answer), requests, replies)
