"""A position, what is known about it, and the two cheap rules of deduction.

A cell is a pair of a row and a column. A fact says how many mines a set of undecided cells
holds, and facts are kept as a dict from that set to that number.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import product

STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


class Neighbours(dict):
    """This maps a cell to the set of its neighbours, which is found on first use."""

    def __init__(self, rows, cols):
        self.rows, self.cols = rows, cols

    def __missing__(self, cell):
        around = ((cell[0] + down, cell[1] + right) for down, right in STEPS)
        self[cell] = frozenset((r, c) for r, c in around if self.admits(r, c))
        return self[cell]

    def admits(self, row, col):
        return 0 <= row < self.rows and 0 <= col < self.cols


neighbours_on = lru_cache(maxsize=8)(Neighbours)


class Position:
    """The clues on a board, with the hidden cells that have been decided so far."""

    def __init__(self, rows, cols, clues, total):
        self.rows, self.cols, self.clues, self.total = rows, cols, clues, total
        self.neighbours = neighbours_on(rows, cols)
        self.safe, self.mines = set(), set()

    def hidden(self):
        cells = product(range(self.rows), range(self.cols))
        return [cell for cell in cells if cell not in self.clues]

    def undecided(self):
        return [cell for cell in self.hidden() if cell not in self.mines and cell not in self.safe]

    def mines_left(self):
        return self.total - len(self.mines)

    def facts(self):
        shown = set(self.clues)
        pairs = [(self.neighbours[cell] - shown, n) for cell, n in self.clues.items() if n]
        return self.reduced(pairs)

    def reduced(self, pairs):
        """Take the decided cells out of each pair of cells and count."""
        decided, mines = self.safe | self.mines, self.mines
        return {rest: n - len(cells & mines) for cells, n in pairs if (rest := cells - decided)}

    def settle(self, facts):
        """Apply the single-clue rule to a fixed point, and return the facts that remain."""
        while True:
            settled = False
            for cells, count in facts.items():
                if count == 0 or count == len(cells):
                    (self.mines if count else self.safe).update(cells)
                    settled = True
            if not settled:
                return facts
            facts = self.reduced(facts.items())


def by_cell(facts):
    """Map each cell to the sets that hold it."""
    holders = defaultdict(list)
    for cells in facts:
        for cell in cells:
            holders[cell].append(cells)
    return holders


def differences(facts):
    """Return the new facts that come of one fact's cells lying within another's."""
    holders = by_cell(facts)
    found = {}
    for small, count in facts.items():
        for large in holders[min(small)]:
            if small < large and (rest := large - small) not in facts:
                found[rest] = facts[large] - count
    return found
