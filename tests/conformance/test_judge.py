"""The judge passes every right reply, however odd, and names what is wrong with the rest."""

import math

import pytest

from mineproof.conformance.ops import OPS, UNKNOWN, expected_reply
from mineproof.conformance.protocol.faults import keepable
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.formats.bits import encode
from tests.conformance.small import decide, grid, judge

YES, NO = Request("decide", grid("?1?")), Request("decide", grid("0?1"))
VAST = Request("decide", decide(2**80, 2**80).position._replace(total=2**100))
TWICE = decide(1, 2, (0, 1, 9), (0, 0, 1), (0, 0, 1))
DECODE = Request("decode", bits=encode(TWICE.position.instance))
VERIFY = Request("verify", grid("?1?"), mines=((0, 0),))
INFER = Request("infer", grid("F1??1"))
COUNT = Request("count", grid("?1??"))
CHANCES = Request("probabilities", grid("?1?"))
REFUTATION = expected_reply(NO)["certificate"]
PLAN = OPS["count"].certified_reply(COUNT, None)["certificate"]
CLUES = [[0, 1, 9], [0, 0, 1], [0, 0, 1]]


def yes(**fields):
    return {"answer": "yes", **fields}


def no(**fields):
    return {"answer": "no", **fields}


def instance(clues, rows=1):
    return {"instance": {"rows": rows, "cols": 2, "clues": clues}}


@pytest.mark.parametrize(
    ("request_", "reply", "kind"),
    [
        (YES, yes(), None),
        (YES, yes(mines=[[0, 0]]), None),
        (YES, yes(mines=[[0, 2]], certificate=None, error=None, mood="fine"), None),
        (YES, no(), "wrong-answer"),
        (YES, no(certificate=REFUTATION), "wrong-answer"),
        (YES, yes(mines=[]), "bad-witness"),
        (YES, yes(mines=[[0, 0], [0, 0]]), "bad-witness"),
        (YES, yes(mines=[[0, 0], [0, -5]]), "bad-witness"),
        (YES, yes(mines=[], certificate={"mines": [[0, 0]]}), "bad-witness"),
        (YES, yes(mines=[[0, 0]], certificate={"mines": []}), "bad-certificate"),
        (YES, yes(mines=[[False, False]]), "protocol"),
        (YES, {"answer": True}, "protocol"),
        (YES, {"answer": ["yes"]}, "protocol"),
        (YES, {"answer": "unknown"}, "gave-up"),
        (YES, yes(error="out of memory"), "crash"),
        (YES, {"unsupported": "too wide"}, "unsupported"),
        (NO, no(), None),
        (NO, no(certificate=REFUTATION, mines=[]), None),
        (NO, yes(mines=[[0, 1]]), "wrong-answer"),
        (NO, no(certificate={**REFUTATION, "steps": []}), "bad-certificate"),
        (NO, no(certificate="trust me"), "bad-certificate"),
        (YES, no(certificate={"mines": [[0, 0]]}), "wrong-answer"),
        (TWICE, yes(), "wrong-answer"),
        (VAST, expected_reply(VAST), None),
        (Request("decide", bits="1"), yes(mines=[]), "wrong-answer"),
        (DECODE, instance(CLUES), None),
        (DECODE, instance(sorted(CLUES)), "wrong-answer"),
        (DECODE, instance(CLUES[:2]), "wrong-answer"),
        (DECODE, instance(CLUES, rows=2), "wrong-answer"),
        (DECODE, instance(CLUES, rows=True), "protocol"),
        (DECODE, {"instance": None}, "wrong-answer"),
        (Request("decode", bits="1"), {"instance": None}, None),
        (Request("decode", bits="1"), instance([]), "wrong-answer"),
        (Request("decode", bits="1"), {}, "protocol"),
        (VERIFY, yes(), None),
        (VERIFY, no(), "wrong-answer"),
        (VERIFY._replace(mines=()), yes(), "wrong-answer"),
        (INFER, yes(safe=[[0, 2]], mines=[[0, 3]]), None),
        (INFER, yes(safe=[[0, 4], [0, 2], [0, 2]], mines=[[0, 3], [0, 0]]), None),
        (INFER, yes(safe=[], mines=[[0, 3]]), "wrong-answer"),
        (INFER, yes(safe=[[0, 2]], mines=[]), "wrong-answer"),
        (INFER, yes(safe=[[0, 2], [0, 3]], mines=[[0, 3]]), "wrong-answer"),
        (INFER, yes(safe=[[0, 2], [0, 5]], mines=[[0, 3]]), "wrong-answer"),
        (INFER, yes(safe=[[0, 2]]), "protocol"),
        (INFER, no(), "wrong-answer"),
        (NO._replace(op="infer"), no(), None),
        (NO._replace(op="infer"), yes(safe=[], mines=[]), "wrong-answer"),
        (COUNT, {"count": "4"}, None),
        (COUNT, {"count": "4", "certificate": PLAN}, None),
        (COUNT, {"count": "4", "certificate": PLAN | {"parts": []}}, "bad-certificate"),
        (COUNT, {"count": "4", "certificate": {"mines": [[0, 0]]}}, "bad-certificate"),
        (COUNT, {"count": "2", "certificate": PLAN}, "wrong-answer"),
        (NO._replace(op="count"), {"count": "0", "certificate": REFUTATION}, None),
        (INFER, yes(safe=[[0, 2]], mines=[[0, 3]], certificate=PLAN), "bad-certificate"),
        (CHANCES, OPS["probabilities"].certified_reply(CHANCES, None), None),
        (COUNT, {"count": "2"}, "wrong-answer"),
        (COUNT, {"count": 4}, "protocol"),
        (COUNT, {"count": "4.0"}, "protocol"),
        (NO._replace(op="count"), {"count": "0"}, None),
        (NO._replace(op="count"), {"count": ""}, "protocol"),
        (CHANCES, yes(grid=[[0.5, math.nan, 0.5 + 1e-10]]), None),
        (CHANCES, yes(grid=[[0.5, "clue", 0.5]]), None),
        (CHANCES, yes(grid=[[0.5, 0, 0.5 + 1e-8]]), "wrong-answer"),
        (CHANCES, yes(grid=[[math.nan, 0, 0.5]]), "wrong-answer"),
        (CHANCES, yes(grid=[[None, 0, 0.5]]), "wrong-answer"),
        (CHANCES, yes(grid=[[10**400, 0, 0.5]]), "wrong-answer"),
        (CHANCES, yes(grid=[[0.5], [0], [0.5]]), "protocol"),
        (CHANCES, no(), "wrong-answer"),
        (NO._replace(op="probabilities"), yes(grid=[[0, 0, 0]]), "wrong-answer"),
    ],
)
def test_each_reply_gets_its_verdict(request_, reply, kind):
    fault = judge(request_, reply, Terms()).fault
    assert (fault and fault.kind) == kind


