"""Lean, its absence, and copies of the sources in which to plant faults."""

import shutil

import pytest

from mineproof.audit import workspace
from mineproof.audit.toolchain import LeanMissing, find_lean
from tests.audit.edits import replaced


@pytest.fixture(scope="session")
def lean():
    try:
        return find_lean()
    except LeanMissing as missing:
        pytest.skip(str(missing))


@pytest.fixture
def saved(tmp_path):
    def save(source, name="Statement.lean"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source, encoding="utf-8")
        return path

    return save


@pytest.fixture
def no_lean(monkeypatch, tmp_path):
    monkeypatch.delenv("MINEPROOF_LEAN", raising=False)
    monkeypatch.setenv("ELAN_HOME", str(tmp_path / "elan"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))


@pytest.fixture
def plant_in_lean(monkeypatch, tmp_path):
    """Edits a copy of the shipped Lean sources, which the audit then uses."""
    copy = tmp_path / "sources"
    shutil.copytree(workspace.SOURCES, copy, ignore=shutil.ignore_patterns(".lake"))
    monkeypatch.setattr(workspace, "SOURCES", copy)

    def plant(module, old, new):
        path = workspace.source_path(copy, module)
        path.write_text(replaced(path.read_text("utf-8"), (old, new)), "utf-8")

    return plant
