"""The count checker. The certificate is a plan, and the checker works the numbers out along it.

Steps fix some cells, and trees say in which order to join the others. Every plan gives the same
numbers, so the search for a good one is not trusted. `proofs_notes/counting.md` argues that.
"""

from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from mineproof_certificates import shapes
from mineproof_certificates.allowance import Allowance, division_price, entry_bytes
from mineproof_certificates.parts import Part, dot
from mineproof_certificates.refusal import Refusal
from mineproof_certificates.refutation import read_cells
from mineproof_certificates.remainder import Remainder, no_solution
from mineproof_certificates.tree import Tree, read_tree
from mineproof_certificates.weighing import binomial, far_weights, fold, product, spread
from mineproof_spec import Position

MOST_GRID_CELLS = 10_000_000
"""A larger board is *vast*."""
MOST_VAST_BITS = 1_000_000

NEVER, ALWAYS = Fraction(0), Fraction(1)


class Chances(NamedTuple):
    """The chance of a mine on every cell."""

    near: dict[int, Fraction]
    """By key. Cells of one part that have the same chance share one `Fraction`."""
    far: Fraction | None
    """That of any far cell, if there is one."""


class Counting:
    """A plan, followed as far as the count. Making one raises `Refusal` unless that is positive."""

    def __init__(
        self, position: Position, plan: dict[str, Any], allowance: Allowance, *, keep: bool
    ) -> None:
        """`keep` spends memory to save time, for when the chances are sure to be asked for."""
        self.position, self.allowance = position, allowance
        self.grid = read_cells(position, plan)
        self.remainder = remainder = Remainder(position, self.grid)
        if shapes.array(plan.get("steps"), "steps"):
            remainder.follow_steps(position, self.grid, plan)
        by_mines = position.total is not None
        parts = [Part(tree, allowance, by_mines=by_mines, keep=keep) for tree in self._trees(plan)]
        if not all(part.ways for part in parts):
            no_solution()
        # A part whose number of mines cannot vary is independent of the rest of the board.
        self.independent = [part for part in parts if len(part.ways) == 1]
        self.varying = [part for part in parts if len(part.ways) > 1]
        if position.total is not None:
            fixed = len([literal for literal in remainder.known if literal > 0])
            self.left = position.total - fixed - sum(part.fewest for part in parts)
            """The mines on the far cells when every part holds its fewest."""
            length = 1 + sum(len(part.ways) - 1 for part in self.varying)
            self.weights = far_weights(remainder.far, self.left, length, allowance)
            [self.whole] = fold(self.weights, self.varying, allowance)
            if not self.whole:
                no_solution()

    def _trees(self, plan: dict[str, Any]) -> list[Tree]:
        """The trees, which must hold each free cell exactly once."""
        trees, keys, unused = [], self.grid.more, set(self.remainder.clues_of)
        for index, postfix in enumerate(shapes.array(plan.get("parts"), "parts")):
            try:
                postfix = shapes.integers(postfix, "a tree")
                trees.append(read_tree(postfix, keys, self.remainder, unused, self.allowance))
            except Refusal as refusal:
                raise type(refusal)(refusal.code, f"parts[{index}]: {refusal}") from None
        if unused:
            reason = f"the trees leave out {len(unused)} of the cells that are not fixed"
            raise Refusal("cell-left-out", reason)
        return trees

    @cached_property
    def count(self) -> int | None:
        """The number of solutions, or `None` if the far cells of a vast board make it too long."""
        far, ways = self.remainder.far, product([part.ways[0] for part in self.independent])
        if self.position.total is None:
            return ways << far if far <= MOST_GRID_CELLS else None
        # The shortest of the true binomials gives the factor that the weights leave out.
        least, most = max(self.left - len(self.weights) + 1, 0), min(self.left, far)
        mines = least if least < far - most else most
        if far > MOST_GRID_CELLS and min(mines, far - mines) * far.bit_length() > MOST_VAST_BITS:
            return None
        return ways * (self.whole * binomial(far, mines) // self.weights[self.left - mines])

    @cached_property
    def chances(self) -> Chances:
        """Goes down every tree, which may raise `TooMuchWork`."""
        near = {abs(literal): ALWAYS if literal > 0 else NEVER for literal in self.remainder.known}
        for part in self.independent:
            near |= self._chances_of(part, [1])
        far = self.remainder.far
        if self.position.total is None:
            return Chances(near, Fraction(1, 2) if far else None)
        for part, weights in spread(self.weights, self.varying, self.allowance):
            near |= self._chances_of(part, weights)
        by_far_mines = [weight * (self.left - i) for i, weight in enumerate(self.weights)]
        [on_far] = fold(by_far_mines, self.varying, self.allowance)
        return Chances(near, Fraction(on_far, self.whole * far) if far else None)

    def _chances_of(self, part: Part, weights: list[int]) -> dict[int, Fraction]:
        whole = dot(part.ways, weights)

        @cache
        def chance(share: int) -> Fraction:
            self.allowance.bytes += entry_bytes(2 * whole.bit_length())
            self.allowance.spend(division_price(whole.bit_length()))
            return Fraction(share, whole)

        return {cell: chance(share) for cell, share in part.shares(weights)}
