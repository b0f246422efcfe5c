"""Exports the conformance cases as JSON Lines, each with its answer, for use without the suite.

A line has `version`, `id`, `rule`, `request` and `expected`. Any valid witness is as right as the
one in `expected`. Every YES and NO of `decide` has passed the checker.
"""

import argparse
import sys

from mineproof.cli.options import natural, progress
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.conformance.cases.board_ops import BOARD_OPS

EXAMPLE = """
mineproof corpus -o corpus.jsonl
mineproof corpus --op count --seed 7
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--op",
        action="append",
        choices=BOARD_OPS,
        help="only this op; may be repeated (default: all)",
    )
    parser.add_argument(
        "--seed", type=natural, metavar="N", help="add the cases that this seed generates"
    )
    parser.add_argument("-o", "--output", metavar="OUT", help="a file (default: standard output)")


def run(arguments: argparse.Namespace) -> Status:
    from mineproof.base.files import write_text
    from mineproof.conformance.cases.export import export_lines

    check_outputs({"--output": arguments.output})
    with progress() as report:
        lines = export_lines(arguments.op or BOARD_OPS, arguments.seed, report)
        if arguments.output in (None, "-"):
            sys.stdout.writelines(lines)
        else:
            write_text(arguments.output, "".join(lines))
    return Status.DONE
