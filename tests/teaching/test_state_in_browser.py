"""What a student has chosen, typed or zoomed to stays, and no verdict outlives its list."""

import pytest

from tests.teaching.browser import PHONE, PROJECTOR, cell, type_mines
from tests.teaching.pages import example_page, page_of

pytestmark = pytest.mark.slow


def my_list(browser):
    return browser.each("#mine-list", "value")[0]


@pytest.mark.parametrize(
    ("tab", "pressed", "passed"), [("chances", (3, 2), (3, 4)), ("bits", (1, 1), (2, 2))]
)
def test_the_mouse_passing_over_a_cell_leaves_the_chosen_one(browser, tab, pressed, passed):
    browser.open(example_page("corner"), link=f"#{tab}")
    browser.click(cell(*pressed))
    browser.hover(cell(*passed))
    assert (browser.text("#pointed"), browser.cells(".current")) == (str(passed), {str(pressed)})


def test_a_press_in_bits_leaves_the_list_alone(browser):
    browser.open(page_of("?1?"))
    browser.click(cell(0, 0), "#bits-tab", cell(0, 0), cell(0, 2), "#witness-tab")
    assert my_list(browser) == "(0, 0)"


def test_the_list_follows_the_formula_until_the_student_makes_their_own(browser):
    browser.open(example_page("circuit"))
    browser.click("#satisfy", "#witness-tab")
    assert "is a witness" in browser.text("#witness-verdict")
    type_mines(browser, "(0,0) (1,6)")
    browser.click("#formula-tab", ".variable", "#witness-tab")
    assert my_list(browser) == "(0,0) (1,6)"
    browser.click("#formula-tab")
    mines = browser.cells(".mine")
    browser.click("#adopt", "#witness-tab")
    assert browser.cells(".mine") == mines


@pytest.mark.parametrize(("more", "cause"), [(", (-1, 2)", "“-1”"), (" (1,2,3) (4)", "“1, 2, 3”")])
def test_a_list_that_cannot_be_read_has_no_verdict_in_any_tab(browser, more, cause):
    browser.open(page_of("?1?"))
    type_mines(browser, f"(0, 0){more}")
    assert cause in browser.text("#witness-verdict")
    assert set(browser.each(".conjuncts .sign")) == {"?"}
    for tab in "verifier", "bits", "answer", "witness":
        browser.click(f"#{tab}-tab")
        assert "cannot be read" in browser.text(f"#{tab}-panel")
        assert not browser.each(f"#{tab}-panel .verdict.yes")
    assert (my_list(browser), browser.flaws()) == (f"(0, 0){more}", [])
    browser.click(cell(0, 2))
    assert not browser.each(".verdict.unread:not([hidden] *)")


def box(browser, selector):
    script = "const { x, y } = document.querySelector(arguments[0]).getBoundingClientRect();"
    return browser.run(f"{script} return [x, y]", selector)


@pytest.mark.parametrize(
    ("name", "place", "size"), [("first", (3, 4), PROJECTOR), ("parity", (12, 13), PHONE)]
)
def test_a_zoom_moves_no_button_and_keeps_the_place(browser, name, place, size):
    browser.open(example_page(name), size)
    browser.click(cell(*place))
    buttons = box(browser, "#zoom-in"), box(browser, "#zoom-out")
    for way in ["in"] * 4 + ["out"] * 5 + ["in"] * 4:
        browser.click(f"#zoom-{way}")
        assert (box(browser, "#zoom-in"), box(browser, "#zoom-out")) == buttons
        assert browser.in_view(cell(*place)) == 1
    assert my_list(browser) == str(place)


def test_a_zoom_keeps_the_place_that_was_scrolled_to_and_outlasts_the_formula_tab(browser):
    browser.open(example_page("formula"), PHONE, "#witness")
    centre = "document.querySelector(arguments[0]).scrollIntoView(arguments[1]); scrollTo(0, 0)"
    browser.run(centre, cell(20, 30), {"block": "center", "inline": "center"})
    browser.click("#zoom-in", "#zoom-in")
    assert browser.in_view(cell(20, 30)) == 1
    before = box(browser, cell(20, 30))
    browser.click("#formula-tab", "#witness-tab")
    assert box(browser, cell(20, 30)) == before


def test_rulers_and_small_numbers_stay_until_the_whole_board_fits(browser):
    browser.open(example_page("corner"), PHONE)
    badges = len(browser.each(".cell b"))
    for _ in range(6):
        if browser.in_view(cell(15, 29)):
            break
        assert browser.flaws() == []
        assert (
            len([width for width in browser.each(".cell b", "offsetWidth") if width]) == badges > 0
        )
        browser.click("#zoom-out")
    assert browser.in_view(f"{cell(0, 0)}, {cell(15, 29)}") == 2
    assert browser.text(".ruler.across").endswith("28")
    before = my_list(browser)
    browser.click(cell(12, 25))  # It is too small to aim at, so the press zooms in.
    assert (my_list(browser), browser.in_view(cell(12, 25))) == (before, 1)
    assert browser.find(cell(12, 25)).size["width"] >= 30
