"""Finds the certain cells, the number of solutions and the exact chance of a mine on each cell.

All solutions are equally likely. Nothing is estimated: if the board is too hard to count, the
status is 3, and the certain cells are still shown when search can find them.
"""

import argparse
import math
import time

from mineproof.analysis import (
    Analysis,
    Counted,
    Probabilities,
    analyze,
    certify_cell,
    certify_count,
    report,
    svg,
)
from mineproof.analysis import weightings as compare_weightings
from mineproof.analysis.flags import DoubtfulFlags, doubtful_flags
from mineproof.analysis.picture import safest_guess
from mineproof.base.deadline import Deadline, Progress
from mineproof.base.files import write_text
from mineproof.base.jsontext import dumps
from mineproof.base.limits import MAX_GRID_CELLS, check_grid
from mineproof.base.terminal import quoted
from mineproof.cli import options, solve
from mineproof.cli.findings import Findings, say_in_json, say_in_text
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.solving import No, Unknown
from mineproof.solving.explanation import explain_certain
from mineproof.strategy.advice import DEFAULT_STEPS, best_play
from mineproof_certificates import Board
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position

EXAMPLE = """
mineproof analyze board.txt --total 99 --svg chances.svg
echo '?1???' | mineproof analyze - --total 1 --json
mineproof analyze board.txt --total 10 --best
mineproof analyze board.txt --certificate count.json
mineproof analyze board.txt --cell 3,4 --certificate cell.json
"""

LEAST_SECONDS_FOR_FLAGS = 5.0
"""A board may be far harder without its flags. They get this long, or as long as the rest took."""
SHARE_FOR_CERTIFYING = 0.8
"""Of `--timeout`. The rest is kept for the certain cells, in case there is no certificate."""


def cell_argument(text: str) -> Cell:
    """The type of `--cell`. It also takes a cell as the output shows one."""
    parts = text.strip().strip("()[]").replace(",", " ").split()
    if len(parts) != 2:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not ROW,COL")
    return options.natural(parts[0]), options.natural(parts[1])


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board(parser)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--weightings", action="store_true", help="compare the exact chances with two shortcuts"
    )
    mode.add_argument(
        "--cell", type=cell_argument, metavar="ROW,COL", help="only prove this cell safe or a mine"
    )
    mode.add_argument("--best", action="store_true", help="find the moves that win most often")
    parser.add_argument(
        "--steps",
        type=options.natural,
        metavar="N",
        help=f"limit the search of --best (default: {DEFAULT_STEPS:,}, or about 40 s)",
    )
    parser.add_argument(
        "--certificate",
        metavar="OUT",
        help="write the proof of the count and every chance, or of --cell",
    )
    parser.add_argument("--svg", metavar="OUT", help="draw the chances in this file")
    parser.add_argument("--timeout", type=options.seconds, metavar="S", help="give up after this")
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> Status:
    if arguments.svg is not None and arguments.cell is not None:
        raise InputError("--svg draws every chance, and --cell finds none: give only one of them")
    if arguments.steps is not None and not arguments.best:
        raise InputError("--steps limits the search of --best: give that too")
    outputs = {"--certificate": arguments.certificate, "--svg": arguments.svg}
    check_outputs(outputs, [arguments.file])
    board = options.board_of(arguments)
    if arguments.cell is not None:
        return prove_cell(board, arguments)
    if isinstance(board, Position):
        if (arguments.weightings or arguments.best) and board.total is None:
            option = "--best" if arguments.best else "--weightings"
            raise InputError(f"{option} needs the number of mines: give --total")
        rows, cols, _ = board.instance
        if max(rows, cols, rows * cols) > MAX_GRID_CELLS and arguments.certificate is not None:
            if not (arguments.svg or arguments.weightings or arguments.best):
                return analyze_vast(board, arguments)
            check_grid(rows, cols)
    return analyze_grid(board, arguments)


def analyze_grid(board: Board, arguments: argparse.Namespace) -> Status:
    """Finds out all that was asked for, and then says it."""
    start, deadline = time.monotonic(), Deadline(arguments.timeout)
    analysis: Analysis | No | Unknown | None = None
    weights = best = None
    with options.progress() as progress:
        if arguments.certificate is not None:
            analysis = certify(board, arguments.certificate, deadline, progress)
        complete = arguments.certificate is None or analysis is not None
        analysis = analysis or analyze(board, timeout=seconds_left(deadline), progress=progress)
        counted = isinstance(analysis, Analysis) and has_chances(analysis)
        if arguments.weightings and counted:
            weights = compare_weightings(board, timeout=seconds_left(deadline), progress=progress)
        flags: DoubtfulFlags | Unknown = DoubtfulFlags()
        if isinstance(board, Position) and not isinstance(analysis, Unknown):
            seconds = max(time.monotonic() - start, LEAST_SECONDS_FOR_FLAGS)
            flags = doubtful_flags(
                board, timeout=min(seconds, deadline.remaining()), progress=progress
            )
        if arguments.best and isinstance(board, Position) and isinstance(analysis, Analysis):
            steps = DEFAULT_STEPS if arguments.steps is None else arguments.steps
            best = best_play(board, analysis, steps, Deadline(seconds_left(deadline), progress))
            complete = complete and not best.is_late
    if isinstance(analysis, No | Unknown):
        return say_there_are_no_chances(board, analysis, flags, arguments)
    if isinstance(weights, No | Unknown):
        return say_as_solve(board, weights, arguments)
    assert isinstance(board, Position)
    findings = Findings(board, analysis, safest_guess(analysis), flags, weights, best)
    if arguments.svg is not None:
        write_text(arguments.svg, svg.draw_svg(findings.picture(svg.LARGEST)))
    if arguments.json and arguments.timeout is not None:
        findings.analysis = report.within_time(analysis, deadline.remaining())
    (say_in_json if arguments.json else say_in_text)(findings)
    return Status.DONE if complete and has_chances(findings.analysis) else Status.UNDECIDED


