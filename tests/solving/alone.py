"""Runs one method of search alone."""

import pytest

from mineproof.base.deadline import Deadline
from mineproof.solving import auto, general, solve
from mineproof.solving.race import Runner, race


def solve_by(method, position):
    """`solve`, check and all, with one method in the place of the whole search."""

    def search(problem, _):
        return race(Deadline(), Runner("", method(problem)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(auto, "decide_small", lambda _: None)
        patch.setattr(general, "search", search)
        return solve(position)
