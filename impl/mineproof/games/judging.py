"""What can be wrong with a move, whatever the mines turn out to be."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

from mineproof.analysis.odds import ComponentCache, Odds, odds_of
from mineproof.base.deadline import Deadline
from mineproof.errors import InternalFault
from mineproof.games.levels import Deduced, deduce
from mineproof.games.rules import Game, Move, Start, protected_cells
from mineproof_certificates.deduction import LEVELS
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position


class IllegalMove(NamedTuple):
    """A move that cannot be played."""

    why: Literal["no cell", "off the board", "already shown"]
    cell: Cell | None = None

    def words(self) -> str:
        """What the player did."""
        if self.cell is None:
            return "the player opened no cell"
        return f"the player opened {show_cell(self.cell)}, which is {self.why}"


class FalseClaim(NamedTuple):
    """A cell that is said to be certain, and is not."""

    cell: Cell
    is_flag: bool

    def words(self) -> str:
        """What the player said."""
        what = "a mine" if self.is_flag else "safe"
        return f"the player called {show_cell(self.cell)} {what}, which is not certain"


class Oversight(NamedTuple):
    """A cell that a player which deduces at `level` would not have opened."""

    cell: Cell
    level: str
    """The lowest level that shows it."""
    safe: Cell | None
    """For a needless guess, a cell that this level shows to be safe; None for a certain mine."""


class MoveJudge:
    """Judges the moves of one game. What is once certain stays so, which spares most counting.

    Its methods raise `OutOfTime` or `OutOfReach` if the position cannot be counted.
    """

    def __init__(self, game: Game, start: Start, deadline: Deadline) -> None:
        self._game, self._start, self.deadline = game, start, deadline
        self._safe: set[Cell] = set()
        self._mines: set[Cell] = set()
        self._cache = ComponentCache()
        self._counted: tuple[Position, Odds] | None = None

    def odds(self) -> Odds:
        """The exact odds of the game as it stands."""
        position = self._game.position()
        if self._counted is None or self._counted[0] is not position:
            odds = odds_of(position, self._cache, self.deadline)
            if odds is None:
                raise InternalFault("counting found no solution of a game in play")
            self._counted = position, odds
            self._safe.update(odds.safe)
            self._mines.update(odds.mines)
        return self._counted[1]

    def is_safe(self, cell: Cell) -> bool:
        """Whether a hidden cell is safe in every solution."""
        if cell not in self._safe and not self._is_beside_a_met_clue(cell):
            self.odds()
            return cell in self._safe
        self._safe.add(cell)
        return True

    def is_mine(self, cell: Cell) -> bool:
        """Whether any cell at all is a mine in every solution."""
        if cell not in self._mines and not (
            cell in self._game.mines and self._is_needed_by_a_clue(cell)
        ):
            self.odds()
        return cell in self._mines

    def illegality(self, move: Move) -> IllegalMove | None:
        """Why the move cannot be played, if it cannot."""
        rows, cols, _ = self._game.size
        for cell in move.open:
            if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
                return IllegalMove("off the board", cell)
            if cell in self._game.shown:
                return IllegalMove("already shown", cell)
        return None if move.open else IllegalMove("no cell")

    def false_claims(self, move: Move) -> Iterator[FalseClaim]:
        """The false claims of a legal move, with the cells that are called safe first."""
        for cell in self._unprotected(move) if move.certain else ():
            if not self.is_safe(cell):
                yield FalseClaim(cell, is_flag=False)
        if not self._mines.issuperset(move.flags):
            yield from (FalseClaim(c, is_flag=True) for c in move.flags if not self.is_mine(c))

    def opened_mine(self, move: Move) -> Oversight | None:
        """A certain mine that a legal move opens. The one that the lowest level shows is taken."""
        mines = [c for c in self._unprotected(move) if not self.is_safe(c) and self.is_mine(c)]
        for level in LEVELS if mines else ():
            found = self._mines if level == "all" else self._deduce(level).mines
            for cell in sorted(found.intersection(mines)):
                return Oversight(cell, level, None)
        return None

    def guesses_beside_a_safe_cell(self, move: Move) -> bool:
        """Whether the first cell of a legal move may be a mine, while another cell is safe."""
        return bool(self._game.shown and not self.is_safe(move.open[0]) and self.odds().safe)

    def needless_guess(self, move: Move) -> Oversight | None:
        """Such a guess, with the lowest level that would have spared it."""
        if not self.guesses_beside_a_safe_cell(move):
            return None
        for level in LEVELS[:-1]:
            if safe := self._deduce(level).safe:
                return Oversight(move.open[0], level, min(safe))
        return Oversight(move.open[0], "all", self.odds().safe[0])

    def spare(self, cell: Cell, random: Random) -> None:
        """Draws the mines again, evenly among the solutions in which the cell is safe."""
        odds = odds_of(self._game.position()._replace(safe=(cell,)), self._cache, self.deadline)
        if odds is None:
            raise InternalFault("a cell that is not a certain mine is safe in no solution")
        self._game.mines = odds.sample(random)

    def _deduce(self, level: str) -> Deduced:
        return deduce(self._game.position(), level, self.deadline)

    def _unprotected(self, move: Move) -> tuple[Cell, ...]:
        """The cells of the move, less those that the rule for the first click makes safe."""
        if self._game.shown:
            return move.open
        rows, cols, _ = self._game.size
        protected = protected_cells(rows, cols, move.open[0], self._start)
        return tuple(cell for cell in move.open if cell not in protected)

    def _is_beside_a_met_clue(self, cell: Cell) -> bool:
        """Most safe cells are so for this simple reason, which is much cheaper than a count."""
        if cell in self._mines or cell in self._game.mines:
            return False
        shown, around = self._game.shown, self._game.around
        clues = [other for other in around[cell] if other in shown]
        if any(len(self._mines.intersection(around[clue])) == shown[clue] for clue in clues):
            return True
        for clue in clues:
            # Only a true mine can be a certain one, so the layout says where it is worth looking.
            mines = self._game.mines.intersection(around[clue])
            if len(mines) == shown[clue] and all(map(self._is_needed_by_a_clue, mines)):
                return True
        return False

    def _is_needed_by_a_clue(self, cell: Cell) -> bool:
        """Whether the cell is a known mine, or beside a clue that needs all its doubtful cells."""
        if cell in self._mines:
            return True
        shown, around, safe = self._game.shown, self._game.around, self._safe
        for clue in around[cell]:
            if clue in shown:
                doubtful = [c for c in around[clue] if c not in shown and c not in safe]
                if len(doubtful) == shown[clue]:
                    self._mines.update(doubtful)
                    return cell in self._mines
        return False
