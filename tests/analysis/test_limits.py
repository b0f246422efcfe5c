"""A board that is too hard gives `Unknown`, and never an estimate."""

import subprocess
import sys

import pytest

from mineproof.analysis import (
    analyze,
    certify_count,
    count,
    infer,
    limits,
    probabilities,
    weightings,
)
from mineproof.analysis.study import Study
from mineproof.base.deadline import Deadline
from mineproof.families import walled
from mineproof.solving import Unknown
from mineproof_certificates import allowance
from mineproof_spec import Position
from tests.analysis.boards import DATA, board, lattice_with_total
from tests.analysis.test_counters import pairs

ANALYSES = [count, infer, probabilities, analyze, weightings, certify_count]


@pytest.mark.parametrize("analysis", ANALYSES)
def test_no_time_gives_no_answer(analysis):
    assert analysis(board("?1?", 1), timeout=0) == Unknown("the time ran out")


@pytest.mark.parametrize("analysis", ANALYSES)
def test_a_time_limit_ends_work_of_minutes(analysis):
    assert isinstance(analysis(lattice_with_total(151, 0.5, 0), timeout=0.2), Unknown)


@pytest.mark.parametrize(
    ("module", "bound", "position"),
    [
        (allowance, "MOST_BYTES", lattice_with_total(13, 0.4, 1)),
        (limits, "PRODUCT_BYTES", pairs(8, 12)),
    ],
)
def test_past_a_bound_only_the_certain_cells_are_given(monkeypatch, module, bound, position):
    expected = infer(position)
    monkeypatch.setattr(module, bound, 2)
    assert "memory" in probabilities(position).why
    analysis = analyze(position)
    assert isinstance(analysis.probabilities, Unknown)
    assert analysis.inference == infer(position) == expected


def test_too_large_a_frontier_is_not_begun(monkeypatch):
    monkeypatch.setattr(limits, "FRONTIER_CELLS", 1)
    assert isinstance(count(board("?1?")), Unknown)


def test_a_board_too_wide_to_count_can_still_count_zero():
    assert count(Position(walled(41, "grid2", 0.5, 1, change=1))) == 0


def test_progress_is_reported():
    heard = []
    count(lattice_with_total(9, 0.4, 1), progress=heard.append)
    assert any(doing.startswith("counting") for doing in heard)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
def test_a_hopeless_count_stops_within_two_gibibytes():
    program = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
from mineproof.analysis import probabilities
from tests.analysis.boards import lattice_with_total
print(probabilities(lattice_with_total(41, 0.45, 0)).why)
"""
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=DATA.parents[1]
    )
    assert "bound on memory" in ran.stdout, ran.stderr


def test_a_total_does_not_hide_the_certain_cells_of_a_long_board(monkeypatch):
    monkeypatch.setattr(limits, "QUICK", limits.Effort(0, 0, False))
    monkeypatch.setattr(limits, "FULL", limits.QUICK)
    monkeypatch.setattr(Study.census, "__kwdefaults__", {"effort": limits.QUICK})
    position = board(f"{'?' * 600}/{'?2' * 298}?1?0/{'?' * 600}", 440)
    analysis = analyze(position)
    assert isinstance(analysis.probabilities, Unknown)
    assert analysis.inference == infer(position._replace(total=None))
    assert len(analysis.inference.safe) == 5


def test_a_slow_search_for_a_witness_does_not_hide_the_certain_cells(monkeypatch):
    monkeypatch.setattr(Study, "confirm_solution", lambda _: Deadline(0).check())
    analysis = analyze(board("0??", 1))
    assert isinstance(analysis.probabilities, Unknown)
    assert (analysis.inference.safe, analysis.inference.mines) == (((0, 1),), ((0, 2),))
