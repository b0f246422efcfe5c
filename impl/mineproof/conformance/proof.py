"""Says in a line or two why the expected reply is right, in a way that can be checked by eye.

A small board is also put to the spec itself, so that no solver is blamed for a slip of ours.
"""

from fractions import Fraction
from typing import NamedTuple

from mineproof import analysis
from mineproof.base.jsontext import decimal
from mineproof.conformance.oracle import UNKNOWN, expected_reply, witness_refusal
from mineproof.conformance.protocol.faults import Fault, abridged
from mineproof.conformance.protocol.request import Json, Request
from mineproof.errors import InternalFault
from mineproof.formats.drawing import draw
from mineproof.solving import solve
from mineproof.solving.answers import No, Unknown, Yes
from mineproof.solving.explanation import explain_no
from mineproof_certificates import Board
from mineproof_certificates.refusal import show, show_cell
from mineproof_spec import Cell, Position, bit_decode, from_text, game

MOST_HIDDEN_LISTED = 12
"""The spec tries every subset of the hidden cells."""
MOST_SHOWN = 8
NO_PROOF = "mineproof could not work out the answer in the time that it had."


class Proof(NamedTuple):
    """The right reply, the board as a drawing, and the argument."""

    expected: Json | None
    board: str
    words: str


def prove(request: Request, fault: Fault, timeout: float) -> Proof:
    """The argument is about the very thing that the reply got wrong, where the fault names it."""
    board, expected = request.board(), expected_reply(request, timeout=timeout)
    drawing = draw(board, mines=request.mines or ()) if isinstance(board, Position) else ""
    if expected == UNKNOWN:
        return Proof(None, drawing, NO_PROOF)
    if request.op == "decode":
        words = _decoding(request.bits or "")
    elif not isinstance(board, Position) or request.op == "decide":
        words = _consistency(board, timeout)
    elif request.op == "verify":
        refusal = witness_refusal(board, request.mines or ())
        words = f"The verifier refuses: {refusal}." if refusal else "The verifier accepts the list."
    else:
        words = _analysis(request.op, board, expected, fault, timeout)
    return Proof(expected, drawing, words)


def _decoding(bits: str) -> str:
    instance = bit_decode(from_text(bits))
    if instance is None:
        return "The spec's decoder refuses the bits: a block that it needs is never closed."
    shape = f"rows {show(instance.rows)}, cols {show(instance.cols)}"
    return f"The spec's decoder reads {shape} and a list of clues of length {len(instance.clues)}."


def _consistency(board: Board, timeout: float) -> str:
    answer = solve(board, timeout=timeout)
    if isinstance(answer, Unknown):
        return NO_PROOF
    if isinstance(answer, No):
        return explain_no(board, answer).words
    return f"The board has a solution: the verifier accepts {_witness(answer)}."


def _analysis(op: str, position: Position, expected: Json, fault: Fault, timeout: float) -> str:
    if expected.get("answer") == "no" or expected.get("count") == "0":
        return _consistency(position, timeout)
    if op == "count":
        return _counting(position, expected["count"])
    if fault.cell is None:
        return _consistency(position, timeout)
    if op == "probabilities":
        return _chance(position, fault.cell, timeout)
    return _certainty(position, fault.cell, fault.cause.endswith("safe"), timeout)


def _certainty(position: Position, cell: Cell, safe: bool, timeout: float) -> str:
    """Whether a cell is certain is whether the opposite has a solution."""
    opposite = (
        _with_mine(position, cell) if safe else position._replace(safe=(*position.safe, cell))
    )
    supposed = f"{show_cell(cell)} is {'a mine' if safe else 'safe'}"
    answer = solve(opposite, timeout=timeout)
    if isinstance(answer, No):
        return f"Suppose that {supposed}. {explain_no(opposite, answer).words}"
    if isinstance(answer, Yes):
        return f"The verifier accepts {_witness(answer)}, and there {supposed}."
    return NO_PROOF


def _counting(position: Position, count: str) -> str:
    solutions = _solutions(position, count)
    if solutions is None:
        return f"mineproof counts {abridged(count)} solutions. A count has no certificate."
    listed = " ".join("{" + _cells(mines) + "}" for mines in solutions[:MOST_SHOWN])
    shown = f": {listed}" if len(listed) <= 160 and len(solutions) <= MOST_SHOWN else ""
    return f"Of all the placings of mines, the spec accepts {count}{shown}."


def _chance(position: Position, cell: Cell, timeout: float) -> str:
    mined = _with_mine(position, cell)
    whole, part = (analysis.count(board, timeout=timeout) for board in (position, mined))
    if isinstance(whole, Unknown) or isinstance(part, Unknown):
        return NO_PROOF
    listed = [_solutions(position, decimal(whole)), _solutions(mined, decimal(part))]
    source = "mineproof's count, which has no certificate" if None in listed else "the spec's list"
    chance = Fraction(part, whole)
    share = f"{_number(part)} of the {_number(whole)} solutions have a mine at {show_cell(cell)}"
    return f"By {source}, {share}: {_number(chance.numerator)}/{_number(chance.denominator)}."


def _solutions(position: Position, count: str) -> list[list[Cell]] | None:
    """The spec's solutions if the board is small. There must be as many as mineproof counted."""
    if len(game.hidden_cells(position)) > MOST_HIDDEN_LISTED or len(position.flags) > 20:
        return None
    solutions = sorted(map(sorted, game.solutions(position)))
    if str(len(solutions)) != count:
        raise InternalFault(f"the spec finds {len(solutions)} solutions of {position}, not {count}")
    return solutions


def _with_mine(position: Position, cell: Cell) -> Position:
    return position._replace(flags=(*position.flags, cell))


def _witness(answer: Yes) -> str:
    far = f" with {show(answer.far_mines)} more that touch no clue" if answer.far_mines else ""
    if not answer.mines:
        return f"the empty list of mines{far}"
    return f"the mine{'s' * (len(answer.mines) > 1)} {_cells(sorted(answer.mines))}{far}"


def _cells(cells: list[Cell]) -> str:
    more = f" and {len(cells) - MOST_SHOWN:,} more" if len(cells) > MOST_SHOWN else ""
    return ", ".join(map(show_cell, cells[:MOST_SHOWN])) + more


def _number(number: int) -> str:
    return abridged(decimal(number), 40)
