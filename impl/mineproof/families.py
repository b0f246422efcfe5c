"""Seeded families of boards, for benchmarks and hard conformance cases.

They draw on `Random.random` alone, the one stream that Python promises to keep stable.
"""

from collections.abc import Callable, Iterable, Set
from random import Random

from mineproof.base.geometry import AROUND, cells_of, neighbours
from mineproof_spec import Cell, MinesweeperInstance

PATTERNS: dict[str, Callable[[int, int], bool]] = {
    "diag3": lambda r, c: (r + c) % 3 == 0,
    "grid2": lambda r, c: r % 2 == 1 and c % 2 == 1,
    "knight5": lambda r, c: (r + 2 * c) % 5 == 0,
}
"""Where a lattice has its clues. With `knight5`, every other cell touches exactly two."""

FLAW = (
    "....0....0.",
    ".#..0#..000",
    "0.0....#0..",
    "0...0......",
    "....#..#.00",
    ".0....#..#.",
    "...#.......",
    ".0..#.0.#..",
    "#0...0....0",
    "..#....#..0",
    "....00...#0",
)
"""A patch for `knight5` that joins its clues in an odd cycle: `#` is a clue, `0` a zero."""


def reveal(rows: int, cols: int, mines: Set[Cell], shown: Iterable[Cell]) -> MinesweeperInstance:
    """The instance that shows the true numbers on some cells."""
    clues = [(r, c, sum((r + a, c + b) in mines for a, b in AROUND)) for r, c in sorted(shown)]
    return MinesweeperInstance(rows, cols, tuple(clues))


def scatter(cells: Iterable[Cell], chance: float, random: Random) -> set[Cell]:
    """Picks each cell with the given chance."""
    return {cell for cell in cells if random.random() < chance}


def game(rows: int, cols: int, mines: int, opened: float, seed: int) -> MinesweeperInstance:
    """A lucky player's position, with the share `opened` of the safe cells open."""
    random = Random(seed)
    cells = sorted(cells_of(rows, cols), key=lambda _: random.random())
    mined, shown = set(cells[:mines]), set[Cell]()
    frontier = cells[mines : mines + 1 + rows * cols // 2000]
    while frontier and len(shown) < opened * (rows * cols - mines):
        pick = int(random.random() * len(frontier))
        frontier[pick], frontier[-1] = frontier[-1], frontier[pick]
        flood = [frontier.pop()]
        while flood:
            if (cell := flood.pop()) not in shown:
                shown.add(cell)
                around = neighbours(rows, cols, cell)
                fresh = [other for other in around if other not in mined and other not in shown]
                (flood if mined.isdisjoint(around) else frontier).extend(fresh)
    return reveal(rows, cols, mined, shown)


def planted_puzzle(
    side: int, density: float, shown: float, seed: int
) -> tuple[MinesweeperInstance, set[Cell]]:
    """A `puzzle`, and the mines that it was made from."""
    random, cells = Random(seed), cells_of(side, side)
    mines = scatter(cells, density, random)
    clues = scatter((cell for cell in cells if cell not in mines), shown, random)
    return reveal(side, side, mines, clues), mines


def puzzle(side: int, density: float, shown: float, seed: int) -> MinesweeperInstance:
    """Mines at the given density, and each safe cell shown with the chance `shown`."""
    return planted_puzzle(side, density, shown, seed)[0]


def lattice(side: int, pattern: str, density: float, seed: int) -> MinesweeperInstance:
    """Clues on one of the `PATTERNS`, and mines at random between them."""
    cells = cells_of(side, side)
    shown = {cell for cell in cells if PATTERNS[pattern](*cell)}
    mines = scatter((cell for cell in cells if cell not in shown), density, Random(seed))
    return reveal(side, side, mines, shown)


def walled(
    side: int, pattern: str, density: float, seed: int, change: int = 0
) -> MinesweeperInstance:
    """A lattice in a frame of zeros, with `change` added to the clue nearest the middle.

    With `knight5` the clues add up to twice the mines, so an odd change leaves no solution.
    """
    cells = cells_of(side, side)
    shown = {cell for cell in cells if PATTERNS[pattern](*cell) or depth(side, cell) == 0}
    inside = (cell for cell in cells if cell not in shown and depth(side, cell) >= 2)
    instance = reveal(side, side, scatter(inside, density, Random(seed)), shown)
    return change_clue(instance, nearest(instance, side // 2, range(9)), change)


def flawed(side: int, seed: int, change: int = 0) -> MinesweeperInstance:
    """A walled `knight5` lattice with the `FLAW`, for a side of at least 20.

    An odd change leaves no solution, though fractions of mines may still fit every clue.
    """
    cells = cells_of(side, side)
    marks = {cell: "#" if PATTERNS["knight5"](*cell) else "." for cell in cells}
    marks |= {(r + 4, c + 4): FLAW[r][c] for r, c in cells_of(len(FLAW), len(FLAW))}
    zeros = {cell for cell in cells if marks[cell] == "0" or depth(side, cell) == 0}
    shown = zeros | {cell for cell in cells if marks[cell] == "#"}
    barred = shown.union(*(neighbours(side, side, cell) for cell in zeros))
    mines = scatter((cell for cell in cells if cell not in barred), 0.5, Random(seed))
    instance = reveal(side, side, mines, shown)
    return change_clue(instance, nearest(instance, 2 * side // 3, range(3, 5)), change)


def bump(instance: MinesweeperInstance, seed: int) -> MinesweeperInstance:
    """Moves one clue up or down by 1, within 0 to 8. The result may or may not be feasible."""
    random = Random(seed)
    index = int(random.random() * len(instance.clues))
    count = instance.clues[index][2]
    up = count == 0 or (count < 8 and random.random() < 0.5)
    return change_clue(instance, index, 1 if up else -1)


def depth(side: int, cell: Cell) -> int:
    """How far a cell lies from the edge."""
    return min(*cell, side - 1 - cell[0], side - 1 - cell[1])


def nearest(instance: MinesweeperInstance, line: int, counts: range) -> int:
    """The index of the clue nearest to `(line, line)` among those that show one of the counts."""
    return min(
        (abs(r - line) + abs(c - line), index)
        for index, (r, c, count) in enumerate(instance.clues)
        if count in counts
    )[1]


def change_clue(instance: MinesweeperInstance, index: int, change: int) -> MinesweeperInstance:
    """Adds to one clue. A clue that would fall below 0 rises instead."""
    clues = list(instance.clues)
    r, c, count = clues[index]
    clues[index] = r, c, abs(count + change)
    return instance._replace(clues=tuple(clues))
