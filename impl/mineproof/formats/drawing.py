"""Draws any position as plain text: a small one whole, a large or vast one through windows.

Cells are compared and sorted but never hashed, since vast coordinates can all hash alike.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mineproof_certificates.form import defects, describe
from mineproof_certificates.refusal import show, show_cell
from mineproof_spec import Position

Cells = Sequence[Sequence[int]]

LARGEST_WHOLE_SIDE = 64
WINDOW_SIDE = 36
MOST_WINDOWS = 8
MOST_REMARKS = 4
LARGEST_LABEL = 9999
"""Past this, a window numbers its lines from its own corner."""
WORDS = {"F": "a flag", "S": "a safe cell", "*": "a mine"}


class Window(NamedTuple):
    rows: range
    cols: range

    def edges(self) -> tuple[int, int, int, int]:
        """On millions of cells, comparing with these is much quicker than asking the ranges."""
        return self.rows.start, self.rows.stop, self.cols.start, self.cols.stop

    def within(self, cells: Cells) -> list[Sequence[int]]:
        top, bottom, left, right = self.edges()
        return [cell for cell in cells if top <= cell[0] < bottom and left <= cell[1] < right]

    def without(self, cells: Cells) -> list[Sequence[int]]:
        top, bottom, left, right = self.edges()
        return [cell for cell in cells if not (top <= cell[0] < bottom and left <= cell[1] < right)]

    def place(self, cell: Sequence[int]) -> tuple[int, int]:
        return cell[0] - self.rows.start, cell[1] - self.cols.start


def draw(position: Position, *, mines: Cells = (), focus: Cells = (), solved: bool = False) -> str:
    """The board, with numbered rows and columns and no newline at the end.

    `?` is hidden, `F` a flag, `S` safe, `*` one of `mines`, and `!` a clash that a line below
    explains. If `solved`, then `mines` is a whole witness, and the other hidden cells are `.`.
    With `focus`, only those cells' neighbourhood is drawn, and they are in brackets.
    """
    rows, cols, clues = position.instance
    board = Window(range(rows), range(cols))
    focus = board.within(focus)
    if not focus and 0 < min(rows, cols) <= max(rows, cols) <= LARGEST_WHOLE_SIDE:
        windows, left_out = [board], 0
    else:
        wanted = focus or board.within([*clues, *position.flags, *position.safe, *mines])
        windows, left_out = _windows(board, wanted)

    lines = [] if windows == [board] else [f"a board of {show(rows)} x {show(cols)} cells"]
    remarks = [describe(position, defect) for defect in islice(defects(position), MOST_REMARKS + 1)]
    remarks += [
        f"the mine at {show_cell(mine)} is off the board"
        for mine in board.without(mines)[: MOST_REMARKS + 1]
    ]
    for window in windows:
        symbols, clashes = _symbols(position, mines, window)
        if window != board:
            lines.append(f"{_span('row', window.rows)}, {_span('column', window.cols)}:")
        lines += _picture(window, symbols, "." if solved else "?", focus)
        remarks += clashes
    if left_out:
        kind = "marked cells" if focus else "clues, mines and other known cells"
        lines.append(f"not drawn: {left_out:,} more of the {kind}")
    if position.total is not None:
        lines.append(f"total {show(position.total)}")
    lines += [f"! {remark}" for remark in remarks[:MOST_REMARKS]]
    if len(remarks) > MOST_REMARKS:
        lines.append("! and more")
    return "\n".join(lines)


def _windows(board: Window, wanted: Cells) -> tuple[list[Window], int]:
    """Frames the first wanted cell with those near it, and again, until a screen is full."""
    windows: list[Window] = []
    height = 0
    while wanted and len(windows) < MOST_WINDOWS and height < WINDOW_SIDE:
        top, col = min((cell[0], cell[1]) for cell in wanted)
        band = range(top, top + WINDOW_SIDE)
        near = Window(band, range(col - WINDOW_SIDE + 1, col + 1)).within(wanted)
        left = min(cell[1] for cell in near)
        framed = Window(band, range(left, left + WINDOW_SIDE)).within(wanted)
        window = Window(
            _with_margin([cell[0] for cell in framed], board.rows),
            _with_margin([cell[1] for cell in framed], board.cols),
        )
        windows.append(window)
        height += len(window.rows)
        wanted = window.without(wanted)
    return windows, len(wanted)


def _with_margin(lines: list[int], side: range) -> range:
    return range(max(min(lines) - 1, 0), min(max(lines) + 2, side.stop))


def _symbols(
    position: Position, mines: Cells, window: Window
) -> tuple[dict[tuple[int, int], str], list[str]]:
    """What to draw at each place in the window, and a remark on each cell that is two things."""
    claims: dict[tuple[int, int], set[str]] = defaultdict(set)
    for clue in window.within(position.instance.clues):
        claims[window.place(clue)].add(show(clue[2]))
    for symbol, cells in ("F", position.flags), ("S", position.safe), ("*", mines):
        for cell in window.within(cells):
            claims[window.place(cell)].add(symbol)

    symbols, clashes = {}, []
    for (down, across), claimed in claims.items():
        if "F" in claimed:
            claimed.discard("*")
        if claimed.difference(WORDS):  # a clue is safe already
            claimed.discard("S")
        first, *others = sorted(claimed)
        symbols[down, across] = "!" if others or len(first) > 1 or first == "9" else first
        if others:
            both = " and ".join(
                WORDS.get(claim, f"the clue {claim}") for claim in (first, others[0])
            )
            clashes.append(f"{show_cell((window.rows[down], window.cols[across]))} is both {both}")
    return symbols, clashes


def _picture(
    window: Window, symbols: dict[tuple[int, int], str], blank: str, focus: Cells
) -> Iterator[str]:
    """Column numbers read downwards, so that a cell stays narrow on a wide board."""
    marked = {window.place(cell) for cell in window.within(focus)}
    plain = " {} " if focus else " {}"
    row_labels, col_labels = _labels(window.rows), _labels(window.cols)
    margin = " " * len(row_labels[0])
    for digits in zip(*col_labels, strict=True):
        yield f"{margin}  {''.join(map(plain.format, digits))}".rstrip()
    yield f"{margin} +{'-' * len(plain.format(' ')) * len(col_labels)}"
    for down, label in enumerate(row_labels):
        places = [(down, across) for across in range(len(col_labels))]
        cells = (
            ("[{}]" if at in marked else plain).format(symbols.get(at, blank)) for at in places
        )
        yield f"{label} |{''.join(cells)}".rstrip()


def _labels(lines: range) -> list[str]:
    if lines[-1] <= LARGEST_LABEL:
        labels = [str(line) for line in lines]
    else:
        labels = [f"+{offset}" for offset in range(len(lines))]
    return [label.rjust(len(labels[-1])) for label in labels]


def _span(noun: str, lines: range) -> str:
    if lines[-1] > LARGEST_LABEL:
        return f"{noun}s from {show(lines[0])}"
    return f"{noun}s {lines[0]} to {lines[-1]}" if len(lines) > 1 else f"{noun} {lines[0]}"
