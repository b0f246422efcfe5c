"""What `analyze --best` finds: the exact best moves if it can, and else the player's choice."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from mineproof.analysis import Analysis, Probabilities
from mineproof.analysis.odds import Odds, OutOfReach, odds_of
from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.geometry import neighbour_table
from mineproof.strategy.endgame import Endgame, Limits
from mineproof.strategy.fifty_fifties import FiftyFifty, unresolvable
from mineproof.strategy.player import WIDEST, cost_of, guess, odds_for_play
from mineproof.strategy.risks import Risks
from mineproof.strategy.search import TooLarge
from mineproof_spec import Cell, Position

MOST_SOLUTIONS = 100_000
DEFAULT_STEPS = 100_000_000
MOST_COST_FOR_FIFTY_FIFTIES = 50_000


@dataclass
class BestPlay:
    """Each step of the work improves on this, so it is a true answer whenever the work stops."""

    cells: tuple[Cell, ...]
    reason: str
    """Why those cells, if the answer is not exact."""
    win: Fraction | None = None
    """The exact chance of winning. With it, `cells` are all the best cells."""
    wins: dict[Cell, Fraction] | None = None
    """The exact chance of winning after each cell that is not certain."""
    fifty_fifties: tuple[FiftyFifty, ...] | None = None
    """It is `None` if they were not looked for."""
    obstacle: str = ""
    """Why `win` or `wins` is missing."""
    is_late: bool = False


def best_play(position: Position, analysis: Analysis, steps: int, deadline: Deadline) -> BestPlay:
    """The best moves in an analysed position that has a total."""
    if safe := analysis.inference.safe:
        found = BestPlay(safe, "a safe cell is never worse than any other")
    elif analysis.safest:
        found = BestPlay((analysis.safest,), "it is the safest cell, and nothing more is known")
    else:
        found = BestPlay((), "no cell is safe, and the chances are not known")
    if not isinstance(analysis.probabilities, Probabilities):
        found.obstacle = "the solutions could not be counted"
        return found
    try:
        if analysis.probabilities.count <= MOST_SOLUTIONS:
            odds = odds_for_play(position, deadline)
            _look_ahead(found, position, odds, deadline)
            _search(found, Endgame(position, odds, Limits(MOST_SOLUTIONS, steps), deadline))
        else:
            found.obstacle = f"the position has more than {MOST_SOLUTIONS:,} solutions"
            if narrow := odds_of(position, None, deadline, widest=WIDEST):
                _look_ahead(found, position, narrow, deadline)
    except TooLarge as limit:
        found.obstacle = str(limit)
    except OutOfReach:
        found.obstacle = found.obstacle or "the solutions are too hard to list"
    except OutOfTime:
        found.obstacle, found.is_late = found.obstacle or "the time ran out", True
    return found


def _look_ahead(found: BestPlay, position: Position, odds: Odds, deadline: Deadline) -> None:
    if odds.safest and not odds.safe:
        cell, found.reason = guess(position, odds, deadline)
        found.cells = (cell,)
    if cost_of(odds) <= MOST_COST_FOR_FIFTY_FIFTIES:
        with suppress(OutOfReach):
            risks = Risks(odds, neighbour_table(*position.instance[:2]))
            found.fifty_fifties = tuple(unresolvable(position, risks))


def _search(found: BestPlay, endgame: Endgame) -> None:
    found.cells, found.win = endgame.best_cells(), endgame.win()
    found.wins = {cell: endgame.win_after(cell) for cell in endgame.undecided}
