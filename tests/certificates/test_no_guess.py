"""The checkers for no-guess layouts, rule by rule."""

import pytest

from mineproof_certificates import proved_claim
from mineproof_certificates.deduction import LocalDeduction
from mineproof_certificates.no_guess import Clearing, layout_position
from tests.boards import board, plain
from tests.certificates.verdicts import clause, verdict


def layout(picture):
    """`F` is a mine."""
    return board(picture, picture.count("F"))


def no_guess(level, *proofs, start=(0, 0)):
    fields = {"start": list(start), "deduces": level, "proofs": list(proofs)}
    return {"version": 1, "answer": "no-guess", **fields}


def needs_guess(level, stuck=None, *alternatives):
    fields = {"start": [0, 0], "deduces": level, "stuck": stuck, "alternatives": list(alternatives)}
    return {"version": 1, "answer": "needs-guess", **fields}


EASY, COIN, WALLED = layout(".../.../..F"), layout("..F/..."), layout("..F.")
NEEDS_SUBSETS = layout(".../.../.F./...")
BY_THE_TOTAL = {"cell": [0, 3], "cells": [], "steps": [clause([], 2, 3, 4)]}
SWAP = [[0, 2], [1, 2]]


@pytest.mark.parametrize(
    ("position", "certificate"),
    [
        (EASY, no_guess("single") | {"proofs": "unread"}),
        (EASY, no_guess("clues")),
        (NEEDS_SUBSETS, no_guess("subset")),
        (NEEDS_SUBSETS, no_guess("all", start=(0, 2))),
        (WALLED, no_guess("all", BY_THE_TOTAL)),
        (NEEDS_SUBSETS, needs_guess("single")),
        (COIN, needs_guess("subset")),
        (COIN, needs_guess("all", [[1, 2]], SWAP)),
        (WALLED, needs_guess("clues", [[0, 3]], [[0, 3]])),
        (layout("..F.."), needs_guess("clues", [[0, 3], [0, 4]], [[0, 3]], [[0, 4]])),
    ],
)
def test_accepted(position, certificate):
    kind, start, level = (certificate[field] for field in ("answer", "start", "deduces"))
    words = {
        "no-guess": "NO GUESS: deduction clears the layout",
        "needs-guess": "NEEDS A GUESS: deduction does not clear the layout",
    }
    claim = proved_claim(position, certificate)
    assert claim.to_json() == {"kind": kind, "start": start, "deduces": level}
    assert claim.words() == f"{words[kind]} from {tuple(start)} at the level {level}"
    assert claim.no_guess is (kind == "no-guess")


