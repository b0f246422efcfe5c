"""A list of known failures hides nothing worse, and says when it was made for another run."""

import json
from pathlib import Path

import pytest

from mineproof.conformance.protocol.request import Request
from mineproof.conformance.run.known import read_known_failures
from tests.conformance.small import grid, miniature, named, towers, use_suite

STORED = Path(__file__).parents[1] / "data" / "stored"
SAYS_NO = ["--no-shrink", "--", *miniature("says-no", 5)]


@pytest.fixture(autouse=True)
def small_suite(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    use_suite(monkeypatch, towers(6))


def listed():
    return list(json.loads(Path("k.json").read_text())["failures"])


@pytest.mark.parametrize(
    ("later", "status"),
    [
        ("[(0, 2)], [(0, 4)]", 0),
        ("[(0, 0), (0, 2)], [(0, 4)]", 1),
        ("[(0, 2)], []", 1),
        ("[], [(0, 4)]", 1),
    ],
)
def test_a_listed_case_may_not_fail_worse(cli, monkeypatch, later, status):
    use_suite(monkeypatch, named(Request("infer", grid("?1?1?1"))))
    solver = ["--no-shrink", "--function", "solver.py"]
    Path("solver.py").write_text("def infer(instance): return [(0, 2)], [(0, 4)]")
    assert cli("conform", "--write-known-failures", "k.json", *solver).status == 1
    Path("solver.py").write_text(f"def infer(instance): return {later}")
    ran = cli("conform", "--known-failures", "k.json", *solver)
    assert (ran.status, "a milder fault" in ran.out) == (status, status == 1)


@pytest.mark.parametrize(
    ("made_with", "run_with", "words"),
    [
        (SAYS_NO, ["--seed", "3", *SAYS_NO], "with seed 0, and this run has 3"),
        (SAYS_NO, ["--", *miniature("says-no", 5, max_side=9)], "under another contract"),
        (["--only", "case/[45]", *SAYS_NO], SAYS_NO, "with --only 'case/[45]'"),
        (SAYS_NO, ["--hard", *SAYS_NO], "without --hard"),
    ],
)
def test_a_run_that_differs_from_the_list_says_so(cli, made_with, run_with, words):
    cli("conform", "--write-known-failures", "k.json", *made_with)
    assert "were listed" not in cli("conform", "--known-failures", "k.json", *made_with).out
    ran = cli("conform", "--known-failures", "k.json", *run_with)
    assert ran.status == 0 and words in ran.out


def test_an_entry_for_another_request_neither_excuses_nor_blames(cli, monkeypatch):
    cli("conform", "--write-known-failures", "k.json", *SAYS_NO)
    use_suite(monkeypatch, named(*(case.request for case in towers(12)[6:])))
    assert cli("conform", "--known-failures", "k.json", *SAYS_NO).status == 1
    assert cli("conform", "--known-failures", "k.json", "--", *miniature()).status == 0


def test_a_narrowed_run_renews_only_its_own_entries(cli):
    writing = ["conform", "--write-known-failures", "k.json"]
    cli(*writing, *SAYS_NO)
    cli(*writing, "--only", "case/4", *SAYS_NO)
    assert listed() == ["case/4", "case/5"]
    cli(*writing, "--known-failures", "k.json", "--only", "case/4", "--", *miniature())
    assert listed() == ["case/5"]
    cli(*writing, "--", *miniature())
    assert listed() == [] and len(read_known_failures("k.json").made_with) == 1


def test_a_list_of_version_1_works_and_says_what_it_cannot_see(cli):
    failures = dict.fromkeys(["case/4", "case/5"], "wrong-answer")
    Path("k.json").write_text(json.dumps({"version": 1, "failures": failures}))
    ran = cli("conform", "--known-failures", "k.json", *SAYS_NO)
    assert ran.status == 0 and "without a symptom" in ran.out


def test_the_stored_list_of_version_2_opens_whole():
    stored = STORED / "known-failures-v2.json"
    known = read_known_failures(stored)
    assert known.entries and all(entry.symptoms for entry in known.entries.values())
    assert json.loads(known.text()) == json.loads(stored.read_text())
