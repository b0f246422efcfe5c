"""Reads what a page is about: a board, a formula or a circuit, from a file or bundled."""

import re
from collections.abc import Callable
from importlib.resources import files as package_files
from pathlib import PurePath

from mineproof.base import files
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats import parse_board
from mineproof.formats.bits import decode
from mineproof.reduction import reading
from mineproof.reduction.circuit import Circuit
from mineproof.reduction.formula import Formula
from mineproof_certificates import Board
from mineproof_spec import Position

Subject = Board | Formula | Circuit

EXAMPLES = {
    "first": ("first.txt", "A first board"),
    "no": ("no.txt", "Is there a witness?"),
    "parity": ("parity.txt", "A lattice of clues"),
    "vast": ("vast.json", "A vast board"),
    "corner": ("corner.txt", "Stuck in the corner"),
    "formula": ("formula.cnf", "A formula as a board"),
    "circuit": ("circuit.txt", "A circuit as a board"),
}
"""The file and the title of each bundled example."""

NO_BOARD_HAS = re.compile(r"^[ \t]*+(?:p[ \t]++\w*cnf\b|input[ \t]*+\()", re.I | re.M)


def example(name: str) -> tuple[bytes, str, str]:
    """The contents, the file name and the title of a bundled example."""
    if name not in EXAMPLES:
        raise InputError(f"{quoted(name)} is not one of the examples: {', '.join(EXAMPLES)}")
    file_name, title = EXAMPLES[name]
    return (package_files(__package__) / "examples" / file_name).read_bytes(), file_name, title


def parse_subject(
    data: bytes,
    *,
    name: str,
    format: str | None = None,
    total: int | None = None,
    legend: str | None = None,
    note: Callable[[str], None] | None = None,
) -> Subject:
    """A board, unless the format, the file's name or its contents say otherwise."""
    recognise = format is None and legend is None
    if format in reading.FORMATS or (recognise and _declares_logic(data, name)):
        problem = reading.parse_problem(data, format=format, name=name, note=note)
    else:
        try:
            return parse_board(
                data, format=format, total=total, legend=legend, name=name, note=note
            )
        except InputError as error:
            if not recognise:
                raise
            problem = _expression_or(error, data)
            if note:
                note(f"{name}: read as an expression")
    if legend is not None:
        raise InputError(f"{name}: --legend is for the symbols of a board, and this is not one")
    if total is not None:
        raise InputError(f"{name}: a formula's board has no total, as it varies with the solution")
    return problem


def source_bits(data: bytes, subject: Subject) -> str | None:
    """The very bits that a board was read from, if it was."""
    bits = "".join(_text(data).split())
    if isinstance(subject, Position) and not bits.strip("01") and decode(bits) == subject.instance:
        return bits
    return None


def _text(data: bytes) -> str:
    try:
        return files.decode_text(data)
    except InputError:
        return ""


def _declares_logic(data: bytes, name: str) -> bool:
    by_name = PurePath(name).suffix.lower() in reading.SUFFIXES
    return by_name or NO_BOARD_HAS.search(_text(data)) is not None


def _expression_or(error: InputError, data: bytes) -> Circuit:
    """A mistyped board may be a word or digits, so an expression needs a name and an operator."""
    try:
        circuit = reading.parse_problem(data, format="expression")
    except InputError as other:
        if re.search(r"[&|]|\b(?:and|x?or|not)\b", _text(data), re.I):
            cause = str(other).partition(": ")[2]
            raise InputError(f"{error}; as an expression: {cause}") from None
        raise error from None
    if not isinstance(circuit, Circuit) or not 0 < len(circuit.inputs) < len(circuit.signals):
        raise error
    return circuit
