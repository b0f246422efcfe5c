"""Checks whether a layout is cleared from a first click with no guess, at a level of deduction.

A *layout* is a position with no clues, whose flags are all its mines and whose total says so.
`proofs_notes/no-guess.md` argues that both checks are sound.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from mineproof_certificates import shapes
from mineproof_certificates.claims import Claim
from mineproof_certificates.deduction import LEVELS, LOCAL_LEVELS, LocalDeduction
from mineproof_certificates.grid import first_outside
from mineproof_certificates.refusal import Refusal, TooMuchWork, show_cell
from mineproof_certificates.refutation import check_refutation
from mineproof_spec import Cell, MinesweeperInstance, Position

MOST_CELLS = 1_000_000


@dataclass(frozen=True)
class WhetherCleared(Claim):
    """Deduction at this level does, or does not, open every safe cell from this start."""

    start: Cell
    deduces: str
    no_guess: bool

    def words(self) -> str:
        how = f"from {show_cell(self.start)} at the level {self.deduces}"
        if self.no_guess:
            return f"NO GUESS: deduction clears the layout {how}"
        return f"NEEDS A GUESS: deduction does not clear the layout {how}"

    def to_json(self) -> dict[str, Any]:
        kind = "no-guess" if self.no_guess else "needs-guess"
        return {"kind": kind, "start": list(self.start), "deduces": self.deduces}


def layout_position(rows: int, cols: int, mines: Iterable[Cell]) -> Position:
    """A layout as the checker takes it: a flag on each mine, and their number as the total."""
    flags = tuple(sorted(mines))
    return Position(MinesweeperInstance(rows, cols, ()), flags, total=len(flags))


class Clearing:
    """A game on a known layout, in which whatever local deduction shows to be safe is opened."""

    def __init__(self, layout: Position, level: str) -> None:
        self.rows, self.cols, _ = layout.instance
        self.mines, self.level = set(layout.flags), level
        self.shown: dict[Cell, int] = {}
        self._deduction = LocalDeduction("single" if level == "single" else "subset")

    def around(self, cell: Cell) -> list[Cell]:
        """The neighbours of a cell that lie on the board."""
        rows = range(max(cell[0] - 1, 0), min(cell[0] + 2, self.rows))
        cols = range(max(cell[1] - 1, 0), min(cell[1] + 2, self.cols))
        return [(row, col) for row in rows for col in cols if (row, col) != cell]

    def open(self, safe_cell: Cell) -> None:
        """Opens a cell that holds no mine, and all that follows from it."""
        waiting = self._deduction.learn([([safe_cell], 0)])
        for cell in waiting:
            if not self._deduction.is_mine[cell]:
                around = self.around(cell)
                self.shown[cell] = len(self.mines.intersection(around))
                waiting += self._deduction.learn([(around, self.shown[cell])])

    def is_cleared(self) -> bool:
        """Whether every cell without a mine is open."""
        return len(self.shown) + len(self.mines) == self.rows * self.cols

    def position(self) -> Position:
        """What the player may use: the clues row by row, and the total at the level `all`."""
        clues = tuple((*cell, count) for cell, count in sorted(self.shown.items()))
        total = len(self.mines) if self.level == "all" else None
        return Position(MinesweeperInstance(self.rows, self.cols, clues), total=total)


def check_no_guess(layout: Position, certificate: dict[str, Any]) -> Claim:
    """Where local deduction sticks, the next of `proofs` must show that a hidden cell is safe."""
    start, level = read_question(layout, certificate)
    game = Clearing(layout, level)
    game.open(start)
    proofs = [] if level in LOCAL_LEVELS else shapes.array(certificate.get("proofs"), "proofs")
    for index, proof in enumerate(proofs):
        try:
            game.open(proved_safe(game, proof))
        except Refusal as refusal:
            raise type(refusal)(refusal.code, f"proofs[{index}]: {refusal}") from None
    if not game.is_cleared():
        raise Refusal("not-cleared", "the deductions leave a safe cell hidden")
    return WhetherCleared(start, level, no_guess=True)


def proved_safe(game: Clearing, proof: object) -> Cell:
    """The proof's `cell`, if the game's position is refuted with a flag on it."""
    if type(proof) is not dict:
        raise Refusal("malformed", "a proof must be an object")
    position = game.position()
    [cell] = read_cells(position, [proof.get("cell")], "[cell]")
    if cell in game.shown:
        raise Refusal("cell-shown", f"the cell {show_cell(cell)} is open already")
    check_refutation(position._replace(flags=(cell,)), proof)
    return cell


def check_needs_guess(layout: Position, certificate: dict[str, Any]) -> Claim:
    """A local level is simply run. Above those, no `stuck` cell may be certain even at the last.

    At the last, every other safe cell is open. Each stuck cell must then be a mine in one of the
    `alternatives`, which are layouts that look the same.
    """
    start, level = read_question(layout, certificate)
    game = Clearing(layout, level)
    if level in LOCAL_LEVELS:
        game.open(start)
        if game.is_cleared():
            raise Refusal("cleared", "deduction at this level does clear the layout")
        return WhetherCleared(start, level, no_guess=False)
    stuck = read_cells(layout, certificate.get("stuck"), "stuck")
    if not stuck or start in stuck or stuck & game.mines:
        raise Refusal("not-stuck", "stuck must list some cells, with no mine and not the start")
    hidden, doubtful = stuck | game.mines, set[Cell]()
    for index, cells in enumerate(shapes.array(certificate.get("alternatives"), "alternatives")):
        changed = read_cells(layout, cells, f"alternatives[{index}]")
        if not looks_the_same(game, hidden, changed):
            raise Refusal("looks-different", f"alternatives[{index}] can be told from the layout")
        doubtful |= changed
    for cell in sorted(stuck - doubtful):
        raise Refusal("not-in-doubt", f"no alternative has a mine at {show_cell(cell)}")
    return WhetherCleared(start, level, no_guess=False)


def looks_the_same(game: Clearing, hidden: set[Cell], changed: set[Cell]) -> bool:
    """Whether the player sees no difference when mines come to, or go from, the changed cells."""
    gains = {cell: -1 if cell in game.mines else 1 for cell in changed}
    gain_around = Counter[Cell]()
    for cell, gain in gains.items():
        gain_around.update(dict.fromkeys(game.around(cell), gain))
    same_clues = all(cell in hidden for cell, gain in gain_around.items() if gain)
    same_total = game.level != "all" or sum(gains.values()) == 0
    return changed <= hidden and same_clues and same_total


def read_question(layout: Position, certificate: dict[str, Any]) -> tuple[Cell, str]:
    """The start and the level, once the board is known to be a layout."""
    rows, cols, clues = layout.instance
    if clues or layout.safe or layout.total != len(layout.flags):
        raise Refusal("not-a-layout", "a layout has flags for all its mines, a total, and no clues")
    if rows * cols > MOST_CELLS:
        raise TooMuchWork("too-much-work", f"a layout may have at most {MOST_CELLS:,} cells")
    mines = read_cells(layout, [list(flag) for flag in layout.flags], "the layout")
    [start] = read_cells(layout, [certificate.get("start")], "[start]")
    if start in mines:
        raise Refusal("start-on-mine", f"the start {show_cell(start)} is a mine")
    if certificate.get("deduces") not in LEVELS:
        raise Refusal("malformed", f"deduces must be one of {', '.join(LEVELS)}")
    return start, certificate["deduces"]


def read_cells(position: Position, value: object, what: str) -> set[Cell]:
    """A list of different cells on the board."""
    listed = shapes.pairs(value, what)
    if (outside := first_outside(position, listed)) is not None:
        raise Refusal("cell-off-board", f"{what}: the cell {show_cell(outside)} is off the board")
    cells = {(row, col) for row, col in listed}
    if len(cells) < len(listed):
        raise Refusal("cell-repeated", f"{what} lists a cell twice")
    return cells
