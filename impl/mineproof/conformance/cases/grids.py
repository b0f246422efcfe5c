"""Families of ordinary grids. Each function makes a board or a few, and is called again."""

from collections.abc import Iterator
from itertools import islice, product

from mineproof.base.geometry import cells_of, neighbours
from mineproof.conformance.cases import edits
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.made_up import LATTICES, made_up_game, stages
from mineproof.conformance.cases.scenes import Scene, sides
from mineproof.conformance.cases.scope import Scope
from mineproof.conformance.cases.sizes import within
from mineproof.games.rules import Size
from mineproof.reduction import Formula, reduce_formula
from mineproof_spec import Position

Boards = Iterator[Position]

TINY = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (1, 4), (4, 1))


def tiny(scope: Scope, dice: Dice) -> Boards:
    """Every board of up to four cells on which no clue shows more than it has neighbours."""
    boards = []
    for rows, cols in TINY:
        cells = cells_of(rows, cols)
        counts = [[None, *range(len(neighbours(rows, cols, cell)) + 1)] for cell in cells]
        for marks in product(*counts):
            clues = [(*cell, n) for cell, n in zip(cells, marks, strict=True) if n is not None]
            boards.append(edits.board(rows, cols, *clues))
    yield from dice.shuffled(boards)


def small(scope: Scope, dice: Dice) -> Boards:
    """Anything up to 7x7."""
    rows, cols = sides(scope, dice, 1, dice.pick((3, 4, 5, 5, 6, 7)))
    scene = Scene.scattered(rows, cols, dice.share(0.1, 0.6), dice.share(0.2, 0.8), dice)
    yield scene.position(scope, dice)


def sized(scope: Scope, dice: Dice) -> Boards:
    """A board of one of the contract's `sizes`, at some stage of a game."""
    if size := within(scope.terms, Size(10, 10, dice.between(8, 40)), dice):
        game = made_up_game(size, dice)
        for _ in islice(stages(game, dice), dice.between(0, 4)):
            pass
        yield Scene(size.rows, size.cols, set(game.mines), set(game.shown)).position(scope, dice)


def crowded(scope: Scope, dice: Dice) -> Boards:
    """Mostly mines, for the high numbers that games seldom show."""
    rows, cols = sides(scope, dice, 3, 8)
    scene = Scene.scattered(rows, cols, dice.share(0.65, 0.92), dice.share(0.5, 1), dice)
    yield scene.position(scope, dice)


def overlapping(scope: Scope, dice: Dice) -> Boards:
    """Clues that say nothing alone, and must be taken together. Some are made wrong."""
    rows, cols = sides(scope, dice, 3, dice.pick((3, 4, 4, 5, 6)))
    scene = Scene.scattered(rows, cols, dice.share(0.2, 0.5), dice.share(0.35, 0.8), dice)
    scene.hide_giveaways()
    yield _spoilt(scene.position(scope, dice), scope, dice)


def lattice(scope: Scope, dice: Dice) -> Boards:
    """Clues in a regular pattern, which leaves propagation little to do."""
    rows, cols = sides(scope, dice, 4, dice.pick((5, 6, 7, 9)))
    pattern, cells = dice.pick(LATTICES), cells_of(rows, cols)
    shown = {cell for cell in cells if pattern(*cell)}
    scene = Scene(rows, cols, set(dice.some(cells, dice.share(0.25, 0.6))) - shown, shown)
    scene.hide_giveaways()
    yield _spoilt(scene.position(scope, dice), scope, dice)


def _spoilt(position: Position, scope: Scope, dice: Dice) -> Position:
    clues = position.instance.clues
    if not clues or scope.assumes("consistent") or dice.chance(0.55):
        return position
    index = dice.place_in(clues)
    row, col, count = clues[index]
    return edits.with_clue(position, index, (row, col, count + 1 if count < 2 else count - 1))


def puzzle(scope: Scope, dice: Dice) -> Boards:
    """A newspaper puzzle: clues all over the board."""
    rows, cols = sides(scope, dice, 7, dice.pick((10, 12, 16, 22)))
    shown = dice.share(0.55, 0.8) + rows * cols / 3000
    yield Scene.scattered(rows, cols, dice.share(0.15, 0.4), shown, dice).position(scope, dice)


def large(scope: Scope, dice: Dice) -> Boards:
    """Many clues on a large board, most of which propagation settles."""
    rows, cols = sides(scope, dice, 24, 30 if scope.op == "infer" else 48)
    scene = Scene.scattered(rows, cols, dice.share(0.12, 0.3), dice.share(0.9, 0.98), dice)
    yield scene.position(scope, dice)


def largest(scope: Scope, dice: Dice) -> Boards:
    """Opened almost all over, and as large as a small `max_side` allows."""
    rows, cols = scope.side(70), scope.side(70)
    yield Scene.scattered(rows, cols, 40 / 70**2, 0.999, dice).position(scope, dice)


