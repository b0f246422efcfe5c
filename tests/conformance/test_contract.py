"""A hello is read as the protocol says, and admits exactly what it promises."""

import pytest

from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import OPS, read_request
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.errors import InputError
from mineproof.formats.bits import encode
from tests.conformance.small import decide, grid


def contract(**fields):
    return Contract.from_hello({"protocol": 1, "ops": list(OPS), **fields})


def about(op, text, total=None):
    return Request(op, grid(text, total))


@pytest.mark.parametrize(
    ("fields", "request_", "objection"),
    [
        ({}, decide(2**100, 0, (5, 5, 9), (5, 5, 9)), None),
        ({"ops": ["count"]}, decide(1, 1), "does not answer decide"),
        ({}, Request("decide", bits="00"), "does not read bits"),
        ({}, Request("decode", bits="1"), None),
        ({}, about("decide", "F1"), "does not read flags"),
        ({"reads": ["flags"]}, about("decide", "F1S"), "does not read safe"),
        ({}, about("decide", "?", 0), "does not read total"),
        ({"assumes": ["total"]}, about("decide", "?", 0), None),
        ({"assumes": ["total"]}, about("decide", "?"), "assumes total"),
        ({"assumes": ["total"]}, Request("decode", bits="00"), None),
        ({"assumes": ["grid"]}, decide(0, 3), "assumes grid"),
        ({"assumes": ["grid"]}, decide(1, 1, (0, 1, 0)), "assumes grid"),
        ({"assumes": ["grid"]}, decide(1, 2, (0, 0, 1), (0, 0, 1)), "assumes grid"),
        ({"assumes": ["grid"]}, Request("decode", bits="1"), "assumes grid"),
        ({"assumes": ["consistent"]}, about("count", "0?1"), "assumes consistent"),
        ({"assumes": ["consistent"]}, about("count", "1?1"), None),
        ({"assumes": ["zeros-opened"]}, about("infer", "01/1?"), "assumes zeros-opened"),
        ({"assumes": ["zeros-opened"]}, about("infer", "01?"), None),
        ({"sizes": [[1, 2]]}, decide(2, 1), "has sizes"),
        ({"sizes": [[1, 2, 1]]}, decide(1, 2), None),
        ({"sizes": [[1, 2, 1]], "reads": ["total"]}, about("count", "??", 0), "has sizes"),
        ({}, about("move", "0??", 1), "move gets only positions from a game"),
        ({}, about("move", "1?", 1), "move gets only positions from a game"),
        ({}, about("move", "1??", 1), None),
        ({"max_side": 3}, decide(3, 3), None),
        ({"max_side": 3}, decide(1, 4), "has a max_side"),
        ({"max_side": 3}, Request("decode", bits=encode(grid("????").instance)), "has a max_side"),
        ({"max_side": 1, "per_op": {"decide": {"max_side": None}}}, decide(5, 5), None),
        ({"per_op": {"count": {"max_side": 1}}}, decide(5, 5), None),
        ({}, decide(0, 0)._replace(op="count"), "count gets only grids of modest size"),
        ({}, decide(2**40, 1)._replace(op="infer"), "infer gets only grids of modest size"),
    ],
)
def test_a_request_is_held_to_each_term(fields, request_, objection):
    assert contract(**fields).objection(request_) == objection


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"protocol": 2}, "protocol"),
        ({"protocol": True}, "protocol"),
        ({"ops": None}, "ops"),
        ({"ops": []}, "ops"),
        ({"ops": "decide"}, "list of strings"),
        ({"assumes": ["square"]}, "square"),
        ({"per_op": {"count": {"assumes": ["square"]}}}, "square"),
        ({"per_op": {"count": 3}}, "per_op"),
        ({"tolerance": 0.0051}, "tolerance"),
        ({"tolerance": float("nan")}, "tolerance"),
        ({"max_side": -1}, "max_side"),
        ({"complete": "no"}, "complete"),
        ({"deduces": "luck"}, "deduces"),
        ({"sizes": [8, 8]}, "each of sizes"),
        ({"sizes": [[2, 2, 4]]}, "no cell without a mine"),
    ],
)
def test_a_bad_hello_is_refused_by_name(fields, complaint):
    with pytest.raises(InputError, match=complaint):
        contract(**fields)


def test_nulls_are_defaults_and_unknown_words_are_set_aside():
    nulls = dict.fromkeys(["assumes", "max_side", "tolerance", "complete", "per_op"])
    read = contract(ops=["decide", "fly"], reads=["minds"], colour="red", **nulls)
    assert (read.terms, read.ignored) == ({"decide": Terms()}, ("fly", "minds"))


def test_a_request_survives_json_with_unknown_fields_added():
    request = Request("verify", grid("F1S", 1), mines=((0, 0),))
    message = request.to_json()
    message["instance"]["colour"] = message["mood"] = "red"
    assert read_request(message) == request
