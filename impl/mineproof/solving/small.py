"""Decides a small board without numpy, if it is as easy as a position from a game nearly always is.

A set of cells is one Python integer with a byte for each cell, which is 1 for the members. So a
few shifts and sums count the neighbours of every clue at once. What propagation leaves goes to
Minicard, briefly, and a total that fails is weighed against clues that share no cell. Whatever is
harder or odder is left to the general methods.
"""

from collections import Counter
from itertools import compress, islice, product
from typing import NamedTuple

from mineproof.base.geometry import AROUND
from mineproof.solving.answers import Certificate
from mineproof.solving.native import Minicard, Row
from mineproof_spec import Cell, Position

MOST_CELLS = 2500
MOST_ROWS = 120
"""With more open clues than this, numpy is the quicker way to list their cells."""
CONFLICTS = 30


class Wave(NamedTuple):
    """The clues that were met, those that needed all their cells, and the cells they settled."""

    met: int
    needy: int
    safe: int
    mined: int


def decide_small(position: Position) -> list[Cell] | Certificate | None:
    """The mines of a well-formed position, or a refutation, or `None` if it is not that easy."""
    rows, cols, _ = position.instance
    if (rows + 2) * (cols + 1) > MOST_CELLS:
        return None
    board = SmallBoard(position)
    if board.repeats_a_cell():
        return None
    if broken := board.propagate():
        return board.refutation(broken)
    return board.search()


