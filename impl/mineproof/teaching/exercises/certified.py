"""The engine of an installed mineproof: every format of board, and a certificate for each NO."""

from mineproof import solving
from mineproof.base.deadline import OutOfTime
from mineproof.formats import parse_board
from mineproof.reduction.gadget_file import position_of
from mineproof.solving.explanation import explain_no
from mineproof.teaching.exercises.engine import Answer, Engine
from mineproof_spec import Position


def read_board(text: str) -> Position:
    return position_of(parse_board(text, name="`board`"))


def solve(position: Position, timeout: float) -> Answer:
    answer = solving.solve(position, timeout=timeout)
    if isinstance(answer, solving.Unknown):
        raise OutOfTime(answer.why)
    if isinstance(answer, solving.Yes):
        return Answer(list(answer.mines))
    return Answer(None, explain_no(position, answer)[0])


CERTIFIED = Engine(read_board, solve)
