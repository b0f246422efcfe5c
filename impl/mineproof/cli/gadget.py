"""Checks that a gadget has exactly one solution for each row of its truth table, and no other.

FILE is a gadget file, the name of one of mineproof's own gadgets, or a plain board, whose ports
and table are then given as options. A mine on a port is 1.
"""

import argparse
import os
import re
from textwrap import fill, indent

from mineproof.base.files import name_of
from mineproof.base.terminal import printable, quoted
from mineproof.cli import options
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.formats.drawing import draw
from mineproof.reduction import Flaw, Gadget, check_gadget, library_gadget, library_names
from mineproof.reduction.gadget_check import row_in_words
from mineproof.reduction.gadget_file import parse_table, position_of, read_gadget
from mineproof.solving import Unknown
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell

EXAMPLE = """
mineproof gadget my-gate.toml
mineproof gadget crossing
echo '?1?' | mineproof gadget - --input a=0,0 --output b=0,2 --table '0 1, 1 0'
"""

PORT = re.compile(r"([^=]+)=[\s(\[]*+([0-9]+)[\s,]++([0-9]+)[\s)\]]*")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board(parser)
    add = parser.add_argument
    for side in "input", "output":
        words = f"an {side} of a plain board; give one for each"
        add(f"--{side}", type=port, action="append", default=[], metavar="NAME=ROW,COL", help=words)
    add("--table", metavar="ROWS", help="a plain board's rows, inputs first, as '0 1, 1 0'")
    add("--ignore-free", action="store_true", help="overlook the cells that touch no clue")
    add("--timeout", type=options.seconds, metavar="S", help="give up after this")
    options.add_json(parser)
    names = indent(fill(", ".join(library_names()), break_on_hyphens=False), "  ")
    parser.epilog = f"mineproof's own gadgets:\n{names}\n\n{parser.epilog}"


def run(arguments: argparse.Namespace) -> Status:
    gadget = gadget_of(arguments)
    with options.progress() as progress:
        verdict = check_gadget(
            gadget, arguments.timeout, ignore_free=arguments.ignore_free, progress=progress
        )
    if arguments.json:
        options.print_json(as_json(gadget, verdict))
    else:
        print(as_text(gadget, verdict, arguments.ignore_free))
    if isinstance(verdict, Unknown):
        return Status.UNDECIDED
    return Status.WRONG if verdict else Status.DONE


def port(text: str) -> tuple[str, Cell]:
    """The type of `--input` and `--output`."""
    match = PORT.fullmatch(text)
    if not match:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not NAME=ROW,COL")
    return match[1].strip(), (options.natural(match[2]), options.natural(match[3]))


def gadget_of(arguments: argparse.Namespace) -> Gadget:
    """The gadget that the arguments name or describe."""
    file, ports = arguments.file, [*arguments.input, *arguments.output]
    if not ports and arguments.table is None:
        if (arguments.format, arguments.total, arguments.legend) != (None, None, None):
            raise InputError("--from, --total and --legend are for a plain board, with its --table")
        own = file in library_names() and not os.path.isfile(file)
        return library_gadget(file) if own else read_gadget(file)
    if not ports or arguments.table is None:
        raise InputError(
            "a plain board needs a --table, and an --input or --output for each column"
        )
    if len(dict(ports)) < len(ports):
        raise InputError("each port needs a name of its own")
    position, table = (
        position_of(options.board_of(arguments)),
        parse_table(arguments.table, len(ports)),
    )
    return Gadget(name_of(file), position, dict(arguments.input), dict(arguments.output), table)


def as_json(gadget: Gadget, verdict: Flaw | Unknown | None) -> dict[str, object]:
    """The verdict for a program."""
    if verdict is None:
        return {"valid": True}
    if isinstance(verdict, Unknown):
        return {"valid": None, "reason": verdict.why}
    return {
        "valid": False,
        "kind": verdict.kind,
        "reason": verdict.words,
        "row": dict(zip(gadget.ports, verdict.row, strict=True)),
        "solutions": verdict.solutions,
    }


def as_text(gadget: Gadget, verdict: Flaw | Unknown | None, ignore_free: bool) -> str:
    """The verdict for a person."""
    if isinstance(verdict, Unknown):
        return f"UNKNOWN: {verdict.why}."
    if verdict is not None:
        hint = "\n\n--ignore-free overlooks such cells." if verdict.kind == "free" else ""
        return f"wrong. {verdict.text()}{hint}"
    apart = ", apart from cells that touch no clue" if ignore_free else ""
    ports = ", ".join(f"{name} {show_cell(cell)}" for name, cell in gadget.ports.items())
    lines = [
        printable(f"right. {gadget.name} has one solution for each row and no other{apart}."),
        *(f"  {row_in_words(gadget, row)}" for row in gadget.table),
        printable(f"ports: {ports or 'none'}"),
        draw(gadget.position),
    ]
    return "\n".join(lines)
