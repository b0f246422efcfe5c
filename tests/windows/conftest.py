"""These tests run on Windows Python alone: `.ci/wine -m pytest tests/windows`."""

import os
import sys
import time

import psutil
import pytest

from tests.windows.shell import make_program


@pytest.fixture(autouse=True)
def nothing_is_left_running():
    """Wine lists the processes of this checkout's Windows alone, so any new one is ours."""
    before = set(psutil.pids())
    yield
    for _ in range(100):
        if not (left := set(psutil.pids()) - before):
            return
        time.sleep(0.1)
    pytest.fail(f"the processes {left} were left behind")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder. Its name has a space, and a letter that code page 1252 lacks."""
    (folder := tmp_path / "Zoë Łuk").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture(scope="session", autouse=True)
def programs_on_path(tmp_path_factory):
    """`mineproof.exe` as pip makes it, and this Python."""
    programs = tmp_path_factory.mktemp("programs")
    make_program(programs, "mineproof = mineproof.cli:main")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{programs};{os.path.dirname(sys.executable)}", prepend=";")
        yield
