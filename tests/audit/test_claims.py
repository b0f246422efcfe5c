"""`mineproof audit`: its table, and faults planted on either side, which must show."""

import json
from pathlib import Path
from random import Random

import pytest

from mineproof.audit import claims, inputs, side_by_side, theorems
from mineproof.audit.driver import ask
from mineproof.audit.findings import Audit, Finding
from mineproof.audit.side_by_side import COMPARISONS, Case, compare
from mineproof.audit.workspace import workspace
from mineproof.reduction import library_gadget
from mineproof.solving import No
from mineproof_spec import bit_decode, from_text, minesweeper_dec, well_formed

STORED = Path(__file__).parents[1] / "data" / "stored" / "audit-v1.json"


def failing(findings):
    return {finding.claim for finding in findings if finding.evidence == "failed"}


@pytest.fixture
def fewer_vectors(monkeypatch):
    some = side_by_side.stored_cases()[::9]
    monkeypatch.setattr(claims, "stored_cases", lambda: some)


def test_without_lean_the_stored_vectors_are_used_and_that_is_said(cli, no_lean, fewer_vectors):
    ran = cli("audit", "--quick", "--json")
    report, sample = json.loads(ran.out), json.loads(STORED.read_text())
    assert (ran.status, report["verdict"], report["lean"]) == (0, "agrees", None)
    assert "using the stored Lean vectors" in ran.err
    assert {row["evidence"] for row in report["claims"]} == {"tested", "not checked"}
    assert report.keys() >= sample.keys()
    assert report["claims"][0].keys() >= sample["claims"][0].keys()


@pytest.mark.slow
def test_without_lean_a_fault_still_shows(cli, no_lean, fewer_vectors, monkeypatch):
    monkeypatch.setattr("mineproof_spec.language.well_formed", lambda _: True)
    ran = cli("audit", "--quick")
    assert ran.status == 1
    assert "FAILED, spec: the spec's language is Lean's" in ran.out
    assert 'Python: {"accept": true' in ran.out


def test_what_crosshair_does_not_confirm_is_not_agreement():
    assert Audit((Finding("codec", "a claim", "undecided", ""),), 0, None).verdict == "undecided"


@pytest.mark.parametrize("words", [["--timeout", "5"], ["--statement", "S.lean", "--seed", "1"]])
def test_options_of_the_other_audit_are_refused(cli, words):
    assert cli("audit", *words).status == 2


def test_generated_strings_reach_every_kind_of_answer():
    kinds = set()
    for bits in map(from_text, inputs.bitstrings(150, Random(0))[265:]):
        board = bit_decode(bits)
        kinds.add(board and (well_formed(board), minesweeper_dec(bits), board.rows > 2**30))
    assert kinds >= {None, (False, False, False), (True, False, False), (True, True, True)}


@pytest.fixture(scope="module")
def cases(lean):
    requests = side_by_side.generated_requests(1)
    with workspace(lean) as space:
        return list(map(Case, requests, ask(space, "Definitions", "serve answer", requests)))


@pytest.mark.slow
def test_the_whole_audit_agrees_and_proves_every_theorem(cli, lean, monkeypatch):
    monkeypatch.setattr("mineproof.audit.symbolic.find_spec", lambda _: None)
    ran = cli("audit", "--json")
    evidence = [row["evidence"] for row in json.loads(ran.out)["claims"]]
    assert ran.status == 0, ran.out
    assert evidence.count("proved") == len(theorems.THEOREMS)
    assert evidence.count("tested") == len(COMPARISONS) + 1
    assert "confirmed" not in evidence


