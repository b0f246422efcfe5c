"""Lists of mines for `verify`: right ones, and ones that break a single rule.

Where it can be done, the clues and the total are made to agree with the wrong list, so that no
other rule gives the fault away.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mineproof.conformance.cases import edits
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.extremes import edge
from mineproof.conformance.cases.misses import some_cell
from mineproof.conformance.cases.survey import Survey
from mineproof_spec import Cell, Position


class Claim(NamedTuple):
    """A list that is said to be a witness."""

    name: str
    rule: str
    position: Position
    mines: list[Cell]


def claims(found: Survey, dice: Dice, largest_number: int) -> Iterator[Claim]:
    """Lists near to a witness of a board that has one."""
    mines = found.witness(found.position.total)
    yield Claim("right", "clue-count", found.position, sorted(mines))
    yield Claim("shuffled", "any-order", found.position, dice.shuffled(mines))
    yield Claim("no-mines", "clue-count", found.position, [])
    yield Claim("transposed", "neighbour", found.position, [(col, row) for row, col in mines])
    yield from _additions(found, mines, dice, largest_number)
    if mines:
        yield from _replacements(found, dice.shuffled(mines), dice, largest_number)
    yield from _extras(found, mines, dice)


def _agreeing(name: str, rule: str, position: Position, mines: list[Cell]) -> Claim:
    return Claim(name, rule, edits.recounted(position, mines), mines)


def _counted(name: str, rule: str, position: Position, mines: list[Cell]) -> Claim:
    """Only the total is made to agree."""
    total = None if position.total is None else len(mines)
    return Claim(name, rule, position._replace(total=total), mines)


def _plus(mines: list[Cell], cell: Cell, dice: Dice) -> list[Cell]:
    index = dice.place_in([*mines, cell])
    return [*mines[:index], cell, *mines[index:]]


def _additions(found: Survey, mines: list[Cell], dice: Dice, largest: int) -> Iterator[Claim]:
    position = found.position
    rows, cols, clues = position.instance
    row, col = some_cell(found, dice)
    yield _counted("one-more", "clue-count", position, _plus(mines, (row, col), dice))
    yield _agreeing("below-the-board", "on-board", position, _plus(mines, (rows, col), dice))
    yield _agreeing("beside-the-board", "on-board", position, _plus(mines, (row, cols), dice))
    beyond = max(edge(dice, largest), rows + 1, cols + 1)
    stray = dice.pick(((beyond, col), (row, beyond), (rows, cols)))
    yield _counted("far-off-the-board", "on-board", position, _plus(mines, stray, dice))
    taken = set(mines)
    for far in islice((cell for cell in found.far_cells() if cell not in taken), 1):
        yield _counted("far-mine", "far-mines", position, _plus(mines, far, dice))
        yield _counted("far-mine-twice", "no-repeats", position, [far, *mines, far])
        if position.total is not None:
            yield Claim("over-the-total", "total", position, [*mines, far])
    if clues:
        under = clues[dice.place_in(clues)][:2]
        yield _agreeing("on-a-clue", "clue-is-safe", position, _plus(mines, under, dice))
        stray_clue = dice.pick(((rows + 1, col, 0), (row, cols + 1, 0), (rows, cols, 0)))
        spoilt = edits.with_clues(position, (*clues, stray_clue))
        yield _agreeing("ill-formed-board", "well-formed", spoilt, mines)


def _replacements(found: Survey, mines: list[Cell], dice: Dice, largest: int) -> Iterator[Claim]:
    position, ((row, col), *rest) = found.position, mines
    rows, cols, _ = position.instance
    wrap = edge(dice, max(largest - max(row, col), 0))
    twice = _plus(mines, (row, col), dice)
    yield _counted("one-fewer", "clue-count", position, rest)
    yield Claim("one-moved", "clue-count", position, [*rest, some_cell(found, dice)])
    yield Claim("repeat-ignored", "no-repeats", position, twice)
    yield _agreeing("repeat-counted", "no-repeats", position, twice)
    yield Claim("row-wraps", "naturals", position, [*rest, (row + wrap, col)])
    yield Claim("column-wraps", "naturals", position, [*rest, (row, col + wrap)])
    yield Claim("runs-into-next-row", "on-board", position, [*rest, (abs(row - 1), col + cols)])
    yield Claim("wraps-round", "on-board", position, [*rest, (row + rows, col)])


def _extras(found: Survey, mines: list[Cell], dice: Dice) -> Iterator[Claim]:
    position = found.position
    flags, safe, cell = position.flags, position.safe, some_cell(found, dice)
    if flags:
        yield _counted("flags-left-out", "flags", position, [m for m in mines if m not in flags])
        missed = flags[dice.place_in(flags)]
        yield _agreeing("one-flag-left-out", "flags", position, [m for m in mines if m != missed])
        yield Claim("another-flag", "flags", position._replace(flags=(*flags, cell)), mines)
    if safe:
        yield _agreeing("on-a-safe-cell", "safe", position, _plus(mines, dice.pick(safe), dice))
        yield Claim("another-safe-cell", "safe", position._replace(safe=(*safe, cell)), mines)
    if position.total is not None:
        for name, total in ("total-higher", len(mines) + 1), ("total-lower", len(mines) - 1):
            yield Claim(name, "total", position._replace(total=abs(total)), mines)
        yield Claim("total-zero", "total", position._replace(total=0), mines)
