"""Positions for a player that games seldom reach, sorted by the deduction that each one needs."""

from collections.abc import Callable, Iterator
from itertools import product

from mineproof.base.geometry import cells_of
from mineproof.conformance.cases.dice import Dice
from mineproof.families import PATTERNS
from mineproof.games.levels import deduce
from mineproof.games.rules import Game, Size
from mineproof_certificates.deduction import LEVELS
from mineproof_spec import Cell

GUESS = "guess"
LATTICES: tuple[Callable[[int, int], bool], ...] = (
    *PATTERNS.values(),
    lambda r, c: r % 2 == 0 and c % 2 == 0,
    lambda r, c: (r + c) % 2 == 0,
    lambda r, c: r % 2 == 0,
    lambda r, c: r % 2 == 1,
    lambda r, c: c % 3 == 1,
)


def made_up_game(size: Size, dice: Dice) -> Game:
    """A game in which some pattern of cells has been opened, as no player would open them."""
    pattern = dice.pick((_scattered, _pockets, _pockets, _lattice, _one_click))(size, dice)
    return _with_opened(pattern, size, dice)


def late_game(size: Size, dice: Dice) -> Game:
    """A game in which only a few pockets are left to open."""
    return _with_opened(_pockets(size, dice), size, dice)


def _with_opened(pattern: set[Cell], size: Size, dice: Dice) -> Game:
    cells = cells_of(size.rows, size.cols)
    # The mines lean towards the cells that stay hidden, which keeps more of the pattern.
    lean = dice.pick((0, 0.15, 0.3))
    by_chance = sorted(cells, key=lambda cell: dice.random() + (lean if cell in pattern else 0))
    game = Game(size, by_chance[: size.mines])
    for cell in sorted(pattern - game.mines) or by_chance[-1:]:
        game.open(cell)
    return game


def stages(game: Game, dice: Dice) -> Iterator[str]:
    """Plays on with luck, and yields before each move the lowest level that finds a safe cell."""
    while not game.is_won():
        found = ((level, deduce(game.position(), level).safe) for level in LEVELS)
        need, safe = next(((level, safe) for level, safe in found if safe), (GUESS, set[Cell]()))
        yield need
        if not safe:
            cells = cells_of(game.size.rows, game.size.cols)
            safe = {dice.pick([c for c in cells if c not in game.shown and c not in game.mines])}
        for cell in safe:
            game.open(cell)


def _scattered(size: Size, dice: Dice) -> set[Cell]:
    return set(dice.some(cells_of(size.rows, size.cols), dice.share(0.15, 0.7)))


def _pockets(size: Size, dice: Dice) -> set[Cell]:
    """All but a few pockets at the edges, where the total is likely to decide."""
    rows, cols, _ = size
    shown = set(cells_of(rows, cols))
    for _ in range(dice.between(1, 4)):
        height, width = dice.shuffled((dice.between(1, 3), dice.between(2, 5)))
        top = dice.pick((0, rows - height, dice.between(0, rows)))
        left = dice.pick((0, cols - width))
        shown -= set(product(range(top, top + height), range(left, left + width)))
    return shown


def _lattice(size: Size, dice: Dice) -> set[Cell]:
    is_shown = dice.pick(LATTICES)
    return {cell for cell in cells_of(size.rows, size.cols) if is_shown(*cell)}


def _one_click(size: Size, dice: Dice) -> set[Cell]:
    return {dice.pick(cells_of(size.rows, size.cols))}
