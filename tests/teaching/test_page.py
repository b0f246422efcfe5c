"""What Python puts into a page."""

from itertools import pairwise, product

import pytest
from hypothesis import assume, given, settings

from mineproof import families, strategies
from mineproof.errors import InputError
from mineproof.formats import parse_board
from mineproof.reduction import Formula, random_formula
from mineproof.solving import No, solve
from mineproof.teaching.page import explain, trace
from mineproof.teaching.page.blocks import bits_to_json
from mineproof.teaching.page.scene import Scene
from mineproof_certificates import Undecodable, check_certificate
from mineproof_spec import MinesweeperInstance, Position, bit_decode, from_text
from mineproof_spec.instance import near_cells
from tests.teaching.pages import data_of, example_page, page_of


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


def meets(move, mines):
    met = sum(weight for cell, mine, weight in move["terms"] if mines[cell] == mine)
    return move["low"] <= met <= move["high"]


def check_moves(moves):
    """By trying every way to fill its cells, each move follows from what the page has shown."""
    known = {0: {}}
    for move in moves:
        so_far = known.setdefault(move["step"], dict(known[0]))
        if move["kind"] in ("claim", "end"):
            continue
        free = [cell for cell, _, _ in move["terms"] if cell not in so_far]
        fillings = product((False, True), repeat=len(free))
        ways = [so_far | dict(zip(free, values, strict=True)) for values in fillings]
        ways = [way for way in ways if meets(move, way)]
        assert not (move["conflict"] and ways)
        assert all(way[cell] == mine for way in ways for cell, mine in move["forced"])
        so_far.update(move["forced"])
    for before, move in pairwise(moves):
        assert before["conflict"] == (move["kind"] in ("claim", "end"))
    assert moves[-1]["kind"] == "end"


@settings(max_examples=30)
@given(strategies.positions(max_side=3) | strategies.vast_instances().map(Position))
def test_each_traced_move_follows(position):
    answer = solve(position)
    assume(isinstance(answer, No) and answer.reason == "infeasible")
    check_moves(trace.moves_to_json(Scene(position), answer.certificate)["moves"])


def test_a_refutation_by_cases_is_traced_and_a_false_move_would_show():
    moves = data_of(example_page("no"))["answer"]["moves"]
    assert "claim" in {move["kind"] for move in moves}
    check_moves(moves)
    forced = next(move["forced"] for move in moves if move["kind"] == "fact" and move["forced"])
    forced[0][1] = not forced[0][1]
    with pytest.raises(AssertionError):
        check_moves(moves)


@pytest.mark.parametrize(
    ("board", "proof", "kinds"),
    [
        ("1?0", {"settle": [1, 2], "steps": []}, "fact fact end"),
        ("1?0", {"settle": [1], "steps": [{"clause": [], "by": [2]}]}, "fact suppose fact end"),
        ("1?0", {"steps": [{"clause": [], "by": [[[1, 1], [2, -1]]]}]}, "suppose sum end"),
    ],
)
def test_every_shape_of_certificate_is_traced(board, proof, kinds):
    position = parse_board(board)
    certificate = {"version": 1, "answer": "no", "reason": "infeasible", "cells": []} | proof
    check_certificate(position, certificate)
    moves = trace.moves_to_json(Scene(position), certificate)["moves"]
    assert [move["kind"] for move in moves] == kinds.split()
    check_moves(moves)


def test_a_refutation_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(trace, "MAX_ITEMS", 20)
    html = explain(Position(families.walled(9, "knight5", 0.4, 1, 1))).html
    assert "holds only its first moves" in html
    assert data_of(html)["answer"]["moves"][-1]["kind"] != "end"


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
