"""Whether deduction alone clears a layout from a first click, with a certificate either way."""

from collections.abc import Iterator
from typing import NamedTuple

from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.geometry import cells_of
from mineproof.errors import InputError, InternalFault
from mineproof.games.levels import deduce
from mineproof.solving import No, Unknown, Yes, solve
from mineproof.solving.answers import Certificate
from mineproof_certificates import VERSION, Refusal, proved_claim
from mineproof_certificates.deduction import LOCAL_LEVELS
from mineproof_certificates.no_guess import MOST_CELLS, Clearing
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position

REFUTATION_PARTS = ["cells", "settle", "steps"]


class Cleared(NamedTuple):
    """How far deduction gets. The checker has accepted the certificate."""

    stuck: Position | None
    """The position at which it sticks, with the total; None if it opens every safe cell."""
    certificate: Certificate


def stuck_position(
    layout: Position, start: Cell, level: str, deadline: Deadline
) -> Position | None:
    """As `clear`, but with no certificate, which is quicker."""
    game = _begin(layout, start, level)
    for cell in _hard_deductions(game, deadline):
        game.open(cell)
    return _stuck(game)


def clear(layout: Position, start: Cell, level: str, deadline: Deadline) -> Cleared:
    """Raises `InputError` for a start that is not a safe cell, `OutOfTime` or `OutOfReach`."""
    game, asked = _begin(layout, start, level), []
    for cell in _hard_deductions(game, deadline):
        asked.append((cell, game.position()))
        game.open(cell)
    stuck = _stuck(game)
    answer = "no-guess" if stuck is None else "needs-guess"
    certificate = {"version": VERSION, "answer": answer, "start": list(start), "deduces": level}
    if level not in LOCAL_LEVELS and stuck is None:
        certificate["proofs"] = [_proof(position, cell, deadline) for cell, position in asked]
    elif level not in LOCAL_LEVELS:
        certificate |= _doubts(game, deadline)
    try:
        proved_claim(layout, certificate)
    except Refusal as refusal:
        raise InternalFault(f"the checker refuses our certificate: {refusal}") from None
    return Cleared(stuck, certificate)


def _begin(layout: Position, start: Cell, level: str) -> Clearing:
    rows, cols, _ = layout.instance
    if rows * cols > MOST_CELLS:
        raise InputError(f"the layout has more than the limit of {MOST_CELLS:,} cells")
    if not (0 <= start[0] < rows and 0 <= start[1] < cols):
        where = f"which has {rows} rows and {cols} columns, counted from 0"
        raise InputError(f"the start {show_cell(start)} is off the board, {where}")
    if start in layout.flags:
        raise InputError(f"the start {show_cell(start)} is a mine")
    game = Clearing(layout, level)
    game.open(start)
    return game


def _hard_deductions(game: Clearing, deadline: Deadline) -> Iterator[Cell]:
    """Safe cells that local deduction misses. The caller opens each before it takes the next."""
    while game.level not in LOCAL_LEVELS and not game.is_cleared():
        deadline.check(f"{len(game.shown):,} cells are open")
        safe = deduce(game.position(), game.level, deadline).safe
        if not safe:
            return
        yield from (cell for cell in sorted(safe) if cell not in game.shown)


def _stuck(game: Clearing) -> Position | None:
    return None if game.is_cleared() else game.position()._replace(total=len(game.mines))


def _with_mine(position: Position, cell: Cell, deadline: Deadline) -> Yes | No:
    deadline.check("making the certificate")
    answer = solve(position._replace(flags=(cell,)), timeout=deadline.remaining())
    if isinstance(answer, Unknown):
        raise OutOfTime
    return answer


def _proof(position: Position, cell: Cell, deadline: Deadline) -> Certificate:
    refutation = _with_mine(position, cell, deadline).certificate
    parts = {part: refutation[part] for part in REFUTATION_PARTS if part in refutation}
    return {"cell": list(cell), **parts}


def _doubts(game: Clearing, deadline: Deadline) -> Certificate:
    """The safe cells that stay hidden, and for each a layout that looks the same and mines it."""
    position, mines = game.position(), game.mines
    hidden = set(cells_of(game.rows, game.cols)) - game.shown.keys()
    far = {cell for cell in hidden if game.shown.keys().isdisjoint(game.around(cell))}
    far_mines, far_safe = sorted(far & mines), sorted(far - mines)
    alternatives: list[set[Cell]] = []
    if game.level != "all":
        alternatives = [set(far_safe)] if far_safe else []
    elif far_mines:
        alternatives = [{cell, far_mines[0]} for cell in far_safe]
    doubtful = set[Cell]().union(*alternatives)
    for cell in sorted(hidden - mines):
        if cell not in doubtful:
            answer = _with_mine(position, cell, deadline)
            if isinstance(answer, No):
                raise InternalFault(f"deduction missed that {show_cell(cell)} is safe")
            changed = mines.symmetric_difference(answer.mines) - (far - {cell})
            if game.level == "all":
                # The far cells change only as much as is needed to keep the total.
                gain = len(changed - mines) - len(changed & mines)
                spare = far_mines if gain > 0 else far_safe
                changed.update([other for other in spare if other != cell][: abs(gain)])
            alternatives.append(changed)
            doubtful |= changed
    return {"stuck": _listed(hidden - mines), "alternatives": list(map(_listed, alternatives))}


def _listed(cells: set[Cell]) -> list[list[int]]:
    return [list(cell) for cell in sorted(cells)]
