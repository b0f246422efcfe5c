"""The cases of `generate`. Most are easy enough for a generator that simply tries again."""

from collections.abc import Iterator

from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.sizes import any_size, within
from mineproof.conformance.ops import OPS
from mineproof.conformance.ops.generate import generate_request
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.games.rules import SIZES, Size
from mineproof_spec import Cell

ROUNDS = 4
IN_A_ROW = 3
"""Requests of one size in a row, which differ in the start, the seed or the total."""
SIZES_IN_A_ROUND = {"small": 30, "beginner": 12, "dense": 10, "oblong": 4, "intermediate": 1}
WIDE = (Size(16, 30, 60), Size(30, 16, 60), Size(6, 40, 24))
EXTREMES = 8
EXPERT_CASES = 4
CROWDED_CASES = 16
"""Few layouts of these sizes need no guess, which shows a generator that gives up in silence."""


class LayoutCases:
    """Makes the cases of one seed."""

    def __init__(self, terms: Terms, seed: str) -> None:
        self._terms, self._seed = terms, seed

    def usual(self) -> Iterator[Case]:
        """The cases of the default run, or of one lap of a hunt. The last may run out of time."""
        dice = Dice("generate", self._seed)
        for number in range(1, ROUNDS + 1):
            for family, count in SIZES_IN_A_ROUND.items():
                for index in range(1, count + 1):
                    name = f"{family}/{self._seed}.{number}.{index}"
                    yield from self._named(name, _size_of(family, dice), IN_A_ROW, dice)
        for index, size in enumerate(WIDE, 1):
            yield from self._named(f"wide/{self._seed}.{index}", size, 1, dice)
        yield from self._extremes(Dice("generate", self._seed, "extremes"))
        for case in self._named(f"expert/{self._seed}", SIZES["expert"], EXPERT_CASES, dice):
            yield case._replace(hard=True)
        for index in range(1, CROWDED_CASES + 1):
            size = any_size(dice, (6, 8), (0.29, 0.35))
            for case in self._named(f"crowded/{self._seed}.{index}", size, 1, dice):
                yield case._replace(hard=True)

    def hard(self) -> Iterator[Case]:
        """Boards that are denser or larger than expert."""
        dice = Dice("generate", self._seed, "hard")
        for size in Size(16, 16, 60), Size(16, 30, 115), Size(20, 30, 130), Size(50, 50, 400):
            name = f"hard-{size.rows}x{size.cols}x{size.mines}/{self._seed}"
            yield from (case._replace(hard=True) for case in self._named(name, size, 1, dice))

    def _extremes(self, dice: Dice) -> Iterator[Case]:
        """Boards too thin for a whole opening, with no mine, and with no room for another."""
        for index in range(1, EXTREMES + 1):
            rows, cols = dice.shuffled((dice.between(1, 3), dice.between(4, 9)))
            yield from self._named(f"thin/{self._seed}.{index}", Size(rows, cols, 1), 1, dice)
            empty = any_size(dice, (1, 9), (0, 0))
            yield from self._named(f"empty/{self._seed}.{index}", empty, 1, dice)
            rows, cols, _ = any_size(dice, (3, 5), (0, 0))
            full = Size(rows, cols, rows * cols - dice.pick((4, 6, 9)))
            yield from self._named(f"full/{self._seed}.{index}", full, 1, dice)

    def _named(self, name: str, wanted: Size, count: int, dice: Dice) -> Iterator[Case]:
        size = within(self._terms, wanted, dice)
        requests = _in_a_row(size, count, dice) if size else ()
        admitted = (r for r in requests if OPS["generate"].objection(r, self._terms) is None)
        for index, request in enumerate(admitted):
            yield Case(f"generate/{name}.{index + 1}", "solutions", request, follows=index > 0)


def _size_of(family: str, dice: Dice) -> Size:
    if family == "small":
        return any_size(dice, (4, 9), (0.06, 0.18))
    if family == "dense":
        return any_size(dice, (6, 9), (0.18, 0.23))
    if family == "oblong":
        rows, cols = dice.shuffled((dice.between(4, 6), dice.between(12, 20)))
        return Size(rows, cols, rows * cols // 8)
    return SIZES[family]


def _in_a_row(size: Size, count: int, dice: Dice) -> Iterator[Request]:
    start, seed = _any_start(size, dice), dice.between(0, 2**31 - 1)
    for _ in range(count):
        yield generate_request(size, start, seed)
        change = dice.pick(("start", "start", "seed", "total"))
        if change == "start":
            start = _any_start(size, dice)
        elif change == "total" and size.mines > 1:
            size = size._replace(mines=size.mines - 1)
        else:
            seed = dice.pick((0, dice.between(1, 2**31 - 1)))


def _any_start(size: Size, dice: Dice) -> Cell:
    """Edges and corners come up often."""
    return dice.place_in(range(size.rows)), dice.place_in(range(size.cols))
