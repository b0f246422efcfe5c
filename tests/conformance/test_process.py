"""Whatever a solver does to its pipes, it costs bounded time and leaves nothing behind."""

import subprocess
import sys

import pytest

from mineproof.conformance import conform
from mineproof.conformance.run import batches
from mineproof.conformance.transport import connection
from mineproof.conformance.transport import session as framing
from mineproof.conformance.transport.session import Session
from mineproof.errors import InputError
from tests.conformance.small import decide, miniature, survivors, towers, wait_until

REQUEST = decide(1, 2, (0, 0, 1))
PATIENT = 60
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's child subreaper")


@pytest.fixture
def pids(tmp_path, monkeypatch):
    monkeypatch.setenv("MINIATURE_PIDS", str(tmp_path / "pids"))
    return tmp_path / "pids"


@pytest.mark.parametrize(
    ("habit", "kind", "words"),
    [
        ("crashes", "crash", "exited with status 1"),
        ("aborts", "crash", "killed by SIGKILL"),
        ("closes-output", "crash", "closed its standard output"),
        pytest.param("forks-and-crashes", "crash", "exited with status 3", marks=linux_only),
        ("floods-output", "protocol", "flooded"),
        ("floods-a-reply", "protocol", "longer than"),
        ("logs", "protocol", "'thinking...' is not JSON"),
        ("blank-line", "protocol", "'' is not JSON"),
        ("latin-1", "protocol", "not UTF-8"),
        ("nests", "protocol", "not JSON"),
        ("id-as-text", "protocol", "the id '1', where 1 is due"),
    ],
)
def test_each_mishap_is_named_and_the_solver_starts_again(habit, kind, words, pids, monkeypatch):
    for module in connection, framing:
        monkeypatch.setattr(module, "MAX_INPUT_BYTES", 2**20)
    with Session(miniature(habit, side=2)) as session:
        fault = session.ask(decide(2, 2), PATIENT).fault
        assert (fault.kind, survivors(pids)) == (kind, [])
        assert words in fault.reason
        assert session.ask(REQUEST, PATIENT).reply == {"id": 1, "answer": "yes", "mines": [[0, 1]]}


@pytest.mark.parametrize("habit", ["hangs", "stops-reading"])
def test_a_silent_solver_is_a_hang_even_if_the_request_fills_its_pipe(habit, pids):
    with Session(miniature(habit)) as session:
        assert session.ask(decide(1, 1, *[(5, 5, 1)] * 50_000), 0.3).fault.kind == "hang"
    assert not survivors(pids)


@pytest.mark.parametrize("habit", ["odd", "floods-errors", pytest.param("forks", marks=linux_only)])
def test_a_right_solver_with_odd_habits_passes(habit, pids):
    report = conform(miniature(habit), cases=towers(3), timeout=PATIENT)
    assert (report.passed, report.judged, survivors(pids)) == (True, 3, [])
    assert len(report.stderr) <= connection.KEPT_ERROR_BYTES


def test_a_launcher_may_exit_and_leave_its_child_to_answer():
    launcher = ["sh", "-c", 'exec 3<&0; "$@" <&3 &', "launcher", *miniature()]
    assert conform(launcher, cases=towers(3)).passed


@pytest.mark.parametrize(("habit", "words"), [("lingers", "not exit"), ("says-goodbye", "'bye")])
def test_the_solver_must_exit_in_silence_when_its_input_ends(habit, words, pids, monkeypatch):
    monkeypatch.setattr(batches, "START_SECONDS", 1)
    [failure] = conform(miniature(habit), cases=towers(1), timeout=2, shrink=False).failures
    assert (failure.case, failure.kind) == ("protocol/end-of-input", "protocol")
    assert words in failure.reason
    assert not survivors(pids)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ([], "empty"),
        (["./no-such-solver"], "not found"),
        (["python solver.py"], "each word"),
        (["sh", "-c", "echo no licence >&2; exit 7"], "(?s)status 7.*no licence"),
        (["sh", "-c", "echo Welcome; cat"], "'Welcome' is not JSON"),
        (["cat"], "ops"),
        (miniature(assumes=["square"]), "square"),
    ],
)
def test_a_failed_hello_says_why(command, words):
    with pytest.raises(InputError, match=words):
        conform(command, cases=towers(1))


def test_the_solver_dies_even_if_the_harness_is_killed(pids):
    script = (
        "import sys; from mineproof.conformance.transport.session import Session;"
        "session = Session(sys.argv[1:]); session.greet(60); print(flush=True); input()"
    )
    command = [sys.executable, "-c", script, *miniature("stops-reading")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as harness:
        harness.stdout.readline()
        assert survivors(pids)
        harness.kill()
    wait_until(lambda: not survivors(pids))
