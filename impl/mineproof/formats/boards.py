"""Reads a board from a file, a text or a Python value."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mineproof.base import files, limits
from mineproof.base.jsontext import collector_paused
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats import bits, registry
from mineproof.formats.dialects import matrix
from mineproof.formats.instance_json import describe, natural, position_from_json
from mineproof.formats.legend import parse_legend
from mineproof.formats.registry import Format
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Line, Source
from mineproof_certificates import Board, Undecodable
from mineproof_certificates.refusal import show
from mineproof_spec import MinesweeperInstance, Position

Note = Callable[[str], None]

CELL_SYMBOLS = frozenset("012345678?.#*-xX")
MINE_COUNT = re.compile(r"\d\W*+(?:mine|bomb)|(?:mines|bombs|total)\D*+\d", re.IGNORECASE)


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
    chosen = None if format is None else registry.named(format)
    with naming(name), collector_paused():
        taken, found = _only_reading(source, chosen)
        board = found.position() if isinstance(found, Sheet) else found
        remarks = list(found.remarks) if isinstance(found, Sheet) else []
        if taken.titled:
            board = _with_stated_total(board, source)
            _check_titles(source, found)
            remarks += _skipped(source.titles)
    if isinstance(board, Position) and None not in (total, board.total) and total != board.total:
        remarks.append(f"the total given replaces the file's {show(board.total or 0)}")
    if note and (remarks or not (chosen or taken.name == "json")):
        note("; ".join([f"{name}: read as {taken.words}{_extent(board)}", *remarks]))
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


def _only_reading(source: Source, chosen: Format | None) -> tuple[Format, Board | Sheet]:
    formats = [chosen] if chosen else registry.candidates(source)
    if formats[0].titled and not source.opening:
        raise InputError("it holds text, but no board" if source.head else "it is empty")
    (taken, found), *others = registry.readings(source, formats)
    for rival, different in others:
        if _meaning(different) != _meaning(found):
            raise InputError(
                f"it can be read in two ways: pass --from {taken.name} for {taken.words}, "
                f"or --from {rival.name} for {rival.words}"
            )
    return taken, found


def _meaning(found: Board | Sheet) -> object:
    return (found.rows, found.total) if isinstance(found, Sheet) else found


def _with_stated_total(board: Board, source: Source) -> Board:
    stated = source.total()
    if isinstance(board, Position) and None not in (stated, board.total) and stated != board.total:
        raise InputError("it gives two different totals")
    return _with_total(board, stated)


def _check_titles(source: Source, found: Board | Sheet) -> None:
    """A line as wide as the board, and half made of cells, is likelier a row with slips in it."""
    for title in source.titles:
        cells = "".join(title.text.split())
        as_wide = isinstance(found, Sheet) and len(cells) == found.size[1]
        if as_wide and 2 * sum(cell in CELL_SYMBOLS for cell in cells) >= len(cells):
            raise title.error(f"{quoted(title.text)} is neither a row of cells nor clearly a title")


def _skipped(titles: list[Line]) -> Iterator[str]:
    if titles:
        more = f" and {len(titles) - 1} more" if titles[1:] else ""
        yield f"skipped the title {quoted(titles[0].text.strip())}{more}"
    if any(MINE_COUNT.search(title.text) for title in titles):
        yield "mines counted in a title are not a total, which a line `total N` or --total gives"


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
    return matrix.from_lists(value).position()
