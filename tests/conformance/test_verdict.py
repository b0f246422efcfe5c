"""PASSED is never false, and every form of the report says what it does not cover."""

import json
import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, configuration, example, given, settings
from hypothesis import strategies as st

from mineproof.conformance import adapters, conform
from mineproof.conformance.ops.op import Op
from mineproof.conformance.ops.verify import Verify
from mineproof.conformance.run import examples
from mineproof.conformance.run.plan import selects
from mineproof.conformance.transport import session
from mineproof.errors import InputError
from tests.conformance.small import decide, miniature, named, towers, use_suite

CASES = towers(6)
"""Case `n` has `n + 1` rows, and the miniature's habit shows from a given number of rows."""
LAP = [case._replace(id=f"hunt/0+1.{n}") for n, case in enumerate(towers(2))]
REPORTS = ["--report", "r.json", "--junit", "r.xml", "--html", "r.html"]


@pytest.fixture(autouse=True)
def small_suite(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    use_suite(monkeypatch, CASES, hard=[named(decide(9, 9))[0]._replace(id="hard/9")], lap=LAP)


def every_form(ran, folder):
    """The verdict line, the JSON's, JUnit's skipped tests, and the page below the failures."""
    skipped = ElementTree.parse(folder / "r.xml").findall(".//skipped")
    page = (folder / "r.html").read_text().partition("What was left out")[2]
    return [
        ran.out.splitlines()[-1],
        json.loads((folder / "r.json").read_text())["verdict"],
        " ".join(element.get("message") for element in skipped),
        page.replace("&#39;", "'"),
    ]


FAULTS = {"says-no": "wrong-answer", "drops-a-mine": "bad-witness", "crashes": "crash"}
OPTIONS = [
    ["--budget", "0.001"],
    ["--fail-fast"],
    ["--keep-going"],
    ["--hard"],
    ["--json"],
    ["--seed", "5"],
    ["--write-known-failures", "new.json"],
]


def holds_for_any_options(cli, habit, side, only, options, listed, jobs):
    with open("known.json", "w") as file:
        json.dump({"version": 1, "failures": listed}, file)
    words = [*(f"--only={pattern}" for pattern in only), *(w for o in options for w in o)]
    words += ["--no-shrink", "--jobs", jobs, "--timeout", "3" if habit == "hangs" else "60"]
    status = cli(
        "conform", *words, "--known-failures", "known.json", "--", *miniature(habit, side)
    )[0]
    selected = [c for c in CASES if not only or any(selects(pattern, c) for pattern in only)]
    failing = [case.id for case in selected if case.request.position.instance.rows >= side]
    if any(listed.get(case) != FAULTS.get(habit, "hang") for case in failing):
        assert status in (1, 2)
    return status


def any_run(habits, jobs):
    return given(
        habit=st.sampled_from(habits),
        side=st.integers(4, 6),
        only=st.lists(
            st.sampled_from(["case/0", "case/4", "case/5", "decide", "typo"]), max_size=2
        ),
        options=st.lists(st.sampled_from(OPTIONS), max_size=3, unique_by=tuple),
        listed=st.dictionaries(
            st.sampled_from(["case/3", "case/4", "case/5"]),
            st.sampled_from([*FAULTS.values(), "hang"]),
        ),
        jobs=st.sampled_from(jobs),
    )


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@any_run(list(FAULTS), [1])
@example(habit="says-no", side=6, only=[], options=[OPTIONS[0]], listed={}, jobs=1)
def test_a_solver_that_fails_a_selected_case_never_gets_0_unless_that_is_listed(cli, **run):
    holds_for_any_options(cli, **run)


@pytest.mark.slow
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@any_run([*FAULTS, "hangs"], [1, 2])
@example(habit="hangs", side=6, only=[], options=[OPTIONS[0]], listed={}, jobs=1)
@example(habit="hangs", side=6, only=[], options=[OPTIONS[0]], listed={}, jobs=2)
def test_nor_does_one_that_hangs_or_is_spread_over_jobs(cli, **run):
    holds_for_any_options(cli, **run)


def test_the_very_failure_that_is_listed_gets_0(cli):
    assert holds_for_any_options(cli, "says-no", 6, [], [], {"case/5": "wrong-answer"}, 1) == 0


def test_a_hunted_case_that_hangs_as_the_budget_ends_still_fails(monkeypatch):
    use_suite(monkeypatch, towers(1), lap=named(decide(9, 9)))
    report = conform(miniature("hangs", 9), budget=1.5, timeout=2, shrink=False)
    assert [failure.kind for failure in report.failures] == ["hang"]


def test_a_mistyped_pattern_is_refused_with_a_budget_too():
    with pytest.raises(InputError, match="'typo' selects no case"):
        conform(miniature(), only=["case", "typo"], budget=1000)


def test_a_hunted_case_can_be_asked_for_by_its_id():
    assert conform(miniature(), only="hunt/0+1.1").judged == 1


def test_only_a_whole_run_says_that_the_solver_conforms(cli):
    whole = json.loads(cli("conform", "--json", "--", *miniature()).out)
    assert whole["conforms"] and " conforms;" in whole["verdict"]
    assert whole["mineproof_command"][:3] == ["mineproof", "conform", "--json"]
    assert whole["mineproof_version"] and whole["date"].startswith("20")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--only", "case/1", "--only", "*/2"], "--only 'case/1' --only '*/2' were run, and not 4"),
        (["--replay", json.dumps(CASES[0].request.to_json())], "only the requests of --replay"),
    ],
)
def test_a_narrowed_run_says_so_everywhere(cli, tmp_path, options, words):
    ran = cli("conform", *options, *REPORTS, "--", *miniature())
    assert ran.status == 0 and not json.loads((tmp_path / "r.json").read_text())["conforms"]
    assert all(words in form and "conforms" not in form for form in every_form(ran, tmp_path))


