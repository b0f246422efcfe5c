"""Counts with a certificate: it writes a plan, and takes every number from the checker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import TypeVar

from mineproof.analysis import checked
from mineproof.analysis.constraints import Contradiction
from mineproof.analysis.planning.pieces import Use
from mineproof.analysis.planning.writing import PlanWriter
from mineproof.analysis.results import Analysis, Inference, Probabilities
from mineproof.base.deadline import Deadline, Progress
from mineproof.base.jsontext import collector_paused
from mineproof.base.limits import check_grid
from mineproof.errors import InternalFault
from mineproof.formats import as_board
from mineproof.solving.answers import Certificate, No, Unknown
from mineproof_certificates import VERSION, Board, Refusal, TooMuchWork
from mineproof_certificates.allowance import Allowance
from mineproof_certificates.count_claims import HasCount
from mineproof_certificates.counting import Counting
from mineproof_certificates.digits import decimal
from mineproof_spec import Cell, Position

Result = TypeVar("Result")

MOST_STATED_BITS = 50_000_000
"""Chances that are longer than this together are left out. The plan proves them all the same."""


@dataclass(frozen=True)
class Counted:
    """A position that has a solution, with a certificate that the checker has accepted."""

    certificate: Certificate = field(repr=False)
    claim: HasCount = field(repr=False)
    """What the checker found. `claim.to_json()` has it all, on a vast board too."""

    @property
    def count(self) -> int | None:
        """The number of solutions, or `None` on a vast board if it is too long to write out."""
        return self.claim.counting.count

    def analysis(self) -> Analysis:
        """The same as `analyze` gives. The chances must have been asked for."""
        position = self.claim.counting.position
        check_grid(position.instance.rows, position.instance.cols)
        assert self.count is not None
        grid, given = tuple(map(tuple, self.claim.grid())), {*position.flags, *position.safe}
        alike: dict[int, list[Cell]] = {}
        with collector_paused():
            for row, chances in enumerate(grid):
                for col, chance in enumerate(chances):
                    if chance is not None:
                        alike.setdefault(id(chance), []).append((row, col))
        certain: tuple[list[Cell], list[Cell]] = [], []
        guesses: list[tuple[Fraction, Cell]] = []
        for cells in alike.values():
            if (chance := grid[cells[0][0]][cells[0][1]] or Fraction(0)).denominator == 1:
                certain[chance.numerator].extend(cell for cell in cells if cell not in given)
            else:
                guesses.append((chance, cells[0]))
        inference = Inference(tuple(sorted(certain[0])), tuple(sorted(certain[1])))
        safest = min(guesses)[1] if guesses else None
        return Analysis(inference, Probabilities(self.count, grid), safest)


class WatchedAllowance(Allowance):
    """The checker's own limits, and a deadline."""

    def __init__(self, deadline: Deadline) -> None:
        super().__init__()
        self.deadline = deadline

    def review(self, size: int) -> None:
        self.deadline.check(f"checking the count: {self.work / 1e6:,.0f} million steps so far")
        super().review(size)


def certify_count(
    position: Board,
    *,
    chances: bool = True,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Counted | No | Unknown:
    """The count and, with `chances`, the chance of every cell, with a checked certificate.

    The board may be of any size. A count of 0 is a `No`.
    """
    deadline = Deadline(timeout, progress)
    return certifying(position, deadline, lambda board: _certify(board, chances, deadline))


def _certify(position: Position, chances: bool, deadline: Deadline) -> Counted:
    use = Use(by_mines=position.total is not None, shares=chances)
    writer = PlanWriter(position, deadline, use)
    plan = writer.written(writer.trees(partial(checked.look_for_refutation, position, deadline)))
    deadline.check("checking the count")
    allowance = WatchedAllowance(deadline)
    claim = HasCount(Counting(position, plan, allowance, keep=chances))
    certificate = {"version": VERSION, "answer": "count", **plan}
    if claim.counting.count is not None:
        certificate["count"] = decimal(claim.counting.count)
    if chances:
        near, far = claim.counting.chances
        certificate["far_chance"] = claim.text(far)
        if sum([chance.denominator.bit_length() for chance in near.values()]) <= MOST_STATED_BITS:
            certificate["chances"] = claim.listed_chances()
    allowance.deadline = Deadline()  # The claim may be asked for its chances at any later time.
    return Counted(certificate, claim)


def certifying(
    position: Board, deadline: Deadline, work: Callable[[Position], Result]
) -> Result | No | Unknown:
    """Does work that runs the count checker. See `checked.outcome`."""

    def attempt(board: Position) -> Result:
        try:
            with collector_paused():
                return work(board)
        except TooMuchWork as refusal:
            why = f"the count is beyond the limits of the checker: {refusal}"
            raise checked.Concluded(Unknown(why)) from None
        except Refusal as refusal:
            if refusal.code == "no-solution":
                raise Contradiction from None
            raise InternalFault(f"the checker refused a plan: {refusal}") from refusal

    return checked.outcome(as_board(position), deadline, attempt)
