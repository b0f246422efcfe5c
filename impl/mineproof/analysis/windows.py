"""Asks a SAT solver which cells can vary, one window of the board at a time.

A window is asked in two ways. With the cells outside it left *free*, a cell that cannot vary is
certain on the whole board. With them *held* at a known solution, a cell that can vary is
uncertain on the whole board. Either way a question costs the size of the window, not the board's.
"""

from collections.abc import Iterator, Set
from itertools import chain
from typing import NamedTuple

from mineproof.analysis.constraints import Clues, Constraints, Contradiction, offsets
from mineproof.analysis.frontier import Frontier
from mineproof.base.deadline import Deadline
from mineproof.solving.native import Minicard

CONFLICTS = 1000
"""What one question may cost. One that needs more is left for a stronger method."""

FREE_SIDE = 24
HELD_SIDES = 12, 30


class Sum(NamedTuple):
    """From `least` to `most` of the cells are mines."""

    cells: list[int]
    least: int
    most: int


class Window(NamedTuple):
    cells: list[int]
    clues: list[int]
    """Every clue that touches one of the cells."""


class Findings(NamedTuple):
    fixed: dict[int, bool]
    """The cells that cannot vary, and whether each is a mine."""
    varied: set[int]


def windows(clues: Clues, stride: int, side: int, deadline: Deadline) -> Iterator[Window]:
    """Squares that cover the cells of some clues, and overlap by a third."""
    step = side - side // 3
    squares: dict[tuple[int, int], list[int]] = {}
    for index, key in enumerate(clues):
        if not index % 4096:
            deadline.check()
        row, col = divmod(key - stride - 1, stride)
        for down in range(max(row - side + step, 0) // step, max(row, 0) // step + 1):
            for across in range(max(col - side + step, 0) // step, col // step + 1):
                squares.setdefault((down, across), []).append(key)
    steps = offsets(stride)
    for inner in squares.values():
        cells = {cell for key in inner for cell in clues[key].cells}
        around = {cell + step for cell in cells for step in steps}
        yield Window(sorted(cells), sorted(key for key in around if key in clues))


def examine_free(clues: Clues, window: Window, deadline: Deadline) -> dict[int, bool]:
    """The cells that the clues of a window decide, and whether each is a mine. It may miss some.

    The window may have been made before some of its cells were settled.
    """
    constraints = [clues[key] for key in window.clues if key in clues]
    inside = {cell for _, cells in constraints for cell in cells}.intersection(window.cells)
    sums = []
    for need, cells in constraints:
        within = [cell for cell in cells if cell in inside]
        sums.append(Sum(within, need - len(cells) + len(within), need))
    return examine(sorted(inside), sums, None, inside, deadline).fixed


def examine_held(
    frontier: Frontier, window: Window, mines: Set[int], asked: Set[int], deadline: Deadline
) -> Findings:
    """Examines a window with the rest of the frontier held at `mines`, which is a solution."""
    inside = set(window.cells)
    sums = []
    for key in window.clues:
        cells = [cell for cell in frontier.clues[key].cells if cell in inside]
        need = sum(cell in mines for cell in cells)
        sums.append(Sum(cells, need, need))
    if frontier.left is not None:
        most = frontier.left - len(mines) + len(inside & mines)
        sums.append(Sum(window.cells, most - frontier.far, most))
    return examine(window.cells, sums, mines, asked, deadline)


def another_placing(
    constraints: Constraints, placing: dict[int, bool], same_total: bool, deadline: Deadline
) -> set[int]:
    """Some cells that can all be changed in a solution; or none, if none are easy to find.

    It tries small windows first, so that the two solutions are much alike.
    """
    clues, stride = constraints.clues, constraints.stride
    small = chain.from_iterable(windows(clues, stride, side, deadline) for side in HELD_SIDES)
    for cells, keys in chain(small, [Window(list(placing), list(clues))]):
        deadline.check("looking for a second solution")
        variables = {cell: variable for variable, cell in enumerate(cells, 1)}
        held = [variable if placing[cell] else -variable for cell, variable in variables.items()]
        with Minicard() as solver:
            solver.add_range(held, 0, len(held) - 1)
            for members in [clues[key].cells for key in keys] + ([cells] if same_total else []):
                inside = [cell for cell in members if cell in variables]
                mines = sum(map(placing.__getitem__, inside))
                solver.add_range([variables[cell] for cell in inside], mines, mines)
            if cells and solver.solve(CONFLICTS):
                return {cells[abs(literal) - 1] for literal in set(solver.model()).difference(held)}
    return set()


def examine(
    cells: list[int], sums: list[Sum], mines: Set[int] | None, asked: Set[int], deadline: Deadline
) -> Findings:
    """Tries to change each asked cell of a solution, which it finds itself if `mines` is `None`."""
    findings = Findings({}, set())
    variables = {cell: variable for variable, cell in enumerate(cells, 1)}
    if not cells:
        return findings
    with Minicard() as solver:
        # The first range always holds. It declares the variables that no clue mentions.
        for members, least, most in Sum(cells, 0, len(cells)), *sums:
            deadline.check()
            solver.add_range([variables[cell] for cell in members], least, most)
        held = [] if mines is None else [v if c in mines else -v for c, v in variables.items()]
        if (found := solver.solve(CONFLICTS, held)) is None:
            return findings
        if not found:
            raise Contradiction
        first = solver.model()
        for cell, literal in zip(cells, first, strict=True):
            if cell in findings.varied or cell not in asked:
                continue
            deadline.check()
            if found := solver.solve(CONFLICTS, [-literal]):
                changed = set(solver.model()).difference(first)
                findings.varied.update([cells[abs(other) - 1] for other in changed])
            elif found is not None:
                findings.fixed[cell] = literal > 0
                solver.add_range([literal], 1, 1)
            else:
                # The solver starts from the values it last tried, so lead it back to a solution.
                solver.solve(CONFLICTS, first)
    return findings
