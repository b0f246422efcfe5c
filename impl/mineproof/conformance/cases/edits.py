"""Ways to write a board down, and to make one from another."""

from collections import Counter
from collections.abc import Callable, Iterable

from mineproof.base.geometry import AROUND, neighbours
from mineproof_spec import Cell, Clue, MinesweeperInstance, Position


def picture(text: str, total: int | None = None) -> Position:
    """Rows between `/`: a digit is a clue, `?` hidden, `F` a flag and `S` a safe cell."""
    lines = text.split("/")
    marks = [(r, c, mark) for r, line in enumerate(lines) for c, mark in enumerate(line)]
    clues = tuple((r, c, int(mark)) for r, c, mark in marks if mark.isdigit())
    flags, safe = (tuple((r, c) for r, c, mark in marks if mark == kind) for kind in "FS")
    return Position(MinesweeperInstance(len(lines), len(lines[0]), clues), flags, safe, total)


def board(rows: int, cols: int, *clues: Clue, total: int | None = None) -> Position:
    """A position with no flags and no safe cells."""
    return Position(MinesweeperInstance(rows, cols, clues), total=total)


def with_clues(position: Position, clues: Iterable[Clue]) -> Position:
    """The same position with other clues."""
    return position._replace(instance=position.instance._replace(clues=tuple(clues)))


def with_clue(position: Position, index: int, *clues: Clue) -> Position:
    """Puts any number of clues in the place of one."""
    old = position.instance.clues
    return with_clues(position, (*old[:index], *clues, *old[index + 1 :]))


def resized(position: Position, rows: int, cols: int) -> Position:
    """The same cells on another board, which they may overhang."""
    return position._replace(instance=position.instance._replace(rows=rows, cols=cols))


def moved(position: Position, rows: int, cols: int, move: Callable[[int, int], Cell]) -> Position:
    """Every clue, flag and safe cell moved, on a board of this size."""
    clues = tuple((*move(row, col), count) for row, col, count in position.instance.clues)
    flags, safe = (tuple(move(*cell) for cell in cells) for cells in position[1:3])
    return Position(MinesweeperInstance(rows, cols, clues), flags, safe, position.total)


def placed(position: Position, rows: int, cols: int, top: int, left: int) -> Position:
    """The position laid on a larger board."""
    return moved(position, rows, cols, lambda row, col: (row + top, col + left))


def transposed(position: Position) -> Position:
    """Rows for columns."""
    rows, cols, _ = position.instance
    return moved(position, cols, rows, lambda row, col: (col, row))


def turned(position: Position) -> Position:
    """Half a turn. Cells off the board stay where they are."""
    rows, cols, _ = position.instance

    def move(row: int, col: int) -> Cell:
        return (rows - 1 - row, cols - 1 - col) if row < rows and col < cols else (row, col)

    return moved(position, rows, cols, move)


def inverted(position: Position) -> Position:
    """Mines for safe cells around every clue, so that a solver's lucky guess becomes unlucky."""
    rows, cols, clues = position.instance
    shown = {(row, col) for row, col, _ in clues}
    rooms = (len(set(neighbours(rows, cols, clue[:2])) - shown) for clue in clues)
    return with_clues(
        position, ((r, c, room - n) for (r, c, n), room in zip(clues, rooms, strict=True))
    )


def joined(rows: int, cols: int, parts: Iterable[tuple[Position, int, int]]) -> Position:
    """Several positions on one board, each at its top and left, with no total."""
    laid = [placed(part, rows, cols, top, left) for part, top, left in parts]
    return Position(
        MinesweeperInstance(rows, cols, tuple(c for part in laid for c in part.instance.clues)),
        tuple(cell for part in laid for cell in part.flags),
        tuple(cell for part in laid for cell in part.safe),
    )


def recounted(position: Position, mines: Iterable[Cell]) -> Position:
    """Clues and total made to agree with a list, even one with repeats or stray cells."""
    mines = list(mines)
    touching = Counter((row + down, col + right) for row, col in mines for down, right in AROUND)
    clues = ((row, col, touching[row, col]) for row, col, _ in position.instance.clues)
    return with_clues(position, clues)._replace(
        total=None if position.total is None else len(mines)
    )
