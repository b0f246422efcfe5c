"""Counts the components of a frontier: the narrow ones by a sweep, and the rest along trees."""

from collections.abc import Callable

from mineproof.analysis import limits
from mineproof.analysis.components import Component, components
from mineproof.analysis.frontier import Frontier
from mineproof.analysis.planning.narrowing import Narrowing
from mineproof.analysis.planning.pieces import Use
from mineproof.analysis.planning.planner import Planned, Planner
from mineproof.analysis.sweep import Sweep, TooWide
from mineproof.analysis.tallies import Tally, TreeTally, tree_of
from mineproof.base.deadline import Deadline

WORK_PER_CLUE = 150
"""What a count along trees may cost for each clue, whatever the effort."""
MOST_CACHED = 20_000
"""The states of all the sweeps in a cache."""


class ComponentCache:
    """Swept components, which a caller may keep between positions. It bounds its own size."""

    def __init__(self) -> None:
        self._sweeps: dict[object, Sweep] = {}
        self._states = 0

    def sweep(self, component: Component, *, by_mines: bool, widest: int) -> Sweep:
        """The same as making a `Sweep`."""
        needs = [need for need, _ in component.clues.values()]
        key = (by_mines, widest, *component.groups, *needs)
        if (sweep := self._sweeps.get(key)) is None:
            sweep = Sweep(component, by_mines=by_mines, widest=widest)
            self._states += sweep.cost
            if self._states > MOST_CACHED:
                self._sweeps, self._states = {}, sweep.cost
            self._sweeps[key] = sweep
        return sweep


class Counter:
    """The clues of a frontier. Making one sweeps what it can, and may raise `Contradiction`."""

    def __init__(
        self,
        frontier: Frontier,
        deadline: Deadline,
        cache: ComponentCache | None = None,
        widest: int | None = None,
    ) -> None:
        self._frontier, self._deadline = frontier, deadline
        self._by_mines = frontier.left is not None
        self.sweeps: list[Tally] = []
        self.wide: list[Component] = []
        """The components that need a tree."""
        sweep_of, states = cache.sweep if cache else Sweep, 0
        for component in components(frontier.clues, deadline):
            deadline.check("counting the components")
            try:
                sweep = sweep_of(
                    component, by_mines=self._by_mines, widest=widest or limits.SWEPT_STATES
                )
            except TooWide:
                self.wide.append(component)
                continue
            self.sweeps.append(sweep)
            if (states := states + sweep.cost) > limits.KEPT_STATES:
                sweep.forget_layers()
        self._settled = len(frontier.settled)

    def wide_components(self) -> list[Component]:
        """What is left of the wide components, after the cells that have been settled since."""
        clues = self._frontier.clues
        if self._settled < len(self._frontier.settled):
            keys = sorted(key for component in self.wide for key in component.clues)
            left = {key: clues[key] for key in keys if key in clues}
            self.wide = list(components(left, self._deadline))
            self._settled = len(self._frontier.settled)
        return self.wide

    def plans(
        self, effort: limits.Effort, use: Use, if_hard: Callable[[], None] | None = None
    ) -> list[Planned]:
        """A tree for each wide component. Looking for them may settle cells of the frontier."""
        if not self.wide:
            return []
        narrowing = Narrowing(self._frontier, self._deadline, proving=False)
        planner = Planner(narrowing, effort, use, if_hard)
        return [planned for wide in self.wide_components() for planned in planner.plan(wide)]

    def budget(self, effort: limits.Effort) -> limits.Budget:
        """What a count may spend."""
        return limits.Budget(
            self._deadline, effort.work + WORK_PER_CLUE * len(self._frontier.clues)
        )

    def tallies(self, plans: list[Planned], budget: limits.Budget, *, keep: bool) -> list[Tally]:
        """Every component, counted. `keep` spends memory to make the shares quicker."""
        return self.sweeps + [
            TreeTally(wide, tree_of(wide, tree, budget), budget, by_mines=self._by_mines, keep=keep)
            for wide, tree, _ in plans
        ]
