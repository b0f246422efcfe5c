"""The levels of deduction and the clearing of a layout, as plainly as they are defined."""

from itertools import combinations, permutations, product
from random import Random

from mineproof_spec import MinesweeperInstance, Position, is_neighbour


def cells(rows, cols):
    return list(product(range(rows), range(cols)))


def position_of(rows, cols, mines, shown):
    clues = tuple((*cell, sum(is_neighbour(m, *cell) for m in mines)) for cell in sorted(shown))
    return Position(MinesweeperInstance(rows, cols, clues), total=len(mines))


def certain_cells(position, level):
    """Each hidden cell that the level decides, with whether it is a mine."""
    rows, cols, clues = position.instance
    hidden = [cell for cell in cells(rows, cols) if cell not in {clue[:2] for clue in clues}]
    facts = {(frozenset(c for c in hidden if is_neighbour(c, r, k)), n) for r, k, n in clues}
    if level in ("single", "subset"):
        return by_facts(facts, level)
    sizes = [position.total] if level == "all" else range(len(hidden) + 1)
    placings = (set(some) for size in sizes for some in combinations(hidden, size))
    solutions = [mines for mines in placings if all(len(mines & over) == n for over, n in facts)]
    seen = {cell: {cell in mines for mines in solutions} for cell in hidden}
    return {cell: values.pop() for cell, values in seen.items() if len(values) == 1}


def by_facts(facts, level):
    known = {}
    while True:
        before = len(known), facts
        for over, count in facts:
            if count in (0, len(over)):
                known |= dict.fromkeys(over, count > 0)
        facts = {
            (over.difference(known), n - sum(known.get(c, 0) for c in over)) for over, n in facts
        }
        if level == "subset":
            facts |= {(b - a, m - n) for (a, n), (b, m) in permutations(facts, 2) if a < b}
        if before == (len(known), facts):
            return known


def last_position(rows, cols, mines, start, level):
    """Where a player that opens whatever the level shows to be safe comes to rest."""
    shown = {start}
    while True:
        position = position_of(rows, cols, mines, shown)
        safe = [cell for cell, mine in certain_cells(position, level).items() if not mine]
        if not safe:
            return position
        shown.update(safe)


def small_layouts(count, seed=0):
    """Rows, columns, mines and a safe start."""
    random = Random(seed)
    for _ in range(count):
        rows, cols = random.choice([(1, 6), (2, 3), (2, 5), (3, 3), (3, 4), (3, 4), (2, 6)])
        start, *others = random.sample(cells(rows, cols), rows * cols)
        yield rows, cols, set(others[: random.randint(0, rows * cols // 3)]), start
