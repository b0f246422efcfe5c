"""Counts the arrangements of one component, by a sweep forward and a sweep back.

A *state* says what each open clue still needs, and a *layer* maps the states after some groups
to the ways of reaching them. Ways are polynomials in which `x^m` stands for `m` mines, each held
as its value at `x = 2^slot`, so that one integer operation serves every coefficient. With a slot
of 0 they are plain counts. proofs_notes/counting.md has the argument.
"""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import NamedTuple

from gmpy2 import bit_scan1, mpz, unpack

from mineproof.analysis import limits
from mineproof.analysis.frontier import Constraint, Contradiction
from mineproof.analysis.ordering import Group
from mineproof.base.deadline import Deadline

FIELD = 5
"""A state has two fields of this many bits for each open clue: the mines that it still needs,
and the safe cells. A field that goes below 0 borrows, which sets its top bit."""

TOP_BITS = 0b10000_10000

STATE_BYTES = 160
"""What an entry of a layer costs besides its digits."""

UPKEEP = 8
"""Once in so many steps, a layer is trimmed and weighed, and the deadline is consulted."""

NARROW = 24
"""A layer of more states than this is weighed at every step."""


class TooWide(limits.OutOfReach):
    """A layer has more states than the caller cared to try."""


class Tally(NamedTuple):
    """The arrangements of a component, by their number of mines."""

    fewest: int
    ways: list[mpz]
    """`ways[i]` arrangements have `fewest + i` mines."""
    shares: list[tuple[list[int], list[mpz]]]
    """For each group, its cells and how many mines those arrangements put on them in all."""
    arrangement: Callable[[int, int], list[int]]
    """The mines of one arrangement, given `i` and an index below `ways[i]`."""


class Layer(NamedTuple):
    passed: int
    """How many groups lie behind."""
    ways: dict[int, mpz]
    shift: int
    """The ways are held divided by `2^shift`, so that unused low powers cost nothing."""
    size: int
    """In bytes, roughly."""


ZERO = mpz(0)
START = Layer(0, {0: mpz(1)}, 0, 0)


@cache
def _choices(cells: int) -> list[tuple[int, int, mpz]]:
    """For each number of mines in a group: that number, what a clue's fields lose, and the ways."""
    return [(m, m + ((cells - m) << FIELD), mpz(comb(cells, m))) for m in range(cells + 1)]


