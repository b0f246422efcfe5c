"""Clause learning, whose learnt clauses become lemmas. It ignores the total."""

from bisect import bisect

import numpy as np

from mineproof.solving.merging import Merging, root_of
from mineproof.solving.native import Row
from mineproof.solving.problem import Clause, Lemma, Problem, Proof, Search, Work, clauses
from mineproof.solving.provers import Trace, working_prover
from mineproof.solving.unmerging import Unmerging

CONFLICTS_PER_TURN = 1000
PROPAGATIONS_PER_TURN = 1_000_000
ITEMS_PER_TURN = 2000

Given = dict[int, tuple[int, Clause]]
"""The given clauses that a refutation uses, by name, each after the place of its row."""


def learn_clauses(problem: Problem) -> Search:
    """Searches the rows as they are, so that a proof speaks of the clues directly."""
    found = yield from search(problem.rows)
    if isinstance(found, list):
        return problem.mines(found)
    # A hint at a given clause becomes a hint at its row, which forces at least as much.
    given, trace = found
    facts = {name: row for name, (row, _) in given.items()}
    return (yield from add_learnt(trace, facts, Proof(problem), None))


def merge_and_learn(problem: Problem, most_rows: float = np.inf) -> Search:
    """Merges equal and opposite cells, and searches what is left, unless that is too much."""
    merging = Merging(problem)
    yield from merging.merge()
    if len(merging) > most_rows:
        return None
    origins, rows, variables = merging.rows()
    found = yield from search(rows)
    if isinstance(found, list):
        values = np.zeros(len(merging.roots), np.int64)  # A root that no row holds is safe.
        values[variables[1 : len(found) + 1]] = np.array(found, np.int64) > 0
        return problem.cells.compress(root_of(merging.roots, values))
    given, trace = found
    unmerging = Unmerging(merging, variables.tolist(), Proof(problem))
    used = [(origins[row], rows[row], clause) for row, clause in given.values()]
    facts = dict(zip(given, (yield from unmerging.prove(used)), strict=True))
    return (yield from add_learnt(trace, facts, unmerging.proof, unmerging.literals()))


def search(rows: list[Row]) -> Work[list[int] | tuple[Given, Trace]]:
    """A model of the rows, or the reason why they have none."""
    for place, (literals, count) in enumerate(rows):
        if not 0 <= count <= len(literals):
            return {0: (place, ())}, Trace({0: 0}, [(1, (), [0])])
    formula: list[Clause] = []
    ends = []
    with working_prover()() as solver:
        for start in range(0, len(rows), ITEMS_PER_TURN):
            size = len(formula)
            for row in rows[start : start + ITEMS_PER_TURN]:
                formula += clauses(row)
                ends.append(len(formula))
            solver.add(formula[size:])
            yield len(formula) - size
        # A turn is kept to about so many propagations. At worst, each conflict visits every row.
        conflicts, spent = PROPAGATIONS_PER_TURN // (len(rows) + 1000) + 1, 0
        while (satisfiable := solver.solve(conflicts)) is None:
            turn, spent = solver.propagations() - spent, solver.propagations()
            yield turn // 3 + 10 * conflicts
            conflicts = min(
                conflicts * PROPAGATIONS_PER_TURN // (turn + 1) + 50, CONFLICTS_PER_TURN
            )
        if satisfiable:
            return solver.model()
        trace = yield from solver.trace()
    return {name: (bisect(ends, n), formula[n]) for name, n in trace.given.items()}, trace


def add_learnt(
    trace: Trace, facts: dict[int, int], proof: Proof, literals: dict[int, int] | None
) -> Work[Proof]:
    """Ends a proof with the learnt clauses, given the fact for each given one.

    `literals` turns the solver's literals into the problem's, if they differ.
    """
    for done, (name, clause, hints) in enumerate(trace.learnt, 1):
        if literals is not None:
            clause = list(map(literals.__getitem__, clause))
        facts[name] = proof.add(Lemma(clause, list(dict.fromkeys(map(facts.__getitem__, hints)))))
        if done % ITEMS_PER_TURN == 0:
            yield 0
    return proof
