"""The page in real Chromium, used as a student would use it."""

import pytest

from mineproof import families
from mineproof.reduction import Formula, parse_problem, random_circuit, reduce_problem
from mineproof.solving import Unknown
from mineproof.teaching import page
from mineproof.teaching.page import explain
from mineproof.teaching.subjects import EXAMPLES
from mineproof_certificates import Undecodable
from mineproof_spec import MinesweeperInstance, Position, bit_encode, to_text
from mineproof_spec.language import encode_witness
from tests.teaching.browser import PHONE, WIDE, cell, failing
from tests.teaching.pages import data_of, drawn_cells, example_page, page_of

pytestmark = pytest.mark.slow

TAB, SPACE, ENTER, LEFT, RIGHT, DOWN = "\ue004", " ", "\ue007", "\ue012", "\ue014", "\ue015"
STEP = "#refutation-controls [value=next]"
VAST = 2**100


def test_bits_are_linked_to_fields_and_cells_both_ways(browser):
    board = MinesweeperInstance(2, 3, ((0, 0, 1), (1, 2, 3)))
    bits = to_text(bit_encode(board))
    browser.open(explain(Position(board)).html)
    browser.click(cell(0, 1), "#bits-tab", cell(1, 2))
    assert "".join(browser.each("#blocks code")) == bits
    assert browser.text(".block[aria-pressed=true] span") == "(1, 2, 3)"
    assert browser.text("#fields") == "r 1 1 c 01 2 k 11 3"
    browser.click(".block:nth-child(3)")
    assert browser.cells(".cell.current") == {"(0, 0)"}
    length = len(encode_witness([(0, 1)]))
    assert f"Your list takes {length} bits" in browser.text("#bits-panel")
    assert f"15 × {len(bits)} = {15 * len(bits)}" in browser.text("#bits-panel")


def test_a_refutation_is_stepped_to_its_end_beside_a_list_that_fails(browser):
    browser.open(page_of("1?0"))
    browser.click("#answer-tab")
    assert "That rules out one list" in browser.text("#answer-panel")
    assert "None exists" in browser.text("#answer-panel")
    told = []
    for _ in range(int(browser.text("#refutation-place").split()[-1])):
        browser.click(STEP)
        told.append(browser.text("#refutation-verdict"))
        if "A conflict" in told[-1]:
            assert browser.cells(".watched") == browser.cells(".mine, .clear") == {"(0, 1)"}
    assert "But the count is at" in told[-2]
    assert told[-1].startswith("So no witness exists")


@pytest.mark.parametrize("name", ["no", "parity"])
def test_every_move_of_a_longer_refutation_has_words(browser, name):
    browser.open(example_page(name))
    browser.click("#answer-tab", "#next-claim")
    assert "uppose" in browser.text("#refutation-verdict")
    told = browser.run("""
        const slider = document.querySelector("#refutation-controls input");
        return Array.from({length: slider.max}, (_, at) => {
          slider.value = at + 1;
          slider.dispatchEvent(new Event("input"));
          return byId("refutation-verdict").textContent;
        });""")
    assert len(told) > 2
    assert not [words for words in told if "undefined" in words or "NaN" in words]


def test_the_corner_shows_the_known_figures(browser):
    browser.open(example_page("corner"))
    browser.click("#witness-panel .show-witness")
    assert failing(browser) == []
    browser.click("#chances-tab", cell(3, 0))
    assert browser.text("#chance-safe").startswith("Safe 40.0% 69.0%")
    assert "5 1 1.930 × 1095 16.23 13.86" in browser.text("#arrangements")
    browser.click(cell(3, 2))
    assert "17.2%" in browser.text("#chance-safe")
    assert browser.text(cell(3, 0)) == "31"
    browser.click("input[value=alike]")
    assert browser.text(cell(3, 0)) == "60"


def test_a_chance_near_zero_does_not_read_as_certain(browser):
    browser.open(page_of('{"rows": 20, "cols": 20, "clues": [[0, 0, 0]], "total": 1}'))
    browser.click("#chances-tab")
    assert (browser.text(cell(0, 1)), browser.text(cell(5, 5))) == ("0", "<1")


