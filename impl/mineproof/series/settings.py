"""What a series is played with."""

from typing import NamedTuple

from mineproof.games.rules import Size, Start


class Series(NamedTuple):
    """The games, and who plays them."""

    size: Size
    player: str | tuple[str, ...] = "safest"
    """The name of a built-in player, or the command that starts another."""
    seed: int = 0
    start: Start = "classic"
    weighted: bool = False
    move_timeout: float = 10.0
    level: str = "all"
    """The level of deduction by which a guess is needless."""
    regret: bool = True
    """Whether endgames are searched, to find the chance of winning that was thrown away."""
    keeps_guesses: bool = False
    """Whether each record holds the positions at which the player guessed."""
    lost_games_kept: int = 0
    """How many lost games are kept move by move."""
