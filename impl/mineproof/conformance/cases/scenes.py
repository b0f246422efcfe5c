"""A board together with the mines behind it, so that it can be opened further and stay true."""

from dataclasses import dataclass

from mineproof.base.geometry import cells_of, neighbour_table, neighbours
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.scope import Scope
from mineproof_spec import Cell, MinesweeperInstance, Position


@dataclass
class Scene:
    """Where the mines are, and which of the other cells show their numbers."""

    rows: int
    cols: int
    mines: set[Cell]
    shown: set[Cell]

    @classmethod
    def scattered(cls, rows: int, cols: int, density: float, shown: float, dice: Dice) -> "Scene":
        """Each cell is a mine with one chance, and each safe cell is shown with another."""
        cells = cells_of(rows, cols)
        mines = set(dice.some(cells, density) or [dice.pick(cells)])
        return cls(rows, cols, mines, set(dice.some(cells, shown)) - mines)

    def open_zeros(self) -> None:
        """Opens every neighbour of a shown 0, as the game does."""
        pending = list(self.shown)
        for cell in pending:
            around = neighbours(self.rows, self.cols, cell)
            if self.mines.isdisjoint(around):
                pending += [other for other in around if other not in self.shown]
                self.shown.update(around)

    def hide_giveaways(self) -> None:
        """Hides the clues that settle all their cells at a glance."""
        for cell in sorted(self.shown):
            hidden = set(neighbours(self.rows, self.cols, cell)) - self.shown
            if len(hidden & self.mines) in (0, len(hidden)):
                self.shown.remove(cell)

    def position(self, scope: Scope, dice: Dice) -> Position:
        """What a player sees, with some of the extras that the solver reads."""
        if scope.assumes("zeros-opened") and dice.chance(0.7):
            self.open_zeros()
        flags: list[Cell] = []
        safe: list[Cell] = []
        if scope.reads("flags") and dice.chance(0.35):
            flags = dice.some(sorted(self.mines), dice.pick((0.15, 0.3, 0.6, 0.9)))
            if len(flags) == len(self.mines) and dice.chance(0.7):  # Leave something to find.
                flags = flags[1:]
        if scope.reads("safe") and dice.chance(0.25):
            clear = sorted(set(cells_of(self.rows, self.cols)) - self.mines - self.shown)
            safe = dice.some(clear, dice.pick((0.1, 0.25, 0.6)))
        has_total = scope.assumes("total") or (scope.reads("total") and dice.chance(0.55))
        around = neighbour_table(self.rows, self.cols)
        clues = [(*cell, len(self.mines.intersection(around[cell]))) for cell in sorted(self.shown)]
        instance = MinesweeperInstance(self.rows, self.cols, tuple(clues))
        return Position(instance, tuple(flags), tuple(safe), len(self.mines) if has_total else None)


def sides(scope: Scope, dice: Dice, low: int, high: int) -> tuple[int, int]:
    """Rows and columns in a range, or as near to it as the contract allows."""
    high = scope.side(high)
    low = min(low, max(high - 2, 1), high)
    if dice.chance(0.1):
        return high, high
    return dice.between(low, high), dice.between(low, high)
