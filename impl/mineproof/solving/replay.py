"""Replays a checked refutation as moves that can be put into words.

The checker's own functions find what each move forces, so nothing here decides anything. Cells
are the checker's keys, and a literal is a key for a mine or its negative for a safe cell.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from mineproof.solving.answers import Certificate
from mineproof_certificates.facts import Fact, propagate, weighted_sum
from mineproof_certificates.grid import Grid
from mineproof_certificates.refutation import Facts
from mineproof_certificates.steps import Hint, read_refutation
from mineproof_spec import Cell, Position

Source = Literal["supposition", "clue", "flag", "safe cell", "total", "claim"]


class Part(NamedTuple):
    """A fact, its number in the certificate, and how many times it is counted."""

    number: int
    fact: Fact
    factor: int = 1


class Move(NamedTuple):
    """One thing that the argument does."""

    kind: Literal["suppose", "fact", "sum", "claim"]
    step: int
    """The claim whose opposite is supposed, counted from 1. It is 0 when nothing is."""
    parts: list[Part]
    known: set[int]
    """What was known of the parts' cells before the move."""
    forced: list[int] | None
    """The new literals, or `None` for a conflict."""


class Tally(NamedTuple):
    """The weights of the undecided cells that hold mines add up to between `low` and `high`."""

    weights: dict[int, int]
    low: int
    high: int
    met: int
    """What the known mines add up to. It has been taken off `low` and `high`."""

    @property
    def most(self) -> int:
        """The largest sum that the undecided cells can make."""
        return sum(weight for weight in self.weights.values() if weight > 0)


def tally(parts: Iterable[Part], known: set[int]) -> Tally:
    """Adds up facts, and counts mines alone where the checker also counts safe cells."""
    literals, weights, low, high = weighted_sum((part.fact, part.factor) for part in parts)
    terms = zip(literals, weights or (), strict=True)
    signed = {abs(literal): weight if literal > 0 else -weight for literal, weight in terms}
    met = sum(weight for key, weight in signed.items() if key in known)
    shift = sum(weight for weight in signed.values() if weight < 0) - met
    undecided = {key: w for key, w in signed.items() if key not in known and -key not in known}
    return Tally(undecided, low + shift, high + shift, met)


def negated(parts: Iterable[Part]) -> list[Part]:
    """The same sum with its sign changed, which turns its upper bound into a lower one."""
    return [part._replace(factor=-part.factor) for part in parts]


