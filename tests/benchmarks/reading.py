"""Measures how the time to read a grid grows, in each way that it may be written.

python -m tests.benchmarks.reading [--cells N] [--runs N]

Times are CPU times, the least of several runs, beside `json.loads` of the same cells as a matrix.
"""

import argparse
import json
import math
import random
import time
from functools import partial

from mineproof.formats import parse_board


def joined(rows, between="", before="", after=""):
    return "".join(f"{before}{between.join(row)}{after}\n" for row in rows)


def labelled(rows):
    lines = [["", *range(len(rows[0]))], *([r, *row] for r, row in enumerate(rows))]
    return joined([f"{cell:>5}" for cell in line] for line in lines)


WRITERS = {
    "packed": joined,
    "blanks": lambda rows: joined(rows).replace("0", " "),
    "boxed": partial(joined, between=" | ", before="| ", after=" |"),
    "labelled": labelled,
    "table": partial(joined, between=","),
    "code": lambda rows: f"board = [{joined(rows, ', ', '[', '],')}]",
}


def random_rows(cells):
    chance, side = random.Random(cells), math.isqrt(cells)
    return [chance.choices("UUU012F", k=side) for _ in range(side)]


def least_seconds(job, runs):
    def seconds():
        start = time.process_time()
        job()
        return time.process_time() - start

    return min(seconds() for _ in range(runs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    small, large = random_rows(arguments.cells // 10), random_rows(arguments.cells)
    peer = least_seconds(partial(json.loads, json.dumps(large)), arguments.runs)
    print("| Grid | Seconds | Beside `json.loads` | Growth |\n|---|--:|--:|--:|")
    for name, write in WRITERS.items():
        short, long = (
            least_seconds(partial(parse_board, write(rows)), arguments.runs)
            for rows in (small, large)
        )
        print(f"| {name} | {long:.2f} | {long / peer:.0f}x | {long / short:.1f} |", flush=True)


if __name__ == "__main__":
    main()
