"""The named cases of `verify`: every kind of claim, on a few boards."""

from collections.abc import Iterator

from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.edits import board, picture
from mineproof.conformance.cases.named import lists
from mineproof.conformance.cases.named.naming import named
from mineproof.conformance.cases.survey import survey
from mineproof.conformance.cases.witnesses import claims
from mineproof.conformance.protocol.request import Case, Request

BOARDS = {
    "strip": picture("1?2???"),
    "corner": picture("2???/????/???1"),
    "eight": picture("????/?8??/????"),
    "total": picture("?2???/???1?/?????", 4),
    "flags": picture("F2???/????F"),
    "safe": picture("S2???/????S"),
    "game": picture("F2S??/???1?/S???F", 4),
    "vast": board(2**64 + 2, 2**64 + 3, (1, 1, 1), (2**64 + 1, 2**64 + 1, 2)),
}


def cases() -> Iterator[Case]:
    """Then each ill-formed, empty or repetitive instance, with the list that best fits it."""
    for label, position in BOARDS.items():
        for claim in claims(survey(position, 1000), Dice(label), 2**31 - 1):
            request = Request("verify", claim.position, mines=tuple(claim.mines))
            yield named(claim.rule, f"{label}-{claim.name}", request)
    for rule, name, position in lists.boards():
        if rule != "naturals":
            yield named(rule, f"{name}-no-mines", Request("verify", position, mines=()))
    for name, mines in {
        "same-clue-twice": ((0, 1),),
        "one-then-two": ((0, 0),),
        "two-then-one": ((0, 0),),
        "flag-twice": ((0, 0),),
        "flag-twice-is-not-two": ((0, 0), (0, 0)),
        "flag-on-a-clue": ((0, 0),),
        "flag-on-a-safe-cell": ((0, 0),),
        "safe-on-a-clue": ((0, 1),),
    }.items():
        yield named("clue-list", name, Request("verify", lists.REPEATS[name], mines=mines))
    block = tuple((row, col) for row in (1, 2, 3) for col in (1, 2, 3))
    for name, cells in {
        "outside-but-satisfiable": ((1, 0),),
        "beside-but-satisfiable": ((0, 1),),
        "count-nine-with-room": block,
        "flag-outside-meets-a-clue": ((0, 1),),
    }.items():
        yield named("well-formed", name, Request("verify", lists.ILL_FORMED[name], mines=cells))
