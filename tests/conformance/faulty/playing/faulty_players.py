"""Players that each make one mistake, and so break the contract in their own hello."""

from itertools import islice

from tests.conformance.faulty.playing.player import Player
from tests.conformance.faulty.playing.position import Neighbours


class SquareBounds(Player):
    """It checks a neighbour's column against the number of rows, so wide boards are misread."""

    def read(self, request):
        position = super().read(request)
        position.neighbours = Neighbours(position.rows, min(position.rows, position.cols))
        return position


class FixedFirstClick(Player):
    """Its first click is always (2, 2), which a thin board does not have."""

    def first_click(self, position):
        return 2, 2


class DropsEights(Player):
    """It takes only the numbers in range(8) for clues, so an 8 looks like a hidden cell."""

    def clues(self, request):
        return [clue for clue in super().clues(request) if clue[2] in range(8)]


class JoinedKeys(Player):
    """It tells its flags by row and column joined as text, so (1, 11) and (11, 1) are one."""

    def choose(self, position):
        flagged = {f"{row}{col}" for row, col in position.mines}
        position.safe = {(r, c) for r, c in position.safe if f"{r}{c}" not in flagged}
        return super().choose(position)


class NoChainedSubsets(Player):
    """It promises the level subset, but never compares a derived fact with another fact."""

    deduces = "subset"

    def use_subsets(self, position, facts):
        known = None
        while not position.safe and known != len(position.mines):
            known = len(position.mines)
            position.settle(self.differences(facts))
            facts = position.settle(position.reduced(facts.items()))


class SkipsLargeComponents(Player):
    """To save time it does not search a component of more than 32 cells."""

    def use_components(self, position, components):
        super().use_components(position, [each for each in components if len(each.cells) <= 32])


class StopsEnumerating(Player):
    """It stops at 500 solutions of a component, and trusts whatever those have in common."""

    def forced(self, component):
        found = [set(mines) for mines in islice(component.solutions(), 500)]
        return set(component.cells).difference(*found), set.intersection(*found)


class RoundsToSafe(Player):
    """It rounds chances to whole percents, and calls a cell safe when that gives 0."""

    def forced(self, component):
        safe = {cell for cell, share in component.shares().items() if round(100 * share) == 0}
        return safe, super().forced(component)[1]


class FlagsLikelyMines(Player):
    """When it must guess, it also flags the cells that are mines in over 95% of solutions."""

    def choose(self, position):
        reply, flags = super().choose(position), set(position.mines)
        if not position.safe:
            for component in self.components(position.facts()):
                flags.update(cell for cell, share in component.shares().items() if share > 0.95)
        return {**reply, "flags": sorted(flags)}


class LateTotal(Player):
    """It counts mines only in an endgame, which it takes to mean at most 16 undecided cells."""

    def use_total(self, position, components):
        if len(position.undecided()) <= 16:
            super().use_total(position, components)


class MissesSafeInterior(Player):
    """It frees the cells beside no clue only once every mine is found, not merely located."""

    def decide_far(self, position, far, left, near_counts):
        super().decide_far(position, far, left, near_counts)
        if left:
            position.safe.difference_update(far)


class TotalForEachComponent(Player):
    """It fits a component to the total as if the others could also hold no mines at all."""

    def allowed(self, component, others, fitting):
        return super().allowed(component, (1 << others.bit_length()) - 1, fitting)


class NeverFillsInterior(Player):
    """By an error of one, it assumes that the cells beside no clue are never all mines."""

    def use_total(self, position, components):
        far = len(position.undecided()) - sum(len(each.cells) for each in components)
        self.barred = position.mines_left() - far if far else -1
        super().use_total(position, components)

    def allowed(self, component, others, fitting):
        if self.barred >= 0:
            fitting &= ~(1 << self.barred)
        return super().allowed(component, others, fitting)


class GuessesSearchedMines(Player):
    """Its guess avoids the mines from the two cheap rules, but not those from the search."""

    def use_components(self, position, components):
        self.flagged = set(position.mines)
        super().use_components(position, components)

    def guess(self, position):
        position.mines = self.flagged
        return super().guess(position)


class ClaimsItsLastGuess(Player):
    """With two undecided cells left, it sends its guess down the path that says certain."""

    def choose(self, position):
        if not position.safe and len(position.undecided()) <= 2:
            position.safe.add(self.guess(position))
        return super().choose(position)


class StaleQueue(Player):
    """It opens queued safe cells one a move, and does not check that a flood has not shown them."""

    def __init__(self):
        self.game, self.queue = None, []

    def move(self, request):
        if request["game"] != self.game or not self.queue:
            reply = super().move(request)
            self.game, self.queue = request["game"], reply["open"]
        return {"open": [self.queue.pop()]}


class ResetsOnEmptyBoard(Player):
    """It forgets its mines at an empty board or a new size, rather than when `game` changes."""

    def __init__(self):
        self.size, self.mines = None, set()

    def read(self, request):
        position = super().read(request)
        size = position.rows, position.cols, position.total
        if size != self.size or not position.clues:
            self.size, self.mines = size, set()
        self.mines.difference_update(position.clues)
        position.mines = self.mines
        return position


class CachesWithoutCounts(Player):
    """It caches each search across games by the cells of the facts, and leaves out their counts."""

    def __init__(self):
        self.cache = {}

    def forced(self, component):
        key = frozenset(component.facts)
        if key not in self.cache:
            self.cache[key] = super().forced(component)
        return self.cache[key]
