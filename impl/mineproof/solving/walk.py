"""Walks from a solution of the clues to one that also meets the total, a tile at a time."""

from itertools import product

import numpy as np

from mineproof.solving.native import Minicard
from mineproof.solving.problem import Mines, Problem, Search
from mineproof.solving.searching import load
from mineproof.solving.tiles import Tiling

TILE_ROWS = (20, 70, 250, 1000)
"""Larger tiles are tried when smaller ones stop helping."""
MARGINS = (0, 1, 2, 3)
CONFLICTS = 200


def walk_to_total(problem: Problem, start: Mines) -> Search:
    """Solves tiles again, each with its count of mines moved towards the total."""
    tiling, count = Tiling(problem), len(start)
    tiling.mined[start] = tiling.solved[:] = True
    for rows, margin in product(TILE_ROWS, MARGINS):
        for tile in tiling.tiles(rows):
            part, held = tiling.cut_out(tile, margin)
            inside = int(np.count_nonzero(tiling.mined[part.cells]))
            outside, variables = count - inside, range(1, part.variables + 1)
            with Minicard() as solver:
                yield from load(solver, part)
                while short := problem.shortfall(count):
                    # Each range narrows the last, so one solver serves the whole tile.
                    solver.add_range(
                        variables, *sorted((inside + short // abs(short), inside + short))
                    )
                    before, moved = solver.propagations(), solver.solve(CONFLICTS, held)
                    yield 50 + (solver.propagations() - before) // 3
                    if not moved:
                        break
                    tiling.place(part, solver.model())
                    inside = int(np.count_nonzero(tiling.mined[part.cells]))
                    count = outside + inside
                else:
                    return tiling.mined.nonzero()[0]
    return None