def test_an_incomplete_solver_may_miss_things_but_not_invent_them():
    terms = Terms(complete=False)
    partial = judge(INFER, yes(safe=[[0, 2]], mines=[]), terms)
    assert (partial.fault, partial.measures) == (None, {"found": 1, "certain": 2})
    assert not judge(NO._replace(op="infer"), yes(safe=[[0, 1]], mines=[]), terms).fault
    assert judge(INFER, yes(safe=[[0, 3]], mines=[]), terms).fault.cell == (0, 3)
    assert judge(INFER, no(), terms).fault


def test_rounding_to_the_very_edge_of_the_tolerance_passes():
    eighths = Request("probabilities", grid("????????", total=1))
    assert not judge(eighths, yes(grid=[[0.12] * 8]), Terms(tolerance=0.005)).fault
    assert judge(eighths, yes(grid=[[0.1199] * 8]), Terms(tolerance=0.005)).fault


def test_a_reply_that_the_oracle_cannot_match_is_not_judged(monkeypatch):
    for op in OPS.values():
        monkeypatch.setattr(op, "expected_reply", lambda *_: UNKNOWN)
    for request, reply in (YES, no()), (COUNT, {"count": "4"}):
        verdict = judge(request, reply, Terms())
        assert (verdict.fault, verdict.judged) == (None, False)
    assert judge(YES, yes(mines=[[0, 0]]), Terms()).judged


def test_a_kept_reply_is_strict_json_of_modest_size():
    assert keepable({"grid": [[math.nan, -math.inf]]}) == {"grid": [["NaN", "-Infinity"]]}
    assert len(keepable({"padding": "x" * 10**6})) < 2000
