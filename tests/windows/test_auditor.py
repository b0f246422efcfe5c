"""`audit` and `check --lean`. Under Wine, `lean.exe` is a stand-in that runs Linux's Lean."""

import json
import os
from pathlib import Path

import pytest

from mineproof.audit import claims
from tests.audit.edits import STATEMENT
from tests.windows.shell import make_program, save


@pytest.fixture
def lean_exe(folder, monkeypatch):
    """Lean, where elan puts it."""
    if not os.environ.get("LINUX_LEAN"):
        pytest.skip("the stand-in needs Wine, and Linux's Lean on PATH")
    programs = folder / "elan/toolchains/leanprover--lean4---v4.33.0/bin"
    make_program(programs, "lean = lean_relay:main")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    monkeypatch.setenv("ELAN_HOME", str(folder / "elan"))
    return programs / "lean.exe"


def test_the_python_is_audited_without_lean(cli, monkeypatch):
    some = claims.stored_cases()[::60]
    monkeypatch.setattr(claims, "stored_cases", lambda: some)
    ran = cli("audit", "--quick", "--json")
    assert (ran.status, json.loads(ran.out)["verdict"]) == (0, "agrees"), ran


def test_lean_checks_a_certificate(cli, lean_exe, monkeypatch):
    monkeypatch.setenv("MINEPROOF_LEAN", str(lean_exe.parents[1]))
    save("board.txt", "21?\n???\n")
    assert cli("solve", "board.txt", "--certificate", "proof.json").status == 0
    ran = cli("check", "--lean", "board.txt", "proof.json")
    assert "The checker verified in Lean agrees" in ran.out, ran


def test_a_statement_is_proved_the_same(cli, lean_exe):
    save("lean files/Wanted.lean", STATEMENT)
    ran = cli("audit", "--statement", r"lean files\Wanted.lean")
    assert (ran.status, "language: same" in ran.out) == (0, True), ran
