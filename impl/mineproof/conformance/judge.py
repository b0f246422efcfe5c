"""Decides whether a reply is right. Any valid witness passes, and whatever is sent is checked.

A field that is null counts as absent, since many languages write every field of a record.
"""

import threading
from collections.abc import Callable

from mineproof.conformance.contract import Terms
from mineproof.conformance.oracle import UNKNOWN, expected_reply, witness_refusal
from mineproof.conformance.protocol.faults import Fault, Kind, Verdict, abridged, opening_words
from mineproof.conformance.protocol.request import Json, Request
from mineproof_certificates import Board, Refusal, proved_claim, shapes
from mineproof_certificates.refusal import show, show_cell
from mineproof_spec import Cell, Position
from mineproof_spec.game import hidden_cells

ORACLE_SECONDS = 60.0
ROUNDING = 1e-15
"""Covers the rounding of the exact probability, and of the subtraction."""

_one_at_a_time = threading.Lock()
"""A cluster's workers have threads, and the engines' native libraries are not made for them."""


class Unchecked(Exception):
    """mineproof itself could not answer in time, so the reply is neither right nor wrong."""


def judge(request: Request, reply: Json, terms: Terms) -> Verdict:
    """The verdict on a reply that is a JSON object with the right `id`."""
    if reply.get("error") is not None:
        message = abridged(reply["error"])
        cause = f"error {opening_words(message)}"
        return Verdict(Fault(Kind.CRASH, cause, f"the solver replied with an error: {message}"))
    if reply.get("unsupported") is not None:
        reason = f"unsupported: {abridged(reply['unsupported'])}"
        return Verdict(Fault(Kind.UNSUPPORTED, request.op, reason), judged=False)
    if reply.get("answer") == "unknown":
        return Verdict(Fault(Kind.GAVE_UP, request.op, "the solver answered unknown"))
    try:
        with _one_at_a_time:
            verdict = _JUDGES[request.op](request, reply, terms)
    except Refusal as malformed:
        verdict = Verdict(Fault(Kind.PROTOCOL, malformed.reason, malformed.reason))
    except Unchecked:
        return Verdict(judged=False)
    if verdict.fault is None:
        return verdict
    cause = f"{request.op}: {verdict.fault.cause}"
    return verdict._replace(fault=verdict.fault._replace(cause=cause))


def _decide(request: Request, reply: Json, _: Terms) -> Verdict:
    """Sound evidence settles the matter, and spares the oracle a search."""
    answer, board = _answer(reply), request.board()
    evidence, flaw = None, None
    if reply.get("certificate") is not None:
        evidence, flaw = "certificate", _certificate_flaw(board, reply["certificate"], answer)
    if answer == "yes" and reply.get("mines") is not None and not flaw:
        evidence, flaw = "witness", _witness_flaw(board, shapes.pairs(reply["mines"], "mines"))
    if evidence and not flaw:
        return Verdict(evidence=evidence)
    expected = expected_reply(request, timeout=ORACLE_SECONDS)
    if expected == UNKNOWN:
        return Verdict(flaw, judged=flaw is not None)
    if answer == expected["answer"]:
        return Verdict(flaw)
    if answer == "no":
        return _wrong("false no", "the solver said no, but the board has a solution")
    why = expected["certificate"]["reason"]
    truth = {
        "undecodable": "the bits do not decode",
        "ill-formed": "the board is ill formed",
        "infeasible": "the board has no solution",
    }[why]
    return _wrong(f"false yes, {why}", f"the solver said yes, but {truth}")


def _witness_flaw(board: Board, mines: list[list[int]]) -> Fault | None:
    if not isinstance(board, Position):
        return Fault(Kind.BAD_WITNESS, "undecodable", "the bits do not decode")
    if refusal := witness_refusal(board, mines):
        return Fault(Kind.BAD_WITNESS, refusal.code, f"the mines are no witness: {refusal}")
    return None


def _certificate_flaw(board: Board, certificate: object, answer: str) -> Fault | None:
    try:
        proved = proved_claim(board, certificate)
    except Refusal as refusal:
        return Fault(Kind.BAD_CERTIFICATE, refusal.code, f"the certificate is refused: {refusal}")
    if proved.to_json()["kind"] != answer:
        reason = f"the certificate does not prove {answer}, but this: {proved.words()}"
        return Fault(Kind.BAD_CERTIFICATE, "another claim", reason)
    return None


def _decode(request: Request, reply: Json, _: Terms) -> Verdict:
    if "instance" not in reply:
        raise Refusal("malformed", "the reply must have instance, which may be null")
    given, board = reply["instance"], request.board()
    if given is None:
        if isinstance(board, Position):
            return _wrong("false null", "the solver said null, but the bits do decode")
        return Verdict()
    if not isinstance(given, dict):
        raise Refusal("malformed", "instance must be an object or null")
    sides = {side: shapes.integer(given.get(side), side) for side in ("rows", "cols")}
    clues = [shapes.integers(clue, "a clue") for clue in shapes.array(given.get("clues"), "clues")]
    if not isinstance(board, Position):
        return _wrong("false instance", "the solver gave an instance, but the bits do not decode")
    for (side, number), due in zip(sides.items(), board.instance[:2], strict=True):
        if number != due:
            return _wrong("another instance", f"{side} is {show(due)}, not {show(number)}")
    due_clues = [list(clue) for clue in board.instance.clues]
    if len(clues) != len(due_clues):
        return _wrong("another instance", f"clues has length {len(due_clues)}, not {len(clues)}")
    for entry, (clue, due_clue) in enumerate(zip(clues, due_clues, strict=True)):
        if clue != due_clue:
            reason = f"clues[{entry}] is {abridged(due_clue)}, not {abridged(clue)}"
            return _wrong("another instance", reason)
    return Verdict()


