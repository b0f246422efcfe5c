"""What a certificate proves, as a value. Its words and its JSON are both made from that value."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell


class Claim(ABC):
    """Something that a checker has found true of a board."""

    @abstractmethod
    def words(self) -> str:
        """The claim for a person."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The claim for a program, with its `kind`."""


@dataclass(frozen=True)
class HasSolution(Claim):
    """The board is well formed, and some mines fit it."""

    def words(self) -> str:
        return "YES: the mines fit the board"

    def to_json(self) -> dict[str, Any]:
        return {"kind": "yes"}


@dataclass(frozen=True)
class HasNoSolution(Claim):
    """The input is outside the language."""

    reason: str
    """`undecodable`, `ill-formed` or `infeasible`."""
    defect: str = ""
    """What makes an ill-formed board so."""

    def words(self) -> str:
        return {
            "undecodable": "NO: the bits do not decode to an instance",
            "ill-formed": f"NO: the board is ill formed, as {self.defect}",
            "infeasible": "NO: no placing of mines fits the board",
        }[self.reason]

    def to_json(self) -> dict[str, Any]:
        return {"kind": "no", "reason": self.reason}


@dataclass(frozen=True)
class CellIsCertain(Claim):
    """The cell is the same in every solution. This does not say that there is a solution."""

    cell: Cell
    is_mine: bool

    def words(self) -> str:
        return f"{show_cell(self.cell)} is {'a mine' if self.is_mine else 'safe'} in every solution"

    def to_json(self) -> dict[str, Any]:
        verdict = "mine" if self.is_mine else "safe"
        return {"kind": "cell", "cell": list(self.cell), "verdict": verdict}
