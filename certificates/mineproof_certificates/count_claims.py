"""What a count certificate proves, and the check of the numbers that it states."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from mineproof_certificates import shapes
from mineproof_certificates.allowance import Allowance
from mineproof_certificates.claims import Claim
from mineproof_certificates.counting import MOST_GRID_CELLS, Counting
from mineproof_certificates.digits import decimal, ratio, rounded
from mineproof_certificates.refusal import Refusal, TooMuchWork, show_cell
from mineproof_certificates.witness import verify_witness
from mineproof_spec import Cell, Position


class HasCount(Claim):
    """The board has a solution, and these are its count and the chances of its cells."""

    def __init__(self, counting: Counting) -> None:
        self.counting = counting
        self._texts: dict[int, str] = {}

    def words(self) -> str:
        if (count := self.counting.count) is None:
            return "the board has more solutions than can be written out, and each chance is known"
        return f"the board has {rounded(count)} solution{'' if count == 1 else 's'}"

    def to_json(self) -> dict[str, Any]:
        """Where the count is within the limits and the chances are not, those are null."""
        claim: dict[str, Any] = {"kind": "count"}
        if self.counting.count is not None:
            claim["count"] = decimal(self.counting.count)
        rows, cols, _ = self.counting.position.instance
        if max(rows, cols, rows * cols) <= MOST_GRID_CELLS:
            claim["probabilities"] = None
            with suppress(TooMuchWork):
                claim["probabilities"] = [list(map(self.text, row)) for row in self.grid()]
        else:
            claim |= {"chances": None, "far_chance": None}
            with suppress(TooMuchWork):
                beside = [[*cell, self.text(chance)] for cell, chance in self.beside_clues()]
                claim |= {"chances": beside, "far_chance": self.text(self.counting.chances.far)}
        return claim

    def grid(self) -> Iterator[list[Fraction | None]]:
        """The rows of chances of a board that is not vast, with `None` on each clue."""
        (near, far), grid = self.counting.chances, self.counting.grid
        by_key = [far] * grid.end
        for key, chance in *near.items(), *dict.fromkeys(grid.clues).items():
            by_key[key] = chance
        return (
            by_key[start + 1 : start + grid.stride] for start in range(0, grid.end, grid.stride)
        )

    def beside_clues(self) -> list[tuple[Cell, Fraction]]:
        """The cells that touch a clue and hold none, row by row, each with its chance."""
        near, grid = self.counting.chances.near, self.counting.grid
        clues = self.counting.position.instance.clues
        found = {
            key: (row + down, col + across)
            for (row, col, _), clue in zip(clues, grid.clues, strict=True)
            for down, across in product((-1, 0, 1), repeat=2)
            if (key := clue + down * grid.stride + across) in near
        }
        return [(found[key], near[key]) for key in sorted(found)]

    def text(self, chance: Fraction | None) -> str | None:
        """One of this claim's chances as text. Many cells share one, which is written once."""
        if chance is not None and id(chance) not in self._texts:
            self._texts[id(chance)] = ratio(chance)
        return self._texts.get(id(chance))

    def listed_chances(self) -> list[str | None]:
        """The chance of each of the certificate's `cells`, which is `None` on a clue."""
        (near, far), clues = self.counting.chances, self.counting.remainder.need
        keys = self.counting.grid.more
        return [None if key in clues else self.text(near.get(key, far)) for key in keys]


@dataclass(frozen=True)
class IsUnique(Claim):
    """The board has exactly one solution."""

    mines: tuple[Cell, ...]
    """Row by row."""
    far_mines: int
    """If this is not 0, it counts the far cells that are not among `mines`. Each is a mine."""

    def words(self) -> str:
        return "the board has exactly one solution, and these are its mines"

    def to_json(self) -> dict[str, Any]:
        far = {"far_mines": self.far_mines} if self.far_mines else {}
        return {"kind": "unique", "mines": [list(mine) for mine in self.mines], **far}


def check_count(position: Position, certificate: dict[str, Any]) -> HasCount:
    """The plan proves the count and every chance. Those that are stated must be the same."""
    claim = HasCount(Counting(position, certificate, Allowance(), keep="chances" in certificate))
    if "count" in certificate:
        if (count := claim.counting.count) is None:
            raise TooMuchWork("too-much-work", "the count of so vast a board is too long to state")
        if certificate["count"] != decimal(count):
            raise Refusal("wrong-count", f"count is wrong: {claim.words()}")
    if "chances" in certificate:
        stated, true = shapes.array(certificate["chances"], "chances"), claim.listed_chances()
        if len(stated) != len(true):
            raise Refusal("malformed", "chances must have one entry for each of cells")
        for index, cell in enumerate(certificate["cells"]):
            if stated[index] != true[index]:
                reason = f"chances[{index}] is not the chance of a mine at {show_cell(cell)}"
                raise Refusal("wrong-chance", reason)
    far = "far_chance" in certificate
    if far and certificate["far_chance"] != claim.text(claim.counting.chances.far):
        raise Refusal("wrong-chance", "far_chance is not the chance of a mine on a far cell")
    return claim


def check_unique(
    position: Position, certificate: dict[str, Any], allowance: Allowance | None = None
) -> IsUnique:
    """The mines must be a witness, and the plan must give a count of 1."""
    mines = shapes.pairs(certificate.get("mines"), "mines")
    far_mines = shapes.integer(certificate.get("far_mines", 0), "far_mines")
    verify_witness(position, mines, far_mines)
    if Counting(position, certificate, allowance or Allowance(), keep=False).count != 1:
        raise Refusal("not-unique", "the board has more than one solution")
    return IsUnique(tuple(sorted((row, col) for row, col in mines)), far_mines)
