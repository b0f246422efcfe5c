"""Turns a formula or a circuit into a board with one solution for each satisfying assignment.

It reads DIMACS CNF, an ISCAS .bench circuit or a Boolean expression, and prints the board as
JSON. With --assignment or --mines it prints the one for the other instead, after checking it.
"""

import argparse

from mineproof.base.files import name_of, read_text, write_text
from mineproof.base.terminal import printable
from mineproof.cli import options
from mineproof.cli.outputs import check_outputs
from mineproof.cli.problems import FILE_NAME, add_outputs, is_file, typed_expression, with_outputs
from mineproof.cli.status import Status
from mineproof.errors import InputError, InternalFault
from mineproof.formats import read_certificate, write_board
from mineproof.reduction import Formula, Reduction, draw_svg
from mineproof.reduction.assignments import parse_assignment, write_assignment
from mineproof.reduction.reading import (
    FORMATS,
    Problem,
    read_problem,
    reduce_problem,
)
from mineproof_certificates import Refusal, check_certificate, verify_witness
from mineproof_spec import Position

EXAMPLE = """
mineproof reduce formula.cnf > board.json
mineproof solve board.json --json | mineproof reduce formula.cnf --mines -
mineproof reduce '(a | b) & !c' --assignment a=1,b=0,c=0 --svg picture.svg
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("formula", metavar="FORMULA", help="a file, - for standard input, or an expression")
    add("--from", dest="format", choices=FORMATS, help="its format (default: recognise it)")
    add(
        "--unused",
        choices=("auto", "keep", "drop"),
        default="auto",
        help="for DIMACS variables in no clause (default: keep them if that is affordable)",
    )
    add_outputs(parser)
    maps = parser.add_mutually_exclusive_group()
    maps.add_argument(
        "--assignment",
        metavar="VALUES",
        help="print the mines for a=1,b=0, for '1 -2', or for a SAT solver's output file",
    )
    maps.add_argument("--mines", metavar="FILE", help="print the assignment for a solver's mines")
    add("--svg", metavar="OUT", help="also draw the board, to this file")
    options.add_legend(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> Status:
    sources = [arguments.formula, arguments.assignment, arguments.mines]
    if sources.count("-") > 1:
        raise InputError("only one input can come from standard input")
    if arguments.svg == "-":
        raise InputError("--svg needs a file, since the result goes to standard output")
    check_outputs({"--svg": arguments.svg}, sources)
    problem = with_outputs(problem_of(arguments), arguments.outputs)
    reduction = reduce_problem(problem)
    if arguments.assignment is not None:
        return to_mines(problem, reduction, arguments)
    if arguments.mines is not None:
        return to_assignment(problem, reduction, arguments)
    save_picture(reduction, None, arguments.svg)
    write_text("-", write_board(Position(reduction.instance), "json"))
    return Status.DONE


def problem_of(arguments: argparse.Namespace) -> Problem:
    """The expression that was typed, or the file."""
    given, format = arguments.formula, arguments.format
    return typed_expression(given, format) or read_problem(
        given, format=format, note=options.note, unused=arguments.unused
    )


def to_mines(problem: Problem, reduction: Reduction, arguments: argparse.Namespace) -> Status:
    """Prints the witness for an assignment. One that fails is still drawn, to show where."""
    given = arguments.assignment
    names_file = is_file(given) or ("=" not in given and FILE_NAME.search(given))
    text = read_text(given) if names_file else given
    renumbered = isinstance(problem, Formula) and problem.variables == len(problem.names)
    try:
        assignment = parse_assignment(
            text, reduction.variables, options.note, renumbered=renumbered
        )
    except InputError as error:
        raise InputError(f"{name_of(given) if names_file else '--assignment'}: {error}") from None
    save_picture(reduction, assignment, arguments.svg)
    if broken := reduction.broken(assignment):
        more = f", and {len(broken) - 1:,} more" if broken[1:] else ""
        return wrong(f"the assignment fails {broken[0].label}{more}", arguments)
    mines = reduction.mines(assignment)
    try:
        verify_witness(Position(reduction.instance), mines)
    except Refusal as refusal:
        raise InternalFault(f"the mines of a satisfying assignment fail: {refusal}") from refusal
    options.print_json({"mines": mines})
    return Status.DONE


def to_assignment(problem: Problem, reduction: Reduction, arguments: argparse.Namespace) -> Status:
    """Prints the assignment for a witness."""
    board = Position(reduction.instance)
    reply = read_certificate(arguments.mines, board, legend=arguments.legend, note=options.note)
    mines = reply.get("mines") if isinstance(reply, dict) else reply
    if not isinstance(mines, list):
        raise InputError(f"{name_of(arguments.mines)}: it holds no list of mines")
    try:
        check_certificate(board, {"mines": mines})
    except Refusal as refusal:
        return wrong(f"the mines do not solve the board: {refusal}", arguments)
    assignment = reduction.assignment(mines)
    if not problem.satisfied_by(assignment):
        raise InternalFault("a solution of the board gives an assignment that fails")
    save_picture(reduction, assignment, arguments.svg)
    if arguments.json:
        options.print_json({"assignment": dict(zip(reduction.variables, assignment, strict=True))})
    else:
        dimacs = isinstance(problem, Formula)
        print(printable(write_assignment(reduction.variables, assignment, dimacs=dimacs)))
    return Status.DONE


def wrong(reason: str, arguments: argparse.Namespace) -> Status:
    """Says why there is nothing to map."""
    if arguments.json:
        options.print_json({"valid": False, "reason": reason})
    else:
        options.note(reason)
    return Status.WRONG


def save_picture(reduction: Reduction, assignment: tuple[bool, ...] | None, to: str | None) -> None:
    """Applies `--svg`."""
    if to is not None:
        write_text(to, draw_svg(reduction, assignment))
