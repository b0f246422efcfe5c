"""The released home of `positions`, which yields the positions of game after game."""

from mineproof.games.safest import SIZES, Size, positions

__all__ = ["SIZES", "Size", "positions"]
