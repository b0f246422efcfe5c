"""The seeded cases: every family for every op, dealt out in turns."""

from collections import Counter
from collections.abc import Iterator

from mineproof.conformance.cases import grids
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.misses import solution
from mineproof.conformance.cases.quotas import FAMILIES, FILLERS, Family
from mineproof.conformance.cases.scope import Scope
from mineproof.conformance.cases.sequences import BackToBack, Sequences
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.request import Case, Request
from mineproof.formats.bits import encode
from mineproof_spec import Position

TURNS = 20
"""Each family gives this share of its cases at a time, so that an early stop has met them all."""
MIXED_BOARDS = 3
"""In each turn, this many boards are put to every op in a row."""


class Stream:
    """The cases of one family for one op. Their ids count up, whatever the other ops are."""

    def __init__(self, family: Family, scope: Scope, seed: str, seen: set[Position]) -> None:
        self.prefix, self.given = f"{scope.op}/{family.name}/{seed}", 0
        self.sequences = iter(Sequences(family, scope, Dice(self.prefix), seen))

    def up_to(self, count: int) -> Iterator[Case]:
        """Whole sequences, until this many cases have been given or the family has no more."""
        while self.given < count and (sequence := next(self.sequences, None)):
            yield from _named(sequence, self.prefix, self.given)
            self.given += len(sequence)


def generated_cases(contract: Contract, seed: str) -> Iterator[Case]:
    """The same contract and seed always give the same cases."""
    scopes = [Scope(op, contract.for_op(op)) for op in contract.ops]
    scopes = [scope for scope in scopes if scope.side(1)]
    seen: dict[str, set[Position]] = {scope.op: set() for scope in scopes}
    streams = {
        (family, scope): Stream(family, scope, seed, seen[scope.op])
        for family in FAMILIES
        for scope in scopes
    }
    for turn in range(1, TURNS + 1):
        for (family, scope), stream in streams.items():
            yield from stream.up_to(family.quota(scope) * turn // TURNS)
        if len(scopes) > 1:
            yield from _mixed(scopes, f"mixed/small/{seed}.{turn}")
    missing = Counter[Scope]()
    for (family, scope), stream in streams.items():
        missing[scope] += max(family.quota(scope) - stream.given, 0)
    for scope, count in missing.items():
        fillers = [streams[family, scope] for family in FILLERS if family.quota(scope)]
        for stream in fillers:
            yield from stream.up_to(stream.given + count // len(fillers))


def _named(sequence: BackToBack, prefix: str, given: int) -> Iterator[Case]:
    for index, (rule, request) in enumerate(sequence):
        yield Case(f"{prefix}.{given + index + 1}", rule, request, follows=index > 0)


def _mixed(scopes: list[Scope], prefix: str) -> Iterator[Case]:
    """One board under every op, for a solver whose ops share a cache."""
    dice, given = Dice(prefix), 0
    for _ in range(MIXED_BOARDS):
        sequence: BackToBack = []
        position = next(grids.small(dice.pick(scopes), dice))
        for scope in dice.shuffled(scopes * 2):
            if (request := _asked(position, scope, dice)) and scope.admits(request):
                sequence.append(("solutions", request))
        yield from _named(sequence, prefix, given)
        given += len(sequence)


def _asked(position: Position, scope: Scope, dice: Dice) -> Request | None:
    found = scope.fit(position, dice, FILLERS[0].budget)
    if found is None:
        return None
    if scope.op == "decode":
        return Request(scope.op, bits=encode(found.position.instance))
    mines = tuple(solution(found)) if scope.op == "verify" else None
    return Request(scope.op, found.position, mines=mines)
