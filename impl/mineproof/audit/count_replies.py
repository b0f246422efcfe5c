"""Compares a count that Lean has proved with the claim of the Python checker.

Lean gives the chances of any board as those of a vast one are written, and adds `marked` for the
flags and the safe cells. A whole grid would repeat the far chance, which may be long, for every
far cell.
"""

from collections.abc import Iterator
from typing import Any

from mineproof.base.jsontext import dumps
from mineproof.base.terminal import shortened
from mineproof_spec import Position

Json = dict[str, Any]


def numbers_in(claim: Json) -> list[str]:
    """What Lean must work out. A claim lacks a count or chances that pass Python's limits."""
    has_chances = claim.get("probabilities", claim.get("chances")) is not None
    present = {"count": "count" in claim, "chances": has_chances}
    return [name for name, is_present in present.items() if is_present]


def count_difference(position: Position, reply: Json, claim: Json) -> str | None:
    """The first number on which Lean's reply and the claim differ, in words."""
    theirs = {"count": reply.get("count")}
    if claim.get("probabilities") is not None:
        theirs["probabilities"] = grid_of(position, reply)
    elif claim.get("chances") is not None:
        theirs |= {"chances": reply["chances"], "far_chance": reply["far_chance"]}
    found = (text for name in theirs for text in differences(name, theirs[name], claim.get(name)))
    return next(found, None)


def grid_of(position: Position, reply: Json) -> list[list[str | None]]:
    """The rows of Lean's chances, with `None` on each clue."""
    rows, cols, clues = position.instance
    grid = [[reply["far_chance"]] * cols for _ in range(rows)]
    for row, col, chance in reply["chances"] + reply["marked"]:
        grid[row][col] = chance
    for row, col, _ in clues:
        grid[row][col] = None
    return grid


def differences(place: str, theirs: object, ours: object) -> Iterator[str]:
    """Each place at which two values differ, going into lists."""
    if theirs == ours:
        return
    if isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        for index, pair in enumerate(zip(theirs, ours, strict=True)):
            yield from differences(f"{place}[{index}]", *pair)
    else:
        yield f"{place} is {shortened(dumps(theirs), 200)}, not {shortened(dumps(ours), 200)}"
