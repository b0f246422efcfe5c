"""The named bitstrings. Each is put to `decode` and to `decide`."""

from collections.abc import Iterator
from itertools import product

from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.edits import board, picture
from mineproof.conformance.cases.named import lists
from mineproof.conformance.cases.named.naming import named
from mineproof.conformance.cases.strings import Spelling, spellings
from mineproof.conformance.protocol.request import Case, Request
from mineproof.formats.bits import encode

SHORT = 5
"""Every string of up to this many bits is a case."""

RESPELT = {
    "five-by-two": board(5, 2, (4, 0, 2), (2, 1, 4)),
    "infeasible": picture("0?2?/????"),
    "past-64-bits": board(2**64, 2**65 + 1, (2**64 - 1, 2**65, 2)),
}


def strings() -> Iterator[Spelling]:
    """Short strings, every spelling of a few boards, and the instances that are no grids."""
    for length in range(SHORT + 1):
        for bits in map("".join, product("01", repeat=length)):
            yield Spelling(f"short-{bits or 'empty'}", "blocks", bits)
    for label, position in RESPELT.items():
        for spelling in spellings(position.instance, Dice(label)):
            yield spelling._replace(name=f"{label}-{spelling.name}")
    for rule, name, position in lists.boards():
        is_plain = position[1:] == ((), (), None)
        if is_plain and (rule != "naturals" or name.startswith(("twins-in-a-row", "4000"))):
            yield Spelling(f"bits-{name}", rule, encode(position.instance))


def cases() -> Iterator[Case]:
    """A string that does not decode is a NO."""
    for name, rule, bits in strings():
        for op in "decode", "decide":
            yield named(rule, name, Request(op, bits=bits))
