"""Branch and cut on the linear relaxation. It finds counting arguments, and handles the total."""

import numpy as np

from mineproof.solving.cuts import gomory_cuts
from mineproof.solving.problem import Lemma, Problem, Proof, Search
from mineproof.solving.relaxation import Relaxation, is_fractional

ROUNDS_OF_CUTS = 20


def branch_and_cut(problem: Problem, cost: int = 0) -> Search:
    """Cuts, then branches. With a `cost` of 1 it leans to few mines, and with -1 to many."""
    relaxation, proof = Relaxation(problem, cost), Proof(problem)
    for _ in range(ROUNDS_OF_CUTS):
        point = yield from relaxation.solve()
        if point is None or not (cuts := (yield from gomory_cuts(relaxation, point, proof))):
            break
        if any(cut.low > cut.high for cut in cuts):
            return proof.conclude(next(cut.fact for cut in cuts if cut.low > cut.high))
        relaxation.add(cuts)
    return (yield from branch(problem, relaxation, proof))


def branch(problem: Problem, relaxation: Relaxation, proof: Proof) -> Search:
    """Searches depth first. Each dead end proves a clause against the choices to blame."""
    first_tries: dict[int, tuple[int, set[int]]] = {}
    """For a variable on its second value, the fact and the clause that ruled out the first."""
    while True:
        point = yield from relaxation.solve()
        if point is not None:
            if not is_fractional(point).any():
                return problem.cells[1:][point > 0.5]
            variable = int(np.abs(point - 0.5).argmin()) + 1
            relaxation.fix(variable, round(point[variable - 1]))
            continue
        if (found := relaxation.contradiction()) is None:
            return None
        hint, blamed = found
        clause = {-v if relaxation.fixed[v] else v for v in blamed}
        fact = proof.add(Lemma(sorted(clause), [hint]))
        while clause:
            variable, value = next(reversed(relaxation.fixed.items()))
            literal = -variable if value else variable
            relaxation.free(variable)
            first_try = first_tries.pop(variable, None)
            if literal in clause and first_try is None:
                first_tries[variable] = fact, clause
                relaxation.fix(variable, 1 - value)
                break
            if literal in clause and first_try is not None:
                clause = (clause | first_try[1]) - {variable, -variable}
                fact = proof.add(Lemma(sorted(clause), [first_try[0], fact]))
        else:
            return proof
