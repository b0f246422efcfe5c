"""Measures a board as a plain solver meets it, so that no default case is too hard for one.

The yardstick is backtracking with single-clue propagation, through *every* solution of each
component. Components are taken before propagation, and a large one is searched again in a
scrambled order, since nobody knows which order a solver will choose. What is learnt on the way
aims the generators. It never judges a reply.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from mineproof.base.geometry import neighbours
from mineproof.conformance.cases.dice import Dice
from mineproof_spec import Cell, Position
from mineproof_spec.game import well_formed

Rule = tuple[list[Cell], int]
"""Some cells, and how many mines they hold."""

ORDER_MATTERS = 20
"""With more open cells than this, a component is searched in the scrambled order too."""
SCRAMBLED_ALLOWANCE = 5
"""That order may take this many times the budget."""


class TooHard(Exception):
    """The search passed its budget."""


class Component:
    """Cells that rules join. A set of them is an integer, with bit `i` for `cells[i]`."""

    def __init__(self, cells: list[Cell], rules: list[Rule]) -> None:
        self.cells = cells
        place = {cell: index for index, cell in enumerate(cells)}
        self.rules = [(sum(1 << place[cell] for cell in over), need) for over, need in rules]
        self.rules_of: list[list[tuple[int, int]]] = [[] for _ in cells]
        for (over, _), rule in zip(rules, self.rules, strict=True):
            for cell in over:
                self.rules_of[place[cell]].append(rule)
        self.solutions: dict[int, int] = {}
        """One solution for each number of mines that has any."""
        self.open_cells = self.guesses = self.dead_ends = 0

    def search(self, budget: int) -> None:
        """Visits every solution, in at most `budget` guesses."""
        start = self._propagate((1 << len(self.cells)) - 1, 0, list(self.rules))
        if start is None:
            return
        unknown, mines = start
        self.open_cells = unknown.bit_count()
        stack = [start]
        while stack:
            unknown, mines = stack.pop()
            if not unknown:
                self.solutions.setdefault(mines.bit_count(), mines)
                continue
            self.guesses += 1
            if self.guesses > budget:
                raise TooHard
            cell = unknown & -unknown
            rules = self.rules_of[cell.bit_length() - 1]
            for guess in mines, mines | cell:
                if after := self._propagate(unknown ^ cell, guess, list(rules)):
                    stack.append(after)
                else:
                    self.dead_ends += 1

    def _propagate(
        self, unknown: int, mines: int, pending: list[tuple[int, int]]
    ) -> tuple[int, int] | None:
        while pending:
            over, need = pending.pop()
            free = over & unknown
            need -= (over & mines).bit_count()
            room = free.bit_count()
            if not 0 <= need <= room:
                return None
            if free and need in (0, room):
                unknown ^= free
                mines |= free if need else 0
                while free:
                    top = free.bit_length() - 1
                    pending += self.rules_of[top]
                    free ^= 1 << top
        return unknown, mines


@dataclass
class Survey:
    """What the search found. The position's total plays no part in it."""

    position: Position
    components: list[Component] = field(default_factory=list)
    far: int = 0
    """How many hidden cells touch no clue."""
    sums: list[int] = field(default_factory=lambda: [0])
    """Bit `n` of `sums[k]` is set if the first `k` components can hold `n` mines."""

    def near_totals(self) -> list[int]:
        """The numbers of mines that can lie outside the far cells, rising."""
        return [n for n, bit in enumerate(reversed(f"{self.sums[-1]:b}")) if bit == "1"]

    def allows(self, total: int | None) -> bool:
        """Whether the board has a solution with this total."""
        return any(total is None or 0 <= total - near <= self.far for near in self.near_totals())

    def needs_search(self) -> bool:
        """Whether some guess led nowhere, so that propagation alone misses something."""
        return any(component.dead_ends for component in self.components)

    def witness(self, total: int | None) -> list[Cell]:
        """A solution with a total that the board `allows`."""
        left = max(near for near in self.near_totals() if total is None or near <= total)
        mines = list(islice(self.far_cells(), 0 if total is None else total - left))
        for component, before in zip(self.components[::-1], self.sums[-2::-1], strict=True):
            held = next(n for n in component.solutions if n <= left and before >> (left - n) & 1)
            chosen, left = component.solutions[held], left - held
            mines += [cell for index, cell in enumerate(component.cells) if chosen >> index & 1]
        return mines

    def far_cells(self) -> Iterator[Cell]:
        """The hidden cells that touch no clue, from the last row back."""
        rows, cols, clues = self.position.instance
        taken = {(row, col) for row, col, _ in clues}.union(*(c.cells for c in self.components))
        for row in range(rows - 1, -1, -1) if cols else ():
            yield from ((row, c) for c in range(cols - 1, -1, -1) if (row, c) not in taken)


def survey(position: Position, budget: int) -> Survey:
    """Searches the whole board in at most `budget` guesses, or raises `TooHard`."""
    if not well_formed(position):
        return Survey(position, sums=[0])
    rows, cols, clues = position.instance
    shown = {(row, col) for row, col, _ in clues}
    rules = [(neighbours(rows, cols, (row, col)), count) for row, col, count in clues]
    rules += [([cell], 1) for cell in position.flags] + [([cell], 0) for cell in position.safe]
    rules = [([cell for cell in over if cell not in shown], need) for over, need in rules]
    possible = all(over or not need for over, need in rules)
    found = Survey(position, far=rows * cols - len(shown), sums=[int(possible)])
    spent = 0
    for cells, its_rules in _groups(rules):
        component = Component(cells, its_rules)
        component.search(budget - spent)
        spent += component.guesses
        if component.open_cells > ORDER_MATTERS:
            Component(Dice().shuffled(cells), its_rules).search(budget * SCRAMBLED_ALLOWANCE)
        found.components.append(component)
        found.far -= len(cells)
        found.sums.append(_add(found.sums[-1], list(component.solutions)))
    return found


def is_plain(position: Position, budget: int) -> bool:
    """Whether a plain solver finds every solution within this many guesses."""
    try:
        survey(position, budget)
    except TooHard:
        return False
    return True


def _add(sums: int, counts: Sequence[int]) -> int:
    reached = 0
    for count in counts:
        reached |= sums << count
    return reached


def _groups(rules: list[Rule]) -> Iterator[tuple[list[Cell], list[Rule]]]:
    """The cells of each component, row by row, with its rules."""
    rules_of = defaultdict(list)
    for index, (over, _) in enumerate(rules):
        for cell in over:
            rules_of[cell].append(index)
    while rules_of:
        first, indices = rules_of.popitem()
        cells, joined = [first], set(indices)
        for index in indices:
            for cell in rules[index][0]:
                if cell in rules_of:
                    cells.append(cell)
                    fresh = [other for other in rules_of.pop(cell) if other not in joined]
                    joined.update(fresh)
                    indices += fresh
        yield sorted(cells), [rules[index] for index in indices]
