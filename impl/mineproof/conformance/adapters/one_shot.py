"""A command that reads one board file, prints its answer and exits."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mineproof.base.jsontext import dumps, loads
from mineproof.conformance.adapters.child import Finished, run_on
from mineproof.conformance.adapters.loop import Adapter
from mineproof.conformance.ops import read_request
from mineproof.conformance.protocol.request import Json, Request
from mineproof.errors import InputError
from mineproof.formats import write_board
from mineproof.formats.dialects.bitstring import NOT_BITS

SUFFIXES = {"json": "json", "bits": "bits", "grid": "grid"}
CONTRACTS: dict[str, Json] = {
    "json": {},
    "bits": {"reads": ["bits"]},
    "grid": {"assumes": ["grid"], "max_side": 300},
}
"""What each format of the board file can say."""

YES = ("yes", "true", "sat", "satisfiable", "consistent", "feasible")
NO = ("no", "false", "unsat", "unsatisfiable", "inconsistent", "infeasible")
WORDS = dict.fromkeys(YES, "yes") | dict.fromkeys(NO, "no") | {"unknown": "unknown"}
STATUSES = {10: "yes", 20: "no"}
"""The exit statuses of SAT solvers."""


def one_shot_adapter(words: Sequence[str], board_format: str) -> Adapter:
    """`{}` in the words is the board file, `{op}` the op, and `{result}` a file for the answer."""
    if board_format not in SUFFIXES:
        raise InputError(f"the board's format must be one of {', '.join(SUFFIXES)}")

    def answer(message: Json) -> Json:
        request = read_request(message)
        text = _board_text(request, board_format)
        suffix = "bits" if request.bits is not None else SUFFIXES[board_format]
        finished = run_on(words, f"board.{suffix}", text, {"{op}": request.op})
        reply = read_answer(request.op, finished)
        if "error" in reply and finished.output.strip():
            print("Its standard output:", finished.output[-2000:], end="", file=sys.stderr)
        return reply

    hello = {"name": " ".join([Path(words[0]).name, *words[1:]]), "ops": ["decide"]}
    return Adapter(hello | CONTRACTS[board_format], answer)


def _board_text(request: Request, board_format: str) -> str:
    if request.bits is not None:
        return request.bits + "\n"
    if request.details is not None and board_format == "json":
        message = request.to_json()
        return dumps(message.pop("instance", {}) | message) + "\n"
    if request.details is not None and request.given_position().safe:
        raise InputError(f"{request.op} needs a JSON file, which can hold its request")
    if request.mines is None:
        return write_board(request.board(), board_format).removeprefix(NOT_BITS + "\n")
    if board_format != "json":
        raise InputError("verify needs a JSON board file, which can hold the mines")
    message = request.to_json()
    return dumps(message["instance"] | {"mines": message["mines"]}) + "\n"


def read_answer(op: str, finished: Finished) -> Json:
    """The answer is the whole output, or else its last line, or else its first.

    A status alone is never NO, save a SAT solver's 20, because a crash would pass for one.
    """
    lines = finished.output.strip().splitlines() or [""]
    found = (_read_text(op, text) for text in (finished.output, lines[-1], lines[0]))
    reply = next(filter(None, found), None)
    if reply is None and finished.status in STATUSES:
        return {"answer": STATUSES[finished.status]}
    if reply is None:
        wanted = {"decide": "yes or no", "verify": "yes or no", "count": "a number"}.get(op, "JSON")
        return {"error": f"the command {finished.ending()} and printed no line of just {wanted}"}
    usual = {"yes": (0, 10), "no": (0, 1, 20), "unknown": (0, 3)}.get(str(reply.get("answer")), [0])
    if finished.status not in usual:
        return {"error": f"the command answered, and then {finished.ending()}"}
    return reply


def _read_text(op: str, text: str) -> Json | None:
    text = text.strip()
    if text.startswith("{"):
        with suppress(InputError):
            reply = loads(text, "the output")
            return reply if isinstance(reply, dict) else None
    if op == "count":
        return {"count": text} if text.isascii() and text.isdigit() else None
    word = text.lower().removeprefix("s ").rstrip(".!")
    return {"answer": WORDS[word]} if word in WORDS else None
