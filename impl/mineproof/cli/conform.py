"""Tests a solver, and shows each of its faults on a minimal board, with a proof.

The solver is a COMMAND that speaks the protocol (JSON Lines on standard input and output), or is
reached through --function, --one-shot, --dimacs or --adapter.
"""

import argparse
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

from mineproof.base.files import write_text
from mineproof.base.jsontext import dumps
from mineproof.cli import options
from mineproof.cli.status import Status
from mineproof.conformance import adapters
from mineproof.conformance.reports.junit import junit_xml
from mineproof.conformance.reports.report import Interrupted, Report
from mineproof.conformance.run.known import known_failures_text, read_known_failures
from mineproof.conformance.run.replay import read_scripts
from mineproof.conformance.run.settings import DEFAULT_TIMEOUT, Progress, Settings
from mineproof.errors import InputError

EXAMPLE = """
mineproof conform -- ./my-solver --its-own-option
mineproof conform --function solver.py:decide --assumes grid --max-side 50
mineproof conform --adapter backtracking --html report.html
"""

WAYS_IN = ("function", "one_shot", "dimacs", "adapter")
HELLO_FIELDS = ("ops", "reads", "assumes", "max_side", "tolerance")
LOG_SECONDS = 10.0
"""Between lines of progress, where there is no terminal for a bar."""


def configure(parser: argparse.ArgumentParser) -> None:
    """Adds the arguments."""
    parser.usage = "mineproof conform [options] -- COMMAND..."
    add = parser.add_argument_group("the solver").add_argument
    add("command", nargs="*", metavar="COMMAND", help="a program that speaks the protocol")
    add("--function", metavar="FILE.py:NAME", help="a Python function, run in a child process")
    add("--one-shot", metavar="'CMD {}'", help="a command that reads the board in the file {}")
    add("--board-format", metavar="FORMAT", help="the format of that file (default: json)")
    add("--dimacs", metavar="'CMD {}'", help="a SAT solver that reads the DIMACS file {}")
    add("--adapter", choices=adapters.BUNDLED, help="a solver whose adapter comes with mineproof")

    add = parser.add_argument_group("its contract, if it has no hello of its own").add_argument
    add("--ops", type=words, help="the ops that it answers, such as decide,count")
    add("--reads", type=words, help="of bits,flags,safe,total")
    add("--assumes", type=words, help="of grid,consistent,zeros-opened,total")
    add("--max-side", type=options.natural, metavar="N", help="the most rows or columns")
    add("--tolerance", type=float, metavar="X", help="the error allowed in a probability")
    add("--incomplete", action="store_true", help="infer may miss cells")

    add = parser.add_argument_group("the run").add_argument
    add("--seed", type=options.natural, default=0, metavar="N", help="for generated cases")
    add("--timeout", type=options.seconds, metavar="S", help="for each case (default: 10)")
    add("--only", action="append", metavar="PATTERN", help="the cases with this id, rule or op")
    add("--hard", action="store_true", help="also time the hard families")
    add("--budget", type=options.seconds, metavar="S", help="go on with new cases for this long")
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

    command, solver_words = solver_of(arguments)
    settings = settings_of(arguments, solver_words)
    outputs = outputs_of(arguments)
    try:
        with terminate_as_interrupt(), progress_bar() as progress:
            if arguments.replay is None:
                report = run_cases(command, None, settings, progress)
            else:
                report = run_scripts(command, read_scripts(arguments.replay), settings)
    except Interrupted as interruption:
        report = interruption.report
    try:
        print(dumps(report.to_json()) if arguments.json else report.text(), flush=True)
    finally:
        for path, render in outputs:
            write_text(path, render(report))
        if arguments.write_known_failures:
            write_known_failures(arguments.write_known_failures, report)
    if report.interrupted:
        return Status.INTERRUPTED
    if not report.judged:
        raise InputError("nothing was judged: every case was left out, or was unsupported")
    return Status.DONE if report.passed else Status.WRONG


