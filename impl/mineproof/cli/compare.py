"""Compares two reports of `play`, or two of `conform`.

For players it gives the difference in win rate, paired by game, with its 95% interval and the
positions at which they part. For conformance runs it says what was mended and what broke.
"""

import argparse
from typing import Any

from mineproof.base.files import name_of, read_text
from mineproof.base.jsontext import loads
from mineproof.cli import options
from mineproof.cli.status import Status
from mineproof.conformance.reports import comparison as runs
from mineproof.errors import InputError
from mineproof.series import comparison as series

EXAMPLE = """
mineproof play expert --weighted --report old.json -- ./old-player
mineproof play expert --weighted --report new.json -- ./new-player
mineproof compare old.json new.json
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A.json", help="a report, from --report")
    parser.add_argument("second", metavar="B.json", help="a report of the same games or cases")
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> Status:
    comparison: series.Comparison | runs.Comparison
    match read_report(arguments.first), read_report(arguments.second):
        case series.StoredSeries() as first, series.StoredSeries() as second:
            comparison = series.Comparison(first, second)
        case runs.StoredRun() as before, runs.StoredRun() as after:
            comparison = runs.Comparison(before, after)
        case one, other:
            names = f"{one.name} and {other.name}"
            raise InputError(f"{names} cannot be compared: one is of play, and one of conform")
    if arguments.json:
        options.print_json(comparison.to_json())
    else:
        print(comparison.text())
    return Status.DONE


def read_report(path: str) -> series.StoredSeries | runs.StoredRun:
    """A report of either kind."""
    name = name_of(path)
    content: Any = loads(read_text(path), name)
    if isinstance(content, dict) and "wins" in content:
        return series.read_series(content, name)
    if isinstance(content, dict) and "judged" in content:
        return runs.read_run(content, name)
    raise InputError(f"{name}: this is a report of neither play nor conform")
