"""The public analyses. Each takes a position of at most 10 million cells."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from mineproof.analysis import checked, limits
from mineproof.analysis.census import Census
from mineproof.analysis.results import Analysis, Inference, Probabilities
from mineproof.analysis.study import Study
from mineproof.base.deadline import Deadline, OutOfTime, Progress
from mineproof.base.limits import check_grid
from mineproof.errors import InternalFault
from mineproof.formats import as_board
from mineproof.solving.answers import No, Unknown
from mineproof_certificates import Board
from mineproof_spec import Position

Result = TypeVar("Result")


def count(
    position: Board, *, timeout: float | None = None, progress: Progress | None = None
) -> int | Unknown:
    """The number of solutions of the whole board, which is 0 wherever `solve` says no."""
    deadline = Deadline(timeout, progress)
    answer = examine(as_board(position), deadline, _count, on_contradiction=0)
    return 0 if isinstance(answer, No) else answer


def infer(
    position: Board, *, timeout: float | None = None, progress: Progress | None = None
) -> Inference | No | Unknown:
    """The hidden cells that are safe in every solution, and those that are mines in every one."""
    return examine(as_board(position), Deadline(timeout, progress), Study.infer)


def probabilities(
    position: Board, *, timeout: float | None = None, progress: Progress | None = None
) -> Probabilities | No | Unknown:
    """The count, and the exact chance of a mine on each cell."""
    return examine(as_board(position), Deadline(timeout, progress), _probabilities)


def analyze(
    position: Board, *, timeout: float | None = None, progress: Progress | None = None
) -> Analysis | No | Unknown:
    """The certain cells, and the probabilities too if they are within reach.

    Probabilities come only once a checked witness has confirmed that the position has a solution.
    """
    return examine(as_board(position), Deadline(timeout, progress), _analyze)


def rounded_chances(position: Position, timeout: float | None) -> list[list[float]] | No | Unknown:
    """The same as `probabilities(position).floats()`, for a position that has been read."""
    deadline = Deadline(timeout)
    return examine(position, deadline, lambda study: study.census(shares=True).chances().floats())


def _count(study: Study) -> int:
    return study.census(shares=False).count()


def _probabilities(study: Study) -> Probabilities:
    census = study.census(shares=True)
    return Probabilities(census.count(), census.chances().grid())


def _analyze(study: Study) -> Analysis:
    """Unless the count is quick, it finds the certain cells first, so that they are in hand."""
    analysis = None
    with suppress(limits.OutOfReach):
        analysis = _read(study.census(shares=True, effort=limits.QUICK))
    inference = analysis.inference if analysis else study.infer()
    try:
        study.confirm_solution()
        if analysis is None:
            study.learn(inference)
            analysis = _read(study.census(shares=True))
    except limits.OutOfReach:
        return Analysis(inference, checked.OUT_OF_REACH, None)
    except OutOfTime:
        return Analysis(inference, checked.OUT_OF_TIME, None)
    if analysis.inference != inference:
        raise InternalFault("two methods disagree on the certain cells")
    return analysis


def _read(census: Census) -> Analysis:
    chances = census.chances()
    safest = chances.safest()
    exact = Probabilities(census.count(), chances.grid())
    return Analysis(chances.inference(), exact, safest[0] if safest else None)


def examine(
    position: Board,
    deadline: Deadline,
    work: Callable[[Study], Result],
    on_contradiction: Result | None = None,
) -> Result | No | Unknown:
    """Does some work on the study of a board that has been read. See `checked.outcome`."""

    def attempt(board: Position) -> Result:
        check_grid(board.instance.rows, board.instance.cols)
        return work(Study(board, deadline))

    return checked.outcome(position, deadline, attempt, on_contradiction)
