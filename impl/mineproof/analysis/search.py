"""Finds the certain cells by search, for boards that are too wide to count.

It takes one solution and tries to change each cell of it: in small windows first, then on the
whole board, and last with every method that `solve` has.
"""

from collections.abc import Callable

from mineproof.analysis import checked
from mineproof.analysis.frontier import HIDDEN, MINE, NEAR, SAFE, Frontier
from mineproof.analysis.results import Inference
from mineproof.analysis.windows import HELD_SIDES, Window, examine_held, windows
from mineproof.base.deadline import Deadline
from mineproof.errors import InternalFault
from mineproof.solving.answers import No, Yes
from mineproof_spec import Position

Decide = Callable[[Position, Deadline], Yes | No]


class Search:
    """One solution, and what is known so far of the cells that can differ from it."""

    def __init__(
        self, position: Position, frontier: Frontier, solution: Yes, deadline: Deadline
    ) -> None:
        self._position, self._frontier, self._deadline = position, frontier, deadline
        self._mines = self._near_mines(solution)
        self._fixed: set[int] = set()
        self._doubtful = set(frontier.keys(NEAR))
        """The frontier cells that are not yet known to be certain or to be uncertain."""

    def _near_mines(self, solution: Yes) -> set[int]:
        marks = self._frontier.marks
        keys = set(map(self._frontier.key, solution.mines))
        if not keys.issuperset(self._frontier.keys(MINE)) or any(marks[k] == SAFE for k in keys):
            raise InternalFault("a checked solution differs on a cell that was taken as certain")
        return {key for key in keys if marks[key] == NEAR}

    def ask_easy_questions(self) -> None:
        """Resolves every cell that takes the SAT solver little work."""
        frontier, deadline, doubtful = self._frontier, self._deadline, self._doubtful
        for side in HELD_SIDES:
            for window in windows(frontier.clues, frontier.stride, side, deadline):
                self._report()
                if not doubtful.isdisjoint(window.cells):
                    found = examine_held(frontier, window, self._mines, doubtful, deadline)
                    doubtful -= found.varied
        if doubtful:
            whole = Window(list(frontier.keys(NEAR)), list(frontier.clues))
            found = examine_held(frontier, whole, self._mines, doubtful, deadline)
            self._fixed.update(found.fixed)
            doubtful.difference_update(found.fixed, found.varied)

    def finish(self, decide: Decide) -> Inference:
        """Puts the rest to `decide`. If that raises, another call goes on from there."""
        frontier = self._frontier
        while self._doubtful:
            self._report()
            key = min(self._doubtful)
            other = self._solve_with(decide, key, mine=key not in self._mines)
            if other is None:
                self._fixed.add(key)
            else:
                self._doubtful -= self._near_mines(other) ^ self._mines
            self._doubtful.discard(key)
        safe, mines = [SAFE], [MINE]
        if frontier.left is not None and frontier.far:
            # Far cells are interchangeable, so one of them answers for all.
            far_mines, key = frontier.left - len(self._mines), frontier.marks.index(HIDDEN)
            if far_mines == 0 and self._solve_with(decide, key, mine=True) is None:
                safe.append(HIDDEN)
            elif far_mines == frontier.far and self._solve_with(decide, key, mine=False) is None:
                mines.append(HIDDEN)
        return Inference(
            frontier.cells(safe, self._fixed - self._mines),
            frontier.cells(mines, self._fixed & self._mines),
        )

    def _solve_with(self, decide: Decide, key: int, *, mine: bool) -> Yes | None:
        supposed = checked.supposing(self._position, self._frontier.cell(key), mine=mine)
        answer = decide(supposed, self._deadline)
        return None if isinstance(answer, No) else answer

    def _report(self) -> None:
        self._deadline.check(f"searching for certain cells: {len(self._doubtful):,} in doubt")