class Sweep:
    """One order of passing over one component."""

    def __init__(
        self, order: list[Group], clues: dict[int, Constraint], widest: float, deadline: Deadline
    ) -> None:
        """Gives each clue its fields in the state. A closed clue leaves them 0, for the next."""
        self.order, self.widest, self.deadline = order, widest, deadline
        self.steps: list[tuple[int, int, list[tuple[int, int, mpz]]]] = []
        self.top_bits = 0
        units: dict[int, int] = {}
        spare: list[int] = []
        fresh = 1
        left: dict[int, int] = {}
        for keys, cells in order:
            opening = touched = 0
            for key in keys:
                if key not in units:
                    if not spare:
                        deadline.check()
                        if fresh.bit_length() > 2 * FIELD * limits.OPEN_CLUES:
                            raise TooWide
                        spare.append(fresh)
                        self.top_bits += TOP_BITS * fresh
                        fresh <<= 2 * FIELD
                    need, around = clues[key]
                    units[key], left[key] = spare.pop(), len(around)
                    opening += units[key] * (need + ((len(around) - need) << FIELD))
                touched += units[key]
            for key in keys:
                left[key] -= len(cells)
                if not left[key]:
                    spare.append(units[key])
            self.steps.append((opening, touched, _choices(len(cells))))

    def tally(self, *, by_mines: bool, shares: bool, store: limits.Store) -> Tally:
        """The component's arrangements, or `Contradiction`. Unless `by_mines`, all count as 0."""
        slot = self._slot() if by_mines else 0
        if not shares:
            return Tally(*_coefficients(self._last_layer(slot), slot), [], self.arrangement)
        layers = self._layers_backward(slot, store)
        fewest, ways = _coefficients(next(layers), slot)
        store.keep(len(self.order) * len(ways) * (ways[len(ways) // 2].bit_length() // 8 + 64))
        found = []
        later, shift = START.ways, 0
        for layer in layers:
            later, share = self._retreat(layer, later, slot)
            share = (share << (layer.shift + shift)) >> (fewest * slot)
            found.append((self.order[layer.passed][1], unpack(share, slot) if slot else [share]))
            if layer.passed % UPKEEP == UPKEEP - 1:
                self.deadline.check(f"finding chances: {layer.passed} groups to go in a component")
                later, trimmed = _trim(later)
                shift += trimmed
        return Tally(fewest, ways, found, self.arrangement)

    @cached_property
    def _all_layers(self) -> tuple[int, list[Layer]]:
        slot = self._slot()
        return slot, list(self._layers_backward(slot, limits.Store()))

    def arrangement(self, extra: int, index: int) -> list[int]:
        """One of the arrangements with `extra` mines more than the fewest, by its index."""
        slot, layers = self._all_layers
        left, state = _coefficients(layers[0], slot)[0] + extra, 0
        found: list[int] = []
        for layer in layers[1:]:
            opening, touched, choices = self.steps[layer.passed]
            for mines, loss, ways in choices[: left + 1]:
                before = state - opening + touched * loss
                value = layer.ways.get(before, ZERO) << layer.shift
                reaching = int(value >> (left - mines) * slot) % (1 << slot)
                if index < reaching * ways:
                    break
                index -= reaching * int(ways)
            index, which = divmod(index, int(ways))
            found += list(combinations(self.order[layer.passed][1], mines))[which]
            state, left = before, left - mines
        return found

    def _slot(self) -> int:
        """Bits enough for any coefficient of a share, which is at most 8 times the count.

        Coefficients may overflow on the way: the values are exact, and only results are unpacked.
        """
        cells = sum([len(cells) for _, cells in self.order])
        if cells <= 60:
            return cells + 4
        last = self._last_layer(0)
        return int(last.ways[0].bit_length()) + last.shift + 3

    def _last_layer(self, slot: int) -> Layer:
        layer = START
        for _ in self.steps:
            layer = self._advance(layer, slot)
        return layer

    def _layers_backward(self, slot: int, store: limits.Store) -> Iterator[Layer]:
        """Every layer, the last first. Those that do not fit in memory are computed twice."""
        checkpoints: list[Layer] = []
        layers = self._segment(START, slot)
        while layers[-1].passed < len(self.steps):
            store.keep(layers[0].size)
            checkpoints.append(layers[0])
            del layers[:-1]
            layers = self._segment(layers[0], slot)
        while layers:
            yield layers.pop()
            if not layers and checkpoints:
                store.keep(-checkpoints[-1].size)
                layers = self._segment(checkpoints.pop(), slot)[:-1]

    def _segment(self, layer: Layer, slot: int) -> list[Layer]:
        """A layer and as many of those after it as may be kept."""
        layers, size = [layer], 0
        for _ in range(layer.passed, len(self.steps)):
            layer = self._advance(layer, slot)
            layers.append(layer)
            size += layer.size
            if size > limits.SEGMENT_BYTES:
                break
        return layers

    def _advance(self, layer: Layer, slot: int) -> Layer:
        """Passes one more group."""
        passed, earlier, shift, size = layer
        opening, touched, choices = self.steps[passed]
        top_bits = self.top_bits
        later: dict[int, mpz] = {}
        for mines, loss, ways in choices:
            change, factor = opening - touched * loss, ways << (mines * slot)
            for state, before in earlier.items():
                state += change
                if not state & top_bits:
                    if state in later:
                        later[state] += before * factor
                    else:
                        later[state] = before * factor
            if size > limits.MEBIBYTE:
                self._weigh(later, passed)
        if not later:
            raise Contradiction
        if passed % UPKEEP == UPKEEP - 1:
            later, trimmed = _trim(later)
            return Layer(passed + 1, later, shift + trimmed, self._weigh(later, passed))
        if len(later) > NARROW:
            size = self._weigh(later, passed)
        return Layer(passed + 1, later, shift, size)

    def _weigh(self, ways: dict[int, mpz], passed: int) -> int:
        """The bytes of a layer, if the sweep may go on."""
        if len(ways) > self.widest:
            raise TooWide
        self.deadline.check(f"counting: group {passed + 1} of {len(self.steps)} in a component")
        bits: int = max(ways.values(), default=ZERO).bit_length() + self.top_bits.bit_length()
        size = len(ways) * (STATE_BYTES + bits // 8)
        if size > limits.LAYER_BYTES:
            raise limits.OutOfReach
        return size

    def _retreat(
        self, layer: Layer, later: dict[int, mpz], slot: int
    ) -> tuple[dict[int, mpz], mpz]:
        """Passes back over one group: the ways to finish from before it, and its share."""
        opening, touched, choices = self.steps[layer.passed]
        reached = layer.ways
        earlier: dict[int, mpz] = {}
        share = ZERO
        for mines, loss, ways in choices:
            change, factor = opening - touched * loss, ways << (mines * slot)
            through = ZERO
            for state, after in later.items():
                state -= change
                if state in reached:
                    after *= factor
                    earlier[state] = earlier[state] + after if state in earlier else after
                    if mines:
                        through += reached[state] * after
            share += mines * through
            if layer.size > limits.MEBIBYTE:
                self.deadline.check()
        return earlier, share


def _trim(ways: dict[int, mpz]) -> tuple[dict[int, mpz], int]:
    """Divides by the greatest common power of 2, and gives its exponent."""
    shift = bit_scan1(reduce(or_, ways.values())) or 0
    return {state: value >> shift for state, value in ways.items()}, shift


def _coefficients(last: Layer, slot: int) -> tuple[int, list[mpz]]:
    """The lowest power in a finished sweep, and the coefficients from there up."""
    value = last.ways[0] << last.shift
    if not slot:
        return 0, [value]
    fewest = (bit_scan1(value) or 0) // slot
    return fewest, unpack(value >> (fewest * slot), slot)
