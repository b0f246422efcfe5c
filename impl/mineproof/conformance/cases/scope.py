"""One op's share of a contract, and how a board is brought inside it."""

from dataclasses import dataclass, replace
from functools import cached_property

from mineproof.conformance.cases.board_ops import GRID_OPS
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.survey import Survey, TooHard, survey
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.admission import hide_unopened_zeros
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.protocol.terms import Terms
from mineproof_spec import Position

LONGEST_WITNESS = 25_000
"""A YES with a larger total is not asked for, since a solver may list every mine."""
LARGEST_NUMBER = 10**4000
"""Python's own `json` reads no more than 4,300 digits."""


@dataclass(frozen=True)
class Scope:
    """What may be asked with one op."""

    op: str
    terms: Terms

    def reads(self, extra: str) -> bool:
        """Whether the extra may be sent. Bits have no room for a game's extras."""
        return extra in self.terms.reads and self.op != "decode"

    def assumes(self, term: str) -> bool:
        """Whether every board must meet the term."""
        if term == "total" and self.op == "decode":
            return False
        return term in self.terms.assumes or (term == "grid" and self.op in GRID_OPS)

    def side(self, wanted: int) -> int:
        """The wanted side, or the longest that is allowed."""
        return wanted if self.terms.max_side is None else min(wanted, self.terms.max_side)

    @property
    def largest_number(self) -> int:
        """A solver that bounds its boards may well read every number into a machine word."""
        bound = self.terms.max_side
        return LARGEST_NUMBER if bound is None else min(max(bound, 2**31 - 1), LARGEST_NUMBER)

    def admits(self, request: Request) -> bool:
        """Checks every term but `consistent`, which needs a search."""
        return self._cheap_terms.admits(request)

    def objection(self, request: Request) -> str | None:
        """Why the request is not admitted, if it is not."""
        return self._cheap_terms.objection(request)

    @cached_property
    def _cheap_terms(self) -> Contract:
        return Contract({self.op: self.terms._replace(assumes=self.terms.assumes - {"consistent"})})

    def fit(
        self, position: Position, dice: Dice, budget: int, like: Survey | None = None
    ) -> Survey | None:
        """The nearest board inside the contract, if there is one and it is not too hard.

        `like` is reused if its board differs only in the total.
        """
        position = self.trimmed(position)
        if like and position[:3] == like.position[:3]:
            found = replace(like, position=position)
        else:
            try:
                found = survey(position, budget)
            except TooHard:
                return None
        if position.total is None and self.assumes("total"):
            near = dice.pick(found.near_totals() or [len(position.flags) + 1])
            total = near + dice.between(0, min(found.far // 2, 200))
            found.position = position = position._replace(total=total)
        if not found.allows(position.total):
            too_large = (position.total or 0) > self.largest_number
            return None if self.assumes("consistent") or too_large else found
        return found if (position.total or 0) <= LONGEST_WITNESS else None

    def trimmed(self, position: Position) -> Position:
        """Without the extras that are not read, and with no 0 that breaks the contract."""
        return Position(
            (hide_unopened_zeros(position) if self.assumes("zeros-opened") else position).instance,
            position.flags if self.reads("flags") else (),
            position.safe if self.reads("safe") else (),
            position.total if self.reads("total") else None,
        )
