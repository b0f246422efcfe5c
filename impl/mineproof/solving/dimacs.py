"""A position as CNF, with the map from variables to cells, for an outside SAT solver."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mineproof.base.jsontext import decimal
from mineproof.errors import InputError
from mineproof.solving import far
from mineproof.solving.native import clauses
from mineproof.solving.system import System
from mineproof_certificates.form import defects
from mineproof_spec import Cell, Position

MOST_COUNTED = 50_000
"""A total over more cells than this would take tens of millions of clauses."""


@dataclass(frozen=True)
class Cnf:
    """Variable `v` says that `cells[v - 1]` is a mine. Later variables only count the total."""

    variables: int
    clauses: list[Sequence[int]]
    cells: list[Cell]
    system: System | None

    def text(self) -> str:
        """DIMACS, with a comment `c cell VARIABLE ROW COL` for each cell."""
        lines = [f"c cell {v} {decimal(r)} {decimal(c)}" for v, (r, c) in enumerate(self.cells, 1)]
        lines.append(f"p cnf {self.variables} {len(self.clauses)}")
        lines += [" ".join(map(str, (*clause, 0))) for clause in self.clauses]
        return "\n".join(lines) + "\n"

    def witness(self, true_variables: Iterable[int]) -> list[Cell]:
        """The mines of a model, with the far mines that the total needs. It is not checked."""
        mines = [self.cells[v - 1] for v in sorted(set(true_variables)) if 0 < v <= len(self.cells)]
        return mines if self.system is None else far.complete(self.system, mines)[0]


def to_cnf(position: Position) -> Cnf:
    """A formula that is satisfiable exactly when the position is well formed and has a solution."""
    if any(defects(position)):
        return Cnf(0, [()], [], None)
    system = System(position)
    near = system.near()
    variable = np.zeros(system.size, np.int64)
    variable[near] = np.arange(1, len(near) + 1)
    formula: list[Sequence[int]] = []
    for slots, count in zip(variable[system.slots].T.tolist(), system.counts.tolist(), strict=True):
        formula += clauses((list(filter(None, slots)), count))
    if (total := system.total_range()) is not None:
        formula += counting_clauses(len(near), max(total[0], 0), min(total[1], len(near)))
    last = max((abs(literal) for clause in formula for literal in clause), default=0)
    return Cnf(max(last, len(near)), formula, system.cells(near), system)


def counting_clauses(variables: int, low: int, high: int) -> list[Sequence[int]]:
    """Says that from `low` to `high` of the first variables are true."""
    from pysat.card import CardEnc, EncType

    if low > high:
        return [()]
    if variables > MOST_COUNTED:
        raise InputError(f"dimacs counts a total over at most {MOST_COUNTED:,} cells near clues")
    formula, last = [], variables
    for sign, most in (1, high), (-1, variables - low):
        if most < variables:
            literals = [sign * v for v in range(1, variables + 1)]
            encoded = CardEnc.atmost(literals, most, last, encoding=EncType.cardnetwrk)
            formula += encoded.clauses
            last = max(last, encoded.nv)
    return formula
