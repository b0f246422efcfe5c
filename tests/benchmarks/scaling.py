"""Measures how reading, writing and verifying grow, and `check` beside `json.loads`.

python -m tests.benchmarks.scaling [--clues N] [--runs N]

Times are CPU times, the least of several runs. Memory is the peak that `tracemalloc` sees in one
more run, except for the whole command, where it is the peak resident size of the process.
"""

import argparse
import gc
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice, product
from pathlib import Path

from mineproof.base.jsontext import collector_paused
from mineproof.formats import parse_board, read_board, read_certificate, write_board
from mineproof_certificates import check_certificate
from mineproof_spec import MinesweeperInstance, Position

MOST_GROWTH, MOST_OVER_JSON, MOST_MIB = 12, 3, 1024
MODULUS = 2**61 - 1
DENSITY = 0.2
"""Of mines, as on an expert board."""


def dense(count):
    """A square board with this many cells open, and its mines."""
    chance, side = random.Random(count), math.ceil(math.sqrt(1.02 * count / (1 - DENSITY)))
    mines = [cell for cell in product(range(side), repeat=2) if chance.random() < DENSITY]
    mined = set(mines)
    clear = (cell for cell in product(range(side), repeat=2) if cell not in mined)
    clues = [
        (r, c, sum((r + a, c + b) in mined for a, b in product((-1, 0, 1), repeat=2)))
        for r, c in islice(clear, count)
    ]
    return Position(MinesweeperInstance(side, side, tuple(clues))), mines


def alike(count, order=sorted):
    """Lone clues whose coordinates all hash to 0, with a mine beside every fourth."""
    side = math.isqrt(count) + 1
    cells = [(r * MODULUS, c * MODULUS) for r, c in islice(product(range(side), repeat=2), count)]
    clues = tuple((r, c, int(index % 4 == 0)) for index, (r, c) in enumerate(order(cells)))
    mines = [(r, c + 1) for r, c, k in clues if k]
    return Position(MinesweeperInstance(side * MODULUS, side * MODULUS, clues)), mines


def shuffled(count):
    """The same in a random order."""
    return alike(count, partial(random.Random(count).sample, k=count))


def cpu_seconds(job):
    gc.collect()
    start = time.process_time()
    job()
    return time.process_time() - start


def least_seconds(jobs, runs):
    """The jobs take turns, so that a busy moment hits them alike."""
    return [
        min(times) for times in zip(*([*map(cpu_seconds, jobs)] for _ in range(runs)), strict=True)
    ]


def peak_mib(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def loads_without_collector(text):
    """The floor for reading: what the machine's caches do to a parser in C."""
    with collector_paused():
        return json.loads(text)


def tasks(family, formats, count):
    position, mines = family(count)
    found = {}
    for format in formats:
        found[f"write {format}"] = partial(write_board, position, format)
        found[f"read {format}"] = partial(parse_board, write_board(position, format).encode())
    if "json" in formats:
        text = write_board(position, "json")
        found["verify"] = partial(
            check_certificate, parse_board(text), json.loads(json.dumps({"mines": mines}))
        )
        found["`json.loads`"] = partial(loads_without_collector, text)
    return found


def growth_rows(family, formats, count, runs):
    small, large = tasks(family, formats, count // 10), tasks(family, formats, count)
    for name in large:
        jobs = small[name], large[name]
        (short, long), (little, much) = least_seconds(jobs, runs), map(peak_mib, jobs)
        met = max(long / short, much / little) <= MOST_GROWTH
        print(
            f"| {name} | {family.__name__} | {count:,} | {long:.2f} | {long / short:.1f} "
            f"| {much:.0f} | {much / little:.1f} | {'yes' if met else 'NO'} |",
            flush=True,
        )


def times_beside_json(family, count, runs, board_file, witness_file):
    position, mines = family(count)
    board_file.write_text(write_board(position, "json"))
    witness_file.write_text(json.dumps({"mines": mines}))
    del position, mines

    def peer():
        return json.loads(board_file.read_text()), json.loads(witness_file.read_text())

    def read():
        board = read_board(board_file)
        return board, read_certificate(witness_file, board)

    loading, both = least_seconds([peer, lambda: check_certificate(*read())], runs)
    [verifying] = least_seconds([partial(check_certificate, *read())], runs)
    return loading, verifying, both


def command_usage(board_file, witness_file):
    """CPU seconds and peak MiB of `mineproof check`, start-up included."""
    command = [sys.executable, "-m", "mineproof", "check", board_file, witness_file]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("check refused the witness")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )


def check_row(family, count, runs):
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "board.json"), Path(folder, "witness.json")
        loading, verifying, both = apart(times_beside_json, family, count, runs, *files)
        command, mib = min(command_usage(*files) for _ in range(runs))
    ratios = " | ".join(f"{seconds / loading:.1f}x" for seconds in (verifying, both, command))
    met = both <= MOST_OVER_JSON * loading and mib < MOST_MIB
    print(
        f"| {family.__name__} | {loading:.2f} | {ratios} | {mib:.0f} | {'yes' if met else 'NO'} |"
    )


def apart(function, *arguments):
    """Keeps this process small, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clues", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    count, runs = arguments.clues, arguments.runs

    print("| Coordinates | `json.loads`, s | Verify | Read and verify | `check` | MiB | Met |")
    print("|---|--:|--:|--:|--:|--:|---|", flush=True)
    for family in dense, alike, shuffled:
        check_row(family, count, runs)

    print("\n| Task | Coordinates | Clues | Seconds | Growth | MiB | Growth | Met |")
    print("|---|---|--:|--:|--:|--:|--:|---|", flush=True)
    apart(growth_rows, dense, ["json", "grid", "bits"], count, runs)
    apart(growth_rows, alike, ["json"], count, runs)
    apart(growth_rows, shuffled, ["json"], count, runs)
    apart(growth_rows, alike, ["bits"], count // 4, runs)  # a million would pass 256 MiB


if __name__ == "__main__":
    main()
