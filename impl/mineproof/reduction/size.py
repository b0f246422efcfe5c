"""Refuses a board that would pass the limits, before it is built."""

from typing import NamedTuple

from mineproof.base import limits
from mineproof.errors import InputError

MAX_WORDS = 250_000
"""Numbers, names and operators in a formula or a circuit: more than fit on any board."""


class Size(NamedTuple):
    """How large a board is, or would be."""

    rows: int
    cols: int
    clues: int

    def __str__(self) -> str:
        rows, cols, clues = map(spelled, self)
        return f"{rows} x {cols} cells and {clues} clues"

    @property
    def fits(self) -> bool:
        """Over a third of a reduced board is clues, so their limit is the first to be passed."""
        return self.clues <= limits.MAX_CLUES

    def refusal(self, qualifier: str = "") -> InputError:
        """The error for a board that does not fit."""
        return InputError(
            f"the board would have {qualifier}{self}; the limit is {limits.MAX_CLUES:,} clues"
        )


def spelled(number: int) -> str:
    """A count for a message. A header can claim one that is too long to print."""
    return f"{number:,}" if number < 10**30 else f"(a number of {number.bit_length():,} bits)"


def too_long() -> InputError:
    """The error for a text that passes `MAX_WORDS`."""
    return InputError(f"it is longer than the limit of {MAX_WORDS:,} numbers, names and operators")
