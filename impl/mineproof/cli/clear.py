"""Says whether a layout is cleared from a first click by deduction alone.

Either answer has a certificate, which `check LAYOUT CERTIFICATE` accepts. If a guess is needed, the
position at which deduction sticks is shown, and the status is 1.
"""

import argparse
import re

from mineproof.analysis.odds import OutOfReach
from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.files import name_of, write_text
from mineproof.base.jsontext import dumps
from mineproof.base.terminal import one_line, plural, printable, quoted
from mineproof.cli import options
from mineproof.cli.outputs import check_outputs
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.formats import read_layout
from mineproof.formats.drawing import draw
from mineproof.formats.instance_json import position_to_json
from mineproof.games.clearing import Cleared, clear
from mineproof_certificates.deduction import LEVELS
from mineproof_certificates.no_guess import layout_position
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell

EXAMPLE = """
mineproof clear layout.txt --start 4,4 --certificate proof.json
mineproof clear boards/*.txt --start 0,0 --deduces subset
"""
GRAVEST_FIRST = (Status.UNUSABLE, Status.WRONG, Status.UNDECIDED, Status.DONE)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="LAYOUT", help="where the mines are, such as a grid of . and *")
    add("--start", type=cell, metavar="R,C", help="the first click, from 0 (default: the file's)")
    add("--deduces", choices=LEVELS, default="all", help="the level of deduction (default: all)")
    add("--certificate", metavar="OUT", help="write the certificate to this file")
    add("--from", dest="format", help="the layout's format (default: recognise it)")
    options.add_legend(parser)
    add("--timeout", type=options.seconds, metavar="S", help="give up on a layout after this")
    add("--json", action="store_true", help="print a line of JSON for each layout")


def cell(text: str) -> Cell:
    """The type of an argument that names a cell."""
    if found := re.fullmatch(
        r"\s*[(\[]?\s*(-?[0-9]{1,18})\s*[, ]\s*(-?[0-9]{1,18})\s*[)\]]?\s*", text
    ):
        return int(found[1]), int(found[2])
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a cell; write ROW,COL")


def run(arguments: argparse.Namespace) -> Status:
    files = arguments.files
    if len(files) == 1:
        check_outputs({"--certificate": arguments.certificate}, files)
        return clear_one(files[0], arguments)
    if arguments.certificate is not None:
        raise InputError("--certificate takes one layout at a time")
    statuses = []
    for path in files:
        try:
            statuses.append(clear_one(path, arguments))
        except InputError as error:
            options.note(f"mineproof: {error}")
            statuses.append(Status.UNUSABLE)
            if arguments.json:
                options.print_json({"file": path, "no_guess": None, "error": str(error)})
    if not arguments.json:
        cleared, stuck = statuses.count(Status.DONE), statuses.count(Status.WRONG)
        counts = (
            f"{cleared:,} cleared, {stuck:,} stuck, {len(files) - cleared - stuck:,} unanswered"
        )
        print(f"{plural(len(files), 'layout')}: {counts}.")
    return min(statuses, key=GRAVEST_FIRST.index)


def clear_one(path: str, arguments: argparse.Namespace) -> Status:
    """Prints the answer for one file. Among several, each answer is a line that names its file."""
    name, is_alone = name_of(path), len(arguments.files) == 1
    note = options.note if is_alone else None
    rows, cols, mines, recorded = read_layout(
        path, format=arguments.format, legend=arguments.legend, note=note
    )
    if (start := arguments.start or recorded) is None:
        raise InputError(f"{name} does not say where the first click is: give --start ROW,COL")
    found: Cleared | None
    try:
        with options.progress() as progress:
            deadline = Deadline(arguments.timeout, progress)
            found = clear(layout_position(rows, cols, mines), start, arguments.deduces, deadline)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except (OutOfTime, OutOfReach):
        found = None
    if found and arguments.certificate is not None:
        write_text(arguments.certificate, dumps(found.certificate) + "\n")
    words = as_words(found, f"from {show_cell(start)} at the level {arguments.deduces}")
    if arguments.json:
        options.print_json(as_json(found) if is_alone else {"file": path} | as_json(found))
    elif not is_alone:
        print(printable(f"{one_line(name)}: {words}"))
    else:
        print(words)
        if found and found.stuck:
            print(draw(found.stuck, mines=mines))
    return Status.UNDECIDED if found is None else Status.WRONG if found.stuck else Status.DONE


def as_json(found: Cleared | None) -> dict[str, object]:
    """The answer for a program. It is null if there is none."""
    if found is None or found.stuck is None:
        return {"no_guess": None if found is None else True}
    return {"no_guess": False, "stuck": position_to_json(found.stuck)}


def as_words(found: Cleared | None, how: str) -> str:
    """The answer for a person."""
    if found is None:
        return "UNKNOWN: the deduction passed its limit on time or memory. This is not a NO."
    if found.stuck is None:
        return f"NO GUESS: deduction clears the layout {how}."
    rows, cols, clues = found.stuck.instance
    left = plural(rows * cols - len(clues) - (found.stuck.total or 0), "safe cell")
    return f"NEEDS A GUESS: deduction {how} sticks with {left} hidden."
