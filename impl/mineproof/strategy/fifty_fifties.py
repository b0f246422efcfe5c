"""Finds the 50/50s that nothing can resolve, and those that may yet form.

Two sets of cells are such a 50/50 if the mines are on the one or on the other, and every cell
outside them that could show a number touches as many of each. Exchanging the sets then turns a
solution into another that looks the same, whatever else is opened.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import prod
from typing import NamedTuple

from mineproof.analysis.odds import Odds
from mineproof.strategy.risks import Risks
from mineproof_spec import Cell, Position

MOST_TRIED = 100
"""Sets of cells that are tested for a 50/50 in one position. Each costs two counts."""
MOST_MISSING_MINES = 3
LEAST_CHANCE = 0.002
"""A possible 50/50 is not counted if its mines, taken as independent, are less likely than this."""


class FiftyFifty(NamedTuple):
    """The mines are on `either` set of cells, or on the `other`. Each runs row by row."""

    either: tuple[Cell, ...]
    other: tuple[Cell, ...]


def unresolvable(position: Position, risks: Risks) -> Iterator[FiftyFifty]:
    """The 50/50s that are there in every solution, row by row."""
    odds, around, given_safe = risks.odds, risks.around, frozenset(position.safe)
    # Far cells are all alike, so one of three or more cannot decide another.
    cells = [*odds.near, *odds.far_cells] if odds.far <= 2 else odds.near
    halves = {cell for cell in cells if 2 * odds.weight(cell) == odds.whole}

    def may_show(cell: Cell) -> bool:
        return cell not in given_safe and odds.weight(cell) < odds.whole

    def is_worth_a_count(cell: Cell) -> bool:
        outside = (other for other in around[cell] if other not in halves and may_show(other))
        return cell in halves and all(len(halves.intersection(around[o])) > 1 for o in outside)

    for cell in islice(filter(is_worth_a_count, sorted(halves)), MOST_TRIED):
        either, other = found = _tied_to(cell, halves, odds)
        halves.difference_update(either, other)
        balance = Counter(watcher for one in either for watcher in around[one])
        balance.subtract(watcher for one in other for watcher in around[one])
        telling = {watcher for watcher in balance if balance[watcher] and may_show(watcher)}
        if len(either) == len(other) and telling <= {*either, *other}:
            yield found


def _tied_to(cell: Cell, among: set[Cell], odds: Odds) -> FiftyFifty:
    """The cells that are mines exactly when this one is, and exactly when it is not."""
    if_mine, if_safe = odds.given(mines=[cell]), odds.given(safe=[cell])
    assert if_mine is not None and if_safe is not None
    same = among.intersection(if_mine.mines, if_safe.safe) | {cell}
    opposite = among.intersection(if_mine.safe, if_safe.mines)
    return FiftyFifty(tuple(sorted(same)), tuple(sorted(opposite)))


class _Shape(NamedTuple):
    """A 50/50 by its steps from its first cell, with the cells that could tell its sets apart."""

    either: tuple[Cell, ...]
    other: tuple[Cell, ...]
    walls: tuple[Cell, ...]


SHAPES = (
    _Shape(((0, 0),), ((0, 1),), ((-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2))),
    _Shape(((0, 0),), ((1, 0),), ((-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1))),
    _Shape(((0, 0), (1, 1)), ((0, 1), (1, 0)), ((-1, -1), (-1, 2), (2, -1), (2, 2))),
)
"""Two cells in a row, two in a column, and the diagonals of a square."""


class Threat(NamedTuple):
    """Cells that are a 50/50 in those solutions in which some `walls` are mines too."""

    cells: tuple[Cell, ...]
    walls: tuple[Cell, ...]
    lost: int
    """Half the number of those solutions: so many are lost to it, whatever is played."""


def threats(position: Position, risks: Risks) -> Iterator[Threat]:
    """The pairs and squares that are likely enough to end as 50/50s. Each costs one count."""
    rows, cols, _ = position.instance
    undecided = {*risks.near, *risks.far_cells}
    for row, col in sorted(undecided):
        for shape in SHAPES:
            walls = []
            for down, across in shape.walls:
                if (wall := (row + down, col + across)) in undecided:
                    walls.append(wall)
                    if len(walls) > MOST_MISSING_MINES:
                        break
                elif 0 <= wall[0] < rows and 0 <= wall[1] < cols and risks[wall] < 1:
                    break
            else:
                either, other = ([(row + a, col + b) for a, b in steps] for steps in shape[:2])
                if undecided.issuperset(either + other):
                    yield from _counted(either, other, walls, risks)


def _counted(
    either: list[Cell], other: list[Cell], walls: list[Cell], risks: Risks
) -> Iterator[Threat]:
    mines = either + walls
    likely = prod([risks[cell] for cell in mines]) >= LEAST_CHANCE
    if likely and (odds := risks.odds.given(mines=mines, safe=other)):
        yield Threat((*either, *other), tuple(walls), odds.count)
