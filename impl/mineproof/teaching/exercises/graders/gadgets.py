"""Grades a gadget against the exercise's own table, whatever table its file claims."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.drawing import draw
from mineproof.teaching.exercises import engine
from mineproof.teaching.exercises.graders.answer_files import read_answer_file, tuples
from mineproof.teaching.exercises.marks import Grading, Mark
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position
from mineproof_spec.game import hidden_cells
from mineproof_spec.instance import near_cells

PARTS = ("table", "uniqueness")
MAX_LENGTH, MAX_CELLS = 2**18, 100_000
ROWS = list(product((False, True), repeat=2))
NAND = [(a, b, not (a and b)) for a, b in ROWS]
NOT_NAND = [(a, b, a and b) for a, b in ROWS]

Ports = dict[str, Cell]


def grade_gadget(path: Path, grading: Grading) -> list[Mark]:
    """A mark for the right rows, and one for having a single solution in each."""
    board, ports = _read_gadget(path, grading)
    seconds = grading.timeout
    deadline = Deadline(seconds)
    found: list[tuple[str, Position, list[Cell]]] = []
    try:
        for row in NOT_NAND + NAND:
            deadline.check()
            name, position = _holding(board, ports, row)
            answer = grading.engine.solve(position, seconds)
            if answer.mines is None and row in NAND:
                words = f"The row {name} has no solution. {answer.why}".strip()
                key = "A port is drawn as F for 1, and S for 0."
                return _wrong_table(words, f"{draw(position)}\n{key}")
            if answer.mines is not None:
                if row not in NAND:
                    words = f"A solution has {name}, which is not in the table."
                    return _wrong_table(words, draw(board, mines=answer.mines, solved=True))
                found.append((name, position, answer.mines))
        unique = next(_spare_solutions(board, found, seconds), None)
    except OutOfTime:
        return [Mark(None, f"no verdict within {seconds:g} s; use a smaller board")] * 2
    return [
        Mark(True, "the ports take exactly the rows of NAND"),
        unique or Mark(True, "each row has exactly one solution"),
    ]


def _wrong_table(reason: str, detail: str) -> list[Mark]:
    return [Mark(False, reason, detail), Mark(False, "the table must be right first")]


def _holding(board: Position, ports: Ports, row: tuple[bool, ...]) -> tuple[str, Position]:
    """The row in words, and the board with its ports fixed at that row."""
    values = dict(zip(ports, row, strict=True))
    flags = tuple(ports[name] for name in ports if values[name])
    safe = tuple(ports[name] for name in ports if not values[name])
    words = " ".join(f"{name}={value:d}" for name, value in values.items())
    return words, board._replace(flags=flags, safe=safe)


def _spare_solutions(
    board: Position, found: list[tuple[str, Position, list[Cell]]], seconds: float
) -> Iterator[Mark]:
    near = set(near_cells(board.instance))
    for name, position, mines in found:
        other = engine.find_mines(position, Deadline(seconds), unlike=set(mines))
        far = [cell for cell in hidden_cells(position) if cell not in near]
        if other is not None:
            cause = f"{show_cell(min(set(mines) ^ set(other)))} may be a mine or safe"
        elif far:
            other = list(set(mines) ^ {far[0]})
            cause = f"{show_cell(far[0])} touches no clue, and may be a mine or safe"
        else:
            continue
        pictures = "\n\n".join(draw(board, mines=each, solved=True) for each in (mines, other))
        yield Mark(False, f"The row {name} has more than one solution: {cause}.", pictures)


def _read_gadget(path: Path, grading: Grading) -> tuple[Position, Ports]:
    fields = read_answer_file(path, MAX_LENGTH)
    if not isinstance(text := fields.get("board"), str):
        raise InputError("`board` must be text in quotes, and come before any [section]")
    board = grading.engine.read_board(text)
    if board != Position(board.instance):
        raise InputError(engine.ONLY_CLUES)
    rows, cols, _ = board.instance
    if max(rows, cols, rows * cols) > MAX_CELLS:
        raise InputError(f"a gadget may not pass the limit of {MAX_CELLS:,} cells")
    inputs, outputs = _read_ports(fields, "inputs"), _read_ports(fields, "outputs")
    ports = inputs | outputs
    if (len(inputs), len(outputs), len(set(ports.values()))) != (2, 1, 3):
        raise InputError("the gadget needs two inputs and one output, on three different cells")
    covered = set(hidden_cells(board))
    for name, cell in ports.items():
        if cell not in covered:
            raise InputError(f"the port {quoted(name)} at {show_cell(cell)} is not a covered cell")
    return board, ports


def _read_ports(fields: dict[str, object], side: str) -> Ports:
    given = fields.get(side, {})
    if not isinstance(given, dict) or (cells := tuples(list(given.values()), 2)) is None:
        raise InputError(f"`{side}` must give each port a cell, as in {{ a = [3, 0] }}")
    return {name: (r, c) for name, (r, c) in zip(given, cells, strict=True)}
