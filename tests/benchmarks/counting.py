"""Certified counts beside the bare ones of d4 and Ganak: `python -m tests.benchmarks.counting`.

It needs the extra `counters`. Our time is planning and checking. A peer's is writing the clauses
and counting them. No board has a total here, as a peer would need a slow encoding of it.
"""

import argparse
import os
import random
from functools import partial
from importlib import import_module
from itertools import combinations
from statistics import geometric_mean

from mineproof import families
from mineproof.analysis import Counted, certify_count
from mineproof.games.rules import SIZES
from mineproof.games.safest import game_positions
from mineproof.reduction import random_circuit, random_formula, reduce_circuit, reduce_formula
from mineproof.solving import No
from mineproof_spec import Position
from tests.analysis.boards import lattice_with_total, puzzle_with_total
from tests.benchmarks.children import Run, measure
from tests.benchmarks.peers import sums

MOST_RATIO = 30
REPEATS = {"repeats": 3, "enough": 0.25, "start": "fork"}


def expert(seed):
    """A position from the middle of the first game that lasts."""
    games = (list(game_positions(SIZES["expert"], seed, number)) for number in range(99))
    positions = next(positions for positions in games if len(positions) > 10)
    return positions[len(positions) // 2].instance


def formula(variables, clauses, seed):
    return reduce_formula(random_formula(variables, clauses, seed)).instance


def circuit(inputs, gates, seed):
    return reduce_circuit(random_circuit(inputs, gates, seed).wanting({})).instance


FAMILIES = {
    "games": [
        expert,
        partial(families.game, 16, 30, 99, 0.3),
        partial(families.game, 50, 50, 500, 0.5),
        partial(families.game, 100, 100, 2000, 0.5),
    ],
    "lattices": [
        partial(families.lattice, 13, "grid2", 0.4),
        partial(families.lattice, 17, "grid2", 0.3),
        partial(families.lattice, 21, "grid2", 0.25),
        partial(families.lattice, 18, "knight5", 0.3),
        partial(families.lattice, 30, "diag3", 0.3),
    ],
    "scattered puzzles": [
        partial(families.puzzle, 25, 0.3, 0.35),
        partial(families.puzzle, 40, 0.4, 0.45),
        partial(families.puzzle, 60, 0.4, 0.45),
        partial(families.puzzle, 60, 0.2, 0.5),
    ],
    "reduced formulas and circuits": [
        partial(formula, 6, 15),
        partial(formula, 10, 30),
        partial(formula, 14, 42),
        partial(formula, 20, 60),
        partial(circuit, 12, 40),
    ],
}
"""Each takes a seed to an instance."""

HARD = {
    "lattice 25x25, mine density 0.3": partial(lattice_with_total, 25, 0.3, 0),
    "scattered 100x100, mines 0.4, shown 0.45": partial(puzzle_with_total, 100, 0, 0.4, 0.45),
    "3-CNF, 14 variables, 42 clauses": lambda: Position(formula(14, 42, 0)),
}


def load_modules():
    """These are loaded on demand, which would be timed."""
    for module in "analysis.windows", "analysis.planning.learning", "solving.auto":
        import_module(f"mineproof.{module}")


def certified(position, chances=False):
    """The call that is timed. It gives the count, or `None`."""
    load_modules()

    def call():
        answer = certify_count(position, chances=chances)
        return (
            answer.count if isinstance(answer, Counted) else 0 if isinstance(answer, No) else None
        )

    return call


def bare(counter, position):
    """A peer's call. Each clue is clauses over its own cells, so models and solutions match."""
    module = import_module("py_d4" if counter is d4 else "pyganak")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # d4 writes a log there.
    rows, cols, clues = position.instance

    def call():
        variables, equations, _ = sums(position)
        clauses = []
        for cells, mines in equations:
            clauses += map(list, combinations([-cell for cell in cells], mines + 1))
            clauses += map(list, combinations(cells, len(cells) - mines + 1))
        return counter(module, variables, clauses) << rows * cols - len(clues) - variables

    return call


def d4(module, variables, clauses):
    options = module.dump_options_to_dict(module.OptionDpllStyleMethod())
    page = str(2**26)  # By default it reserves 4 GiB at once.
    options["cache"]["bucket"].update(sizeFirstPage=page, sizeAdditionalPage=page)
    solver = module.Solver(clauses, variables, module.load_options_from_dict(options))
    return int(solver.count().getResult())


def ganak(module, variables, clauses):
    counter = module.Counter()
    for clause in clauses:
        counter.add_clause(clause)
    return int(counter.count())


def compare(position, limit):
    """Our seconds, the faster peer's, and whether one finished. A peer's are cut at the limits."""
    ours = measure(partial(certified, position), limit=6 * limit, **REPEATS)
    if not isinstance(ours, Run) or ours.result is None:
        raise SystemExit(f"mineproof did not count a board of {position.instance[:2]}")
    best, finished = min(limit, MOST_RATIO * ours.seconds), False
    for counter in ganak, d4:
        run = measure(partial(bare, counter, position), limit=max(best, 0.3), **REPEATS)
        if isinstance(run, Run):
            if run.result != ours.result:
                raise SystemExit(f"{counter.__name__} differs on {position}")
            best, finished = min(best, run.seconds), True
    return ours.seconds, best, finished


def ratio_table(arguments):
    load_modules()
    print(f"Seeds from {arguments.seed}.\n")
    print("| Boards | How many | A peer counts | mineproof | Times as fast | Worst |")
    print("|---|--:|--:|--:|--:|--:|")
    seeds, everything = range(arguments.seed, arguments.seed + arguments.seeds), []
    for name, makers in FAMILIES.items():
        if arguments.only in name:
            boards = [Position(make(seed)) for make in makers for seed in seeds]
            results = [compare(position, arguments.limit) for position in boards]
            everything += results
            print(ratio_row(name, results), flush=True)
    if everything:
        print(ratio_row("all", everything))


def ratio_row(name, results):
    ours, _, finished = zip(*results, strict=True)
    ratios = [peer / own for own, peer, _ in results]
    times = f"{geometric_mean(ours):.2g} s"
    speed = f"{geometric_mean(ratios):.1f} | {min(ratios):.1f}"
    return f"| {name} | {len(results)} | {sum(finished)} | {times} | {speed} |"


def hard(name, chances, total):
    position = HARD[name]()
    return certified(position if total else position._replace(total=None), chances)


def reach_table(only):
    print("\n| Certified | Count | With chances | With chances and the total |\n|---|--:|--:|--:|")
    for name, make in HARD.items():
        if only in name:
            asked = [(False, False), (True, False), (True, True)][: 3 - (make().total is None)]
            runs = [measure(partial(hard, name, *what), limit=300) for what in asked]
            cells = [
                f"{run.seconds:.3g} s, {run.mebibytes:.0f} MiB"
                if isinstance(run, Run) and run.result is not None
                else "out of reach"
                for run in runs
            ]
            print(f"| {name} | {' | '.join([*cells, ''][:3])} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the rows whose name holds this text")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="the first seed")
    parser.add_argument("--seeds", type=int, default=1, help="how many for each kind of board")
    parser.add_argument("--limit", type=int, default=4, help="CPU seconds for a peer, each board")
    arguments = parser.parse_args()
    ratio_table(arguments)
    reach_table(arguments.only)


if __name__ == "__main__":
    main()
