"""Replays a tree: up, to count the placings of mines on its cells; and down, for each cell's share.

A node's *table* maps each state to the ways of reaching it. Ways are polynomials in which `x^m`
stands for `m` mines, held as `polynomials.py` says. With a slot of 0 they are plain counts.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from mineproof_certificates.allowance import Allowance, entry_bytes, product_price
from mineproof_certificates.polynomials import Sparse, coefficients
from mineproof_certificates.tree import Join, Leaf, Tree

LONGEST_PLAIN_SLOT = 256
"""Up to this length, the zeros in a slot cost too little to be worth avoiding."""

Entry = tuple[int, int]
"""A state and its ways."""


class Table(NamedTuple):
    """Polynomials by state. They are held divided by `x^fewest`, to keep them short."""

    ways: dict[int, int]
    fewest: int
    used: int
    """Every bit that is set in any of them."""

    @property
    def bits(self) -> int:
        """The length of the longest of them."""
        return self.used.bit_length()


def matches(
    join: Join, left: Table, right: Table, allowance: Allowance
) -> Iterator[tuple[Entry, list[Entry]]]:
    """Each entry of `right`, with the entries of `left` whose sum with it is alive.

    A sum is *alive* if no clue has too many mines in it, and each can still get enough. Entries
    are sorted by their shared fields, and those by their closed fields, which must add up to the
    goal. So most pairs that are dead are never looked at.
    """
    _, _, shared, closed, goal, too_many, enough = join
    top_bits, shared, closed = 16 * shared, 31 * shared, 31 * closed
    lefts, rights, by_closed = defaultdict(list), defaultdict(list), defaultdict(list)
    for entry in left.ways.items():
        lefts[entry[0] & shared].append(entry)
    for entry in right.ways.items():
        rights[entry[0] & shared].append(entry)
    for a in lefts:
        by_closed[a & closed].append(a)
    for b, entries in rights.items():
        if candidates := by_closed.get(goal - (b & closed)):
            allowance.spend(len(candidates))
            partners: list[Entry] = []
            for a in candidates:
                if (a + b + enough) & ~(a + b + too_many) & top_bits == top_bits:
                    partners += lefts[a]
            for entry in entries:
                yield entry, partners


class Replay:
    """One pass up a tree, at one slot. With `keep`, the tables stay for the way down."""

    def __init__(self, tree: Tree, slot: int, allowance: Allowance, keep: bool, one: int) -> None:
        """`one` is 1, in the type of integer to work with."""
        self.tree, self.slot, self.allowance = tree, slot, allowance
        self.state_bits = max([node.mine for node in tree if type(node) is Leaf]).bit_length()
        self.tables: dict[int, Table] = {}
        for place, node in enumerate(tree):
            if isinstance(node, Leaf):
                # No single clue forces a free cell, so both of its states are alive.
                self.tables[place] = self._hold({0: one, node.mine: one << slot}, 0)
                continue
            left, right = self.tables[node.left], self.tables[node.right]
            self.tables[place] = self._join(node, left, right)
            if not keep:
                self._drop(self.tables.pop(node.left))
                self._drop(self.tables.pop(node.right))
        self.root = self.tables[len(tree) - 1]
        """Every clue is closed here, so its one state is 0. It has none if there is no placing."""

    def _join(self, join: Join, left: Table, right: Table) -> Table:
        """Adds the states of each live pair, clears the closed fields, and multiplies the ways."""
        if len(left.ways) < len(right.ways):
            left, right = right, left
        right, price = self._as_factors(right, left)
        size = entry_bytes(self.state_bits + left.bits + right.bits)
        ways: dict[int, int] = {}
        for (b, b_ways), partners in matches(join, left, right, self.allowance):
            self.allowance.spend(len(partners) * price, (len(ways) + len(partners)) * size)
            change = b - join.goal
            for a, a_ways in partners:
                state = a + change
                ways[state] = ways.get(state, 0) + b_ways * a_ways
        return self._hold(ways, left.fewest + right.fewest)

    def rests(self, start: int, wanted: range) -> Iterator[tuple[Leaf, Table]]:
        """Goes down from the root, whose rest is `start`, and gives each leaf with its rest.

        A node's *rest* maps each of its states to the ways in which the cells that are not below
        it meet every clue. A rest times the ways of its state is right in the `wanted` powers of
        `x`, and may lack the others. This uses up the tables.
        """
        waiting = [(len(self.tree) - 1, self._hold({0: start}, 0))]
        while waiting:
            place, rest = waiting.pop()
            if isinstance(node := self.tree[place], Leaf):
                yield node, rest
            else:
                waiting += self._pass_down(node, rest, wanted)
            self._drop(rest)
            self._drop(self.tables.pop(place))

    def _pass_down(self, join: Join, rest: Table, wanted: range) -> list[tuple[int, Table]]:
        """The rest of each child: the ways of the other child, times the rest of their join."""
        places = sorted(join[:2], key=lambda place: len(self.tables[place].ways), reverse=True)
        (left, left_price), (right, right_price) = (
            self._as_factors(self.tables[place], rest) for place in places
        )
        price = left_price + right_price
        size = len(left.ways) * entry_bytes(self.state_bits + rest.bits + right.bits)
        size += len(right.ways) * entry_bytes(self.state_bits + rest.bits + left.bits)
        of_left: dict[int, int] = {}
        of_right: dict[int, int] = {}
        for (b, b_ways), partners in matches(join, left, right, self.allowance):
            self.allowance.spend(len(partners) * price, size)
            change, through = b - join.goal, 0
            for a, a_ways in partners:
                if further := rest.ways.get(a + change):
                    of_left[a] = of_left.get(a, 0) + b_ways * further
                    through += a_ways * further
            of_right[b] = through
        return [
            (places[0], self._cut(of_left, rest.fewest + right.fewest, left, wanted)),
            (places[1], self._cut(of_right, rest.fewest + left.fewest, right, wanted)),
        ]

    def _as_factors(self, table: Table, others: Table) -> tuple[Table, float]:
        """A table in the form that is quicker to multiply others by, and the price of a product."""
        price, bits = product_price(table.bits, others.bits), table.bits + others.bits
        if self.slot > LONGEST_PLAIN_SLOT and table.ways:
            terms = coefficients(table.used, self.slot)
            by_terms = len(terms) * product_price(max(terms).bit_length() + 100, bits)
            if by_terms < price / 2:
                self.allowance.spend(
                    len(table.ways) * len(terms), len(table.ways) * len(terms) * 50
                )
                sparse: dict[int, int] = {
                    state: Sparse(ways, self.slot) for state, ways in table.ways.items()
                }
                table, price = Table(sparse, table.fewest, table.used), by_terms
        return table, price + self.state_bits / 1000

    def release(self) -> None:
        """Gives up the tables."""
        while self.tables:
            self._drop(self.tables.popitem()[1])

    def _cut(self, rest: dict[int, int], fewest: int, own: Table, wanted: range) -> Table:
        """A node's rest, without the powers that its own ways cannot bring to a wanted one."""
        if self.slot:
            most_own = own.fewest + own.bits // self.slot
            low, high = max(wanted.start - most_own - fewest, 0), wanted.stop - own.fewest - fewest
            mask = (1 << max(high, 0) * self.slot) - 1
            rest = {state: (ways & mask) >> low * self.slot for state, ways in rest.items()}
            fewest += low
        return self._hold(rest, fewest)

    def _hold(self, ways: dict[int, int], fewest: int) -> Table:
        """Makes a table, dividing by the greatest power of `x` that divides all of its ways."""
        used = reduce(or_, ways.values(), 0)
        if self.slot and (unused := ((used & -used) >> 1).bit_length() // self.slot):
            ways = {state: value >> unused * self.slot for state, value in ways.items()}
            fewest, used = fewest + unused, used >> unused * self.slot
        self.allowance.bytes += len(ways) * entry_bytes(self.state_bits + used.bit_length())
        return Table(ways, fewest, used)

    def _drop(self, table: Table) -> None:
        self.allowance.bytes -= len(table.ways) * entry_bytes(self.state_bits + table.bits)
