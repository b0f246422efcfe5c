"""Players and generators that are odd, but keep every promise in their hello."""

import sys
from itertools import product

from tests.conformance.faulty.playing.generator import Generator
from tests.conformance.faulty.playing.player import Player


class WorstGuesser(Player):
    """It deduces everything and flags its mines, and then guesses the riskiest cell left."""

    def choose(self, position):
        return {**super().choose(position), "flags": sorted(position.mines)}

    def guess(self, position):
        risks = self.risks(position)
        return max(risks, key=risks.get)


class HonestBeginner(WorstGuesser):
    """It declares the level single, and often opens a mine that a higher level would see."""

    deduces = "single"


class OneCellAMove(Player):
    """At the level subset, it opens one cell a move from a queue that it keeps up to date."""

    deduces = "subset"

    def __init__(self):
        self.game, self.queue = None, []

    def move(self, request):
        shown = {(row, col) for row, col, _ in request["new"]}
        self.queue = [cell for cell in self.queue if cell not in shown]
        if request["game"] != self.game or not self.queue:
            self.game, self.queue = request["game"], super().move(request)["open"]
        return {"open": [self.queue.pop()], "certain": False}


class OneSizeOnly(Player):
    """It declares one board, of 7 by 11 with 13 mines, and plays every request as that board."""

    sizes = ((7, 11, 13),)

    def read(self, request):
        instance = {**request["instance"], "rows": 7, "cols": 11, "total": 13}
        return super().read({**request, "instance": instance})


class ChattyDiarist(Player):
    """At the level clues, it builds the board from `new` alone and talks on standard error."""

    deduces = "clues"

    def __init__(self):
        self.game, self.diary = None, []

    def clues(self, request):
        if request["game"] != self.game:
            self.game, self.diary = request["game"], []
        self.diary += request["new"]
        return self.diary

    def move(self, request):
        reply = super().move(request)
        print(f'{{"error": "only thinking aloud"}} I saw {request["new"]}', file=sys.stderr)
        return {**reply, "mood": "hopeful"}


class PacksFarAway(Generator):
    """It ignores the seed and packs the mines far from the start, if that can be cleared."""

    def attempts(self, rows, cols, total, start, room, chance):
        ranked = sorted(room, key=lambda cell: -abs(cell[0] - start[0]) - abs(cell[1] - start[1]))
        mines = set(ranked[:total])
        yield mines, self.play(rows, cols, mines, start)
        yield from super().attempts(rows, cols, total, start, room, chance)


class NumberedStart(Generator):
    """It first lets mines touch the start, talks on standard error, and lists mines backwards."""

    def generate(self, request):
        print("Dealing for", request, file=sys.stderr)
        return {"mines": super().generate(request)["mines"][::-1]}

    def attempts(self, rows, cols, total, start, room, chance):
        anywhere = [cell for cell in product(range(rows), range(cols)) if cell != start]
        for _ in range(5):
            mines = set(chance.sample(anywhere, total))
            yield mines, self.play(rows, cols, mines, start)
        yield from super().attempts(rows, cols, total, start, room, chance)
