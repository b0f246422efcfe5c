"""A *part* is the cells of one tree. Parts share no clue, so only a total connects them."""

from collections.abc import Iterator, Sequence
from operator import mul

from mineproof_certificates.allowance import Allowance, product_price
from mineproof_certificates.polynomials import coefficients, slot_for, value_of
from mineproof_certificates.replay import Replay
from mineproof_certificates.tree import Tree

MOST_CELLS_FOR_A_ROUGH_SLOT = 60
USUAL_TERMS = 20
"""About how many terms the polynomials of most nodes have."""


def dot(a: Sequence[int], b: Sequence[int]) -> int:
    """The sum of the products. The shorter list counts as if it went on with zeros."""
    return sum(map(mul, a, b))


class Part:
    """The placings of mines on a tree's cells that meet its clues, which are its *arrangements*."""

    def __init__(
        self, tree: Tree, allowance: Allowance, *, by_mines: bool, keep: bool, one: int = 1
    ) -> None:
        """Unless `by_mines`, every arrangement counts as having no mines.

        `keep` holds on to the tables, which saves `shares` from making them again.
        """
        self.tree, self.allowance, self.one = tree, allowance, one
        self.slot = self._slot() if by_mines else 0
        replay = Replay(tree, self.slot, allowance, keep, one)
        self._kept = [replay] if keep else []
        self.fewest = replay.root.fewest
        self.ways = coefficients(replay.root.ways[0], self.slot) if replay.root.ways else []
        """`ways[i]` arrangements have `fewest + i` mines. It is empty if there are none."""

    def _slot(self) -> int:
        """Enough for the number of arrangements, which no coefficient of a result can pass."""
        if (cells := (len(self.tree) + 1) // 2) <= MOST_CELLS_FOR_A_ROUGH_SLOT:
            return slot_for(cells)
        return slot_for(Replay(self.tree, 0, self.allowance, False, self.one).root.bits)

    def shares(self, weights: list[int]) -> Iterator[tuple[int, int]]:
        """Each cell, with the weight of the arrangements that put a mine on it.

        An arrangement of `fewest + i` mines has the weight `weights[i]`.
        """
        slot, start, bits = self.slot, self.one, max(weights).bit_length()
        if USUAL_TERMS * (slot + bits) < slot * sum(map(bool, weights)):
            # Times the weights in reverse, every arrangement has its weight at one power of `x`.
            # The slot must be longer, but only the few powers that can reach that one are needed.
            while self._kept:
                self._kept.pop().release()
            slot = slot_for(slot + bits)
            start *= value_of(reversed(weights), slot)
            weights = [0] * (len(weights) - 1) + [1]
        kept = self._kept or [Replay(self.tree, slot, self.allowance, True, self.one)]
        used = [self.fewest + i for i, weight in enumerate(weights) if weight]
        price = len(used) * product_price(slot, max(weights).bit_length())
        for leaf, rest in kept.pop().rests(start, range(used[0], used[-1] + 1)):
            self.allowance.spend(price)
            ways = coefficients(rest.ways.get(leaf.mine, 0), slot)
            extra = rest.fewest + 1 - self.fewest if slot else 0
            yield leaf.cell, dot(ways[max(-extra, 0) :], weights[max(extra, 0) :])
