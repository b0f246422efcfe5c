"""Tests a solver, and shows each of its faults on a minimal board, with a proof.

The solver is a COMMAND that speaks the protocol (JSON Lines on standard input and output), or is
reached through --function, --one-shot, --dimacs or --adapter.
"""

import argparse
import os
from collections.abc import Callable

from mineproof.base.files import write_text
from mineproof.base.jsontext import dumps
from mineproof.cli import options, solvers
from mineproof.cli.long_runs import progress_bar, terminate_as_interrupt
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.conformance.reports.junit import junit_xml
from mineproof.conformance.reports.report import Interrupted, Report
from mineproof.conformance.run.known import KnownFailures, read_known_failures
from mineproof.conformance.run.replay import read_scripts
from mineproof.conformance.run.settings import DEFAULT_TIMEOUT, Settings
from mineproof.errors import InputError

EXAMPLE = """
mineproof conform -- ./my-solver --its-own-option
mineproof conform --function solver.py:decide --assumes grid --max-side 50
mineproof conform --adapter backtracking --html report.html
"""


def configure(parser: argparse.ArgumentParser) -> None:
    """Adds the arguments."""
    parser.usage = "mineproof conform [options] -- COMMAND..."
    parser.add_argument("command", nargs="*", metavar="COMMAND", help="speaks the protocol")
    solvers.add_solver(parser)

    add = parser.add_argument_group("the run").add_argument
    add("--seed", type=options.natural, default=0, metavar="N", help="for generated cases")
    add("--timeout", type=options.seconds, metavar="S", help="for each case (default: 10)")
    add("--only", action="append", metavar="PATTERN", help="the cases with this id, rule or op")
    add("--hard", action="store_true", help="also time the hard families")
    add(
        "--budget",
        type=options.seconds,
        metavar="S",
        help="then go on with new cases for this long",
    )
    add("--fail-fast", action="store_true", help="stop at the first failure")
    add("--keep-going", action="store_true", help="run on, however often it hangs or crashes")
    add("--no-shrink", action="store_true", help="show failures as they were found")
    add("--replay", metavar="JSON", help="send only this request or list; or a report's file")
    add("--jobs", type=options.natural, default=1, metavar="N", help="solvers to run at once")
    add("--scheduler", metavar="ADDRESS", help="spread the cases over this Dask cluster")
    add("--known-failures", metavar="FILE", help="expect these failures, and only these")

    add = parser.add_argument_group("reports").add_argument
    add("--json", action="store_true", help="print the report as JSON")
    add("--report", metavar="OUT.json", help="write the report as JSON")
    add("--junit", metavar="OUT.xml", help="write it as JUnit XML")
    add("--html", metavar="OUT.html", help="write it as one web page")
    add("--write-known-failures", metavar="FILE", help="list every case that fails")


def run(arguments: argparse.Namespace) -> Status:
    """Reports are written even after Ctrl-C."""
    from mineproof.conformance.run.runner import run_cases, run_scripts

    solver = solvers.solver_of(arguments)
    check_files(arguments)
    known = KnownFailures()
    if arguments.known_failures is not None:
        known = read_known_failures(arguments.known_failures)
    old_list = list_to_update(arguments.write_known_failures, known)
    settings = settings_of(arguments, solver, known, old_list)
    try:
        with terminate_as_interrupt(), progress_bar() as progress:
            if arguments.replay is None:
                report = run_cases(solver.command, None, settings, progress)
            else:
                report = run_scripts(solver.command, read_scripts(arguments.replay), settings)
    except Interrupted as interruption:
        report = interruption.report
    try:
        print(dumps(report.to_json()) if arguments.json else report.text(), flush=True)
    finally:
        write_files(arguments, report, old_list)
    if report.interrupted:
        return Status.INTERRUPTED
    if not report.judged:
        raise InputError("nothing was judged: every case was left out, or was unsupported")
    return Status.DONE if report.passed else Status.WRONG


def check_files(arguments: argparse.Namespace) -> None:
    """No output may replace an input or another output. A list may be renewed in its place."""
    reports = {"--report": arguments.report, "--junit": arguments.junit, "--html": arguments.html}
    outputs = reports | {"--write-known-failures": arguments.write_known_failures}
    check_outputs(outputs, [arguments.replay, *solvers.solver_files(arguments, outputs)])
    check_outputs(reports, [arguments.known_failures])


def list_to_update(path: str | None, known: KnownFailures) -> KnownFailures:
    """The list that `--write-known-failures` builds on: its own file's, if that has one."""
    if path is None or path == "-" or not os.path.isfile(path) or not os.path.getsize(path):
        return known
    try:
        return read_known_failures(path)
    except InputError as error:
        raise InputError(f"--write-known-failures would replace another file: {error}") from None


def settings_of(
    arguments: argparse.Namespace,
    solver: solvers.NamedSolver,
    known: KnownFailures,
    old_list: KnownFailures,
) -> Settings:
    """A list of known failures is of use only if every selected case has run."""
    listing = arguments.write_known_failures is not None
    if listing and (arguments.fail_fast or arguments.replay):
        raise InputError("--write-known-failures needs a whole run: no --fail-fast or --replay")
    if arguments.replay is not None and (arguments.only or arguments.hard or arguments.budget):
        raise InputError("--replay sends its own requests: no --only, --hard or --budget")
    return Settings(
        seed=arguments.seed,
        timeout=arguments.timeout or DEFAULT_TIMEOUT,
        only=tuple(arguments.only or ()),
        hard=arguments.hard,
        budget=arguments.budget,
        fail_fast=arguments.fail_fast,
        keep_going=arguments.keep_going or listing,
        shrink=not arguments.no_shrink and arguments.replay is None,
        known_failures=known,
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
        watched=frozenset(old_list.entries),
        solver_words=tuple(solver.words),
        command_line=arguments.command_line,
    )


def write_files(arguments: argparse.Namespace, report: Report, old_list: KnownFailures) -> None:
    """Half a list of known failures must not replace a whole one."""
    writers: list[tuple[str | None, Callable[[Report], str]]] = [
        (arguments.report, lambda report: dumps(report.to_json()) + "\n"),
        (arguments.junit, junit_xml),
        (arguments.html, html_page),
    ]
    for path, render in writers:
        if path is not None:
            write_text(path, render(report))
    if (path := arguments.write_known_failures) is None:
        return
    if report.incomplete or not report.judged:
        options.note(f"{path} is not written, as the run is incomplete")
    else:
        write_text(path, old_list.updated(report).text())


def html_page(report: Report) -> str:
    """The templating library is imported only when a page is asked for."""
    from mineproof.conformance.reports import page

    return page.html_page(report)
