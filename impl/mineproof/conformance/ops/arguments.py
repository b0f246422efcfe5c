"""Arguments that several ops give for the right answer. Each rests on a checked certificate."""

from mineproof.conformance.ops.op import NO_ARGUMENT
from mineproof.solving import No, Unknown, Yes, solve
from mineproof.solving.explanation import explain_certain, explain_no
from mineproof_certificates import Board
from mineproof_certificates.refusal import show, show_cell
from mineproof_spec import Cell, Position

MOST_SHOWN = 8


def whether_consistent(board: Board, timeout: float) -> str:
    """Why the board has a solution, or why it has none."""
    answer = solve(board, timeout=timeout)
    if isinstance(answer, Unknown):
        return NO_ARGUMENT
    if isinstance(answer, No):
        return explain_no(board, answer).words
    return f"The board has a solution: the verifier accepts {_witness(answer)}."


def whether_certain(position: Position, cell: Cell, *, safe: bool, timeout: float) -> str:
    """Why the cell is certainly safe (or a mine), or else a solution in which it is not."""
    if safe:
        opposite = position._replace(flags=(*position.flags, cell))
    else:
        opposite = position._replace(safe=(*position.safe, cell))
    answer = solve(opposite, timeout=timeout)
    if isinstance(answer, Unknown):
        return NO_ARGUMENT
    if isinstance(answer, No):
        return explain_certain(position, cell, "safe" if safe else "mine", answer.certificate).words
    there = f"{show_cell(cell)} is {'a mine' if safe else 'safe'}"
    return f"The verifier accepts {_witness(answer)}, and there {there}."


def listed(cells: list[Cell]) -> str:
    """The first few cells, for a sentence."""
    more = f" and {len(cells) - MOST_SHOWN:,} more" if len(cells) > MOST_SHOWN else ""
    return ", ".join(map(show_cell, cells[:MOST_SHOWN])) + more


def _witness(answer: Yes) -> str:
    far = f" with {show(answer.far_mines)} more that touch no clue" if answer.far_mines else ""
    if not answer.mines:
        return f"the empty list of mines{far}"
    noun = "mine" if len(answer.mines) == 1 else "mines"
    return f"the {noun} {listed(sorted(answer.mines))}{far}"
