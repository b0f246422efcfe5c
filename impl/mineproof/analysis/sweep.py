"""Counts a narrow component quickly, by a sweep forward and a sweep back. Games need no more.

A *state* says what each open clue still needs, and a *layer* maps the states after some groups
to the ways of reaching them. Ways are polynomials in which `x^m` stands for `m` mines, each held
as its value at `x = 2^slot`, so that one integer operation serves every coefficient. With a slot
of 0 they are plain counts. proofs_notes/counting.md has the argument.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations
from math import comb

from gmpy2 import unpack

from mineproof.analysis import limits
from mineproof.analysis.components import Component
from mineproof.analysis.constraints import Contradiction
from mineproof.analysis.tallies import Shares, Tally
from mineproof_certificates.parts import MOST_CELLS_FOR_A_ROUGH_SLOT, dot

FIELD = 5
"""A state has two fields of this many bits for each open clue: the mines that it still needs,
and the safe cells. A field that goes below 0 borrows, which sets its top bit."""

TOP_BITS = 0b10000_10000

Layer = dict[int, int]
Choice = tuple[int, int, int, int]
"""A number of mines in a group; what a clue's fields lose by it; the ways to place them; and
those of the ways that put one on a given cell."""


class TooWide(limits.OutOfReach):
    """The component is too wide or too long for a sweep."""


@cache
def _choices(cells: int) -> list[Choice]:
    return [
        (m, m + ((cells - m) << FIELD), comb(cells, m), comb(cells, m) * m // cells)
        for m in range(cells + 1)
    ]


class Sweep(Tally):
    """A component, counted in the order of its groups. Making one may raise `Contradiction`."""

    def __init__(self, component: Component, *, by_mines: bool, widest: int) -> None:
        """Raises `TooWide` at a layer of more than `widest` states."""
        self.component, self._widest = component, widest
        cells = len(component.cells())
        if cells > (limits.SWEPT_CELLS_BY_MINES if by_mines else limits.SWEPT_CELLS):
            raise TooWide
        self._lay_out_steps()
        self._slot = 0
        if by_mines:
            # Coefficients may overflow on the way, but no result passes the plain count.
            rough = cells <= MOST_CELLS_FOR_A_ROUGH_SLOT
            self._slot = cells + 1 if rough else self._forward()[-1][0].bit_length()
        self._layers = self._forward()
        self.cost = sum(map(len, self._layers))
        whole = self._layers[-1][0]
        self.fewest = ((whole & -whole).bit_length() - 1) // self._slot if by_mines else 0
        self.ways = self._coefficients(whole)

    def _lay_out_steps(self) -> None:
        """Gives each clue its fields in the state. A closed clue leaves them 0, for the next."""
        self._steps: list[tuple[int, int, list[Choice]]] = []
        clues, fresh = self.component.clues, 1
        units: dict[int, int] = {}
        spare: list[int] = []
        left: dict[int, int] = {}
        for keys, cells in self.component.groups:
            opening = touched = 0
            for key in keys:
                if key not in units:
                    if not spare:
                        spare.append(fresh)
                        fresh <<= 2 * FIELD
                    need, around = clues[key]
                    units[key], left[key] = spare.pop(), len(around)
                    opening += units[key] * (need + ((len(around) - need) << FIELD))
                touched += units[key]
            for key in keys:
                left[key] -= len(cells)
                if not left[key]:
                    spare.append(units[key])
            self._steps.append((opening, touched, _choices(len(cells))))
        self._top_bits = TOP_BITS * sum(spare)

    def _forward(self) -> list[Layer]:
        """Every layer. The first and the last have the one state 0, as no clue is open there."""
        slot, top_bits, layers = self._slot, self._top_bits, [{0: 1}]
        for opening, touched, choices in self._steps:
            earlier = layers[-1].items()
            later: Layer = {}
            for mines, loss, ways, _ in choices:
                change, factor = opening - touched * loss, ways << (mines * slot)
                for state, before in earlier:
                    state += change
                    if not state & top_bits:
                        if state in later:
                            later[state] += before * factor
                        else:
                            later[state] = before * factor
            if not later:
                raise Contradiction
            if len(later) > self._widest:
                raise TooWide
            layers.append(later)
        return layers

    def _coefficients(self, value: int) -> list[int]:
        if not self._slot:
            return [value]
        coefficients: list[int] = unpack(value >> (self.fewest * self._slot), self._slot)
        return coefficients

    def forget_layers(self) -> None:
        """Saves memory. They are made again if they are needed."""
        self._layers = []

    @cached_property
    def _shares(self) -> list[tuple[tuple[int, ...], list[int]]]:
        """Each group's cells, with the arrangements that put a mine on any one of them."""
        slot, later, found = self._slot, {0: 1}, []
        layers = (self._layers or self._forward())[:-1]
        for (opening, touched, choices), (_, cells), reached in zip(
            self._steps[::-1], self.component.groups[::-1], layers[::-1], strict=True
        ):
            earlier: Layer = {}
            share = 0
            for mines, loss, ways, on_one_cell in choices:
                change, factor = opening - touched * loss, ways << (mines * slot)
                through = 0
                for state, after in later.items():
                    state -= change
                    if state in reached:
                        if state in earlier:
                            earlier[state] += after * factor
                        else:
                            earlier[state] = after * factor
                        if mines:
                            through += reached[state] * after
                share += on_one_cell * through << (mines * slot)
            found.append((cells, self._coefficients(share)))
            later = earlier
        return found

    def shares(self, weights: list[int]) -> Shares:
        return [(cells, dot(ways, weights)) for cells, ways in self._shares]

    def arrangement(self, extra: int, index: int) -> list[int]:
        """Goes back from the end. At each group, the index falls among the ways of one choice."""
        self._layers = self._layers or self._forward()
        left, state, found = self.fewest + extra, 0, list[int]()
        for place in reversed(range(len(self._steps))):
            for (mines, _, ways, _), before, reaching in self._ways_back(place, state, left):
                if index < reaching * ways:
                    index, which = divmod(index, ways)
                    found += list(combinations(self.component.groups[place][1], mines))[which]
                    state, left = before, left - mines
                    break
                index -= reaching * ways
        return found

    def _ways_back(self, place: int, state: int, left: int) -> Iterator[tuple[Choice, int, int]]:
        """Each choice at a group, the state before it, and its ways with the other mines."""
        opening, touched, choices = self._steps[place]
        for choice in choices[: left + 1]:
            before = state - opening + touched * choice[1]
            value = self._layers[place].get(before, 0) >> (left - choice[0]) * self._slot
            yield choice, before, value % (1 << self._slot)
