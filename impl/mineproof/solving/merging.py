"""Finds cells that are equal or opposite in every solution, and keeps one of each such class.

Nearly every cell of a board made from a formula or a circuit is wire, so little is left to search.
Nothing here knows of gadgets. It repeats two rules, on all the rows at once:

- A row of two cells with one mine makes them opposite. A row that is met, or that needs all its
  cells, makes them constant.
- If two rows differ by at most two cells, their difference is such a row.

A literal is held as a *code*: `2 * v` if variable `v` is a mine, and `2 * v + 1` if it is safe. So
`code ^ 1` is its negation. Variable 0 is never a mine, so the code 0 is false and 1 is true.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mineproof.solving.native import Row
from mineproof.solving.problem import Problem, Work, as_rows
from mineproof.solving.system import Integers

MOST_ROUNDS = 30
FEW, TOO_FEW = 0.2, 0.03
"""Links, as a share of the rows."""
FEW_ROWS, LEAST_LINKS = 400, 30
"""With less than this to gain, a rule costs more than it saves the search."""
NO_ROW = -1


class Links(NamedTuple):
    """Pairs of literals, of which just one is true, over the problem's own variables.

    Link `n` follows from row `plus[n]` less row `minus[n]`, with the links of earlier rounds.
    """

    first: Integers
    second: Integers
    plus: Integers
    minus: Integers


class Merging:
    """A problem's classes of variables, the links that join them, and the rows that are left."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.roots: Integers = 2 * np.arange(problem.variables + 1, dtype=np.int32)
        """For each variable, the code of the literal that stands for its being a mine."""
        self.rounds: list[tuple[Integers, Links]] = []
        """The roots at the start of each round, and its links. No link closes a cycle."""
        self._origins: Integers = np.arange(len(problem))
        """The problem's row behind each row that is left."""
        self._counts: Integers = problem.counts.astype(np.int64)
        self._own: Integers = np.ascontiguousarray(2 * problem.members.T)
        """The literal in each slot of each row, as the problem has it. A slot is a line here."""
        self._codes = self._own
        """The same over the roots. A slot that is settled or cancelled holds 0."""

    def merge(self) -> Work[None]:
        """Applies the rules, the second only when the first finds few, until both find few."""
        while (rows := len(self)) and len(self.rounds) < MOST_ROUNDS:
            yield 200 + rows
            no_row = np.full(rows, NO_ROW)
            links = direct_links(self._codes, self._own, self._counts, self._origins, no_row)
            if len(links.first) < FEW * rows and rows > FEW_ROWS:
                links = Links(*np.hstack([self._differences(), links]))
            joined = self._join(links)
            self._simplify()
            if joined < TOO_FEW * rows + LEAST_LINKS:
                return

    def __len__(self) -> int:
        return len(self._origins)

    def rows(self) -> tuple[list[int], list[Row], Integers]:
        """The origins of the distinct rows that are left, those rows, and each variable's root.

        The roots that are left are numbered afresh, from 1.
        """
        roots = np.unique(np.append(0, self._codes >> 1))
        literals = roots.searchsorted(self._codes >> 1) * (1 - 2 * (self._codes & 1))
        rows = as_rows(literals.T, self._counts)
        distinct = list({(count, *row): n for n, (row, count) in enumerate(rows)}.values())
        return self._origins[distinct].tolist(), [rows[n] for n in distinct], roots

    def links(self) -> Links:
        """The links of all the rounds."""
        return Links(*np.hstack([links for _, links in self.rounds]))

    def _join(self, links: Links) -> int:
        """Merges classes along the links, and says how many were new."""
        before, roots, chosen = self.roots, self.roots.copy(), [np.zeros(0, np.int64)]
        left = np.arange(len(links.first))
        while True:
            first, second = root_of(links.first[left], roots), root_of(links.second[left], roots)
            apart = (first ^ second) > 1
            if not apart.any():
                break
            left, first, second = left[apart], first[apart], second[apart]
            # Each class follows one of its links to a class with a smaller root.
            high, low = np.maximum(first, second), np.minimum(first, second)
            choice = np.empty(len(roots), np.int64)
            choice[high >> 1] = np.arange(len(left))
            taken = choice[high >> 1] == np.arange(len(left))
            chosen.append(left[taken])
            moved = high[taken] >> 1
            roots[moved] = (low ^ (~high & 1))[taken]
            while len(moved):
                old = roots[moved]
                roots[moved] = new = root_of(old, roots)
                moved = moved[new != old]
            roots = root_of(roots, roots)
        kept = np.concatenate(chosen)
        self.rounds.append((before, Links(*(field[kept] for field in links))))
        self.roots = roots
        return len(kept)

    def _simplify(self) -> None:
        """Writes the rows over the new roots, cancels opposite literals, and drops spent rows."""
        codes = root_of(self._codes, self.roots)
        counts = self._counts - (codes == 1).sum(axis=0)
        codes[codes == 1] = 0
        for a, b in combinations(codes, 2):
            if len(opposite := ((a ^ b) == 1).nonzero()[0]):
                a[opposite] = b[opposite] = 0
                counts[opposite] -= 1
        left = (codes.any(axis=0) | (counts != 0)).nonzero()[0]
        codes, own = codes.take(left, axis=1), self._own.take(left, axis=1)
        width = (codes > 0).sum(axis=0).max(initial=1)
        order = (-codes).argsort(axis=0, kind="stable")[:width]
        self._codes, self._own = (np.take_along_axis(each, order, axis=0) for each in (codes, own))
        self._counts, self._origins = counts[left], self._origins[left]

    def _differences(self) -> Links:
        """The links from pairs of rows that are the same but for one or two literals in all.

        Each row is hashed whole, without each literal, and without each two. If two hashes of 64
        bits should agree by chance, the checker would refuse what followed.
        """
        blank = np.zeros((1, len(self._origins)), np.int32)
        codes, own = np.vstack([self._codes, blank]), np.vstack([self._own, blank])
        none = len(self._codes)
        cuts = [(none, none), *((slot, none) for slot in range(none))]
        slots = np.array([*cuts, *combinations(range(none), 2)]).T
        removed = (slots < none).sum(axis=0)[:, None]
        filled = (codes > 0).view(np.int8)
        possible = filled[slots[0]] + filled[slots[1]] == removed
        cut, row = (possible & (filled.sum(axis=0) - removed >= 2)).nonzero()
        hashes = scrambled(codes)
        rests = hashes.sum(axis=0)[row] - hashes[slots[0][cut], row] - hashes[slots[1][cut], row]

        # Each is compared with the first that has the same rest, which has had least removed.
        order = rests.argsort(kind="stable")
        rests = rests[order]
        starts = np.append(True, rests[1:] != rests[:-1])[: len(rests)]
        plus, minus = order[~starts], order[starts][starts.cumsum() - 1][~starts]
        size = removed[cut[plus], 0] + removed[cut[minus], 0]
        plus, minus = (each[(size == 1) | (size == 2)] for each in (plus, minus))
        slot = np.stack([slots[0][cut[plus]], slots[1][cut[plus]], slots[0][cut[minus]]])
        rows = np.stack([row[plus], row[plus], row[minus]])
        codes, own = codes[slot, rows], own[slot, rows]
        negated = codes[2] > 0
        codes[2] ^= negated
        own[2] ^= negated
        counts = self._counts[rows[0]] - self._counts[rows[2]] + negated
        return direct_links(codes, own, counts, self._origins[rows[0]], self._origins[rows[2]])


def direct_links(
    codes: Integers, own: Integers, counts: Integers, plus: Integers, minus: Integers
) -> Links:
    """The links that rows give each by itself. A constant is linked to false or to true."""
    filled = codes > 0
    widths = filled.sum(axis=0)
    slots, forcing = (filled & ((counts == 0) | (counts == widths))).nonzero()
    pairs = ((widths == 2) & (counts == 1)).nonzero()[0]
    ends = own[:, pairs].T[filled[:, pairs].T]
    rows = np.append(pairs, forcing)
    first = np.append(ends[::2], own[slots, forcing])
    return Links(first, np.append(ends[1::2], counts[forcing] == 0), plus[rows], minus[rows])


def root_of(codes: Integers, roots: Integers) -> Integers:
    """Literals over the roots."""
    found: Integers = roots.take(codes >> 1)
    found ^= codes & 1
    return found


def scrambled(codes: Integers) -> NDArray[np.uint64]:
    """A hash of each code, which is 0 for 0. The constants are those of SplitMix64."""
    hashes = codes.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        hashes = (hashes ^ (hashes >> np.uint64(shift))) * np.uint64(factor)
    return hashes
