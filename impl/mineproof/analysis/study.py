"""Chooses the method for one position: a quick count, then narrowing, then a long count or search.

Everything here raises `Contradiction`, `OutOfReach`, `OutOfTime` or `Concluded` where it has no
result. `answers.py` turns those into values.
"""

from contextlib import suppress

from mineproof.analysis import checked, limits
from mineproof.analysis.census import Census
from mineproof.analysis.frontier import NEAR, find_frontier
from mineproof.analysis.results import Inference
from mineproof.analysis.sweep import TooWide
from mineproof.base.deadline import Deadline
from mineproof.base.jsontext import collector_paused
from mineproof.solving.answers import No
from mineproof_spec import Position


class Study:
    """The work on one position. Each certain cell that it finds makes later counts narrower."""

    def __init__(self, position: Position, deadline: Deadline) -> None:
        self.position, self.deadline = position, deadline
        self._frontier = find_frontier(position, deadline)
        self._settled: dict[int, bool] = {}
        self._narrowed = False

    def census(self, *, shares: bool, effort: limits.Effort = limits.FULL) -> Census:
        """Counts, narrowing the frontier first if a quick count is too wide."""
        if not self._narrowed:
            with suppress(TooWide):
                return self._census(shares, limits.QUICK)
            self._narrow()
            if effort == limits.FULL:
                with suppress(TooWide):
                    return self._census(shares, limits.QUICK)
                self._look_for_refutation()
        return self._census(shares, effort)

    def _census(self, shares: bool, effort: limits.Effort) -> Census:
        with collector_paused():  # A count makes millions of containers, and no cycles.
            return Census(self._frontier, self.deadline, shares=shares, effort=effort)

    def _look_for_refutation(self) -> None:
        """Parity can refute at once a board that no sweep can cross."""
        with suppress(checked.NotAtAGlance):
            if isinstance(answer := checked.glance(self.position, self.deadline), No):
                raise checked.Concluded(answer)

    def _narrow(self) -> None:
        from mineproof.analysis.windows import local_certainties

        if not self._narrowed:
            self._narrowed = True
            self._settle(local_certainties(self._frontier, self.deadline))

    def _settle(self, cells: dict[int, bool]) -> None:
        self._settled |= cells
        self._frontier = find_frontier(self.position, self.deadline, self._settled)

    def search(self) -> Inference:
        """The certain cells of a board on which a quick count has failed."""
        from mineproof.analysis.search import Search

        self._narrow()
        solution = checked.solution(self.position, self.deadline)
        search = Search(self.position, self._frontier, solution, self.deadline)
        search.ask_easy_questions()
        with suppress(checked.NotAtAGlance):
            return search.finish(checked.glance)
        # What is hard for search, such as a total near its least, may be easy to count.
        with suppress(limits.OutOfReach):
            return self._census(True, limits.PATIENT).chances().inference()
        return search.finish(checked.decide)

    def learn(self, inference: Inference) -> None:
        """Takes the certain cells out of the frontier."""
        key, marks = self._frontier.key, self._frontier.marks
        cells = dict.fromkeys(inference.safe, False) | dict.fromkeys(inference.mines, True)
        self._settle({key(cell): mine for cell, mine in cells.items() if marks[key(cell)] == NEAR})
