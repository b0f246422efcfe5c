"""Exact probabilities beside ms-toollib's floats: `python -m tests.benchmarks.probabilities`.

Times are CPU seconds, and the two sides' answers are compared. The second table sends the expert
positions through the solver protocol, so it includes reading and writing JSON.
"""

import argparse
import io
import json
import resource
import time
from functools import partial
from importlib import import_module
from itertools import count, islice

from mineproof.analysis import Probabilities, probabilities
from mineproof.conformance.adapters.loop import converse
from mineproof.conformance.adapters.peers import toollib
from mineproof.conformance.server import serve
from mineproof.formats.instance_json import position_to_json
from mineproof.games.rules import Size
from mineproof.games.safest import game_positions
from tests.analysis.boards import expert_positions, lattice_with_total
from tests.benchmarks.children import Run, measure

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


def ours(row):
    import_module("mineproof.analysis.windows")  # loaded on demand, so it would be timed
    positions = ROWS[row][0]()

    def answer(position):
        result = probabilities(position)
        assert isinstance(result, Probabilities), result
        return result.grid

    return lambda: list(map(answer, positions))


def peer(row):
    from ms_toollib import cal_probability_onboard

    resource.setrlimit(resource.RLIMIT_AS, (PEER_BYTES, PEER_BYTES))
    boards = []
    for (rows, cols, clues), _, _, total in ROWS[row][0]():
        grid = [[HIDDEN] * cols for _ in range(rows)]
        for r, c, number in clues:
            grid[r][c] = number
        boards.append((grid, total))
    return lambda: [cal_probability_onboard(*board)[0] for board in boards]


def as_floats(grids):
    return [[None if x is None else float(x) for line in grid for x in line] for grid in grids]


def largest_difference(exact, rough):
    gaps = [
        abs(a - b)
        for grids in zip(exact.result, rough.result, strict=True)
        for a, b in zip(*grids, strict=True)
        if a is not None
    ]
    return "NaN" if any(gap != gap for gap in gaps) else f"{max(gaps):.0e}"


def table_row(row, seconds):
    options = {"repeats": ROWS[row][1], "finish": as_floats}
    exact = measure(partial(ours, row), **options)
    rough = measure(partial(peer, row), limit=seconds, **options)
    if not isinstance(exact, Run):
        raise SystemExit(f"mineproof failed on {row}")
    if isinstance(rough, Run):
        ratio = f"{exact.seconds / rough.seconds:.2g}"
        against = f"{rough.seconds:.3g} s", ratio, largest_difference(exact, rough)
    elif rough == "slow":
        against = f"over {seconds} s", f"under {exact.seconds / seconds:.2g}", ""
    else:
        against = "crashed", "", ""
    cells = row, f"{exact.seconds:.3g} s", f"{exact.mebibytes:.0f} MiB", *against
    return f"| {' | '.join(cells)} |"


def protocol_table():
    """The three sides take turns, so that a busy machine slows them alike."""
    sides = {
        "ms-toollib": (partial(converse, toollib()), {}),
        "`mineproof serve`": (serve, {}),
        'the same, with `"certify": true`': (serve, {"certify": True}),
    }
    requests = [
        {"id": 1, "op": "probabilities", "instance": position_to_json(p)} for p in experts()
    ]
    times = {name: [] for name in sides}
    for _ in range(15):
        for name, (answer, more) in sides.items():
            lines = io.BytesIO("".join(json.dumps(r | more) + "\n" for r in requests).encode())
            replies, start = io.BytesIO(), time.process_time()
            answer(lines, replies)
            times[name].append(time.process_time() - start)
            assert replies.getvalue().count(b'"grid"') == len(requests)
    print("\n| 100 expert positions, through the protocol | Time | Ratio |\n|---|---|---|")
    for name, seconds in times.items():
        print(f"| {name} | {min(seconds):.3f} s | {min(seconds) / min(times['ms-toollib']):.2f} |")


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
    if arguments.only in "100 expert positions":
        protocol_table()


if __name__ == "__main__":
    main()
