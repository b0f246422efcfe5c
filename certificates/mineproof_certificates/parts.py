"""A *part* is the cells of one tree. Parts share no clue, so only a total connects them."""

from collections.abc import Iterator, Sequence
from operator import mul

from mineproof_certificates.allowance import Allowance, product_price
from mineproof_certificates.replay import Replay, Table
from mineproof_certificates.tree import Tree

MOST_CELLS_FOR_A_ROUGH_SLOT = 60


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
        self.ways = self._coefficients(replay.root.ways[0]) if replay.root.ways else []
        """`ways[i]` arrangements have `fewest + i` mines. It is empty if there are none."""

    def _slot(self) -> int:
        """Whole bytes enough for the number of arrangements, which no coefficient can pass."""
        bits = (len(self.tree) + 1) // 2
        if bits > MOST_CELLS_FOR_A_ROUGH_SLOT:
            bits = Replay(self.tree, 0, self.allowance, False, self.one).root.bits
        return 8 * (bits // 8 + 1)

    def _coefficients(self, value: int) -> list[int]:
        """Those of a polynomial, from the lowest power up."""
        if not (size := self.slot // 8):
            return [value]
        digits = value.to_bytes((value.bit_length() + 7) // 8, "little")
        starts = range(0, len(digits), size)
        return [int.from_bytes(digits[start : start + size], "little") for start in starts]

    def shares(self, weights: list[int]) -> Iterator[tuple[int, int]]:
        """Each cell, with the weight of the arrangements that put a mine on it.

        An arrangement of `fewest + i` mines has the weight `weights[i]`.
        """
        kept = self._kept or [Replay(self.tree, self.slot, self.allowance, True, self.one)]
        used = [self.fewest + i for i, weight in enumerate(weights) if weight]
        price = len(used) * product_price(self.slot, max(weights).bit_length())
        start = Table({0: self.one}, 0, 1)
        for leaf, rest in kept.pop().rests(start, range(used[0], used[-1] + 1)):
            self.allowance.spend(price)
            ways = self._coefficients(rest.ways.get(leaf.mine, 0))
            extra = rest.fewest + 1 - self.fewest if self.slot else 0
            yield leaf.cell, dot(ways[max(-extra, 0) :], weights[max(extra, 0) :])
