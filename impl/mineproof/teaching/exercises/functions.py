"""Grades a student's function by running the conformance suite on it, in a child process."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from mineproof.base.jsontext import dumps
from mineproof.conformance.adapters import function_command
from mineproof.conformance.cases import default_cases
from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import expected_reply
from mineproof.conformance.protocol.faults import Kind, abridged
from mineproof.conformance.protocol.request import Case, Json, Request
from mineproof.conformance.reports.failure import Failure
from mineproof.conformance.run.runner import run_cases
from mineproof.conformance.run.settings import Settings
from mineproof.errors import InputError
from mineproof.formats.bits import decode, encode
from mineproof.teaching.exercises import capped
from mineproof.teaching.exercises.marks import Grading, Mark

SMALL_SIDE, VAST_SIDE = 40, 2**31
LONGEST_LIST, LONGEST_BITS = 60, 900
"""Short inputs let any polynomial answer pass, even one that recurses on the bits."""
TIMEOUTS_A_PART = 12
"""All the cases of one mark together may take this many times as long as one may."""
EARLIER_CALLS, PRINTED_LINES = 3, 6

Sorter = Callable[[Request], int | None]
"""Says which mark a request counts towards, if any."""


def grade_verifier(path: Path, grading: Grading) -> Iterator[Mark]:
    """Soundness and completeness, on small boards."""
    return _grade(path, "verify", SMALL_SIDE, _small, grading)


def grade_vast(path: Path, grading: Grading) -> Iterator[Mark]:
    """Soundness and completeness, on vast boards."""
    return _grade(path, "verify", None, _vast, grading)


def grade_decoder(path: Path, grading: Grading) -> Iterator[Mark]:
    """Canonical strings, the other strings that decode, and those that do not."""
    return _grade(path, "decode", None, _spelling, grading)


def _small(request: Request) -> int | None:
    assert request.position is not None and request.mines is not None
    if max(len(request.position.instance.clues), len(request.mines)) > LONGEST_LIST:
        return None
    return int(expected_reply(request)["answer"] == "yes")


def _vast(request: Request) -> int | None:
    assert request.position is not None
    return _small(request) if max(request.position.instance[:2]) >= VAST_SIDE else None


def _spelling(request: Request) -> int | None:
    assert request.bits is not None
    if len(request.bits) > LONGEST_BITS:
        return None
    instance = decode(request.bits)
    return 2 if instance is None else int(encode(instance) != request.bits)


def _hello(op: str, max_side: int | None) -> Json:
    """Every term is given, so that a `CONTRACT` in the student's file excuses nothing."""
    terms: Json = {"reads": [], "assumes": [], "max_side": max_side}
    return {"name": "submission", "ops": [op], "per_op": {}, **terms}


@cache
def _parts(op: str, max_side: int | None, sorter: Sorter) -> list[list[Case]]:
    """The suite's cases for each mark. They are the same for every student."""
    contract = Contract.from_hello({"protocol": 1, **_hello(op, max_side)})
    parts: dict[int, list[Case]] = {}
    for case in default_cases(contract, seed=0):
        if contract.admits(case.request) and (part := sorter(case.request)) is not None:
            parts.setdefault(part, []).append(case._replace(follows=False))
    return [parts[part] for part in sorted(parts)]


def _grade(
    path: Path, op: str, max_side: int | None, sorter: Sorter, grading: Grading
) -> Iterator[Mark]:
    adapter = function_command(f"{path.absolute()}:{op}", _hello(op, max_side))
    command = [sys.executable, "-I", "-S", capped.__file__, *adapter]
    for cases in _parts(op, max_side, sorter):
        try:
            yield _mark(command, cases, grading)
        except InputError as error:
            headline, *errors = str(error).replace(str(path.absolute()), path.name).splitlines()
            cause = errors[-1].strip() if errors and errors[0].endswith("ends:") else headline
            raise InputError(f"the file does not load: {cause}") from None


def _mark(command: Sequence[str], cases: list[Case], grading: Grading) -> Mark:
    ends_at = time.monotonic() + TIMEOUTS_A_PART * grading.timeout

    def watch_the_clock(doing: str, done: int, _: int | None) -> None:
        if doing == "judging" and time.monotonic() >= ends_at:
            raise TimeoutError(f"only {done:,} of {len(cases):,} cases were answered in time")

    settings = Settings(
        timeout=grading.timeout, shrink=grading.shrink, fail_fast=True, confirm=False
    )
    try:
        report = run_cases(command, cases, settings, watch_the_clock)
    except TimeoutError as late:
        return Mark(False, str(late))
    for failure in report.failures:
        reason = " ".join(failure.reason.split()).replace("the solver", "your function")
        return Mark(False, reason, "\n".join(_counterexample(failure)))
    if report.judged < len(cases):
        return Mark(False, f"only {report.judged:,} of {len(cases):,} cases were answered in time")
    return Mark(True, f"{len(cases):,} cases")


def _counterexample(failure: Failure) -> Iterator[str]:
    """In a student's terms: a call to paste into Python, and nothing of the protocol."""
    if failure.board:
        yield failure.board
    for earlier in failure.before[-EARLIER_CALLS:]:
        yield f"after:  {_call(earlier)}"
    yield f"call:   {_call(failure.request)}"
    if failure.expected is not None:
        yield f"wanted: {_value(failure.expected)}"
    if failure.kind == Kind.WRONG_ANSWER and isinstance(failure.reply, dict):
        yield f"got:    {_value(failure.reply)}"
    if failure.request.op == "decode":  # For a verifier, the reason already says why.
        yield f"why:    {failure.proof}"
    yield from map(abridged, failure.stderr.splitlines()[-PRINTED_LINES:])


def _call(request: Request) -> str:
    if request.position is None:
        return f'decode("{request.bits}")'
    rows, cols, clues = request.position.instance
    return f"verify({dumps(rows)}, {dumps(cols)}, {_tuples(clues)}, {_tuples(request.mines)})"


def _value(reply: Json) -> str:
    if "answer" in reply:
        return str(reply["answer"] == "yes")
    match reply.get("instance"):
        case {"rows": rows, "cols": cols, "clues": clues}:
            return f"({dumps(rows)}, {dumps(cols)}, {_tuples(clues)})"
        case other:
            return "None" if other is None else dumps(other)


def _tuples(items: object) -> str:
    """A list of tuples as Python writes it, but for numbers of any length."""
    return "[" + dumps(items)[1:-1].replace("[", "(").replace("]", ")") + "]"
