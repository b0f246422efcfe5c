"""What refereeing an expert game costs, beside what the safest player spends on that game.

python -m tests.benchmarks.referee [--games N] [--seed N]

Times are CPU times in one process. It also gives the variance of the weighted estimate beside the
plain one's, and the memory that a short and a long series leave behind.
"""

import argparse
import time
import tracemalloc

from mineproof.base.deadline import Deadline
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.moves import GameDetails
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.conformance.solver import Solver, converse
from mineproof.conformance.transport.session import Exchange
from mineproof.games.rules import SIZES, Game, deal
from mineproof.games.safest import safest_move
from mineproof.series.estimates import Mean
from mineproof.series.referee import Referee
from mineproof.series.running import play_series
from mineproof.series.settings import Series
from mineproof.series.totals import Totals

EXPERT = SIZES["expert"]


class TimedPlayer:
    """The safest player, as `play` and as `conform` ask it, with its own CPU time."""

    seconds = 0.0

    def __call__(self, position, _):
        start = time.process_time()
        move = safest_move(position)
        self.seconds += time.process_time() - start
        return move, 0.0

    def begin_conversation(self):
        return 1

    def ask(self, request, _):
        move, _ = self(request.position, None)
        return Exchange({"open": list(map(list, move.open)), "certain": move.certain})


def row(title, games, play_game):
    player, start = TimedPlayer(), time.process_time()
    for number in range(games):
        play_game(player, number)
    rest = time.process_time() - start - player.seconds
    each = f"{1000 * rest / games:.1f} ms | {1000 * player.seconds / games:.1f} ms"
    print(f"| {title} | {each} | {rest / player.seconds:.2f}x |", flush=True)


def memory_after(games):
    tracemalloc.start()
    totals = Totals(Series(SIZES["beginner"], regret=False))
    play_series(totals, games, 1, Deadline(), lambda _: None)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    games, weights = arguments.games, {}

    def refereed(title, **options):
        series, mean = (
            Series(EXPERT, seed=arguments.seed, **options),
            weights.setdefault(title, Mean()),
        )
        row(
            title,
            games,
            lambda p, n: mean.add(Referee(series, n, Deadline(), keep=False).play(p).weight),
        )

    def judged(player, number):
        mines = tuple(sorted(deal(EXPERT, arguments.seed, number)))
        opening = Request("move", Game(EXPERT).position(), mines=mines, details=GameDetails())
        assert not converse(
            Solver((), Contract({"move": Terms()}), 1), player, opening
        ).verdict.fault

    print(
        "| For each expert game | The referee | The safest player | Ratio |\n|---|---:|---:|---:|"
    )
    refereed("`play`")
    refereed("`play --no-regret`", regret=False)
    refereed("`play --weighted`", weighted=True)
    row("`conform`", games, judged)
    ratio = weights["`play --weighted`"].variance() / weights["`play`"].variance()
    print(f"\nThe weighted estimate has {ratio:.2f} of the plain one's variance.")
    memory_after(500)
    print(*(f"{n:,} beginner games leave {memory_after(n):,.0f} KiB." for n in (500, 5000)))


if __name__ == "__main__":
    main()
