"""Times `solve`, certificate and check included, beside peers that give a bare answer.

python -m tests.benchmarks.solving [--seed N]
"""

import argparse
import math
import time
from statistics import geometric_mean, median

from mineproof.families import game
from mineproof.solving import No, Yes, solve
from mineproof_spec import Position
from tests.benchmarks import peers
from tests.benchmarks.boards import boards

MOST_CREDIT = 10


def ours(position, seconds):
    return {Yes: True, No: False}.get(type(solve(position, timeout=seconds)))


SOLVERS = {
    "mineproof": ours,
    "CaDiCaL": peers.cadical,
    "CP-SAT": peers.cp_sat,
    "textbook Z3": peers.textbook_z3,
}


def timed(solver, position, seconds):
    """The answer and its CPU time: the median of up to 9 runs, while they are short."""
    times = []
    while len(times) < 9 and sum(times) < 0.5:
        start = time.process_time()
        answer = solver(position, seconds)
        times.append(time.process_time() - start)
    return answer, math.inf if answer is None else median(times)


def milliseconds(seconds):
    return "gave up" if seconds == math.inf else f"{1000 * seconds:,.{int(seconds < 0.01)}f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--seconds", type=float, default=10, help="for each solver on each board")
    arguments = parser.parse_args()
    import highspy  # noqa: F401  (imports are left out of every solver's time)

    for solver in SOLVERS.values():
        solver(Position(game(9, 9, 10, 0.5, 0)), 1)
    print(f"| Board | Clues | Answer | {' | '.join(f'{name}, ms' for name in SOLVERS)} | Ratio |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    ratios = {}
    for name, position in boards(arguments.seed):
        runs = [timed(solver, position, arguments.seconds) for solver in SOLVERS.values()]
        answers, times = {answer for answer, _ in runs} - {None}, [each for _, each in runs]
        assert len(answers) <= 1, f"the solvers disagree on {name}"
        if min(times[:3]) < math.inf:  # a peer that gave up is credited with the time allowed
            ratios[name] = min(*times[1:3], arguments.seconds) / times[0]
        answer = {True: "YES", False: "NO", None: ""}[next(iter(answers), None)]
        ratio = f"{ratios[name]:.1f}" if name in ratios else ""
        cells = name, f"{len(position.instance.clues):,}", answer, *map(milliseconds, times), ratio
        print(f"| {' | '.join(cells)} |", flush=True)
    lost = [name for name, ratio in ratios.items() if not ratio]
    mean = geometric_mean(min(ratio, MOST_CREDIT) for ratio in ratios.values() if ratio)
    worst = min(ratios, key=ratios.get)
    print(f"\nGeometric mean, no board above {MOST_CREDIT}: {mean:.2f}")
    print(f"Worst board: {ratios[worst]:.2f} ({worst})")
    print(f"Decided by a peer and not by mineproof: {', '.join(lost) or 'none'}")


if __name__ == "__main__":
    main()
