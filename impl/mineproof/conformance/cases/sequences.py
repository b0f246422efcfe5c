"""Turns a family's boards into sequences: requests that are sent back to back."""

from collections.abc import Iterator
from itertools import islice

from mineproof.conformance.cases import edits, misses
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.quotas import Family
from mineproof.conformance.cases.scope import Scope
from mineproof.conformance.cases.strings import spellings
from mineproof.conformance.cases.survey import Survey
from mineproof.conformance.cases.witnesses import claims
from mineproof.conformance.protocol.request import Request
from mineproof_spec import Position

BackToBack = list[tuple[str, Request]]
"""Each request with the rule that it tests."""

PATIENCE = 60
"""A family is given up after this many calls in a row that bring nothing new."""


class Sequences:
    """The sequences of one family for one op, all inside the contract."""

    def __init__(self, family: Family, scope: Scope, dice: Dice, seen: set[Position]) -> None:
        self.family, self.scope, self.dice, self.seen = family, scope, dice, seen
        read = [extra for extra in misses.MISSES if not extra or scope.reads(extra)]
        self.misses = [miss for extra in read for miss in misses.MISSES[extra]]

    def __iter__(self) -> Iterator[BackToBack]:
        idle = 0
        while idle < PATIENCE:
            idle += 1
            for sequence in filter(None, self._one_call()):
                idle = 0
                yield sequence
            if self.family.exhaustive:
                return

    def _one_call(self) -> Iterator[BackToBack]:
        starts = filter(None, map(self._start, self.family.make(self.scope, self.dice)))
        if self.family.in_sequence:
            yield self._ask(list(starts))
        else:
            yield from (self._ask([start, *self._near_misses(start)]) for start in starts)

    def _start(self, position: Position) -> Survey | None:
        """A new board of the family, with its clues in any order."""
        family, scope, dice = self.family, self.scope, self.dice
        if scope.side(longest := max(position.instance[:2])) < longest:
            return None
        if dice.chance(0.4):
            position = edits.with_clues(position, dice.shuffled(position.instance.clues))
        found = self._fit(position)
        if found and family.total and scope.reads("total") and dice.chance(0.7):
            found = self._fit(position._replace(total=family.total(found, dice)), found) or found
        if not found or found.position in self.seen:
            return None
        if family.needs_search and not found.needs_search():
            return None
        self.seen.add(found.position)
        return found

    def _fit(self, position: Position, like: Survey | None = None) -> Survey | None:
        found = self.scope.fit(position, self.dice, self.family.budget, like)
        return (
            found if found and self.scope.admits(Request(self.scope.op, found.position)) else None
        )

    def _near_misses(self, start: Survey) -> list[Survey]:
        """Each differs in one thing from the board before it, or from the first."""
        wanted = self.dice.between(0, self.family.misses)
        wanted = min(wanted, 1) if self.scope.op in ("decode", "verify") else wanted
        sequence = [start]
        for _ in range(4 * wanted):
            source = sequence[-1] if sequence[-1].allows(sequence[-1].position.total) else start
            miss = misses.unchanged if self.dice.chance(0.03) else self.dice.pick(self.misses)
            found = self._fit(miss(source, self.dice), source)
            if found and (found.position != source.position or miss is misses.unchanged):
                self.seen.add(found.position)
                sequence.append(found)
            if len(sequence) > wanted:
                break
        return sequence[1:]

    def _ask(self, boards: list[Survey]) -> BackToBack:
        if not boards:
            return []
        op, rule = self.scope.op, self.family.rule
        if op == "verify":
            mines = tuple(misses.solution(boards[0]))
            sequence = [(rule, Request(op, found.position, mines=mines)) for found in boards]
            return sequence + list(islice(self._claims(boards[0]), 4))
        if op == "decode":
            return [asked for found in boards for asked in self._strings(found, 2)]
        sequence = [(rule, Request(op, found.position)) for found in boards]
        if op == "decide" and self.scope.reads("bits") and self.dice.chance(0.15):
            sequence += self._strings(boards[-1], 3)
        return sequence

    def _claims(self, found: Survey) -> Iterator[tuple[str, Request]]:
        if found.allows(found.position.total):
            for claim in self.dice.shuffled(claims(found, self.dice, self.scope.largest_number)):
                if fitted := self._fit(claim.position, found):
                    yield claim.rule, Request("verify", fitted.position, mines=tuple(claim.mines))

    def _strings(self, found: Survey, most: int) -> BackToBack:
        """The first keeps the board. Damage to the others may make any board, or none."""
        every = list(spellings(found.position.instance, self.dice))
        chosen = {s.bits: s.rule for s in (self.dice.pick(every[:3]), *self.dice.shuffled(every))}
        asked = ((rule, Request(self.scope.op, bits=bits)) for bits, rule in chosen.items())
        return list(islice((pair for pair in asked if self._may_send(pair[1], found)), most))

    def _may_send(self, request: Request, like: Survey) -> bool:
        if not self.scope.admits(request):
            return False
        board = request.board()
        if not isinstance(board, Position):
            return not self.scope.assumes("consistent")
        if self.scope.op == "decode" and not self.scope.assumes("consistent"):
            return True
        return self._fit(board, like) is not None
