"""What each level of deduction finds in a position. `mineproof_certificates.deduction` has them."""

from typing import NamedTuple

from mineproof.analysis import Inference, infer
from mineproof.analysis.odds import OutOfReach
from mineproof.base.deadline import Deadline
from mineproof.base.geometry import neighbour_table
from mineproof.errors import InternalFault
from mineproof.solving import No
from mineproof_certificates.deduction import LOCAL_LEVELS, CellsWithMines, LocalDeduction
from mineproof_spec import Cell, Position


class Deduced(NamedTuple):
    """Hidden cells that are certain."""

    safe: set[Cell]
    mines: set[Cell]


def deduce(position: Position, level: str, deadline: Deadline | None = None) -> Deduced:
    """The position must be a grid that has a solution. Raises `OutOfTime` or `OutOfReach`."""
    if level in LOCAL_LEVELS:
        return _deduce_locally(position, level)
    deadline = deadline or Deadline()
    asked = position if level == "all" else position._replace(total=None)
    found = infer(asked, timeout=deadline.remaining())
    if isinstance(found, No):
        raise InternalFault("a position that was known to have a solution has none")
    if not isinstance(found, Inference):
        deadline.check()
        raise OutOfReach
    return Deduced(set(found.safe), set(found.mines))


def _deduce_locally(position: Position, level: str) -> Deduced:
    rows, cols, clues = position.instance
    deduction, around = LocalDeduction(level), neighbour_table(rows, cols)
    no_mine = [*(clue[:2] for clue in clues), *position.safe]
    deduction.learn([(no_mine, 0), (position.flags, len(position.flags))])
    facts: list[CellsWithMines] = [(around[row, col], count) for row, col, count in clues]
    decided = deduction.learn(facts)
    mines = {cell for cell in decided if deduction.is_mine[cell]}
    return Deduced(set(decided) - mines, mines)
