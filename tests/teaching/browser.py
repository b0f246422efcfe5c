"""Headless Chromium and Firefox from the system, on pages that are local files."""

import os
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
PROJECTOR, PHONE = (1280, 720), (375, 667)
LISTENER = """() => {
  window.complaints = [];
  addEventListener("error", (event) => complaints.push(event.message));
  addEventListener("unhandledrejection", (event) => complaints.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => complaints.push(event.violatedDirective));
}"""
"""Runs before each page's own script, and keeps its errors and whatever its policy blocks."""
LEGIBILITY = Path(__file__).with_name("legibility.js").read_text("utf-8")


def located(*names):
    """Programs are named by path, so that Selenium has nothing to download."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not on PATH"
    )


@contextmanager
def chromium(folder):
    webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = located("chromium")
    for flag in (*CHROMIUM_FLAGS, f"--user-data-dir={folder / 'profile'}"):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(located("chromedriver"))) as driver:
        send = driver.execute_cdp_cmd

        def resize(width, height):
            metrics = {"width": width, "height": height, "deviceScaleFactor": 1}
            send("Emulation.setDeviceMetricsOverride", metrics | {"mobile": width == PHONE[0]})

        send("Page.addScriptToEvaluateOnNewDocument", {"source": f"({LISTENER})()"})
        yield Browser(driver, folder, resize)


@contextmanager
def firefox(folder):
    """Its window cannot be as narrow as a phone, but WebDriver BiDi can set the viewport."""
    webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = located("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    with webdriver.Firefox(options, webdriver.FirefoxService(located("geckodriver"))) as driver:

        def resize(width, height):
            viewport = {"width": width, "height": height}
            driver.browsing_context.set_viewport(
                context=driver.current_window_handle, viewport=viewport
            )

        driver.script.add_preload_script(function_declaration=LISTENER)
        yield Browser(driver, folder, resize)


in_chromium_alone = pytest.mark.parametrize("running", [chromium], indirect=True)
"""For a test that is slow, and that does not depend on how a browser lays a page out."""


class Browser:
    """What a student can do and see, by CSS selector."""

    def __init__(self, driver, folder, resize):
        self.driver, self.folder, self.resize = driver, folder, resize
        self.opened, self.size, self.earlier = 0, None, []

    def open(self, html, size=PROJECTOR, link=""):
        self.earlier = self.complaints()
        self.opened += 1
        path = self.folder / f"page-{self.opened}.html"
        path.write_text(html, "utf-8")
        if size != self.size:
            self.driver.get("about:blank")
            self.resize(*size)
            self.size = size
        address = path.as_uri() + link
        self.driver.get(address)
        # Firefox does not wait for a page whose address has a fragment.
        loaded = "return location.href === arguments[0] && document.readyState === 'complete'"
        while not self.run(loaded, address):
            time.sleep(0.05)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, *selectors):
        for selector in selectors:
            self.find(selector).click()

    def hover(self, selector):
        from selenium.webdriver import ActionChains

        ActionChains(self.driver, duration=0).move_to_element(self.find(selector)).perform()

    def keys(self, *keys):
        from selenium.webdriver import ActionChains

        ActionChains(self.driver).send_keys(*keys).perform()

    def text(self, selector):
        return " ".join(self.find(selector).text.split())

    def each(self, selector, attribute="textContent"):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e[arguments[1]])"
        return self.run(script, selector, attribute)

    def cells(self, selector):
        """Where the matching cells are, as the page writes it."""
        return {" ".join(label.split()[:2]) for label in self.each(selector, "ariaLabel")}

    def flaws(self):
        """Whatever text on the page is now cut, covered, faint or too small."""
        return self.run(f"{LEGIBILITY}\nreturn flaws();")

    def in_view(self, selector, most=1000):
        """How many of the matching elements are wholly on the screen, with nothing over them."""
        return self.run(f"{LEGIBILITY}\nreturn countInView(...arguments);", selector, most)

    def complaints(self):
        """Script errors, and anything that a page's policy blocked, since the last call."""
        found, self.earlier = self.earlier, []
        return found + self.run("return window.complaints?.splice(0) ?? []")


def cell(row, col):
    return f'.cell[aria-label^="({row},\xa0{col})"]'


def type_mines(browser, text):
    browser.find("#mine-list").clear()
    browser.find("#mine-list").send_keys(text)


def failing(browser):
    """The conjuncts that the page shows as failing."""
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.dataset.conjunct)"
    return browser.run(script, "[data-conjunct].fails")
