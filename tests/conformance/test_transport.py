"""What a connection promises on every system. `.ci/wine -m pytest` runs these on Windows Python."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from mineproof.conformance.transport import commands
from mineproof.conformance.transport.commands import connect, join_command, split_command
from mineproof.conformance.transport.connection import Ended, Flooded, Silent
from mineproof.errors import InputError

PATIENT = 60
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
AWKWARD = ["a b", "", "C:\\a b\\", 'say "hi" & more', "%PATH%", "a^b|c", "(x,y=z)", "Zoë"]
BEATS = """import sys, time
for beat in range(9999):
    with open(sys.argv[1], "ab") as file:
        file.write(b".")
    if beat == 0:
        print(flush=True)
    time.sleep(0.02)
"""
STARTS_A_CHILD = "import subprocess, sys; subprocess.Popen([sys.executable, '-c', *sys.argv[1:]])"


@contextmanager
def running(*command, **options):
    connection = connect(command, lambda: None, **options)
    try:
        yield connection
    finally:
        connection.kill()


def python(code, *words, **options):
    return running(sys.executable, "-S", "-c", code, *words, **options)


def stops_growing(path):
    for _ in range(100):
        size = path.stat().st_size
        time.sleep(0.3)
        if path.stat().st_size == size:
            return True
    return False


def test_a_long_line_goes_both_ways_and_the_exit_is_seen():
    code = "import sys; print(input()); sys.stderr.write('bye'); sys.exit(7)"
    with python(code) as solver:
        solver.send((line := b"{" + b"x" * 2**20) + b"\n")
        assert solver.receive(PATIENT).strip() == line
        with pytest.raises(Ended):
            solver.receive(PATIENT)
        assert (solver.fate(), solver.errors) == ("exited with status 7", b"bye")


def test_a_solver_that_reads_nothing_blocks_nobody():
    with python("import time; time.sleep(999)") as solver:
        solver.send(b"x" * 2**22)
        with pytest.raises(Silent):
            solver.receive(0.1)


def test_a_flood_is_cut_short():
    with python("while True: print('x' * 9999, end='')") as solver, pytest.raises(Flooded):
        solver.receive(PATIENT)


def test_the_end_of_input_reaches_the_solver():
    with python("import sys; sys.stdin.read()") as solver:
        solver.end_input(PATIENT)
        assert solver.status == 0


def test_the_scratch_folder_goes_with_the_solver():
    code = "import os; os.mkdir(d := os.environ['MINEPROOF_SCRATCH']); f = open(d + '/f', 'w'); "
    with python(code + "print(d, flush=True); input()") as solver:
        folder = Path(solver.receive(PATIENT).decode().strip())
        assert folder.is_dir()
    assert not folder.exists()


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["solver.kill()", "os._exit(0)"])
def test_an_orphan_ends_with_the_connection_or_with_its_owner(tmp_path, ending):
    owner = (
        "import os, sys; from mineproof.conformance.transport.commands import connect;"
        f"solver = connect(sys.argv[1:], lambda: None); solver.receive({PATIENT}); {ending}"
    )
    solver = sys.executable, "-c", STARTS_A_CHILD, BEATS, tmp_path / "beats"
    subprocess.run([sys.executable, "-c", owner, *solver], check=True)
    assert stops_growing(tmp_path / "beats")


def test_a_program_that_cannot_start_has_ended(tmp_path):
    with running(str(tmp_path / "absent")) as solver:
        with pytest.raises(Ended):
            solver.receive(PATIENT)
        assert solver.status == 127 and b"cannot run" in solver.errors


def test_the_solver_has_only_the_environment_that_it_is_given(monkeypatch):
    environment = dict(os.environ)
    monkeypatch.setenv("SECRET", "x")
    with python("import os; print('SECRET' in os.environ)", environment=environment) as solver:
        assert solver.receive(PATIENT).strip() == b"False"


def test_words_reach_a_program_unchanged():
    with python(ECHO, *AWKWARD) as solver:
        assert json.loads(solver.receive(PATIENT)) == AWKWARD


def test_words_reach_a_script_unchanged(tmp_path):
    """On Windows the script is a batch file, named without its suffix."""
    start = join_command([sys.executable, "-S", "-c", ECHO])
    name, text = ("my tool", f'#!/bin/sh\nexec {start} "$@"')
    if commands.WINDOWS:
        name, text = "my tool.cmd", f"@{start} %*"
    (tmp_path / name).write_text(text + "\n", encoding="utf-8")
    (tmp_path / name).chmod(0o755)
    commands.require_runnable([str(tmp_path / "my tool")])
    words = [word for word in AWKWARD if "%" not in word]
    with running(str(tmp_path / "my tool"), *words) as solver:
        assert json.loads(solver.receive(PATIENT)) == words


def test_a_batch_file_is_given_nothing_that_cmd_would_expand(monkeypatch):
    monkeypatch.setattr(commands, "WINDOWS", True)
    with pytest.raises(InputError, match="batch file"):
        commands.for_popen(["solver.bat", "%PATH%"])


def test_backslashes_are_escapes_only_outside_windows(monkeypatch):
    monkeypatch.setattr(commands, "WINDOWS", False)
    assert split_command(r"a\ b #c") == ["a b", "#c"]
    monkeypatch.setattr(commands, "WINDOWS", True)
    words = [r"C:\Program Files\s.exe", r"\\host\in.txt", "a b"]
    assert split_command(r'"C:\Program Files\s.exe" \\host\in.txt ' + "'a b'") == words
    assert split_command(join_command(words)) == words
