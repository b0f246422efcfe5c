"""Improves a tree by simulated annealing. A move turns `(a, b), c` into `(a, c), b`."""

from random import Random

from mineproof.analysis.constraints import Clues
from mineproof.analysis.planning.elimination import Elimination, scale_of
from mineproof.analysis.planning.pieces import Node, Piece, Scale, Use
from mineproof.base.deadline import Deadline

MOVES_PER_PIECE = 12
"""Making a greedy tree takes as long as this many moves for each piece."""
MOVES_PER_PAIR = 0.06
"""A move takes as long as about four estimated pairs, and looking may take a quarter of that."""
MOVES_AT_ONCE = 8


def best_tree(
    pieces: list[Piece], clues: Clues, use: Use, most_moves: int, deadline: Deadline
) -> Piece:
    """Joins all the pieces. It looks for a better tree while that is likely to pay."""
    lengthening = use.lengthening(sum(piece.cells for piece in pieces))
    scale, random = scale_of(pieces, clues, lengthening), Random(0)
    [root] = Elimination(pieces, clues, scale).roots()
    best, spent = root.as_piece({}, lengthening), 0
    fixed_cost = sum(piece.cost for piece in pieces)

    def worth() -> float:
        return min((best.cost - fixed_cost) * use.dearness * MOVES_PER_PAIR, most_moves) - spent

    moves = MOVES_PER_PIECE * len(pieces)
    while worth() > 20 * moves + 20 * spent and spent < 8 * moves:
        deadline.check("planning the count")
        [other] = Elimination(pieces, clues, scale, random=random).roots()
        spent += moves
        if (piece := other.as_piece({}, lengthening)).cost < best.cost:
            root, best = other, piece
    while len(pieces) > 2 and worth() > moves:
        _anneal(root, scale, moves, random, deadline)
        spent += moves
        best = min(best, root.as_piece({}, lengthening), key=lambda piece: piece.cost)
        moves = int(max(moves, min(3 * moves, worth())))
    return best


def _anneal(root: Node, scale: Scale, moves: int, random: Random, deadline: Deadline) -> None:
    """Changes the tree in place. Dear joins get most of the moves, and long runs start hotter."""
    joins = [node for node in root.nodes() if node.children]
    first_heat, done = 0.1 if moves < 300 * len(joins) else 0.3, 0
    while done < moves:
        deadline.check("planning the count")
        costs = [node.own_cost(scale.lengthening) for node in joins]
        slack = sum(costs) / len(costs) / 10
        dear = [
            node for node, cost in zip(joins, costs, strict=True) if cost > slack * random.random()
        ]
        _rotate(dear * MOVES_AT_ONCE, scale, first_heat * (1 - done / moves), slack, random)
        done += len(dear) * MOVES_AT_ONCE + len(joins) // 4


def _rotate(joins: list[Node], scale: Scale, heat: float, slack: float, random: Random) -> None:
    """Tries one move at each join. Only the table between the two joins changes.

    The costs are those of `Node.own_cost`, less what the move leaves alone. `slack` lets cheap
    joins move freely.
    """
    root_size, lengthening, uniform = scale.root_size, scale.lengthening, random.random
    for upper in joins:
        side, turn = divmod(int(4 * uniform()), 2)
        lower = upper.children[side]
        if lower.children:
            a, b, c = lower.children[turn], lower.children[1 - turn], upper.children[1 - side]
            load, cells = a.load + c.load, a.cells + c.cells
            old, new = lower.root_size, root_size(load)
            top = upper.root_size * (1 + lengthening * upper.cells**2)
            before = (a.root_size * b.root_size + old / 2) * (1 + lengthening * lower.cells**2)
            after = (a.root_size * c.root_size + new / 2) * (1 + lengthening * cells**2)
            before, after = old * (before + top * c.root_size), new * (after + top * b.root_size)
            if (after + slack) * uniform() ** heat < before + slack:
                lower.load, lower.cells, lower.root_size = load, cells, new
                lower.children[1 - turn], upper.children[1 - side] = c, b
