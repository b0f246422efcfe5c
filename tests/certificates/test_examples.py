"""The worked examples, which are also the stored samples of version 1."""

import json
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from mineproof import strategies
from mineproof.solving import solve

EXAMPLES = Path(__file__).parents[2] / "certificates" / "examples"
NAMES = sorted(path.name.split(".")[0] for path in EXAMPLES.glob("*.certificate.json"))
SCHEMA = Draft202012Validator(
    json.loads((files("mineproof_certificates") / "certificate.schema.json").read_text())
)


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_valid_and_follows_the_schema(name, cli):
    [board], certificate = EXAMPLES.glob(f"{name}.board.*"), EXAMPLES / f"{name}.certificate.json"
    status, out, _ = cli("check", board, certificate, "--json")
    answer, claim = json.loads(certificate.read_text())["answer"], json.loads(out)["claim"]
    assert (status, json.loads(out)["valid"]) == (0, True)
    assert claim.get("verdict", claim["kind"]) == answer
    SCHEMA.validate(json.loads(certificate.read_text()))
    assert f"`{name}`" in (EXAMPLES / "README.md").read_text()


@settings(max_examples=50)
@given(strategies.positions())
def test_the_solver_follows_the_schema(position):
    SCHEMA.validate(solve(position).certificate)


def test_the_schema_can_refuse():
    assert not SCHEMA.is_valid({"version": 1, "answer": "no", "reason": "infeasible"})
    assert not SCHEMA.is_valid({"version": 2, "answer": "yes", "mines": []})
