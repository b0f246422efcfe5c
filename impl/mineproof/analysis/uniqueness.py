"""Decides whether a board has exactly one solution: by a second one, or by a count of 1."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from mineproof.analysis import checked, limits
from mineproof.analysis.certified import WatchedAllowance, certifying
from mineproof.analysis.planning.pieces import Use
from mineproof.analysis.planning.planner import Planned
from mineproof.analysis.planning.writing import PlanWriter
from mineproof.analysis.windows import another_placing
from mineproof.base.deadline import Deadline, Progress
from mineproof.errors import InternalFault
from mineproof.formats import as_board
from mineproof.solving.answers import Certificate, No, Unknown, Yes
from mineproof.solving.decide import solve_by
from mineproof_certificates import Board, verify_witness
from mineproof_certificates.count_claims import HasCount
from mineproof_certificates.counting import Counting
from mineproof_certificates.grid import Grid
from mineproof_spec import Cell, Position


@dataclass(frozen=True)
class Uniqueness:
    """A board that has a solution, and whether it has another. All of it has been checked."""

    solution: Yes
    other: Yes | Unknown | None
    """A second solution; `None` if there is none; or `Unknown` if the search gave up."""
    certificate: Certificate | None = field(default=None, repr=False)
    """That there is none."""

    @property
    def differing(self) -> list[Cell]:
        """The cells that only one of the two solutions lists as a mine, row by row."""
        if not isinstance(self.other, Yes):
            return []
        return sorted(set(self.solution.mines) ^ set(self.other.mines))


def uniqueness(
    position: Board,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Uniqueness | No | Unknown:
    """A solution, with either a second one or a certificate that there is no other."""
    board, deadline = as_board(position), Deadline(timeout, progress)
    if not isinstance(first := solve_by(board, engine, deadline), Yes):
        return first
    found = certifying(board, deadline, partial(_examine, first, deadline))
    if isinstance(found, No):
        raise InternalFault("a board was found to have a solution, and to have none")
    return Uniqueness(first, found) if isinstance(found, Unknown) else found


def _examine(first: Yes, deadline: Deadline, position: Position) -> Uniqueness:
    writer, mines = (
        PlanWriter(position, deadline, Use(by_mines=position.total is not None, shares=False)),
        set(first.mines),
    )
    constraints = writer.constraints
    placing = {
        key: writer.cell(key) in mines for _, keys in constraints.clues.values() for key in keys
    }

    def holding(changed: set[int]) -> Position:
        """The position with its undecided cells as in the first solution, but for some."""
        given: tuple[list[Cell], list[Cell]] = [*position.safe], [*position.flags]
        for key, is_mine in placing.items():
            given[is_mine != (key in changed)].append(writer.cell(key))
        return position._replace(safe=tuple(given[0]), flags=tuple(given[1]))

    if (far := _far_cell_that_varies(position, first)) is not None:
        safe, mined = (checked.supposing(holding(set()), far, mine=mine) for mine in (False, True))
        return Uniqueness(_solution(position, safe, deadline), _solution(position, mined, deadline))
    if changed := another_placing(constraints, placing, position.total is not None, deadline):
        return Uniqueness(first, _solution(position, holding(changed), deadline))

    plan = writer.written(_trees(writer, placing))
    counting = Counting(position, plan, WatchedAllowance(deadline), keep=False)
    if counting.count == 1:
        # The checker has now accepted both halves of this: the witness, and the plan.
        return Uniqueness(first, None, first.certificate | {"answer": "unique"} | plan)
    cell = next(cell for cell, chance in HasCount(counting).beside_clues() if 0 < chance < 1)
    opposite = checked.supposing(position, cell, mine=cell not in mines)
    return Uniqueness(first, _solution(position, opposite, deadline))


def _solution(position: Position, narrower: Position, deadline: Deadline) -> Yes:
    """A solution of a position with more cells given, which is known to have one."""
    answer = checked.decide(narrower, deadline)
    if isinstance(answer, No):
        raise InternalFault("a second solution was found, and then refuted")
    verify_witness(position, answer.mines, answer.far_mines)
    return answer


def _far_cell_that_varies(position: Position, solution: Yes) -> Cell | None:
    """A cell that touches no clue, if those can change while all the others stay as they are."""
    grid = Grid(position, solution.mines)
    taken = grid.near().union(grid.clues)
    far, far_mines = grid.area - len(taken), len(set(grid.more) - taken) + solution.far_mines
    if not far or (position.total is not None and far_mines in (0, far)):
        return None
    # Of so many cells, at least one is far.
    cells = [divmod(index, position.instance.cols) for index in range(len(taken) + 1)]
    grid = Grid(position, cells)
    taken = grid.near().union(grid.clues)
    return next(cell for cell, key in zip(cells, grid.more, strict=True) if key not in taken)


def _trees(writer: PlanWriter, placing: dict[int, bool]) -> list[Planned]:
    """Where a count would be hard, a SAT solver first proves each cell that the clues decide."""

    def give_up() -> None:
        raise limits.OutOfReach

    with suppress(limits.OutOfReach):
        return writer.trees(give_up)
    for key, is_mine in placing.items():
        if key not in writer.constraints.settled:
            writer.narrowing.prove(key if is_mine else -key)
    return writer.trees()
