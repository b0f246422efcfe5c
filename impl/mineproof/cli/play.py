"""Plays seeded games, and gives the win rate with its 95% interval.

The player opens every cell that is certainly safe, and otherwise the cell least likely to hold a
mine. Its first click is the top left corner, which is never a mine.
"""

import argparse
import math
import re
from collections.abc import Iterator

from mineproof.base.terminal import quoted
from mineproof.cli import options
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.games.safest import SIZES, Record, Size, play

EXAMPLE = """
mineproof play expert --games 1000
mineproof play 20x20 --total 60 --seed 7 --json
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "size",
        nargs="?",
        default="beginner",
        metavar="SIZE",
        help="beginner (the default), intermediate, expert, or ROWSxCOLS with --total",
    )
    natural = options.natural
    parser.add_argument("--total", type=natural, metavar="T", help="the mines in each game")
    parser.add_argument("--games", type=natural, default=100, metavar="N", help="(default: 100)")
    parser.add_argument("--seed", type=natural, default=0, metavar="N", help="(default: 0)")
    parser.add_argument("--timeout", type=options.seconds, metavar="S", help="stop after this")
    options.add_json(parser)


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


def run(arguments: argparse.Namespace) -> Status:
    size, seed = size_of(arguments.size, arguments.total), arguments.seed
    if not arguments.games:
        raise InputError("--games must be at least 1")
    with options.progress() as progress:
        record = play(
            size, arguments.games, seed=seed, timeout=arguments.timeout, progress=progress
        )
    if arguments.json:
        options.print_json(as_json(size, seed, record))
    else:
        print(*as_lines(size, record), sep="\n")
    if record.stopped is None:
        return Status.DONE
    options.note(f"stopped in game {record.games + 1:,}, as {record.stopped.why}")
    return Status.UNDECIDED


def as_json(size: Size, seed: int, record: Record) -> dict[str, object]:
    """The record for a program."""
    return {
        "rows": size.rows,
        "cols": size.cols,
        "total": size.mines,
        "seed": seed,
        "games": record.games,
        "wins": record.wins,
        "interval": record.interval(),
        "guesses": record.guesses,
        "expected_losses": record.expected_losses,
        "finished": record.stopped is None,
    }


def as_lines(size: Size, record: Record) -> Iterator[str]:
    """The record for a person."""
    games, wins = record.games, record.wins
    yield f"board: {size.rows}x{size.cols}, total {size.mines:,}"
    if games:
        low, high = record.interval()
        interval = f"95% interval {low:.1%} to {high:.1%}"
        yield f"won: {wins:,} of {games:,}, or {wins / games:.1%} ({interval})"
        spread = f"standard deviation {math.sqrt(record.variance):.1f}"
        yield f"guesses: {record.guesses:,}"
        yield f"lost: {games - wins:,}; the risks predict {record.expected_losses:.1f} ({spread})"
