"""The sound player, in steps small enough that a subclass can replace just one."""

from tests.conformance.faulty.playing.components import between, split, sums
from tests.conformance.faulty.playing.position import Position, differences
from tests.conformance.faulty.playing.solver import Solver


class Player(Solver):
    """It tries the cheapest rule first, and opens every safe cell that the rule gives."""

    op = "move"
    deduces = "all"
    sizes = None

    def contract(self):
        contract = {**super().contract(), "deduces": self.deduces}
        return {**contract, "sizes": self.sizes} if self.sizes else contract

    def move(self, request):
        position = self.read(request)
        if not position.clues:
            return {"open": [self.first_click(position)]}
        self.deduce(position)
        return self.choose(position)

    def read(self, request):
        instance = request["instance"]
        clues = {(row, col): count for row, col, count in self.clues(request)}
        return Position(instance["rows"], instance["cols"], clues, instance["total"])

    def clues(self, request):
        return request["instance"].get("clues", [])

    def first_click(self, position):
        return position.rows // 2, position.cols // 2

    def choose(self, position):
        if position.safe:
            return {"open": sorted(position.safe), "certain": True}
        return {"open": [self.guess(position)]}

    def deduce(self, position):
        """Find some safe cells or, if the level gives none, every mine that it gives."""
        facts = position.settle(position.facts())
        if position.safe or self.deduces == "single":
            return
        self.use_subsets(position, facts)
        if position.safe or self.deduces == "subset":
            return
        components = self.components(position.reduced(facts.items()))
        self.use_components(position, components)
        if position.safe or self.deduces == "clues":
            return
        self.use_total(position, self.components(position.reduced(facts.items()), components))

    def use_subsets(self, position, facts):
        while not position.safe and (found := self.differences(facts)):
            facts = position.settle(facts | found)

    def differences(self, facts):
        return differences(facts)

    def components(self, facts, earlier=()):
        """Split the facts, and reuse the sweep of any earlier component that is unchanged."""
        swept = {frozenset(each.cells): each for each in earlier}
        return [swept.get(frozenset(each.cells), each) for each in split(facts)]

    def use_components(self, position, components):
        for component in components:
            safe, mines = self.forced(component)
            position.safe |= safe
            position.mines |= mines
            if safe:
                return

    def forced(self, component):
        return component.forced()

    def use_total(self, position, components):
        near = {cell for component in components for cell in component.cells}
        far = [cell for cell in position.undecided() if cell not in near]
        left = position.mines_left()
        fitting = between(left - len(far), left)
        before = [1]
        for component in components:
            before.append(sums(before[-1], component.counts()))
        self.decide_far(position, far, left, before[-1] & fitting)
        if not before[-1] & ~fitting:
            return
        after = 1
        for index, component in reversed(list(enumerate(components))):
            others = sums(before[index], after)
            safe, mines = component.forced(self.allowed(component, others, fitting))
            position.safe |= safe
            position.mines |= mines
            after = sums(after, component.counts())

    def allowed(self, component, others, fitting):
        """Return the component's counts that fit the total beside some count of the others."""
        counts = range(len(component.cells) + 1)
        return sum(1 << count for count in counts if others << count & fitting)

    def decide_far(self, position, far, left, near_counts):
        """Decide the cells beside no clue, given the counts that the other cells can hold."""
        if near_counts == between(left, left):
            position.safe.update(far)
        elif near_counts == between(left - len(far), left - len(far)):
            position.mines.update(far)

    def risks(self, position):
        """Return a rough chance of a mine for each undecided cell."""
        near = {}
        for cells, count in position.facts().items():
            for cell in cells:
                near[cell] = max(near.get(cell, 0), count / len(cells))
        cells = position.undecided() or position.hidden()
        density = position.mines_left() / len(cells)
        return {cell: near.get(cell, density) for cell in cells}

    def guess(self, position):
        risks = self.risks(position)
        return min(risks, key=risks.get)
