"""Which boards the terms of a contract admit."""

from collections.abc import Iterator
from functools import lru_cache

from mineproof.base.geometry import neighbours
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.protocol.terms import Terms
from mineproof_certificates import Board
from mineproof_spec import Clue, Position
from mineproof_spec.game import well_formed

CONSISTENCY_SECONDS = 60.0
MODEST_CELLS = 100_000
"""The largest board for the ops that go through a grid cell by cell."""


def extras_objection(position: Position | None, terms: Terms) -> str | None:
    """What the terms have against the flags, the safe cells or the total, if anything."""
    has_total = position is not None and position.total is not None
    if position is not None:
        for extra, given in (
            ("flags", position.flags),
            ("safe", position.safe),
            ("total", has_total),
        ):
            if given and extra not in terms.reads:
                return f"does not read {extra}"
    return "assumes total" if "total" in terms.assumes and not has_total else None


def board_objection(request: Request, terms: Terms) -> str | None:
    """What the terms have against the board. `consistent` comes last, as it needs a search."""
    if not terms.assumes and terms.max_side is None and terms.sizes is None:
        return None
    board = request.board()
    if not isinstance(board, Position):
        broken = [word for word in ("grid", "consistent") if word in terms.assumes]
        return f"assumes {broken[0]}" if broken else "has sizes" if terms.sizes else None
    has_total = request.position is not None and "total" in terms.reads
    if objection := size_objection(board, terms, has_total=has_total):
        return objection
    if "grid" in terms.assumes and not is_grid(board):
        return "assumes grid"
    if "zeros-opened" in terms.assumes and not zeros_opened(board):
        return "assumes zeros-opened"
    if "consistent" in terms.assumes and not is_consistent(board):
        return "assumes consistent"
    return None


def size_objection(position: Position, terms: Terms, *, has_total: bool) -> str | None:
    """What the terms have against the size. A total in `sizes` counts only where one is sent."""
    rows, cols, _ = position.instance
    if terms.max_side is not None and max(rows, cols) > terms.max_side:
        return "has a max_side"
    size = (rows, cols, position.total) if has_total else (rows, cols)
    if terms.sizes is not None and not any(size[: len(s)] == s[: len(size)] for s in terms.sizes):
        return "has sizes"
    return None


def is_grid(position: Position) -> bool:
    """Whether the board is at least 1x1, is well formed, and gives no cell twice."""
    rows, cols, clues = position.instance
    given = [*(clue[:2] for clue in clues), *position.flags, *position.safe]
    return min(rows, cols) >= 1 and well_formed(position) and len(set(given)) == len(given)


def zeros_opened(position: Position) -> bool:
    """Whether every neighbour of a 0 is a clue."""
    return not any(unopened_zeros(position))


def unopened_zeros(position: Position) -> Iterator[Clue]:
    """The clues that show 0 beside a cell that is not a clue."""
    rows, cols, clues = position.instance
    shown = {(row, col) for row, col, _ in clues}
    for row, col, count in clues:
        if count == 0 and not shown.issuperset(neighbours(rows, cols, (row, col))):
            yield row, col, count


def hide_unopened_zeros(position: Position) -> Position:
    """Takes away each 0 that touches a cell with no clue. Every solution stays one."""
    rows, cols, clues = position.instance
    hidden = [(row, col) for row, col, _ in unopened_zeros(position)]
    if not hidden:
        return position
    zeros = {(row, col) for row, col, count in clues if count == 0}.difference(hidden)
    for cell in hidden:
        touched = zeros.intersection(neighbours(rows, cols, cell))
        zeros -= touched
        hidden += touched
    kept = tuple(clue for clue in clues if clue[2] or clue[:2] in zeros)
    return position._replace(instance=position.instance._replace(clues=kept))


@lru_cache(maxsize=64)
def is_consistent(board: Board) -> bool:
    """Whether a solution was found. A board that is too hard is not known to be consistent."""
    from mineproof.solving import Yes, solve

    return isinstance(solve(board, timeout=CONSISTENCY_SECONDS), Yes)
