"""Minicard, a search with native cardinality constraints. It is fast, but leaves no proof.

PySAT's public wrappers cost more than the solving on easy boards, and importing them costs more
than a small board does. So its private calls are used if they pass a check, and else the public.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from operator import neg
from types import SimpleNamespace
from typing import Any, Self

Row = tuple[list[int], int]
"""Some literals, and how many of them are true. `v` says that variable `v` is a mine, `-v` not."""

PYTHON_HANDLES_SIGNALS = 0
"""PySAT's own handler for Ctrl-C would leave the signal blocked."""
UNLIMITED = 2**31 - 1
"""The largest budget that PySAT takes on Windows."""


class Minicard:
    """One solver, for the length of a `with` block."""

    def __init__(self, calls: Any = None) -> None:
        self._calls = calls or working_calls()

    def __enter__(self) -> Self:
        self._solver = self._calls.minicard_new()
        return self

    def __exit__(self, *_: object) -> None:
        self._calls.minicard_del(self._solver)

    def add_rows(self, rows: Iterable[Row]) -> None:
        """Requires each row to hold."""
        solver, at_most = self._solver, self._calls.minicard_add_am
        for literals, count in rows:
            at_most(solver, literals, count)
            at_most(solver, map(neg, literals), len(literals) - count)

    def add_range(self, literals: Sequence[int], low: int, high: int) -> None:
        """Requires from `low` to `high` of the literals to be true."""
        if max(low, 0) > min(high, len(literals)):
            self._calls.minicard_add_cl(self._solver, [])
        self._calls.minicard_add_am(self._solver, literals, high)
        self._calls.minicard_add_am(self._solver, map(neg, literals), len(literals) - low)

    def solve(
        self,
        conflicts: int = UNLIMITED,
        assumptions: Sequence[int] = (),
        propagations: int = UNLIMITED,
    ) -> bool | None:
        """Whether the constraints can be met, or `None` after so many conflicts or propagations."""
        self._calls.minicard_cbudget(self._solver, conflicts)
        self._calls.minicard_pbudget(self._solver, propagations)
        answer: bool | None = self._calls.minicard_solve_lim(
            self._solver, assumptions, PYTHON_HANDLES_SIGNALS, 0
        )
        return answer

    def propagations(self) -> int:
        """How many the solver has made so far."""
        return int(self._calls.minicard_acc_stats(self._solver)["propagations"])

    def model(self) -> list[int]:
        """After a yes, the true literal of each variable in turn."""
        return self._calls.minicard_model(self._solver) or []

    def blamed(self) -> list[int]:
        """After a no, the assumptions that it rests on."""
        return self._calls.minicard_core(self._solver) or []

    def most_active(self, variables: int) -> int:
        """The one of the first so many variables that recent conflicts were most about."""
        activities = list(self._calls.minicard_getacts(self._solver, range(1, variables + 1)))
        return activities.index(max(activities)) + 1


@cache
def working_calls() -> Any:
    """PySAT's private module, if each of its calls does as expected; else the public calls."""
    try:
        private = import_module("pysolvers")
        with Minicard(private) as solver:
            solver.add_rows([([1, 2], 1)])
            found: list[object] = [solver.solve(9, [-1]), solver.model(), solver.solve(9, [1, 2])]
            found += [len(solver.blamed()), solver.most_active(1), solver.propagations() > 0]
            solver.add_range([1], 1, 0)
            if [*found, solver.solve()] == [True, [-1, 2], False, 2, 1, True, False]:
                return private
    except Exception:  # Any failure means the same: this is not the PySAT that we know.
        pass
    return public_calls()


def public_calls() -> Any:
    """The public methods, under the names of the private calls."""
    from pysat.solvers import Minicard as Public

    return SimpleNamespace(
        minicard_new=Public,
        minicard_del=Public.delete,
        minicard_add_am=lambda solver, literals, most: solver.add_atmost(list(literals), most),
        minicard_add_cl=Public.add_clause,
        minicard_cbudget=Public.conf_budget,
        minicard_pbudget=Public.prop_budget,
        # A solver that expects an interruption leaves signals to Python.
        minicard_solve_lim=lambda solver, held, *_: solver.solve_limited(held, True),
        minicard_acc_stats=Public.accum_stats,
        minicard_model=Public.get_model,
        minicard_core=Public.get_core,
        minicard_getacts=lambda solver, variables: solver.get_activities(variables).values(),
    )
