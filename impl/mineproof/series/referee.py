"""Plays one game with a player, and writes down what happened.

In a weighted series a guess with the risk `p` never ends the game. If its cell holds a mine, the
mines are drawn again among the solutions in which it does not, and either way the game's weight is
multiplied by `1 - p`. The mean weight is then an unbiased estimate of the win rate.
"""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from mineproof.analysis.odds import Odds
from mineproof.base.deadline import Deadline
from mineproof.conformance.protocol.faults import Kind
from mineproof.conformance.protocol.moves import GameDetails
from mineproof.games.judging import MoveJudge
from mineproof.games.rules import Game, Move, deal
from mineproof.series.players import Forfeit, Player
from mineproof.series.settings import Series
from mineproof.strategy.endgame import compare_with_best
from mineproof_certificates.deduction import LEVELS
from mineproof_spec import Cell, Clue, Position


class Guess(NamedTuple):
    """A cell that was opened though it was not certainly safe, or else the first click."""

    position: Position
    cell: Cell
    risk: float


class Regret(NamedTuple):
    """A guess in an endgame, beside the best move there."""

    game: int
    position: Position
    cell: Cell
    win: float
    best_cell: Cell
    best_win: float

    @property
    def lost(self) -> float:
        """The chance of winning that the guess threw away."""
        return self.best_win - self.win


class Step(NamedTuple):
    """One move of a game that is kept to be shown."""

    new: tuple[Clue, ...]
    opened: tuple[Cell, ...]


@dataclass
class GameRecord:
    """What happened in one game."""

    number: int
    won: bool = False
    """The player cleared the board as it was dealt, and was never spared."""
    weight: float = 1.0
    """What the game counts towards the win rate. Unless the series is weighted, it is 0 or 1."""
    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    guesses: int = 0
    needless_guesses: int = 0
    false_claims: int = 0
    extra_risk: float = 0.0
    """The sum, over the guesses, of the risk beyond that of the safest cell."""
    risks: list[float] = field(default_factory=list)
    """The risk of each guess up to the first that hit a mine."""
    endgame_guesses: int = 0
    regret: float = 0.0
    worst_regret: Regret | None = None
    forfeit: Forfeit | None = None
    kept_guesses: list[Guess] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    """The moves up to the first that hit a mine, if the game is lost and is to be kept."""
    mines: frozenset[Cell] = frozenset()
    """The layout as it was dealt, if there are `steps`."""


class Referee:
    """One game. Playing it raises `OutOfTime` or `OutOfReach` if it cannot be finished."""

    def __init__(self, series: Series, number: int, deadline: Deadline, *, keep: bool) -> None:
        self._series, self._deadline, self._keeps_steps = series, deadline, keep
        self._game = Game(series.size)
        self._judge = MoveJudge(self._game, series.start, deadline)
        self._record = GameRecord(number)
        self._was_hit = False
        self._new: list[Clue] = []

    def play(self, player: Player) -> GameRecord:
        """The record of the whole game."""
        record = self._record
        while record.weight and not (self._game.shown and self._game.is_won()):
            self._deadline.check()
            details = GameDetails(self._series.start, record.number, tuple(self._new))
            self._new = []
            move, seconds = player(self._game.position(), details)
            record.moves += 1
            record.seconds, record.slowest = record.seconds + seconds, max(record.slowest, seconds)
            if isinstance(move, Move) and (illegal := self._judge.illegality(move)):
                move = Forfeit(Kind.ILLEGAL_MOVE, illegal.words())
            if self._keeps_steps and not self._was_hit:
                opened = move.open if isinstance(move, Move) else ()
                record.steps.append(Step(details.new or (), opened))
            if isinstance(move, Forfeit):
                record.forfeit, record.weight = move, 0.0
            else:
                self._examine(move)
                self._play(move)
        record.won = bool(record.weight) and not self._was_hit
        if record.won or not record.steps:
            record.steps, record.mines = [], frozenset()
        return record

    def _examine(self, move: Move) -> None:
        self._record.false_claims += any(self._judge.false_claims(move))
        level = self._series.level
        if level == LEVELS[-1]:
            self._record.needless_guesses += self._judge.guesses_beside_a_safe_cell(move)
        elif guess := self._judge.needless_guess(move):
            self._record.needless_guesses += LEVELS.index(guess.level) <= LEVELS.index(level)

    def _play(self, move: Move) -> None:
        game, series = self._game, self._series
        for cell in move.open:
            if not game.shown:
                self._keep(cell, 0.0)
                game.mines = deal(series.size, series.seed, self._record.number, cell, series.start)
                self._record.mines = game.mines
            elif cell not in game.shown and not self._judge.is_safe(cell):
                self._guess(cell)
            if not self._record.weight:
                return
            self._new += game.open(cell)
            if game.is_won():
                return

    def _guess(self, cell: Cell) -> None:
        record, game, odds = self._record, self._game, self._judge.odds()
        risk = odds.weight(cell) / odds.whole
        least = 0 if odds.safe or odds.safest is None else odds.weight(odds.safest)
        record.guesses += 1
        record.extra_risk += (odds.weight(cell) - least) / odds.whole
        self._keep(cell, risk)
        if self._series.regret:
            self._measure_regret(cell, odds)
        if not self._was_hit:
            record.risks.append(risk)
        if self._series.weighted:
            record.weight *= (odds.whole - odds.weight(cell)) / odds.whole
        if cell in game.mines:
            self._was_hit = True
            if self._series.weighted and record.weight:
                redraw = f"{self._series.seed:x} {record.number:x} {game.position().instance.clues}"
                self._judge.spare(cell, Random(redraw))
            else:
                record.weight = 0.0

    def _measure_regret(self, cell: Cell, odds: Odds) -> None:
        record, position = self._record, self._game.position()
        if (found := compare_with_best(position, odds, cell, self._deadline)) is None:
            return
        win, best_win = float(found.win), float(found.best_win)
        regret = Regret(record.number, position, cell, win, found.best_cell, best_win)
        record.endgame_guesses += 1
        record.regret += record.weight * regret.lost
        if regret.lost > (record.worst_regret.lost if record.worst_regret else 0):
            record.worst_regret = regret

    def _keep(self, cell: Cell, risk: float) -> None:
        if self._series.keeps_guesses:
            self._record.kept_guesses.append(Guess(self._game.position(), cell, risk))
