"""Reads a gadget: a TOML file with its board, ports and truth table, or those parts as text."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import PurePath

from mineproof.base import files
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats import parse_board
from mineproof.reduction.gadget import Gadget, Row
from mineproof_certificates import Board
from mineproof_certificates.refusal import show
from mineproof_spec import Cell, Position

VERSION = 1
FIELDS = ("version", "name", "inputs", "outputs", "table", "board")
MAX_LENGTH = 2**18
MAX_LINE = 2000
"""`tomllib` takes memory quadratic in the length of a dotted key."""
FIELD_LINE = re.compile(r"^[ \t]*+(?:version|inputs|outputs|table)[ \t]*+=", re.MULTILINE)
ROW = re.compile(r"(?:[01\s|:,]|->)*+")


def read_gadget(path: files.FilePath) -> Gadget:
    """Reads a gadget file, or standard input for `-`."""
    return parse_gadget(files.read_bytes(path), name=files.name_of(path))


def parse_gadget(text: str | bytes, *, name: str = "<input>") -> Gadget:
    """Reads the contents of a gadget file. It is not checked against its table."""
    try:
        fields = _fields(files.decode_text(text))
        title, board, table = (
            fields.get("name") or PurePath(name).stem,
            fields["board"],
            fields["table"],
        )
        if not isinstance(title, str) or not isinstance(board, str):
            raise InputError("`name` and `board` must be text in quotes")
        position = position_of(parse_board(board, name="`board`"))
        inputs, outputs = _ports(fields, "inputs"), _ports(fields, "outputs")
        return Gadget(title, position, inputs, outputs, _table(table, len(inputs) + len(outputs)))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def position_of(board: Board) -> Position:
    """A board that can be a gadget's."""
    if not isinstance(board, Position):
        raise InputError("these bits decode to no board")
    return board


def parse_table(text: str, ports: int) -> tuple[Row, ...]:
    """Rows such as `00 0, 01 0`, parted by commas, semicolons or lines, or else by spaces."""
    words = text.split()
    if all(len(word) == ports and word.isdigit() for word in words):
        return _rows(words)
    return _rows(
        row for row in re.split(r"[;\n]" if ";" in text else r"[,\n]", text) if row.strip()
    )


def _rows(texts: Iterable[str]) -> tuple[Row, ...]:
    rows = []
    for text in texts:
        if not ROW.fullmatch(text):
            raise InputError(f"the table's row {quoted(text.strip())} is not made of 0 and 1")
        rows.append(tuple(bit == "1" for bit in text if bit in "01"))
    return tuple(rows)


def _fields(text: str) -> dict[str, object]:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a gadget file may not pass the limit of {MAX_LENGTH:,} characters")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise InputError(f"line {number} is longer than the limit of {MAX_LINE:,} characters")
    if not FIELD_LINE.search(text):
        raise InputError(
            "it is not a gadget file, which has `version`, `table` and `board`; "
            "for a plain board, give --input, --output and --table"
        )
    try:
        fields = tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from None
    except RecursionError:
        raise InputError("the TOML is nested too deeply") from None
    version = fields.get("version")
    if type(version) is not int:
        raise InputError(f"it needs the line `version = {VERSION}`")
    if version != VERSION:
        raise InputError(f"gadget version {show(version)} is unknown; mineproof reads {VERSION}")
    for field in fields:
        if field not in FIELDS:
            raise InputError(f"{quoted(field)} is not one of the fields {', '.join(FIELDS)}")
    for field in "table", "board":
        if field not in fields:
            raise InputError(f"`{field}` is missing; it must come before any [section]")
    return fields


def _ports(fields: dict[str, object], side: str) -> dict[str, Cell]:
    given = fields.get(side, {})
    if not isinstance(given, dict):
        raise InputError(f"`{side}` must give each port a cell, as in {{ a = [3, 0] }}")
    for port, cell in given.items():
        if not isinstance(cell, list) or list(map(type, cell)) != [int, int]:
            raise InputError(f"the port {quoted(port)} must be a cell, [row, col]")
    return {port: (r, c) for port, (r, c) in given.items()}


def _table(given: object, ports: int) -> tuple[Row, ...]:
    if isinstance(given, str):
        return parse_table(given, ports)
    if not isinstance(given, list) or not all(isinstance(row, str) for row in given):
        raise InputError('`table` must be a list of rows in quotes, such as ["0 1", "1 0"]')
    return _rows(given)
