"""The solver's side of the protocol: a line in, a line out."""

import os
import sys
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from mineproof.base.jsontext import dumps, loads
from mineproof.base.terminal import prepare_output
from mineproof.conformance.protocol.request import PROTOCOL, Json
from mineproof.errors import InputError

LONGEST_LINE = 256 * 2**20


class Adapter(NamedTuple):
    """A solver, as the protocol sees it."""

    hello: Json
    """The hello reply, less `protocol`."""
    answer: Callable[[Json], Json]
    """Takes a request to its reply, less `id`."""

    def with_hello(self, fields: Json) -> "Adapter":
        """The same solver under another contract. A field that is given holds for every op."""
        # `deduces` would replace `complete`, so the solver's own level gives way to that field.
        replaced = {*fields, "deduces"} if "complete" in fields else set(fields)
        hello = {name: value for name, value in self.hello.items() if name not in replaced} | fields
        if isinstance(hello.get("per_op"), dict) and "per_op" not in fields:
            hello["per_op"] = {
                op: {name: value for name, value in terms.items() if name not in replaced}
                for op, terms in hello["per_op"].items()
            }
        return self._replace(hello=hello)


def claim_streams() -> tuple[BinaryIO, BinaryIO]:
    """Takes standard input and output for the protocol alone.

    From here on, whatever a solver prints goes to standard error, even from native code.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    prepare_output()
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return requests, replies


def converse(adapter: Adapter, requests: BinaryIO, replies: BinaryIO) -> None:
    """Answers every line that is not blank, until the input ends."""
    while line := requests.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            while line and not line.endswith(b"\n"):
                line = requests.readline(2**20)
            reply = dumps({"id": None, "error": f"the line is over {LONGEST_LINE >> 20} MiB long"})
        elif line.isspace():
            continue
        else:
            reply = respond(adapter, line)
        replies.write(reply.encode(errors="backslashreplace") + b"\n")
        replies.flush()


def respond(adapter: Adapter, line: bytes) -> str:
    """The reply to one line. Whatever goes wrong becomes an `error` reply."""
    number = None
    try:
        request = _read_request(line)
        if request.get("op") == "hello":
            return dumps({"protocol": PROTOCOL} | adapter.hello)
        number = request.get("id")
        return dumps({"id": number} | adapter.answer(request) | {"id": number})
    except InputError as error:
        return dumps({"id": number, "error": str(error)})
    except Exception as error:
        return dumps({"id": number, "error": f"{type(error).__name__}: {error}"})


def _read_request(line: bytes) -> Json:
    try:
        request = loads(line.decode("utf-8-sig"), "the request")
    except UnicodeDecodeError as error:
        raise InputError(f"the request is not UTF-8, at byte {error.start}") from None
    if not isinstance(request, dict):
        raise InputError("a request must be a JSON object")
    return request