def _verify(request: Request, reply: Json, _: Terms) -> Verdict:
    answer, refusal = _answer(reply), witness_refusal(_position(request), request.mines or ())
    if answer == "yes" and refusal:
        return _wrong(f"false yes, {refusal.code}", f"the solver said yes, but {refusal}")
    if answer == "no" and not refusal:
        return _wrong("false no", "the solver said no, but the mines are a witness")
    return Verdict()


def _infer(request: Request, reply: Json, terms: Terms) -> Verdict:
    answer, position = _answer(reply), _position(request)
    lists = ("safe", "mines") if answer == "yes" else ()
    given = {clue[:2] for clue in position.instance.clues}.union(position.flags, position.safe)
    named = {name: _cells(shapes.pairs(reply.get(name), name)) - given for name in lists}
    expected = _expected(request)
    if expected["answer"] == "no" and not terms.complete:
        return Verdict()
    if "no" in (answer, expected["answer"]):
        return _compare_answers(answer, expected)
    due = {name: _cells(expected[name]) for name in lists}
    for name, noun in ("safe", "safe"), ("mines", "a mine"):
        for cell in sorted(named[name] - due[name]):
            reason = f"the solver called {show_cell(cell)} {noun}, which is not certain"
            if not (
                0 <= cell[0] < position.instance.rows and 0 <= cell[1] < position.instance.cols
            ):
                return _wrong("cell off the board", f"{show_cell(cell)} is off the board")
            return _wrong(f"false {name}", reason, cell)
    for name, noun in ("safe", "safe"), ("mines", "a mine"):
        for cell in sorted(due[name] - named[name]) if terms.complete else ():
            return _wrong(
                f"missed {name}", f"the solver missed that {show_cell(cell)} is {noun}", cell
            )
    return Verdict(found=sum(map(len, named.values())), certain=sum(map(len, due.values())))


def _count(request: Request, reply: Json, _: Terms) -> Verdict:
    given = reply.get("count")
    if not (isinstance(given, str) and given.isascii() and given.isdigit()):
        raise Refusal("malformed", 'count must be a string of decimal digits, such as "12"')
    due = _expected(request)["count"]
    if given.lstrip("0") == due.lstrip("0"):
        return Verdict()
    cause = "solutions where there are none" if due == "0" else "wrong count"
    return _wrong(cause, f"the count is {abridged(due)}, not {abridged(given)}")


def _probabilities(request: Request, reply: Json, terms: Terms) -> Verdict:
    answer, position, expected = _answer(reply), _position(request), _expected(request)
    if "no" in (answer, expected["answer"]):
        return _compare_answers(answer, expected)
    grid = [shapes.array(row, "a row of grid") for row in shapes.array(reply.get("grid"), "grid")]
    if list(map(len, grid)) != [position.instance.cols] * position.instance.rows:
        raise Refusal("malformed", "grid must have the board's rows, each with all its columns")
    worst, worst_cell = terms.tolerance + ROUNDING, None
    for row, col in hidden_cells(position):
        given = grid[row][col]
        if type(given) not in (int, float) or not -1e300 < given < 1e300:
            reason = f"the chance at {show_cell((row, col))} is {abridged(given)}"
            return _wrong("not a number", f"{reason}, which is not a finite number", (row, col))
        if (error := abs(given - expected["grid"][row][col])) > worst:
            worst, worst_cell = error, (row, col)
    if worst_cell is None:
        return Verdict()
    row, col = worst_cell
    chances = f"{expected['grid'][row][col]:.12g}, not {grid[row][col]:.12g}"
    margin = f"off by {worst:.2g}, with a tolerance of {terms.tolerance:g}"
    reason = f"the chance of a mine at {show_cell(worst_cell)} is {chances} ({margin})"
    return _wrong("wrong chance", reason, worst_cell)


def _compare_answers(answer: str, expected: Json) -> Verdict:
    if answer == expected["answer"]:
        return Verdict()
    truth = "a solution" if answer == "no" else "no solution"
    return _wrong(f"false {answer}", f"the solver said {answer}, but the board has {truth}")


def _answer(reply: Json) -> str:
    if reply.get("answer") not in ("yes", "no"):
        raise Refusal("malformed", 'answer must be "yes" or "no"')
    return str(reply["answer"])


def _expected(request: Request) -> Json:
    expected = expected_reply(request, timeout=ORACLE_SECONDS)
    if expected == UNKNOWN:
        raise Unchecked
    return expected


def _position(request: Request) -> Position:
    assert request.position is not None
    return request.position


def _cells(pairs: list[list[int]]) -> set[Cell]:
    return {(row, col) for row, col in pairs}


def _wrong(cause: str, reason: str, cell: Cell | None = None) -> Verdict:
    return Verdict(Fault(Kind.WRONG_ANSWER, cause, reason, cell))


_JUDGES: dict[str, Callable[[Request, Json, Terms], Verdict]] = {
    "decide": _decide,
    "decode": _decode,
    "verify": _verify,
    "infer": _infer,
    "count": _count,
    "probabilities": _probabilities,
}
