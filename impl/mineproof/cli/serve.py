"""Runs the reference solver on the solver protocol: JSON Lines in, JSON Lines out.

It answers every op and reads every extra. A YES comes with its mines and a NO with its
certificate, and `move` is answered by the best player. With --starter or --schema, it prints what
you need to write a solver of your own.
"""

import argparse
import sys

from mineproof.cli.options import seconds
from mineproof.cli.status import Status
from mineproof.conformance.adapters import STARTERS, starter
from mineproof.conformance.schemas import SCHEMAS, schema_text

EXAMPLE = """
mineproof conform -- mineproof serve
mineproof serve --starter python-player > player.py
"""


def configure(parser: argparse.ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--timeout", type=seconds, metavar="S", help="answer unknown after this long on a request"
    )
    choice.add_argument("--starter", choices=STARTERS, help="print a standalone adapter, and exit")
    choice.add_argument("--schema", choices=SCHEMAS, help="print a message's JSON Schema, and exit")


def run(arguments: argparse.Namespace) -> Status:
    if arguments.starter:
        print(starter(arguments.starter), end="")
    elif arguments.schema:
        print(schema_text(arguments.schema), end="")
    else:
        from mineproof.conformance.server import serve

        serve(sys.stdin.buffer, sys.stdout.buffer, timeout=arguments.timeout)
    return Status.DONE
