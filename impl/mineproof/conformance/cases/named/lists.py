"""Instances that no picture can show: ill formed, empty, vast, or with a cell given twice."""

from collections.abc import Iterator

from mineproof.conformance.cases.edits import board, picture, transposed
from mineproof.conformance.cases.named.naming import DECIDE, asked
from mineproof.conformance.protocol.request import Case
from mineproof_spec import Position

WIDTHS = (7, 8, 15, 16, 31, 32, 53, 63, 64, 128, 1024)
STRIDES = (
    *(2**width for width in (4, 5, 6, 7, 8, 10, 12, 15, 16, 20, 21, 24, 30, 31, 32, 64)),
    *(10**digits for digits in range(1, 10)),
    *(31, 1_000_003, 1_000_000_007, 2**61 - 1),
)
"""What a row is often multiplied by, to make one key or one hash of a cell."""

ILL_FORMED = {
    "row-equals-rows": board(2, 3, (2, 0, 0)),
    "col-equals-cols": board(3, 2, (0, 2, 0)),
    "both-just-outside": board(2, 2, (2, 2, 0)),
    "outside-but-satisfiable": board(2, 2, (2, 0, 1)),
    "beside-but-satisfiable": board(2, 2, (0, 2, 1)),
    "far-outside": board(2, 2, (7, 7, 0)),
    "last-row-and-col": board(2, 3, (1, 2, 1)),
    "inside-only-if-transposed": board(2, 3, (2, 1, 1)),
    "first-clue-outside": board(3, 3, (3, 0, 0), (0, 0, 1), (2, 2, 1)),
    "middle-clue-outside": board(3, 3, (0, 0, 1), (3, 0, 0), (2, 2, 1)),
    "last-clue-outside": board(3, 3, (0, 0, 1), (2, 2, 1), (3, 0, 0)),
    "count-nine": board(3, 3, (1, 1, 9)),
    "count-nine-with-room": board(5, 5, (2, 2, 9)),
    "count-ten": board(3, 3, (1, 1, 10)),
    "count-eleven": board(3, 3, (1, 1, 11)),
    "count-255": board(3, 3, (1, 1, 255)),
    "count-256": board(3, 3, (1, 1, 256)),
    "count-257": board(3, 3, (1, 1, 257)),
    "count-65537": board(3, 3, (1, 1, 65537)),
    "flag-below": board(2, 2)._replace(flags=((2, 0),)),
    "flag-beside": board(2, 2)._replace(flags=((0, 2),)),
    "flag-outside-meets-a-clue": board(1, 1, (0, 0, 1))._replace(flags=((0, 1),)),
    "safe-below": board(2, 2)._replace(safe=((2, 0),)),
    "safe-beside": board(2, 2)._replace(safe=((0, 2),)),
}
EMPTY = {
    "no-rows-no-cols": board(0, 0),
    "no-rows": board(0, 3),
    "no-cols": board(3, 0),
    "no-rows-vast-cols": board(0, 2**70),
    "vast-rows-no-cols": board(2**70, 0),
    "a-clue": board(0, 0, (0, 0, 0)),
    "no-rows-and-a-clue": board(0, 3, (0, 1, 0)),
    "no-cols-and-a-clue": board(3, 0, (1, 0, 0)),
    "total-zero": board(0, 0, total=0),
    "total-one": board(0, 3, total=1),
    "a-flag": board(0, 3)._replace(flags=((0, 0),)),
}
REPEATS = {
    "same-clue-twice": board(1, 2, (0, 0, 1), (0, 0, 1)),
    "same-zero-twice": board(1, 1, (0, 0, 0), (0, 0, 0)),
    "repeats-do-not-add": board(1, 3, (0, 1, 2), (0, 1, 2)),
    "more-clues-than-cells": board(1, 2, *[(0, 0, 1)] * 5),
    "one-then-two": board(1, 3, (0, 1, 1), (0, 1, 2)),
    "two-then-one": board(1, 3, (0, 1, 2), (0, 1, 1)),
    "zero-then-one": board(1, 3, (0, 1, 0), (0, 1, 1)),
    "one-then-zero": board(1, 3, (0, 1, 1), (0, 1, 0)),
    "conflict-far-apart": board(1, 6, (0, 1, 1), (0, 4, 1), (0, 1, 2)),
    "conflict-in-the-middle": board(1, 3, (0, 1, 1), (0, 1, 2), (0, 1, 1)),
    "nine-overwritten": board(3, 3, (1, 1, 9), (1, 1, 1)),
    "backwards": board(1, 5, (0, 4, 1), (0, 2, 2), (0, 0, 1)),
    "later-clue-takes-the-cell": board(1, 3, (0, 0, 1), (0, 1, 0)),
    "repeat-takes-one-cell": board(1, 4, (0, 0, 1), (0, 0, 1), total=3),
    "flag-twice": picture("?1?")._replace(flags=((0, 0), (0, 0))),
    "flag-twice-in-the-total": picture("??", 1)._replace(flags=((0, 0), (0, 0))),
    "flag-twice-is-not-two": picture("?", 2)._replace(flags=((0, 0), (0, 0))),
    "flag-on-a-clue": picture("0?")._replace(flags=((0, 0),)),
    "flag-on-a-needed-clue": picture("10")._replace(flags=((0, 1),)),
    "flag-on-a-safe-cell": picture("S?")._replace(flags=((0, 0),)),
    "safe-twice": picture("???", 2)._replace(safe=((0, 0), (0, 0))),
    "safe-on-a-clue": picture("1?")._replace(safe=((0, 0),)),
    "safe-on-a-clue-with-a-total": picture("1??", 2)._replace(safe=((0, 0),)),
}


