"""SAT solvers that can say why there is no solution.

CaDiCaL says so in LRAT, which only PySAT's private calls can ask for. If those fail a check,
Glucose is used through the public ones, and the hints that its proof lacks are worked out here.
"""

import ctypes
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import count, filterfalse
from typing import Any, NamedTuple, Self

from mineproof.solving.native import PYTHON_HANDLES_SIGNALS
from mineproof.solving.problem import Clause, Work

CADICAL_OPTIONS = {"lrat": 1, "binary": 0}
LINES_PER_TURN = 2000


class Trace(NamedTuple):
    """The part of a solver's reasoning that the empty clause needs. Each clause has a name."""

    given: dict[int, int]
    """The place of each given clause among those that the solver had."""
    learnt: list[tuple[int, Clause, list[int]]]
    """In order, each learnt clause, with its name before it and the names of its hints after."""


class Cadical:
    """CaDiCaL, for the length of a `with` block."""

    def __enter__(self) -> Self:
        self._calls: Any = import_module("pysolvers")
        self._solver, self._given = self._calls.cadical195_new(), 0
        for option, value in CADICAL_OPTIONS.items():  # They must be set before the log is.
            self._calls.cadical195_set(self._solver, option, value)
        self._log = tempfile.TemporaryFile()
        self._descriptor = os.dup(self._log.fileno())
        self._stream = self._calls.cadical195_tracepr(self._solver, self._descriptor)
        return self

    def __exit__(self, *_: object) -> None:
        self._calls.cadical195_del(self._solver, self._descriptor)
        with self._log, suppress(OSError):  # A later PySAT may have closed the stream itself.
            if os.path.sameopenfile(self._descriptor, self._log.fileno()):
                close_stream(self._stream)

    def add(self, clauses: Sequence[Clause]) -> None:
        """Requires the clauses, none of which is empty, to hold."""
        solver, add = self._solver, self._calls.cadical195_add_cl
        for clause in clauses:
            add(solver, clause)
        self._given += len(clauses)

    def solve(self, conflicts: int) -> bool | None:
        """Whether the clauses can be met, or `None` after so many more conflicts."""
        self._calls.cadical195_cbudget(self._solver, conflicts)
        status = self._calls.cadical195_solve_lim(self._solver, [], PYTHON_HANDLES_SIGNALS)
        return None if status == 0 else bool(status > 0)

    def propagations(self) -> int:
        """How many the solver has made so far."""
        return int(self._calls.cadical195_acc_stats(self._solver)["propagations"])

    def model(self) -> list[int]:
        """After a yes, the true literal of each variable in turn."""
        return self._calls.cadical195_model(self._solver) or []

    def trace(self) -> Work[Trace]:
        """After a no, the reason."""
        self._calls.flushpr(self._stream)
        self._log.seek(0)
        lines: dict[int, bytes] = {}
        for line in self._log:
            name, _, rest = line.partition(b" ")
            if not rest.startswith(b"d"):
                lines[last := int(name)] = rest
                if rest.startswith(b"0 "):
                    break
                if len(lines) % LINES_PER_TURN == 0:
                    yield 0
        needed, learnt = {last}, list[tuple[int, Clause, list[int]]]()
        for number in reversed(lines):
            if number in needed:
                numbers = list(map(int, lines[number].split()))
                end = numbers.index(0)
                learnt.append((number, numbers[:end], hints := numbers[end + 1 : -1]))
                needed.update(hints)
                if len(learnt) % LINES_PER_TURN == 0:
                    yield 0
        # Given and learnt clauses share one counter, so the given have the names that are left.
        names = zip(filterfalse(lines.__contains__, count(1)), range(self._given), strict=False)
        return Trace({name: place for name, place in names if name in needed}, learnt[::-1])


def close_stream(capsule: object) -> None:
    """Closes the C stream that PySAT opens for a proof, unless the capsule will do so."""
    address, destructor, close = stream_calls()
    if not destructor(capsule):
        close(address(capsule, None))


