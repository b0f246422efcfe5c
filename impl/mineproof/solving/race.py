"""Shares the work between methods, since no one can tell beforehand which will suit a board."""

import math
from typing import NamedTuple

from mineproof.base.deadline import Deadline
from mineproof.solving.problem import Outcome, Search


class Runner(NamedTuple):
    """A method in a race."""

    doing: str
    search: Search
    delay: int = 0
    """It waits until those before it have done so much work."""
    limit: float = math.inf
    """It leaves the race when its work and its delay come to this much."""


def race(deadline: Deadline, *runners: Runner) -> Outcome | None:
    """The first outcome. Each turn goes to the first of the runners that have done least work.

    The clock can end a race, but has no say in who wins it.
    """
    spent = {runner: runner.delay for runner in runners}
    try:
        while spent:
            runner = min(spent, key=spent.__getitem__)
            deadline.check(runner.doing)
            try:
                spent[runner] += next(runner.search)
                if spent[runner] < runner.limit:
                    continue
            except StopIteration as stop:
                outcome: Outcome | None = stop.value
                if outcome is not None:
                    return outcome
            runner.search.close()
            del spent[runner]
        return None
    finally:
        for runner in spent:
            runner.search.close()
