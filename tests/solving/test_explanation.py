"""The words for a NO and for a certain cell."""

import pytest
from hypothesis import given

from mineproof import strategies
from mineproof.analysis import certify_cell
from mineproof.base.geometry import cells_of
from mineproof.formats import parse_board
from mineproof.solving import No, Yes, solve
from mineproof.solving.explanation import explain_certain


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