@cache
def stream_calls() -> tuple[Any, Any, Any]:
    """`PyCapsule_GetPointer`, `PyCapsule_GetDestructor` and `fclose`."""
    pointer, capsule, python = ctypes.c_void_p, ctypes.py_object, ctypes.pythonapi
    library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    return (
        ctypes.PYFUNCTYPE(pointer, capsule, pointer)(("PyCapsule_GetPointer", python)),
        ctypes.PYFUNCTYPE(pointer, capsule)(("PyCapsule_GetDestructor", python)),
        ctypes.CFUNCTYPE(ctypes.c_int, pointer)(("fclose", library)),
    )


class Glucose:
    """The same through PySAT's public calls. Its long proofs are much slower to read."""

    def __enter__(self) -> Self:
        from pysat.solvers import Glucose4

        self._solver, self._clauses = Glucose4(with_proof=True), list[Clause]()
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()

    def add(self, clauses: Sequence[Clause]) -> None:
        """Requires the clauses, none of which is empty, to hold."""
        self._solver.append_formula(clauses)
        self._clauses += clauses

    def solve(self, conflicts: int) -> bool | None:
        """Whether the clauses can be met, or `None` after so many more conflicts."""
        self._solver.conf_budget(conflicts)
        answer: bool | None = self._solver.solve_limited(expect_interrupt=True)
        return answer

    def propagations(self) -> int:
        """How many the solver has made so far."""
        return int(self._solver.accum_stats()["propagations"])

    def model(self) -> list[int]:
        """After a yes, the true literal of each variable in turn."""
        return self._solver.get_model() or []

    def trace(self) -> Work[Trace]:
        """After a no, the reason. A clause's name is its place, given or learnt."""
        proof = (line.split()[:-1] for line in self._solver.get_proof() if line[0] != "d")
        clauses = [*self._clauses, *(list(map(int, line)) for line in proof), []]
        holding = defaultdict(list)
        for name, clause in enumerate(clauses):
            for literal in clause if len(set(clause)) > 1 else [0]:
                holding[literal].append(name)
        needed, learnt = {clauses.index([])}, []
        for name in reversed(range(len(self._clauses), len(clauses))):
            if name in needed:
                learnt.append((name, clauses[name], hints := hints_for(name, clauses, holding)))
                needed.update(hints)
                yield 0
        return Trace(
            {name: name for name in sorted(needed) if name < len(self._clauses)}, learnt[::-1]
        )


def hints_for(name: int, clauses: list[Clause], holding: dict[int, list[int]]) -> list[int]:
    """The earlier clauses that take a clause's denial to a conflict, by unit propagation.

    `holding` lists the clauses that hold each literal, and under 0 those with one literal at most.
    """
    false = [0, *clauses[name]]
    reasons: dict[int, int | None] = dict.fromkeys(false)

    def visits() -> Iterator[int]:
        for literal in false:  # The list grows as it is read.
            yield from (other for other in holding[literal] if other < name)

    for other in visits():
        left = set(clauses[other]).difference(reasons)
        if not left:
            break
        if len(left) == 1 and (forced := -left.pop()) not in reasons:
            reasons[forced] = other
            false.append(forced)
    hints, used = [other], set(clauses[other])
    for literal in reversed(false):
        if literal in used and (reason := reasons[literal]) is not None:
            hints.append(reason)
            used.update(clauses[reason])
    return hints[::-1]


@cache
def working_prover() -> type[Cadical | Glucose]:
    """CaDiCaL, if it proves a small formula as expected; else Glucose."""
    try:
        stream_calls()
        with Cadical() as solver:
            solver.add([(1, 2), (-1, 2), (1, -2)])
            found = [solver.solve(9), solver.model(), solver.propagations() >= 0]
            solver.add([(-1, -2)])
            found.append(solver.solve(9))
            next(solver.trace())
    except StopIteration as stop:
        given, learnt = stop.value
        if (found, len(given), learnt[-1][1]) == ([True, [1, 2], True, False], 4, []):
            return Cadical
    except Exception:  # Any failure means the same: this is not the PySAT that we know.
        pass
    return Glucose