def test_known_failures_and_unsolved_hard_cases_are_named_everywhere(cli, tmp_path):
    solver = ["--no-shrink", "--", *miniature("gives-up", 6)]
    cli("conform", "--write-known-failures", "k.json", *solver)
    ran = cli("conform", "--hard", "--known-failures", "k.json", *REPORTS, *solver)
    assert ran.status == 0
    for form in every_form(ran, tmp_path):
        assert "1 known failure" in form and "1 hard case went unsolved" in form


def test_junit_fits_the_jenkins_schema_and_has_times(cli, tmp_path):
    cli("conform", "--only", "case/1", *REPORTS, "--", *miniature())
    root = ElementTree.parse(tmp_path / "r.xml").getroot()
    assert set(root.attrib) <= {"name", "time", "tests", "failures", "errors"}
    assert all(float(case.get("time")) >= 0 for case in root.iter("testcase"))


@pytest.mark.parametrize(
    "words",
    [
        ["--function", "solver.py:decide", "--html", "solver.py"],
        ["--function", "solver:decide", "--report", "./solver.py"],
        ["--one-shot", "cat --rules=k.json {}", "--junit", "k.json"],
        ["--report", "k.json", "--", "sh", "-c", "cat <k.json"],
        ["--html", "solver.py", "--", "cat"],
        ["--known-failures", "k.json", "--report", "k.json", "--", "cat"],
        ["--replay", "k.json", "--report", "k.json", "--", "cat"],
        ["--report", "new", "--html", "new", "--", "cat"],
        ["--write-known-failures", "notes.txt", "--", "cat"],
    ],
)
def test_no_file_of_the_users_is_lost(cli, tmp_path, words):
    files = {"solver.py": "decide = print", "k.json": '{"version": 1}', "notes.txt": "mine"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    status, _, err = cli("conform", *words)
    assert status == 2 and any(word in err for word in ("overwritten", "both go", "replace"))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("shrinking", [pytest.param([], marks=pytest.mark.slow), ["--no-shrink"]])
def test_a_hang_on_the_second_request_is_shown_with_the_users_limit_and_replays(cli, shrinking):
    options = ["--json", "--timeout", "1", "--fail-fast", *shrinking]
    ran = cli("conform", *options, "--", *miniature("hangs-on-the-second"))
    [failure] = json.loads(ran.out)["failures"]
    assert failure["reason"].endswith("of 1 s") and failure["repeats"]
    assert len(failure["before"]) == 1
    assert cli(*shlex.split(failure["replay"])[1:]).status == 1


def test_a_failure_that_there_was_no_time_to_shrink_still_replays(cli, monkeypatch):
    use_suite(monkeypatch, towers(30))
    monkeypatch.setattr(examples, "SHRINKING_SECONDS", 0)
    [failure] = conform(miniature("tires")).failures
    assert not failure.shrunk and cli(*shlex.split(failure.replay)[1:]).status == 1


def test_an_unflushed_reply_gets_a_hint_and_a_slow_start_does_not(monkeypatch):
    [failure] = conform(miniature("buffers"), only="case/0", timeout=3, shrink=False).failures
    assert "flush" in failure.reason and "--timeout" in failure.text()
    monkeypatch.setattr(session, "START_SECONDS", 0.1)
    with pytest.raises(InputError, match="--timeout") as refusal:
        conform([sys.executable, "-c", "import time; time.sleep(99)"], timeout=0.1)
    assert "flush" not in str(refusal.value)


def test_a_reply_cannot_forge_a_line_of_the_report():
    report = conform(miniature("forges-a-line", 6), shrink=False)
    assert not any(line.startswith("PASSED") for line in report.text().splitlines())


def test_one_witness_is_singular():
    assert "1 witness and 0 certificates" in conform(miniature(), only="case/0").text()


def test_shrinking_leaves_the_users_hypothesis_folder_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(configuration, "__hypothesis_home_directory", tmp_path / "mine")
    assert conform(miniature("says-no", 6)).failures[0].shrunk
    assert vars(configuration)["__hypothesis_home_directory"] == tmp_path / "mine"


@pytest.mark.slow
def test_jobs_work_from_a_script_with_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import mineproof\n"
        f"print(mineproof.conform({miniature()!r}, only='*/forced-mine', jobs=2).passed)\n"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "True\n"


def test_a_worker_runs_an_adapter_with_its_own_python():
    _, *words = adapters.bundled_command("backtracking")
    elsewhere = os.path.join("another", "python")
    assert adapters.with_local_python((elsewhere, *words)) == (sys.executable, *words)
    assert adapters.with_local_python((elsewhere, "solver.py")) == (elsewhere, "solver.py")


@pytest.mark.parametrize("part", sorted(Op.__abstractmethods__))
def test_an_op_that_lacks_a_part_cannot_be_made(part):
    parts = {name: vars(Verify)[name] for name in Op.__abstractmethods__ - {part}}
    with pytest.raises(TypeError, match=part):
        type("Partial", (Op,), parts)()
