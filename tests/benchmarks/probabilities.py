"""Exact probabilities beside ms-toollib's floats: `python -m tests.benchmarks.probabilities`.

Each side of each row runs in a child of its own, as the peer may abort or never finish. Times are
CPU seconds, without imports or building the boards. The two sides' answers are compared.
"""

import argparse
import multiprocessing
import resource
import signal
import time
from functools import partial
from importlib import import_module
from itertools import count, islice
from typing import NamedTuple

from mineproof.analysis import Probabilities, probabilities
from mineproof.games.rules import Size
from mineproof.games.safest import game_positions
from tests.analysis.boards import expert_positions, lattice_with_total

PEER_BYTES = 4 * 2**30
HIDDEN = 10
"""How ms-toollib writes a hidden cell."""


def experts():
    return [position for position, _ in expert_positions()]


def lattices(number, side, density):
    return [lattice_with_total(side, density, seed) for seed in range(number)]


def games(side, mines):
    """Where the player of `mineproof play` stood with half the safe cells open, in five games."""
    half = (side * side - mines) // 2
    played = (game_positions(Size(side, side, mines), 0, game) for game in count())
    middles = (next((p for p in game if len(p.instance.clues) >= half), None) for game in played)
    return list(islice(filter(None, middles), 5))


ROWS = {
    "100 expert positions": (experts, 7),
    "10 lattices 13x13, mine density 0.2": (partial(lattices, 10, 13, 0.2), 1),
    "3 lattices 13x13, mine density 0.4": (partial(lattices, 3, 13, 0.4), 1),
    "3 lattices 15x15, mine density 0.3": (partial(lattices, 3, 15, 0.3), 1),
    "3 lattices 19x19, mine density 0.3": (partial(lattices, 3, 19, 0.3), 1),
    "5 games 50x50, 500 mines, half open": (partial(games, 50, 500), 3),
    "5 games 100x100, 2,000 mines, half open": (partial(games, 100, 2000), 3),
}
"""What makes each row's positions, and the runs of which the best counts."""


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    grids: list


def ours(positions):
    import_module("mineproof.analysis.windows")  # loaded on demand, so it would be timed

    def answer(position):
        result = probabilities(position)
        assert isinstance(result, Probabilities), result
        return result.grid

    return [partial(answer, position) for position in positions]


def peer(positions):
    from ms_toollib import cal_probability_onboard

    resource.setrlimit(resource.RLIMIT_AS, (PEER_BYTES, PEER_BYTES))
    calls = []
    for (rows, cols, clues), _, _, total in positions:
        grid = [[HIDDEN] * cols for _ in range(rows)]
        for row, col, number in clues:
            grid[row][col] = number
        calls.append(lambda grid=grid, total=total: cal_probability_onboard(grid, total)[0])
    return calls


def child(side, row, seconds, pipe):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    make, repeats = ROWS[row]
    calls, times = side(make()), []
    if seconds:
        limit = int(time.process_time()) + 1 + seconds
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit + 1))
    for _ in range(repeats):
        start = time.process_time()
        grids = [call() for call in calls]
        times.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    floats = [[None if x is None else float(x) for line in grid for x in line] for grid in grids]
    pipe.send(Run(min(times), peak, floats))


def measure(side, row, seconds=0):
    """One side's `Run`, or the exit code of its child if it died."""
    context = multiprocessing.get_context("spawn")
    ear, mouth = context.Pipe(duplex=False)
    process = context.Process(target=child, args=(side, row, seconds, mouth))
    process.start()
    mouth.close()
    try:
        run = ear.recv()
    except EOFError:
        run = None
    process.join()
    return run or process.exitcode


def largest_difference(exact, rough):
    gaps = [
        abs(a - b)
        for grids in zip(exact.grids, rough.grids, strict=True)
        for a, b in zip(*grids, strict=True)
        if a is not None
    ]
    return "NaN" if any(gap != gap for gap in gaps) else f"{max(gaps):.0e}"


def table_row(row, seconds):
    exact, rough = measure(ours, row), measure(peer, row, seconds)
    if not isinstance(exact, Run):
        raise SystemExit(f"mineproof failed on {row}")
    if isinstance(rough, Run):
        ratio = f"{exact.seconds / rough.seconds:.2g}"
        against = f"{rough.seconds:.3g} s", ratio, largest_difference(exact, rough)
    elif rough == -signal.SIGXCPU:
        against = f"over {seconds} s", f"under {exact.seconds / seconds:.2g}", ""
    else:
        against = "crashed", "", ""
    cells = row, f"{exact.seconds:.3g} s", f"{exact.mebibytes:.0f} MiB", *against
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the rows whose name holds this text")
    parser.add_argument("--limit", type=int, default=30, help="CPU seconds for the peer, each row")
    arguments = parser.parse_args()
    print("| Positions | mineproof | Its peak memory | ms-toollib | Ratio | Largest difference |")
    print("|---|---|---|---|---|---|")
    for row in ROWS:
        if arguments.only in row:
            print(table_row(row, arguments.limit), flush=True)


if __name__ == "__main__":
    main()
