"""Positions from real play, at the standard sizes and at others."""

from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.grids import Boards
from mineproof.conformance.cases.scenes import Scene, sides
from mineproof.conformance.cases.scope import Scope
from mineproof.games.rules import SIZES, Size, deal
from mineproof.games.safest import game_positions


def played(scope: Scope, dice: Dice) -> Boards:
    """The last position of a game, and two earlier ones."""
    size = dice.pick(list(SIZES.values()))
    if dice.chance(0.3) or scope.side(size.cols) < size.cols:
        rows, cols = sides(scope, dice, 5, 20)
        size = Size(rows, cols, int(rows * cols * dice.share(0.12, 0.22)))
    seed = dice.between(0, 2**32)
    mines, history = set(deal(size, seed)), list(game_positions(size, seed))
    for position in (*dice.shuffled(history[:-1])[:2], *history[-1:]):
        shown = {(row, col) for row, col, _ in position.instance.clues}
        yield Scene(size.rows, size.cols, mines, shown).position(scope, dice)
