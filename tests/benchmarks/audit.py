"""Runs `mineproof audit --statement` on labelled statements, and times it.

    python -m tests.benchmarks.audit [PART ...] [--beside PROGRAM]

A part is `first-run`, `edits`, or a folder of files named `right_*.lean` and `slip_*.lean`.
PROGRAM is the `mineproof` of another version, whose first runs are timed too. Times are of CPU.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.audit.edits import DATA, EDITS, FROM_SCRATCH, labelled_in

OURS = [sys.executable, "-m", "mineproof"]
KINDS = {
    "language": "slips in the language",
    "theorem": "slips in the theorem",
    "nothing": "right",
}


def timed(program, *arguments, text="", cache=None):
    """What a command prints, and its CPU time."""
    variables = {**os.environ, **({"MINEPROOF_CACHE": cache} if cache else {})}
    start = sum(os.times()[2:4])
    done = subprocess.run(
        [*program, *arguments], input=text, capture_output=True, encoding="utf-8", env=variables
    )
    assert done.returncode in (0, 1, 3), done.stderr
    return done.stdout, sum(os.times()[2:4]) - start


def first_runs(program):
    """The time to audit our own statement with an empty cache, and then again."""
    with tempfile.TemporaryDirectory() as cache:
        command = "audit", "--statement", DATA / "Statement.lean"
        return [timed(program, *command, cache=cache)[1] for _ in range(2)]


def print_first_runs(beside):
    ours, theirs = first_runs(OURS), first_runs([beside]) if beside else [None, None]
    print("| Our statement | CPU s | Beside | Ratio |\n|---|---|---|---|")
    for words, own, other in zip(["first run", "later run"], ours, theirs, strict=True):
        compared = f"{other:.1f} | {own / other:.2f}" if other else " | "
        print(f"| {words} | {own:.1f} | {compared} |", flush=True)


def print_verdicts(title, statements):
    runs = defaultdict(list)
    for statement in statements:
        out, seconds = timed(OURS, "audit", "--statement", "-", "--json", text=statement.source)
        verdicts = tuple(json.loads(out)[part]["verdict"] for part in ("language", "theorem"))
        print(statement.name, *verdicts, f"{seconds:.1f}", file=sys.stderr, flush=True)
        pairs = zip(verdicts, statement.verdicts, strict=True)
        is_wrong = any(found not in (label, "undecided") for found, label in pairs)
        outcome = "wrong" if is_wrong else "undecided" if "undecided" in verdicts else "settled"
        for kind in (KINDS[statement.changes], "all"):
            runs[kind].append((outcome, seconds))
    print(f"\n| {title} | Settled | Undecided | Wrong | Median CPU s | Most |\n{'|---' * 6}|")
    for kind in filter(runs.get, [*KINDS.values(), "all"]):
        outcomes, seconds = zip(*runs[kind], strict=True)
        counts = " | ".join(str(outcomes.count(o)) for o in ("settled", "undecided", "wrong"))
        print(f"| {kind} | {counts} | {median(seconds):.1f} | {max(seconds):.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["first-run", "edits", FROM_SCRATCH])
    parser.add_argument("--beside", metavar="PROGRAM")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part == "first-run":
            print_first_runs(arguments.beside)
            continue
        timed(OURS, "audit", "--statement", "-", text=EDITS[0].source)  # This fills the cache.
        if part == "edits":
            print_verdicts("Edits", EDITS)
        else:
            print_verdicts("From scratch", labelled_in(Path(part)))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"\nThe largest process took {peak / 2**20:.1f} GiB.")


if __name__ == "__main__":
    main()
