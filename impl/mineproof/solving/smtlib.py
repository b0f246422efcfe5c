"""A position as SMT-LIB text: a 0 or 1 for each cell that matters, and a sum for each clue.

It shares no code with the `auto` engine, so that each is a check on the other.
`proofs_notes/encoding.md` argues that it is sound and complete.
"""

from collections.abc import Iterable
from typing import NamedTuple

from mineproof.base.deadline import Deadline
from mineproof.base.jsontext import decimal
from mineproof_certificates.form import defects
from mineproof_spec import Cell, Position


class Encoding(NamedTuple):
    """Declarations and assertions, and the cell behind each name."""

    commands: list[str]
    cells: dict[str, Cell]


def clue_cells(rows: int, cols: int, r: int, c: int) -> list[Cell]:
    """The cells whose mines a clue at `(r, c)` counts."""
    return [
        (a, b)
        for a in (r - 1, r, r + 1)
        for b in (c - 1, c, c + 1)
        if 0 <= a < rows and 0 <= b < cols and (a, b) != (r, c)
    ]


def name(cell: Cell) -> str:
    """The integer that is 1 when a cell is a mine."""
    return f"m_{decimal(cell[0])}_{decimal(cell[1])}"


def mines_among(names: Iterable[str]) -> str:
    """The term that counts them. SMT-LIB's `+` needs two arguments."""
    terms = list(names) or ["0"]
    return terms[0] if len(terms) == 1 else f"(+ {' '.join(terms)})"


def encode(position: Position, deadline: Deadline) -> Encoding:
    """Constraints that can be met exactly when the position is well formed and has a solution."""
    if any(defects(position)):
        return Encoding(["(assert false) ; ill formed"], {})
    rows, cols, clues = position.instance
    shown = {name((r, c)) for r, c, _ in clues}
    cells: dict[str, Cell] = {}
    claims = []

    def require(count: int, among: list[Cell]) -> None:
        deadline.check("encoding for Z3")
        unshown = {each: cell for cell in among if (each := name(cell)) not in shown}
        cells.update(unshown)
        claims.append(f"(= {mines_among(unshown)} {count})")

    for r, c, count in clues:
        require(count, clue_cells(rows, cols, r, c))
    for flag in position.flags:
        require(1, [flag])
    for cell in position.safe:
        require(0, [cell])
    if position.total is not None:
        far, near = rows * cols - len(shown) - len(cells), mines_among(cells)
        claims.append(f"(<= {near} {decimal(position.total)})")
        claims.append(f"(>= {near} {decimal(max(position.total - far, 0))})")
    declarations = [f"(declare-const {each} Int) (assert (<= 0 {each} 1))" for each in cells]
    return Encoding([*declarations, *(f"(assert {claim})" for claim in claims)], cells)


def to_smt2(position: Position) -> str:
    """A script for any SMT solver, which answers `sat` for YES and `unsat` for NO."""
    preamble = ["; m_ROW_COL is 1 when that cell is a mine", "(set-logic QF_LIA)"]
    return "\n".join([*preamble, *encode(position, Deadline()).commands, "(check-sat)", ""])
