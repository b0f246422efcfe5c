"""What the harness itself costs for each case, beside the reference solver that it tests.

python -m tests.benchmarks.harness [--jobs N]

The first table is CPU time in one default run. The second is that command's wall time.
"""

import argparse
import resource
import subprocess
import sys
import time
from collections import Counter

from mineproof.conformance import conform
from mineproof.conformance.run import batches, plan

MINEPROOF = [sys.executable, "-m", "mineproof"]
SERVE = [*MINEPROOF, "serve"]


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_by_part():
    """The cases judged, and the CPU seconds of each part of a default run."""
    spent, judge = Counter(), batches.judge

    def timed_judge(*arguments):
        start = time.process_time()
        verdict = judge(*arguments)
        spent["judging, oracle included"] += time.process_time() - start
        return verdict

    def timed_cases(contract):
        start = time.process_time()
        cases = list(plan.suite.default_cases(contract, 0))
        spent["making the cases"] = time.process_time() - start
        return cases

    batches.judge = timed_judge
    own, solver = time.process_time(), children_seconds()
    report = conform(SERVE, cases=timed_cases)
    own, solver = time.process_time() - own, children_seconds() - solver
    assert report.passed
    spent["pipes, JSON and the tally"] = own - spent.total()
    return report.judged, {**spent, "the harness in all": own, "`mineproof serve`": solver}


def wall_seconds(jobs):
    start = time.monotonic()
    command = [*MINEPROOF, "conform", "--jobs", str(jobs), "--", *SERVE]
    subprocess.run(command, check=True, capture_output=True)
    return time.monotonic() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, nargs="*", default=[1, 2], metavar="N")
    arguments = parser.parse_args()
    cases, parts = cpu_by_part()
    print(f"| CPU time for {cases:,} cases | Seconds | For each case | Against the solver |")
    print("|---|---:|---:|---:|")
    for part, seconds in parts.items():
        ratio = seconds / parts["`mineproof serve`"]
        print(f"| {part} | {seconds:.1f} | {1000 * seconds / cases:.2f} ms | {ratio:.2f}x |")
    print("\n| The default run on `mineproof serve` | Wall time |\n|---|---:|")
    for jobs in arguments.jobs:
        print(f"| `--jobs {jobs}` | {wall_seconds(jobs):.0f} s |", flush=True)


if __name__ == "__main__":
    main()
