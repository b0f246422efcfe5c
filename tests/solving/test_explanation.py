"""The words for a NO and for a certain cell."""

import pytest
from hypothesis import given

from mineproof import strategies
from mineproof.analysis import certify_cell
from mineproof.base.geometry import cells_of
from mineproof.formats import parse_board
from mineproof.solving import No, Yes, solve
from mineproof.solving.explanation import explain_certain, explain_no
from mineproof_certificates import check_certificate


@pytest.mark.parametrize(
    ("text", "total", "words", "cells"),
    [
        ("?3?", None, "The 3 at (0, 1) has room for only 2.", [(0, 1)]),
        ("??", 3, "The total of 3 is too large: the board has room for only 2.", []),
        ("1???", 9, "The total of 9 is too large: the board has room for only 3.", []),
        (
            '{"rows": 1, "cols": 2, "clues": [[0, 1, 9]]}',
            None,
            "The entry clues[0] at (0, 1) shows 9, which is more than 8.",
            [(0, 1)],
        ),
    ],
)
def test_a_no_is_told_in_words_with_the_cells_to_blame(text, total, words, cells):
    position = parse_board(text, total=total)
    assert explain_no(position, solve(position)) == (words, cells)


@pytest.mark.parametrize(
    ("text", "steps", "words"),
    [
        (
            "0?1S??1?",
            [([], [1, 4, 2])],
            "The 0 at (0, 0) makes 1 cell safe; the safe cell at (0, 3) holds no mine, and then "
            "the 1 at (0, 2) has room for no mine.",
        ),
        (
            "total 1\n?1??1?",
            [([], [[[1, 1], [2, 1], [3, -1]]])],
            "A counting argument: the 1 at (0, 1) and the 1 at (0, 4) need 2 mines, but the total "
            "of 1 allows only 1 there.",
        ),
        (
            "0?1",
            [([1], [2]), ([], [3, 1])],
            "An argument by cases shows that (0, 1) is a mine. "
            "Then the 0 at (0, 0) touches 1 mine.",
        ),
        (
            "0?1",
            [*[([1], [2])] * 5, ([], [3, 1])],
            "No mines fit the 0 at (0, 0) and the 1 at (0, 2) at once: every case fails, in "
            "6 steps.",
        ),
    ],
)
def test_each_shape_of_refutation_has_its_words(text, steps, words):
    position = parse_board(text)
    certificate = {"version": 1, "answer": "no", "reason": "infeasible", "cells": [[0, 1]]}
    certificate["steps"] = [{"clause": clause, "by": hints} for clause, hints in steps]
    check_certificate(position, certificate)
    assert explain_no(position, No("infeasible", certificate)).words == words


@given(strategies.positions(max_side=5))
def test_every_no_has_a_sentence(position):
    if isinstance(answer := solve(position), No):
        words = explain_no(position, answer).words
        assert words[0].isupper() or words[0].isdigit()
        assert words.endswith(".")


def why_certain(position, cell):
    certificate = certify_cell(position, cell).certificate
    return explain_certain(position, cell, certificate["answer"], certificate).words


@pytest.mark.parametrize(
    ("text", "cell", "words"),
    [
        (
            "0?",
            (0, 1),
            "Suppose that (0, 1) is a mine. The 0 at (0, 0) touches 1 mine. So (0, 1) is safe.",
        ),
        (
            "1?",
            (0, 1),
            "Suppose that (0, 1) is safe. The 1 at (0, 0) has room for no mine. "
            "So (0, 1) is a mine.",
        ),
        ("1?", (0, 0), "The cell (0, 0) shows a clue, so it is safe."),
        ("1F", (0, 1), "The cell (0, 1) is flagged as a mine."),
    ],
)
def test_a_certain_cell_is_told_as_a_supposition_that_fails(text, cell, words):
    assert why_certain(parse_board(text), cell) == words


@given(strategies.positions(max_side=3))
def test_the_words_name_no_mark_that_the_board_lacks(position):
    position = position._replace(flags=(), safe=())
    if not isinstance(solve(position), Yes):
        return
    for cell in cells_of(*position.instance[:2]):
        for verdict, field in ("safe", "flags"), ("mine", "safe"):
            if isinstance(no := solve(position._replace(**{field: (cell,)})), No):
                words = explain_certain(position, cell, verdict, no.certificate).words
                assert not [mark for mark in ("flag", "safe cell", "marks") if mark in words]
