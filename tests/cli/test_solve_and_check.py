"""`solve` and `check` as a user runs them."""

import json
import signal
import subprocess
import sys

import pytest

from mineproof.cli.dispatch import COMMANDS
from mineproof.formats import write_board
from mineproof.reduction import pigeonhole_formula, reduce_formula
from mineproof.solving import ENGINES, auto
from mineproof_spec import Position

MINEPROOF = [sys.executable, "-m", "mineproof"]


@pytest.fixture(scope="module")
def hard_board(tmp_path_factory):
    path = tmp_path_factory.mktemp("hard") / "pigeons.json"
    path.write_text(write_board(Position(reduce_formula(pigeonhole_formula(9)).instance), "json"))
    return path


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "1?\n", {"answer": "yes", "mines": [[0, 1]]}),
        ("a.txt", "0?1\n", {"answer": "no", "reason": "infeasible"}),
        ("a.bits", "0010100\n", {"answer": "no", "reason": "ill-formed"}),
        ("a.bits", "001\n", {"answer": "no", "reason": "undecodable"}),
    ],
)
def test_each_answer_has_a_certificate_that_checks(cli, tmp_path, engine, name, text, expected):
    board, proof = tmp_path / name, tmp_path / "proof.json"
    board.write_text(text)
    solved = cli("solve", board, "--certificate", proof, "--engine", engine, "--json")
    assert (solved.status, json.loads(solved.out)) == (0, expected)
    assert cli("check", board, proof).out.startswith("valid. " + expected["answer"].upper())
    assert cli("solve", board).out.startswith(expected["answer"].upper())


def test_json_that_certifies_nothing_is_status_1_and_other_text_status_2(cli, tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("1?\n")
    refused = cli("check", board, "-", "--json", stdin='{"mines": []}')
    assert refused.status == 1
    assert json.loads(refused.out) == {
        "valid": False,
        "reason": "the clue at (0, 0) shows 1, but touches 0 of the mines",
        "code": "clue-count",
    }
    assert cli("check", board, "-", stdin='{"mines": [[0, 1]').status == 2
    assert cli("check", "-", "-").status == 2


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["solve", "no-such-file"], "no-such-file"),
        (["solve", "-", "--total", "-1"], "--total"),
        (["solve", "-", "--timeout", "nan"], "not a positive number of seconds"),
        (["solve", "-", "--engine", "\x1b[2J"], "invalid choice"),
        (["resolve"], "invalid choice"),
    ],
)
def test_bad_arguments_get_one_line_and_status_2(cli, words, complaint):
    status, out, err = cli(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err
    assert "\x1b" not in err


def test_the_board_is_never_overwritten_by_its_certificate(cli, tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("1?\n")
    assert cli("solve", board, "--certificate", board).status == 2
    assert board.read_text() == "1?\n"


def test_a_fault_of_our_own_is_status_4(cli, monkeypatch):
    monkeypatch.setattr(auto, "decide", lambda *_: ([], 0))
    status, out, err = cli("solve", "-", stdin="1?")
    assert (status, out) == (4, "")
    assert "a fault in mineproof itself" in err


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.slow
def test_a_time_out_is_unknown_and_writes_no_certificate(cli, hard_board, tmp_path, engine):
    proof = tmp_path / "proof.json"
    words = "--engine", engine, "--timeout", "0.05", "--json", "--certificate", proof
    assert cli("solve", hard_board, *words)[:2] == (3, '{"answer": "unknown"}\n')
    assert not proof.exists()


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
def test_long_work_shows_progress_and_ctrl_c_stops_it(hard_board, engine):
    with subprocess.Popen(
        [*MINEPROOF, "solve", hard_board, "--engine", engine],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert any(" s: " in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (130, "")
    assert err.endswith("mineproof: interrupted\n")


def test_check_imports_no_solver(tmp_path):
    (tmp_path / "board.txt").write_text("1?\n")
    (tmp_path / "proof.json").write_text('{"mines": [[0, 1]]}')
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "mineproof",
        "check",
        "board.txt",
        "proof.json",
    ]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "mineproof_certificates" in ran.stderr
    for solver in "z3", "pysolvers", "pysat", "highspy", "mineproof.solving":
        assert solver not in ran.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(cli, command):
    status, out, _ = cli(command, "--help")
    assert status == 0
    assert f"mineproof {command}" in out.partition("example:")[2]


def test_check_recalls_a_forgotten_total(cli, tmp_path):
    cli("solve", "-", "--total", 5, "--certificate", tmp_path / "no.json", stdin="1??")
    ran = cli("check", "-", tmp_path / "no.json", stdin="1??")
    assert ran.status == 1 and "--total" in ran.err


def test_a_misspelt_option_points_to_the_help_of_its_command(cli):
    ran = cli("solve", "-", "--totl", 2)
    assert ran.status == 2 and "--totl 2 (see `mineproof solve --help`)" in ran.err
