"""A time limit that long searches consult as they go."""

import math
import time
from collections.abc import Callable

Progress = Callable[[str], None]
"""Is told, now and then, what long work is doing."""


class OutOfTime(Exception):
    """The deadline passed. Public functions turn this into `Unknown`."""


class Deadline:
    """The moment at which to give up, and whom to keep informed until then."""

    def __init__(self, seconds: float | None = None, progress: Progress | None = None) -> None:
        self.seconds = math.inf if seconds is None else seconds
        self.end = time.monotonic() + self.seconds
        """On the clock of `time.monotonic`, which all the processes of a machine share."""
        self._progress = progress

    def remaining(self) -> float:
        """The seconds left, which may be infinite."""
        return max(self.end - time.monotonic(), 0.0)

    def check(self, doing: str | None = None) -> None:
        """Raises `OutOfTime` if the time is up, and otherwise reports what is being done."""
        if time.monotonic() >= self.end:
            raise OutOfTime
        if doing:
            self.report(doing)

    def report(self, doing: str) -> None:
        """Says what is being done, whatever the time."""
        if self._progress:
            self._progress(doing)
