"""The refutation checker. It has one rule: deny a claim, propagate the hints, reach a conflict.

Facts are numbered. 0 is the denial of the claim at hand. From 1 come the clues, the flags, the
safe cells and the total if there is one, and then the claims proved so far. The refutation is
complete at the first proved claim that no placing of mines can meet, such as the empty clause.

Before the steps, the facts listed in `settle` are propagated once, with nothing denied. What
they force holds in every solution, so every step starts from it.

`proofs_notes/refutations.md` argues that this is sound.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from mineproof_certificates import shapes
from mineproof_certificates.facts import Fact, propagate, weighted_sum
from mineproof_certificates.form import defects, describe
from mineproof_certificates.grid import Grid, first_outside
from mineproof_certificates.refusal import Refusal, show_cell
from mineproof_certificates.steps import Hint, Step, read_refutation
from mineproof_spec import Position


class Facts(dict[int, Fact]):
    """Facts by number. A clue's fact is worked out from the board when it is first cited."""

    def __init__(self, position: Position, grid: Grid) -> None:
        self.grid, self.clues, self.shown = grid, position.instance.clues, set(grid.clues)
        given: list[Fact] = [
            ([] if key in self.shown else [key], None, count, count)
            for keys, count in ((grid.flags, 1), (grid.safe, 0))
            for key in keys
        ]
        if position.total is not None:
            # The far cells are counted, never listed: they hold from none to `far` of the mines.
            near = list(grid.near())
            far = grid.area - len(self.shown) - len(near)
            # The sum lies in 0..len(near) anyway, so vast bounds can be cut down.
            ends = position.total - far, position.total
            low, high = (min(max(end, 0), len(near) + 1) for end in ends)
            given.append((near, None, low, high))
        self.update(enumerate(given, len(self.clues) + 1))
        self.sizes = [8] * len(self.clues) + [len(fact[0]) for fact in given]

    def __missing__(self, number: int) -> Fact:
        count, key = self.clues[number - 1][2], self.grid.clues[number - 1]
        fact = self[number] = self.grid.around(key, self.shown), None, count, count
        return fact


def check_refutation(position: Position, certificate: dict[str, Any]) -> None:
    """Returns if the steps prove that the position has no solution; else raises `Refusal`."""
    grid = read_cells(position, certificate)
    facts = Facts(position, grid)
    settle, steps = read_refutation(certificate, grid.more, facts.sizes)
    known: set[int] = set()
    if reaches_conflict(settle, facts, known, []):
        return
    for _, _, bound, most in proved_claims(steps, facts, known):
        if bound > most:
            return
    raise Refusal("no-conclusion", "the steps end without a contradiction")


def read_cells(position: Position, certificate: dict[str, Any]) -> Grid:
    """The keys of a position that must be well formed, and of the certificate's `cells`."""
    for defect in defects(position):
        raise Refusal("ill-formed", f"steps need a well-formed board: {describe(position, defect)}")
    listed = shapes.pairs(certificate.get("cells"), "cells")
    if (outside := first_outside(position, listed)) is not None:
        raise Refusal("cell-off-board", f"the cell {show_cell(outside)} is off the board")
    grid = Grid(position, listed)
    if len(set(grid.more)) < len(listed):
        raise Refusal("cell-repeated", "cells lists a cell twice")
    return grid


def proved_claims(steps: list[Step], facts: Facts, known: set[int]) -> Iterator[Fact]:
    """Checks each step in turn, adds its claim to the facts, and yields that claim."""
    for index, (claim, denial, hints) in enumerate(steps):
        facts[0] = denial
        supposed: list[int] = []
        if not reaches_conflict([0, *hints], facts, known, supposed):
            raise Refusal("no-conflict", f"steps[{index}]: the hints reach no conflict")
        known.difference_update(supposed)
        facts[len(facts.sizes) + 1 + index] = claim
        yield claim


def reaches_conflict(hints: Iterable[Hint], facts: Facts, known: set[int], new: list[int]) -> bool:
    """Propagates the hints in turn, adding what they force to both `known` and `new`."""
    for hint in hints:
        if isinstance(hint, int):
            fact = facts[hint]
        else:
            fact = weighted_sum((facts[number], factor) for number, factor in hint)
        forced = propagate(fact, known)
        if forced is None:
            return True
        known.update(forced)
        new += forced
    return False
