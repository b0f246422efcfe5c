"""The released home of `positions`, which yields the positions of game after game."""

from mineproof.games.rules import SIZES, Size
from mineproof.games.safest import positions

__all__ = ["SIZES", "Size", "positions"]
