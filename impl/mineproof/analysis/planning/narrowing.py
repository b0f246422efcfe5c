"""Settles cells that no single clue decides, and records the steps that prove them.

A settled cell cuts the links between its clues, and estimates of cost are wrong about a cell that
is certain but not settled.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mineproof.analysis.constraints import Clues, Constraints, offsets
from mineproof.base.deadline import Deadline

MOST_PROBED_CLUES = 30
FIRST_RING_CLUES = 12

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
        self._around = around = offsets(constraints.stride)
        self._nearby = sorted({first + second for first in around for second in around} - {0})

    def by_differences(self, keys: Iterable[int]) -> None:
        """Compares each of some clues with those that share two cells with it."""
        waiting = dict.fromkeys(keys)
        while waiting:
            if not len(waiting) % 4096:
                self.deadline.check("comparing clues")
            if step := self._compare(key := waiting.popitem()[0]):
                self.steps.append(step)
                waiting |= dict.fromkeys([key, *self._settle(step.literals)])

    def by_probing(self, keys: Iterable[int]) -> None:
        """Supposes each cell of some clues to be a mine, or safe, and follows single clues."""
        clues = self.constraints.clues
        waiting = dict.fromkeys(cell for key in keys if key in clues for cell in clues[key].cells)
        while waiting:
            if not len(waiting) % 1024:
                self.deadline.check("trying single cells")
            cell, _ = waiting.popitem()
            for literal in cell, -cell:
                if cell not in self.constraints.settled and (hints := self._fails(literal)):
                    for key in self._learn(Clause([-literal], hints)):
                        waiting |= dict.fromkeys(clues[key].cells)

    def _fails(self, literal: Literal) -> list[int] | None:
        """The clues that take a literal to a conflict, if a few of them do."""
        clues, supposed = self.constraints.clues, {abs(literal): literal > 0}
        hints: list[int] = []
        waiting = self._clues_beside(supposed)
        for key in waiting:
            need, cells = clues[key]
            left = []
            for cell in cells:
                if cell in supposed:
                    need -= supposed[cell]
                else:
                    left.append(cell)
            if not 0 <= need <= len(left):
                return [*hints, key]
            if left and need in (0, len(left)):
                hints.append(key)
                if len(hints) > MOST_PROBED_CLUES:
                    break
                supposed |= dict.fromkeys(left, need > 0)
                waiting += self._clues_beside(left)
        return None

    def _clues_beside(self, cells: Iterable[int]) -> list[int]:
        clues = self.constraints.clues
        return [key for cell in cells for offset in self._around if (key := cell + offset) in clues]

    def _compare(self, key: int) -> Difference | None:
        if key not in (clues := self.constraints.clues):
            return None
        need, own = clues[key].need, set(clues[key].cells)
        for other in [key + offset for offset in self._nearby if key + offset in clues]:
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

    def prove(self, literal: Literal) -> None:
        """Settles a cell if the clues imply it, trying those that are closest to it first.

        What follows from it by the cheaper methods is settled too, and then needs no SAT solver.
        """
        from mineproof.analysis.planning.learning import implying

        for keys in self._rings(abs(literal)):
            if clauses := implying(literal, keys, len(self.steps), self.deadline):
                changed = [key for clause in clauses for key in self._learn(Clause(*clause))]
                self.by_differences(changed)
                self.by_probing(changed)
                return

    def _rings(self, cell: int) -> Iterator[Clues]:
        """Ever more of the clues that are linked to a cell, and at last all of them."""
        clues, found = self.constraints.clues, Clues()
        rim, enough = [cell], FIRST_RING_CLUES
        while keys := sorted(set(self._clues_beside(rim)).difference(found)):
            if len(found) >= enough:
                yield dict(found)
                enough = 3 * len(found)
            found |= {key: clues[key] for key in keys}
            rim = [cell for key in keys for cell in clues[key].cells]
        yield found

    def _learn(self, clause: Clause) -> list[int]:
        """The checker propagates each claim once, and the same cells must be settled here."""
        self.steps.append(clause)
        settled = self.constraints.settled
        left = [lit for lit in clause.literals if settled.get(abs(lit)) != (lit < 0)]
        return self._settle(left) if len(left) == 1 else []

    def _settle(self, literals: list[Literal]) -> list[int]:
        """Returns the clues that have changed, and still have undecided cells."""
        cells = {abs(literal): literal > 0 for literal in literals}
        return self._clues_beside(self.constraints.settle(cells))


def _only_in(mines: list[int], safe: list[int]) -> list[Literal]:
    """The cells that are only in the first list are mines, and those only in the second safe."""
    literals = [cell for cell in mines if cell not in safe]
    return literals + [-cell for cell in safe if cell not in mines]
