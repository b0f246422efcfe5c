"""The linear relaxation, in which a cell may hold a fraction of a mine. HiGHS solves it.

Floats only suggest. Every lemma is worked out again in integers before it is used.
"""

from collections.abc import Generator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mineproof.solving.problem import Problem, Work

Floats = NDArray[np.float64]

WORK_PER_TURN = 200_000
SCALES = (1, 2, 12, 2**10, 2**20, 2**40)
"""Multipliers are rounded after scaling. Small scales give proofs that people can read."""


class Constraint(NamedTuple):
    """`low <= sum(weight * variable) <= high`, which hints cite as `fact`."""

    fact: int
    terms: Mapping[int, int]
    low: int
    high: int


def combine(
    constraints: list[Constraint], factors: Mapping[int, int]
) -> tuple[dict[int, int], int]:
    """Adds up constraints by index, as the checker does: the terms, and their lower bound."""
    terms: dict[int, int] = {}
    low = 0
    for index, factor in factors.items():
        constraint = constraints[index]
        low += factor * (constraint.low if factor > 0 else constraint.high)
        for variable, weight in constraint.terms.items():
            terms[variable] = terms.get(variable, 0) + factor * weight
    return terms, low


def rounded(multipliers: Floats, scale: float) -> dict[int, int]:
    """The multipliers that are not 0 once scaled and rounded, by index."""
    whole = np.rint(multipliers * scale)
    indices = whole.nonzero()[0]
    return dict(zip(indices.tolist(), map(int, whole[indices].tolist()), strict=True))


class Relaxation:
    """A problem's constraints, with some variables fixed."""

    def __init__(self, problem: Problem, cost: int) -> None:
        """Each mine costs `cost`, and the cheapest solution is sought."""
        import highspy

        self._statuses = highspy.HighsModelStatus
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")  # it would hide the duals and the basis
        size = problem.variables
        self._highs.addVars(size, np.zeros(size), np.ones(size))
        self._highs.changeColsCost(
            size, np.arange(size, dtype=np.int32), np.full(size, float(cost))
        )
        self.constraints: list[Constraint] = []
        self.fixed: dict[int, int] = {}
        rows = enumerate(problem.rows)
        self.add([Constraint(n, dict.fromkeys(row, 1), count, count) for n, (row, count) in rows])
        if problem.total is not None:
            everything = dict.fromkeys(range(1, size + 1), 1)
            self.add([Constraint(len(problem), everything, *problem.total)])

    def add(self, constraints: list[Constraint]) -> None:
        """Adds constraints."""
        self.constraints += constraints
        starts = np.cumsum([0] + [len(each.terms) for each in constraints], dtype=np.int32)
        self._highs.addRows(
            len(constraints),
            np.array([each.low for each in constraints], float),
            np.array([each.high for each in constraints], float),
            int(starts[-1]),
            starts[:-1],
            np.array([variable - 1 for each in constraints for variable in each.terms], np.int32),
            np.array([weight for each in constraints for weight in each.terms.values()], float),
        )

    def fix(self, variable: int, value: int) -> None:
        """Supposes that a variable has a value."""
        self.fixed[variable] = value
        self._highs.changeColBounds(variable - 1, value, value)

    def free(self, variable: int) -> None:
        """Takes that back."""
        del self.fixed[variable]
        self._highs.changeColBounds(variable - 1, 0, 1)

    def solve(self) -> Work[Floats | None]:
        """The best point, whose entry `v - 1` is variable `v`, or `None` if none was found."""
        size = len(self.constraints)
        per_iteration = 10 + size // 30
        self._highs.setOptionValue("simplex_iteration_limit", WORK_PER_TURN // per_iteration + 100)
        while True:
            self._highs.run()
            status = self._highs.getModelStatus()
            yield 200 + size + per_iteration * self._highs.getInfo().simplex_iteration_count
            if status == self._statuses.kOptimal:
                return np.array(self._highs.getSolution().col_value)
            if status != self._statuses.kIterationLimit:
                return None

    def contradiction(self) -> tuple[list[tuple[int, int]], list[int]] | None:
        """With no point: a sum of facts that cannot hold, and the fixed variables to blame."""
        _, found, ray = self._highs.getDualRay()
        if not found or not (sizes := np.abs(ray[np.abs(ray) > 1e-7])).size:
            return None
        for scale in SCALES:
            factors = rounded(ray, scale / sizes.min())
            terms, low = combine(self.constraints, factors)
            blamed = [v for v, value in self.fixed.items() if terms.get(v, 0) * (2 * value - 1) < 0]
            most = sum(w for w in terms.values() if w > 0) - sum(abs(terms[v]) for v in blamed)
            if most < low:
                return [(self.constraints[n].fact, factor) for n, factor in factors.items()], blamed
        return None

    def tableau_rows(self, point: Floats) -> Generator[Floats, None, None]:
        """For each fractional variable, the multipliers of the sum that isolates it."""
        _, basic = self._highs.getBasicVariables()
        for place in np.flatnonzero((basic >= 0) & is_fractional(point)[np.maximum(basic, 0)]):
            yield self._highs.getBasisInverseRow(int(place))[1]


def is_fractional(point: Floats) -> NDArray[np.bool_]:
    """Which variables hold neither a whole mine nor none."""
    return np.abs(point - np.rint(point)) > 1e-6
