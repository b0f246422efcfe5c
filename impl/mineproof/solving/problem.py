"""What the search methods are given, and what they hand back."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from mineproof.solving.native import Row
from mineproof.solving.system import Integers, distinct_cells

T = TypeVar("T")

Clause = Sequence[int]

DENIAL = -1
"""In a hint, the denial of the lemma being proved."""

Hint = int | list[tuple[int, int]]
"""A fact, or a sum of `(fact, factor)`. Facts count from 0: rows, then the total, then lemmas."""


@dataclass(frozen=True, eq=False)
class Problem:
    """What propagation leaves, or a part of it. Row `r` is what is left of `equations[r]`.

    It says that the cells in `slots[r]` hold `counts[r]` mines. A solver pays for every number up
    to the last, so the same cells are also numbered from 1 without gaps, as *variables*.
    """

    slots: Integers
    counts: Integers
    equations: Integers
    places: Integers
    """Where the rows' clues lie: all the places down, and all the places across."""
    total: tuple[int, int] | None = None
    """The least and the most of the variables that may be mines."""

    def __len__(self) -> int:
        return len(self.counts)

    def part(self, rows: Integers) -> "Problem":
        """Some of the rows, without the total."""
        return Problem(
            self.slots[rows], self.counts[rows], self.equations[rows], self.places[:, rows]
        )

    @cached_property
    def cells(self) -> Integers:
        """The cell behind each variable, after a 0 for no variable."""
        size = int(self.slots.max(initial=0)) + 1
        if size < 50 * self.slots.size:
            return np.append(0, distinct_cells(self.slots, size))
        return np.unique(np.append(0, self.slots))

    @property
    def variables(self) -> int:
        """How many there are."""
        return len(self.cells) - 1

    @cached_property
    def members(self) -> Integers:
        """The slots, with variables in the place of cells."""
        variable = np.empty(self.cells[-1] + 1, np.int32)
        variable[self.cells] = np.arange(len(self.cells))
        return variable.take(self.slots)

    @cached_property
    def rows(self) -> list[Row]:
        """The rows over variables, as lists."""
        return as_rows(self.members, self.counts)

    def mines(self, model: Sequence[int]) -> "Mines":
        """The mines of a solver's model, which has the true literal of each variable in turn."""
        return self.cells[1 : len(model) + 1][np.array(model, np.int64) > 0]

    def shortfall(self, mines: int) -> int:
        """How many more mines the total needs than these; negative if they are too many."""
        low, high = self.total or (mines, mines)
        return min(max(mines, low), high) - mines


def as_rows(slots: Integers, counts: Integers) -> list[Row]:
    """Each line of `slots` without its zeros, and its count."""
    filled = slots != 0
    flat, ends = slots[filled].tolist(), filled.sum(axis=1).cumsum().tolist()
    members = [flat[start:end] for start, end in pairwise([0, *ends])]
    return list(zip(members, counts.tolist(), strict=True))


def clauses(row: Row) -> Iterable[Clause]:
    """A row as clauses, with no new variables: not too many mines, and not too few."""
    literals, count = row
    too_many = combinations([-literal for literal in literals], max(count + 1, 0))
    return chain(too_many, combinations(literals, max(len(literals) - count + 1, 0)))


class Lemma(NamedTuple):
    """A clause if `bound` is `None`; else `sum(weight * variable) >= bound`."""

    variables: Sequence[int]
    hints: Sequence[Hint]
    weights: Sequence[int] = ()
    bound: int | None = None


class Proof:
    """Lemmas about a problem, in the order proved. A refutation ends with the empty clause."""

    def __init__(self, problem: Problem) -> None:
        self.cells, self.equations = problem.cells, problem.equations
        self.total_fact = len(problem)
        """How hints cite the total."""
        self.lemmas: list[Lemma] = []

    def add(self, lemma: Lemma) -> int:
        """Appends a lemma, and returns the number by which hints cite it."""
        self.lemmas.append(lemma)
        return self.total_fact + len(self.lemmas)

    def conclude(self, *hints: Hint) -> "Proof":
        """Ends the proof with hints that reach a conflict by themselves."""
        self.add(Lemma((), hints))
        return self


Mines = Integers
"""The cells of a problem that hold mines."""

Outcome = Mines | Proof

Work = Generator[int, None, T]
"""A computation that pauses often. At each pause it yields the work done since the last one.

Work is counted, never timed, so that a race always ends alike. A unit is about a microsecond.
"""

Search = Work[Outcome | None]
"""A method at work. It returns `None` if it is no use."""
