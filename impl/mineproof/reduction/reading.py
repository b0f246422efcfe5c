"""Reads a formula or a circuit of any kind, and reduces whichever it is."""

import re
from pathlib import PurePath

from mineproof.base import files
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.reduction.bench import parse_bench
from mineproof.reduction.circuit import Circuit
from mineproof.reduction.dimacs import Note, Unused, parse_dimacs
from mineproof.reduction.expression import parse_expression
from mineproof.reduction.formula import Formula
from mineproof.reduction.layout import Reduction
from mineproof.reduction.rooms import reduce_formula
from mineproof.reduction.wiring import reduce_circuit

Problem = Formula | Circuit

FORMATS = ("dimacs", "bench", "expression")
TELLTALES = {
    "dimacs": re.compile(r"^[ \t]*+(?:p[ \t]++\w*cnf\b|-?[0-9]++[ \t]++-?[0-9])", re.I | re.M),
    "bench": re.compile(r"^[ \t]*+(?:input|output)[ \t]*+\(", re.I | re.M),
}
"""Lines that no expression has."""
SUFFIXES = {".cnf": "dimacs", ".dimacs": "dimacs", ".bench": "bench"}


def parse_problem(
    text: str | bytes,
    *,
    format: str | None = None,
    name: str = "<input>",
    note: Note | None = None,
    unused: Unused = "auto",
) -> Problem:
    """Reads DIMACS, a `.bench` circuit or an expression, told apart by content and then name."""
    if format not in (None, *FORMATS):
        raise InputError(f"{quoted(str(format))} is not one of the formats {', '.join(FORMATS)}")
    try:
        text = files.decode_text(text)
        format = format or _recognise(text, name)
        if format == "dimacs":
            return parse_dimacs(text, lambda remark: note(remark) if note else None, unused)
        return parse_bench(text) if format == "bench" else parse_expression(text)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_problem(
    path: files.FilePath,
    *,
    format: str | None = None,
    note: Note | None = None,
    unused: Unused = "auto",
) -> Problem:
    """As `parse_problem`, for a file, or standard input for `-`."""
    data, name = files.read_bytes(path), files.name_of(path)
    return parse_problem(data, format=format, name=name, note=note, unused=unused)


def reduce_problem(problem: Problem) -> Reduction:
    """The board for a formula or a circuit."""
    return reduce_formula(problem) if isinstance(problem, Formula) else reduce_circuit(problem)


def _recognise(text: str, name: str) -> str:
    told = (format for format, telltale in TELLTALES.items() if telltale.search(text))
    return next(told, None) or SUFFIXES.get(PurePath(name).suffix.lower(), "expression")
