"""Holds the Python, or a Lean statement of your own, against Lean.

Alone, it lists each claim with its evidence: proved in Lean, confirmed by CrossHair, tested, or
not checked. Without Lean it uses Lean's stored answers.

With --statement, it proves that a file states the same language and theorem as upstream's
MinesweeperWanted.lean, or shows where it differs, or names what leaves it undecided. Several files,
or a folder, give a table. Compiling a Lean file runs any code in it, with your rights: audit only
files that you would build.
"""

import argparse
import os

from mineproof.base.terminal import printable
from mineproof.cli import options
from mineproof.cli.status import Status
from mineproof.errors import InputError

EXAMPLE = """
mineproof audit
mineproof audit --statement MinesweeperWanted.lean
mineproof audit --statement submissions/ --json
"""

STATUSES = {
    "agrees": Status.DONE,
    "same": Status.DONE,
    "differs": Status.WRONG,
    "undecided": Status.UNDECIDED,
    "unusable": Status.UNUSABLE,
    "failed": Status.OWN_FAULT,
}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_json(parser)
    python = parser.add_argument_group("auditing the Python")
    python.add_argument("--seed", type=options.natural, metavar="N", help="for the inputs (0)")
    python.add_argument("--quick", action="store_true", help="leave out the proofs and CrossHair")
    lean = parser.add_argument_group("auditing a statement")
    lean.add_argument(
        "--statement",
        nargs="+",
        action="extend",
        metavar="FILE.lean",
        help="files or folders, or - for standard input",
    )
    lean.add_argument(
        "--write",
        metavar="NEW.lean",
        help="write the goals that are left, or else a proof of the theorem",
    )
    lean.add_argument("--proof", metavar="FILE.lean", help="your own proof of those goals")
    lean.add_argument("--stand-ins", action="store_true", help="ignore the file's Lake project")
    lean.add_argument("--timeout", type=options.seconds, metavar="S", help="then undecided (300)")


def run(arguments: argparse.Namespace) -> Status:
    if arguments.statement is not None:
        if arguments.seed is not None or arguments.quick:
            raise InputError("--seed and --quick do not go with --statement")
        first, *others = arguments.statement
        is_many = others or (first != "-" and os.path.isdir(first))
        return run_on_many(arguments) if is_many else run_on_statement(arguments)
    if arguments.stand_ins or arguments.timeout or arguments.write or arguments.proof:
        raise InputError("--stand-ins, --timeout, --write and --proof need --statement")
    return run_on_python(arguments)


def run_on_python(arguments: argparse.Namespace) -> Status:
    from mineproof.audit.claims import audit, audit_text

    with options.progress() as progress:
        seed = arguments.seed or 0
        found = audit(seed=seed, quick=arguments.quick, note=options.note, progress=progress)
    if arguments.json:
        options.print_json(found.to_json())
    else:
        print(printable(audit_text(found)))
    return STATUSES[found.verdict]


def run_on_statement(arguments: argparse.Namespace) -> Status:
    from mineproof.audit.statement import DEFAULT_SECONDS, audit_statement
    from mineproof.audit.statement_text import statement_text

    with options.progress() as progress:
        found = audit_statement(
            arguments.statement[0],
            proof=arguments.proof,
            write=arguments.write,
            stand_ins=arguments.stand_ins,
            timeout=arguments.timeout or DEFAULT_SECONDS,
            note=options.note,
            progress=progress,
        )
    if arguments.json:
        options.print_json(found.to_json())
    else:
        print(printable(statement_text(found)))
    return STATUSES[found.verdict]


def run_on_many(arguments: argparse.Namespace) -> Status:
    from mineproof.audit import many_statements as many
    from mineproof.audit.statement import DEFAULT_SECONDS

    if arguments.write or arguments.proof:
        raise InputError("--write and --proof go with one statement, and not with several")
    files, rows = many.statement_files(arguments.statement), []
    with options.progress() as progress:
        for row in many.audit_each(
            files,
            stand_ins=arguments.stand_ins,
            timeout=arguments.timeout or DEFAULT_SECONDS,
            note=options.note,
            progress=progress,
        ):
            rows.append(row)
            options.note(f"{len(rows)} of {len(files)}: {row.file}: {row.outcome}")
    if arguments.json:
        options.print_json(many.rows_to_json(rows))
    else:
        print(printable(many.table(rows)))
    return STATUSES[many.outcome_of(rows)]
