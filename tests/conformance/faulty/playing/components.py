"""Exact deduction, by a sweep over each group of facts that share cells.

The sweep decides one cell at a time, and merges partial solutions that leave the same needs.
A set of mine counts is an integer whose bit k is set when k mines are possible.
"""

from collections import Counter, defaultdict

from tests.conformance.faulty.playing.position import by_cell
from tests.conformance.faulty.playing.solver import TooHard

MOST_STATES = 100_000


def split(facts):
    """Return the components of the facts, the smallest first."""
    holders = by_cell(facts)
    seen, found = set(), []
    for first in facts:
        if first not in seen:
            group = linked(first, holders)
            seen.update(group)
            # The last fact reached lies at an end, and a sweep from an end stays narrow.
            cells = sweep_order(group[-1], holders)
            found.append(Component(cells, {each: facts[each] for each in group}))
    return sorted(found, key=lambda component: len(component.cells))


def linked(first, holders):
    group, seen = [first], {first}
    for cells in group:
        for cell in cells:
            for other in holders[cell]:
                if other not in seen:
                    seen.add(other)
                    group.append(other)
    return group


def sweep_order(first, holders):
    """Order the cells by always finishing the begun fact that has the fewest cells left."""
    order, begun = [], {first: set(first)}
    while begun:
        for cell in sorted(min(begun.values(), key=len)):
            order.append(cell)
            for cells in holders[cell]:
                left = begun.setdefault(cells, set(cells))
                left.discard(cell)
                if not left:
                    del begun[cells]
    return order


def sums(first, second):
    """Return the set of the sums of a count from each set."""
    result = 0
    for count in range(second.bit_length()):
        if second >> count & 1:
            result |= first << count
    return result


def between(low, high):
    """Return the set of the counts from low to high."""
    low = max(low, 0)
    return (1 << high + 1) - (1 << low) if low <= high else 0


class Component:
    """Cells that facts tie together. A state packs each fact's mines so far into four bits."""

    def __init__(self, cells, facts):
        self.cells, self.facts = cells, facts
        self.layers = self.edges = None

    def counts(self):
        """Return the set of the numbers of mines that the component can hold."""
        if self.layers is None:
            self.sweep()
        return self.layers[-1].get(0, 0)

    def sweep(self):
        holders = by_cell(self.facts)
        shifts = {cells: 4 * index for index, cells in enumerate(self.facts)}
        left = {cells: len(cells) for cells in self.facts}
        layers, all_edges = [{0: 1}], []
        for cell in self.cells:
            limits, step, finished = [], 0, 0
            for cells in holders[cell]:
                left[cells] -= 1
                need, shift = self.facts[cells], shifts[cells]
                limits.append((shift, need - left[cells], need))
                step += 1 << shift
                if not left[cells]:
                    finished += need << shift
            layer, edges = defaultdict(int), []
            for state, counts in layers[-1].items():
                for mine, after in enumerate((state, state + step)):
                    for shift, low, high in limits:
                        if not low <= after >> shift & 15 <= high:
                            break
                    else:
                        layer[after - finished] |= counts << mine
                        edges.append((state, mine, after - finished))
            if len(layer) > MOST_STATES:
                raise TooHard("the clues are too tangled to sweep")
            layers.append(layer)
            all_edges.append(edges)
        self.layers, self.edges = layers, all_edges

    def forced(self, allowed=-1):
        """Return the safe cells and the mines, given the counts allowed, which default to all."""
        safe, mines = set(), set()
        wanted = {0: self.counts() & allowed}
        for index in reversed(range(len(self.cells))):
            earlier, values = defaultdict(int), set()
            for state, mine, after in self.edges[index]:
                if counts := wanted.get(after, 0) >> mine & self.layers[index][state]:
                    earlier[state] |= counts
                    values.add(mine)
            if len(values) == 1:
                (mines if 1 in values else safe).add(self.cells[index])
            wanted = earlier
        return safe, mines

    def completions(self):
        """Return, for each layer, the number of ways to finish from each state."""
        ways = [Counter({0: int(self.counts() > 0)})]
        for edges in reversed(self.edges):
            earlier = Counter()
            for state, _, after in edges:
                earlier[state] += ways[-1][after]
            ways.append(earlier)
        return ways[::-1]

    def shares(self):
        """Return, for each cell, the share of the solutions that have a mine in it."""
        ways, reached, shares = self.completions(), Counter({0: 1}), {}
        for index, cell in enumerate(self.cells):
            later, mined = Counter(), 0
            for state, mine, after in self.edges[index]:
                later[after] += reached[state]
                mined += mine * reached[state] * ways[index + 1][after]
            shares[cell] = mined / ways[0][0]
            reached = later
        return shares

    def solutions(self):
        """Yield each solution as a tuple of mines, in the order of a backtracking search."""
        ways, stack = self.completions(), [(0, 0, ())]
        while stack:
            index, here, mines = stack.pop()
            if index == len(self.cells):
                yield mines
                continue
            for state, mine, after in reversed(self.edges[index]):
                if state == here and ways[index + 1][after]:
                    stack.append((index + 1, after, mines + (self.cells[index],) * mine))
