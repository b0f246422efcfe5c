"""Near misses: a board with one thing changed, to be sent straight after it.

They catch a cache whose key leaves something out, and state that outlives its request. They are
also where most of the boards with no solution come from.
"""

from collections.abc import Callable
from itertools import islice

from mineproof.base.geometry import neighbours
from mineproof.conformance.cases import edits
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.survey import Survey
from mineproof_spec import Cell, Position

Miss = Callable[[Survey, Dice], Position]

TIGHT_CELLS = 80
"""With more open cells than this, the most and the fewest mines can be hard to prove."""


def tight_total(found: Survey, dice: Dice) -> int:
    """A total at, just inside or just outside a limit, or in a gap between the limits."""
    near = found.near_totals() or [0]
    least, most = near[0], near[-1] + found.far
    if sum(component.open_cells for component in found.components) > TIGHT_CELLS:
        return dice.pick(near) + found.far // 5
    ends = (0, least - 1, least, least, least + 1, most - 1, most, most, most + 1)
    inside = (near[-1], near[-1] + 1, least + found.far, dice.between(least, most))
    return max(dice.pick((*ends, *inside)), 0)


def any_total(found: Survey, dice: Dice) -> int:
    """A tight total, or one of any density."""
    if dice.chance(0.5):
        return tight_total(found, dice)
    spread = int(min(found.far, 2500) * dice.pick((0.02, 0.1, 0.2, 0.5, dice.random())))
    return dice.pick(found.near_totals() or [0]) + spread


def some_cell(found: Survey, dice: Dice) -> Cell:
    """A cell beside a clue as a rule, and otherwise a far one."""
    far = list(islice(found.far_cells(), 3))
    if found.components and not (far and dice.chance(0.3)):
        return dice.pick(dice.pick(found.components).cells)
    return dice.pick(far or [(0, 0)])


def solution(found: Survey) -> list[Cell]:
    """A witness, or no mines at all if there is none."""
    total = found.position.total
    return found.witness(total) if found.allows(total) else []


def count_changed(found: Survey, dice: Dice) -> Position:
    """One clue is one more or one less."""
    clues = found.position.instance.clues
    if not clues:
        return found.position
    index = dice.place_in(clues)
    row, col, count = clues[index]
    change = -1 if count >= 8 else dice.pick((-1, 1))
    return edits.with_clue(found.position, index, (row, col, abs(count + change)))


def counts_swapped(found: Survey, dice: Dice) -> Position:
    """Two clues trade numbers, which keeps every sum and checksum."""
    clues = list(found.position.instance.clues)
    if clues:
        a, b = dice.place_in(clues), dice.place_in(clues)
        clues[a], clues[b] = (*clues[a][:2], clues[b][2]), (*clues[b][:2], clues[a][2])
    return edits.with_clues(found.position, clues)


def clue_dropped(found: Survey, dice: Dice) -> Position:
    """One clue fewer."""
    clues = found.position.instance.clues
    return edits.with_clue(found.position, dice.place_in(clues)) if clues else found.position


def clue_added(found: Survey, dice: Dice) -> Position:
    """One cell is opened, as in the next move of a game."""
    position, mines = found.position, set(solution(found))
    rows, cols, clues = position.instance
    cell = some_cell(found, dice)
    count = len(mines.intersection(neighbours(rows, cols, cell)))
    opened = edits.with_clues(position, (*clues, (*cell, count)))
    return opened._replace(safe=tuple(other for other in position.safe if other != cell))


def mine_moved(found: Survey, dice: Dice) -> Position:
    """The same cells are shown, over other mines, so that there is still a solution."""
    mines = set(solution(found)) ^ {some_cell(found, dice), some_cell(found, dice)}
    return edits.recounted(found.position, mines.union(found.position.flags))


def side_changed(found: Survey, dice: Dice) -> Position:
    """One row or one column more or fewer."""
    rows, cols, _ = found.position.instance
    down, right = dice.pick(((1, 0), (0, 1), (1, 0), (0, 1), (-1, 0), (0, -1)))
    return edits.resized(found.position, abs(rows + down), abs(cols + right))


def sides_swapped(found: Survey, dice: Dice) -> Position:
    """The same area in another shape, with the clues left where they are if they fit."""
    rows, cols, clues = found.position.instance
    if all(row < cols and col < rows for row, col, _ in clues):
        return edits.resized(found.position, cols, rows)
    return edits.transposed(found.position)


def mirrored(found: Survey, dice: Dice) -> Position:
    """The same answer, at other cells."""
    return dice.pick((edits.transposed, edits.turned))(found.position)


def shifted(found: Survey, dice: Dice) -> Position:
    """The same clues, one line further from the edge."""
    rows, cols, _ = found.position.instance
    down, right = dice.pick(((1, 0), (0, 1)))
    return edits.placed(found.position, rows + down, cols + right, down, right)


def reordered(found: Survey, dice: Dice) -> Position:
    """The same clues in another order."""
    return edits.with_clues(found.position, dice.shuffled(found.position.instance.clues))


def total_changed(found: Survey, dice: Dice) -> Position:
    """A total comes, goes, moves by one or moves to a limit."""
    total = found.position.total
    if total is None or dice.chance(0.5):
        return found.position._replace(total=tight_total(found, dice))
    return found.position._replace(total=dice.pick((None, abs(total - 1), total + 1)))


def flag_changed(found: Survey, dice: Dice) -> Position:
    """One flag more, right or wrong, or one fewer, or none."""
    flags = found.position.flags
    more = tuple(dict.fromkeys((*flags, some_cell(found, dice))))
    return found.position._replace(flags=dice.pick((more, more, flags[1:], ())) if flags else more)


def safe_changed(found: Survey, dice: Dice) -> Position:
    """One safe cell more, right or wrong, or one fewer, or none."""
    safe = found.position.safe
    more = tuple(dict.fromkeys((*safe, some_cell(found, dice))))
    return found.position._replace(safe=dice.pick((more, more, safe[1:], ())) if safe else more)


def unchanged(found: Survey, dice: Dice) -> Position:
    """The very same board, for a solver that spoils what it has cached."""
    return found.position


MISSES: dict[str, tuple[Miss, ...]] = {
    "": (
        *[count_changed] * 4,
        *[side_changed, mine_moved] * 2,
        *(counts_swapped, clue_dropped, clue_added, sides_swapped, mirrored, shifted, reordered),
    ),
    "total": (total_changed,) * 5,
    "flags": (flag_changed,) * 2,
    "safe": (safe_changed,) * 2,
}
"""By the extra that they need, each as often as it should be drawn."""
