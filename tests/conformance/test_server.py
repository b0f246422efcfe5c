"""The reference server, and the schemas of what it hears and says."""

import io
import json

import pytest
from jsonschema import Draft202012Validator

from mineproof.conformance.adapters import loop
from mineproof.conformance.cases import OWN_CASES, corpus
from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.terms import READS, Terms
from mineproof.conformance.schemas import SCHEMAS, schema_text
from mineproof.conformance.server import serve
from mineproof.formats.instance_json import position_from_json
from mineproof_certificates import check_certificate, proved_claim

HELLO = '{"op": "hello", "protocol": 1}'
COUNT = b'{"id": 9, "op": "count", "instance": {"rows": 1, "cols": 3, "clues": [], "x": 0}, "y": 0}'


def replies_to(data):
    replies = io.BytesIO()
    serve(io.BytesIO(data), replies)
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def validator(name, part=None):
    schema = json.loads(schema_text(name))
    return Draft202012Validator(schema | ({"$ref": f"#/$defs/{part}"} if part else {}))


def test_it_offers_every_op_and_every_extra(cli):
    ran = cli("serve", stdin=HELLO + "\n")
    hello = json.loads(ran.out)
    assert (ran.status, hello["ops"], hello["reads"]) == (0, list(OPS), list(READS))
    validator("hello").validate(hello)
    validator("request").validate(json.loads(HELLO))


def test_a_no_comes_with_its_certificate():
    instance = {"rows": 1, "cols": 3, "clues": [[0, 0, 0], [0, 2, 1]]}
    [reply] = replies_to(json.dumps({"id": 1, "op": "decide", "instance": instance}).encode())
    assert check_certificate(position_from_json(instance), reply["certificate"]).startswith("NO")


@pytest.mark.parametrize("op", ["count", "infer", "probabilities"])
@pytest.mark.parametrize(("clue", "kind"), [(1, "count"), (3, "no")])
def test_certify_adds_a_certificate_to_the_same_reply(op, clue, kind):
    request = {"id": 1, "op": op, "instance": {"rows": 1, "cols": 4, "clues": [[0, 1, clue]]}}
    lines = [json.dumps(request | {"certify": certify}) for certify in (False, True)]
    plain, certified = replies_to("\n".join(lines).encode())
    validator("reply", op).validate(certified)
    claim = proved_claim(position_from_json(request["instance"]), certified.pop("certificate"))
    assert certified == plain and claim.to_json()["kind"] == kind


def test_marks_line_ends_blank_lines_and_unknown_fields_are_harmless():
    assert (
        replies_to(b"\xef\xbb\xbf" + COUNT + b"\r\n\r\n" + COUNT) == [{"id": 9, "count": "8"}] * 2
    )


@pytest.mark.parametrize(
    ("line", "number"),
    [
        (b"rubbish", None),
        (b"\xff\xfe", None),
        (b"[1]", None),
        (b"[" * 100_000, None),
        (b'{"id": 1}', 1),
        (b'{"id": 1, "op": ["decide"]}', 1),
        (b'{"id": 1, "op": "decide"}', 1),
        (b'{"id": 1, "op": "decode", "bits": "012"}', 1),
        (b'{"id": 1, "op": "verify", "instance": {"rows": 1, "cols": 1, "clues": []}}', 1),
        (b'{"id": 1, "op": "decide", "instance": {"rows": -1, "cols": 1, "clues": []}}', 1),
        (b'{"id": 1, "op": "count", "instance": {"rows": 99999, "cols": 99999, "clues": []}}', 1),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_line_gets_an_error_and_the_next_is_answered(line, number):
    refusal, reply = replies_to(line + b"\n" + COUNT)
    assert refusal["id"] == number and "Error" not in refusal["error"]
    assert reply == {"id": 9, "count": "8"}
    validator("reply").validate(refusal)


def test_a_line_over_the_limit_is_skipped_whole(monkeypatch):
    monkeypatch.setattr(loop, "LONGEST_LINE", 200)
    refusal, reply = replies_to(b"x" * 1000 + b"\n" + COUNT)
    assert "long" in refusal["error"] and reply["id"] == 9


def test_requests_and_replies_fit_their_schemas():
    requests = [{"id": n} | case.request.to_json() for n, case in enumerate(corpus()[:1300:19])]
    for source in OWN_CASES.values():
        requests.append({"id": 0} | next(source(Terms(), "0").usual()).request.to_json())
    assert {request["op"] for request in requests} == set(OPS)
    replies = replies_to("\n".join(map(json.dumps, requests)).encode())
    for request, reply in zip(requests, replies, strict=True):
        validator("request").validate(request)
        validator("reply", request["op"]).validate(reply)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("request", {"id": 1, "op": "decode"}),
        ("request", {"id": 1, "op": "count", "instance": {"rows": 1, "cols": 1, "clues": [[0]]}}),
        ("hello", {"protocol": 1}),
        ("hello", {"protocol": 1, "ops": ["decide"], "per_op": {"decide": {"assumes": ["luck"]}}}),
        ("reply", {"id": 1, "count": 5}),
        ("reply", {"answer": "yes"}),
    ],
)
def test_the_schemas_refuse_wrong_messages(name, message):
    assert not validator(name).is_valid(message)


@pytest.mark.parametrize("name", SCHEMAS)
def test_each_schema_can_be_printed(cli, name):
    Draft202012Validator.check_schema(json.loads(cli("serve", "--schema", name).out))
