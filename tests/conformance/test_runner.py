"""A run selects, spreads, stops and counts as it says."""

import json

import pytest

from mineproof.conformance import conform
from mineproof.conformance.adapters import function_command
from mineproof.conformance.run import batches, early_stop, plan
from mineproof.conformance.run.known import read_known_failures
from mineproof.errors import InputError
from tests.conformance.small import decide, miniature, named, towers, use_suite


@pytest.fixture
def short_batches(monkeypatch):
    monkeypatch.setattr(batches, "FIRST_SIZES", (5, 9))
    monkeypatch.setattr(batches, "SIZE", 7)


def findings(report):
    return {**report.to_json(), "seconds": None, "date": None, "verdict": None}


def test_a_near_miss_stays_in_the_batch_of_its_case(short_batches):
    cases = [case._replace(follows=n in (5, 6)) for n, case in enumerate(towers(20))]
    assert [len(batch.cases) for batch in batches.cut(cases, opening=True)] == [7, 9, 4]


def test_cases_outside_the_contract_are_counted_and_never_sent():
    report = conform(miniature("crashes", 5, max_side=4), cases=towers(6))
    assert (report.passed, report.judged, report.left_out) == (True, 4, {"has a max_side": 2})


def test_a_run_that_judges_nothing_does_not_pass():
    assert not conform(miniature(max_side=0), cases=towers(3)).passed


def test_only_selects_by_id_prefix_rule_op_or_glob():
    [case] = towers(1)
    assert all(plan.selects(p, case) for p in ("case/0", "case", "case/", "rule", "decide", "*/0"))
    assert not any(plan.selects(p, case) for p in ("cas", "", "count", "case/00"))
    assert conform(miniature(), cases=towers(12), only="case/1*").judged == 3


def test_a_pattern_that_selects_nothing_is_refused_even_beside_one_that_does():
    with pytest.raises(InputError, match="'typo' selects no case"):
        conform(miniature(), cases=towers(3), only=["case", "typo"])


def test_fail_fast_stops_at_the_first_failure():
    report = conform(miniature("says-no", 3), cases=towers(12), fail_fast=True, shrink=False)
    assert (report.judged, report.passed, report.to_json()["incomplete"]) == (3, False, True)


@pytest.mark.parametrize(("tallest", "passed"), [(10, True), (11, False)])
def test_unsupported_fails_only_over_a_tenth(tallest, passed):
    report = conform(miniature("unsupported", 10), cases=towers(tallest, tallest), shrink=False)
    assert (report.passed, report.judged) == (passed, 9)
    assert "too tall" in report.text()


def test_a_solver_that_crashes_on_everything_ends_the_run_unless_told_to_go_on(monkeypatch):
    monkeypatch.setattr(early_stop, "HOPELESS_START", 3)
    options = {"cases": towers(5), "shrink": False}
    assert conform(miniature("crashes"), **options).judged == 3
    assert conform(miniature("crashes"), keep_going=True, **options).judged == 5


def test_so_does_one_that_replies_with_an_error_to_everything(tmp_path):
    (tmp_path / "solver.py").write_text("def decide(instance): raise NotImplementedError")
    command = function_command(str(tmp_path / "solver.py"))
    assert conform(command, cases=towers(40), shrink=False).judged == early_stop.HOPELESS_START


def test_a_solver_that_often_hangs_ends_the_run(monkeypatch):
    monkeypatch.setattr(early_stop, "MOST_HANGS", 2)
    report = conform(miniature("hangs", 2), cases=towers(100), timeout=0.5, shrink=False)
    assert report.judged <= 3
    assert "restarted too often" in report.incomplete


@pytest.mark.parametrize(
    ("known", "kinds"),
    [
        ({"case/4": "wrong-answer", "case/5": "wrong-answer"}, []),
        ({"case/4": "wrong-answer"}, ["wrong-answer"]),
        ({"case/4": "wrong-answer", "case/5": "crash"}, ["wrong-answer"]),
        (dict.fromkeys(["case/0", "case/4", "case/5"], "wrong-answer"), ["unexpected-pass"]),
    ],
)
def test_known_failures_hide_nothing_new(known, kinds, tmp_path):
    path = tmp_path / "known.json"
    path.write_text(json.dumps({"version": 1, "failures": {**known, "renamed": "hang"}}))
    report = conform(miniature("says-no", 5), cases=towers(6), known_failures=path, shrink=False)
    assert ([failure.kind for failure in report.failures], report.passed) == (kinds, not kinds)
    assert "name no case of this run: renamed" in report.text()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"version": 3, "failures": {}}, "version 3"),
        (["case/1"], "version"),
        ({"version": 1, "failures": ["case/1"]}, "must be an object"),
        ({"version": 1, "failures": {"case/1": ["hang"]}}, "kind of 'case/1'"),
        ({"version": 2, "failures": {"a": "hang"}, "details": {"a": {}}}, "details of 'a'"),
        ({"version": 2, "failures": {}, "made_with": [{"seed": 0}]}, "made_with"),
    ],
)
def test_a_bad_known_failures_file_is_refused_by_name(content, words, tmp_path):
    (tmp_path / "known.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=words):
        read_known_failures(tmp_path / "known.json")


@pytest.fixture
def small_suite(monkeypatch):
    use_suite(monkeypatch, towers(3), named(decide(2, 2), decide(9, 9)), towers(6))


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_budget_goes_on_past_the_default_cases_and_ends(jobs, small_suite):
    report = conform(miniature(), budget=3, jobs=jobs)
    assert (report.passed, report.incomplete) == (True, None)
    assert report.judged > 3


@pytest.mark.slow
def test_a_hard_case_may_run_out_of_time_but_may_not_be_wrong(small_suite):
    report = conform(miniature("hangs", 9), hard=True, timeout=2)
    assert report.passed
    assert [timing.status for timing in report.timings] == ["passed", "unsolved"]
    assert not conform(miniature("says-no", 9), hard=True, shrink=False).passed


LEAKY = named(*(decide(n % 4, 2, (n % 3, 0, 1)) for n in range(40)))


@pytest.mark.slow
@pytest.mark.parametrize("fail_fast", [False, True])
@pytest.mark.parametrize("solver", [miniature("caches-by-clues"), miniature("crashes", 3)])
def test_jobs_change_nothing_even_if_the_solver_leaks_state(solver, fail_fast, short_batches):
    alone, spread = (conform(solver, cases=LEAKY, jobs=n, fail_fast=fail_fast) for n in (1, 3))
    assert alone.failures
    assert findings(alone) == findings(spread)


@pytest.mark.slow
def test_a_dask_cluster_changes_nothing(short_batches):
    distributed = pytest.importorskip("distributed")
    solver, options = miniature("caches-by-clues"), {"cases": LEAKY, "shrink": False}
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster:
        spread = conform(solver, scheduler=cluster.scheduler_address, **options)
        stopped = conform(solver, scheduler=cluster.scheduler_address, fail_fast=True, **options)
    assert spread.failures
    assert findings(spread) == findings(conform(solver, **options))
    assert findings(stopped) == findings(conform(solver, fail_fast=True, **options))
