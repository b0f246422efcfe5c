"""95% intervals for a win rate, and for the difference between two."""

import math
from dataclasses import dataclass
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
ROUNDED_Z = 1.96

Interval = tuple[float, float]


@dataclass
class Mean:
    """A running mean and variance, by Welford's method, in constant memory."""

    count: int = 0
    mean: float = 0.0
    _squares: float = 0.0

    def add(self, value: float) -> None:
        """Takes in a value."""
        self.count += 1
        step = value - self.mean
        self.mean += step / self.count
        self._squares += step * (value - self.mean)

    def variance(self) -> float:
        """The variance of one value, from a sample of at least two."""
        return max(self._squares, 0.0) / (self.count - 1)

    def interval(self, low: float, high: float) -> Interval:
        """The mean, give or take 1.96 standard errors, within the range that values can have."""
        if self.count < 2:
            return low, high
        margin = ROUNDED_Z * math.sqrt(self.variance() / self.count)
        return max(self.mean - margin, low), min(self.mean + margin, high)


def wilson_interval(wins: int, games: int) -> Interval:
    """Wilson's interval for a share of games, which stays sound near 0 and 1."""
    losses = games - wins
    spread = Z * math.sqrt(wins * losses / max(games, 1) + Z * Z / 4)
    middle, scale = wins + Z * Z / 2, games + Z * Z
    low, high = (middle - spread) / scale, (middle + spread) / scale
    return low if wins else 0.0, high if losses else 1.0


def paired_interval(differences: list[float]) -> Interval:
    """The interval for the mean of differences that lie from -1 to 1.

    Two players may part in very few games, and then the plain interval is far too narrow. So, as
    Bonett and Price do, it adds one game that each of them alone wins.
    """
    padded = Mean()
    for difference in -1, 1, *differences:
        padded.add(difference)
    return padded.interval(-1, 1)
