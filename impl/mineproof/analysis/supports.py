"""Finds the certain cells under a total without counting, as a count may have too many digits.

Whether a cell is certain depends only on which numbers of mines are possible, and not on how many
ways each has. A set of such numbers is held as the bits of an integer.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

from mineproof.analysis.constraints import Contradiction
from mineproof.analysis.frontier import HIDDEN, MINE, SAFE, Frontier
from mineproof.analysis.results import Inference
from mineproof.base.deadline import Deadline
from mineproof_certificates.allowance import Allowance
from mineproof_certificates.replay import Replay
from mineproof_certificates.tree import Tree


class Support(int):
    """A polynomial whose coefficients are true or false. It serves a replay with a slot of 1."""

    __slots__ = ()

    def __add__(self, other: int) -> "Support":
        return Support(int.__or__(self, other))

    def __mul__(self, other: int) -> "Support":
        few, many = sorted((int(self), int(other)), key=int.bit_count)
        sums = 0
        while few:
            sums |= many << few.bit_length() - 1
            few ^= 1 << few.bit_length() - 1
        return Support(sums)

    def __lshift__(self, bits: int) -> "Support":
        return Support(int(self) << bits)

    def __rshift__(self, bits: int) -> "Support":
        return Support(int(self) >> bits)

    def __and__(self, mask: int) -> "Support":
        return Support(int(self) & mask)

    __radd__ = __add__


class Possibilities(Protocol):
    """What is needed here of a component. A `Tally` has it."""

    fewest: int
    ways: list[int]

    def certain(self, possible: list[int]) -> Iterator[tuple[int, bool]]: ...


class TreeSupport:
    """The numbers of mines that a wide or long component can hold, as `ways` of 0 or 1."""

    def __init__(self, tree: Tree, allowance: Allowance) -> None:
        self._replay = Replay(tree, 1, allowance, True, Support(1))
        root = self._replay.root
        if not root.ways:
            raise Contradiction
        self.fewest, self.ways = root.fewest, _entries(root.ways[0], root.bits)

    def certain(self, possible: list[int]) -> Iterator[tuple[int, bool]]:
        """The root's rest makes up each possible number of mines to one sum, which is `goal`."""
        goal = self.fewest + len(possible) - 1
        start = Support(_bits(possible[::-1]))
        for leaf, rest in self._replay.rests(start, range(goal, goal + 1)):
            for mines, state in enumerate((0, leaf.mine)):
                power = goal - mines - rest.fewest
                if power < 0 or not rest.ways.get(state, 0) >> power & 1:
                    yield leaf.cell, not mines


def certain_cells(
    frontier: Frontier, parts: Sequence[Possibilities], deadline: Deadline
) -> Inference:
    """The certain cells of a frontier, given all of its components; or `Contradiction`."""
    found: dict[int, bool] = {}
    safe, mines = [SAFE], [MINE]
    sums = 1
    if frontier.left is not None:
        left, far = frontier.left - sum(part.fewest for part in parts), frontier.far
        length = 1 + sum(len(part.ways) - 1 for part in parts)

        def leaving(least: int, most: int) -> int:
            """The sums that leave from `least` to `most` mines to the far cells."""
            return _bits([least <= left - extra <= most for extra in range(length)])

        sums = leaving(0, far)
        if not _fold(sums, parts) & 1:
            raise Contradiction
        if not _fold(leaving(1, far), parts) & 1:
            safe.append(HIDDEN)
        if not _fold(leaving(0, far - 1), parts) & 1:
            mines.append(HIDDEN)
    for part, own in _spread(sums, parts):
        deadline.check("finding the certain cells")
        found.update(part.certain(_entries(own, len(part.ways))))
    return Inference(
        frontier.cells(safe, [key for key, is_mine in found.items() if not is_mine]),
        frontier.cells(mines, [key for key, is_mine in found.items() if is_mine]),
    )


def _fold(sums: int, parts: Sequence[Possibilities]) -> int:
    """Takes the allowed sums of some components to those of the ones that are not among `parts`."""
    for part in parts:
        earlier, sums = sums, 0
        for extra, ways in enumerate(part.ways):
            if ways:
                sums |= earlier >> extra
    return sums


def _spread(sums: int, parts: Sequence[Possibilities]) -> Iterator[tuple[Possibilities, int]]:
    """Takes the allowed sums of some components together to those of each one alone."""
    if len(parts) < 2:
        yield from ((part, sums) for part in parts)
        return
    first, second = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    yield from _spread(_fold(sums, second), first)
    yield from _spread(_fold(sums, first), second)


def _bits(entries: Sequence[int]) -> int:
    return int("".join(["1" if entry else "0" for entry in reversed(entries)]), 2)


def _entries(bits: int, length: int) -> list[int]:
    return [int(digit) for digit in reversed(f"{bits % (1 << length):0{length}b}")]
