"""The page of a series, in a browser."""

import pytest

from tests.conformance import players
from tests.teaching.browser import chromium


@pytest.mark.slow
def test_a_lost_game_can_be_stepped_through_with_its_chances(cli, tmp_path):
    page = tmp_path / "games.html"
    cli("play", "beginner", "--games", 20, "--html", page, "--", *players.command())
    with chromium(tmp_path) as browser:
        driver = browser.driver
        driver.get(page.as_uri())

        def text(selector):
            return driver.find_element("css selector", selector).text

        assert "hits a mine" in text("#story") and text("td.opened.mined").isdigit()
        for _ in range(100):
            if "Move 1 of" not in text("#story"):
                driver.find_element("id", "back").click()
        assert "first click" in text("#story")
        assert {cell.text for cell in driver.find_elements("css selector", "td")} == {"12"}
        assert browser.complaints() == []
