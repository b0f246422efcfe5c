"""What Python puts into a page."""

import pytest
from hypothesis import given

from mineproof import strategies
from mineproof.errors import InputError
from mineproof.formats import parse_board
from mineproof.reduction import (
    Formula,
    parse_problem,
    random_circuit,
    random_formula,
    reduce_problem,
)
from mineproof.teaching.page import explain
from mineproof.teaching.page.blocks import bits_to_json
from mineproof.teaching.page.clauses import as_formula
from mineproof.teaching.page.labels import circuit_labels
from mineproof.teaching.page.scene import Scene
from mineproof_certificates import Undecodable
from mineproof_spec import MinesweeperInstance, Position, bit_decode, from_text
from mineproof_spec.instance import near_cells
from tests.teaching.pages import data_of, page_of


@given(strategies.bitstrings())
def test_the_blocks_hold_what_the_spec_decodes(bits):
    blocks, instance = bits_to_json(bits)["blocks"], bit_decode(from_text(bits))
    assert ("problem" in blocks[-1]) == (instance is None)
    if instance is not None:
        values = [tuple(field["value"] for field in block["fields"]) for block in blocks]
        assert values == [(instance.rows,), (instance.cols,), *instance.clues]
        assert "".join(bits[block["start"] : block["stop"]] for block in blocks) == bits


@given(strategies.vast_instances())
def test_a_vast_board_is_drawn_as_its_clues_and_their_neighbours(instance):
    expected = {*near_cells(instance), *(clue[:2] for clue in instance.clues)}
    assert set(Scene(Position(instance)).index) == expected


@pytest.mark.parametrize(
    ("text", "words", "near"),
    [
        ("total 1\n?1??", "(0, 3)", "(0, 0) or (0, 2)"),
        ("total 2\n?1???????", "any of 6 far cells, such as (0, 3)", "(0, 0) or (0, 2)"),
        ("total 2\nF1?S??", "(0, 2)", None),
        ("total 2\n?2?", None, None),
    ],
)
def test_the_safest_cells_are_named(text, words, near):
    safest = data_of(page_of(text))["chances"]["safest"]["exact"] or {}
    assert (safest.get("words"), safest.get("near", {}).get("words")) == (words, near)


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("(a or b) and not a", [(1, 2), (-1,)]),
        ("(rain -> wet) and rain and not not wet", [(-1, 2), (1,), (2,)]),
        ("a | (b | ~c)", [(1, 2, -3)]),
        ("a or (b and c)", None),
        ("not (a or b)", None),
        ("a xor b", None),
        ("a and true", None),
        ("INPUT(a)\nINPUT(b)\nOUTPUT(out)\nout = AND(a, b)", None),
        (" & ".join(f"x{n}" for n in range(30)), None),
    ],
)
def test_an_expression_in_cnf_is_drawn_as_its_clauses_if_they_fit(text, clauses):
    circuit = parse_problem(text)
    assert as_formula(circuit) == (
        clauses and Formula(len(circuit.inputs), clauses, circuit.inputs)
    )


@pytest.mark.parametrize(
    "circuit",
    [
        parse_problem("(g1 xor b) and not (b or c or true)"),
        parse_problem(
            "INPUT(1)\nINPUT(u)\nOUTPUT(1)\nOUTPUT(y)\nOUTPUT(z)\ny = NAND(1, 1)\nz = BUFF(y)"
        ),
        *(random_circuit(3, 6, seed) for seed in range(5)),
    ],
)
def test_each_line_of_a_circuit_has_one_tile_which_carries_its_name(circuit):
    names, labels, lines = circuit_labels(circuit, reduction := reduce_problem(circuit))
    assert len({index for line in lines for index in line.tiles}) == len(lines)
    for line in lines:
        [index] = line.tiles
        name = line.head.removesuffix(" = ") or line.terms[0].text
        assert (labels[index].face[0], reduction.tiles[index].signals[-1]) == (name, line.signal)
    gates = [names[line.signal] for line in lines if not line.tail]
    assert len({*gates, *names[: len(circuit.inputs)]}) == len(gates) + len(circuit.inputs)


def test_chances_that_are_out_of_reach_are_said_to_be_missing():
    html = page_of('{"rows": 1000000, "cols": 1000000, "clues": [[5, 5, 1]], "total": 9}')
    assert "The chances were not worked out" in html


def test_bits_of_another_board_are_refused():
    with pytest.raises(InputError, match="do not decode to this board"):
        explain(parse_board("1?"), bits="00")


def scattered(count, step):
    clues = tuple((step * n, step * n, 0) for n in range(count))
    return Position(MinesweeperInstance(step * count, step * count, clues))


@pytest.mark.parametrize(
    "subject",
    [
        scattered(5000, 4),
        scattered(20, 2**60_000),
        Position(MinesweeperInstance(1, 1, ((0, 0, 0),) * 50_000)),
        Undecodable("0" * 6_000_000),
        random_formula(30, 100, seed=0),
        Formula(10**12, []),
    ],
    ids=["cells", "numbers", "repeats", "bits", "formula", "variables"],
)
def test_what_is_too_large_is_refused_by_name(subject):
    with pytest.raises(InputError, match=r"too (large|long) for a page"):
        explain(subject)
