"""Reads a board from a file, a text or a Python value."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mineproof.base import files, limits
from mineproof.base.jsontext import collector_paused
from mineproof.errors import InputError
from mineproof.formats import bits, registry
from mineproof.formats.dialects import matrix
from mineproof.formats.grids import choice
from mineproof.formats.grids.styles import style_named
from mineproof.formats.instance_json import describe, natural, position_from_json
from mineproof.formats.legend import Legend, parse_legend
from mineproof.formats.lines import with_total
from mineproof.formats.registry import Format
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source
from mineproof_certificates import Board, Undecodable
from mineproof_certificates.refusal import show
from mineproof_spec import MinesweeperInstance, Position

Note = Callable[[str], None]


class Reading(NamedTuple):
    format: Format
    board: Board | Sheet
    words: str
    remarks: tuple[str, ...]


def read_board(
    path: files.FilePath,
    *,
    format: str | None = None,
    total: int | None = None,
    legend: str | None = None,
    note: Note | None = None,
) -> Board:
    """Reads a board from a file, or from standard input for `-`. See `parse_board`."""
    data, name = files.read_bytes(path), files.name_of(path)
    return parse_board(data, format=format, total=total, legend=legend, name=name, note=note)


def parse_board(
    data: str | bytes,
    *,
    format: str | None = None,
    total: int | None = None,
    legend: str | None = None,
    name: str = "<input>",
    note: Note | None = None,
) -> Board:
    """Reads the contents of a file called `name`, in `format` or else in the one that fits.

    `total` takes the place of the file's own. `legend` says what symbols mean, as `--legend` does.
    `note` is told which reading was taken. Raises `InputError` if there is no reading, or more
    than one.
    """
    source = Source(data, name, parse_legend(legend))
    if format is not None:
        registry.named(format)  # An unknown name is no fault of the file's.
    with naming(name), collector_paused():
        reading = only_reading(source, format)
        board = reading.board.position() if isinstance(reading.board, Sheet) else reading.board
    remarks = list(reading.remarks)
    if isinstance(board, Position) and None not in (total, board.total) and total != board.total:
        remarks.append(f"the total given replaces the file's {show(board.total or 0)}")
    is_plain = format is not None or (reading.format.name == "json" and board is reading.board)
    if note and (remarks or not is_plain):
        note("; ".join([f"{name}: read as {reading.words}{_extent(board)}", *remarks]))
    return _with_total(board, total)


def as_board(value: object, *, total: int | None = None) -> Board:
    """Checks a board that comes from Python, and raises `InputError` for anything else.

    It may be a `Position`, a `MinesweeperInstance`, instance JSON as a dict, a matrix as nested
    lists or an array, or a text for `parse_board`.
    """
    if isinstance(value, str | bytes):
        return parse_board(value, total=total)
    if isinstance(value, Undecodable):
        return _with_total(bits.board_from_bits(value.bits), total)
    if isinstance(value, MinesweeperInstance):
        value = Position(value)
    if isinstance(value, Position):
        value = _fields(value)
    if isinstance(value, dict):
        return _with_total(position_from_json(value), total)
    return _with_total(_from_matrix(value), total)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the file's name before any complaint about it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def only_reading(source: Source, format: str | None) -> Reading:
    """Reads a source in this format, or else in those that fit, which must agree."""
    formats = registry.candidates(source) if format is None else [registry.named(format)]
    if formats[0].titled and not source.opening:
        raise InputError("it holds text, but no board" if source.head else "it is empty")
    (taken, found), *others = registry.readings(source, formats)
    for rival, different in others:
        if _meaning(different) != _meaning(found):
            raise InputError(
                f"it can be read in two ways: pass --from {taken.name} for {taken.words}, "
                f"or --from {rival.name} for {rival.words}"
            )
    words, remarks = (found.words, found.remarks) if isinstance(found, Sheet) else ("", ())
    if taken.titled and not isinstance(found, Undecodable):
        found = found._replace(total=with_total(found.total, source.total()))
        remarks += tuple(source.remarks())
    return Reading(taken, found, words or taken.words, remarks)


def _meaning(found: Board | Sheet) -> object:
    return (found.rows, found.total) if isinstance(found, Sheet) else found


def _extent(board: Board) -> str:
    if isinstance(board, Undecodable):
        return ""
    total = "" if board.total is None else f", total {show(board.total)}"
    return f", {show(board.instance.rows)} x {show(board.instance.cols)}{total}"


def _with_total(board: Board, total: int | None) -> Board:
    """Bits that do not decode are NO under any total."""
    if total is None:
        return board
    total = natural(total, "total")
    return board if isinstance(board, Undecodable) else board._replace(total=total)


def _fields(position: Position) -> dict[str, object]:
    instance, flags, safe, total = position
    if not isinstance(instance, MinesweeperInstance):
        raise InputError(f"a Position holds a MinesweeperInstance, not {describe(instance)}")
    return {**instance._asdict(), "flags": flags, "safe": safe, "total": total}


def _from_matrix(value: object) -> Position:
    if hasattr(value, "shape") and hasattr(value, "tolist"):  # numpy, without importing it
        if len(value.shape) != 2:
            raise InputError(f"an array needs 2 dimensions to be a board, not {len(value.shape)}")
        limits.check_grid(*value.shape)
        value = value.tolist()
    if not isinstance(value, list | tuple):
        kinds = "a Position, a MinesweeperInstance, a dict, a matrix or a text"
        raise InputError(f"a board must be {kinds}, not {describe(value)}")
    source = Source("", "", Legend())
    grids, table = matrix.grids(value, source), style_named("csv")
    return choice.read(grids, source, table if table.fits(grids[0]) else None).position()
