"""The rules of a game: its sizes, how its mines are dealt, and what a click shows.

Deals draw on `Random.random` alone, the one stream that Python promises to keep stable.
"""

from bisect import insort
from collections.abc import Iterable
from random import Random
from typing import Literal, NamedTuple, get_args

from mineproof.base.geometry import cells_of, neighbour_table, neighbours
from mineproof.base.limits import check_clues, check_grid
from mineproof.errors import InputError
from mineproof_spec import Cell, Clue, MinesweeperInstance, Position

Start = Literal["classic", "opening"]
"""The first click is never a mine. With `opening` it is a 0."""
STARTS: tuple[Start, ...] = get_args(Start)
CORNER = (0, 0)


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int


SIZES = {"beginner": Size(9, 9, 10), "intermediate": Size(16, 16, 40), "expert": Size(16, 30, 99)}


class Move(NamedTuple):
    """A player's reply to a position."""

    open: tuple[Cell, ...]
    certain: bool = False
    """Claims that each cell of `open` is safe in every solution."""
    flags: tuple[Cell, ...] = ()
    """Claims that these cells are mines in every solution."""


def most_mines(rows: int, cols: int, start: Start) -> int:
    """The most mines that leave room for a first click anywhere."""
    return rows * cols - (min(rows, 3) * min(cols, 3) if start == "opening" else 1)


def check_size(size: Size, start: Start = "classic") -> None:
    """Raises `InputError` unless games of this size can be dealt."""
    check_grid(size.rows, size.cols)
    if min(size.rows, size.cols) < 1:
        raise InputError("a game needs at least one row and one column")
    if not 0 <= size.mines <= (most := most_mines(size.rows, size.cols, start)):
        rule = "a 0" if start == "opening" else "safe"
        raise InputError(f"this board takes from 0 to {most} mines, as the first click is {rule}")
    check_clues(size.rows * size.cols - size.mines)


def protected_cells(rows: int, cols: int, click: Cell, start: Start) -> set[Cell]:
    """The cells that hold no mine, by the rule for the first click."""
    return {click, *neighbours(rows, cols, click)} if start == "opening" else {click}


def deal(
    size: Size, seed: int = 0, game: int = 0, click: Cell = CORNER, start: Start = "classic"
) -> frozenset[Cell]:
    """The mines of one game, which lie evenly on the cells that the first click leaves free.

    They are the first free cells of one shuffle. So players who click elsewhere still get nearly
    the same layout. The corner joins the shuffle last, which keeps the released games the same.
    """
    check_size(size, start)
    random = Random(f"{seed:x} {game:x}")
    order = sorted(cells_of(size.rows, size.cols)[1:], key=lambda _: random.random())
    order.insert(int(random.random() * (len(order) + 1)), CORNER)
    protected = protected_cells(size.rows, size.cols, click, start)
    free = [cell for cell in order[: size.mines + len(protected)] if cell not in protected]
    return frozenset(free[: size.mines])


class Game:
    """A game in play. Its mines may be replaced by any others that fit what is shown."""

    def __init__(self, size: Size, mines: Iterable[Cell] = (), clues: Iterable[Clue] = ()) -> None:
        self.size, self.mines = size, frozenset(mines)
        self.around = neighbour_table(size.rows, size.cols)
        self._clues = sorted(clues)
        self.shown = {(row, col): count for row, col, count in self._clues}
        self._position: Position | None = None

    @classmethod
    def at(cls, position: Position, mines: Iterable[Cell] = ()) -> "Game":
        """The game at a position that has a total."""
        rows, cols, clues = position.instance
        return cls(Size(rows, cols, position.total or 0), mines, clues)

    def position(self) -> Position:
        """What the player sees: the clues row by row, and the total."""
        if self._position is None:
            instance = MinesweeperInstance(self.size.rows, self.size.cols, tuple(self._clues))
            self._position = Position(instance, total=self.size.mines)
        return self._position

    def is_won(self) -> bool:
        """Whether every cell without a mine is open."""
        return len(self.shown) + self.size.mines == self.size.rows * self.size.cols

    def open(self, safe_cell: Cell) -> list[Clue]:
        """Shows a cell's number, and floods from each 0. Returns the clues that are new."""
        waiting, new = [safe_cell], []
        while waiting:
            if (cell := waiting.pop()) not in self.shown:
                count = self.shown[cell] = len(self.mines.intersection(self.around[cell]))
                new.append((*cell, count))
                if not count:
                    waiting += self.around[cell]
        if len(new) == 1:
            insort(self._clues, new[0])
        else:
            self._clues = sorted(self._clues + new)
        self._position = None
        return new
