"""Times `serve`, which makes and checks a certificate, beside peers that give a bare answer.

python -m tests.benchmarks.solving [--seed N] [--only WORDS] [FILE ...]

Each solver starts from the same line of JSON. A FILE is a board, or a formula or a circuit to be
reduced, and takes the place of the seeded boards.
"""

import argparse
import io
import json
import math
import os
import time
from pathlib import Path
from statistics import geometric_mean, median

from mineproof.conformance.server import serve
from mineproof.families import game, walled
from mineproof.formats import read_board
from mineproof.formats.instance_json import position_to_json
from mineproof.reduction import read_problem, reduce_problem
from mineproof_spec import MinesweeperInstance, Position
from tests.benchmarks import peers
from tests.benchmarks.boards import boards

MOST_CREDIT = 10
TURNS, SECONDS_PER_TURN = 5, 0.05


def cpu_seconds():
    """Of this process, and of the children that it has ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


class Conversation(io.BytesIO):
    """One request for `serve`. The time runs from when it is read to when its reply is written."""

    def readline(self, *limit):
        if self.tell() == 0:
            self.start = cpu_seconds()
        return super().readline(*limit)

    def write(self, reply):
        self.seconds, self.reply = cpu_seconds() - self.start, reply


def ours(line, seconds):
    conversation = Conversation(line)
    serve(conversation, conversation, timeout=seconds)
    answer = json.loads(conversation.reply)["answer"]
    return {"yes": True, "no": False, "unknown": None}[answer], conversation.seconds


def reading_json(peer):
    def run(line, seconds):
        start = cpu_seconds()
        found = json.loads(line)["instance"]
        instance = MinesweeperInstance(found["rows"], found["cols"], found["clues"])
        return peer(Position(instance, total=found.get("total")), seconds), cpu_seconds() - start

    return run


SOLVERS = {
    "mineproof": ours,
    "CaDiCaL": reading_json(peers.cadical),
    "CP-SAT": reading_json(peers.cp_sat),
}


def request(position):
    message = {"id": 1, "op": "decide", "instance": position_to_json(position)}
    return json.dumps(message).encode() + b"\n"


def measure(position, seconds):
    """The answer, and each solver's median time. They take turns, so that load hits them alike."""
    line, answers, times = request(position), set(), {name: [] for name in SOLVERS}
    for _ in range(TURNS):
        for name, solver in SOLVERS.items():
            end = cpu_seconds() + SECONDS_PER_TURN
            while cpu_seconds() < end and sum(times[name]) < seconds / 2:
                answer, taken = solver(line, seconds)
                answers.add(answer)
                times[name].append(math.inf if answer is None else taken)
    answers.discard(None)
    assert len(answers) <= 1, "the solvers disagree"
    return next(iter(answers), None), [median(each) for each in times.values()]


def milliseconds(seconds):
    return "gave up" if seconds == math.inf else f"{1000 * seconds:,.{int(seconds < 0.01)}f}"


def from_file(path):
    if path.suffix in (".cnf", ".bench"):
        return path.name, Position(reduce_problem(read_problem(path)).instance)
    return path.name, read_board(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=3001)
    parser.add_argument("--only", default="", help="the boards with these words in their names")
    parser.add_argument("--seconds", type=float, default=10, help="for each solver on each board")
    arguments = parser.parse_args()
    import highspy  # noqa: F401  (imports are left out of every solver's time)

    for instance in game(9, 9, 10, 0.5, 0), walled(16, "knight5", 0.5, 0, 1):
        measure(Position(instance), 1)
    print(f"| Board | Clues | Answer | {' | '.join(f'{name}, ms' for name in SOLVERS)} | Ratio |")
    print("|---|--:|---|--:|--:|--:|--:|")
    ratios = {}
    chosen = map(from_file, arguments.files) if arguments.files else boards(arguments.seed)
    for name, position in chosen:
        if arguments.only not in name:
            continue
        answer, times = measure(position, arguments.seconds)
        if answer is not None:  # If both peers gave up, they are credited with the time allowed.
            peer = min(times[1:]) if min(times[1:]) < math.inf else arguments.seconds
            ratios[name] = peer / times[0]
        word = {True: "YES", False: "NO", None: ""}[answer]
        ratio = f"{ratios[name]:.1f}" if name in ratios else ""
        cells = name, f"{len(position.instance.clues):,}", word, *map(milliseconds, times), ratio
        print(f"| {' | '.join(cells)} |", flush=True)
    lost = [name for name, ratio in ratios.items() if not ratio]
    mean = geometric_mean(min(ratio, MOST_CREDIT) for ratio in ratios.values() if ratio)
    worst = min(ratios, key=ratios.get)
    print(f"\nGeometric mean, no board above {MOST_CREDIT}: {mean:.2f}")
    print(f"Worst board: {ratios[worst]:.2f} ({worst})")
    print(f"Decided by a peer and not by mineproof: {', '.join(lost) or 'none'}")


if __name__ == "__main__":
    main()
