"""A board with a list of mines, which may be a witness or not, and how to make one smaller."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from mineproof.formats.drawing import draw
from mineproof_certificates import Refusal, verify_witness
from mineproof_spec import Cell, Clue, MinesweeperInstance, Position, is_neighbour

T = TypeVar("T")


class Claim(NamedTuple):
    """The arguments of `verify`."""

    rows: int
    cols: int
    clues: list[Clue]
    mines: list[Cell]

    @property
    def position(self) -> Position:
        return Position(MinesweeperInstance(self.rows, self.cols, tuple(self.clues)))

    def objection(self) -> str | None:
        """Why the mines are not a witness, if they are not."""
        try:
            verify_witness(self.position, self.mines)
        except Refusal as refusal:
            return str(refusal)
        return None

    def picture(self) -> str:
        return draw(self.position, mines=self.mines)

    def recounted(self, touches: Callable[[Cell, int, int], bool] = is_neighbour) -> "Claim":
        """The claim with each clue made to show how many of the mines touch it."""
        counts = [(r, c, sum(touches(m, r, c) for m in self.mines)) for r, c, _ in self.clues]
        return self._replace(clues=counts)

    def transposed(self) -> "Claim":
        clues = [(c, r, k) for r, c, k in self.clues]
        return Claim(self.cols, self.rows, clues, [(c, r) for r, c in self.mines])

    def lowered(self, first: int, by: int) -> "Claim":
        """The claim with everything from row `first` on, the lower edge too, moved down."""

        def moved(row: int) -> int:
            return row + by if row >= first else row

        clues = [(moved(r), c, k) for r, c, k in self.clues]
        return Claim(moved(self.rows), self.cols, clues, [(moved(r), c) for r, c in self.mines])

    def smaller(self) -> Iterator["Claim"]:
        """Claims with shorter lists, and then with smaller numbers."""
        for clues in shorter(self.clues):
            yield self._replace(clues=clues)
        for mines in shorter(self.mines):
            yield self._replace(mines=mines)
            gone = self._replace(mines=list(set(self.mines) - set(mines))).recounted().clues
            pairs = zip(self.clues, gone, strict=True)
            yield Claim(
                self.rows, self.cols, [(r, c, max(k - g[2], 0)) for (r, c, k), g in pairs], mines
            )
        yield from self._flatter()
        yield from (claim.transposed() for claim in self.transposed()._flatter())
        for place, (r, c, k) in enumerate(self.clues):
            for less in _below(k):
                yield self._replace(
                    clues=[*self.clues[:place], (r, c, less), *self.clues[place + 1 :]]
                )

    def _flatter(self) -> Iterator["Claim"]:
        """Narrows each gap between the rows that are mentioned."""
        above = 0
        for row in sorted({self.rows, *(item[0] for item in (*self.clues, *self.mines))}):
            yield from (self.lowered(row, gap - (row - above)) for gap in _below(row - above))
            above = row


def shorter(items: Sequence[T]) -> Iterator[list[T]]:
    """The list without all its items, without each half, each quarter, and so on."""
    length = len(items)
    while length:
        for start in range(0, len(items), length):
            yield [*items[:start], *items[start + length :]]
        length //= 2


def _below(number: int) -> list[int]:
    """Some smaller numbers. Most are at or near a power of two, where a number type may end."""
    bits = number.bit_length()
    powers = [1 << max(width, 0) for width in (bits // 2, bits * 7 // 8, bits - 2, bits - 1)]
    near = [power + number % 4 for power in powers]
    last = [number - 1] if number < 64 else []
    return [n for n in dict.fromkeys([0, 1, 2, *powers, *near, *last]) if 0 <= n < number]
