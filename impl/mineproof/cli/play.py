"""Plays seeded games, and gives a player's win rate with its 95% interval.

The player is a COMMAND that answers the op `move`, or is reached through --function, --cs50 or
--adapter. With none of these it is the built-in `safest`, which opens every cell that is certainly
safe and otherwise the safest cell, or `best`, which looks ahead.
"""

import argparse
import re

from mineproof.base.deadline import Deadline
from mineproof.base.files import write_text
from mineproof.base.jsontext import dumps
from mineproof.base.processes import check_jobs
from mineproof.base.stored import provenance
from mineproof.base.terminal import quoted
from mineproof.cli import options, solvers
from mineproof.cli.long_runs import progress_bar, terminate_as_interrupt
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.conformance.greeting import greet
from mineproof.conformance.protocol.admission import size_objection
from mineproof.errors import InputError
from mineproof.games.rules import SIZES, STARTS, Game, Size, check_size
from mineproof.series import page
from mineproof.series.players import BUILT_IN
from mineproof.series.report import series_json, series_text
from mineproof.series.running import play_series
from mineproof.series.settings import Series
from mineproof.series.totals import Totals

EXAMPLE = """
mineproof play expert --games 1000 --player best
mineproof play beginner --weighted --html games.html -- ./my-player
mineproof play 8x8 --total 8 --cs50 minesweeper.py
"""
INTERRUPTED = "it was interrupted"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "mineproof play [SIZE] [options] [-- COMMAND...]"
    natural, seconds = options.natural, options.seconds
    add = parser.add_argument_group("the games").add_argument
    sizes = "beginner (the default), intermediate, expert, or ROWSxCOLS with --total"
    add("size", nargs="?", default="beginner", metavar="SIZE", help=sizes)
    add("--total", type=natural, metavar="T", help="the mines in each game")
    add("--start", choices=STARTS, default="classic", help="the first click is safe, or is a 0")
    add("--games", type=natural, default=100, metavar="N", help="(default: 100)")
    add("--seed", type=natural, default=0, metavar="N", help="(default: 0)")
    add("--weighted", action="store_true", help="take the luck of each guess out of the estimate")
    add("--player", choices=BUILT_IN, help="a built-in player (default: safest)")
    add("--timeout", type=seconds, metavar="S", help="end the series after this long")
    add("--move-timeout", type=seconds, default=10.0, metavar="S", help="(default: 10)")
    add("--jobs", type=natural, default=1, metavar="N", help="players to run at once")
    add("--no-regret", action="store_true", help="do not search endgames for a better move")
    solvers.add_solver(parser)
    add = parser.add_argument_group("reports").add_argument
    add("--json", action="store_true", help="print the figures as JSON")
    add("--report", metavar="OUT.json", help="write them with every game, for compare")
    add("--html", metavar="OUT.html", help="write a page with a plot, and lost games")


def run(arguments: argparse.Namespace) -> Status:
    """Reports are written even after Ctrl-C."""
    outputs = {"--report": arguments.report, "--html": arguments.html}
    check_outputs(outputs, solvers.solver_files(arguments, outputs))
    series, name = with_player(series_of(arguments), arguments)
    totals, games = Totals(series), arguments.games
    try:
        with terminate_as_interrupt(), progress_bar() as bar:
            deadline = Deadline(arguments.timeout)
            play_series(totals, games, arguments.jobs, deadline, lambda n: bar("games", n, games))
    except KeyboardInterrupt:
        totals.stopped = INTERRUPTED
    origin = provenance(arguments.command_line)
    try:
        print(dumps(series_json(totals, name)) if arguments.json else series_text(totals, name))
    finally:
        if arguments.report is not None:
            stored = series_json(totals, name) | origin | {"each_game": totals.each_game}
            write_text(arguments.report, dumps(stored) + "\n")
        if arguments.html is not None:
            write_text(arguments.html, page.series_page(totals, name, origin))
    if totals.stopped is None:
        return Status.DONE
    options.note(f"stopped in game {totals.games + 1:,}, as {totals.stopped}")
    return Status.INTERRUPTED if totals.stopped == INTERRUPTED else Status.UNDECIDED


def series_of(arguments: argparse.Namespace) -> Series:
    """The games that the arguments ask for."""
    size = size_of(arguments.size, arguments.total)
    check_size(size, arguments.start)
    check_jobs(arguments.jobs)
    if not arguments.games:
        raise InputError("--games must be at least 1")
    return Series(
        size,
        seed=arguments.seed,
        start=arguments.start,
        weighted=arguments.weighted,
        move_timeout=arguments.move_timeout,
        regret=not arguments.no_regret,
        keeps_guesses=arguments.report is not None,
        lost_games_kept=0 if arguments.html is None else page.LOST_GAMES,
    )


def with_player(series: Series, arguments: argparse.Namespace) -> tuple[Series, str]:
    """The series with its player, whose contract must take its games; and the player's name."""
    if not solvers.names_a_solver(arguments):
        name = arguments.player or "safest"
        return series._replace(player=name), name
    if arguments.player:
        raise InputError("--player names a built-in player, so no other may be given")
    # Only a function has to be told its op. CS50's class is taken to play any size that is asked.
    defaults: dict[str, object] = (
        {"ops": ["move"]} if arguments.function or arguments.one_shot else {}
    )
    command = solvers.solver_of(arguments, {"sizes": None} if arguments.cs50 else defaults).command
    contract = greet(command, series.move_timeout, "--move-timeout")
    if "move" not in contract.ops:
        raise InputError(f"play needs the op move, and this solver has {', '.join(contract.ops)}")
    terms = contract.for_op("move")
    if size_objection(Game(series.size).position(), terms, has_total=True):
        limits = {term: terms.to_json()[term] for term in ("max_side", "sizes")}
        rows, cols, total = series.size
        raise InputError(f"the player does not take {rows}x{cols} with {total}: {dumps(limits)}")
    return series._replace(player=tuple(command), level=terms.deduces), contract.label(command)


def size_of(text: str, total: int | None) -> Size:
    """A named size, whose mines `total` may replace, or any other."""
    name = text.strip().lower()
    if name in SIZES:
        return SIZES[name] if total is None else SIZES[name]._replace(mines=total)
    sides = re.fullmatch(r"([0-9]{1,18}) *[x×] *([0-9]{1,18})", name)
    if sides is None:
        raise InputError(f"unknown size {quoted(text)}: give {', '.join(SIZES)} or ROWSxCOLS")
    if total is None:
        raise InputError(f"a {name} game needs its number of mines: give --total")
    return Size(int(sides[1]), int(sides[2]), total)
