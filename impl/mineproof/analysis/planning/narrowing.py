"""Settles cells that no single clue decides, and records the steps that prove them.

A settled cell cuts the links between its clues, and estimates of cost are wrong about a cell that
is certain but not settled.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mineproof.analysis.constraints import Clues, Constraints, offsets
from mineproof.base.deadline import Deadline

Literal = int
"""A cell's key if it is a mine, and the negative of that if it is safe."""


class Difference(NamedTuple):
    """One clue less another can be met in only one way, in which all the literals hold."""

    plus: int
    minus: int
    literals: list[Literal]


class Clause(NamedTuple):
    """One of the literals holds."""

    literals: list[Literal]
    hints: list[int]
    """The keys of clues; and for the step at index `n`, the number `-1 - n`."""


Step = Difference | Clause


class Narrowing:
    """Settles cells of some constraints. Only with `proving` are all the `steps` recorded."""

    def __init__(self, constraints: Constraints, deadline: Deadline, *, proving: bool) -> None:
        self.constraints, self.deadline, self._proving = constraints, deadline, proving
        self.steps: list[Step] = []

    def by_differences(self, keys: Clues) -> None:
        """Compares each of some clues with those that share two cells with it."""
        clues, around = self.constraints.clues, offsets(self.constraints.stride)
        nearby = sorted({first + second for first in around for second in around} - {0})
        waiting = dict.fromkeys(reversed(keys))
        while waiting:
            if not len(waiting) % 4096:
                self.deadline.check("comparing clues")
            if (key := waiting.popitem()[0]) in clues and (step := self._compare(key, nearby)):
                self.steps.append(step)
                waiting[key] = None
                for cell in self._settle(step.literals):
                    waiting |= {cell + offset: None for offset in around if cell + offset in clues}

    def _compare(self, key: int, nearby: list[int]) -> Difference | None:
        clues = self.constraints.clues
        need, own = clues[key].need, set(clues[key].cells)
        for other in [key + offset for offset in nearby if key + offset in clues]:
            its_need, cells = clues[other]
            if (shared := len(own.intersection(cells))) < 2 or len(own) == shared == len(cells):
                continue
            if need - its_need == len(own) - shared:
                return Difference(key, other, _only_in(clues[key].cells, cells))
            if its_need - need == len(cells) - shared:
                return Difference(other, key, _only_in(cells, clues[key].cells))
        return None

    def by_search(self, keys: Clues) -> None:
        """Asks a SAT solver about the cells of some clues, one window at a time."""
        from mineproof.analysis.windows import FREE_SIDE, examine_free, windows

        constraints, deadline = self.constraints, self.deadline
        for window in windows(keys, constraints.stride, FREE_SIDE, deadline):
            deadline.check(f"searching for certain cells: {len(constraints.settled):,} found")
            found = examine_free(constraints.clues, window, deadline)
            if not self._proving:
                constraints.settle(found)
            for cell, is_mine in found.items():
                if cell not in constraints.settled:
                    self.prove(cell if is_mine else -cell)

    def prove(self, literal: Literal) -> bool:
        """Settles a cell if the clues imply it, trying those that are closest to it first."""
        from mineproof.analysis.planning.learning import implying

        for keys in self._rings(abs(literal)):
            clauses = implying(literal, keys, len(self.steps), self.deadline)
            if clauses is not None:
                for literals, hints in clauses:
                    self._learn(Clause(literals, hints))
                return True
        return False

    def _rings(self, cell: int) -> Iterator[Clues]:
        """Ever more of the clues that are linked to a cell, and at last all of them."""
        clues, around = self.constraints.clues, offsets(self.constraints.stride)
        found: Clues = {}
        rim, enough = {cell}, 12
        while (
            keys := {key for cell in rim for step in around if (key := cell + step) in clues}
            - found.keys()
        ):
            if len(found) >= enough:
                yield dict(found)
                enough = 3 * len(found)
            found |= {key: clues[key] for key in sorted(keys)}
            rim = {cell for key in keys for cell in clues[key].cells}
        yield found

    def _learn(self, clause: Clause) -> None:
        """The checker propagates each claim once, and the same cells must be settled here."""
        self.steps.append(clause)
        settled = self.constraints.settled
        left = [lit for lit in clause.literals if settled.get(abs(lit)) != (lit < 0)]
        if len(left) == 1:
            self._settle(left)

    def _settle(self, literals: list[Literal]) -> dict[int, bool]:
        return self.constraints.settle({abs(literal): literal > 0 for literal in literals})


def _only_in(mines: list[int], safe: list[int]) -> list[Literal]:
    """The cells that are only in the first list are mines, and those only in the second safe."""
    literals = [cell for cell in mines if cell not in safe]
    return literals + [-cell for cell in safe if cell not in mines]
