"""Draws a reduced board as SVG, with its wires, gates and variables labelled.

Each gadget is drawn once and then reused, so the file grows with the tiles and not the cells.
"""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import cycle, zip_longest
from math import inf
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from mineproof.base.terminal import printable
from mineproof.reduction.gadget import Gadget, Row
from mineproof.reduction.layout import Reduction, Tile
from mineproof_spec import Cell

UNIT = 16
"""The side of a cell."""
LETTER = 7.5
"""The width of a letter in a label."""
LONGEST_LABEL = 40
"""A label with more letters, or with no room, becomes a note under the board."""
DEMANDS = {"end-true": "must be 1", "end-false": "must be 0"}
PAPER, HIDDEN, INK, INSIDE, BROKEN = "#fff", "#e3e6ea", "#1c2127", "#9aa3ad", "#d01c1c"
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7e57c2", "#8c9a1b")
LEGEND = (
    "Numbers are the clues, and every other cell is hidden. A dot is a mine {}.",
    "A strong colour is a mine when its signal is true, a pale one when it is false.",
    "Dark grey cells depend on two signals.",
)


def draw_svg(reduction: Reduction, assignment: Sequence[bool] | None = None) -> str:
    """The board. With an assignment, also its mines, and in red the tiles that it breaks."""
    return "\n".join(Drawing(reduction, assignment).lines()) + "\n"


class Look(NamedTuple):
    """A gadget with its mines: those of one row, or without a row those common to all."""

    gadget: Gadget
    row: Row | None

    @property
    def id(self) -> str:
        return f"{self.gadget.name}-mines{''.join(f'{value:d}' for value in self.row or ())}"

    def mines(self) -> Iterable[Cell]:
        if self.row is None:
            return frozenset.intersection(*self.gadget.solutions.values())
        return Tile(self.gadget, 0, 0, ()).mines(self.row)


class Drawing:
    """One picture, in layers: cells, wires in their signals' colours, clues and mines, labels."""

    def __init__(self, reduction: Reduction, assignment: Sequence[bool] | None) -> None:
        self.reduction, self.assignment = reduction, assignment
        self.values = None if assignment is None else reduction.values(assignment)
        self.colours = _colours(reduction)
        self.notes: dict[str, str] = {}
        """For each label that does not fit, the mark that stands in its place."""

    def lines(self) -> Iterator[str]:
        rows, cols, tiles = self.reduction.rows, self.reduction.cols, self.reduction.tiles
        names = [self._fitted(self._variable(n), inf) for n in range(len(self.reduction.cells))]
        labels = self._labels()
        left = round(max(map(_width, names), default=0)) + UNIT
        ends = (UNIT * (tile.left + 2) + round(_width(label)) for tile, label in labels)
        width = left + max(UNIT * (cols + 3), 480, *ends)
        when = "in every solution" if self.values is None else "here"
        legend = [line.format(when) for line in LEGEND]
        for label, mark in self.notes.items():
            legend += wrap(f"{mark} {label}", LONGEST_LABEL)
        height = UNIT * (rows + 3 + len(legend))
        yield (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width}" height="{height}" viewBox="{-left} {-UNIT} {width} {height}" '
            'font-family="sans-serif" font-size="11" text-anchor="middle">'
        )
        yield f"<title>A Minesweeper board of {rows} x {cols} cells</title>"
        yield from self._definitions()
        yield f'<rect x="{-left}" y="{-UNIT}" width="{width}" height="{height}" fill="{PAPER}"/>'
        yield f'<rect width="{UNIT * cols}" height="{UNIT * rows}" fill="url(#hidden)"/>'
        for layer in self._cells, self._signals, self._marks:
            for tile in tiles:
                yield from layer(tile)
        for tile, label in labels:
            yield from self._frame(tile, label)
        for name, (r, _), colour in zip(names, self.reduction.cells, self.colours, strict=False):
            yield _badge(name, -4 - _width(name) / 2, _middle(r), colour)
        for number, line in enumerate(legend):
            y = UNIT * (rows + number + 1.5)
            yield f'<text y="{y:g}" text-anchor="start">{escape(line, quote=False)}</text>'
        yield "</svg>"

    def _definitions(self) -> Iterator[str]:
        yield f'<defs><pattern id="hidden" width="{UNIT}" height="{UNIT}" '
        yield f'patternUnits="userSpaceOnUse">{_squares([(0, 0)], fill=HIDDEN)}</pattern>'
        for gadget in dict.fromkeys(tile.gadget for tile in self.reduction.tiles):
            yield from _gadget(gadget)
        for look in dict.fromkeys(map(self._look, self.reduction.tiles)):
            dots = (
                f'<circle cx="{_middle(c)}" cy="{_middle(r)}" r="4"/>'
                for r, c in sorted(look.mines())
            )
            clues = (_digit(*clue) for clue in look.gadget.clues)
            yield f'<g id="{look.id}" fill="{INK}">{"".join(dots)}{"".join(clues)}</g>'
        yield "</defs>"

    def _look(self, tile: Tile) -> Look:
        return Look(tile.gadget, None if self.values is None else tile.row(self.values))

    def _cells(self, tile: Tile) -> Iterator[str]:
        yield _use(tile.gadget.name, tile)

    def _signals(self, tile: Tile) -> Iterator[str]:
        for port, (r, _) in enumerate(tile.gadget.ports.values()):
            if 0 < tile.top + r < self.reduction.rows - 1:  # A door in the outer wall is shut.
                colour = self.colours[tile.signals[port]]
                yield _use(f"{tile.gadget.name}-port{port}", tile, f' color="{colour}"')

    def _marks(self, tile: Tile) -> Iterator[str]:
        yield _use(self._look(tile).id, tile)

    def _is_broken(self, tile: Tile) -> bool:
        return self.values is not None and tile.row(self.values) not in tile.gadget.table

    def _labels(self) -> list[tuple[Tile, str]]:
        """Each label may run on as far as the next one in its row of tiles."""
        tiles = [t for t in self.reduction.tiles if t.label and t.gadget.name != "input"]
        tiles.sort(key=lambda tile: (tile.top, tile.left))
        labels = []
        for tile, after in zip_longest(tiles, tiles[1:]):
            room = UNIT * (after.left - tile.left) if after and after.top == tile.top else inf
            label = tile.label
            if demand := DEMANDS.get(tile.gadget.name):
                label = f"{label.rpartition(' = ')[0]} {demand}"
            elif self._is_broken(tile):
                label = f"{label} must be 1"
            labels.append((tile, self._fitted(label, room)))
        return labels

    def _fitted(self, label: str, room: float) -> str:
        """The whole label if it fits, and otherwise the mark of a note. None is ever cut."""
        label = printable(label)
        if len(label) <= LONGEST_LABEL and _width(label) <= room:
            return label
        return self.notes.setdefault(label, f"[{len(self.notes) + 1}]")

    def _frame(self, tile: Tile, label: str) -> Iterator[str]:
        """A frame round the tile, and its label on the bottom rim, where no clue can be."""
        rows, cols, _ = tile.gadget.position.instance
        broken = self._is_broken(tile)
        x, y = UNIT * (tile.left + 1), UNIT * (tile.top + 1)
        width, height = UNIT * (cols - 2), UNIT * (rows - 2)
        colour = BROKEN if broken else INK
        yield (
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="none" '
            f'stroke="{colour}" stroke-width="{3 if broken else 1.5}"/>'
        )
        yield _badge(label, x + _width(label) / 2, y + height + 6, colour)

    def _variable(self, index: int) -> str:
        name = self.reduction.signals[index].name
        return name if self.values is None else f"{name} = {self.values[index]:d}"


