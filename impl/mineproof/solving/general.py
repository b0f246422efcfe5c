"""Decides any board: by propagation first, and then by races between the methods of search.

Delays and limits are in units of work, each of which is about a microsecond.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from mineproof.base.deadline import Deadline
from mineproof.errors import InternalFault
from mineproof.solving import far
from mineproof.solving.answers import Certificate
from mineproof.solving.branching import branch_and_cut
from mineproof.solving.certify import conflict_refutation, refutation
from mineproof.solving.clause_learning import learn_clauses, merge_and_learn
from mineproof.solving.parity import modular_argument
from mineproof.solving.problem import Mines, Outcome, Problem, Proof
from mineproof.solving.propagation import Propagation
from mineproof.solving.race import Runner, race
from mineproof.solving.searching import search_whole, sweep_tiles
from mineproof.solving.system import System
from mineproof.solving.walk import walk_to_total
from mineproof_spec import Cell, Position

MOST_ROWS_UNMERGED = 100
"""Up to here merging does not pay, and a proof without it is easier to read."""
MOST_ROWS_UNTILED = 1000
MOST_ROWS_IN_PROCESS, MOST_MERGED_ROWS_IN_PROCESS = 15_000, 100_000
"""With more, one call into a native solver can outlast a time limit, or a user's patience."""


def decide(position: Position, deadline: Deadline) -> tuple[list[Cell], int] | Certificate:
    """The mines of a well-formed position, listed and counted, or a refutation."""
    system = System(position)
    propagation = Propagation(system, deadline)
    if propagation.conflict is not None:
        return conflict_refutation(propagation, propagation.conflict)
    outcome = search(propagation.problem, deadline)
    if isinstance(outcome, Proof):
        return refutation(propagation, outcome, deadline)
    return far.complete(system, system.cells(np.sort(np.append(propagation.mines(), outcome))))


def search(problem: Problem, deadline: Deadline) -> Outcome:
    """Meets the clues first, and then the total."""
    if problem.shortfall(0) < 0 or problem.shortfall(problem.variables) > 0:
        return Proof(problem).conclude(len(problem))
    outcome = race(deadline, *quick(problem))
    if outcome is None:
        outcome = race_to_the_end(thorough, problem, deadline)
    if not isinstance(outcome, Proof) and problem.shortfall(len(outcome)):
        outcome = race_to_the_end(partial(for_the_total, mines=outcome), problem, deadline)
    return outcome


def quick(problem: Problem) -> list[Runner]:
    """What settles nearly every large board, in short turns however large it is."""
    rows = len(problem)
    if is_wires(problem):
        merging = merge_and_learn(problem, MOST_MERGED_ROWS_IN_PROCESS)
        return [Runner("learning clauses", merging, limit=300 * rows)]
    if rows <= MOST_ROWS_UNTILED or is_rigid(problem):
        return []
    return [Runner("searching tile by tile", sweep_tiles(problem))]


def thorough(problem: Problem) -> list[Runner]:
    """Plain search, and three kinds of argument, each by far the shortest on some boards."""
    rows = len(problem)
    learn = merge_and_learn if rows > MOST_ROWS_UNMERGED else learn_clauses
    # A cell that lies in one row alone keeps that row out of every parity argument.
    parity_first = lone_cells(problem) == 0
    runners = [
        Runner("trying parity", modular_argument(problem, 2), 0 if parity_first else 60 * rows),
        Runner("weighing clues", branch_and_cut(problem), 2000 + 150 * rows),
    ]
    if is_wires(problem):
        return [Runner("learning clauses", learn(problem)), *runners]
    return [
        *runners,
        Runner("searching", search_whole(problem), 3 * rows if parity_first else 0),
        Runner("learning clauses", learn(problem), 5000 + 150 * rows),
    ]


def for_the_total(problem: Problem, mines: Mines) -> list[Runner]:
    """The mines meet the clues, but are too many or too few."""
    cost = 1 if problem.shortfall(len(mines)) < 0 else -1
    return [
        Runner("weighing clues against the total", branch_and_cut(problem, cost)),
        Runner("moving towards the total", walk_to_total(problem, mines), 10_000),
        *(Runner("trying parity", modular_argument(problem, prime), 20_000) for prime in (2, 3, 5)),
    ]


def race_to_the_end(
    runners: Callable[[Problem], list[Runner]], problem: Problem, deadline: Deadline
) -> Outcome:
    """The outcome of a race that must have one. A large one runs where it can be killed."""
    if len(problem) > MOST_ROWS_IN_PROCESS:
        from mineproof.base.child import in_child

        # What the problem has cached is quicker to work out again than to send.
        return in_child(partial(finish, runners, replace(problem)), deadline)
    return finish(runners, problem, deadline)


def finish(
    runners: Callable[[Problem], list[Runner]], problem: Problem, deadline: Deadline
) -> Outcome:
    """The same, in this process."""
    if (outcome := race(deadline, *runners(problem))) is None:
        raise InternalFault("every method stopped without an answer")
    return outcome


def lone_cells(problem: Problem) -> int:
    """How many cells lie in one row alone. In a puzzle, a quarter do."""
    return int(np.count_nonzero(np.bincount(problem.members.ravel())[1:] == 1))


def is_rigid(problem: Problem) -> bool:
    """Whether it has so little slack that a choice in one tile decides cells far beyond it."""
    variables = problem.variables
    return len(problem) > 0.45 * variables and lone_cells(problem) < 0.05 * variables


def is_wires(problem: Problem) -> bool:
    """Whether it is large and has a row for each variable, as a circuit does. A puzzle has half."""
    return len(problem) > max(MOST_ROWS_UNMERGED, 0.8 * problem.variables)
