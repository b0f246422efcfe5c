"""Writes a proof about the problem as a refutation of the board."""

from mineproof.base.deadline import Deadline
from mineproof.solving.answers import Certificate
from mineproof.solving.problem import DENIAL, Lemma, Proof
from mineproof.solving.propagation import Propagation


def conflict_refutation(propagation: Propagation, conflict: int) -> Certificate:
    """The refutation of a board on which propagation alone breaks an equation."""
    chain = [*propagation.reasons([conflict]), conflict]
    return {"cells": [], "steps": [{"clause": [], "by": [equation + 1 for equation in chain]}]}


def refutation(propagation: Propagation, proof: Proof, deadline: Deadline) -> Certificate:
    """Keeps the lemmas that the conclusion needs, and renumbers their facts and cells."""
    total = proof.total_fact
    needed = {total + len(proof.lemmas)}
    kept: list[tuple[int, Lemma]] = []
    for fact, lemma in reversed(list(enumerate(proof.lemmas, total + 1))):
        if fact in needed:
            deadline.check()
            for hint in lemma.hints:
                if isinstance(hint, int):
                    needed.add(hint)
                else:
                    needed.update(dict(hint))
            kept.append((fact, lemma))
    kept.reverse()

    equations, given = proof.equations.tolist(), len(propagation.system.counts)
    rows = [row for row in needed if 0 <= row < total]
    number = {DENIAL: 0, total: given + 1} | {row: equations[row] + 1 for row in rows}
    first = given + (1 if propagation.problem.total is None else 2)
    number |= {fact: first + place for place, (fact, _) in enumerate(kept)}

    variables = sorted({abs(variable) for _, lemma in kept for variable in lemma.variables})
    cell = {v: n for n, v in enumerate(variables, 1)} | {-v: -n for n, v in enumerate(variables, 1)}
    cells = propagation.system.cells(proof.cells[variables])
    settle = propagation.reasons([equations[row] for row in rows], everything=total in needed)
    steps = []
    for _, lemma in kept:
        deadline.check()
        steps.append(step(lemma, cell, number))
    return {
        "cells": [list(place) for place in cells],
        "settle": [equation + 1 for equation in settle],
        "steps": steps,
    }


def step(lemma: Lemma, cell: dict[int, int], number: dict[int, int]) -> Certificate:
    """A lemma in the certificate's numbering."""
    by = [
        number[hint] if isinstance(hint, int) else [[number[fact], times] for fact, times in hint]
        for hint in lemma.hints
    ]
    cells = [cell[variable] for variable in lemma.variables]
    if lemma.bound is None:
        return {"clause": cells, "by": by}
    terms = [list(term) for term in zip(cells, lemma.weights, strict=True)]
    return {"sum": terms, "at_least": lemma.bound, "by": by}