def padded(bits):
    return sum(bit << place for place, bit in enumerate(bits))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "fault", "claim"),
    [
        ("mineproof_spec.codec.decode_nat", padded, "the spec's codec"),
        ("mineproof.formats.bits._to_natural", padded, "the fast codec"),
        ("mineproof_spec.instance.is_neighbour", lambda m, r, c: False, "the spec's language"),
        ("mineproof_spec.instance.nodup", lambda _: True, "the spec's witnesses"),
        ("mineproof_spec.witness_bound", lambda length: length, "the spec's R(x, w)"),
        ("mineproof.solving.solve", lambda *_, **__: No("infeasible", {}), "the default engine"),
        ("mineproof.solving.smtlib.clue_cells", lambda *_: [], "the Z3 engine"),
        ("mineproof_certificates.witness.first_outside", lambda *_: None, "it accepts Lean's"),
        (
            "mineproof_certificates.refutation.reaches_conflict",
            lambda *_: True,
            "it accepts what Lean's",
        ),
        ("mineproof.audit.side_by_side.as_lists", lambda board: list(board), "it builds"),
        ("mineproof.reduction.wiring.flipped_gadget", library_gadget, "so it does for a circuit"),
        ("mineproof.reduction.wiring.bisect", lambda *_: 0, "so it does for a circuit"),
        ("mineproof.reduction.Circuit.satisfied_by", lambda *_: True, "so it does for a circuit"),
        ("mineproof.audit.side_by_side.count", lambda _: 1, "the count"),
    ],
)
def test_a_fault_planted_in_python_shows(cases, monkeypatch, target, fault, claim):
    [comparison] = [each for each in COMPARISONS if each.claim.startswith(claim)]
    monkeypatch.setattr(target, fault)
    finding = compare(comparison, cases[::4] + cases[1::4], "cases")
    assert finding.evidence == "failed"
    assert finding.counterexample.startswith("input: ")


@pytest.mark.slow
def test_faults_planted_in_leans_definitions_show(lean, plant_in_lean):
    plant_in_lean("Mineproof.Twin", "WellFormed i && ", "")
    plant_in_lean("Mineproof.Relation", "15 * length", "14 * length")
    plant_in_lean("Mineproof.Reduction.Formula", "then .one else .zero", "then .one else .one")
    plant_in_lean("Mineproof.Circuit.Schedule", "s.home left < s.home right", "False")
    with workspace(lean) as space:
        assert failing(claims.beside_lean(space, 0)) >= {
            "the spec's language is Lean's",
            "the twin answers as upstream did",
            "the spec's R(x, w) and bound are Lean's",
            "it builds Lean's board, clue for clue",
            "so it does for a circuit",
        }


@pytest.mark.slow
@pytest.mark.parametrize(
    "plant",
    [
        ("Mineproof.Theorems", "/-!", "theorem wrong : 1 = 2 := rfl\n/-!"),
        (
            "Mineproof.Theorems.NPComplete",
            "Wanted := ⟨minesweeper_inNP, minesweeper_npHard⟩",
            "NP minesweeperDec := minesweeper_inNP",
        ),
    ],
    ids=["a wrong proof", "a right proof of half the claim"],
)
def test_a_claim_that_is_not_proved_shows(lean, plant_in_lean, plant):
    plant_in_lean(*plant)
    with workspace(lean) as space:
        findings = theorems.check_theorems(space)
    assert failing(findings) == {"the Lean proofs compile"}
    assert "proved" not in {finding.evidence for finding in findings}


@pytest.mark.slow
def test_sorry_an_axiom_or_a_missing_theorem_shows(lean, plant_in_lean, monkeypatch):
    planted = """namespace Mineproof
public theorem gap : 1 = 2 := sorry
public axiom wish : 1 = 2
public theorem wished : 2 = 1 := wish.symm
"""
    plant_in_lean("Mineproof.Theorems", "/-!", f"{planted}/-!")
    names = ["gap", "wished", "absent", "accepts", "twin_decides_language"]
    monkeypatch.setattr(theorems, "THEOREMS", [theorems.Theorem("spec", n, n) for n in names])
    with workspace(lean) as space:
        assert failing(theorems.check_theorems(space)) == set(names[:-1])
