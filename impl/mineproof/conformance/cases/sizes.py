"""Chooses the size of a game inside a contract."""

from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.protocol.terms import Terms
from mineproof.games.rules import Size


def within(terms: Terms, wanted: Size, dice: Dice) -> Size | None:
    """The wanted size, or one of the same density that the contract takes, if it takes any."""
    rows, cols, total = wanted
    density = total / (rows * cols)
    if terms.sizes is not None:
        sizes = [s for s in terms.sizes if terms.max_side is None or max(s[:2]) <= terms.max_side]
        if not sizes:
            return None
        rows, cols, *fixed = dice.pick(sizes)
        if fixed:
            return Size(rows, cols, fixed[0])
    elif terms.max_side is not None:
        rows, cols = min(rows, terms.max_side), min(cols, terms.max_side)
    return with_density(rows, cols, density) if rows else None


def with_density(rows: int, cols: int, density: float) -> Size:
    """At least one cell is left without a mine."""
    return Size(rows, cols, min(round(rows * cols * density), rows * cols - 1))


def any_size(dice: Dice, sides: tuple[int, int], densities: tuple[float, float]) -> Size:
    """Sides and a density from these ranges."""
    return with_density(dice.between(*sides), dice.between(*sides), dice.share(*densities))
