"""Shares the time between methods, since no one can tell beforehand which will suit a board."""

from time import thread_time
from typing import NamedTuple

from mineproof.base.deadline import Deadline
from mineproof.solving.problem import Outcome, Search


class Runner(NamedTuple):
    """A method in a race."""

    doing: str
    search: Search
    handicap: float = 0.0
    """It waits until those before it have had so many seconds."""


def race(deadline: Deadline, *runners: Runner) -> Outcome | None:
    """The first outcome. Each turn goes to the first of the runners that have had least time."""
    spent = {runner: runner.handicap for runner in runners}
    try:
        while spent:
            runner = min(spent, key=spent.__getitem__)
            deadline.check(runner.doing)
            start = thread_time()
            try:
                next(runner.search)
                spent[runner] += thread_time() - start
            except StopIteration as stop:
                outcome: Outcome | None = stop.value
                if outcome is not None:
                    return outcome
                del spent[runner]
        return None
    finally:
        for runner in runners:
            runner.search.close()
