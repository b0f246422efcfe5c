"""`mineproof conform`: its statuses, its files, its replay command and Ctrl-C."""

import json
import shlex
import signal
import subprocess
import sys

import pytest

from tests.conformance.small import (
    decide,
    miniature,
    named,
    survivors,
    towers,
    use_suite,
    wait_until,
)

MINEPROOF = [sys.executable, "-m", "mineproof"]


@pytest.fixture(autouse=True)
def small_suite(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    use_suite(monkeypatch, towers(6))


def test_a_right_solver_exits_0_with_every_report(cli, tmp_path):
    files = ["--report", "r.json", "--junit", "r.xml", "--html", "r.html"]
    ran = cli("conform", "--json", *files, "--", *miniature())
    report = json.loads(ran.out)
    assert ran.status == 0
    assert (report["version"], report["passed"], report["judged"]) == (1, True, 6)
    assert json.loads((tmp_path / "r.json").read_text()) == report
    assert all("PASSED" in (tmp_path / name).read_text() for name in ("r.xml", "r.html"))


def test_the_solvers_own_arguments_reach_it_untouched(cli):
    command = ["sh", "-c", 'shift 2; exec "$@"', "sh", "--", "--json", *miniature()]
    assert json.loads(cli("conform", "--json", "--", *command).out)["command"] == command


def test_the_replay_command_fails_until_the_solver_is_mended(cli):
    ran = cli("conform", "--json", "--report", "r.json", "--", *miniature("says-no", 4))
    [failure] = json.loads(ran.out)["failures"]
    assert (ran.status, failure["request"]["instance"]) == (1, {"rows": 4, "cols": 0, "clues": []})
    assert cli(*shlex.split(failure["replay"])[1:]).status == 1
    assert cli("conform", "--replay", "r.json", "--", *miniature("says-no", 4)).status == 1
    assert cli("conform", "--replay", "r.json", "--", *miniature()).status == 0


def test_a_replay_from_windows_has_single_quotes_and_is_read_anywhere(cli, monkeypatch):
    monkeypatch.setattr("mineproof.conformance.run.replay.WINDOWS", True)
    ran = cli("conform", "--json", "--", *miniature("says-no", 4))
    words = shlex.split(json.loads(ran.out)["failures"][0]["replay"])
    assert words[3].startswith("{'") and cli(*words[1:]).status == 1


def test_a_sequence_is_replayed_to_one_process(cli):
    pair = [case.request.to_json() for case in named(*(decide(1, n, (0, 0, 1)) for n in (1, 2)))]
    ran = cli(
        "conform", "--json", "--replay", json.dumps(pair), "--", *miniature("caches-by-clues")
    )
    [failure] = json.loads(ran.out)["failures"]
    assert (ran.status, failure["before"]) == (1, [{"id": 1, **pair[0]}])


def test_written_known_failures_make_the_run_green_until_they_are_mended(cli):
    faulty = ["--no-shrink", "--", *miniature("says-no", 4)]
    assert cli("conform", "--write-known-failures", "known.json", *faulty).status == 1
    assert cli("conform", "--known-failures", "known.json", *faulty).status == 0
    mended = cli("conform", "--known-failures", "known.json", "--", *miniature())
    assert mended.status == 1
    assert "unexpected-pass" in mended.out


def test_the_replay_command_names_a_function_and_its_contract(cli, tmp_path):
    (tmp_path / "my solver.py").write_text("def decide(instance):\n    return False\n")
    solver = ["--function", "my solver.py:decide", "--assumes", "grid", "--max-side", "3"]
    ran = cli("conform", "--json", "--no-shrink", *solver)
    assert shlex.split(json.loads(ran.out)["failures"][0]["replay"])[-6:] == solver


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name one solver"),
        (["--adapter", "backtracking", "--", "cat"], "name one solver"),
        (["--assumes", "grid", "--", "cat"], "in its hello"),
        (["--jobs", "0", "--", "cat"], "jobs"),
        (["--timeout", "0", "--", "cat"], "positive"),
        (["--report", "missing/r.json", "--", "cat"], "does not exist"),
        (["--known-failures", "missing.json", "--", "cat"], "missing.json"),
        (["--", "true"], "hello failed"),
        (["--only", "nothing", "--", *miniature()], "selects no case"),
        (["--", *miniature(max_side=0)], "nothing was judged"),
        (["--replay", '{"op": "decide", "bits": ""}', "--", *miniature()], "does not read bits"),
    ],
)
def test_an_unusable_run_exits_2(cli, arguments, words):
    ran = cli("conform", *arguments)
    assert ran.status == 2
    assert words in ran.err


@pytest.mark.slow
@pytest.mark.parametrize(("jobs", "stop"), [("1", signal.SIGINT), ("2", signal.SIGTERM)])
def test_an_interrupted_run_writes_its_report_and_leaves_nothing(jobs, stop, tmp_path, monkeypatch):
    pids = tmp_path / "pids"
    pids.touch()
    monkeypatch.setenv("MINIATURE_PIDS", str(pids))
    options = ["--timeout", "600", "--jobs", jobs, "--report", "r.json", "--only", "*/clue-count/*"]
    with subprocess.Popen(
        [*MINEPROOF, "conform", *options, "--", *miniature("hangs", 2)],
        stdout=subprocess.PIPE,
    ) as harness:
        # A process signs in as it starts, and again as it begins to hang.
        wait_until(lambda: len(signed := pids.read_text().split()) > len(set(signed)))
        harness.send_signal(stop)
        assert b"INTERRUPTED" in harness.communicate(timeout=120)[0]
    report = json.loads((tmp_path / "r.json").read_text())
    assert (harness.returncode, report["passed"], report["incomplete"]) == (130, False, True)
    assert report["judged"] > 0
    assert not survivors(pids)


@pytest.mark.slow
def test_the_reference_solver_passes_the_default_run():
    command = [*MINEPROOF, "conform", "--json", "--jobs", "2", "--", *MINEPROOF, "serve"]
    report = json.loads(subprocess.check_output(command))
    assert (report["passed"], report["incomplete"], report["left_out"]) == (True, False, {})
    assert all(counts["passed"] == sum(counts.values()) > 500 for counts in report["ops"].values())
    assert report["checked"]["certificate"] > 1000
