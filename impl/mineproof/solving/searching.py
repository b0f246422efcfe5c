"""Search by Minicard, which is fast but leaves no proof. It ignores the total.

One solver for a large board keeps undoing work that has nothing to do with its conflicts. A tile
at a time, the time grows in step with the board.
"""

import numpy as np

from mineproof.solving.clause_learning import learn_clauses
from mineproof.solving.guessing import guesses
from mineproof.solving.native import Minicard
from mineproof.solving.problem import Problem, Search, Work
from mineproof.solving.tiles import Tiling

TILE_ROWS = 400
MARGINS = (3, 8, 16, 32, 64)
"""A tile is solved with so many cells around it: more, if earlier choices are in the way."""

WORK_PER_ROW_TILED = 500
MOST_ROWS_UNGUESSED = 1000
WORK_PER_ROW_GUESSED = 40

ROWS_PER_TURN = 5000
MOST_PROPAGATIONS_PER_TURN = 300_000
SMALL_CORE = 8


def search_whole(problem: Problem) -> Search:
    """Tries all the rows at once. If they are many and hard, it starts from guesses."""
    rows = len(problem)
    with Minicard() as solver:
        yield from load(solver, problem)
        solved = yield from decide(solver, rows, [], 1 if rows > MOST_ROWS_UNGUESSED else np.inf)
        if solved is None:
            solved = yield from decide_from_guesses(solver, rows, (yield from guesses(problem)))
        if solved:
            return problem.mines(solver.model())
        return (yield from refute(problem, solver))


def decide_from_guesses(solver: Minicard, rows: int, literals: list[int]) -> Work[bool]:
    """Supposes the surer half of the literals, and ever fewer of them while that fails."""
    held = literals[: len(literals) // 2]
    while True:
        solved = yield from decide(
            solver, rows, held, WORK_PER_ROW_GUESSED * rows if held else np.inf
        )
        blamed = {abs(literal) for literal in solver.blamed()} if solved is False else set()
        if solved or (solved is False and not blamed):
            return solved
        kept = len(held) * (95 if blamed else 70) // 100
        held = [literal for literal in held[:kept] if abs(literal) not in blamed]
        yield rows


def sweep_tiles(problem: Problem) -> Search:
    """Solves tile after tile, keeping what earlier tiles chose. It gives up on a hard tile."""
    tiling = Tiling(problem)
    for tile in tiling.tiles(TILE_ROWS):
        for margin in MARGINS:
            part, held = tiling.cut_out(tile, margin)
            with Minicard() as solver:
                yield from load(solver, part)
                solved = yield from decide(solver, len(part), held, WORK_PER_ROW_TILED * len(part))
                if solved:
                    tiling.place(part, solver.model())
                    break
                if solved is None:
                    return None
                if not solver.blamed():
                    return (yield from refute(part, solver))
        else:
            return None
        tiling.solved[tile] = True
    return tiling.mined.nonzero()[0]


def load(solver: Minicard, problem: Problem) -> Work[None]:
    """Gives the solver the rows."""
    for start in range(0, len(problem), ROWS_PER_TURN):
        solver.add_rows(rows := problem.rows[start : start + ROWS_PER_TURN])
        yield 2 * len(rows)


def decide(solver: Minicard, rows: int, held: list[int], most: float = np.inf) -> Work[bool | None]:
    """Whether the rows can be met, or `None` after the `most` work. Each turn is longer."""
    turn, spent = 500 + 40 * rows, 0
    while spent < most:
        turn = min(turn, MOST_PROPAGATIONS_PER_TURN + 100 * rows)
        if (solved := solver.solve(assumptions=held, propagations=turn)) is not None:
            return solved
        spent += turn // 6
        yield turn // 6
        turn *= 2
    return None


def refute(problem: Problem, failed: Minicard) -> Search:
    """Proves that the problem has no solution, from few rows if it can: the proof is then short.

    It tries more and more of the rows around the cell that the solver's last conflicts were about.
    """
    row = (problem.members == failed.most_active(problem.variables)).any(axis=1).argmax()
    distances = np.square(problem.places.T - problem.places[:, row]).sum(axis=1)
    nearest, size = distances.argsort(kind="stable"), SMALL_CORE
    while 2 * size <= len(problem):
        core = problem.part(np.sort(nearest[:size]))
        with Minicard() as solver:
            yield from load(solver, core)
            if (yield from decide(solver, size, [], 100 * size)) is False:
                return (yield from learn_clauses(core))
        size *= 2
    return (yield from learn_clauses(problem))
