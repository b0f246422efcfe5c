"""One-shot commands and SAT solvers."""

import json
import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from mineproof.conformance.adapters import dimacs_command, one_shot_command
from mineproof.conformance.adapters.child import Finished
from mineproof.conformance.adapters.dimacs import read_model, read_solution
from mineproof.conformance.adapters.one_shot import read_answer
from mineproof.conformance.transport.session import Session
from mineproof.errors import InputError
from tests.conformance.adapters.talk import FORCED, IMPOSSIBLE, conform_briefly, decide, talk
from tests.conformance.small import wait_until


def python(source, *words):
    return shlex.join([sys.executable, "-c", source, *words])


@pytest.mark.parametrize(
    ("status", "output", "reply"),
    [
        (0, "YES\r\n", {"answer": "yes"}),
        (1, "thinking\nUNSAT\n", {"answer": "no"}),
        (0, "yes\n1*\n", {"answer": "yes"}),
        (20, "", {"answer": "no"}),
        (0, '{\n "answer": "yes",\n "mines": []\n}', {"answer": "yes", "mines": []}),
    ],
)
def test_answers_are_read_as_programs_print_them(status, output, reply):
    assert read_answer("decide", Finished(status, output)) == reply


@pytest.mark.parametrize(
    ("status", "output"), [(1, ""), (0, ""), (0, "no such file"), (-11, "no"), (1, "yes"), (2, "{")]
)
def test_a_crash_is_never_a_no(status, output):
    assert list(read_answer("decide", Finished(status, output))) == ["error"]


@pytest.mark.parametrize(
    ("board_format", "text"), [("grid", "1?"), ("bits", "110101101"), ("json", '"cols": 2')]
)
def test_the_command_gets_the_board_in_its_format(board_format, text):
    echo = "import json, sys; print(json.dumps({'saw': [sys.argv[1], open(sys.argv[2]).read()]}))"
    command = one_shot_command(python(echo, "--{op}; exit"), board_format=board_format)
    _, [reply], _ = talk(command, decide(FORCED))
    assert reply["saw"][0] == "--decide; exit" and text in reply["saw"][1]


def test_a_grid_file_holds_nothing_but_its_rows():
    echo = "import json, sys; print(json.dumps({'saw': open(sys.argv[1]).read()}))"
    board = {"rows": 1, "cols": 2, "clues": [[0, 0, 0], [0, 1, 1]]}
    _, [reply], _ = talk(one_shot_command(python(echo), board_format="grid"), decide(board))
    assert reply["saw"] == "01\n"


def test_mineproof_solve_is_a_one_shot_command():
    template = shlex.join([sys.executable, "-m", "mineproof", "solve", "{}", "--json"])
    _, replies, _ = talk(one_shot_command(template), decide(FORCED), decide(IMPOSSIBLE))
    assert replies[0]["mines"] == [[0, 1]] and replies[1]["answer"] == "no"


@pytest.mark.parametrize("template", ["", "no-such-program {}", "cat '{}"])
def test_a_command_that_cannot_run_is_refused_at_once(template):
    with pytest.raises(InputError):
        one_shot_command(template)


def test_models_are_read_from_v_lines_and_from_minisat():
    assert read_model("c version 1\ns SATISFIABLE\nv 1 -2\r\nv 3 0\n") == {1, 3}
    assert read_model("SAT\n-1 2 0\n") == {2}
    assert read_model("SATISFIABLE\n") is None


@pytest.mark.parametrize(
    ("status", "output", "answer"),
    [
        (10, "s SATISFIABLE\r\nv 1 0\n", "yes"),
        (0, "c z3 exits with 0\ns SATISFIABLE\n", "yes"),
        (0, "s UNSATISFIABLE\n", "no"),
        (0, "s UNKNOWN\n", "unknown"),
        (20, "solving...\nUNSATISFIABLE\n", "no"),
        (10, "SAT\n1 0\n", "yes"),
        (0, "INDETERMINATE\n", "unknown"),
        (10, "s UNSATISFIABLE\n", None),
        (20, "s SATISFIABLE\n", None),
        (20, "s UNKNOWN\n", None),
        (-11, "s UNSATISFIABLE\n", None),
        (0, "s SATISFIABLE\ns UNSATISFIABLE\n", None),
        (10, "s PERHAPS\n", None),
        (0, "", None),
    ],
)
def test_the_s_line_is_the_answer_and_the_status_must_agree(status, output, answer):
    for finished in Finished(status, output), Finished(status, "", printed=output):
        reply = read_solution(finished)
        assert (reply.get("answer"), "error" in reply) == (answer, answer is None)


def test_a_command_that_hangs_leaves_no_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Session(one_shot_command(python("import time; time.sleep(99)"))) as session:
        session.greet(60)
        session._process.send(json.dumps({"id": 1, **decide(FORCED)}).encode() + b"\n")
        wait_until(lambda: list(tmp_path.rglob("board.json")))
    assert list(tmp_path.iterdir()) == []


def test_a_sat_solver_that_fails_has_not_said_no():
    _, [reply], _ = talk(dimacs_command(python("raise SystemExit(1)")), decide(IMPOSSIBLE))
    assert "status 1" in reply["error"]


@pytest.mark.parametrize("template", ["cadical", "minisat {} {result}", "z3 -dimacs"])
def test_a_real_sat_solver_passes_with_its_models_checked(template, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    if not shutil.which(program := template.split()[0]):
        pytest.skip(f"{program} is not installed")
    report = conform_briefly(dimacs_command(template), step=9)
    assert report.passed, report.text()
    assert report.checked["witness"] > 10
