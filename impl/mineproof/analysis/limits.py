"""The bounds that keep exact counting within about 1.5 GiB, and each of its steps short.

The tables of trees are bounded by the checker's `Allowance`.
"""

from typing import NamedTuple

from mineproof.base.deadline import Deadline
from mineproof_certificates import allowance

MEBIBYTE = 2**20

FRONTIER_CELLS = 1_000_000
"""Undecided cells beside clues. Each costs some hundreds of bytes before counting starts."""

SWEPT_STATES = 200
"""Up to this width a sweep costs less than planning a tree."""
SWEPT_CELLS = 3000
SWEPT_CELLS_BY_MINES = 300
"""A sweep takes time in the square of its length, or in the cube if it counts by mines."""
KEPT_STATES = 200_000
"""Sweeps keep their layers for the way back until they have this many states between them."""

PRODUCT_BYTES = 48 * MEBIBYTE
"""One product of polynomials, which nothing can interrupt."""


class Effort(NamedTuple):
    """How hard to try."""

    work: float
    """In the units of an `Allowance`, besides what the number of cells alone costs."""
    moves: int
    """In the search for one component's tree."""
    searches: bool
    """Whether a SAT solver may look for cells to settle."""


QUICK = Effort(2e6, 50_000, False)
"""Cheaper than a search for the certain cells."""
PATIENT = Effort(3e7, 500_000, True)
"""What inference tries before it puts hard questions to `solve`."""
FULL = Effort(5e9, 3_000_000, True)


class OutOfReach(Exception):
    """Exact counting would pass a bound. Public functions turn this into `Unknown`."""


class Budget(allowance.Allowance):
    """The checker's bound on memory, with a deadline and the caller's own bound on work."""

    def __init__(self, deadline: Deadline, most_work: float) -> None:
        super().__init__()
        self.deadline, self.most_work = deadline, most_work

    def review(self, size: int) -> None:
        self.deadline.check(f"counting: {self.work / 1e6:,.0f} million steps so far")
        if size > allowance.MOST_BYTES or self.work > self.most_work:
            raise OutOfReach
