"""Draws chances as SVG. Each cell has its meaning in writing, and colour only repeats it."""

from collections.abc import Iterator
from fractions import Fraction
from html import escape
from typing import NamedTuple

from mineproof.analysis.picture import Kind, Picture, Spot, percent
from mineproof_certificates.refusal import show_cell

LARGEST = 200, 200
"""The rows and columns that are drawn."""

UNIT = 32
"""The side of a cell. The margins for the numbers of the rows and columns are as wide."""
LINE = 24
"""The height of a line of the key."""
LEAST_WIDTH = 400
PAPER, INK, FAINT, HIDDEN, EDGE = "#ffffff", "#1c2127", "#66707a", "#e3e6ea", "#c5cad0"
RAMP = (255, 247, 214), (253, 190, 110), (232, 104, 58), (150, 26, 40)
"""The colours of the chances 0, 1/3, 2/3 and 1. They get darker, so they also work in grey."""


class Look(NamedTuple):
    """How a cell is drawn."""

    text: str
    fill: str
    ink: str
    meaning: str
    style: str = 'font-weight="bold"'


LOOKS = {
    Kind.SAFE: Look("ok", "#bfe3f5", "#064a70", "safe in every solution"),
    Kind.MINE: Look("●", INK, PAPER, "a mine in every solution"),
    Kind.FLAG: Look("F", FAINT, PAPER, "a flag"),
    Kind.UNPROVEN_FLAG: Look("F?", "#7e57c2", PAPER, "a flag that does not follow from the clues"),
    Kind.GIVEN_SAFE: Look("S", PAPER, FAINT, "given as safe"),
    Kind.EITHER: Look("?", HIDDEN, INK, "a mine in some solutions; its chance is not known"),
}


def draw_svg(picture: Picture) -> str:
    """The board and its key. Pointing at a cell shows its place and a finer chance."""
    key, board = list(_key(picture)), UNIT * len(picture.rows)
    width = max(UNIT * len(picture.cols), LEAST_WIDTH) + 3 * UNIT
    height = board + LINE * len(key) + 2 * UNIT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-2 * UNIT} {-UNIT} {width} {height}" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">',
        "<title>The chance of a mine on each cell of a Minesweeper board</title>",
        f'<rect x="{-2 * UNIT}" y="{-UNIT}" width="{width}" height="{height}" fill="{PAPER}"/>',
        *_board(picture),
    ]
    for line, (sample, words) in enumerate(key):
        text = f'<text x="{UNIT + 8}" y="15" text-anchor="start">{escape(words)}</text>'
        top = board + UNIT // 2 + LINE * line
        lines.append(f'<g transform="translate(0 {top})" fill="{INK}">{sample}{text}</g>')
    return "\n".join([*lines, "</svg>"]) + "\n"


def _board(picture: Picture) -> Iterator[str]:
    rows, cols = picture.rows, picture.cols
    if not rows or not cols:
        return
    yield f'<g fill="{FAINT}" font-size="10">'
    for place, row in enumerate(rows):
        yield f'<text x="-6" y="{UNIT * place + 20}" text-anchor="end">{row}</text>'
    for place, col in enumerate(cols):
        if col < 10_000 or not col % 2:
            yield f'<text x="{UNIT * place + UNIT // 2}" y="-8">{col}</text>'
    yield "</g>"
    for (row, col), spot in picture.spots.items():
        look, x, y = _look(spot), UNIT * (col - cols.start), UNIT * (row - rows.start)
        title = f"<title>{show_cell((row, col))}: {escape(look.meaning)}</title>"
        yield f"<g>{title}{_box(look, x, y, UNIT)}</g>"
    for advice, mark in (picture.advice, _frame), (picture.best, _ring):
        for row, col in advice.cells:
            if (row, col) in picture.spots:
                yield mark(UNIT * (col - cols.start), UNIT * (row - rows.start), UNIT)


def _look(spot: Spot) -> Look:
    if spot.kind == Kind.CLUE:
        return Look(str(spot.number), PAPER, INK, "a clue", 'font-size="16" font-weight="bold"')
    if spot.kind in LOOKS:
        return LOOKS[spot.kind]
    ink = PAPER if spot.chance > Fraction(7, 10) else INK
    style = 'font-size="10"' if spot.kind == Kind.NEAR else 'font-size="9" font-style="italic"'
    meaning = f"a mine with chance {percent(spot.chance, 2)}"
    return Look(percent(spot.chance, 0), _colour(spot.chance), ink, meaning, style)


def _colour(chance: Fraction) -> str:
    step, rest = divmod(float(chance) * 2.999, 1)
    ends = zip(RAMP[int(step)], RAMP[int(step) + 1], strict=True)
    return "#" + "".join(f"{round(low + rest * (high - low)):02x}" for low, high in ends)


def _box(look: Look, x: int, y: int, height: int) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{UNIT}" height="{height}" '
        f'fill="{look.fill}" stroke="{EDGE}"/>'
        f'<text x="{x + UNIT // 2}" y="{y + height // 2 + 4}" fill="{look.ink}" {look.style}>'
        f"{escape(look.text)}</text>"
    )


def _frame(x: int, y: int, height: int) -> str:
    size = f'width="{UNIT}" height="{height}"'
    return f'<rect x="{x}" y="{y}" {size} fill="none" stroke="#0072b2" stroke-width="3"/>'


def _ring(x: int, y: int, height: int) -> str:
    place = f'cx="{x + UNIT // 2}" cy="{y + height // 2}" r="{height // 2 - 2}"'
    return f'<circle {place} fill="none" stroke="#007a4d" stroke-width="2.5"/>'


def _key(picture: Picture) -> Iterator[tuple[str, str]]:
    """A sample and its meaning, for each thing that the picture shows."""
    height = LINE - 3
    if near := picture.first(Kind.NEAR):
        yield _box(_look(near), 0, 0, height), "the chance of a mine; darker is riskier"
    if far := picture.first(Kind.FAR):
        yield _box(_look(far), 0, 0, height), f"far from every clue: {percent(far.chance)}"
    for kind, look in LOOKS.items():
        if picture.first(kind):
            yield _box(look, 0, 0, height), look.meaning
    if picture.advice.cells:
        yield _frame(0, 0, height), picture.advice.label
    if picture.best.cells:
        yield _ring(0, 0, height), picture.best.label
    if picture.spots and not picture.is_whole:
        yield "", f"This is a part of the board: {picture.extent()}."
