"""More players that each make one mistake, and at the end one that is odd but right."""

from itertools import combinations
from math import comb

from tests.conformance.faulty.playing.components import split
from tests.conformance.faulty.playing.player import Player


class FlagsColumnFirst(Player):
    """It opens cells as row and column, but sends its flags as column and row."""

    def choose(self, position):
        flags = sorted((col, row) for row, col in position.mines)
        return {**super().choose(position), "flags": flags}


class OnePass(Player):
    """It reads each clue once, so a mine that it finds late never frees an earlier clue."""

    deduces = "single"

    def deduce(self, position):
        for cells, count in position.facts().items():
            if len(cells) == count:
                position.mines |= cells
            elif len(cells & position.mines) == count:
                position.safe |= cells - position.mines


class ComparesForwardOnly(Player):
    """For each pair of facts it asks whether the first lies in the second, but not the reverse."""

    deduces = "subset"

    def differences(self, facts):
        return {
            second - first: facts[second] - facts[first]
            for first, second in combinations(facts, 2)
            if first < second and second - first not in facts
        }


class NeverMergesGroups(Player):
    """It puts a fact in the first group that it touches, even if it joins two groups."""

    deduces = "clues"

    def components(self, facts, earlier=()):
        groups = []
        for cells, count in facts.items():
            for group in groups:
                if any(cells & other for other in group):
                    group[cells] = count
                    break
            else:
                groups.append({cells: count})
        return [component for group in groups for component in split(group)]


class ProbesOneCell(Player):
    """It promises the level clues, but its search supposes one cell and never branches again."""

    deduces = "clues"

    def forced(self, component):
        safe, mines, known = set(), set(), None
        while known != len(safe) + len(mines):
            known = len(safe) + len(mines)
            for cell in component.cells:
                if cell in safe or cell in mines:
                    continue
                if self.is_absurd(component.facts, set(safe), mines | {cell}):
                    safe.add(cell)
                elif self.is_absurd(component.facts, safe | {cell}, set(mines)):
                    mines.add(cell)
        return safe, mines

    def is_absurd(self, facts, safe, mines):
        """Say whether the single-clue rule leads from these cells to a contradiction."""
        known = None
        while known != len(safe) + len(mines):
            known = len(safe) + len(mines)
            for cells, count in facts.items():
                rest, need = cells - safe - mines, count - len(cells & mines)
                if not 0 <= need <= len(rest):
                    return True
                if need in (0, len(rest)):
                    (mines if need else safe).update(rest)
        return False


class NeverRefillsBudget(Player):
    """Its search may visit 5,000 cells a move, but the tally runs on over moves and games."""

    deduces = "clues"

    def __init__(self):
        self.visited = 0

    def forced(self, component):
        self.visited += len(component.cells)
        return super().forced(component) if self.visited <= 5000 else (set(), set())


class KeepsFirstTotal(Player):
    """It sets up its board only when the size changes, and so keeps an earlier game's total."""

    def __init__(self):
        self.size = self.total = None

    def read(self, request):
        position = super().read(request)
        if self.size != (position.rows, position.cols):
            self.size, self.total = (position.rows, position.cols), position.total
        position.total = self.total
        return position


class RebuildsByArea(Player):
    """It rebuilds its table of neighbours only when the number of cells changes."""

    def __init__(self):
        self.area = self.neighbours = None

    def read(self, request):
        position = super().read(request)
        if self.area != position.rows * position.cols:
            self.area, self.neighbours = position.rows * position.cols, position.neighbours
        position.neighbours = self.neighbours
        return position


class TotalInAByte(Player):
    """It keeps the total in one byte, so a total of 256 or more wraps round."""

    def read(self, request):
        position = super().read(request)
        position.total &= 0xFF
        return position


class OverflowsWeights(Player):
    """It weighs a guess by binomials held as floats, which overflow on a large board."""

    def risks(self, position):
        risks, left = super().risks(position), position.mines_left()
        layouts = float(comb(len(risks), left))
        return {cell: risk * layouts for cell, risk in risks.items()}


class SearchesOnlyNearNews(Player):
    """It searches only the components beside a new clue, though it saves no earlier results."""

    deduces = "clues"

    def read(self, request):
        position = super().read(request)
        self.changed = {
            cell for row, col, _ in request["new"] for cell in position.neighbours[row, col]
        }
        return position

    def use_components(self, position, components):
        changed = [each for each in components if not self.changed.isdisjoint(each.cells)]
        super().use_components(position, changed)


class PrintsWhenCountingHelps(Player):
    """A debugging line goes to standard output when the total frees a cell beside a clue."""

    def use_total(self, position, components):
        super().use_total(position, components)
        if any(position.safe.intersection(each.cells) for each in components):
            print("the mine count settled it", flush=True)


class HastyOneTwoOne(Player):
    """It flags the pattern 1-2-1 on a hidden side without checking that the other side is shown."""

    def choose(self, position):
        clues, flags = position.clues, set()
        for (row, col), count in clues.items():
            if (clues.get((row, col - 1)), count, clues.get((row, col + 1))) != (1, 2, 1):
                continue
            hidden = position.neighbours[row, col].difference(clues)
            for side in (row - 1, row + 1):
                if hidden >= {(side, col - 1), (side, col), (side, col + 1)}:
                    flags |= {(side, col - 1), (side, col + 1)}
                    break
        return {**super().choose(position), "flags": sorted(flags)}


class FlipsCoinsEarly(Player):
    """It guesses at once in a pair that mines and clues have sealed off, with safe cells left."""

    def choose(self, position):
        for cells, count in position.facts().items():
            if len(cells) == 2 and count == 1 and self.is_sealed(position, cells):
                return {"open": [min(cells)]}
        return super().choose(position)

    def is_sealed(self, position, pair):
        """Say whether every cell that can tell the two apart is known to be a mine."""
        first, second = (position.neighbours[cell] for cell in pair)
        return (first ^ second) - pair <= position.mines


class PutsOffDeadCells(Player):
    """It leaves safe cells whose number it can foretell to the end, and guesses before them."""

    def choose(self, position):
        undecided = set(position.undecided())
        dead = all(
            position.neighbours[cell] <= position.mines | position.clues.keys()
            for cell in position.safe
        )
        if undecided and position.safe and dead:
            # The search goes on without the dead cells, whose numbers the mines already give.
            for cell in position.safe:
                position.clues[cell] = len(position.neighbours[cell] & position.mines)
            put_off, position.safe = position.safe, set()
            self.deduce(position)
            if not position.undecided():
                position.safe |= put_off
        return super().choose(position)


class TrustsItsOwnOpening(Player):
    """With the start `opening` it takes the centre for a 0, even in a game that it did not open."""

    def read(self, request):
        position = super().read(request)
        if request.get("start") == "opening":
            centre = self.first_click(position)
            position.safe |= position.neighbours[centre].difference(position.clues)
        return position


class RefusesBadOdds(Player):
    """Its hunt for a guess starts from a risk of one half, so at worse odds it opens nothing."""

    def choose(self, position):
        if not position.safe and min(self.risks(position).values()) > 0.5:
            return {"open": []}
        return super().choose(position)


class PromisesNoDeduction(Player):
    """It is sound: `per_op` says that it is incomplete, so it may open a mine that it has found."""

    def contract(self):
        return {"ops": [self.op], "per_op": {self.op: {"complete": False}}}

    def choose(self, position):
        if len(position.clues) % 5 == 0:
            return {"open": [position.hidden()[-1]], "certain": False, "flags": []}
        reply = super().choose(position)
        return {**reply, "open": reply["open"][::-1], "flags": sorted(position.mines)[::-1]}
