"""Writes a board in a text format, or says what that format would lose."""

from mineproof.base import jsontext
from mineproof.errors import InputError
from mineproof.formats import bits, registry
from mineproof.formats.boards import as_board
from mineproof.formats.registry import Format
from mineproof.formats.sheet import sheet_of
from mineproof_certificates import Board, Undecodable
from mineproof_spec import Position

EXTRAS = {"flags": "the flags", "safe": "the safe cells", "total": "the total"}


def write_board(board: Board, format: str) -> str:
    """The text of a file. Only `json` and `bits` keep the order of the clues, and repeated ones."""
    board, chosen = as_board(board), registry.named(format)
    if chosen.name not in registry.WRITABLE:
        raise InputError(f"{chosen.name} is only read; choose from {', '.join(registry.WRITABLE)}")
    try:
        return "\n".join(_lines(board, chosen)) + "\n"
    except InputError as error:
        advice = "; json holds every board" if isinstance(board, Position) else ""
        raise InputError(f"cannot write this board as {chosen.name}: {error}{advice}") from None


def _lines(board: Board, format: Format) -> list[str]:
    if isinstance(board, Undecodable):
        if format.name != "bits":
            raise InputError("its bits do not decode")
        return [board.bits]
    extras = _extras(board)
    if lost := [EXTRAS[extra] for extra in extras if extra not in format.holds]:
        raise InputError(f"it would lose {' and '.join(lost)}")
    if format.needs_total and board.total is None:
        raise InputError("that format needs a total, which --total gives")
    if format.write:
        return format.write(sheet_of(board))
    if format.name == "bits":
        return [bits.encode(board.instance)]
    return [jsontext.dumps(board.instance._asdict() | extras)]


def _extras(position: Position) -> dict[str, object]:
    return {
        extra: value for extra in EXTRAS if (value := getattr(position, extra)) not in ((), None)
    }
