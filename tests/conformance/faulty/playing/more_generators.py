"""More generators that each make one mistake, and at the end one that is odd but right."""

from itertools import product

from tests.conformance.faulty.playing.generator import (
    MOST_DEALS,
    REPAIRS_PER_DEAL,
    Generator,
    play_on,
)
from tests.conformance.faulty.playing.position import neighbours_on


class UnflattensByRows(Generator):
    """It turns a cell's number back into a cell by dividing by the rows, not the columns."""

    def layout(self, rows, cols, total, start, chance):
        mines = super().layout(rows, cols, total, start, chance)
        return {divmod(row * cols + col, rows) for row, col in mines}


class ResumesAfterRepair(Generator):
    """After it moves a mine it plays on from the cells already open, and never from the start."""

    def attempts(self, rows, cols, total, start, room, chance):
        for _ in range(MOST_DEALS):
            mines, shown = set(chance.sample(room, total)), {start}
            for _ in range(REPAIRS_PER_DEAL):
                position = play_on(self.player, rows, cols, mines, shown)
                yield mines, position
                mines = self.repair(position, mines, room, chance)
                shown = position.clues.keys() - mines


class OpensEveryZero(Generator):
    """Its check begins with every 0 on the board open, and not only those joined to the start."""

    def play(self, rows, cols, mines, start):
        around = neighbours_on(rows, cols)
        zeros = [
            cell
            for cell in product(range(rows), range(cols))
            if cell not in mines and around[cell].isdisjoint(mines)
        ]
        return play_on(self.player, rows, cols, mines, zeros)


class CountsLuckyGuesses(Generator):
    """Its check takes a risk of under a tenth for no guess, provided that the cell is safe."""

    def play(self, rows, cols, mines, start):
        position = super().play(rows, cols, mines, start)
        while not self.is_cleared(position, mines):
            cell = self.player.guess(position)
            if cell in mines or self.player.risks(position)[cell] >= 0.1:
                break
            position = play_on(self.player, rows, cols, mines, [*position.clues, cell])
        return position


class ReservesNineCells(Generator):
    """It lowers the total to leave nine cells for the opening, though an edge needs fewer."""

    def layout(self, rows, cols, total, start, chance):
        return super().layout(rows, cols, min(total, max(rows * cols - 9, 0)), start, chance)


class TakesZeroForMissing(Generator):
    """It takes a total of 0 for a missing one, and then deals its default of a tenth."""

    def generate(self, request):
        total = request.get("total") or request["rows"] * request["cols"] // 10
        return super().generate({**request, "total": total})


class DealsSideways(Generator):
    """It is sound: it deals on the board turned a quarter, and seeds by the requests so far."""

    def __init__(self):
        self.dealt = 0

    def generate(self, request):
        self.dealt += 1
        rows, cols, (row, col) = request["rows"], request["cols"], request["start"]
        turned = {"rows": cols, "cols": rows, "start": [col, rows - 1 - row], "seed": self.dealt}
        mines = super().generate({**request, **turned})["mines"]
        return {"mines": [(rows - 1 - right, down) for down, right in mines], "turned": turned}
