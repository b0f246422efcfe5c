"""Generators that each make one mistake, and so sometimes return a layout that is not allowed."""

from itertools import islice

from tests.conformance.faulty.playing.generator import Generator


class SwapsStart(Generator):
    """It reads the start as column and row whenever that cell is on the board."""

    def layout(self, rows, cols, total, start, chance):
        if start[1] < rows and start[0] < cols:
            start = start[::-1]
        return super().layout(rows, cols, total, start, chance)


class GivesUpQuietly(Generator):
    """After ten tries it returns the last layout, cleared or not."""

    def layout(self, rows, cols, total, start, chance):
        room = self.room(rows, cols, total, start)
        for mines, position in islice(self.attempts(rows, cols, total, start, room, chance), 10):
            if self.is_cleared(position, mines):
                break
        return mines


class IgnoresWalledCells(Generator):
    """It calls a layout cleared when no cell beside a clue is undecided, whatever lies beyond."""

    def is_cleared(self, position, mines):
        return not position.facts()


class AllowsLastCoinFlip(Generator):
    """By an error of one, it calls a layout cleared while one safe cell is still hidden."""

    def is_cleared(self, position, mines):
        return len(position.clues) + len(mines) >= position.rows * position.cols - 1


class MergesMines(Generator):
    """A repair may move a mine onto another mine, which leaves the layout one short."""

    def targets(self, position, mines, room):
        return super().targets(position, set(), room)


class ReusesLayouts(Generator):
    """It reuses its last layout of a size whenever the new start is a 0 in it."""

    def __init__(self):
        self.last = {}

    def layout(self, rows, cols, total, start, chance):
        size = rows, cols, total
        if size not in self.last or not self.last[size] <= set(self.room(*size, start)):
            self.last[size] = super().layout(*size, start, chance)
        return self.last[size]
