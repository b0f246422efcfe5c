"""Best play by the rules of the game alone. It shares nothing with the search but the spec.

It tries every hidden cell in every position, floods from each 0 as a game does, and cuts nothing
short.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from mineproof_spec.game import hidden_cells, solutions


def plain_chances(position):
    """For each hidden cell, the chance of winning by opening it and then playing best."""
    hidden = frozenset(hidden_cells(position))

    def around(cell):
        return {(cell[0] + a, cell[1] + b) for a in (-1, 0, 1) for b in (-1, 0, 1)} - {cell}

    @cache
    def shown_by(cell, layout):
        shown, waiting = {}, [cell]
        while waiting:
            here = waiting.pop()
            if here in hidden and here not in shown:
                shown[here] = len(around(here) & layout)
                if shown[here] == 0:
                    waiting.extend(around(here))
        return frozenset(shown.items())

    def wins_after(cell, closed, layouts):
        alike = defaultdict(set)
        for layout in layouts:
            if cell not in layout:
                alike[shown_by(cell, layout)].add(layout)
        return sum(
            wins(closed.difference(dict(shown)), frozenset(some)) for shown, some in alike.items()
        )

    @cache
    def wins(closed, layouts):
        if all(closed <= layout for layout in layouts):
            return len(layouts)
        return max(wins_after(cell, closed, layouts) for cell in closed)

    layouts = frozenset(solutions(position))
    return {cell: Fraction(wins_after(cell, hidden, layouts), len(layouts)) for cell in hidden}
