"""Writes one self-contained lesson page for a board, a formula or a circuit.

Students place mines against the Lean definition, and step through the verifier and the
refutation. The page works offline, by keyboard and on a phone.
"""

import argparse
import os

from mineproof.base import files
from mineproof.base.terminal import plural
from mineproof.cli import options
from mineproof.cli.outputs import check_outputs
from mineproof.cli.problems import add_outputs, typed_expression, with_outputs
from mineproof.cli.status import Status
from mineproof.errors import InputError
from mineproof.reduction import Circuit, Formula
from mineproof.solving import Unknown
from mineproof.teaching.page import explain
from mineproof.teaching.page.clauses import as_formula
from mineproof.teaching.subjects import EXAMPLES, Subject, example, parse_subject, source_bits

EXAMPLE = """
mineproof explain board.txt -o page.html
mineproof explain --example corner -o corner.html
mineproof explain '(a or b) and not a' -o logic.html
"""


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="PAGE", required=True, help="the page, or - for standard output")
    add("--example", action="store_true", help=f"FILE is one of {', '.join(EXAMPLES)}")
    add("--title", help="the page's heading (default: the file's name)")
    add_outputs(parser)
    add("--timeout", type=options.seconds, default=60, metavar="S", help="(default: 60)")


def run(arguments: argparse.Namespace) -> Status:
    subject, title, bits = subject_of(arguments)
    if isinstance(subject, Circuit) and arguments.outputs is None:
        subject = formula_if_cnf(subject)
    if isinstance(subject, Formula | Circuit):
        subject = with_outputs(subject, arguments.outputs)
    elif arguments.outputs is not None:
        raise InputError("--outputs is for circuits, and this is a board")
    page = explain(subject, title=arguments.title or title, bits=bits, timeout=arguments.timeout)
    files.write_text(arguments.output, page.html)
    if arguments.output != "-":
        options.note(f"Wrote {arguments.output}. Open it in a browser.")
    if isinstance(page.answer, Unknown):
        options.note(f"The page gives no answer: {page.answer.why}. This is not a NO.")
        return Status.UNDECIDED
    return Status.DONE


def formula_if_cnf(circuit: Circuit) -> Formula | Circuit:
    """Clauses are easier to read as a matrix of rooms than as a chain of gates."""
    formula = as_formula(circuit)
    if formula is None:
        return circuit
    clauses = plural(len(formula.clauses), "clause")
    options.note(f"drawn as a formula of {clauses}; --outputs out=1 draws its circuit instead")
    return formula


def subject_of(arguments: argparse.Namespace) -> tuple[Subject, str, str | None]:
    """What the page is about, its title, and the bits that it was read from if it was."""
    may_be_typed = arguments.total is None and arguments.legend is None
    if arguments.example:
        data, name, title = example(arguments.file)
    elif may_be_typed and (typed := typed_expression(arguments.file, arguments.format)):
        return typed, arguments.file, None
    else:
        check_outputs({"--output": arguments.output}, [arguments.file])
        data, name = files.read_bytes(arguments.file), files.name_of(arguments.file)
        title = os.path.basename(name)
    subject = parse_subject(
        data,
        name=name,
        format=arguments.format,
        total=arguments.total,
        legend=arguments.legend,
        note=options.note,
    )
    return subject, title, source_bits(data, subject)
