"""The default engine: the cheapest methods first, and then the rest in a race."""

import numpy as np

from mineproof.base.deadline import Deadline
from mineproof.errors import InternalFault
from mineproof.solving import far
from mineproof.solving.answers import Certificate
from mineproof.solving.branching import branch_and_cut
from mineproof.solving.certify import conflict_refutation, refutation
from mineproof.solving.clause_learning import learn_clauses
from mineproof.solving.parity import modular_argument
from mineproof.solving.problem import Model, Outcome, Problem, Proof
from mineproof.solving.propagation import Propagation
from mineproof.solving.race import Runner, race
from mineproof.solving.system import System
from mineproof.solving.tiles import search_whole, sweep_tiles
from mineproof.solving.walk import walk_to_total
from mineproof_spec import Cell, Position

MOST_ROWS_AT_ONCE = 1000
SECONDS_PER_ROW = 100e-6
"""About what clause learning needs, on the boards that suit it."""


def decide(position: Position, deadline: Deadline) -> tuple[list[Cell], int] | Certificate:
    """The mines of a well-formed position, listed and counted, or a refutation."""
    system = System(position)
    propagation = Propagation(system, deadline)
    if propagation.conflict is not None:
        return conflict_refutation(propagation, propagation.conflict)
    outcome = search(propagation.problem, deadline)
    if isinstance(outcome, Proof):
        return refutation(propagation, outcome)
    found = propagation.cells[[variable - 1 for variable in outcome]]
    return far.complete(system, system.cells(np.append(propagation.mines(), found)))


def search(problem: Problem, deadline: Deadline) -> Outcome:
    """Meets the clues first, and then the total."""
    if problem.shortfall(0) < 0 or problem.shortfall(problem.variables) > 0:
        return Proof(problem).conclude(problem.total_fact)
    outcome = race(deadline, *quick(problem))
    if outcome is None:
        outcome = race(deadline, *thorough(problem))
    if isinstance(outcome, set) and problem.shortfall(len(outcome)):
        outcome = race(deadline, *for_the_total(problem, outcome))
    if outcome is None:
        raise InternalFault("every method stopped without an answer")
    return outcome


def quick(problem: Problem) -> list[Runner]:
    """What settles nearly every board. Tiles cannot see along wires, so those skip it."""
    if len(problem.rows) <= MOST_ROWS_AT_ONCE:
        return [Runner("searching", search_whole(problem))]
    return [] if is_wires(problem) else [Runner("searching tile by tile", sweep_tiles(problem))]


def thorough(problem: Problem) -> list[Runner]:
    """Three kinds of argument, each exponentially shorter than the others on some boards."""
    head_start = SECONDS_PER_ROW * len(problem.rows)
    return [
        Runner("trying parity", modular_argument(problem, 2), head_start * is_wires(problem)),
        Runner("learning clauses", learn_clauses(problem)),
        Runner("weighing clues", branch_and_cut(problem), head_start),
    ]


def for_the_total(problem: Problem, mines: Model) -> list[Runner]:
    """The mines meet the clues, but are too many or too few."""
    cost = 1 if problem.shortfall(len(mines)) < 0 else -1
    return [
        Runner("weighing clues against the total", branch_and_cut(problem, cost)),
        Runner("moving towards the total", walk_to_total(problem, mines), 0.01),
        *(Runner("trying parity", modular_argument(problem, prime), 0.02) for prime in (2, 3, 5)),
    ]


def is_wires(problem: Problem) -> bool:
    """Whether rows are as short as in a circuit: puzzles have five variables a row, wires two."""
    return sum(len(variables) for variables, _ in problem.rows) < 3.5 * len(problem.rows)
