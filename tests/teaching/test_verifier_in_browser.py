"""The page's own verifier, in real browsers, held to the spec."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mineproof import strategies
from mineproof.solving import Yes, solve
from mineproof_certificates import Refusal, verify_witness
from mineproof_spec import MinesweeperInstance, Position, game, instance
from mineproof_spec.language import encode_witness
from tests.teaching.browser import cell, failing, type_mines
from tests.teaching.pages import example_page, page_of

JUDGE = """
return JSON.parse(arguments[0], (_, value) => typeof value === "string" ? BigInt(value) : value)
  .map(([position, mines, far]) => {
    const failed = [...checks(position, mines, far)].filter((c) => !c.holds).map((c) => c.conjunct);
    return [[...new Set(failed)].sort(), witnessLength(mines)];
  });
"""


@st.composite
def attempts(draw):
    """A position with a true witness if it has one, which is then often spoiled."""
    position = draw(strategies.positions() | strategies.vast_instances().map(Position))
    answer = solve(position)
    mines = list(answer.mines) if isinstance(answer, Yes) else []
    seeds = [(0, 0), *mines, *(clue[:2] for clue in position.instance.clues)]
    for _ in range(draw(st.integers(0, 2))):
        (row, col), nudge = draw(st.sampled_from(seeds)), st.integers(-1, 2)
        added = max(row + draw(nudge), 0), max(col + draw(nudge), 0)
        mines = draw(st.sampled_from([[*mines, added], [*mines, (row, col)], mines[1:]]))
    return position, mines


def broken_conjuncts(position, mines):
    rows, cols, clues = position.instance
    holds = {
        "form": game.well_formed(position),
        "nodup": instance.nodup(mines),
        "bounds": all(instance.is_witness(MinesweeperInstance(rows, cols, ()), [m]) for m in mines),
        "apart": all(clue[:2] not in mines for clue in clues),
        "count": all(instance.fits_clue([m for m in mines if m != c[:2]], c) for c in clues),
        "flags": set(position.flags) <= set(mines),
        "safe": set(position.safe).isdisjoint(mines),
        "total": position.total in (None, len(mines)),
    }
    assert all(holds.values()) == (game.well_formed(position) and game.is_witness(position, mines))
    return sorted(name for name in holds if not holds[name])


def judged(browser, cases):
    rows = [
        [p.instance._asdict() | {"flags": p.flags, "safe": p.safe, "total": p.total}, mines, far]
        for p, mines, far in cases
    ]
    return browser.run(JUDGE, json.dumps(json.loads(json.dumps(rows), parse_int=str)))


@pytest.fixture(scope="module")
def generated():
    cases = []

    @settings(max_examples=300)
    @given(attempts())
    def collect(attempt):
        cases.append((*attempt, 0))

    collect()
    return cases, [[broken_conjuncts(p, m), len(encode_witness(m))] for p, m, _ in cases]


@pytest.mark.slow
def test_the_verifier_agrees_with_the_spec_conjunct_by_conjunct(browser, generated):
    cases, expected = generated
    assert len({name for broken, _ in expected for name in broken}) == 8
    assert sum(not broken for broken, _ in expected) > 40
    browser.open(example_page("first"))
    assert judged(browser, cases) == expected


def test_those_cases_catch_a_verifier_that_rounds_its_numbers(browser, generated):
    cases, expected = generated
    browser.open(example_page("first"))
    browser.run(
        "const exact = neighbours; window.neighbours = (c) => exact(c.map(Number).map(BigInt))"
    )
    assert judged(browser, cases) != expected


def test_far_mines_need_room_as_they_do_in_a_certificate(browser):
    board = MinesweeperInstance(1, 6, ((0, 0, 1),))
    cases = [
        (Position(board, safe=((0, 5),), total=total), mines, far)
        for total, far in product(range(6), repeat=2)
        for mines in ([(0, 1)], [(0, 1), (0, 3)])
    ]

    def accepted(*case):
        try:
            verify_witness(*case)
        except Refusal:
            return False
        return True

    browser.open(example_page("first"))
    assert [not broken for broken, _ in judged(browser, cases)] == [accepted(*c) for c in cases]


def test_placing_mines_shows_which_conjunct_fails_and_where(browser):
    browser.open(page_of("?1?\n???"))
    assert failing(browser) == ["count"]
    browser.click(cell(0, 0))
    assert failing(browser) == []
    assert "is a witness" in browser.text("#witness-verdict")
    browser.click(cell(1, 2), cell(0, 1))
    assert failing(browser) == ["apart", "count"]
    assert "(0, 1) shows 1 but touches 2 mines" in browser.text("[data-conjunct=count]")
    assert browser.text(cell(0, 1) + " b") == "+1"


@pytest.mark.slow
def test_a_typed_list_can_repeat_a_mine_or_leave_the_board(browser):
    browser.open(page_of("?2?"))
    type_mines(browser, "(0,0), (0,0)")
    assert failing(browser) == ["nodup"]
    type_mines(browser, "[[0, 0], [1, 1]]")
    assert failing(browser) == ["bounds"]


@pytest.mark.slow
def test_the_verifier_steps_beside_the_size_of_the_search(browser):
    browser.open(page_of("?1??\n????"))
    browser.click("#verifier-tab", "#verifier-controls [value=end]")
    assert "Step 3 of 3: rejected" in browser.text("#verifier-verdict")
    browser.click(cell(0, 0), "#verifier-controls [value=next]", "#verifier-controls [value=next]")
    assert browser.text("#verifier-verdict") == "Step 2 of 5 The mine at (0, 0) is new to the list."
    browser.click("#verifier-controls [value=end]")
    assert "Step 5 of 5: accepted" in browser.text("#verifier-verdict")
    assert (browser.text("#verifier-steps"), browser.text("#search-size")) == ("5", "2⁵")
    assert "2⁷" in browser.text("#search-whole")
