"""The default run catches every planted fault, and fails no right solver."""

from functools import cache
from types import SimpleNamespace

import pytest

from mineproof.conformance import conform
from mineproof.conformance.cases import default_cases
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.terms import ASSUMES
from tests.conformance.faulty import FAULTY, RIGHT, _solvers, command
from tests.conformance.faulty.plain import Plain

REAL_GAMES = {"assumes": list(ASSUMES), "max_side": 30}
LEFT_TO_THE_BENCHMARK = {
    # These right solvers are slow, or much like another.
    "ordinary", "strict", "backwards", "recursive",
    "honest-beginner", "one-cell-a-move", "promises-no-deduction",
}  # fmt: skip


@cache
def _cases(op, terms):
    return list(default_cases(Contract({op: terms}), 0))


def shared_cases(contract):
    """The default cases. Most faulty solvers share a contract, so each list is made once."""
    if len(contract.ops) > 1:
        return default_cases(contract, 0)
    [op] = contract.ops
    return _cases(op, contract.for_op(op)._replace(tolerance=0, complete=True, deduces="all"))


def is_caught(name, terms=None):
    report = conform(command(name, terms), cases=shared_cases, fail_fast=True, shrink=False)
    return not report.passed and bool(report.failures)


def test_every_solver_is_listed_whatever_its_docstring():
    planted = {
        "Capital": type("Capital", (Plain,), {"__doc__": "Starts with a capital."}),
        "Bare": type("Bare", (Plain,), {}),
    }
    assert list(_solvers(SimpleNamespace(**planted))) == ["capital", "bare"]
    assert len(FAULTY) >= 137 and len(RIGHT) >= 17 and not FAULTY.keys() & RIGHT.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTY)
def test_a_planted_fault_is_caught(name):
    assert is_caught(name)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "pairs-of-clues-only",
        "looks-one-guess-ahead",
        "almost-safe-is-safe",
        "misses-far-cells",
        "components-apart",
        "boltzmann-on-large-boards",
        "count-in-64-bits",
        "mine-on-a-clue",
    ],
)
def test_a_narrow_contract_does_not_hide_a_fault(name):
    assert is_caught(name, REAL_GAMES)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(RIGHT.keys() - LEFT_TO_THE_BENCHMARK))
def test_a_right_solver_passes(name):
    report = conform(command(name), seed=1, timeout=60, shrink=False)
    assert report.passed, report.text()
    assert report.judged > 700
