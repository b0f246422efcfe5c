"""Says in words why a checked NO holds, or why a cell is certain, and which cells are to blame."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from mineproof.base.terminal import plural
from mineproof.solving.answers import Certificate, No
from mineproof.solving.replay import Move, Replay
from mineproof.solving.wording import Wording, capital, is_parity
from mineproof_certificates import Board, Undecodable
from mineproof_certificates.form import Defect, describe
from mineproof_certificates.refusal import show_cell
from mineproof_certificates.steps import cited
from mineproof_spec import Cell, Position

MOST_TOLD = 3
"""More moves or claims than this are counted, not told."""


class Conflict(NamedTuple):
    """A few sentences, and the clues, flags and safe cells that they rest on."""

    words: str
    cells: list[Cell]


def explain_no(board: Board, no: No, called: Mapping[Cell, str] | None = None) -> Conflict:
    """Reads the reason out of the certificate. `called` renames some flags and safe cells."""
    certificate = no.certificate
    if isinstance(board, Undecodable):
        return Conflict("The bits do not decode to an instance: a block is never closed.", [])
    if no.reason == "ill-formed":
        defect = Defect(certificate["field"], certificate["entry"], certificate["rule"])
        lists = {"clues": board.instance.clues, "flags": board.flags, "safe": board.safe}
        item = lists[defect.field][defect.entry]
        return Conflict(f"The entry {describe(board, defect)}.", [(item[0], item[1])])
    return _idea(Wording(Replay(board, certificate), called))


def explain_certain(
    position: Position, cell: Cell, verdict: Literal["safe", "mine"], refutation: Certificate
) -> Conflict:
    """Says why the cell is safe, or a mine, in every solution of the position.

    `refutation` is a checked certificate of that verdict, or the checked refutation of the
    position with the cell appended to its flags (for `safe`) or to its safe cells (for `mine`).
    """
    (_, _, clues), flags, safe, _ = position
    place, number = show_cell(cell), len(clues) + len(flags) + 1
    if verdict == "safe":
        if any(clue[:2] == cell for clue in clues):
            return Conflict(f"The cell {place} shows a clue, so it is safe.", [cell])
        if cell in safe:
            return Conflict(f"The cell {place} is given as safe.", [cell])
        opposite, supposed, truth = position._replace(flags=(*flags, cell)), "a mine", "safe"
    else:
        if cell in flags:
            return Conflict(f"The cell {place} is flagged as a mine.", [cell])
        opposite, supposed, truth = position._replace(safe=(*safe, cell)), "safe", "a mine"
        number += len(safe)
    words, cells = _idea(Wording(Replay(opposite, refutation)), granted=[number])
    words = f"Suppose that {place} is {supposed}. {words} So {place} is {truth}."
    return Conflict(words, [*cells, cell])


def _idea(wording: Wording, granted: Sequence[int] = ()) -> Conflict:
    """Tells a short argument, and gives the gist of a long one without replaying it.

    The facts in `granted` have been stated already, and are never named.
    """
    replay, steps = wording.replay, wording.replay.certificate["steps"]
    moves = list(replay.moves(granted)) if len(steps) <= MOST_TOLD + 1 else []
    if moves:
        numbers = {part.number for move in moves for part in move.parts}
    else:
        numbers = {number for step in steps for number in cited(step["by"])}
        numbers.update(replay.certificate.get("settle", ()))
    used = sorted(n for n in numbers.difference(granted) if 0 < n <= replay.last_given)
    words = _told(wording, moves)
    if words is None:
        subject = wording.subject(used)
        words = (
            f"No mines fit {subject} at once: every case fails, in {plural(len(steps), 'step')}."
        )
    items = [replay.given[number - 1] for number in used if number <= len(replay.given)]
    return Conflict(words, [(item[0], item[1]) for item in items])


def _told(wording: Wording, moves: list[Move]) -> str | None:
    """The last conflict and what leads to it, if that takes only facts of the board."""
    replay = wording.replay
    if not moves or not all(0 < part.number <= replay.last_given for part in moves[-1].parts):
        return None
    claims = [move.parts[0].fact for move in moves if move.kind == "claim"]
    if any(len(literals) != 1 or weights for literals, weights, _, _ in claims):
        return None
    *before, last = (move for move in moves if not move.step)
    if not claims and last.kind == "sum":
        words = f"A {'parity' if is_parity(last) else 'counting'} argument: {wording.sum(last)}"
        if any(last.known.intersection(move.forced or ()) for move in before):
            words += f" The known cells come from {plural(len(before), 'forced move')}."
        return words
    ending = wording.sum(last) if last.kind == "sum" else f"{wording.effect(last)}."
    if claims:
        shown = wording.states([literals[0] for literals, *_ in claims])
        return f"An argument by cases shows that {shown}. Then {ending}"
    if len(before) > MOST_TOLD or any(move.kind == "sum" for move in before):
        start = (
            f"{plural(len(before), 'move')} {'is' if len(before) == 1 else 'in a row are'} forced"
        )
    else:
        start = "; ".join(map(wording.effect, before))
    return capital(f"{start}, and then {ending}" if start else ending)
