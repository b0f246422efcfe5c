"""Positions for the tests of best play."""

from random import Random

from mineproof.analysis.odds import odds_of
from mineproof.base.geometry import cells_of, neighbour_table, neighbours
from mineproof.games.safest import game_positions
from mineproof.strategy.risks import Risks
from tests.boards import plain

EMPTY_4X4 = plain(4, 4, total=4)
TWO_CLUES_4X5 = plain(4, 5, (1, 1, 1), (2, 1, 3), total=5)


def small_position(seed, most_hidden=9):
    """A position that has a solution, at times with flags and with safe cells of no number."""
    random = Random(seed)
    rows, cols = random.choice([(1, 9), (2, 5), (2, 7), (3, 3), (3, 4), (3, 6), (4, 4)])
    cells = cells_of(rows, cols)
    mines = set(random.sample(cells, random.randint(1, len(cells) // 2)))
    hidden = random.randint(most_hidden - 3, most_hidden)
    if random.random() < 0.5:
        random.shuffle(cells)
    clues, flags, safe = [], [], []
    for cell in cells[hidden:]:
        if cell in mines:
            flags.append(cell)
        elif random.random() < 0.25:
            safe.append(cell)
        else:
            clues.append((*cell, len(mines.intersection(neighbours(rows, cols, cell)))))
    return plain(rows, cols, *clues, flags=tuple(flags), safe=tuple(safe), total=len(mines))


def guesses(size, games, seed=0):
    """The positions with no safe cell that the safest player meets."""
    met = (position for game in range(games) for position in game_positions(size, seed, game))
    return [position for position in met if not odds_of(position).safe]


def risks_of(position):
    return Risks(odds_of(position), neighbour_table(*position.instance[:2]))