def endgame(scope: Scope, dice: Dice) -> Boards:
    """A few unopened pockets in the corners and along the edges, where the total decides."""
    rows, cols = sides(scope, dice, 4, 11)
    cells, pockets = cells_of(rows, cols), set()
    for _ in range(dice.between(1, 4)):
        height, width = dice.between(1, 3), dice.between(2, 4)
        top = dice.pick((0, rows - height, dice.between(0, rows)))
        left = dice.pick((0, cols - width))
        pockets |= set(product(range(top, top + height), range(left, left + width)))
    mines = {cell for cell in cells if dice.chance(0.45 if cell in pockets else 0.2)}
    yield Scene(rows, cols, mines, set(cells) - pockets - mines).position(scope, dice)


def chain(scope: Scope, dice: Dice) -> Boards:
    """One long component with few solutions: a guess at one end decides the other."""
    length = scope.side(dice.between(8, dice.pick((24, 40, 70, 140))))
    if dice.chance(0.3):
        cells = cells_of(1, length)
        scene = Scene(1, length, set(cells[dice.pick((0, 2)) :: 4]), set(cells[1::2]))
    else:
        thick, gap = dice.chance(0.4), dice.between(0, 2)
        mines = {(0, col) for col in range(length) if (col % 3 == gap) != thick}
        scene = Scene(scope.side(2), length, mines, {(1, col) for col in range(length)})
    position = _spoilt(scene.position(scope, dice), scope, dice)
    yield edits.transposed(position) if dice.chance(0.5) else position


def ring(scope: Scope, dice: Dice) -> Boards:
    """A frontier that closes on itself, around an opened field."""
    rows, cols = sides(scope, dice, 4, dice.pick((8, 12, 20, 32)))
    rim = [(0, c) for c in range(cols - 1)] + [(r, cols - 1) for r in range(rows - 1)]
    rim += [(rows - 1 - r, cols - 1 - c) for r, c in rim]
    thick, gap = dice.chance(0.4), dice.between(0, 2)
    mines = {cell for index, cell in enumerate(rim) if (index % 3 == gap) != thick}
    scene = Scene(rows, cols, mines, set(cells_of(rows, cols)) - set(rim))
    yield _spoilt(scene.position(scope, dice), scope, dice)


def motif(scope: Scope, dice: Dice) -> Position:
    """A few clues in a window of at most 4x4. They have a solution on any larger board too."""
    rows, cols = sides(scope, dice, 2, 4)
    scene = Scene.scattered(rows, cols, dice.share(0.2, 0.6), dice.share(0.2, 0.6), dice)
    scene.shown = set(dice.shuffled(sorted(scene.shown))[: dice.between(1, 3)])
    return scene.position(scope, dice)._replace(total=None)


def islands(scope: Scope, dice: Dice) -> Boards:
    """Components that only the total joins, some of them alike."""
    kinds = [motif(scope, dice) for _ in range(dice.between(1, 4))]
    if dice.chance(0.4):
        kinds = [edits.picture(dice.pick(("?1?1?", "?1?1?", "?1?", "1?", "?2?1?")))]
    rows = scope.side(max(kind.instance.rows for kind in kinds) + dice.pick((0, 0, 1, 7)))
    parts, left = [], 0
    for _ in range(dice.pick((2, 2, 3, 3, 4, 6, 9))):
        part = dice.pick(kinds)
        if scope.side(left + part.instance.cols) == left + part.instance.cols:
            parts.append((part, dice.pick((0, rows - part.instance.rows)), left))
            left += part.instance.cols + dice.pick((2, 2, 3))
    position = edits.joined(rows, scope.side(max(left - dice.between(0, 2), 1)), parts)
    yield edits.transposed(position) if dice.chance(0.5) else position


def sparse(scope: Scope, dice: Dice) -> Boards:
    """A few clues in a wide unopened field, where the far cells carry the weight."""
    rows, cols = sides(scope, dice, 5, dice.pick((8, 9, 12, 16, 30, 50)))
    parts = []
    for corner in dice.shuffled(product((0, 1), repeat=2))[: 1 if min(rows, cols) < 10 else 2]:
        part = motif(scope, dice)
        spare = max(rows - part.instance.rows, 0), max(cols - part.instance.cols, 0)
        parts.append((part, corner[0] * spare[0], corner[1] * spare[1]))
    yield edits.joined(rows, cols, parts)


def reduced(scope: Scope, dice: Dice) -> Boards:
    """The board of a small formula, whose wires carry a choice from one end to the other."""
    variables = dice.between(1, 2)
    clauses = [
        [dice.pick((v, -v)) for v in dice.some(range(1, variables + 1), 0.75)]
        for _ in range(dice.between(2, 3))
    ]
    yield Position(reduce_formula(Formula(variables, clauses)).instance)
