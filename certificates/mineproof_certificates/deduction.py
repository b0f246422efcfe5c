"""The levels of deduction, and the two lowest as a procedure.

| Level | Finds, to a fixed point |
|---|---|
| `single` | a clue that is met, or that needs all its undecided cells |
| `subset` | also, where one fact's undecided cells lie within another's, their difference |
| `clues` | all that holds in every solution, the total aside |
| `all` | all that holds in every solution |

Each level finds all that those before it find, and finds no less when more clues are shown.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from mineproof_spec import Cell

LEVELS = ("single", "subset", "clues", "all")
LOCAL_LEVELS = LEVELS[:2]

CellsWithMines = tuple[Collection[Cell], int]
"""Some different cells, and how many mines they hold."""


class LocalDeduction:
    """Deduces at the level `single` or `subset`, from facts that some layout makes true."""

    def __init__(self, level: str) -> None:
        self.is_mine: dict[Cell, bool] = {}
        """The cells that are decided."""
        self._takes_differences = level != "single"
        self._facts: dict[frozenset[Cell], int] = {}
        """The facts that decide nothing yet, over their undecided cells alone."""
        self._facts_at: dict[Cell, list[frozenset[Cell]]] = defaultdict(list)

    def learn(self, facts: Iterable[CellsWithMines]) -> list[Cell]:
        """Adds facts and goes on to the fixed point. Returns the cells that this decides."""
        waiting, decided, is_mine = list(facts), list[Cell](), self.is_mine
        while waiting:
            cells, mines = waiting.pop()
            undecided = frozenset(cell for cell in cells if cell not in is_mine)
            if not undecided or undecided in self._facts:
                continue
            mines -= sum(is_mine[cell] for cell in cells if cell in is_mine)
            if mines in (0, len(undecided)):
                decided += undecided
                for cell in undecided:
                    is_mine[cell] = mines > 0
                    waiting += [(old, self._facts.pop(old)) for old in self._facts_on([cell])]
            else:
                if self._takes_differences:
                    waiting += self._differences(undecided, mines)
                self._facts[undecided] = mines
                for cell in undecided:
                    self._facts_at[cell].append(undecided)
        return decided

    def _facts_on(self, cells: Iterable[Cell]) -> set[frozenset[Cell]]:
        return {old for cell in cells for old in self._facts_at.get(cell, ()) if old in self._facts}

    def _differences(self, cells: frozenset[Cell], mines: int) -> Iterable[CellsWithMines]:
        for other in self._facts_on(cells):
            if other < cells:
                yield cells - other, mines - self._facts[other]
            elif cells < other:
                yield other - cells, self._facts[other] - mines
