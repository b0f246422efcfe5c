"""The protocol's framing: a hello, one JSON line for each request, and the end of input.

What a reply says is for the judge. After any fault found here the two sides may be out of step,
so the process is killed, and the next request starts and greets another.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple, Self

from mineproof.base.jsontext import dumps, parse
from mineproof.base.limits import MAX_INPUT_BYTES
from mineproof.base.terminal import quoted
from mineproof.conformance.protocol.faults import Fault, Kind, abridged, opening_words
from mineproof.conformance.protocol.request import PROTOCOL, Json, Request
from mineproof.conformance.transport.commands import START_SECONDS, connect
from mineproof.conformance.transport.connection import CheckIn, Connection, Ended, Flooded, Silent
from mineproof.errors import InputError

FLUSH_SECONDS = 0.5
KEPT_LINE_BYTES = 500

FLOOD = "flood"
NO_HELLO = "no hello"
LINGERS = "lingers"
LAST_WORDS = "output after the last reply"


class Exchange(NamedTuple):
    """What came back: a JSON object in step with the request, or a fault and whatever was seen."""

    reply: object
    fault: Fault | None = None
    stderr: str = ""
    seconds: float = 0.0


class Session:
    """Requests to a solver, across as many processes as it takes."""

    def __init__(self, command: Sequence[str], check_in: CheckIn = lambda: None) -> None:
        self._command, self._check_in = command, check_in
        self._process: Connection | None = None
        self.asked = 0
        """The requests that the present process has been sent, which is also the last `id`."""
        self.asked_in_all = 0
        self.conversations = 0
        """The conversations that have begun with the present process."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def greet(self, timeout: float) -> Exchange:
        """Starts a process, where none is running, and returns its hello."""
        self._process = connect(self._command, self._check_in)
        return self._exchange({"op": "hello", "protocol": PROTOCOL}, max(timeout, START_SECONDS))

    def begin_conversation(self) -> int:
        """The number of a new conversation, from 1 for each process."""
        self.conversations += 1
        return self.conversations

    def ask(self, request: Request, timeout: float) -> Exchange:
        """Sends one request, first starting the solver if it is not running."""
        if self._process is None and (hello := self.greet(timeout)).fault:
            reason = f"the solver did not start again: {hello.fault.reason}"
            return hello._replace(fault=Fault(Kind.CRASH, NO_HELLO, reason))
        self.asked += 1
        self.asked_in_all += 1
        exchange = self._exchange({"id": self.asked, **request.to_json()}, timeout)
        if isinstance(exchange.reply, dict) and (fault := _id_fault(exchange.reply, self.asked)):
            self.kill()
            return exchange._replace(fault=fault)
        return exchange

    def finish(self, seconds: float) -> Exchange:
        """Ends the solver's input. It must then exit, with any status, and write nothing more."""
        process = self._process
        if process is None:
            return Exchange(None)
        process.end_input(seconds)
        self.kill()
        if process.unread:
            rest = _text(process.unread)
            reason = f"the solver wrote {quoted(rest)} after its last reply"
            return Exchange(rest, Fault(Kind.PROTOCOL, LAST_WORDS, reason), _errors(process))
        if process.status is None:
            reason = f"the solver did not exit within {seconds:g} s of the end of its input"
            return Exchange(None, Fault(Kind.PROTOCOL, LINGERS, reason), _errors(process))
        return Exchange(None, None, _errors(process))

    def kill(self) -> None:
        """Ends the process, if there is one, at once."""
        process, self._process = self._process, None
        self.asked = self.conversations = 0
        if process is not None:
            process.kill()

    def _exchange(self, message: Json, timeout: float) -> Exchange:
        process = self._process
        assert process is not None
        line, earlier_errors = dumps(message).encode() + b"\n", process.errors
        reply: object
        start = time.monotonic()
        process.send(line)
        try:
            line = process.receive(timeout)
        except (Silent, Ended, Flooded) as mishap:
            seconds, reply = time.monotonic() - start, _text(process.unread) or None
            fault: Fault | None = _mishap_fault(mishap, process, timeout, earlier_errors)
        else:
            seconds = time.monotonic() - start
            reply, fault = _read_line(line)
        if fault:
            self.kill()
        return Exchange(reply, fault, _errors(process), seconds)


def _mishap_fault(mishap: Exception, process: Connection, timeout: float, earlier: bytes) -> Fault:
    if isinstance(mishap, Flooded):
        passed = len(process.unread) > MAX_INPUT_BYTES
        what = f"longer than {MAX_INPUT_BYTES // 2**20} MiB" if passed else "that is not JSON"
        return Fault(Kind.PROTOCOL, FLOOD, f"the solver flooded its output with a line {what}")
    if isinstance(mishap, Silent):
        hint = _why_silent(process, min(timeout / 10, FLUSH_SECONDS))
        return Fault(
            Kind.HANG, "no reply", f"no reply came within the time-out of {timeout:g} s{hint}"
        )
    last_line = "" if process.errors == earlier else _errors(process).strip().rpartition("\n")[2]
    cause = f"{process.fate()} {opening_words(last_line)}".strip()
    return Fault(Kind.CRASH, cause, f"the solver {process.fate()} before it replied")


def _why_silent(process: Connection, seconds: float) -> str:
    """A solver that holds its reply in a buffer gives it up as it exits, when its input ends."""
    if process.unread:
        return ", only a line that it never ended"
    process.end_input(seconds)
    if b"\n" in process.unread:
        return "; one came when its input was closed, so does it flush each reply?"
    return ""


def _read_line(line: bytes) -> tuple[object, Fault | None]:
    """NaN is let through, since a grid may hold it on cells that are not hidden."""
    try:
        reply = parse(line.decode(), allow_nan=True)
    except UnicodeDecodeError:
        complaint = "is not UTF-8"
    except InputError as error:
        complaint = f"is not JSON ({error})" if line.lstrip()[:1] == b"{" else "is not JSON"
    else:
        if isinstance(reply, dict):
            return reply, None
        complaint = "is not a JSON object"
    reason = f"the line {quoted(_text(line))} {complaint}; logs belong on standard error"
    return _text(line), Fault(Kind.PROTOCOL, "stray line", reason)


def _id_fault(reply: Json, due: int) -> Fault | None:
    given = reply.get("id")
    if type(given) is int and given == due:
        return None
    if given is None:
        error = reply.get("error")
        said = f", only the error {quoted(error)}" if isinstance(error, str) else ""
        return Fault(Kind.PROTOCOL, "no id", f"the reply has no id{said}")
    shown = quoted(given) if isinstance(given, str) else abridged(given, 40)
    reason = f"the reply has the id {shown}, where {due} is due"
    if type(given) is int and 0 < given < due:
        reason += ": was an earlier request answered twice?"
    return Fault(Kind.PROTOCOL, "wrong id", reason)


def _text(line: bytes | bytearray) -> str:
    return line[:KEPT_LINE_BYTES].decode(errors="backslashreplace")


def _errors(process: Connection) -> str:
    return process.errors.decode(errors="backslashreplace")