def vast(width: int) -> dict[str, Position]:
    """Boards on which a number of this many bits is one bit too few."""
    n = 2**width
    pair = board(1, n + 3, (0, 1, 2), (0, n + 1, 1))
    return {
        "last-corner": board(n, n, (n - 1, n - 1, 3)),
        "last-corner-overfull": board(n, n, (n - 1, n - 1, 4)),
        "astride": board(n + 2, 1, (n, 0, 2), (n - 2, 0, 1)),
        "astride-conflict": board(1, n + 2, (0, n - 1, 2), (0, n + 1, 0)),
        "twins-in-a-row": pair,
        "twins-in-a-column": transposed(pair),
        "just-outside": board(n + 1, 3, (n + 1, 1, 1)),
        "count-wraps": board(3, n, (1, 1, n + 1)),
        "total-wraps": board(1, n, (0, 0, 1), total=n + 1),
        "area-wraps": board(n, n, (0, 0, 1), total=3),
    }


def packed(stride: int) -> Position:
    """A mine at (0, stride) and a safe cell at (1, 0), which `row * stride + col` confuses."""
    return board(2, stride + 1, (0, 0, 0), (1, stride, 3))


def boards() -> Iterator[tuple[str, str, Position]]:
    """Each with its rule and its name."""
    for rule, group in ("well-formed", ILL_FORMED), ("empty-board", EMPTY), ("clue-list", REPEATS):
        yield from ((rule, name, position) for name, position in group.items())
    for width in WIDTHS:
        yield from (("naturals", f"{name}-{width}-bits", p) for name, p in vast(width).items())
    for stride in STRIDES:
        yield "naturals", f"packed-by-row-{stride}", packed(stride)
        yield "naturals", f"packed-by-column-{stride}", transposed(packed(stride))
    n = 10**3999
    yield "naturals", "4000-digits", board(n, n, (n - 1, n - 2, 5))
    yield "naturals", "4000-digits-overfull", board(n, n, (n - 1, n - 2, 6))


def cases() -> Iterator[Case]:
    """Only `decide` is asked about these."""
    for rule, name, position in boards():
        yield from asked(rule, name, position, DECIDE)