PROBLEMS = {
    "formula": Formula(2, [(1, -2), (2, -2), (-1, -2)]),
    "empty clause": Formula(1, [(), (1,)]),
    "expression": parse_problem("(a xor b) and not (a and true)"),
    "circuit": random_circuit(2, 4, seed=1),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_toggling_variables_lays_the_mines_that_the_reduction_lays(browser, name):
    problem = PROBLEMS[name]
    reduction = reduce_problem(problem)
    browser.open(explain(problem).html)
    values = [False] * len(reduction.variables)
    for variable in [0, -1, 0, -1]:
        values[variable] = not values[variable]
        browser.click(f"#variables button:nth-child({variable % len(values) + 1})")
        assert browser.cells(".cell.mine") == set(map(str, reduction.mines(values)))
        assert ("is satisfied" in browser.text("#formula-verdict")) == problem.satisfied_by(values)
        broken = len(reduction.broken(values))
        assert len(browser.each(".lines .fails")) == len(browser.each(".tile.fails")) == broken


def test_a_variable_lights_its_literals_and_its_wire(browser):
    browser.open(explain(Formula(2, [(1, 2), (-1, 2)])).html)
    assert browser.each(".term.lit") == ["¬x1"]
    assert "(10, 0)" not in browser.cells(".cell.lit")
    browser.click(cell(10, 0))
    assert browser.each(".term.lit") == ["x1"]
    assert "(10, 0)" in browser.cells(".cell.lit")
    browser.click(".lines li:last-child button")
    assert len(browser.each(".tile.chosen")) == 4


# Odd boards and odd text


def test_a_vast_board_shows_neighbourhoods_and_keeps_every_digit(browser):
    clues = ((0, 0, 1), (VAST - 1, VAST - 1, 3))
    browser.open(explain(Position(MinesweeperInstance(VAST, VAST, clues), total=VAST)).html)
    assert len(browser.each(".cell")) == 8
    browser.click("#witness-panel .show-witness")
    assert failing(browser) == []
    browser.click(cell("2¹⁰⁰−2", "2¹⁰⁰−1"))
    assert failing(browser) == ["count", "total"]
    assert f"({VAST - 1}, {VAST - 2})" in browser.each("#mine-list", "value")[0]


ODD = {
    "undecodable": (Undecodable("1011"), "do not decode"),
    "no bits": (Undecodable(""), "do not decode"),
    "no cells": (Position(MinesweeperInstance(0, 0, ())), "YES"),
    "no clues": (Position(MinesweeperInstance(VAST, 3, ()), total=5), "YES"),
    "all clues": (Position(MinesweeperInstance(1, 1, ((0, 0, 0),)), total=0), "YES"),
    "off the board": (Position(MinesweeperInstance(1, 1, ((VAST, 0, VAST),))), "no list can mend"),
    "flag on a clue": (Position(MinesweeperInstance(1, 1, ((0, 0, 0),)), ((0, 0),)), "NO"),
    "long numbers": (Position(MinesweeperInstance(3**40_000, 2, ((3**39_999, 0, 2),))), "YES"),
}


@pytest.mark.parametrize("name", ODD)
def test_an_odd_board_has_a_working_page(browser, name):
    board, answer = ODD[name]
    browser.open(explain(board).html, PHONE)
    for tab in browser.each("[role=tab]", "value"):
        browser.click(f"#{tab}-tab")
        assert browser.run("return document.documentElement.scrollWidth") <= PHONE[0]
    browser.click("#answer-tab")
    assert answer in browser.text("#answer-panel")


def test_giving_up_is_not_shown_as_a_no(browser, monkeypatch):
    monkeypatch.setattr(page, "solve", lambda *_, **__: Unknown("out of time"))
    browser.open(page_of("1?"))
    browser.click("#answer-tab")
    assert browser.text("#answer-panel").startswith("Not decided The search gave up")


def test_names_stay_text(browser):
    name = "</script><img src=x>\"'&amp;{{7*7}}<!--"
    browser.open(explain(Formula(1, [(1,)], [name]), title=name).html)
    assert browser.text("h1") == browser.text(".term") == name
    assert browser.text("#variables") == f"{name} = 0"
    assert browser.each("img") == []


# Ways of using it


def test_it_can_be_played_by_keyboard_alone(browser):
    browser.open(page_of("?1?\n???"))
    browser.keys(TAB, TAB)
    browser.keys(DOWN, RIGHT, SPACE)
    assert browser.cells(".cell.mine") == {"(1, 1)"}
    browser.keys(ENTER, LEFT, SPACE)
    assert browser.cells(".cell.mine") == {"(1, 0)"}
    browser.find("#witness-tab").send_keys(RIGHT)
    assert browser.find("#verifier-panel").is_displayed()
    assert browser.run("return document.activeElement.id") == "verifier-tab"


def test_a_link_can_open_a_tab(browser):
    browser.open(example_page("no"))
    browser.driver.get(browser.driver.current_url + "#answer")
    browser.driver.refresh()
    assert browser.find("#answer-panel").is_displayed()


def test_each_failing_clue_is_marked_by_more_than_colour(browser):
    browser.open(example_page("first"))
    assert len(browser.each(".cell.fails")) == len(browser.each(".cell.fails b")) > 0
    assert browser.each(".conjuncts .sign") == ["✓", "✓", "✓", "✓", "✗"]


@pytest.mark.parametrize("size", [PHONE, WIDE])
@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_fits_the_screen_and_fetches_nothing(browser, name, size):
    browser.open(example_page(name), size)
    for tab in browser.each("[role=tab]", "value"):
        browser.click(f"#{tab}-tab")
        assert browser.run("return document.documentElement.scrollWidth") <= size[0]
    assert browser.run("return performance.getEntriesByType('resource').length") == 0


def test_the_largest_board_that_is_drawn_can_be_used(browser):
    html = explain(Position(families.puzzle(200, 0.2, 0.5, seed=1))).html
    assert len(drawn_cells(data_of(html))) > 39_000
    browser.open(html)
    browser.click("#witness-panel .show-witness")
    assert failing(browser) == []
