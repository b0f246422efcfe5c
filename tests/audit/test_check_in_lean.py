"""The checker that is verified in Lean, beside the one in Python."""

from random import Random

import pytest

from mineproof.audit import check_in_lean
from mineproof.audit.driver import ANSWERS_THAT_COUNT, ANSWERS_WITH_A_TWIN, ask, check_request
from mineproof.audit.inputs import mutated
from mineproof.audit.side_by_side import accepts
from mineproof.audit.workspace import workspace
from mineproof.formats import parse_board
from mineproof_certificates import Refusal, check_certificate
from mineproof_certificates.certificate import check_forced_cell
from mineproof_spec import MinesweeperInstance, Position
from tests.lean.inputs import EXAMPLES, worked_examples
from tests.planting import plant

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("lean")]


@pytest.fixture(scope="module")
def examples():
    return worked_examples(ANSWERS_WITH_A_TWIN - ANSWERS_THAT_COUNT)


def lean_accepts(lean, pairs):
    with workspace(lean) as space:
        replies = ask(space, "Serve", "serve check", [check_request(*pair) for pair in pairs])
    return [reply["valid"] for reply in replies]


def test_every_example_is_accepted(lean, examples):
    assert lean_accepts(lean, examples) == [True] * len(examples)


def test_mutated_examples_are_refused_as_python_refuses_them(lean, examples):
    random = Random(0)
    pairs = [(board, mutated(proof, random)) for board, proof in examples for _ in range(20)]
    in_python = [accepts(check_certificate, *pair) for pair in pairs]
    assert in_python.count(False) > len(pairs) / 2
    assert lean_accepts(lean, pairs) == in_python


def test_a_refusal_gives_leans_reason():
    with pytest.raises(Refusal, match="verified in Lean refuses it: ") as refused:
        check_in_lean(parse_board("1?"), {"mines": []})
    assert refused.value.code == "lean"


def test_numbers_past_pythons_digit_limit_reach_lean():
    side = 10**5000
    board = Position(MinesweeperInstance(side, 1, ((side - 1, 0, 1),)))
    assert check_in_lean(board, {"mines": [[side - 2, 0]]}) is None


def test_a_fault_in_the_python_checker_is_caught(cli, monkeypatch, tmp_path):
    mines = tmp_path / "mines.json"
    mines.write_text('{"mines": [[0, 1]]}')
    assert cli("check", "--lean", "-", mines, stdin="1?").status == 0
    monkeypatch.setattr("mineproof_certificates.certificate.verify_witness", lambda *_: None)
    assert cli("check", "-", mines, stdin="0?").status == 0
    assert cli("check", "--lean", "-", mines, stdin="0?").status == 1


def test_a_python_checker_that_proves_another_claim_is_caught(cli, monkeypatch):
    paths = EXAMPLES / "safe-cell.board.json", EXAMPLES / "safe-cell.certificate.json"
    assert cli("check", "--lean", *paths).status == 0
    plant(monkeypatch, check_forced_cell, "Certain(cell, is_mine)", "Certain(cell, not is_mine)")
    assert cli("check", *paths).status == 0
    status, out, _ = cli("check", "--lean", *paths)
    assert status == 1 and '"verdict": "safe"}, not {' in out


def test_a_kind_that_lean_does_not_read_is_not_passed(cli, tmp_path):
    layout, proof = "..*\n...\n", tmp_path / "proof.json"
    cli("clear", "-", "--start", "0,0", "--certificate", proof, stdin=layout)
    assert cli("check", "-", proof, stdin=layout).status == 0
    status, out, err = cli("check", "--lean", "-", proof, stdin=layout)
    assert (status, out) == (2, "")
    assert 'no checker in Lean reads "needs-guess" certificates' in err
