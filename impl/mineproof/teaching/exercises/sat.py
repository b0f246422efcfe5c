"""A small SAT solver that learns clauses, for graders that have the standard library alone.

A variable is any positive integer, and a literal is a variable or its negative.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush

from mineproof.base.deadline import Deadline


class Solver:
    """Finds assignments of one formula, and keeps what it learns for the next search."""

    def __init__(self, clauses: Iterable[Iterable[int]]) -> None:
        self._watching: dict[int, list[list[int]]] = defaultdict(list)
        """The clauses that have a literal among their first two."""
        self._units: list[int] = []
        self._variables: dict[int, int] = {}
        """Each variable, with the last conflict that it took part in."""
        self._conflicts, self._refuted = 0, False
        for clause in clauses:
            literals = list(dict.fromkeys(clause))
            self._variables.update(dict.fromkeys(map(abs, literals), 0))
            self._add(literals)

    def solve(self, deadline: Deadline, guess: Callable[[], bool] = bool) -> set[int] | None:
        """The true variables of a satisfying assignment, if there is one, or `OutOfTime`.

        `guess` gives the value to try first for a variable that nothing forces.
        """
        self._trail: list[int] = []
        self._levels: dict[int, int] = {}
        """Each true literal, with the number of guesses that stood when it became true."""
        self._reasons: dict[int, list[int]] = {}
        self._level = self._propagated = 0
        self._queue = [(-conflict, variable) for variable, conflict in self._variables.items()]
        heapify(self._queue)
        for unit in self._units:
            self._refuted |= -unit in self._levels
            if unit not in self._levels:
                self._set(unit, [])
        while not self._refuted:
            deadline.check()
            if (conflict := self._propagate()) is not None:
                self._learn(conflict)
            elif (variable := self._next_variable()) is not None:
                self._level += 1
                self._set(variable if guess() else -variable, [])
            else:
                return {literal for literal in self._trail if literal > 0}
        return None

    def _add(self, clause: list[int]) -> None:
        if len(clause) > 1:
            self._watching[clause[0]].append(clause)
            self._watching[clause[1]].append(clause)
        elif clause:
            self._units.append(clause[0])
        else:
            self._refuted = True

    def _set(self, literal: int, reason: list[int]) -> None:
        self._trail.append(literal)
        self._levels[literal], self._reasons[literal] = self._level, reason

    def _next_variable(self) -> int | None:
        """The variable with no value that was last in a conflict."""
        while self._queue:
            _, variable = heappop(self._queue)
            if variable not in self._levels and -variable not in self._levels:
                return variable
        return None

    def _propagate(self) -> list[int] | None:
        """Sets every literal that is the last hope of a clause. Returns a clause that has none."""
        true = self._levels
        while self._propagated < len(self._trail):
            false = -self._trail[self._propagated]
            self._propagated += 1
            clauses, self._watching[false] = self._watching[false], []
            for place, clause in enumerate(clauses):
                if clause[0] == false:
                    clause[0], clause[1] = clause[1], false
                if clause[0] not in true:
                    for other in range(2, len(clause)):
                        if -clause[other] not in true:
                            clause[1], clause[other] = clause[other], false
                            break
                    else:
                        if -clause[0] in true:
                            self._watching[false] += clauses[place:]
                            return clause
                        self._set(clause[0], clause)
                self._watching[clause[1]].append(clause)
        return None

    def _learn(self, conflict: list[int]) -> None:
        """Resolves until one literal of the last guess's level is left, and goes back to set it."""
        if self._level == 0:
            self._refuted = True
            return
        self._conflicts += 1
        causes = {-literal for literal in conflict}
        for last in reversed(self._trail):
            if last in causes:
                self._variables[abs(last)] = self._conflicts
                causes.remove(last)
                if all(self._levels[cause] < self._level for cause in causes):
                    break
                causes.update(-literal for literal in self._reasons[last] if literal != last)
        earlier = sorted(causes, key=self._levels.__getitem__, reverse=True)
        self._variables.update(dict.fromkeys(map(abs, earlier), self._conflicts))
        self._level = self._levels[earlier[0]] if earlier else 0
        while self._trail and self._levels[self._trail[-1]] > self._level:
            del self._levels[undone := self._trail.pop()]
            heappush(self._queue, (-self._variables[abs(undone)], abs(undone)))
        self._propagated = len(self._trail)
        learnt = [-cause for cause in (last, *earlier)]
        self._add(learnt)
        self._set(-last, learnt)
