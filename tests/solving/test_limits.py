"""`solve` repeats itself, keeps its limits, and leaves nothing behind."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pysolvers
import pytest

import mineproof
from mineproof.base import child
from mineproof.families import bump, flawed, lattice, planted_puzzle, puzzle
from mineproof.reduction import pigeonhole_formula, reduce_formula
from mineproof.solving import No, Unknown, Yes, decide, general, native, provers, solve
from mineproof_spec import Position

FORMULA = Position(reduce_formula(pigeonhole_formula(2)).instance)
BOARDS = [
    FORMULA,
    Position(flawed(25, 1, 1)),
    Position(lattice(30, "diag3", 0.5, 1)),
    Position(puzzle(25, 0.35, 0.4, 1), total=150),
    *(Position(bump(planted_puzzle(25, 0.35, 0.5, 1)[0], seed)) for seed in range(5)),
]


@pytest.fixture
def children(monkeypatch):
    """The work that has gone to child processes."""
    sent, in_child = [], child.in_child

    def record(work, deadline):
        sent.append(work.func.__name__)
        return in_child(work, deadline)

    monkeypatch.setattr(child, "in_child", record)
    return sent


def test_the_clock_has_no_say_in_the_certificate(monkeypatch):
    expected, ticks = [solve(position) for position in BOARDS], itertools.count()
    for clock in "monotonic", "thread_time", "process_time", "perf_counter":
        monkeypatch.setattr(time, clock, lambda: next(ticks) ** 2)
    assert [solve(position) for position in reversed(BOARDS)] == expected[::-1]


@pytest.mark.parametrize(
    ("module", "name", "value", "work"),
    [
        (decide, "SECONDS_PER_ENTRY", 100, "checked_answer"),
        (decide, "SECONDS_PER_ITEM", 100, "check"),
        (general, "MOST_ROWS_IN_PROCESS", 0, "finish"),
    ],
)
def test_a_child_gives_the_same_answer(monkeypatch, children, module, name, value, work):
    monkeypatch.setattr(general, "quick", lambda _: [])
    expected = solve(FORMULA, timeout=1000)
    assert not children
    monkeypatch.setattr(module, name, value)
    assert solve(FORMULA, timeout=1000) == expected
    assert children == [work]


@pytest.mark.parametrize("function", [solve, mineproof.solve])
def test_a_short_limit_on_a_large_board_is_kept_by_a_child_even_from_a_thread(
    monkeypatch, children, function
):
    monkeypatch.setattr(decide, "SECONDS_PER_ENTRY", 1)
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(partial(function, FORMULA, timeout=0.01)).result()
    assert (answer, children) == (Unknown("no answer within 0.01 s"), ["checked_answer"])


def test_proofs_leave_no_stream_open():
    process = psutil.Process()
    streams = getattr(process, "num_handles", None) or process.num_fds
    solve(FORMULA)
    before = streams()
    assert all(isinstance(solve(FORMULA), No) for _ in range(3))
    assert streams() == before


def test_the_private_calls_of_this_pysat_pass_their_checks():
    assert (native.working_calls(), provers.working_prover()) == (pysolvers, provers.Cadical)


def test_the_public_calls_take_over_when_the_private_ones_change(monkeypatch):
    expected = [type(solve(position)) for position in BOARDS]
    assert set(expected) == {Yes, No}
    for module, check in (native, "working_calls"), (provers, "working_prover"):
        monkeypatch.setattr(module, "import_module", lambda _: object())
        getattr(module, check).cache_clear()
    try:
        assert [type(solve(position)) for position in BOARDS] == expected
        assert native.working_calls() is not pysolvers
        assert provers.working_prover() is provers.Glucose
    finally:
        native.working_calls.cache_clear()
        provers.working_prover.cache_clear()
