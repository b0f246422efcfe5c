"""A position as CNF, with the map from variables to cells, for an outside SAT solver."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, count, product

import numpy as np

from mineproof.base.jsontext import decimal
from mineproof.solving import far
from mineproof.solving.problem import Clause, as_rows, clauses
from mineproof.solving.system import System
from mineproof_certificates.form import defects
from mineproof_spec import Cell, Position

MOST_SORTED = 1000
"""A sorting network grows faster than its input, so a total over more cells is added up."""


@dataclass(frozen=True)
class Cnf:
    """Variable `v` says that `cells[v - 1]` is a mine. Later variables only count the total."""

    variables: int
    clauses: list[Clause]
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
    formula: list[Clause] = []
    for row in as_rows(variable[system.slots].T, system.counts):
        formula += clauses(row)
    if (total := system.total_range()) is not None:
        formula += counting_clauses(len(near), max(total[0], 0), min(total[1], len(near)))
    last = max((abs(literal) for clause in formula for literal in clause), default=0)
    return Cnf(max(last, len(near)), formula, system.cells(near), system)


def counting_clauses(variables: int, low: int, high: int) -> list[Clause]:
    """Says that from `low` to `high` of the first variables are true."""
    if low > high:
        return [()]
    if (low, high) == (0, variables):
        return []
    return (sorting_network if variables <= MOST_SORTED else adders)(variables, low, high)


def sorting_network(variables: int, low: int, high: int) -> list[Clause]:
    """The count in unary, which a solver propagates well."""
    from pysat.card import CardEnc, EncType

    formula, last = [], variables
    for sign, most in (1, high), (-1, variables - low):
        if most < variables:
            literals = [sign * v for v in range(1, variables + 1)]
            encoded = CardEnc.atmost(literals, most, last, encoding=EncType.cardnetwrk)
            formula += encoded.clauses
            last = max(last, encoded.nv)
    return formula


def adders(variables: int, low: int, high: int) -> list[Clause]:
    """The count in binary, which takes some 14 clauses for each variable."""
    formula: list[Clause] = []
    fresh, digits = count(variables + 1), []
    column = deque(range(1, variables + 1))
    while column:
        carries: deque[int] = deque()
        while len(column) > 1:
            bits = [column.popleft() for _ in range(min(len(column), 3))]
            column.append(next(fresh))
            carries.append(next(fresh))
            formula += adder(bits, column[-1], carries[-1])
        digits.append(column[0])
        column = carries
    # Where a digit is 0 in `high` it is 0 in the count, unless a higher one is already less. The
    # same holds of the digits' negations and the complement of `low`.
    for sign, most in (1, high), (-1, ~low):
        for place, digit in enumerate(digits):
            if not most >> place & 1:
                higher = (digits[n] for n in range(place + 1, len(digits)) if most >> n & 1)
                formula.append([-sign * each for each in (digit, *higher)])
    return formula


def adder(bits: list[int], odd: int, carry: int) -> Iterator[Clause]:
    """Says that two or three bits add up to `odd + 2 * carry`."""
    for literals in product(*((bit, -bit) for bit in bits)):
        yield *literals, odd if sum(literal < 0 for literal in literals) % 2 else -odd
    yield from ((-one, -other, carry) for one, other in combinations(bits, 2))
    yield from ((*rest, -carry) for rest in combinations(bits, len(bits) - 1))
