"""The player `best`. Its move depends on the position and the kind of start alone."""

from contextlib import suppress
from typing import NamedTuple

from mineproof.analysis.odds import ComponentCache, Odds, OutOfReach, odds_of
from mineproof.base.deadline import Deadline
from mineproof.base.geometry import neighbour_table
from mineproof.errors import InputError
from mineproof.strategy.endgame import Endgame, Limits, enclosed_areas
from mineproof.strategy.fifty_fifties import threats, unresolvable
from mineproof.strategy.lookahead import LookAhead
from mineproof.strategy.risks import Risks
from mineproof.strategy.search import Search, TooLarge
from mineproof_spec import Cell, Position

PLAY_LIMITS = Limits(solutions=2000, steps=1_000_000)

WIDEST = 500
"""A position whose count needs more states at once is not looked ahead from."""
BREADTH = 10
"""How many cells are looked at."""
FULL_EFFORT = 1500
"""Past this `cost_of` a position, no second guess is looked at, and the breadth shrinks."""


class Choice(NamedTuple):
    """The cells to open: every safe cell, or else one guess or the first click."""

    cells: tuple[Cell, ...]
    certain: bool


class Guess(NamedTuple):
    cell: Cell
    reason: str
    """A sentence without its capital and its full stop, which calls the cell `it`."""


def choose(position: Position, start: str, deadline: Deadline) -> Choice:
    """The move in a position of a game. `start` is `classic` or `opening`.

    Raises `OutOfReach` if the position cannot be counted, and `OutOfTime`.
    """
    rows, cols, clues = position.instance
    if not clues:
        return Choice((first_click(rows, cols, start),), certain=False)
    odds = odds_for_play(position, deadline)
    if odds.safe:
        return Choice(odds.safe, certain=True)
    if odds.safest is None:
        raise InputError("every hidden cell is a mine, so the game is already won")
    with suppress(TooLarge):
        return Choice((Endgame(position, odds, PLAY_LIMITS, deadline).best_cell(),), certain=False)
    return Choice((guess(position, odds, deadline).cell,), certain=False)


def first_click(rows: int, cols: int, start: str) -> Cell:
    """A corner is the likeliest 0. When a 0 is promised, a cell further in opens more."""
    if start == "opening":
        return min(3, (rows - 1) // 2), min(3, (cols - 1) // 2)
    return 0, 0


def odds_for_play(position: Position, deadline: Deadline) -> Odds:
    """The odds of a position, from which only cheap ones are derived if its own are cheap."""
    try:
        odds = odds_of(position, ComponentCache(), deadline, widest=WIDEST)
    except OutOfReach:
        odds = odds_of(position, None, deadline)
    if odds is None:
        raise InputError("the position has no solution, so there is no move")
    return odds


def cost_of(odds: Odds) -> int:
    """Roughly what one question about a position costs: its states and its undecided cells."""
    return odds.cost + len(odds.near) + odds.far


def guess(position: Position, odds: Odds, deadline: Deadline) -> Guess:
    """The guess in a position that has no safe cell, and is too large to search as a whole."""
    assert odds.safest is not None
    if breadth := min(BREADTH, BREADTH * FULL_EFFORT // cost_of(odds)):
        with suppress(OutOfReach):
            risks = Risks(_simplified(odds), neighbour_table(*position.instance[:2]))
            return _in_an_enclosed_area(risks, deadline) or _looking_ahead(position, risks, breadth)
    return Guess(odds.safest, "it is the safest cell, and looking ahead would cost too much here")


def _simplified(odds: Odds) -> Odds:
    """The same odds with the certain mines taken out of their areas, which may then fall apart."""
    mines = [cell for area in odds.areas for cell in area.cells if cell not in odds.near]
    return odds.given(mines=mines) or odds


def _in_an_enclosed_area(risks: Risks, deadline: Deadline) -> Guess | None:
    for area in enclosed_areas(risks):
        if sum(area.ways.values()) <= PLAY_LIMITS.solutions:
            with suppress(TooLarge):
                cell = Search(
                    area.arrangements(), area.cells, PLAY_LIMITS.steps, deadline
                ).best_cell()
                return Guess(cell, "it is the best move in an area that nothing else can affect")
    return None


def _looking_ahead(position: Position, risks: Risks, breadth: int) -> Guess:
    odds, found = risks.odds, list(threats(position, risks))
    doomed = [
        cell
        for threat in found
        for cell in threat.cells
        if threat.lost * odds.whole == odds.weight(cell) * odds.count
        and risks.progress(cell) is not None
    ]
    if doomed:
        reason = "it is either safe or in a 50/50 that nothing can resolve, so waiting gains little"
        return Guess(min(doomed, key=odds.weight), reason)
    for either, _ in unresolvable(position, risks):
        return Guess(either[0], "it is in a 50/50 that nothing can resolve, and may tell something")
    cell = LookAhead(risks, found).best(breadth, twice=breadth == BREADTH)
    return Guess(cell, "it has the best outlook, over all the numbers that it may show")
