"""Puts cases to a student's functions, turns the faults into marks, and shrinks them.

The cases of all the marks go to one process, mixed, so that their order gives no answer away.
"""

import hashlib
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple, Protocol

from mineproof.base.deadline import OutOfTime
from mineproof.base.terminal import plural, shortened
from mineproof.errors import InputError
from mineproof.teaching.exercises.marks import Grading, Mark
from mineproof.teaching.exercises.running.program import Program

TIMEOUTS_AN_EXERCISE = 12
"""All the cases of an exercise together may take this many times as long as one call may."""
LONGEST_LINE, LONGEST_SLOW_LINE = 2000, 160


class Fault(NamedTuple):
    parts: tuple[str, ...]
    """The marks that it costs."""
    reason: str
    lines: Sequence[str]
    """The counterexample."""
    slow: bool = False
    """It shows only on long inputs or after long waits, so it is not shrunk."""


class Case(Protocol):
    @property
    def parts(self) -> tuple[str, ...]:
        """The marks that it counts towards."""

    def faults(self, program: Program) -> Iterator[Fault]:
        """Calls the student's functions, and judges what they return."""

    def smaller(self) -> Iterator["Case"]:
        """Cases that are like this one, and smaller."""


def dice_for(seed: str, purpose: str) -> Random:
    """The seed is hashed, so that no number of cases tells what it is."""
    return Random(hashlib.sha256(f"{purpose}:{seed}".encode(errors="backslashreplace")).digest())


def run_trial(
    path: Path, parts: Sequence[str], cases: Sequence[Case], grading: Grading
) -> list[Mark]:
    """A mark for each part, which its first fault loses."""
    program = Program(path, grading)
    try:
        marks, found = _run_cases(program, parts, cases)
        if grading.shrink:
            shrunk: dict[int, Fault] = {}
            for part, (case, fault) in found.items():
                if id(fault) not in shrunk or part not in shrunk[id(fault)].parts:
                    shrunk[id(fault)] = _shrink(program, part, case, fault)
                marks[part] = _lost(shrunk[id(fault)])
    finally:
        program.stop()
    return [marks[part] for part in parts]


def _run_cases(
    program: Program, parts: Sequence[str], cases: Sequence[Case]
) -> tuple[dict[str, Mark], dict[str, tuple[Case, Fault]]]:
    allowed = TIMEOUTS_AN_EXERCISE * program.grading.timeout
    ends_at = time.monotonic() + allowed
    marks: dict[str, Mark] = {}
    found: dict[str, tuple[Case, Fault]] = {}
    for done, case in enumerate(cases):
        if all(part in marks for part in case.parts):
            continue
        if time.monotonic() > ends_at:
            late = Mark(False, f"only {done:,} of {len(cases):,} cases were done in {allowed:g} s")
            marks = {part: late for rest in cases[done:] for part in rest.parts} | marks
            break
        try:
            for fault in case.faults(program):
                for part in set(fault.parts).difference(found):
                    found[part], marks[part] = (case, fault), _lost(fault)
        except OutOfTime:
            gave_up = Mark(None, "the grader could not solve a result in time; make it smaller")
            marks = dict.fromkeys(case.parts, gave_up) | marks
    counts = Counter(part for case in cases for part in case.parts)
    passed = {part: Mark(True, plural(counts[part], "case")) for part in parts}
    return passed | marks, {part: found[part] for part in parts if part in found}


def _lost(fault: Fault) -> Mark:
    """A slow call was not shrunk, and its size matters more than its arguments."""
    longest = LONGEST_SLOW_LINE if fault.slow else LONGEST_LINE
    lines = (line for text in fault.lines for line in text.split("\n"))
    return Mark(False, fault.reason, "\n".join(shortened(line, longest) for line in lines))


def _shrink(program: Program, part: str, case: Case, fault: Fault) -> Fault:
    """Takes the first smaller case that costs the same mark, again and again, for a while."""
    if fault.slow:
        return fault

    def fault_of(tried: Case) -> Fault | None:
        return next((each for each in tried.faults(program) if part in each.parts), None)

    ends_at = time.monotonic() + program.grading.timeout
    with suppress(OutOfTime, InputError):
        candidates = case.smaller()
        while (tried := next(candidates, None)) is not None and time.monotonic() < ends_at:
            if part in tried.parts and (smaller := fault_of(tried)) and not smaller.slow:
                case, fault, candidates = tried, smaller, tried.smaller()
        program.stop()
        if fault_of(case) is None:
            hint = "This went right in a new process. Is something kept from earlier calls?"
            return fault._replace(lines=[*fault.lines, hint])
    return fault


def call_text(name: str, arguments: Mapping[str, object]) -> str:
    """A call that can be pasted into Python."""
    return f"{name}({', '.join(map(python_text, arguments.values()))})"


def python_text(value: object) -> str:
    """A value as a student would type it, with `2**64 + 1` for a number near a power of two."""
    if type(value) is int and value > 2**20:
        power = (value + value // 2).bit_length() - 1
        if abs(rest := value - 2**power) < 1000:
            return f"2**{power} {'-' if rest < 0 else '+'} {abs(rest)}".removesuffix(" + 0")
    if isinstance(value, list):
        return f"[{_joined(value)}]"
    if isinstance(value, tuple):
        return f"({_joined(value)})"
    if isinstance(value, set):
        return f"{{{_joined(sorted(value))}}}" if value else "set()"
    return repr(value)


def _joined(items: Iterable[object]) -> str:
    return ", ".join(map(python_text, items))