NOT_A_LAYOUT = "not-a-layout: a layout has flags for all its mines, a total, and no clues"
NOT_CLEARED = "not-cleared: the deductions leave a safe cell hidden"
NOT_STUCK = "not-stuck: stuck must list some cells, with no mine and not the start"
DIFFERENT = "looks-different: alternatives[0] can be told from the layout"
REFUSALS = [
    (COIN._replace(total=2), no_guess("all"), NOT_A_LAYOUT),
    (layout("S.F"), no_guess("all"), NOT_A_LAYOUT),
    (layout("0.F"), no_guess("all"), NOT_A_LAYOUT),
    (
        plain(1001, 1000, total=0),
        no_guess("all"),
        "too-much-work: a layout may have at most 1,000,000 cells",
    ),
    (
        layout_position(1000, 1000, [(0, 0)]),
        no_guess("all"),
        "start-on-mine: the start (0, 0) is a mine",
    ),
    (
        layout_position(2, 3, [(0, 3)]),
        no_guess("all"),
        "cell-off-board: the layout: the cell (0, 3) is off the board",
    ),
    (
        layout_position(2, 3, [(0, 2)] * 2),
        no_guess("all"),
        "cell-repeated: the layout lists a cell twice",
    ),
    (
        COIN,
        no_guess("all", start=(-1, 0)),
        "cell-off-board: [start]: the cell (-1, 0) is off the board",
    ),
    (COIN, no_guess("luck"), "malformed: deduces must be one of single, subset, clues, all"),
    (COIN, no_guess("all"), NOT_CLEARED),
    (NEEDS_SUBSETS, no_guess("single"), NOT_CLEARED),
    (WALLED, no_guess("subset", BY_THE_TOTAL), NOT_CLEARED),
    (WALLED, no_guess("all") | {"proofs": None}, "malformed: proofs must be a list"),
    (WALLED, no_guess("all", []), "malformed: proofs[0]: a proof must be an object"),
    (
        WALLED,
        no_guess("all", {}),
        "malformed: proofs[0]: [cell] must be a list of pairs of integers",
    ),
    (
        WALLED,
        no_guess("all", BY_THE_TOTAL, BY_THE_TOTAL),
        "cell-shown: proofs[1]: the cell (0, 3) is open already",
    ),
    (
        WALLED,
        no_guess("clues", BY_THE_TOTAL),
        "unknown-fact: proofs[0]: steps[0]: a hint cites a fact that does not come before it",
    ),
    (
        WALLED,
        no_guess("all", BY_THE_TOTAL | {"cell": [0, 2]}),
        "no-conflict: proofs[0]: steps[0]: the hints reach no conflict",
    ),
    (
        NEEDS_SUBSETS,
        needs_guess("subset"),
        "cleared: deduction at this level does clear the layout",
    ),
    (COIN, needs_guess("all"), "malformed: stuck must be a list"),
    (COIN, needs_guess("all", []), NOT_STUCK),
    (COIN, needs_guess("all", [[0, 0]]), NOT_STUCK),
    (COIN, needs_guess("all", [[0, 2]]), NOT_STUCK),
    (
        COIN,
        needs_guess("all", [[1, 2]]) | {"alternatives": 0},
        "malformed: alternatives must be a list",
    ),
    (COIN, needs_guess("all", [[1, 2]], SWAP, 0), "malformed: alternatives[1] must be a list"),
    (COIN, needs_guess("clues", [[1, 2]], [[1, 2]]), DIFFERENT),
    (WALLED, needs_guess("all", [[0, 3]], [[0, 3]]), DIFFERENT),
    (layout("..F.F"), needs_guess("clues", [[0, 3]], [[0, 3], [0, 0], [0, 2]]), DIFFERENT),
    (COIN, needs_guess("all", [[1, 2]]), "not-in-doubt: no alternative has a mine at (1, 2)"),
]


@pytest.mark.parametrize(("position", "certificate", "refusal"), REFUSALS)
def test_refused(position, certificate, refusal):
    assert verdict(position, certificate) == refusal


def test_a_layout_has_its_flags_in_order():
    assert layout_position(2, 3, [(1, 0), (0, 2)]) == layout("..F/F..")


def test_a_game_shows_the_clues_that_it_has_opened():
    game = Clearing(layout(".../.../.../F.F/..."), "single")
    game.open((1, 1))
    assert game.position() == board("000/000/121/???/???")
    assert game.around((4, 2)) == [(3, 1), (3, 2), (4, 1)]


@pytest.mark.parametrize(
    ("level", "facts", "safe", "mines"),
    [
        ("single", [("ab", 1), ("abc", 2)], "", ""),
        ("single", [("ab", 1), ("bcd", 1), ("de", 1), ("a", 0)], "acd", "be"),
        ("single", [("abc", 2), ("a", 1), ("a", 1), ("b", 1)], "c", "ab"),
        ("subset", [("ab", 1), ("abc", 2)], "", "c"),
        ("subset", [("ab", 1), ("ab", 1), ("abcd", 2), ("cde", 1)], "e", ""),
        ("subset", [("ab", 1), ("bc", 1)], "", ""),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_local_deduction_reaches_its_fixed_point_in_any_order(level, facts, safe, mines, order):
    deduction = LocalDeduction(level)
    decided = [cell for fact in facts[::order] for cell in deduction.learn([fact])]
    assert sorted(decided) == sorted(safe + mines)
    assert deduction.is_mine == dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
