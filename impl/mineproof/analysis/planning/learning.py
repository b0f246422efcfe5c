"""Has a SAT solver prove that some clues decide a cell, and turns its reasoning into steps."""

from itertools import chain, count

from mineproof.analysis.constraints import Clues
from mineproof.base.deadline import Deadline
from mineproof.solving.clause_learning import search


def implying(
    literal: int, clues: Clues, first_step: int, deadline: Deadline
) -> list[tuple[list[int], list[int]]] | None:
    """Clauses with their hints, of which the last is the literal; or `None` if it may be false.

    The solver refutes the clues with the literal denied. Adding the literal to each clause that it
    learnt makes that clause follow from the clues alone.
    """
    cells = list(dict.fromkeys(chain.from_iterable(cells for _, cells in clues.values())))
    variables = dict(zip(cells, count(1)))
    rows = [([variables[cell] for cell in around], need) for need, around in clues.values()]
    work = search([*rows, ([variables[abs(literal)]], int(literal < 0))])
    try:
        while True:
            next(work)
            deadline.check("proving the certain cells")
    except StopIteration as stop:
        if isinstance(stop.value, list):
            return None
        given, trace = stop.value
    keys = list(clues)
    hints = {name: keys[row] for name, (row, _) in given.items() if row < len(rows)}
    clauses: list[tuple[list[int], list[int]]] = []
    for name, learnt, cited in trace.learnt:
        literals = [cells[v - 1] if v > 0 else -cells[-v - 1] for v in learnt]
        # A clause that the denial of the literal satisfies is of no use to a later step.
        if -literal not in literals:
            own = list(dict.fromkeys(hints[other] for other in cited if other in hints))
            hints[name] = -1 - first_step - len(clauses)
            clauses.append((list(dict.fromkeys([literal, *literals])), own))
    return clauses