class Replay:
    """A position and its refutation. `cell_of` names the cells of the claims, and of `more`."""

    def __init__(
        self, position: Position, certificate: Certificate, more: Sequence[Cell] = ()
    ) -> None:
        self.position, self.certificate = position, certificate
        self.given = (*position.instance.clues, *position.flags, *position.safe)
        cells = [*((row, col) for row, col in certificate["cells"]), *more]
        self.grid = Grid(position, cells)
        self.cell_of = dict(zip(self.grid.more, cells, strict=True))
        self.facts = Facts(position, self.grid)
        self.last_given = len(self.facts.sizes)
        self.far = 0
        """With a total, the cells that no clue touches and that are neither flagged nor safe."""
        if position.total is not None:
            # The checker cuts the total's bounds down to keep them small. These are the true ones.
            near = self.facts[self.last_given][0]
            self.far = self.grid.area - len(set(self.grid.clues)) - len(near)
            bounds = max(position.total - self.far, 0), min(position.total, len(near))
            self.facts[self.last_given] = near, None, *bounds

    def source(self, number: int) -> Source:
        """What kind of fact has this number."""
        clues = len(self.position.instance.clues)
        if number <= clues:
            return "clue" if number else "supposition"
        if number <= len(self.given):
            return "flag" if number <= clues + len(self.position.flags) else "safe cell"
        return "total" if number <= self.last_given else "claim"

    def moves(self, granted: Iterable[int] = ()) -> Iterator[Move]:
        """The moves, of which the last is a conflict that rests on no supposition.

        The flags and safe cells with the numbers in `granted` are known from the start.
        """
        facts = self.facts
        known = {literal for number in granted for literal in propagate(facts[number], set()) or ()}
        if self.position.total is not None:
            _, _, low, high = facts[self.last_given]
            if low > high:  # The total is more than all the cells can hold, whatever the clues.
                yield Move("fact", 0, [Part(self.last_given, facts[self.last_given])], set(), None)
                return
        keys = self.grid.more[: len(self.certificate["cells"])]
        settle, steps = read_refutation(self.certificate, keys, facts.sizes)
        if (yield from self._follow(0, settle, known, [])):
            return
        for step, (claim, _, hints) in enumerate(steps, 1):
            literals, weights, bound, most = claim
            # A bound that is out of reach must not cross the other, or a sum would swap the two.
            claim = facts[self.last_given + step] = literals, weights, bound, max(bound, most)
            denial = facts[0] = literals, weights, min(0, bound - 1), bound - 1
            if not literals and bound > most:  # To deny the empty clause is to suppose nothing.
                yield from self._follow(0, hints, known, [])
                return
            supposed: list[int] = []
            first = _move("suppose", step, [Part(0, denial)], denial, known)
            yield first
            if first.forced is not None:
                known.update(first.forced)
                supposed += first.forced
                yield from self._follow(step, hints, known, supposed)
            known.difference_update(supposed)
            yield Move("claim", step, [Part(self.last_given + step, claim)], set(), [])
            if bound > most:
                yield from self._follow(0, [self.last_given + step], known, [])
                return

    def _follow(
        self, step: int, hints: Iterable[Hint], known: set[int], new: list[int]
    ) -> Generator[Move, None, bool]:
        """A move for each hint that forces something. Returns whether it met a conflict."""
        for hint in hints:
            if isinstance(hint, int):
                fact = self.facts[hint]
                moves: Iterable[Move] = [_move("fact", step, [Part(hint, fact)], fact, known)]
            else:
                factors: Counter[int] = Counter()
                for number, factor in hint:
                    factors[number] += factor
                parts = [Part(number, self.facts[number], k) for number, k in factors.items()]
                moves = _sum_moves(step, parts, known)
            for move in moves:
                if move.forced != []:
                    yield move
                if move.forced is None:
                    return True
                known.update(move.forced)
                new += move.forced
        return False


def _move(
    kind: Literal["suppose", "fact", "sum"],
    step: int,
    parts: list[Part],
    fact: Fact,
    known: set[int],
) -> Move:
    literals = (sign * literal for part in parts for literal in part.fact[0] for sign in (1, -1))
    return Move(kind, step, parts, known.intersection(literals), propagate(fact, known))


def _sum_moves(step: int, parts: list[Part], known: set[int]) -> Iterator[Move]:
    """A sum is read from its lower bound, and then negated, so that a move has just one reason.

    Only a conflict of divisibility needs both bounds. Parts that add nothing are left out.
    """
    parts = [part for part in parts if not _is_spent(part, known)]
    if sum(part.factor for part in parts) < 0:
        parts = negated(parts)

    def from_below(side: list[Part]) -> Move:
        literals, weights, low, _ = weighted_sum((part.fact, part.factor) for part in side)
        return _move("sum", step, side, (literals, weights, low, sum(weights or ())), known)

    sides = parts, negated(parts)
    whole = _move("sum", step, parts, weighted_sum((p.fact, p.factor) for p in parts), known)
    if whole.forced is None:
        yield next((move for move in map(from_below, sides) if move.forced is None), whole)
    elif whole.forced:
        yield from map(from_below, sides)


def _is_spent(part: Part, known: set[int]) -> bool:
    """Whether the part holds already, and has no undecided cell."""
    weights, low, high, _ = tally([part], known)
    return not weights and low <= 0 <= high
