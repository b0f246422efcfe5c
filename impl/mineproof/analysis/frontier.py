"""Lays a position out on a grid, and settles the cells that single clues decide.

The keys of cells leave a border of one cell. A *plane* is the array of all keys as one integer, a
byte for each cell, so that a few shifts and additions count the neighbours of every cell at once.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, compress

from mineproof.analysis import limits
from mineproof.analysis.constraints import Clues, Constraint, Constraints, Contradiction, offsets
from mineproof.base.deadline import Deadline
from mineproof.base.jsontext import collector_paused
from mineproof_spec import Cell, Position

# The mark of a clue is its number, from 0 to 8.
BORDER, GIVEN_SAFE, FLAG, HIDDEN, SAFE, MINE, NEAR = range(9, 16)
"""`SAFE` and `MINE` are hidden cells that have been settled. `NEAR` cells touch a clue and are
undecided, which leaves `HIDDEN` for the far cells."""

CELLS_WORTH_A_ROUND = 1000
"""A round costs as much as settling one cell in this many. A long chain of deductions would take
a round for each link, and is followed cell by cell instead."""


def _table(values: dict[int, int]) -> bytes:
    """For `bytes.translate`: marks that have no value become 0."""
    return bytes([values.get(mark, 0) for mark in range(NEAR + 1)]).ljust(256, b"\0")


_IS_CLUE = _table(dict.fromkeys(range(9), 1))
_NUMBER = _table({number: number for number in range(9)})
_IS = {mark: _table({mark: 1}) for mark in range(BORDER, NEAR + 1)}


class Frontier(Constraints):
    """A position, with what is settled marked and what is undecided listed."""

    def __init__(self, size: Cell, marks: bytearray, clues: Clues, left: int | None) -> None:
        self.rows, self.cols = size
        super().__init__(clues, self.cols + 1)
        self.marks = marks
        """The mark of each key."""
        self.left = left
        """How many mines the undecided and the far cells hold, if there is a total."""

    @property
    def far(self) -> int:
        """How many hidden cells touch no clue."""
        return self.marks.count(HIDDEN)

    def settle(self, cells: Mapping[int, bool]) -> dict[int, bool]:
        found = super().settle(cells)
        for key, is_mine in found.items():
            self.marks[key] = MINE if is_mine else SAFE
        if self.left is not None:
            self.left -= sum(found.values())
        return found

    def give(self, key: int, *, is_mine: bool) -> None:
        """Makes a cell a flag or a given safe cell. `clues` must have those that touch it."""
        if self.marks[key] in (HIDDEN, NEAR):
            self.settle({key: is_mine})
        if (self.marks[key] in (MINE, FLAG)) != is_mine:
            raise Contradiction
        if self.marks[key] in (MINE, SAFE):
            self.marks[key] = FLAG if is_mine else GIVEN_SAFE

    def show(self, key: int, number: int) -> None:
        """Makes a hidden cell a clue. `clues` must have those that touch it or its neighbours."""
        self.give(key, is_mine=False)
        marks, around = self.marks, [key + offset for offset in offsets(self.stride)]
        need = number - len([cell for cell in around if marks[cell] in (MINE, FLAG)])
        cells = [cell for cell in around if marks[cell] in (HIDDEN, NEAR)]
        if not 0 <= need <= len(cells):
            raise Contradiction
        marks[key] = number
        for cell in cells:
            marks[cell] = NEAR
        if cells:
            self.clues[key] = Constraint(need, cells)
            self.settle_plain_clues()

    def cell(self, key: int) -> Cell:
        """The cell that a key stands for."""
        row, col = divmod(key, self.cols + 1)
        return row - 1, col - 1

    def key(self, cell: Cell) -> int:
        """The key of a cell on the board."""
        return (cell[0] + 1) * (self.cols + 1) + cell[1] + 1

    def keys(self, mark: int) -> Iterator[int]:
        """The keys that bear a mark, in order."""
        key = self.marks.find(mark)
        while key >= 0:
            yield key
            key = self.marks.find(mark, key + 1)

    def cells(self, marks: Iterable[int], keys: Iterable[int]) -> tuple[Cell, ...]:
        """The cells that bear one of the marks, and those of some other keys, row by row."""
        found = sorted(chain(keys, *map(self.keys, marks)))
        stride = self.stride
        with collector_paused():
            return tuple([(key // stride - 1, key % stride - 1) for key in found])


def find_frontier(position: Position, deadline: Deadline) -> Frontier:
    """The frontier of a position, or `Contradiction`."""
    rows, cols, _ = position.instance
    planes = _Planes(_lay_out(position), cols + 1)
    planes.propagate(deadline)
    marks = planes.marks()
    if marks.count(NEAR) > limits.FRONTIER_CELLS:
        raise limits.OutOfReach
    left = None if position.total is None else position.total - planes.mines.bit_count()
    frontier = Frontier((rows, cols), bytearray(marks), _open_clues(marks, planes, deadline), left)
    frontier.settle_plain_clues()
    return frontier


def _lay_out(position: Position) -> bytearray:
    """Marks what the position gives. One border column serves both sides of a row."""
    rows, cols, clues = position.instance
    stride = cols + 1
    edge = bytes([BORDER])
    marks = bytearray(edge * stride + (edge + bytes([HIDDEN]) * cols) * rows + edge * (stride + 1))
    origin = stride + 1
    for row, col, number in clues:
        if row >= rows or col >= cols or number > 8:
            raise Contradiction
        key = origin + row * stride + col
        if marks[key] != HIDDEN and marks[key] != number:
            raise Contradiction
        marks[key] = number
    for mark, cells in (GIVEN_SAFE, position.safe), (FLAG, position.flags):
        for row, col in cells:
            if row >= rows or col >= cols:
                raise Contradiction
            key = origin + row * stride + col
            if marks[key] == HIDDEN:
                marks[key] = mark
            elif mark == FLAG and marks[key] != FLAG:
                raise Contradiction
    return marks


class _Planes:
    """The clues, the known mines and the undecided cells of a whole board."""

    def __init__(self, given: bytearray, stride: int) -> None:
        self.given, self.stride = given, stride
        self.ones = int.from_bytes(b"\1" * len(given), "little")
        self.fifteens = 15 * self.ones
        self.clues = self._plane(_IS_CLUE)
        self.numbers = self._plane(_NUMBER)
        self.mines = self.flags = self._plane(_IS[FLAG])
        self.frontier = self._plane(_IS[HIDDEN]) & self.nonzero(self.around(self.clues))
        self.undecided = self.frontier

    def _plane(self, table: bytes) -> int:
        return int.from_bytes(self.given.translate(table), "little")

    def to_bytes(self, plane: int) -> bytes:
        return plane.to_bytes(len(self.given), "little")

    def around(self, plane: int) -> int:
        """The sum over each cell's 3x3 square. The border keeps rows from running together."""
        row = plane + (plane << 8) + (plane >> 8)
        return row + (row << 8 * self.stride) + (row >> 8 * self.stride)

    def nonzero(self, plane: int) -> int:
        """1 where a plane of numbers below 16 is not 0: adding 15 carries into the fifth bit."""
        return ((plane + self.fifteens) >> 4) & self.ones

    def beside_clues_showing(self, counts: int) -> int:
        """The undecided cells that touch a clue whose number is its count."""
        matching = self.clues & ~self.nonzero(counts ^ self.numbers)
        return self.undecided & self.nonzero(self.around(matching))

    def propagate(self, deadline: Deadline) -> None:
        """Clears around clues that have all their mines, and fills those with no cell to spare.

        A clue that this breaks is noticed when the open clues are listed.
        """
        while True:
            deadline.check("settling the cells that single clues decide")
            mines = self.beside_clues_showing(self.around(self.mines | self.undecided))
            self.mines |= mines
            self.undecided ^= mines
            safe = self.beside_clues_showing(self.around(self.mines))
            self.undecided ^= safe
            if (mines | safe).bit_count() * CELLS_WORTH_A_ROUND < len(self.given):
                return

    def marks(self) -> bytes:
        return self.to_bytes(
            int.from_bytes(self.given, "little")
            + (SAFE - HIDDEN) * self.frontier
            + (MINE - SAFE) * (self.mines ^ self.flags)
            + (NEAR - SAFE) * self.undecided
        )


def _open_clues(marks: bytes, planes: _Planes, deadline: Deadline) -> Clues:
    """The clues with undecided cells beside them. Raises `Contradiction` for a broken clue."""
    mines = planes.around(planes.mines)
    unfinished = planes.nonzero(planes.around(planes.undecided) | (mines ^ planes.numbers))
    found, around = planes.to_bytes(mines), offsets(planes.stride)
    clues: Clues = {}
    for key in compress(range(len(marks)), planes.to_bytes(unfinished & planes.clues)):
        need = marks[key] - found[key]
        cells = [key + offset for offset in around if marks[key + offset] == NEAR]
        if not 0 <= need <= len(cells):
            raise Contradiction
        clues[key] = Constraint(need, cells)
        if not len(clues) % 4096:
            deadline.check("listing the clues")
    return clues
