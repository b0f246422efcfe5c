"""Reads a tree of joins over some free cells, and works out what each join must test.

A clue is *open* at a node if some of its free cells are below the node, and some are not. A node's
*state* says, for each open clue, how many mines the cells below put beside it. A state is one
integer with a field of 5 bits for each open clue, so that one addition adds all the fields.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mineproof_certificates.allowance import Allowance, entry_bytes
from mineproof_certificates.refusal import Refusal
from mineproof_certificates.remainder import FreeCells

FIELD_BITS = 5


class Leaf(NamedTuple):
    """A free cell. Its state is 0 when it is safe."""

    cell: int
    mine: int
    """Its state when it is a mine."""


class Join(NamedTuple):
    """Two nodes, by their places in the tree, and the clues that are open at both.

    Each number has a field for each of those clues. A field is at most 8, so adding a bias
    sets its top bit exactly when it has reached some bound.
    """

    left: int
    right: int
    shared: int
    """1 for each of the clues."""
    closed: int
    """1 for each of them that has all its cells below this node."""
    goal: int
    """What those need."""
    too_many: int
    """The bias that shows that a clue has more mines than it needs."""
    enough: int
    """The bias that shows that a clue's other cells can still give it the rest."""


Tree = list[Leaf | Join]
"""Each node comes after its children."""


def read_tree(
    postfix: list[int],
    keys: Sequence[int],
    free: FreeCells,
    unused: set[int],
    allowance: Allowance,
) -> Tree:
    """The tree in which `n` is the cell `keys[n - 1]`, and 0 joins the last two nodes.

    It takes its cells out of `unused`.
    """
    tree: Tree = []
    unjoined: list[tuple[int, dict[int, int]]] = []
    fields = Fields(len(postfix), allowance)
    for item in postfix:
        if item:
            if not 0 < item <= len(keys):
                raise Refusal("unknown-cell", f"cell numbers run from 1 to {len(keys)}")
            if (cell := keys[item - 1]) not in unused:
                raise Refusal("cell-not-free", f"cell {item} is far, fixed, or in a tree twice")
            unused.remove(cell)
            below = dict.fromkeys(free.clues_of[cell], 1)
            tree.append(Leaf(cell, sum(map(fields.__getitem__, below))))
        elif len(unjoined) < 2:
            raise Refusal("not-a-tree", "a 0 has fewer than two nodes to join")
        else:
            (right, others), (left, below) = unjoined.pop(), unjoined.pop()
            if len(below) < len(others):
                below, others = others, below
            tree.append(Join(left, right, *merge(below, others, fields, free)))
        unjoined.append((len(tree) - 1, below))
    if len(unjoined) != 1:
        raise Refusal("not-a-tree", f"it ends with {len(unjoined)} nodes, and not with one")
    if fields:
        raise Refusal("clue-left-open", "it has some of the free cells of a clue, but not all")
    allowance.bytes += fields.tree_bytes
    return tree


class Fields(dict[int, int]):
    """The lowest bit of the field of each clue that is open. A closed clue's field is reused."""

    def __init__(self, nodes: int, allowance: Allowance) -> None:
        self.spare: list[int] = []
        self.nodes, self.allowance, self.tree_bytes = nodes, allowance, 0

    def __missing__(self, clue: int) -> int:
        if not self.spare:
            self.spare.append(1 << FIELD_BITS * len(self))
            # One more field makes the five numbers of every join longer.
            self.tree_bytes = self.nodes * entry_bytes(5 * FIELD_BITS * len(self))
            self.allowance.spend(1, self.tree_bytes)
        one = self[clue] = self.spare.pop()
        return one


def merge(
    below: dict[int, int], others: dict[int, int], fields: Fields, free: FreeCells
) -> tuple[int, int, int, int, int]:
    """Adds `others` to `below`. Each says how many cells of each open clue lie below a node.

    Returns the numbers of the `Join` of the two nodes.
    """
    shared = closed = goal = too_many = enough = 0
    for clue, cells in others.items():
        if clue not in below:
            below[clue] = cells
            continue
        below[clue] += cells
        one, need = fields[clue], free.need[clue]
        outside = len(free.cells_of[clue]) - below[clue]
        shared += one
        too_many += (15 - need) * one
        enough += (16 - need + outside) * one
        if not outside:
            closed += one
            goal += need * one
            del below[clue]
            fields.spare.append(fields.pop(clue))
    return shared, closed, goal, too_many, enough
