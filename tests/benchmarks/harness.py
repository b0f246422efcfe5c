"""What the harness itself costs for each case, beside the reference solver that it tests.

python -m tests.benchmarks.harness [--jobs N...]

The first table is CPU time in a default run of the six ops on boards, and in one of the others. The
second is the wall time of the whole command.
"""

import argparse
import os
import subprocess
import sys
import time

from mineproof.conformance import conform
from mineproof.conformance.cases import default_cases
from mineproof.conformance.cases.board_ops import BOARD_OPS
from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import OPS

MINEPROOF = [sys.executable, "-m", "mineproof"]
SERVE = [*MINEPROOF, "serve"]


def cpu_row(title, ops):
    """The CPU seconds of a default run of these ops."""
    making = 0

    def timed_cases(contract):
        nonlocal making
        start = time.process_time()
        cases = list(default_cases(Contract({op: contract.for_op(op) for op in ops}), 0))
        making = time.process_time() - start
        return cases

    before = os.times()
    report = conform(SERVE, cases=timed_cases, timeout=60)
    own, own_system, solver, solver_system, _ = (
        b - a for a, b in zip(before, os.times(), strict=True)
    )
    own, solver = own + own_system, solver + solver_system
    assert report.passed, report.text()
    figures = f"{own:.1f} | {making:.1f} | {1000 * own / report.judged:.2f} ms | {solver:.1f}"
    return f"| {title} | {report.judged:,} | {figures} | {own / solver:.2f}x |"


def wall_seconds(jobs):
    start = time.monotonic()
    command = [*MINEPROOF, "conform", "--jobs", str(jobs), "--", *SERVE]
    subprocess.run(command, check=True, capture_output=True)
    return time.monotonic() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, nargs="*", default=[1, 2], metavar="N")
    arguments = parser.parse_args()
    print("| Ops | Cases | Harness, s | Making cases, s | For each case | `serve`, s | Ratio |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    print(cpu_row("the six on boards", BOARD_OPS), flush=True)
    print(cpu_row("`move` and `generate`", [op for op in OPS if op not in BOARD_OPS]), flush=True)
    print("\n| The default run on `mineproof serve` | Wall time |\n|---|---:|")
    for jobs in arguments.jobs:
        print(f"| `--jobs {jobs}` | {wall_seconds(jobs):.0f} s |", flush=True)


if __name__ == "__main__":
    main()
