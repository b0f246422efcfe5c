"""Adds up the records of a series, in memory that does not grow with it unless a report asks."""

from collections import Counter

from mineproof.conformance.protocol.request import Json
from mineproof.series.estimates import Interval, Mean, wilson_interval
from mineproof.series.referee import GameRecord, Regret
from mineproof.series.settings import Series
from mineproof.series.stored import game_json

SUMMED = (
    "moves",
    "seconds",
    "guesses",
    "needless_guesses",
    "false_claims",
    "extra_risk",
    "endgame_guesses",
    "regret",
)
FORFEITS_KEPT = 10
MOST_CHECKPOINTS = 400


class Totals:
    """The figures of the games so far. Records must come in the order of their games."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.games = self.wins = 0
        self.weights = Mean()
        self.sums: dict[str, float] = dict.fromkeys(SUMMED, 0)
        self.slowest = 0.0
        self.expected_losses = 0.0
        """The sum of the risks that were run. If they are right, this is near the losses."""
        self.loss_variance = 0.0
        self.worst_regret: Regret | None = None
        self.forfeits: Counter[str] = Counter()
        self.first_forfeits: list[GameRecord] = []
        self.lost_games: list[GameRecord] = []
        self.each_game: list[Json] = []
        self.checkpoints: list[tuple[int, float, Interval]] = []
        """The estimate after evenly spaced numbers of games, for a plot."""
        self._spacing = 1
        self.stopped: str | None = None
        """Why the series ended early, if it did. An unfinished game is not counted."""

    def add(self, record: GameRecord) -> None:
        """Takes in the next game."""
        self.games, self.wins = self.games + 1, self.wins + record.won
        self.weights.add(record.weight)
        for name in SUMMED:
            self.sums[name] += getattr(record, name)
        self.slowest = max(self.slowest, record.slowest)
        self.expected_losses += sum(record.risks)
        self.loss_variance += sum(risk * (1 - risk) for risk in record.risks)
        if regrets := list(filter(None, [self.worst_regret, record.worst_regret])):
            self.worst_regret = max(regrets, key=lambda regret: regret.lost)
        if record.forfeit:
            self.forfeits[record.forfeit.kind.value] += 1
            self.first_forfeits = [*self.first_forfeits, record][:FORFEITS_KEPT]
        if record.steps and len(self.lost_games) < self.series.lost_games_kept:
            self.lost_games.append(record)
        if self.series.keeps_guesses:
            self.each_game.append(game_json(record.weight, record.kept_guesses))
        if self.games % self._spacing == 0:
            self.checkpoints.append((self.games, self.win_rate() or 0.0, self.interval()))
        if len(self.checkpoints) == MOST_CHECKPOINTS:
            self.checkpoints, self._spacing = self.checkpoints[1::2], 2 * self._spacing

    def win_rate(self) -> float | None:
        """The share of games won, or the mean weight. With no games there is none."""
        if not self.games:
            return None
        return self.weights.mean if self.series.weighted else self.wins / self.games

    def interval(self) -> Interval:
        """The 95% interval for `win_rate`."""
        if self.series.weighted:
            return self.weights.interval(0.0, 1.0)
        return wilson_interval(self.wins, self.games)