class SmallBoard:
    """A cell's key is the place of its byte. There is a frame of empty bytes around the board."""

    def __init__(self, position: Position) -> None:
        self.position = position
        rows, cols, clues = position.instance
        self.stride = stride = cols + 1
        self.offsets = [a * stride + b for a, b in AROUND]
        self.size = (rows + 2) * stride + 1
        shown = bytearray(self.size)
        for r, c, count in clues:
            shown[r * stride + c] = count + 16
        numbers = int.from_bytes(shown, "little") << 8 * (stride + 1)
        self.board = int.from_bytes((b"\1" * cols + b"\0") * rows, "little") << 8 * (stride + 1)
        self.clues = numbers >> 4 & self.board
        self.counts = numbers - 16 * self.clues
        self.flags, self.safe = self.cells(position.flags), self.cells(position.safe)
        self.mined, self.open = 0, self.board ^ self.clues
        self.waves: list[Wave] = []

    def key(self, cell: tuple[int, ...]) -> int:
        """The key of a cell, or of a clue."""
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cells(self, cells: tuple[Cell, ...]) -> int:
        """Some cells as a set."""
        members = 0
        for cell in cells:
            members |= 1 << 8 * self.key(cell)
        return members

    def keys(self, cells: int) -> list[int]:
        """The members of a set, in order."""
        keys, spelled = [], self.spelled(cells)
        key = spelled.find(1)
        while key >= 0:
            keys.append(key)
            key = spelled.find(1, key + 1)
        return keys

    def spelled(self, cells: int) -> bytearray:
        """The byte of each cell, by its key."""
        return bytearray(cells.to_bytes(self.size, "little"))

    def count_around(self, cells: int) -> int:
        """For each cell, how many of it and its neighbours are in a set."""
        across = cells + (cells << 8) + (cells >> 8)
        return across + (across << 8 * self.stride) + (across >> 8 * self.stride)

    def repeats_a_cell(self) -> bool:
        """Whether two clues or marks lie on one cell."""
        given = len(self.position.instance.clues) + len(self.position.flags + self.position.safe)
        return (self.clues | self.flags | self.safe).bit_count() < given

    def propagate(self) -> int:
        """Settles what single clues and marks force. Returns any clues that cannot hold."""
        clues, board, not_safe = self.clues, self.board, self.board ^ self.safe
        # A byte is compared by its bit for 16: `16 + a - b` has that bit when `a >= b`.
        sixteens, fifteens, at_clues = 16 * clues, 15 * board, 15 * clues
        while True:
            missing = sixteens + self.counts - (self.count_around(self.mined) & at_clues)
            free = self.count_around(self.open) & at_clues
            spare = 2 * sixteens + free - missing
            if broken := (missing & spare) >> 4 & clues ^ clues:
                return broken
            met, needy = ((each - clues) >> 4 & clues ^ clues for each in (missing, spare))
            mined = ((self.count_around(needy) + fifteens) >> 4 | self.flags) & self.open & not_safe
            safe = ((self.count_around(met) + fifteens) >> 4 | self.safe) & (self.open ^ mined)
            if not (safe or mined):
                self.missing, self.live = missing, (free + at_clues) >> 4 & clues
                return 0
            self.waves.append(Wave(met, needy, safe, mined))
            self.mined, self.open = self.mined | mined, self.open ^ safe ^ mined

    def search(self) -> list[Cell] | Certificate | None:
        """After propagation, all the mines of a solution or a refutation, if either is at hand."""
        if self.live.bit_count() > MOST_ROWS:
            return None
        (rows, cols, _), _, _, total = self.position
        is_open, missing, mined = map(self.spelled, (self.open, self.missing, self.mined))
        variables: dict[int, int] = {}
        equations: dict[int, Row] = {}
        for key in self.keys(self.live):
            members = []
            for offset in self.offsets:
                if is_open[cell := key + offset]:
                    members.append(variables.setdefault(cell, len(variables) + 1))
            equations[key] = members, missing[key] - 16
        with Minicard() as solver:
            solver.add_rows(equations.values())
            if total is not None:
                left, far = total - self.mined.bit_count(), self.open.bit_count() - len(variables)
                if not 0 <= left <= self.open.bit_count():
                    return self.total_refutation(equations, left)
                solver.add_range(range(1, len(variables) + 1), left - far, left)
            if not solver.solve(CONFLICTS):
                return None if total is None else self.total_refutation(equations, left)
            for key, literal in zip(variables, solver.model(), strict=True):
                mined[key], is_open[key] = literal > 0, False
        if total is not None:
            for key in islice(compress(range(self.size), is_open), total - mined.count(1)):
                mined[key] = True
        return list(compress(product(range(-1, rows), range(-1, cols)), mined))

    def refutation(self, broken: int) -> Certificate:
        """The chain of clues and marks that breaks the first of these clues."""
        fact = self.facts()
        last = min(self.keys(broken), key=fact.__getitem__)
        chain = self.reasons({last + offset for offset in self.offsets}, fact)
        return {"cells": [], "steps": [{"clause": [], "by": [*chain, fact[last]]}]}

    def total_refutation(self, equations: dict[int, Row], left: int) -> Certificate | None:
        """Clues that share no open cell, and need more mines or more safe cells than are left."""
        safe_cells = {key: (cells, len(cells) - count) for key, (cells, count) in equations.items()}
        for sign, needs, spare in (
            (1, equations, left),
            (-1, safe_cells, self.open.bit_count() - left),
        ):
            if (keys := apart_and_needing_more(needs, spare)) is not None:
                fact = self.facts()
                total = len(fact) + 1
                hint = [*([fact[key], sign] for key in sorted(keys)), [total, -sign]]
                settle = self.reasons(set(self.keys(self.board ^ self.clues ^ self.open)), fact)
                step = {"clause": [], "by": [hint if keys else total]}
                return {"cells": [], "settle": settle, "steps": [step]}
        return None

    def facts(self) -> dict[int, int]:
        """The checker's number for each clue and mark, by its key."""
        (_, _, clues), flags, safe, _ = self.position
        stride, first = self.stride, self.stride + 1
        keys = [r * stride + c + first for r, c, _ in clues] + [*map(self.key, flags + safe)]
        return dict(zip(keys, range(1, len(keys) + 1), strict=True))

    def reasons(self, needed: set[int], fact: dict[int, int]) -> list[int]:
        """The facts that settle, in order, those of some cells that propagation settled."""
        chain: list[int] = []
        for wave in reversed(self.waves):
            met, needy, cleared, mined = map(self.spelled, wave)
            settled = [cell for cell in sorted(needed) if mined[cell] or cleared[cell]]
            reasons = {cell for cell in settled if cell in fact}  # A mark is its own reason.
            for cell in settled:
                forcing = needy if mined[cell] else met
                able = [cell + offset for offset in self.offsets if forcing[cell + offset]]
                if reasons.isdisjoint([cell, *able]):
                    reasons.add(able[0])
                    needed.update(able[0] + offset for offset in self.offsets)
            chain[:0] = sorted(fact[key] for key in reasons)
        return chain


def apart_and_needing_more(rows: dict[int, Row], spare: int) -> list[int] | None:
    """The keys of rows with no variable in common, whose counts add up to more than `spare`.

    It is greedy, and so may miss them. First come the rows that need much and shut few others out.
    """
    sharing = Counter(variable for variables, _ in rows.values() for variable in variables)
    worth = {key: count / sum(map(sharing.__getitem__, row)) for key, (row, count) in rows.items()}
    chosen, taken = [], set[int]()
    for key in sorted(rows, key=worth.__getitem__, reverse=True):
        variables, count = rows[key]
        if spare >= 0 and taken.isdisjoint(variables):
            chosen.append(key)
            taken.update(variables)
            spare -= count
    return chosen if spare < 0 else None
