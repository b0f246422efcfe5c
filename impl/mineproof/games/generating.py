"""Makes layouts that deduction clears from a given first click."""

from random import Random

from mineproof.base.deadline import Deadline
from mineproof.base.geometry import cells_of, neighbours
from mineproof.games.clearing import stuck_position
from mineproof.games.rules import Size, protected_cells
from mineproof_certificates.no_guess import layout_position
from mineproof_spec import Cell

TRIES = 2000
TRIES_FOR_A_DEAL = 40


def no_guess_layout(
    size: Size, start: Cell, seed: int, deadline: Deadline, tries: int = TRIES
) -> frozenset[Cell] | None:
    """A layout that needs no guess, or None if none was found. Some sizes have none at all.

    It deals at random, and where deduction sticks it moves a mine from there to another cell. The
    start is a 0 if there is room for that. The layouts are not equally likely.
    """
    rows, cols, total = size
    random, cells = Random(f"{seed:x}"), cells_of(rows, cols)
    protected = protected_cells(rows, cols, start, "opening")
    if total > len(cells) - len(protected):
        protected = {start}
    free = [cell for cell in cells if cell not in protected]

    def pick(among: list[Cell]) -> Cell:
        return among[int(random.random() * len(among))]

    mines: frozenset[Cell] = frozenset()
    shown: set[Cell] = set()
    for attempt in range(tries):
        deadline.check()
        hidden = [cell for cell in free if cell not in mines and cell not in shown]
        if attempt % TRIES_FOR_A_DEAL == 0 or not hidden:
            candidate, shown = frozenset(sorted(free, key=lambda _: random.random())[:total]), set()
        else:
            beside = {other for cell in hidden for other in neighbours(rows, cols, cell)}
            edge = [
                m for m in sorted(mines & beside) if shown.intersection(neighbours(rows, cols, m))
            ]
            places = hidden if random.random() < 0.5 else [c for c in free if c not in mines]
            candidate = mines ^ {pick(edge or sorted(mines)), pick(places)}
        stuck = stuck_position(layout_position(rows, cols, candidate), start, "all", deadline)
        if stuck is None:
            return candidate
        if len(stuck.instance.clues) >= len(shown):
            mines, shown = candidate, {clue[:2] for clue in stuck.instance.clues}
    return None
