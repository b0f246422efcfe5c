"""On a phone and on a projector, no label is cut and every digit can be read."""

from functools import cache

import pytest

from mineproof.formats import parse_board
from mineproof.reduction import parse_problem, random_formula
from mineproof.teaching.page import explain
from mineproof.teaching.page.clauses import as_formula
from mineproof.teaching.subjects import EXAMPLES, example
from tests.teaching.browser import PHONE, PROJECTOR
from tests.teaching.pages import example_page

pytestmark = pytest.mark.slow
sizes = pytest.mark.parametrize("size", [PHONE, PROJECTOR], ids=["phone", "projector"])

PROBLEMS = {
    "rain": as_formula(parse_problem("(rain -> wet) and rain and not wet")),
    "5 x 5": random_formula(5, 5, seed=1),
    "4 x 12": random_formula(4, 12, seed=1),
    "long names": as_formula(
        parse_problem("(temperature_above_threshold | ~open) & (open | heat)")
    ),
    "full adder": parse_problem(
        "INPUT(a)\nINPUT(b)\nINPUT(carry_in)\nOUTPUT(sum)\nOUTPUT(carry_out)\nt = XOR(a, b)\n"
        "sum = XOR(t, carry_in)\nu = AND(a, b)\nv = AND(t, carry_in)\ncarry_out = OR(u, v)"
    ),
}


@cache
def problem_page(name):
    return explain(PROBLEMS[name]).html


@sizes
@pytest.mark.parametrize("name", EXAMPLES)
def test_every_tab_of_an_example_opens_on_digits_that_can_be_read(browser, name, size):
    browser.open(example_page(name), size)
    for tab in browser.each("[role=tab]", "value"):
        browser.click(f"#{tab}-tab")
        assert browser.flaws() == []
        assert browser.in_view(".clue", most=6) == 6
    assert browser.run("return performance.getEntriesByType('resource').length") == 0


@sizes
@pytest.mark.parametrize("name", PROBLEMS)
def test_a_diagram_fits_the_screen_and_its_rooms_open_to_readable_cells(browser, name, size):
    browser.open(problem_page(name), size)
    assert browser.in_view("button.room, .variable") == len(browser.each("button.room, .variable"))
    assert browser.in_view(".clue.fails") == 3 or not browser.each(".room.fails")
    assert browser.flaws() == []
    browser.click(".variable", "button.room:has(.box:not(.checks) span)")
    assert browser.flaws() == []
    inside = """const frame = document.querySelector(".tile").getBoundingClientRect();
        const pane = document.getElementById("board").getBoundingClientRect();
        return frame.left >= pane.left && frame.right <= pane.right
            && frame.top >= pane.top && frame.bottom <= Math.min(pane.bottom, innerHeight + 1);"""
    assert browser.run(inside)


@sizes
@pytest.mark.parametrize(("name", "total"), [("no", None), ("first", 3), ("corner", 6)])
def test_every_slide_of_a_refutation_can_be_read(browser, name, total, size):
    browser.open(explain(parse_board(example(name)[0], total=total)).html, size, "#answer")
    for _ in range(int(browser.each("#refutation-controls input", "max")[0])):
        browser.run("document.querySelector('#refutation-controls [value=next]').click()")
        assert browser.flaws() == []
    assert browser.text("#refutation-verdict").startswith("So no witness exists")


@pytest.mark.parametrize(
    ("selector", "style", "flaw"),
    [
        (".grid", "font-size: 8px", "too small"),
        (".clue.fails", "color: #ddd", "too faint"),
        (".plate", "max-width: 2em; overflow: hidden", "cut short"),
        (".plate", "top: 45%", "over a clue"),
        (".box.checks", "width: 4px; overflow-wrap: normal", "outside its box"),
        (".clue.fails b", "top: 45%; right: 40%", "overlapping"),
        ("h1", "width: 200vw", "wider than the screen"),
    ],
)
def test_a_planted_flaw_is_found(browser, selector, style, flaw):
    browser.open(example_page("circuit"), PHONE)
    browser.run(
        "document.querySelector(arguments[0]).style.cssText += arguments[1]", selector, style
    )
    assert any(flaw in found for found in browser.flaws())


def test_a_planted_script_error_is_found(browser):
    browser.open(example_page("first"))
    browser.run("document.getElementById('witness-verdict').remove()")
    browser.click("#clear")
    assert len(browser.complaints()) == 1
