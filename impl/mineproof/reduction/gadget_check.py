"""Checks that a gadget has exactly one solution for each row of its table, and no other.

No solution is missed, because no search is sampled: each question goes to `solve`, whose YES and
NO are certified, or to `infer`, which settles every cell.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from mineproof.analysis import infer
from mineproof.base.deadline import Deadline, OutOfTime, Progress
from mineproof.base.terminal import printable
from mineproof.errors import InternalFault
from mineproof.formats.drawing import draw
from mineproof.reduction.gadget import Gadget, Row, fixing
from mineproof.solving import No, Unknown, Yes, solve
from mineproof.solving.explanation import explain_no
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position
from mineproof_spec.game import hidden_cells
from mineproof_spec.instance import near_cells


@dataclass(frozen=True)
class Flaw:
    """A counterexample to a gadget's table."""

    kind: Literal["missing", "forbidden", "ambiguous", "free"]
    """A row with no solution, a solution with no row, or two solutions with one row.

    The last is `free` when only cells that touch no clue are at fault.
    """
    row: Row
    words: str
    position: Position
    solutions: tuple[tuple[Cell, ...], ...]
    cells: tuple[Cell, ...]
    """Where to look: the clues in conflict, the ports, or where the two solutions differ."""

    def text(self) -> str:
        """The words, and the board drawn with each solution."""
        # `draw` crops to its focus, which a conflict can bear but a whole solution cannot.
        pictures = [draw(self.position, mines=mines, solved=True) for mines in self.solutions]
        return "\n\n".join([self.words, *(pictures or [draw(self.position, focus=self.cells)])])


class GaveUp(Exception):
    """One of the questions went unanswered, so the gadget is neither right nor wrong."""


def check_gadget(
    gadget: Gadget,
    timeout: float | None = None,
    *,
    ignore_free: bool = False,
    progress: Progress | None = None,
) -> Flaw | Unknown | None:
    """The first flaw, or `None` if the gadget is right.

    With `ignore_free`, solutions that differ only on cells that touch no clue count as one.
    """
    examiner = Examiner(gadget, Deadline(timeout, progress))
    try:
        return next(examiner.flaws(ignore_free), None)
    except OutOfTime:
        return Unknown(f"no verdict within {timeout:g} s")
    except GaveUp as why:
        return Unknown(str(why))


def row_in_words(gadget: Gadget, row: Row) -> str:
    """Such as `a=0 b=1 out=1`."""
    values = (f"{port}={value:d}" for port, value in zip(gadget.ports, row, strict=True))
    return printable(" ".join(values)) or "without ports"


class Examiner:
    """Puts the questions, within one deadline."""

    def __init__(self, gadget: Gadget, deadline: Deadline) -> None:
        self.gadget, self.deadline = gadget, deadline

    def flaws(self, ignore_free: bool) -> Iterator[Flaw]:
        """Flaws in the logic come first, since they matter more than a spare solution."""
        for start in _forbidden_starts(self.gadget.table):
            answer = self._solve(self.gadget.holding(start))
            if isinstance(answer, Yes):
                yield self._forbidden(answer)
        found: dict[Row, Yes] = {}
        for row in self.gadget.table:
            answer = self._solve(self.gadget.holding(row))
            if isinstance(answer, No):
                yield self._missing(row, answer)
            else:
                found[row] = answer

        near = set(near_cells(self.gadget.position.instance))
        unsettled = {row: self._unsettled(row) for row in found}
        for row, cells in unsettled.items():
            for cell in filter(near.__contains__, cells):
                yield self._second(row, found[row], cell, free=False)
        for row, cells in unsettled.items():
            if cells and not ignore_free:
                yield self._second(row, found[row], cells[0], free=True)

    def _missing(self, row: Row, no: No) -> Flaw:
        position = self.gadget.holding(row)
        ports = {cell: f"port {name}" for name, cell in self.gadget.ports.items()}
        why, cells = explain_no(position, no, ports)
        key = "A port is drawn as F for 1, and S for 0."
        words = f"The row {row_in_words(self.gadget, row)} has no solution. {why} {key}"
        return Flaw("missing", row, words, position, (), tuple(cells))

    def _forbidden(self, yes: Yes) -> Flaw:
        ports = tuple(self.gadget.ports.values())
        row = tuple(cell in yes.mines for cell in ports)
        words = f"A solution has {row_in_words(self.gadget, row)}, which is not in the table."
        return Flaw("forbidden", row, words, self.gadget.position, (yes.mines,), ports)

    def _second(self, row: Row, first: Yes, cell: Cell, *, free: bool) -> Flaw:
        second = self._solve(fixing(self.gadget.holding(row), {cell: cell not in first.mines}))
        if isinstance(second, No):
            raise InternalFault(f"{show_cell(cell)} is forced, though inference left it open")
        words = (
            f"The row {row_in_words(self.gadget, row)} has more than one solution: "
            f"{show_cell(cell)} {'touches no clue, and ' * free}may be a mine or safe."
        )
        differing = tuple(sorted(set(first.mines).symmetric_difference(second.mines)))
        kind: Literal["free", "ambiguous"] = "free" if free else "ambiguous"
        return Flaw(kind, row, words, self.gadget.position, (first.mines, second.mines), differing)

    def _unsettled(self, row: Row) -> list[Cell]:
        """The cells that are mines in some of the row's solutions, but not in all."""
        position = self.gadget.holding(row)
        self.deadline.check("looking for a second solution")
        inference = infer(position, timeout=self.deadline.remaining())
        if isinstance(inference, No):
            raise InternalFault("inference found no solution of a board that has one")
        if isinstance(inference, Unknown):
            self.deadline.check()
            raise GaveUp(inference.why)
        return sorted(set(hidden_cells(position)).difference(inference.safe, inference.mines))

    def _solve(self, position: Position) -> Yes | No:
        self.deadline.check("trying the rows")
        answer = solve(position, timeout=self.deadline.remaining())
        if isinstance(answer, Unknown):
            self.deadline.check()
            raise GaveUp(answer.why)
        return answer


def _forbidden_starts(table: tuple[Row, ...]) -> list[Row]:
    """The shortest starts that no row of the table has. Every other row begins with one."""
    starts = {row[:length] for row in table for length in range(1, len(row) + 1)}
    return sorted({(*start[:-1], not start[-1]) for start in starts} - starts)