def words(text: str) -> list[str]:
    """The type of an argument that is a list with commas."""
    return text.replace(",", " ").split()


def solver_of(arguments: argparse.Namespace) -> tuple[list[str], list[str]]:
    """The command that starts the solver, and the arguments that name it."""
    ways = [way for way in WAYS_IN if getattr(arguments, way) is not None]
    if len(ways) + bool(arguments.command) != 1:
        raise InputError(
            "name one solver: `-- COMMAND...`, --function, --one-shot, --dimacs or --adapter"
        )
    if arguments.board_format and ways != ["one_shot"]:
        raise InputError("--board-format goes with --one-shot")
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    hello = {field: given[field] for field in HELLO_FIELDS if field in given}
    hello |= {"complete": False} if arguments.incomplete else {}
    if arguments.command:
        if hello:
            raise InputError("a COMMAND states its contract in its hello, so not in options")
        return arguments.command, ["--", *arguments.command]

    [way], named = ways, ["--incomplete"] * arguments.incomplete
    for name in filter(given.__contains__, (way, "board_format", *HELLO_FIELDS)):
        value = ",".join(given[name]) if isinstance(given[name], list) else str(given[name])
        named += [f"--{name.replace('_', '-')}", value]
    if way == "one_shot":
        return adapters.one_shot_command(
            given[way], hello, given.get("board_format", "json")
        ), named
    command_for = {
        "function": adapters.function_command,
        "dimacs": adapters.dimacs_command,
        "adapter": adapters.bundled_command,
    }[way]
    return command_for(given[way], hello), named


def settings_of(arguments: argparse.Namespace, solver_words: list[str]) -> Settings:
    """A list of known failures is of use only if every case has run."""
    known, listing = arguments.known_failures, bool(arguments.write_known_failures)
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
        known_failures={} if known is None else read_known_failures(known),
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
        solver_words=tuple(solver_words),
    )


def outputs_of(arguments: argparse.Namespace) -> list[tuple[str, Callable[[Report], str]]]:
    """The report files. A place that cannot be written is refused now, not after the run."""

    def html(report: Report) -> str:
        from mineproof.conformance.reports.page import html_page

        return html_page(report)

    wanted: list[tuple[str | None, Callable[[Report], str]]] = [
        (arguments.report, lambda report: dumps(report.to_json()) + "\n"),
        (arguments.junit, junit_xml),
        (arguments.html, html),
    ]
    for path in (arguments.write_known_failures, *(path for path, _ in wanted)):
        if path is not None and (not path or os.path.isdir(path)):
            raise InputError(f"cannot write {path!r}: it is not the name of a file")
        if path is not None and not os.path.isdir(os.path.dirname(path) or "."):
            raise InputError(f"cannot write {path}: its folder does not exist")
    return [(path, render) for path, render in wanted if path is not None]


def write_known_failures(path: str, report: Report) -> None:
    """Half a list must not replace a whole one."""
    if report.incomplete:
        options.note(f"{path} is not written, as the run is incomplete")
    else:
        write_text(path, known_failures_text(report.failing))


@contextmanager
def terminate_as_interrupt() -> Iterator[None]:
    """CI cancels a job with SIGTERM, which then gets its report as Ctrl-C does."""
    if current_thread() is not main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and elsewhere a line now and then."""
    if not sys.stderr.isatty():
        due = time.monotonic() + LOG_SECONDS

        def log(doing: str, done: int, total: int | None) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + LOG_SECONDS
                options.note(f"{doing}: {done:,}" + (f" of {total:,}" if total else ""))

        yield log
        return

    from rich import progress as rich
    from rich.console import Console

    columns = "{task.description}", rich.BarColumn(), rich.MofNCompleteColumn()
    with rich.Progress(
        *columns, rich.TimeElapsedColumn(), console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda doing, done, total: bar.update(
            task, description=doing, completed=min(done, total or done), total=total
        )
