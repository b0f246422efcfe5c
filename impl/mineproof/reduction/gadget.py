"""Gadgets: small boards whose solutions spell out a truth table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import dist

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.solving import Yes, solve
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Clue, Position

Row = tuple[bool, ...]
"""A value for each port, inputs first. A mine is true."""

MAX_CELLS = 100_000
MAX_PORTS = 64


@dataclass(frozen=True, eq=False)
class Gadget:
    """A board, the hidden cells that are its ports, and the rows that it claims to allow."""

    name: str
    position: Position
    inputs: Mapping[str, Cell]
    outputs: Mapping[str, Cell]
    table: tuple[Row, ...]

    def __post_init__(self) -> None:
        rows, cols, _ = self.position.instance
        if max(rows, cols, rows * cols) > MAX_CELLS:
            raise InputError(f"a gadget may not pass the limit of {MAX_CELLS:,} cells")
        if len(self.ports) > MAX_PORTS:
            raise InputError(f"a gadget may not pass the limit of {MAX_PORTS} ports")
        self._validate_ports()
        self._validate_table()

    def _validate_ports(self) -> None:
        (rows, cols, clues), flags, safe, _ = self.position
        given, seen = [*(clue[:2] for clue in clues), *flags, *safe], set()
        for port, cell in self.ports.items():
            subject = f"the port {quoted(port)} at {show_cell(cell)}"
            if port in self.inputs and port in self.outputs:
                raise InputError(f"{quoted(port)} names both an input and an output")
            if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
                raise InputError(f"{subject} is off the board, which is {rows} x {cols}")
            if cell in given:
                raise InputError(f"{subject} is not a hidden cell")
            if cell in seen:
                raise InputError(f"{subject} is on the same cell as another port")
            seen.add(cell)

    def _validate_table(self) -> None:
        if not self.table:
            raise InputError("the table has no row")
        places: dict[Row, int] = {}
        for place, row in enumerate(self.table, 1):
            if len(row) != len(self.ports):
                needed = f"one value for each of the {len(self.ports)} ports"
                raise InputError(f"row {place} of the table needs {needed}, but has {len(row)}")
            if places.setdefault(row, place) != place:
                raise InputError(f"row {place} of the table repeats row {places[row]}")

    @property
    def ports(self) -> dict[str, Cell]:
        """The inputs and then the outputs: the columns of the table."""
        return {**self.inputs, **self.outputs}

    @property
    def clues(self) -> tuple[Clue, ...]:
        """The board's clues."""
        return self.position.instance.clues

    def holding(self, row: Row) -> Position:
        """The board with its ports, or only the first few, fixed at these values."""
        return fixing(self.position, dict(zip(self.ports.values(), row, strict=False)))

    @cached_property
    def solutions(self) -> dict[Row, frozenset[Cell]]:
        """The mines for each row that has a solution. `check_gadget` says if they are unique."""
        answers = ((row, solve(self.holding(row))) for row in self.table)
        return {row: frozenset(answer.mines) for row, answer in answers if isinstance(answer, Yes)}

    @cached_property
    def carriers(self) -> dict[Cell, tuple[int, bool]]:
        """The cells that follow a port: its column in the table, and the value that mines them.

        A cell that follows several ports, as along a wire, goes to the nearest.
        """
        carriers = {}
        for cell in sorted(set().union(*self.solutions.values())):
            mined = [cell in mines for mines in self.solutions.values()]
            followed = [
                (dist(cell, port), column, value)
                for column, port in enumerate(self.ports.values())
                for value in (True, False)
                if mined == [row[column] == value for row in self.solutions]
            ]
            if followed and not all(mined):
                carriers[cell] = min(followed)[1:]
        return carriers


def fixing(position: Position, values: Mapping[Cell, bool]) -> Position:
    """The position with a flag on each cell that is true, and each of the others safe."""
    flags = (*position.flags, *(cell for cell, mined in values.items() if mined))
    safe = (*position.safe, *(cell for cell, mined in values.items() if not mined))
    return position._replace(flags=flags, safe=safe)
