"""What best play costs, and how many endgames it solves exactly.

python -m tests.benchmarks.best [--games N] [--seed N]

Each player gets the same expert games, in a process of its own. Times are CPU times of the player
alone. The endgames are the guesses of the safest player that have at most 500 solutions.
"""

import argparse
import statistics
import time
from functools import partial

from mineproof.analysis import analyze
from mineproof.analysis.odds import odds_of
from mineproof.base.deadline import Deadline
from mineproof.games.rules import SIZES
from mineproof.series.players import BUILT_IN
from mineproof.series.referee import Referee
from mineproof.series.settings import Series
from mineproof.strategy.advice import DEFAULT_STEPS, best_play
from tests.benchmarks.children import measure
from tests.boards import plain
from tests.strategy.boards import guesses

EXPERT = SIZES["expert"]
SMALL_ENDGAME = 500


def seconds_of(name, games, seed):
    """What a player spends on weighted games, which all run to their end."""
    series, never = Series(EXPERT, name, seed, weighted=True, regret=False), Deadline()

    def player(position, details):
        start = time.process_time()
        return BUILT_IN[name](position, details.start, never), time.process_time() - start

    return sum(Referee(series, n, never, keep=False).play(player).seconds for n in range(games))


def search(position):
    """Whether the default limit gives the value of every move, and the seconds that this takes."""
    start = time.process_time()
    found = best_play(position, analyze(position), DEFAULT_STEPS, Deadline())
    return found.wins is not None, time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1225)
    arguments = parser.parse_args()
    games, seed = arguments.games, arguments.seed

    safest, best = (
        measure(partial(partial, seconds_of, name, games, seed)) for name in ("safest", "best")
    )
    for name, run in ("safest", safest), ("best", best):
        print(f"{name}: {1000 * run.result / games:.0f} ms a game, in {run.mebibytes:.0f} MiB")
    print(f"best costs {best.result / safest.result:.1f} times as much", flush=True)

    small = [p for p in guesses(EXPERT, games, seed) if odds_of(p).count <= SMALL_ENDGAME]
    exact, seconds = zip(*map(search, small), strict=True)
    print(
        f"{sum(exact)} of {len(small)} endgames are solved exactly: "
        f"median {1000 * statistics.median(seconds):.0f} ms, longest {max(seconds):.1f} s"
    )
    hopeless = measure(partial(partial, search, plain(5, 5, total=5)))
    print(
        f"An empty 5x5 board with 5 mines is {'solved' if hopeless.result[0] else 'given up'} "
        f"after {hopeless.seconds:.0f} s, in {hopeless.mebibytes:.0f} MiB"
    )


if __name__ == "__main__":
    main()
