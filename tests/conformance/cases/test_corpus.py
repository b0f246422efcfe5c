"""The corpus is stable, rich in negatives, and right."""

import hashlib
import json
from collections import Counter
from pathlib import Path

import pytest

from mineproof.base.jsontext import dumps
from mineproof.conformance.cases import CORPUS_VERSION, RULES, corpus
from mineproof.conformance.cases.board_ops import BOARD_OPS, GRID_OPS
from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import OPS, expected_reply, read_request
from mineproof.conformance.protocol.terms import READS, Terms
from mineproof_certificates import check_certificate
from mineproof_spec import bit_decode, from_text, game
from tests.conformance.faulty.plain import Plain
from tests.conformance.small import judge

STORED = Path(__file__).parents[2] / "data" / "stored"
SHARES = [pytest.param(7, id="a-seventh"), pytest.param(1, id="all", marks=pytest.mark.slow)]


def fingerprint(case):
    return hashlib.sha256(json.dumps(case.request.to_json()).encode()).hexdigest()[:8]


def test_every_id_of_version_1_still_names_the_same_request():
    pinned = dict(line.split() for line in (STORED / "corpus-v1.ids").read_text().splitlines())
    now = {case.id: fingerprint(case) for case in corpus()}
    assert len(now) == len(corpus()) >= 700
    assert pinned.items() <= now.items()
    assert (now == pinned) == (CORPUS_VERSION == 1)


def test_every_case_has_a_rule_and_every_rule_a_case():
    assert {case.rule for case in corpus()} == set(RULES)


def test_a_solver_that_reads_everything_is_sent_every_case():
    contract = Contract.from_hello({"protocol": 1, "ops": list(BOARD_OPS), "reads": list(READS)})
    assert [case.id for case in corpus() if not contract.admits(case.request)] == []


@pytest.mark.parametrize("step", SHARES)
def test_every_yes_and_no_has_evidence_that_the_checker_accepts(step):
    answers = Counter()
    for case in [case for case in corpus() if case.request.op == "decide"][::step]:
        reply = expected_reply(case.request)
        evidence = reply.get("certificate") or {"mines": reply["mines"]}
        proved = check_certificate(case.request.board(), json.loads(json.dumps(evidence)))
        assert proved.startswith(reply["answer"].upper()), case.id
        answers[reply["answer"]] += 1
    assert min(answers["yes"], answers["no"]) > answers.total() / 3


@pytest.mark.parametrize("step", SHARES)
def test_an_independent_solver_agrees_with_every_answer(step):
    for case in corpus()[::step]:
        reply = json.loads(json.dumps(Plain().answer(case.request.to_json())))
        assert judge(case.request, reply, Terms()).fault is None, case.id


@pytest.mark.parametrize("step", SHARES)
def test_every_count_chance_and_certain_cell_is_what_a_checked_certificate_gives(step):
    for case in [case for case in corpus() if case.request.op in GRID_OPS][::step]:
        certified = OPS[case.request.op].certified_reply(case.request, None)
        check_certificate(case.request.position, json.loads(dumps(certified.pop("certificate"))))
        assert certified == expected_reply(case.request), case.id


def test_the_spec_agrees_on_verify_and_decode():
    for case in corpus():
        op, position, bits, mines, _ = case.request
        if op == "verify" and len(mines) < 40:
            is_right = game.well_formed(position) and game.is_witness(position, mines)
            assert (expected_reply(case.request)["answer"] == "yes") == is_right, case.id
        if op == "decode" and len(bits) < 2000:
            board = case.request.board()
            assert bit_decode(from_text(bits)) == getattr(board, "instance", None), case.id


def test_names_that_promise_a_no_keep_the_promise():
    words = "fails", "conflict", "overfull", "contradiction", "in-a-gap", "/no-", "just-outside"
    for case in corpus():
        is_promised = any(word in case.id for word in words) and case.rule in ("search", "naturals")
        if case.request.op == "decide" and is_promised:
            assert expected_reply(case.request)["answer"] == "no", case.id


def test_the_export_has_every_case_of_an_op_with_its_answer(cli, tmp_path):
    assert cli("corpus", "--op", "decode", "-o", tmp_path / "out.jsonl").status == 0
    text = (tmp_path / "out.jsonl").read_text()
    assert cli("corpus", "--op", "decode").out == text
    lines = [json.loads(line) for line in text.splitlines()]
    assert [line["id"] for line in lines] == [c.id for c in corpus() if c.request.op == "decode"]
    for line in lines:
        assert line["version"] == CORPUS_VERSION
        assert line["expected"] == Plain().answer(line["request"])


@pytest.mark.slow
def test_a_seed_adds_generated_cases_to_the_export(cli):
    ids = [
        json.loads(line)["id"]
        for line in cli("corpus", "--op=decode", "--seed=5").out.split("\n")[:-1]
    ]
    assert len(ids) > 2000 and "decode/small/5.1" in ids


def test_a_stored_export_of_version_1_is_still_right():
    by_id = {case.id: case for case in corpus()}
    lines = [json.loads(line) for line in (STORED / "corpus-v1.jsonl").read_text().splitlines()]
    assert {line["request"]["op"] for line in lines} == set(BOARD_OPS)
    for line in lines:
        request = read_request(line["request"])
        assert (line["version"], line["rule"], request) == (1, *by_id[line["id"]][1:3])
        assert judge(request, line["expected"], Terms()).fault is None
