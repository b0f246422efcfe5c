"""A series as one HTML page: its figures, a plot, and lost games that can be stepped through."""

import math
from typing import NamedTuple

from mineproof.analysis.odds import ComponentCache, OutOfReach, odds_of
from mineproof.base.pages import render_page
from mineproof.conformance.protocol.request import Json
from mineproof.games.rules import Game, Size
from mineproof.series import report
from mineproof.series.referee import GameRecord, Regret
from mineproof.series.totals import Totals
from mineproof_spec import Clue, Position

LOST_GAMES = 8
MOST_CELLS_SHOWN = 2500
WIDTH, HEIGHT = 560, 220


class Plot(NamedTuple):
    """The estimate of the win rate and its interval, against the number of games."""

    line: str
    band: str
    rates: list[tuple[float, str]]
    games: list[tuple[float, str]]
    width: int = WIDTH
    height: int = HEIGHT


def series_page(totals: Totals, player: str, provenance: Json) -> str:
    """The page needs no other file. Games on boards too large to draw are left out."""
    size, regret = totals.series.size, totals.worst_regret
    games = []
    if size.rows * size.cols <= MOST_CELLS_SHOWN:
        games = [_lost_game(size, record) for record in totals.lost_games]
        games += [_worst_move(regret)] if regret else []
    return render_page(
        __package__,
        "page.html",
        totals=totals,
        player=player,
        provenance=provenance,
        figures=list(report.figures(totals, player)),
        forfeits=list(report.forfeit_lines(totals)),
        plot=running_estimate(totals) if totals.games > 1 else None,
        shown={"rows": size.rows, "cols": size.cols, "games": games},
    )


def running_estimate(totals: Totals) -> Plot:
    """The vertical axis fits the later estimates, since the first few swing widely."""
    points = [*totals.checkpoints, (totals.games, totals.win_rate() or 0.0, totals.interval())]
    later = points[len(points) // 20 :]
    low = math.floor(10 * min(interval[0] for _, _, interval in later))
    high = max(math.ceil(10 * max(interval[1] for _, _, interval in later)), low + 1)

    def across(games: int) -> float:
        return round(WIDTH * games / totals.games, 1)

    def up(rate: float) -> float:
        return round(HEIGHT * (1 - min(max((10 * rate - low) / (high - low), 0), 1)), 1)

    line = [f"{across(games)},{up(rate)}" for games, rate, _ in points]
    edges = [[f"{across(games)},{up(ends[side])}" for games, _, ends in points] for side in (0, 1)]
    rates = [(up(tenth / 10), f"{10 * tenth}%") for tenth in range(low, high + 1)]
    marks = sorted({totals.games * quarter // 4 for quarter in range(5)})
    games = [(across(mark), f"{mark:,}") for mark in marks]
    return Plot(" ".join(line), " ".join(edges[0] + edges[1][::-1]), rates, games)


def _lost_game(size: Size, record: GameRecord) -> Json:
    cache, steps, clues = ComponentCache(), [], list[Clue]()
    for new, opened in record.steps:
        clues += new
        steps.append(
            {"new": new, "open": opened, **_chances(Game(size, (), clues).position(), cache)}
        )
    ending = f"It forfeits: {record.forfeit.reason}." if record.forfeit else ""
    title = f"Game {record.number}"
    return {"title": title, "steps": steps, "mines": sorted(record.mines), "ending": ending}


def _worst_move(regret: Regret) -> Json:
    chances = _chances(regret.position, None)
    step = {"new": regret.position.instance.clues, "open": [regret.cell], **chances}
    step["best"] = regret.best_cell
    ending = report.regret_words(regret)
    return {"title": "Worst endgame move", "steps": [step], "mines": [], "ending": ending}


def _chances(position: Position, cache: ComponentCache | None) -> Json:
    """The hidden cells that are certain, the risks of those beside clues, and that of the rest."""
    try:
        odds = odds_of(position, cache)
    except OutOfReach:
        odds = None
    if odds is None:
        return {"safe": [], "certainMines": [], "near": [], "far": None}
    near = [[*cell, round(weight / odds.whole, 4)] for cell, weight in odds.near.items()]
    far = round(odds.far_weight / odds.whole, 4)
    return {"safe": odds.safe, "certainMines": odds.mines, "near": near, "far": far}
