"""How many steps a quick function may take.

The limit on a long input follows from the function's own count on a shorter one. So its
style hardly matters, and the speed of the machine does not matter at all.
"""

FREE_STEPS = 1_000_000
"""Any call may take this many."""
DEGREE, SLACK = 4, 2
"""Beyond that, steps may grow as this power of the size, and by this factor more."""
MOST_STEPS = 20_000_000
"""No call may take more. That is over 2,000 for each clue and mine of the longest lists."""
SHORT = 0
"""The size given to all the short inputs, from which no growth is measured."""


class Growth:
    """The most steps that a function has taken at each size."""

    def __init__(self) -> None:
        self._steps: dict[int, int] = {}

    def record(self, size: int, steps: int) -> None:
        if size != SHORT:
            self._steps[size] = max(steps, self._steps.get(size, 0))

    def most_steps(self, size: int) -> int:
        """The limit for an input of this size."""
        smaller = max((seen for seen in self._steps if seen < size), default=None)
        if smaller is None:
            return FREE_STEPS
        grown = int(SLACK * self._steps[smaller] * (size / smaller) ** DEGREE)
        return min(max(FREE_STEPS, grown), MOST_STEPS)

    def table(self, size: int) -> list[str]:
        """The counts that led up to a call that passed its limit."""
        if size == SHORT:
            return []
        lines = [f"steps:  {n:,} at size {seen}" for seen, n in self._steps.items() if seen < size]
        return [*lines, f"steps:  over {self.most_steps(size):,} at size {size}"]
