"""What can be held of the Lean library without Lean."""

import re
from pathlib import Path

import pytest

from mineproof.audit.pinned import DIGESTS
from mineproof.audit.workspace import imports, source_path

NOTES = Path(__file__).parents[2] / "proofs_notes"
LIBRARY = NOTES / "mineproof_lean" / "Mineproof"
SOURCES = {path: path.read_text(encoding="utf-8") for path in LIBRARY.rglob("*.lean")}
DEFINITIONS = [
    path for path in SOURCES if not str(path.relative_to(LIBRARY)).startswith(("Theorems", "Axiom"))
]
LINKING = ["lean", "findings", "np-completeness", "differences", "membership", "reduction"]


@pytest.mark.parametrize("page", LINKING)
def test_each_linked_name_is_declared_in_its_file(page):
    text = (NOTES / f"{page}.md").read_text(encoding="utf-8")
    links = re.findall(r"\[`([^`]+)`\]\((mineproof_lean/[^)]+\.lean)\)", text)
    assert links
    for name, target in links:
        declaration = rf"^(theorem|(noncomputable )?def|structure| ) {re.escape(name)}\s"
        source = SOURCES[NOTES / target]
        assert target.endswith(name) or re.search(declaration, source, re.MULTILINE), name


def test_the_code_that_runs_is_the_code_that_is_proved():
    """These escape the kernel without adding an axiom, so the axiom guard cannot see them."""
    escapes = re.compile(r"\b(implemented_by|extern|csimp|unsafe|partial|skipKernelTC)\b")
    assert [path.name for path, source in SOURCES.items() if escapes.search(source)] == []


def test_the_files_that_must_be_read_are_pinned_and_import_only_each_other():
    text = (NOTES / "lean.md").read_text(encoding="utf-8")
    table = text.split("## What you must read")[1].split("They are *pinned*")[0]
    listed = re.findall(r"\(mineproof_lean/([^)]+)\.lean\)", table)
    assert {path.replace("/", ".") for path in listed} == set(DIGESTS)
    for path in listed:
        assert set(imports(SOURCES[LIBRARY.parent / f"{path}.lean"])) <= set(DIGESTS)


def built_for(module):
    """The shipped modules that must be compiled before this one runs."""
    if not (path := source_path(LIBRARY.parent, module)).is_file():
        return set()
    return {module}.union(*map(built_for, imports(path.read_text(encoding="utf-8"))))


@pytest.mark.parametrize("driver", ["Serve", "Counts", "Definitions"])
def test_running_a_definition_builds_no_proof(driver):
    """`check --lean` and `audit --quick` would otherwise wait minutes on their first run."""
    assert [module for module in built_for(f"Audit.Driver.{driver}") if "Theorems" in module] == []


def test_a_witness_or_a_refutation_does_not_wait_for_the_count_checker():
    assert "Mineproof.Checker.Count.Plan" in built_for("Audit.Driver.Counts")
    assert [module for module in built_for("Audit.Driver.Serve") if "Count" in module] == []


def test_definitions_do_not_wait_for_proofs():
    assert DEFINITIONS
    assert [path.name for path in DEFINITIONS if "import Mineproof.Theorems" in SOURCES[path]] == []


def test_auditing_a_statement_does_not_wait_for_the_main_proof():
    for module in ("Audit.StandIns", "Audit.Statement.Tactics", "Audit.Statement.Command"):
        assert "Mineproof.Theorems.NPComplete" not in built_for(module)
    assert "Mineproof.Theorems.NPComplete" in built_for("Audit.Statement.GivenBack")
