"""The chances of a position as floats, and quick estimates made from them without counting."""

from collections.abc import Collection
from functools import cached_property
from math import prod

from mineproof.analysis.odds import Odds
from mineproof.base.geometry import NeighbourTable
from mineproof_spec import Cell


class Risks(dict[Cell, float]):
    """The chance of a mine on any cell of the board. It is 0 on a clue."""

    def __init__(self, odds: Odds, around: NeighbourTable) -> None:
        self.odds, self.around, whole = odds, around, odds.whole
        self.near = {cell: weight / whole for cell, weight in odds.near.items()}
        self.far = odds.far_weight / whole
        super().__init__(self.near)

    def __missing__(self, cell: Cell) -> float:
        risk = self[cell] = self.odds.weight(cell) / self.odds.whole
        return risk

    @cached_property
    def far_cells(self) -> tuple[Cell, ...]:
        """The cells that touch no clue, unless they are certain."""
        return self.odds.far_cells if 0 < self.far < 1 else ()

    def undecided_around(self, cell: Cell) -> list[Cell]:
        """The neighbours that are mines in some solutions and not in others."""
        return [other for other in self.around[cell] if 0 < self[other] < 1]

    @cached_property
    def _clues(self) -> list[tuple[int, tuple[Cell, ...]]]:
        return [clue for area in self.odds.areas for clue in area.clues]

    def progress(self, cell: Cell) -> float | None:
        """A rough chance that a cell's number, alone or with one clue, makes another cell safe.

        It is `None` if the clues already say what that number would be.
        """
        unknown, overlapping = set(self.undecided_around(cell)), []
        neighbours = frozenset(unknown)
        for need, cells in self._clues:
            if inside := neighbours.intersection(cells):
                others = [self[other] for other in cells if other not in inside and other != cell]
                if outside := [risk for risk in others if 0 < risk < 1]:
                    overlapping.append((need - others.count(1), inside, outside))
                elif inside <= unknown:
                    unknown -= inside  # This clue says how many mines these neighbours hold.
        if not unknown:
            return None
        chance = self._all_safe(unknown)
        for need, inside, outside in overlapping:
            if need > 0 and inside <= unknown:
                chance = max(chance, self._progress_with(need, inside, outside, unknown - inside))
        return chance

    def _progress_with(
        self, need: int, inside: Collection[Cell], outside: list[float], beyond: Collection[Cell]
    ) -> float:
        """The chance of the least or the greatest number that one clue allows, if that helps.

        The clue needs mines among some neighbours, `inside`, and some other cells, whose risks are
        `outside`. The rest of the neighbours are `beyond` it.
        """
        most = min(need, len(outside))
        share, chance = min(sum(outside) / most, 1.0), 0.0
        if beyond or need == most:
            chance += self._all_safe(beyond) * share**most
        if need <= len(inside):
            chance += prod([self[cell] for cell in beyond]) * (1 - share) ** most
        return chance

    def _all_safe(self, cells: Collection[Cell]) -> float:
        return prod([1 - self[cell] for cell in cells])
