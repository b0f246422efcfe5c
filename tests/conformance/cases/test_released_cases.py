"""Known-failure lists name generated cases, so a released case keeps its id and its request.

`generated-v1.json` holds, for each hello and each family, the number of cases and their digest.
A later release may add families, but may not change one of these.
"""

import hashlib
import json
from collections import defaultdict
from pathlib import Path

import pytest

from mineproof.base.jsontext import dumps
from mineproof.conformance.cases import default_cases, hard_cases
from mineproof.conformance.contract import Contract

STORED = Path(__file__).parents[2] / "data" / "stored" / "generated-v1.json"
RUNS = json.loads(STORED.read_text())


def digests(run):
    contract = Contract.from_hello({"protocol": 1, **run["hello"]})
    source = hard_cases if run["hard"] else default_cases
    families = defaultdict(list)
    for case in source(contract, run["seed"]):
        family = "/".join(case.id.split("/")[:2])
        families[family].append(f"{case.id} {dumps(case.request.to_json())}")
    return {
        family: f"{len(lines)} {hashlib.sha256(dumps(lines).encode()).hexdigest()[:12]}"
        for family, lines in families.items()
    }


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n == "player-like" else pytest.mark.slow) for n in RUNS]
)
def test_released_cases_keep_their_ids_and_requests(name):
    assert RUNS[name]["families"].items() <= digests(RUNS[name]).items()


@pytest.mark.slow
def test_another_seed_gives_other_digests():
    run = RUNS["player-like"]
    assert digests(run | {"seed": 1})["infer/game"] != run["families"]["infer/game"]
