"""Which families the default run draws on, and how many cases each gives to each op."""

from collections.abc import Callable
from typing import NamedTuple

from mineproof.conformance.cases import extremes, games, grids, misses, odds
from mineproof.conformance.cases.board_ops import GRID_OPS
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.grids import Boards
from mineproof.conformance.cases.scope import Scope
from mineproof.conformance.cases.survey import Survey

QUOTA_OF = {"decide": 0, "decode": 1, "verify": 2} | dict.fromkeys(GRID_OPS, 3)


class Family(NamedTuple):
    """A source of boards."""

    name: str
    rule: str
    make: Callable[[Scope, Dice], Boards]
    quotas: tuple[int, int, int, int]
    """Cases for `decide`, for `decode`, for `verify`, and for each of the other three."""
    misses: int = 2
    """The most near misses that follow a board."""
    budget: int = 400
    """The most guesses that a plain solver may need to find every solution."""
    total: Callable[[Survey, Dice], int] | None = None
    """Chooses the total, in place of the one that the board came with."""
    needs_search: bool = False
    """Keeps only boards on which propagation alone misses something."""
    exhaustive: bool = False
    """One call makes every board."""
    in_sequence: bool = False
    """The boards of one call are near misses of each other."""

    def quota(self, scope: Scope) -> int:
        """How many cases this family gives. A contract with `sizes` gets only their family."""
        if (scope.terms.sizes is not None) != (self.make is grids.sized):
            return 0
        if self.make in (extremes.ill_formed, extremes.repeated) and scope.assumes("grid"):
            return 0
        return self.quotas[QUOTA_OF[scope.op]]


FAMILIES = (
    Family("tiny", "clue-count", grids.tiny, (1010, 100, 100, 150), misses=0, exhaustive=True),
    Family("small", "neighbour", grids.small, (700, 600, 1000, 500), misses=3),
    Family("overlapping", "search", grids.overlapping, (600, 0, 0, 750), 1, needs_search=True),
    Family("crowded", "clue-count", grids.crowded, (150, 100, 150, 100)),
    Family("endgame", "total", grids.endgame, (150, 0, 100, 200)),
    Family("islands", "total", grids.islands, (200, 0, 0, 180), total=misses.any_total),
    Family("sparse", "far-mines", grids.sparse, (80, 0, 80, 130), total=misses.any_total),
    Family("wide", "naturals", extremes.wide, (300, 450, 350, 60), total=misses.any_total),
    Family("aliased", "naturals", extremes.aliased, (150, 50, 150, 30), misses=1),
    Family(
        "ill-formed", "well-formed", extremes.ill_formed, (300, 300, 200, 0), 0, in_sequence=True
    ),
    Family("repeated", "clue-list", extremes.repeated, (200, 200, 200, 0), 0, in_sequence=True),
    Family("lattice", "search", grids.lattice, (160, 0, 0, 100), budget=800, needs_search=True),
    Family("chain", "search", grids.chain, (90, 30, 30, 50)),
    Family("ring", "search", grids.ring, (50, 0, 0, 30)),
    Family("puzzle", "clue-count", grids.puzzle, (120, 40, 100, 70)),
    Family("game", "solutions", games.played, (90, 20, 60, 90), misses=1, budget=1500),
    Family("long-odds", "solutions", odds.long_odds, (0, 0, 0, 8), misses=0),
    Family("large", "clue-count", grids.large, (12, 6, 20, 6)),
    Family("largest", "clue-list", grids.largest, (2, 0, 0, 1), misses=1),
    Family("reduced", "search", grids.reduced, (8, 0, 0, 3), misses=0, budget=1500),
    Family("sized", "solutions", grids.sized, (2000, 1000, 2000, 2000), misses=3, budget=1500),
)
FILLERS = FAMILIES[1:3]
"""These make up for the families that a narrow contract leaves short."""