def has_chances(analysis: Analysis) -> bool:
    """Whether more is known than the certain cells."""
    return isinstance(analysis.probabilities, Probabilities)


def seconds_left(deadline: Deadline, share: float = 1.0) -> float | None:
    """A share of the time that is left, as a `timeout`."""
    return None if deadline.seconds == math.inf else share * deadline.remaining()


def certify(board: Board, out: str, deadline: Deadline, progress: Progress) -> Analysis | No | None:
    """Writes the certificate, and gives what it proves. It is `None` unless that is everything."""
    deadline = Deadline(seconds_left(deadline, SHARE_FOR_CERTIFYING))
    answer = certify_count(board, timeout=seconds_left(deadline), progress=progress)
    if not isinstance(answer, Unknown):
        write_text(out, dumps(answer.certificate) + "\n")
        return answer.analysis() if isinstance(answer, Counted) else answer
    less = certify_count(board, chances=False, timeout=seconds_left(deadline), progress=progress)
    if isinstance(less, Unknown):
        options.note(f"no certificate was written, as {answer.why}")
    else:
        write_text(out, dumps(less.certificate) + "\n")
        options.note(f"the certificate is for the count alone. For the chances, {answer.why}")
    return None


def analyze_vast(position: Position, arguments: argparse.Namespace) -> Status:
    """A board with no room for a grid still has a certificate, and a chance for each cell."""
    with options.progress() as progress:
        answer = certify_count(position, timeout=arguments.timeout, progress=progress)
    if not isinstance(answer, Unknown):
        write_text(arguments.certificate, dumps(answer.certificate) + "\n")
    if not isinstance(answer, Counted):
        return say_as_solve(position, answer, arguments)
    if arguments.json:
        fields = {name: value for name, value in answer.claim.to_json().items() if name != "kind"}
        options.print_json({"answer": "yes", **fields})
    else:
        print(*report.vast_summary(answer.claim), sep="\n")
    return Status.DONE


def say_there_are_no_chances(
    board: Board,
    answer: No | Unknown,
    flags: DoubtfulFlags | Unknown,
    arguments: argparse.Namespace,
) -> Status:
    """A NO, which may be the fault of the flags; or no answer at all."""
    status = say_as_solve(board, answer, arguments)
    if isinstance(flags, DoubtfulFlags) and flags.unproven:
        say = options.note if arguments.json else print
        say("\n".join(["The board has a solution without its flags.", *report.on_flags(flags)]))
    if arguments.svg is not None:
        options.note("no picture was written, as there are no chances to draw")
    return status


def say_as_solve(board: Board, answer: No | Unknown, arguments: argparse.Namespace) -> Status:
    """A NO, or no answer at all."""
    print(dumps(solve.as_json(answer)) if arguments.json else solve.as_text(board, answer))
    return Status.DONE if isinstance(answer, No) else Status.UNDECIDED


def prove_cell(board: Board, arguments: argparse.Namespace) -> Status:
    """Answers for one cell, with a checked certificate if it is certain."""
    cell, out = arguments.cell, arguments.certificate
    with options.progress() as progress:
        found = certify_cell(board, cell, timeout=arguments.timeout, progress=progress)
    if out is not None:
        if found is None or isinstance(found, No | Unknown):
            options.note("no certificate was written, as the cell was not shown to be certain")
        else:
            write_text(out, dumps(found.certificate) + "\n")
    if isinstance(found, No | Unknown):
        return say_as_solve(board, found, arguments)
    verdict = "either" if found is None else found.certificate["answer"]
    words = {
        "safe": "is safe in every solution",
        "mine": "is a mine in every solution",
        "either": "is a mine in some solutions and safe in others",
    }[verdict]
    result = {"answer": "yes", "cell": cell, "verdict": verdict}
    print(dumps(result) if arguments.json else f"{show_cell(cell)} {words}")
    if found is not None and not arguments.json:
        assert isinstance(board, Position)
        print(explain_certain(board, cell, found.certificate["answer"], found.certificate).words)
    return Status.DONE