def _colours(reduction: Reduction) -> list[str]:
    """A colour for each signal, unlike those of its operands. A clause keeps its own all along."""
    carried = {signal for tile in reduction.tiles for signal in tile.signals}
    palette, colours = cycle(COLOURS), [INSIDE] * len(reduction.signals)
    for index in sorted(carried):
        name, _, operands = reduction.signals[index]
        if name and operands and name == reduction.signals[operands[0]].name:
            colours[index] = colours[operands[0]]
        else:
            taken = [colours[operand] for operand in operands]
            colours[index] = next(colour for colour in palette if colour not in taken)
    return colours


def _gadget(gadget: Gadget) -> Iterator[str]:
    """The gadget's cells, and for each port its wire and the cells that follow it."""
    solutions = gadget.solutions.values()
    varying = frozenset.union(*solutions) - frozenset.intersection(*solutions)
    opened = _squares([clue[:2] for clue in gadget.clues], fill=PAPER)
    inside = _squares(sorted(varying.difference(gadget.carriers)), fill=INSIDE)
    yield f'<g id="{gadget.name}">{opened}{inside}</g>'
    for port, cell in enumerate(gadget.ports.values()):
        strong, pale = (
            [at for at, follows in gadget.carriers.items() if follows == (port, value)]
            for value in (True, False)
        )
        yield (
            f'<g id="{gadget.name}-port{port}">{_squares(pale, fill=PAPER)}'
            f'<g fill="currentColor">{_squares(strong)}<g opacity=".45">{_squares(pale)}</g></g>'
            f"{_wire(gadget, cell)}</g>"
        )


def _wire(gadget: Gadget, port: Cell) -> str:
    """A band from the port to where the row and the column of the gadget's ports meet."""
    rows, cols, _ = gadget.position.instance
    ports = gadget.ports.values()
    row = next((r for r, c in ports if c in (0, cols - 1)), rows // 2)
    col = next((c for r, c in ports if r in (0, rows - 1)), cols // 2)
    return (
        f'<path d="M{_middle(port[1])} {_middle(port[0])}L{_middle(col)} {_middle(row)}" '
        f'stroke="currentColor" stroke-width="{UNIT + 8}" opacity=".17"/>'
    )


def _squares(cells: Iterable[Cell], fill: str = "inherit") -> str:
    side = UNIT - 1
    path = "".join(f"M{UNIT * c}.5 {UNIT * r}.5h{side}v{side}h-{side}z" for r, c in cells)
    return path and f'<path d="{path}" fill="{fill}"/>'


def _digit(r: int, c: int, count: int) -> str:
    faint = "" if count else ' opacity=".25"'
    return f'<text x="{_middle(c)}" y="{_middle(r) + 4}"{faint}>{count}</text>'


def _use(definition: str, tile: Tile, more: str = "") -> str:
    return f'<use xlink:href="#{definition}" x="{UNIT * tile.left}" y="{UNIT * tile.top}"{more}/>'


def _badge(label: str, x: float, y: float, colour: str) -> str:
    """A label centred on a point."""
    width = _width(label)
    return (
        f'<rect x="{x - width / 2:.1f}" y="{y - 6.5}" width="{width:.1f}" height="13" rx="4" '
        f'fill="{colour}"/><text x="{x:.1f}" y="{y + 4}" fill="{PAPER}" font-family="monospace" '
        f'font-size="12" font-weight="bold">{escape(label)}</text>'
    )


def _width(label: str) -> float:
    return LETTER * sum(2 if east_asian_width(letter) in "WF" else 1 for letter in label) + 8


def _middle(line: int) -> int:
    return UNIT * line + UNIT // 2
