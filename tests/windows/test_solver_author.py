"""`conform`, `play`, `compare` and `serve`, with each way to name a solver."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.windows.shell import save, typed

ONE_MINE = json.dumps({"op": "decide", "instance": {"rows": 1, "cols": 2, "clues": [[0, 0, 1]]}})
SAYS_NO = "def decide(rows, cols, clues):\n    return False\n"
FIRST_HIDDEN = """
def move(grid):
    return next((r, c) for r, row in enumerate(grid) for c, n in enumerate(row) if n is None)
"""
CS50 = """
class MinesweeperAI:
    def __init__(self, height, width):
        self.left = {(r, c) for r in range(height) for c in range(width)}
    def add_knowledge(self, cell, count):
        self.left.discard(cell)
    def make_safe_move(self):
        return None
    def make_random_move(self):
        return min(self.left)
"""
SAT_SOLVER = """import sys
from pysat.formula import CNF
from pysat.solvers import Glucose4
solver = Glucose4(CNF(sys.argv[1]))
print("s SATISFIABLE" if solver.solve() else "s UNSATISFIABLE")
print("v", *solver.get_model() or [], 0)
"""
HANGS_WITH_A_CHILD = """import subprocess, sys, time
def decide(rows, cols, clues):
    sleeps = [sys.executable, "-c", "import time; time.sleep(999)"]
    subprocess.Popen(sleeps, creationflags=subprocess.DETACHED_PROCESS)
    open("started", "w").close()
    time.sleep(999)
"""


def failures(ran):
    assert ran.status == 1, ran
    return json.loads(ran.out)["failures"]


def test_the_demos_solver_passes_in_two_workers_and_gets_its_reports(cli):
    words = "--only", "decide/neighbour/*", "--jobs", 2, "--html", "r.html", "--junit", "r.xml"
    ran = cli("conform", "--adapter", "backtracking", *words)
    assert (ran.status, "PASSED" in ran.out) == (0, True), ran
    assert all("PASSED" in Path(name).read_text("utf-8") for name in ("r.html", "r.xml"))


def test_a_fault_is_shrunk_and_its_replay_pastes_into_a_shell(cli, folder):
    save("my solvers/no.py", SAYS_NO)
    target = f"{folder}\\my solvers\\no.py:decide"
    words = "--fail-fast", "--timeout", 60, "--json"
    [failure] = failures(cli("conform", "--function", target, *words))
    assert failure["request"]["instance"] == {"rows": 0, "cols": 0, "clues": []}
    assert '""' not in failure["replay"]  # Windows PowerShell would drop these.
    assert "wrong-answer in decide" in typed(failure["replay"], status=1)


def test_a_sat_solver_may_be_a_batch_file(cli):
    save("bin/sat.py", SAT_SOLVER)
    save("bin/my sat.cmd", "@python bin\\sat.py %1\n")
    ran = cli("conform", "--replay", ONE_MINE, "--dimacs", r'"bin\my sat" {}')
    assert ran.status == 0, ran


def test_a_one_shot_command_keeps_its_backslashes(cli):
    save("bin/no.py", "import json, sys; json.load(open(sys.argv[1])); print('no')")
    words = "--one-shot", f'"{sys.executable}" bin\\no.py {{}}', "--no-shrink", "--json"
    assert failures(cli("conform", "--replay", ONE_MINE, *words))[0]["kind"] == "wrong-answer"


def test_a_starter_runs_as_a_command_but_not_without_its_interpreter(cli):
    save("bin/adapter.py", cli("serve", "--starter", "python").out)
    assert cli("conform", "--replay", ONE_MINE, "--", "python", r"bin\adapter.py").status == 0
    ran = cli("conform", "--", r"bin\adapter.py")
    assert (ran.status, "needs its interpreter" in ran.err) == (2, True)


def test_a_hang_is_timed_out_with_all_that_it_started(cli):
    save("hangs.py", HANGS_WITH_A_CHILD)
    words = "--function", "hangs.py", "--timeout", 2, "--no-shrink", "--json"
    assert failures(cli("conform", "--replay", ONE_MINE, *words))[0]["kind"] == "hang"
    assert Path("started").exists()


def test_a_run_that_is_killed_leaves_no_worker_and_no_solver():
    save("hangs.py", HANGS_WITH_A_CHILD)
    words = "conform", "--function", "hangs.py", "--replay", ONE_MINE, "--jobs", "2"
    with subprocess.Popen([sys.executable, "-m", "mineproof", *words]) as run:
        while not Path("started").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.1)
        run.kill()


def test_a_crash_is_named_with_its_last_words(cli):
    crash = "ctypes.windll.kernel32.ExitProcess(ctypes.c_uint(0xC0000005))"
    save("crashes.py", f"import ctypes\ndef decide(rows):\n    print('Ł ✓')\n    {crash}\n")
    ran = cli("conform", "--replay", ONE_MINE, "--function", "crashes.py", "--no-shrink")
    assert "0xC0000005 (an access violation)" in ran.out and "Ł ✓" in ran.out


def test_players_are_measured_and_compared(cli):
    save("players/first.py", FIRST_HIDDEN)
    save("players/minesweeper.py", CS50)
    players = {
        "first.json": ["--function", r"players\first.py"],
        "cs50.json": ["--cs50", r"players\minesweeper.py"],
        "best.json": ["--player", "best", "--jobs", 2],
    }
    for report, words in players.items():
        ran = cli("play", "8x8", "--total", 10, "--games", 10, "--report", report, *words)
        assert ran.status == 0, ran
    assert "B is the better player" in cli("compare", "first.json", "best.json").out


def test_serve_answers_each_line():
    lines = '{"op": "hello", "protocol": 1}\r\n{"id": 1, ' + ONE_MINE[1:] + "\r\n"
    hello, reply = map(json.loads, typed("mineproof serve", stdin=lines).splitlines())
    assert (hello["name"], reply["mines"]) == ("mineproof", [[0, 1]])
