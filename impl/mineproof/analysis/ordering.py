"""Splits the frontier into components, and orders each so that its sweep stays narrow.

A *group* is the undecided cells that touch the same clues: only its number of mines matters.
A *component* is the groups that clues link together. Part of the way through a component, a clue
is *open* if some of its groups have been passed and some have not.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from mineproof.analysis.frontier import Constraint, Frontier
from mineproof.analysis.limits import OPEN_CLUES
from mineproof.base.deadline import Deadline

Group = tuple[tuple[int, ...], list[int]]
"""The keys of its clues, and of its cells."""

DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1)]

STATES_WORTH_A_LOOK = 10
"""Placing one group in one order costs as much as sweeping about this many estimated states."""


def components(frontier: Frontier, deadline: Deadline) -> Iterator[list[Group]]:
    """Every component, in an order that is quick to find and suits a thin frontier."""
    clues_of: dict[int, tuple[int, ...]] = {}
    for key, (_, cells) in frontier.clues.items():
        for cell in cells:
            clues_of[cell] = (*clues_of[cell], key) if cell in clues_of else (key,)
    deadline.check("grouping the cells")
    groups: dict[tuple[int, ...], list[int]] = {}
    for cell, clues in clues_of.items():
        groups.setdefault(clues, []).append(cell)
    deadline.check()
    waiting = _by_clue(groups.items())
    for key in frontier.clues:
        if waiting[key]:
            yield _walk(key, waiting, deadline)


def _by_clue(groups: Iterable[Group]) -> dict[int, list[Group]]:
    table: dict[int, list[Group]] = {}
    for group in groups:
        for clue in group[0]:
            table.setdefault(clue, []).append(group)
    return table


def _walk(start: int, waiting: dict[int, list[Group]], deadline: Deadline) -> list[Group]:
    """Takes one component out of `waiting`, always closing the open clue with the least left."""
    order: list[Group] = []
    left = {start: len(waiting[start])}
    while left:
        deadline.check()
        if len(left) > OPEN_CLUES:  # No sweep will follow this order, so any clue will do.
            closing, _ = left.popitem()
        else:
            closing = min(left, key=left.__getitem__)
        for group in waiting[closing][:]:
            order.append(group)
            for clue in group[0]:
                groups = waiting[clue]
                groups.remove(group)
                if groups:
                    left[clue] = len(groups)
                else:
                    left.pop(clue, None)
    return order


def narrowest(component: list[Group], frontier: Frontier, deadline: Deadline) -> list[Group]:
    """The most promising of some two dozen orders: straight sweeps, and walks from each side."""
    best, lowest = component, math.inf
    for tried, order in enumerate(_orders(component, frontier, deadline), 1):
        deadline.check("choosing an order of counting")
        cost = _cost(order, frontier.clues, lowest)
        if cost < lowest:
            best, lowest = order, cost
        if lowest < tried * len(component) * STATES_WORTH_A_LOOK:
            break
    return best


def _orders(
    component: list[Group], frontier: Frontier, deadline: Deadline
) -> Iterator[list[Group]]:
    yield component
    for down, right in DIRECTIONS:
        place = _along(down, right, frontier.cols + 1)
        yield sorted(component, key=lambda group: min(map(place, group[0])))
        yield sorted(component, key=lambda group: max(map(place, group[1])))
        waiting = _by_clue(component)
        yield _walk(min(waiting, key=place), waiting, deadline)


def _along(down: int, right: int, stride: int) -> Callable[[int], tuple[int, int]]:
    """A sort key that passes over the board in one direction, line by line."""
    return lambda key: (down * (key // stride) + right * (key % stride), key)


def _cost(order: list[Group], clues: dict[int, Constraint], enough: float) -> float:
    """Estimates the states of a sweep, as if open clues were independent; stops at `enough`."""
    passed: dict[int, int] = {}
    bits = cost = 0.0
    for keys, cells in order:
        for key in keys:
            need, around = clues[key]
            before = passed.get(key, 0)
            passed[key] = after = before + len(cells)
            bits += _doubt(need, len(around), after) - _doubt(need, len(around), before)
        cost += 2 ** min(bits, 500)
        if cost >= enough:
            break
    return cost


@cache
def _doubt(need: int, cells: int, passed: int) -> float:
    """The bits it takes to say how many of a clue's mines are among the cells passed."""
    return math.log2(min(need, passed) - max(0, need - cells + passed) + 1)
