"""The sound generator: it deals, plays the layout, and moves a mine wherever play sticks."""

import random
from itertools import product

from tests.conformance.faulty.playing.player import Player
from tests.conformance.faulty.playing.position import Position, neighbours_on
from tests.conformance.faulty.playing.solver import Solver, TooHard

MOST_DEALS = 2000
REPAIRS_PER_DEAL = 30


def play_on(player, rows, cols, mines, cells):
    """Open the cells, and return the position at which the player's deduction then stops."""
    position = Position(rows, cols, {}, len(mines))
    position.safe.update(cells)
    while position.safe:
        while position.safe:
            cell = position.safe.pop()
            around = position.neighbours[cell]
            position.clues[cell] = len(around & mines)
            if not position.clues[cell]:
                position.safe.update(other for other in around if other not in position.clues)
        player.deduce(position)
    return position


class Generator(Solver):
    """Every layout that it returns has been played from the start to the end."""

    op = "generate"
    player = Player()

    def generate(self, request):
        rows, cols, total = request["rows"], request["cols"], request["total"]
        chance = random.Random(request["seed"])
        return {"mines": sorted(self.layout(rows, cols, total, tuple(request["start"]), chance))}

    def layout(self, rows, cols, total, start, chance):
        room = self.room(rows, cols, total, start)
        for mines, position in self.attempts(rows, cols, total, start, room, chance):
            if self.is_cleared(position, mines):
                return mines
        raise TooHard("no layout was found")

    def room(self, rows, cols, total, start):
        """Return the cells that may hold a mine."""
        opening = neighbours_on(rows, cols)[start] | {start}
        return [cell for cell in product(range(rows), range(cols)) if cell not in opening]

    def attempts(self, rows, cols, total, start, room, chance):
        """Yield layouts, each with the position at which deduction stops."""
        for _ in range(MOST_DEALS):
            mines = set(chance.sample(room, total))
            for _ in range(REPAIRS_PER_DEAL):
                position = self.play(rows, cols, mines, start)
                yield mines, position
                mines = self.repair(position, mines, room, chance)

    def is_cleared(self, position, mines):
        return len(position.clues) + len(mines) == position.rows * position.cols

    def play(self, rows, cols, mines, start):
        return play_on(self.player, rows, cols, mines, [start])

    def repair(self, position, mines, room, chance):
        """Move one mine from the edge of the hidden cells to somewhere else."""
        edge = [
            cell
            for cell in sorted(mines)
            if not position.neighbours[cell].isdisjoint(position.clues)
        ]
        doubtful = [cell for cell in edge if cell not in position.mines]
        source = chance.choice(doubtful or edge or sorted(mines))
        return mines - {source} | {chance.choice(self.targets(position, mines, room) or [source])}

    def targets(self, position, mines, room):
        """Return the cells to which a mine may move, which are out of sight if any can be."""
        free = [cell for cell in room if cell not in mines]
        unseen = [
            cell
            for cell in free
            if cell not in position.clues and position.neighbours[cell].isdisjoint(position.clues)
        ]
        return unseen or free
