"""A request in a form that is easy to edit, and the edits.

Most faults need a board that has a solution, and most plain edits destroy that. So a sketch can
*follow* a list of mines: its clues and total then hold only what those mines do not explain,
and they change by themselves when a mine or a row goes.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from mineproof.base.geometry import AROUND
from mineproof.conformance.protocol.request import Request
from mineproof.formats.bits import encode
from mineproof.solving import solve
from mineproof.solving.answers import Yes
from mineproof_spec import Cell, MinesweeperInstance, Position

Item = tuple[int, ...]
"""A cell, or a clue: both start with a row and a column."""

LISTS = ("clues", "mines", "flags", "safe")
WITNESS_SECONDS = 5.0


class Sketch(NamedTuple):
    """`sides` is the rows and the columns, so that an axis indexes it as it does a cell."""

    sides: tuple[int, ...]
    lists: dict[str, tuple[Item, ...]]
    total: int | None
    follows_mines: bool


Edit = Callable[[Sketch], Sketch]


@lru_cache(maxsize=16)
def sketch_of(request: Request, follows_mines: bool) -> Sketch | None:
    """None for bits that do not decode."""
    position = request.board()
    if not isinstance(position, Position):
        return None
    rows, cols, clues = position.instance
    mines = request.mines or ()
    if follows_mines and request.mines is None and request.details is None:
        answer = solve(position, timeout=WITNESS_SECONDS)
        mines = answer.mines if isinstance(answer, Yes) else position.flags
    lists = {"clues": clues, "mines": mines, "flags": position.flags, "safe": position.safe}
    return _add_mines(Sketch((rows, cols), dict(lists), position.total, follows_mines), -1)


def request_of(sketch: Sketch, like: Request) -> Request:
    """The sketch as a request with the op, and the form, of `like`."""
    sketch = _add_mines(sketch, +1)
    clues = tuple((row, col, max(count, 0)) for row, col, count in sketch.lists["clues"])
    instance = MinesweeperInstance(sketch.sides[0], sketch.sides[1], clues)
    if like.bits is not None:
        return like._replace(bits=encode(instance))
    mines, flags, safe = (_cells(sketch.lists[name]) for name in LISTS[1:])
    total = None if sketch.total is None else max(sketch.total, 0)
    position = Position(instance, flags, safe, total)
    return like._replace(position=position, mines=None if like.mines is None else mines)


def cut(axis: int, start: int, stop: int) -> Edit:
    """Removes these rows or columns with all that is on them, and closes the gap."""

    def moved(line: int) -> int:
        return line if line < start else max(line - (stop - start), start)

    def edit(sketch: Sketch) -> Sketch:
        lists = {
            name: tuple(
                _with(item, axis, moved(item[axis]))
                for item in items
                if not start <= item[axis] < stop
            )
            for name, items in sketch.lists.items()
        }
        sides = _with(sketch.sides, axis, moved(sketch.sides[axis]))
        return sketch._replace(sides=sides, lists=lists)

    return edit


def drop(name: str, start: int, stop: int) -> Edit:
    """Removes a slice of one list. If the sketch follows its mines, a flag goes with its mine."""

    def edit(sketch: Sketch) -> Sketch:
        items = sketch.lists[name]
        lists = sketch.lists | {name: items[:start] + items[stop:]}
        if sketch.follows_mines and name == "mines":
            gone = set(items[start:stop])
            lists["flags"] = tuple(flag for flag in lists["flags"] if flag not in gone)
        return sketch._replace(lists=lists)

    return edit


def change(name: str, entry: int, part: int, value: int) -> Edit:
    """Sets the row (0), the column (1) or the count (2) of one item, if there is such an item."""

    def edit(sketch: Sketch) -> Sketch:
        items = list(sketch.lists[name])
        if entry < len(items):
            items[entry] = _with(items[entry], part, value)
        return sketch._replace(lists=sketch.lists | {name: tuple(items)})

    return edit


def set_total(total: int | None) -> Edit:
    """Replaces or removes the total."""
    return lambda sketch: sketch._replace(total=total)


def in_order(sketch: Sketch) -> Sketch:
    """Sorts every list, so that an order which remains is one that matters."""
    return sketch._replace(lists={name: tuple(sorted(x)) for name, x in sketch.lists.items()})


def _add_mines(sketch: Sketch, sign: int) -> Sketch:
    if not sketch.follows_mines:
        return sketch
    mines = sketch.lists["mines"]
    touching = Counter((row + down, col + across) for row, col in mines for down, across in AROUND)
    clues = tuple((r, c, count + sign * touching[r, c]) for r, c, count in sketch.lists["clues"])
    total = None if sketch.total is None else sketch.total + sign * len(mines)
    return sketch._replace(lists=sketch.lists | {"clues": clues}, total=total)


def _with(item: Item, part: int, value: int) -> Item:
    return (*item[:part], value, *item[part + 1 :])


def _cells(items: Iterable[Item]) -> tuple[Cell, ...]:
    return tuple((item[0], item[1]) for item in items)
