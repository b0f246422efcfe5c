"""Splits the undecided cells into components, and puts each in an order that suits a sweep.

A *group* is the undecided cells that touch the same clues: only its number of mines matters.
A *component* is the groups that clues link together. Part of the way through a component, a clue
is *open* if some of its groups have been passed and some have not.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mineproof.analysis.constraints import Clues
from mineproof.base.deadline import Deadline

Group = tuple[tuple[int, ...], tuple[int, ...]]
"""The keys of its clues, and of its cells."""

MOST_OPEN_CLUES = 12
"""No sweep will follow an order that has more, so it is not worth choosing with care."""


class Component(NamedTuple):
    clues: Clues
    groups: list[Group]

    def cells(self) -> list[int]:
        """The keys of all its cells."""
        return [cell for _, cells in self.groups for cell in cells]


def components(clues: Clues, deadline: Deadline) -> Iterator[Component]:
    """Every component of some clues, among which is every clue that shares a cell with them."""
    clues_of: dict[int, tuple[int, ...]] = {}
    for key, (_, cells) in clues.items():
        for cell in cells:
            clues_of[cell] = (*clues_of[cell], key) if cell in clues_of else (key,)
    deadline.check("grouping the cells")
    groups: dict[tuple[int, ...], tuple[int, ...]] = {}
    for cell, keys in clues_of.items():
        groups[keys] = (*groups[keys], cell) if keys in groups else (cell,)
    waiting: dict[int, list[Group]] = {key: [] for key in clues}
    for group in groups.items():
        for key in group[0]:
            waiting[key].append(group)
    for key in clues:
        if waiting[key]:
            yield _walk(key, clues, waiting, deadline)


def _walk(
    start: int, clues: Clues, waiting: dict[int, list[Group]], deadline: Deadline
) -> Component:
    """Takes one component out of `waiting`, always closing the open clue with the least left."""
    closed, order = component = Component({}, [])
    left = {start: len(waiting[start])}
    while left:
        if len(left) > MOST_OPEN_CLUES:
            closing, _ = left.popitem()
        else:
            closing = min(left, key=left.__getitem__)
        for group in waiting[closing][:]:
            order.append(group)
            for key in group[0]:
                groups = waiting[key]
                groups.remove(group)
                if groups:
                    left[key] = len(groups)
                else:
                    left.pop(key, None)
                    closed[key] = clues[key]
            if not len(order) % 4096:
                deadline.check()
    return component
