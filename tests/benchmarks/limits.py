"""Measures how solving grows, what 10,000 solves leave behind, and how promptly it stops.

python -m tests.benchmarks.limits [--seed N] [growth] [leaks] [stopping]

Each figure comes from a new process. Memory is its peak resident size, less its size before the
work. This needs POSIX.
"""

import argparse
import gc
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import psutil

import mineproof
from mineproof.base.deadline import Deadline
from mineproof.families import bump, flawed, game, lattice, puzzle
from mineproof.formats import parse_board, write_board
from mineproof.reduction import pigeonhole_formula, random_formula, reduce_formula
from mineproof.solving import general
from mineproof.solving.dimacs import to_cnf
from mineproof_spec import MinesweeperInstance, Position

RUNS = 3


def apart(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def mib():
    return psutil.Process().memory_info().rss / 2**20


def expert_game(side, seed):
    return Position(game(side, side, side * side // 5, 0.5, seed), total=side * side // 5)


def formula(variables, clauses, seed):
    return Position(reduce_formula(random_formula(variables, clauses, seed)).instance)


def strip(cols, _):
    """Three rows with `?1?` repeated in the middle one, and a total."""
    clues = tuple((1, c, 1) for c in range(1, cols, 3))
    return Position(MinesweeperInstance(3, cols, clues), total=len(clues))


def solve(text):
    return type(mineproof.solve(text)).__name__.upper()


def dimacs(text):
    return f"{to_cnf(parse_board(text)).text().count(chr(10)):,} lines"


GROWTH = [
    ("game", solve, partial(expert_game, 158), partial(expert_game, 500)),
    ("game", solve, partial(expert_game, 500), partial(expert_game, 1581)),
    ("3-SAT", solve, partial(formula, 12, 36), partial(formula, 39, 117)),
    ("3-SAT", solve, partial(formula, 30, 90), partial(formula, 97, 291)),
    ("3-SAT", solve, partial(formula, 12, 96), partial(formula, 39, 312)),
    ("a total as DIMACS", dimacs, partial(strip, 1500), partial(strip, 15_000)),
]


def save(make, seed, path):
    position = make(seed)
    path.write_text(write_board(position, "json"), encoding="utf-8")
    return len(position.instance.clues)


def cost(job, path):
    """The job's result, its least CPU seconds and its MiB, once everything is imported."""
    for position in formula(3, 2, 0), Position(puzzle(6, 0.35, 0.4, 0), total=1):
        general.decide(position, Deadline())
    mineproof.solve("?1")
    before, text, times, peaks = mib(), path.read_text(encoding="utf-8"), [], []
    for _ in range(RUNS):
        gc.collect()
        start = time.process_time()
        result = job(text)
        times.append(time.process_time() - start)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    return result, min(times), peaks[0] / 2 ** (20 if sys.platform == "darwin" else 10) - before


def growth(seed, folder):
    print("| Board | Clues | Result | Seconds | MiB | Growth of time | Of memory |")
    print("|---|--:|---|--:|--:|--:|--:|")
    for name, job, *sizes in GROWTH:
        path, found = folder / "board.json", []
        for make in sizes:
            found.append((apart(save, make, seed, path), *apart(cost, job, path)))
        (few, _, short, little), (many, result, long, much) = found
        time_growth, memory_growth = (10 * few / many * x for x in (long / short, much / little))
        print(
            f"| {name} | {few:,} to {many:,} | {result} | {long:.2f} | {much:.0f} "
            f"| {time_growth:.1f} | {memory_growth:.1f} |",
            flush=True,
        )


def solve_many(seed):
    """Every method takes part, and one solve in three has a proof from CaDiCaL."""
    wires = Position(reduce_formula(pigeonhole_formula(1)).instance)
    kinds = [
        lambda n: Position(game(16, 30, 99, 0.5, n), total=99),
        lambda n: wires,
        lambda n: Position(bump(puzzle(15, 0.35, 0.5, n), n)),
        lambda n: formula(2, 12, n),
        lambda n: Position(puzzle(10, 0.35, 0.4, n), total=22),
        lambda n: Position(flawed(20, n, 1)),
    ]
    process = psutil.Process()
    for done in range(1, 10_001):
        mineproof.solve(kinds[done % len(kinds)](seed + done))
        if done in (1000, 5000, 10_000):
            print(f"| {done:,} | {mib():.1f} | {process.num_fds()} |", flush=True)


def leaks(seed, _):
    print("| Solves | MiB | Open files |\n|--:|--:|--:|", flush=True)
    apart(solve_many, seed)


def hard_lattice(seed):
    return Position(lattice(1000, "diag3", 0.5, seed))


def pigeons(holes, _):
    return Position(reduce_formula(pigeonhole_formula(holes)).instance)


def lateness(path, seconds, by_ctrl_c):
    """How long after the limit, or after Ctrl-C, `solve` ends. It is negative if it ends before."""
    position, start = parse_board(path.read_bytes()), time.monotonic()
    # Another process presses Ctrl-C, since a thread of this one could not run during native code.
    press = f"import os, time; time.sleep({seconds}); print(time.monotonic(), flush=True); "
    press += f"os.kill({os.getpid()}, {2 if by_ctrl_c else 0})"
    with subprocess.Popen([sys.executable, "-c", press], stdout=subprocess.PIPE) as presser:
        try:
            mineproof.solve(position, timeout=None if by_ctrl_c else seconds)
            presser.kill()
            return time.monotonic() - start - seconds
        except KeyboardInterrupt:
            return time.monotonic() - json.loads(presser.stdout.readline())


def stopping(seed, folder):
    print("| Board | Clues | Most seconds past `timeout` | After Ctrl-C |\n|---|--:|--:|--:|")
    for name, make in ("pigeonhole, 9 holes", partial(pigeons, 9)), ("lattice", hard_lattice):
        clues = apart(save, make, seed, path := folder / "board.json")
        late = [
            max(apart(lateness, path, seconds, by_ctrl_c) for seconds in (0.5, 1, 2, 4, 8))
            for by_ctrl_c in (False, True)
        ]
        print(f"| {name} | {clues:,} | {late[0]:.2f} | {late[1]:.2f} |", flush=True)


def main():
    parts = {part.__name__: part for part in (growth, leaks, stopping)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--seed", type=int, default=3001)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.parts:
            parts[name](arguments.seed, Path(folder))
            print()


if __name__ == "__main__":
    main()
