"""Many statements in one run."""

import json

import pytest

from mineproof.audit import many_statements
from mineproof.audit.verdicts import LanguageVerdict, StatementAudit, TheoremVerdict
from mineproof.errors import InternalFault
from tests.audit.edits import STATEMENT, replaced


@pytest.mark.slow
def test_a_file_that_does_not_compile_stops_no_other(lean, cli, saved, tmp_path):
    saved("def broken : Nat := missing", "all/a.lean")
    saved(replaced(STATEMENT, ("shown.1 < rows", "shown.1 ≤ rows")), "all/deeper/b.lean")
    saved("not even Lean", "all/.lake/c.lean")
    ran = cli("audit", "--statement", tmp_path / "all", tmp_path / "absent.lean")
    _, broken, slip, absent, _, totals, *_ = ran.out.splitlines()
    assert ran.status == 1
    assert "unusable" in broken and "missing" in broken
    assert slip.split()[1:4] == ["differs", "same", "accepts"]
    assert "unusable" in absent
    assert totals.startswith("3 files: 2 unusable, 1 differs.")
    assert "2 of 3: " in ran.err


@pytest.mark.slow
def test_each_file_has_its_own_time_limit(lean, cli, saved):
    files = [saved("#eval IO.sleep 1000000", name) for name in ("a.lean", "b.lean")]
    ran = cli("audit", "--statement", *files, "--timeout", "1", "--json")
    report = json.loads(ran.out)
    assert (ran.status, report["verdict"], report["counts"]["undecided"]) == (3, "undecided", 2)
    assert [each["file"] for each in report["files"]] == list(map(str, files))


def test_a_fault_of_ours_stops_no_other_and_passes_nothing(cli, monkeypatch):
    def audit(file, **_):
        if file == "a.lean":
            raise InternalFault("planted")
        return StatementAudit(LanguageVerdict("same"), TheoremVerdict("same"))

    monkeypatch.setattr(many_statements, "audit_statement", audit)
    ran = cli("audit", "--statement", "a.lean", "b.lean", "--json")
    assert ran.status == 4
    assert [each["verdict"] for each in json.loads(ran.out)["files"]] == ["failed", "same"]


@pytest.mark.parametrize(
    ("more", "complaint"), [([], "has no .lean file"), (["--write", "x"], "one statement")]
)
def test_a_run_that_cannot_start_says_why(cli, tmp_path, more, complaint):
    ran = cli("audit", "--statement", tmp_path, *more)
    assert ran.status == 2
    assert complaint in ran.err


def test_a_missing_lean_is_said_once(cli, saved, no_lean):
    ran = cli("audit", "--statement", saved("", "a.lean"), saved("", "b.lean"))
    assert (ran.status, ran.err.count("was not found")) == (2, 1)
