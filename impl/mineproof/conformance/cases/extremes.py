"""Families that reach the edges of number types, and lists that no grid would give."""

from mineproof.conformance.cases import edits
from mineproof.conformance.cases.board_ops import GRID_OPS
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.grids import Boards, motif, small
from mineproof.conformance.cases.scope import Scope
from mineproof_spec import Position

WIDTHS = (4, 5, 6, 7, 8, 10, 12, 15, 16, 20, 24, 31, 32, 53, 63, 64, 100, 128, 256, 1024)
"""In bits: masks, packed keys, integer types, and the digits and range of floats."""
EDGES = sorted(
    {2**width for width in WIDTHS} | {10**digits for digits in (1, 2, 3, 4, 6, 9, 21)} | {2**61 - 1}
)
LONGEST_GRID = 1030
LONGEST_KEPT = 30_000


def longest_side(scope: Scope) -> int:
    """The longest side that these families use."""
    return scope.side(LONGEST_GRID if scope.op in GRID_OPS else 2 * EDGES[-1])


def largest_area(scope: Scope, dice: Dice) -> int:
    """A solver with a modest `max_side` may keep a whole grid, so its long boards are thin."""
    longest = longest_side(scope)
    if scope.op in GRID_OPS or dice.chance(0.4 if longest > LONGEST_KEPT else 0.9):
        return 2600
    return longest**2 if longest > LONGEST_KEPT else LONGEST_GRID**2


def edge(dice: Dice, most: int) -> int:
    """One of the `EDGES` up to `most`, or `most` itself if none is."""
    return dice.pick([number for number in EDGES if number <= most] or [most])


def wide(scope: Scope, dice: Dice) -> Boards:
    """A motif at the far end of a long side, or astride the line where a number overflows."""
    part, longest = motif(scope, dice), longest_side(scope)

    def axis(size: int) -> tuple[int, int]:
        line = longest if scope.side(longest + 1) == longest and dice.chance(0.2) else 0
        line = line or edge(dice, longest)
        side = max(min(line + dice.pick((-1, 0, 0, 1, 1, 2, 5)), longest), size)
        astride = min(max(line - dice.between(0, size), 0), side - size)
        return side, dice.pick((0, side - size, side - size, astride))

    (rows, top), (cols, left) = axis(part.instance.rows), axis(part.instance.cols)
    if rows * cols > largest_area(scope, dice):
        rows, top = part.instance.rows, 0
    position = edits.placed(part, rows, cols, top, left)
    yield edits.transposed(position) if dice.chance(0.5) else position


def aliased(scope: Scope, dice: Dice) -> Boards:
    """Two motifs that land on each other if a coordinate is cut short, or packed with another."""
    first = motif(scope, dice)
    second = first if dice.chance(0.25) else motif(scope, dice)
    if dice.chance(0.4):  # These two cannot share their cells.
        first, second = edits.picture("???/?8?/???"), edits.picture("???/?1?/???")
    gap, carry = edge(dice, max(longest_side(scope) - 4, 0)), dice.pick((0, 0, 1))
    rows = max(first.instance.rows + carry, second.instance.rows)
    position = edits.joined(rows, gap + second.instance.cols, [(first, carry, 0), (second, 0, gap)])
    yield edits.transposed(position) if dice.chance(0.5) else position


def ill_formed(scope: Scope, dice: Dice) -> Boards:
    """A good board, and then the same with one entry off the board or one count too high."""
    position = next((wide if dice.chance(0.25) else small)(scope, dice))
    rows, cols, clues = position.instance
    yield position
    row, col, count = dice.pick(clues or [(0, 0, 0)])
    wrap = edge(dice, scope.largest_number - max(row, col, 8))
    stray = dice.pick(
        [
            (rows, col),
            (row, cols),
            (rows, cols),
            (row + max(wrap, rows), col),
            (row, col + max(wrap, cols)),
            (rows + 2, col),
            (row, cols + 2),
            (max(row - 1, 0), col + cols),
        ]
    )
    spoilt = [
        _inserted(position, (*stray, dice.pick((0, 0, count, 1))), dice),
        _inserted(position, (*stray, 0), dice),
        _inserted(position, (row, col, dice.pick((9, 9, 10, 11, 255, wrap + count))), dice, True),
    ]
    if scope.reads("flags"):
        spoilt.append(position._replace(flags=(*position.flags, stray)))
    if scope.reads("safe"):
        spoilt.append(position._replace(safe=(*position.safe, stray)))
    yield from dice.shuffled(spoilt)[:2]


def repeated(scope: Scope, dice: Dice) -> Boards:
    """A cell given twice: harmless if the entries agree, and infeasible if they do not."""
    position = next(small(scope, dice))
    clues, flags, safe = position.instance.clues, position.flags, position.safe
    if not clues:
        return
    row, col, count = dice.pick(clues)
    boards = [
        _inserted(position, (row, col, count), dice),
        _inserted(position, (row, col, abs(count + dice.pick((-1, 1)))), dice),
        edits.with_clues(position, clues * dice.between(2, 4)),
    ]
    if scope.reads("flags"):
        boards += [position._replace(flags=(*flags, cell)) for cell in (*flags[:2], (row, col))]
    if scope.reads("safe"):
        again = (*safe[:2], *flags[:1], (row, col))
        boards += [position._replace(safe=(*safe, cell)) for cell in again]
    yield from dice.shuffled(boards)[:4]


def _inserted(
    position: Position, clue: tuple[int, int, int], dice: Dice, alone: bool = False
) -> Position:
    """One more clue, anywhere in the list. `alone` takes away others on its cell."""
    clues = [other for other in position.instance.clues if not (alone and other[:2] == clue[:2])]
    clues.insert(dice.place_in([*clues, clue]), clue)
    return edits.with_clues(position, clues)
