"""Chooses the method for one position: a count, the possible numbers of mines, or a search.

Everything here raises `Contradiction`, `OutOfReach`, `OutOfTime` or `Concluded` where it has no
result. `answers.py` turns those into values.
"""

from contextlib import suppress
from functools import partial

from mineproof.analysis import checked, limits
from mineproof.analysis.census import Census
from mineproof.analysis.counter import Counter
from mineproof.analysis.frontier import find_frontier
from mineproof.analysis.planning.narrowing import Narrowing
from mineproof.analysis.planning.pieces import Use
from mineproof.analysis.results import Inference
from mineproof.analysis.supports import Possibilities, TreeSupport, certain_cells
from mineproof.analysis.tallies import TreeTally, tree_of
from mineproof.base.deadline import Deadline
from mineproof.base.jsontext import collector_paused
from mineproof.errors import InternalFault
from mineproof.solving.answers import No
from mineproof_spec import Position


class Study:
    """The work on one position. Each certain cell that it finds makes later counts narrower."""

    def __init__(self, position: Position, deadline: Deadline) -> None:
        self.position, self.deadline = position, deadline
        self._has_witness = False
        with collector_paused():  # A count makes millions of containers, and no cycles.
            self._frontier = find_frontier(position, deadline)
            self._counter = Counter(self._frontier, deadline)

    def census(self, *, shares: bool, effort: limits.Effort = limits.FULL) -> Census:
        """Counts. `shares` says that the chances will be asked for."""
        counter, by_mines = self._counter, self.position.total is not None
        use = Use(by_mines=by_mines, shares=shares)
        with collector_paused():
            refute = partial(checked.look_for_refutation, self.position, self.deadline)
            plans = counter.plans(effort, use, refute if effort == limits.FULL else None)
            budget = counter.budget(effort)
            return Census(self._frontier, counter.tallies(plans, budget, keep=shares), budget)

    def infer(self) -> Inference:
        """The certain cells."""
        with suppress(limits.OutOfReach):
            return self._infer_along_trees(limits.QUICK)
        return self.search()

    def _infer_along_trees(self, effort: limits.Effort) -> Inference:
        counter = self._counter
        with collector_paused():
            plans = counter.plans(effort, Use(by_mines=False, shares=True))
            budget, parts = counter.budget(effort), list[Possibilities](counter.sweeps)
            for component, postfix, _ in plans:
                tree = tree_of(component, postfix, budget)
                if self.position.total is None:
                    parts.append(TreeTally(component, tree, budget, by_mines=False, keep=True))
                else:
                    parts.append(TreeSupport(tree, budget))
            return certain_cells(self._frontier, parts, self.deadline)

    def search(self) -> Inference:
        """The certain cells of a board on which a quick count has failed."""
        from mineproof.analysis.search import Search

        solution = checked.solution(self.position, self.deadline)
        self._has_witness = True
        narrowing = Narrowing(self._frontier, self.deadline, proving=False)
        for component in self._counter.wide_components():
            narrowing.by_search(component.clues)
        search = Search(self.position, self._frontier, solution, self.deadline)
        search.ask_easy_questions()
        with suppress(checked.NotAtAGlance):
            return search.finish(checked.glance)
        # What is hard for search, such as a total near its least, may be easy to count.
        with suppress(limits.OutOfReach):
            return self._infer_along_trees(limits.PATIENT)
        return search.finish(checked.decide)

    def confirm_solution(self) -> None:
        """Has the checker confirm that the position has a solution, as counting has found."""
        if not self._has_witness and isinstance(checked.decide(self.position, self.deadline), No):
            raise InternalFault("counting found solutions of a board that has none")

    def learn(self, inference: Inference) -> None:
        """Takes the certain cells out of the wide components."""
        key = self._frontier.key
        wide = {cell for component in self._counter.wide_components() for cell in component.cells()}
        cells = dict.fromkeys(inference.safe, False) | dict.fromkeys(inference.mines, True)
        self._frontier.settle(
            {key(cell): mine for cell, mine in cells.items() if key(cell) in wide}
        )
