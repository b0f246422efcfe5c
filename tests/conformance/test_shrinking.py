"""A failure comes back minimal, inside the contract, and as a sequence only if it must."""

import os
import sys

import pytest

from mineproof.conformance import adapters, conform
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.shrinking import search
from mineproof.conformance.shrinking.passes import descend, remove_slices
from mineproof.conformance.shrinking.sketch import cut, request_of, sketch_of
from mineproof_spec import game
from tests.conformance.small import decide, grid, miniature, named, towers

LARGE = decide(40, 50, (3, 4, 1), (30, 7, 0), (39, 49, 1))


def only_failure(command, cases, **options):
    [failure] = conform(command, cases=cases, **options).failures
    return failure


@pytest.mark.parametrize("limit", [0, 3, 5, 100, 256, 257, 1000, 2**31, 2**53 + 1, 2**9000])
def test_descend_finds_a_threshold_in_few_tries(limit):
    tried = []
    descend(2**10_000, lambda value: tried.append(value) or value >= limit)
    assert min(value for value in tried if value >= limit) == limit
    assert len(tried) < 50


def test_remove_slices_leaves_only_what_is_needed():
    items = list(range(100))

    def remove(start, stop):
        if not {17, 80} & set(items[start:stop]):
            del items[start:stop]

    remove_slices(lambda: len(items), remove)
    assert items == [17, 80]


def test_a_cut_that_follows_the_mines_keeps_a_solution_where_a_plain_one_does_not():
    request = Request("count", grid("???/?8?/???", total=8))
    following, plain = (
        request_of(cut(0, 0, 1)(sketch_of(request, t)), request) for t in (True, False)
    )
    assert following.position == grid("?5?/???", total=5)
    assert not game.consistent(plain.position)


def test_a_bad_witness_shrinks_to_two_cells_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failure = only_failure(miniature("drops-a-mine"), named(LARGE))
    rows, cols, clues = failure.request.position.instance
    assert (failure.kind, rows * cols, len(clues)) == ("bad-witness", 2, 1)
    assert (failure.minimal, failure.repeats, failure.before) == (True, True, ())
    assert failure.reply["mines"] == []
    assert not os.listdir()


@pytest.mark.slow
def test_hypothesis_reaches_a_small_board_that_no_single_step_does(monkeypatch):
    def area():
        rows, cols, _ = only_failure(
            miniature("minds-the-area"), named(decide(5, 7))
        ).request.position.instance
        return rows * cols

    assert area() == 4
    monkeypatch.setattr(search, "search", lambda *_: None)
    assert area() == 35


@pytest.mark.slow
def test_a_vast_side_shrinks_to_the_very_limit():
    vast = decide(2**200, 2**200, (2**100, 5, 1))
    assert only_failure(miniature("says-no", 2**64), named(vast)).request == decide(2**64, 0)


def test_shrinking_stays_inside_the_contract():
    solver = miniature("says-no", 3, assumes=["grid", "consistent"])
    assert only_failure(solver, named(LARGE)).request == decide(3, 1)


def test_a_crash_shrinks_and_shows_its_own_standard_error():
    failure = only_failure(miniature("crashes", 4), towers(12))
    assert (failure.request, len(failure.cases)) == (decide(4, 0), 6)
    assert failure.stderr == "IndexError: too tall\n"


@pytest.mark.slow
def test_a_stale_cache_shrinks_to_a_pair():
    others = [decide(2, 9, (0, col, 1)) for col in range(9)]
    cases = named(decide(5, 5, (3, 3, 1)), *others, decide(3, 5, (3, 3, 1)))
    failure = only_failure(miniature("caches-by-clues"), cases)
    [first], second = failure.before, failure.request
    assert first.position.instance.clues == second.position.instance.clues
    assert first.position.instance.rows * first.position.instance.cols <= 2


@pytest.mark.slow
def test_a_fault_that_takes_many_requests_keeps_just_enough_of_them():
    assert len(only_failure(miniature("tires"), towers(60)).before) == 20


@pytest.mark.slow
def test_a_second_reply_is_traced_to_the_request_before():
    failure = only_failure(miniature("twice", 5), towers(7, tallest=5))
    assert failure.before == (decide(5, 0),)
    assert "answered twice" in failure.reason


def test_a_fault_that_never_comes_again_is_still_reported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failure = only_failure(miniature("fails-once"), named(LARGE))
    assert (failure.request, failure.repeats) == (LARGE, False)
    assert "comes and goes" in failure.text()


@pytest.mark.slow
def test_a_hang_shrinks():
    failure = only_failure(miniature("hangs", 7), named(LARGE), timeout=3)
    assert (failure.kind, failure.request, failure.repeats) == ("hang", decide(7, 0), True)


@pytest.mark.slow
def test_a_board_that_is_only_slow_is_not_passed_off_as_a_hang():
    failure = only_failure(miniature("dawdles"), named(LARGE), timeout=3)
    assert failure.request.position.instance.rows >= 20


@pytest.mark.slow
def test_bits_that_the_encoder_never_writes_shrink_too(tmp_path):
    (tmp_path / "padded.py").write_text(
        "import json, sys\n"
        "from mineproof_spec import bit_decode, bit_encode, from_text\n"
        "input(); print(json.dumps({'protocol': 1, 'ops': ['decode']}), flush=True)\n"
        "for request in map(json.loads, sys.stdin):\n"
        "    found = bit_decode(bits := from_text(request['bits']))\n"
        "    found = found._asdict() if found and bit_encode(found) == bits else None\n"
        "    print(json.dumps({'id': request['id'], 'instance': found}), flush=True)\n"
    )
    cases = named(Request("decode", bits="11101110" + "0" + "1011111011" + "0"))
    assert len(only_failure([sys.executable, tmp_path / "padded.py"], cases).request.bits) == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("adapter", "module", "words"),
    [("zig-minesolver", "zig_minesolver", "not certain"), ("ms-toollib", "ms_toollib", "missed")],
)
def test_real_faults_come_from_generated_cases_and_reach_sixteen_cells(adapter, module, words):
    pytest.importorskip(module)
    report = conform(adapters.bundled_command(adapter), only="infer/*/0.*", timeout=60)
    failure = next(failure for failure in report.failures if words in failure.reason)
    rows, cols, _ = failure.request.position.instance
    assert rows * cols <= 16
