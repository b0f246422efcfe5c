"""The figures of a series, for a program and for a person."""

import math
import textwrap
from collections.abc import Iterator

from mineproof.base.terminal import one_line, plural, printable, shortened
from mineproof.conformance.protocol.request import Json
from mineproof.formats.drawing import draw
from mineproof.formats.instance_json import position_to_json
from mineproof.series.referee import Regret
from mineproof.series.stored import VERSION
from mineproof.series.totals import Totals
from mineproof_certificates.refusal import show_cell

FORFEITS_SHOWN = 3


def series_json(totals: Totals, player: str) -> Json:
    """What `--json` prints. A stored report adds `each_game`."""
    series, sums, games = totals.series, totals.sums, totals.games
    return {
        "version": VERSION,
        "rows": series.size.rows,
        "cols": series.size.cols,
        "total": series.size.mines,
        "seed": series.seed,
        "start": series.start,
        "weighted": series.weighted,
        "player": player,
        "games": games,
        "wins": totals.wins,
        "win_rate": totals.win_rate(),
        "interval": totals.interval(),
        "weight_variance": totals.weights.variance() if games > 1 else None,
        "guesses": sums["guesses"],
        "guesses_per_game": _ratio(sums["guesses"], games),
        "needless_guesses": sums["needless_guesses"],
        "deduces": series.level,
        "false_claims": sums["false_claims"],
        "extra_risk": sums["extra_risk"],
        "expected_losses": totals.expected_losses,
        "moves": sums["moves"],
        "seconds_per_move": _ratio(sums["seconds"], sums["moves"]),
        "slowest_move": totals.slowest,
        "regret": _regret_json(totals) if series.regret else None,
        "forfeits": dict(totals.forfeits),
        "first_forfeits": [
            {"game": record.number, **record.forfeit._asdict()}
            for record in totals.first_forfeits
            if record.forfeit
        ],
        "finished": totals.stopped is None,
        "stopped": totals.stopped,
    }


def series_text(totals: Totals, player: str) -> str:
    """The figures, and then the examples."""
    lines = [f"{label}: {value}" for label, value in figures(totals, player)]
    lines += [f"  {line}" for line in forfeit_lines(totals)]
    if regret := totals.worst_regret:
        board = textwrap.indent(draw(regret.position), "  ")
        lines += ["", regret_words(regret), "", board]
    return printable("\n".join(lines))


def figures(totals: Totals, player: str) -> Iterator[tuple[str, str]]:
    """Each figure with its label."""
    series, sums, games, wins = totals.series, totals.sums, totals.games, totals.wins
    yield "board", f"{series.size.rows}x{series.size.cols}, total {series.size.mines:,}"
    yield "player", f"{player}, with the {series.start} start and seed {series.seed}"
    if not games:
        return
    low, high = totals.interval()
    interval = f"(95% interval {low:.1%} to {high:.1%})"
    if series.weighted:
        yield "win rate", f"{totals.win_rate():.1%} by the weighted estimate {interval}"
        yield "won", f"{wins:,} of {games:,} as they were dealt"
    else:
        yield "won", f"{wins:,} of {games:,}, or {wins / games:.1%} {interval}"
    yield "guesses", f"{sums['guesses']:,}"
    spread = f"standard deviation {math.sqrt(totals.loss_variance):.1f}"
    yield "lost", f"{games - wins:,}; the risks predict {totals.expected_losses:.1f} ({spread})"
    yield "guesses for each game", f"{sums['guesses'] / games:.2f}"
    level = "" if series.level == "all" else f", at the level {series.level}"
    yield "needless guesses", f"{sums['needless_guesses']:,}{level}"
    yield "false claims", f"{sums['false_claims']:,}"
    if sums["guesses"]:
        extra = sums["extra_risk"] / sums["guesses"]
        yield "risk beyond the safest cell", f"{100 * extra:.2f} points for each guess"
    if sums["endgame_guesses"]:
        guesses = plural(int(sums["endgame_guesses"]), "guess")
        points = f"{100 * sums['regret'] / games:.2f} points of win rate"
        yield "thrown away in endgames", f"{points}, over {guesses}"
    mean, slowest = 1000 * sums["seconds"] / sums["moves"], 1000 * totals.slowest
    yield "time for each move", f"{mean:,.2f} ms; the slowest took {slowest:,.0f} ms"
    if totals.forfeits:
        kinds = ", ".join(f"{count:,} by {kind}" for kind, count in totals.forfeits.items())
        yield "forfeited", f"{plural(totals.forfeits.total(), 'game')}: {kinds}"


def forfeit_lines(totals: Totals) -> Iterator[str]:
    """A line for each of the first few games that were forfeited."""
    for record in totals.first_forfeits[:FORFEITS_SHOWN]:
        if forfeit := record.forfeit:
            last = forfeit.stderr.strip().rpartition("\n")[2]
            said = f" (its standard error ends: {shortened(last, 200)})" if last else ""
            yield one_line(f"game {record.number}: {forfeit.reason}{said}")


def regret_words(regret: Regret) -> str:
    """The worst guess beside the best move."""
    return (
        f"Its worst endgame move was in game {regret.game}. It opened {show_cell(regret.cell)}, "
        f"which wins {regret.win:.1%} with best play; {show_cell(regret.best_cell)} wins "
        f"{regret.best_win:.1%}."
    )


def _regret_json(totals: Totals) -> Json:
    worst = totals.worst_regret
    return {
        "guesses": totals.sums["endgame_guesses"],
        "per_game": _ratio(totals.sums["regret"], totals.games),
        "worst": worst and worst._asdict() | {"position": position_to_json(worst.position)},
    }


def _ratio(amount: float, count: float) -> float | None:
    return amount / count if count else None
