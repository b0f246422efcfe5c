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
from typing import NamedTuple

from mineproof.base.geometry import neighbour_table
from mineproof.conformance.cases.dice import Dice
from mineproof_spec import Cell, Position
from mineproof_spec.game import well_formed

Rule = tuple[list[Cell], int]
"""Some cells, and how many mines they hold."""

ORDER_MATTERS = 20
"""With more open cells than this, a component is searched in the scrambled order too."""
SCRAMBLED_ALLOWANCE = 5
"""That order may take this many times the budget."""
MOST_REMEMBERED = 10_000

_searches: dict[object, tuple[dict[int, int], int, int, int]] = {}


class TooHard(Exception):
    """The search passed its budget."""


class Search:
    """Visits every solution of some rules, or raises `TooHard` past its budget of guesses.

    A set of cells is an integer, with a bit for each cell, and so is a set of rules.
    """

    def __init__(self, size: int, rules: tuple[tuple[int, int], ...], budget: int) -> None:
        self._rules = {1 << index: rule for index, rule in enumerate(rules)}
        self._rules_of = [0] * (size + 1)
        """The rules over a cell, by the length in bits of that cell's bit."""
        for rule, (over, _) in self._rules.items():
            while over:
                self._rules_of[over.bit_length()] |= rule
                over ^= 1 << over.bit_length() - 1
        self.solutions: dict[int, int] = {}
        """One solution for each number of mines that has any."""
        self.open_cells = self.guesses = self.dead_ends = 0
        if start := self._propagate((1 << size) - 1, 0, (1 << len(rules)) - 1):
            self.open_cells = start[0].bit_count()
            self._visit(start, budget)

    def _visit(self, start: tuple[int, int], budget: int) -> None:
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
            rules = self._rules_of[cell.bit_length()]
            for guess in mines, mines | cell:
                if after := self._propagate(unknown ^ cell, guess, rules):
                    stack.append(after)
                else:
                    self.dead_ends += 1

    def _propagate(self, unknown: int, mines: int, pending: int) -> tuple[int, int] | None:
        rules, rules_of = self._rules, self._rules_of
        while pending:
            rule = pending & -pending
            over, need = rules[rule]
            free = over & unknown
            need -= (over & mines).bit_count()
            if need < 0 or need > (room := free.bit_count()):
                return None
            if not need or need == room:
                unknown ^= free
                if need:
                    mines |= free
                while free:
                    pending |= rules_of[free.bit_length()]
                    free ^= 1 << free.bit_length() - 1
            pending ^= rule
        return unknown, mines


class Component(NamedTuple):
    """Cells that rules join, and what their search found. Bit `i` of a solution is `cells[i]`."""

    cells: list[Cell]
    solutions: dict[int, int]
    open_cells: int
    guesses: int
    dead_ends: int


def _searched(cells: list[Cell], rules: list[Rule], budget: int) -> Component:
    """Near misses share most of their components, so each search is remembered by its shape."""
    bit_of = {cell: 1 << index for index, cell in enumerate(cells)}.__getitem__
    shape = len(cells), tuple([(sum(map(bit_of, over)), need) for over, need in rules])
    if (found := _searches.get(shape)) is None:
        search = Search(*shape, budget)
        found = search.solutions, search.open_cells, search.guesses, search.dead_ends
        if len(_searches) >= MOST_REMEMBERED:
            _searches.clear()
        _searches[shape] = found
    component = Component(cells, *found)
    if component.guesses > budget:
        raise TooHard
    return component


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
    around = neighbour_table(rows, cols)
    rules = [(around[row, col], count) for row, col, count in clues]
    rules += [([cell], 1) for cell in position.flags] + [([cell], 0) for cell in position.safe]
    rules = [([cell for cell in over if cell not in shown], need) for over, need in rules]
    possible = all(over or not need for over, need in rules)
    found = Survey(position, far=rows * cols - len(shown), sums=[int(possible)])
    spent = 0
    for cells, its_rules in _groups(rules):
        component = _searched(cells, its_rules, budget - spent)
        spent += component.guesses
        if component.open_cells > ORDER_MATTERS:
            _searched(Dice().shuffled(cells), its_rules, budget * SCRAMBLED_ALLOWANCE)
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
