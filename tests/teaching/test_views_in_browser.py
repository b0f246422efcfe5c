"""The page in real browsers, used as a student would use it."""

import pytest

from mineproof import families
from mineproof.reduction import Formula, parse_problem, random_circuit, reduce_problem
from mineproof.solving import Unknown
from mineproof.teaching import page
from mineproof.teaching.page import explain
from mineproof_certificates import Undecodable
from mineproof_spec import MinesweeperInstance, Position, bit_encode, to_text
from mineproof_spec.language import encode_witness
from tests.teaching.browser import PHONE, cell, failing, in_chromium_alone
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


def test_the_blocks_for_the_sides_can_be_pressed_and_show_their_highest_bits(browser):
    browser.open(example_page("vast"), PHONE, "#bits")
    assert browser.in_view("#fields tr") == 3
    for block, side in ("1", "R"), ("2", "C"):
        browser.run("document.querySelector(arguments[0]).click()", f".block:nth-child({block})")
        assert browser.each("#fields td") == [side, "0" * 100 + "1", "2¹⁰⁰"]
        assert browser.in_view("#fields tr") == 1


def test_a_refutation_is_stepped_to_its_end_beside_a_list_that_fails(browser):
    browser.open(page_of("1?0"), link="#answer")
    assert "That rules out one list" in browser.text("#answer-panel")
    assert "None exists" in browser.text("#answer-panel")
    browser.click(STEP, STEP)
    assert browser.text("#refutation-verdict").startswith("A conflict. The ")
    assert browser.cells(".watched") == browser.cells(".mine, .clear") == {"(0, 1)"}
    browser.click(STEP)
    assert browser.text("#refutation-verdict").startswith("So no witness exists")


def test_what_follows_from_a_supposition_goes_when_its_claim_is_proved(browser):
    browser.open(example_page("no"), link="#answer")
    browser.click("#next-claim")
    assert "suppose the opposite" in browser.text("#refutation-verdict")
    assert browser.each(".supposed")
    while not browser.text("#refutation-verdict").startswith("So claim 1 holds"):
        browser.click(STEP)
    assert not browser.each(".supposed")


def test_parity_opens_on_its_sum_and_its_routine_moves_unfold(browser):
    browser.open(example_page("parity"), link="#answer")
    counted, known = browser.cells(".counted"), browser.cells(".mine, .clear")
    assert len(counted) > 100
    assert f"But {browser.each('#ledger td')[-1]} is odd" in browser.text("#idea")
    browser.click(STEP)
    moves = int(browser.text("#refutation-verdict").split()[0])
    assert (browser.text("#refutation-place"), browser.cells(".mine, .clear")) == ("1 OF 3", known)
    browser.click("#fold", STEP)
    assert browser.text("#refutation-place") == f"2 OF {moves + 2}"
    browser.click("#fold", STEP)
    assert (browser.text("#refutation-place"), browser.cells(".counted")) == ("2 OF 3", counted)


def test_the_corner_shows_the_known_figures(browser):
    browser.open(example_page("corner"))
    browser.click("#witness-panel .show-witness")
    assert failing(browser) == []
    browser.click("#chances-tab", cell(3, 0))
    assert browser.text("#safest").startswith("Safest: any of 444 far cells, such as (0, 9).")
    assert browser.cells(".safest") == {"(0, 9)"}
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


@in_chromium_alone
@pytest.mark.parametrize("name", PROBLEMS)
def test_toggling_variables_lays_the_mines_that_the_reduction_lays(browser, name):
    problem = PROBLEMS[name]
    reduction = reduce_problem(problem)
    browser.open(explain(problem).html)
    values = [False] * len(reduction.variables)
    for variable in [0, -1, 0, -1]:
        values[variable] = not values[variable]
        browser.driver.find_elements("css selector", ".variable")[variable].click()
        assert browser.cells(".cell.mine") == set(map(str, reduction.mines(values)))
        assert ("is satisfied" in browser.text("#formula-verdict")) == problem.satisfied_by(values)
        broken = len(reduction.broken(values))
        assert len(browser.each(".lines .fails")) == len(browser.each(".room.fails")) == broken


def test_a_variable_lights_its_literals_and_its_wire(browser):
    browser.open(explain(Formula(2, [(1, 2), (-1, 2)])).html)
    assert browser.each(".term.lit") == ["¬x1"]
    assert "(10, 0)" not in browser.cells(".cell.lit")
    browser.click(".room[aria-label*='if x1 is']", cell(10, 0))
    assert browser.each(".term.lit") == ["x1"]
    assert "(10, 0)" in browser.cells(".cell.lit")
    browser.click(".lines li:last-child button")
    assert len(browser.each(".room.marked")) == 4


def test_a_gates_line_lights_that_gate_alone_under_the_same_name(browser):
    browser.open(example_page("circuit"))
    for place, gate in enumerate(["XOR", "OR", "NOT", "AND"], 1):
        browser.click(f".lines li:nth-child({place}) button")
        assert browser.text(".lines [aria-pressed=true]").startswith(f"g{place} = ")
        assert browser.each(".room.marked") == [f"g{place}{gate}"]
        assert browser.text(".plate") == f"g{place} = {gate}"
    assert browser.text(".room.fails") == "✗ out must be 1"
    browser.click("#satisfy")
    assert not browser.each(".room.fails")


def test_the_cells_shown_are_those_of_a_failing_room_until_one_is_chosen(browser):
    browser.open(example_page("formula"), PHONE)
    browser.click(".variable")
    assert "(29, 15)" in browser.text("#formula-verdict")
    assert browser.in_view(cell(29, 15)) == 1
    browser.click(".room[aria-label^='Clause 3 starts']", ".variable")
    assert browser.text("#room").startswith("Clause 3 starts")


def test_the_diagram_is_walked_by_arrow_keys(browser):
    browser.open(example_page("formula"))
    browser.click(".room[aria-label^='Clause 1 starts']")
    browser.keys(RIGHT, DOWN, LEFT, LEFT)
    assert browser.text("#room").endswith("if x1 is true.")
    assert browser.text(":focus") == "x1"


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
        assert browser.flaws() == []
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
    assert browser.text(".variable") == f"{name} = 0"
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
    browser.open(example_page("no"), link="#answer")
    assert browser.find("#answer-panel").is_displayed()


def test_each_failing_clue_is_marked_by_more_than_colour(browser):
    browser.open(example_page("first"))
    assert len(browser.each(".cell.fails")) == len(browser.each(".cell.fails b")) > 0
    assert browser.each(".conjuncts .sign") == ["✓", "✓", "✓", "✓", "✗"]


@in_chromium_alone
def test_the_largest_board_that_is_drawn_can_be_used(browser):
    html = explain(Position(families.puzzle(200, 0.2, 0.5, seed=1))).html
    assert len(drawn_cells(data_of(html))) > 39_000
    browser.open(html)
    browser.click("#witness-panel .show-witness")
    assert failing(browser) == []
