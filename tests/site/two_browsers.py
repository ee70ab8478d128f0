"""One small way to drive Chromium and Firefox, for the tests that run in both.

Playwright needs its own build of Firefox, so the installed one is driven through Mozilla's Marionette.
"""

import json
import os
import shutil
import socket
import time
from contextlib import contextmanager

import pytest
from browsing import needs_chromium
from marionette_driver import By, Keys
from marionette_driver.marionette import Marionette

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
needs_firefox = pytest.mark.skipif(
    FIREFOX is None and not os.environ.get("WHYDOCS_REQUIRE_BROWSER"), reason="no Firefox on the PATH"
)
BROWSERS = [pytest.param("chromium", marks=needs_chromium), pytest.param("firefox", marks=needs_firefox)]

PATIENCE_SECONDS = 30

# These halve the cost of a load: fewer processes, fewer frames, and nothing kept for a later visit.
LEAN_FIREFOX = {
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "layout.frame_rate": 20,
    "ui.prefersReducedMotion": 1,
    "browser.cache.disk.enable": False,
    "browser.chrome.site_icons": False,
    "places.history.enabled": False,
}


@contextmanager
def firefox(scratch):
    assert FIREFOX, "no Firefox on the PATH"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    places = {"workspace": str(scratch), "gecko_log": str(scratch / "log")}
    driver = Marionette(bin=FIREFOX, port=port, headless=True, prefs=LEAN_FIREFOX, **places)
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=800)
        yield FirefoxTab(driver)
    finally:
        driver.quit(in_app=False, clean=True)
        driver.cleanup()


class Tab:
    @property
    def url(self):
        return self.run("location.href")

    def texts(self, selector):
        found = self.run(f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.innerText)")
        return [" ".join(text.split()) for text in found]

    def text(self, selector):
        return " | ".join(self.texts(selector))

    def until(self, expression):
        """Waits for a script's expression to be true, also across a page load."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                if self.run(f"Boolean({expression})"):
                    return
            except Exception:  # the page went away under the script
                if time.monotonic() > deadline:
                    raise
            assert time.monotonic() < deadline, f"never true at {self.url}: {expression}\n{self.text('body')[:2000]}"
            time.sleep(0.03)

    def until_at(self, url):
        self.until(f"location.href === {json.dumps(url)} && document.readyState === 'complete'")

    def until_text(self, selector, text):
        self.until(f"document.querySelector({json.dumps(selector)})?.innerText.includes({json.dumps(text)})")

    def search(self, text):
        """Fills the search dialog, and waits for its whole answer. Keys are slow, so only the last is typed."""
        if not self.run("document.querySelector('.wd-search').open"):
            self.press("/")
        self.run(f"document.querySelector('.wd-search input').value = {json.dumps(text[:-1])}")
        self.type(text[-1])
        self.until("!document.querySelector('.wd-search [aria-busy]')")


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page = page

    def goto(self, url):
        self.page.goto("about:blank")  # so that the page gets a fresh entry in the history
        self.page.goto(url)

    def run(self, expression):
        return self.page.evaluate(expression)

    def type(self, text):
        self.page.keyboard.type(text)

    def press(self, key):
        self.page.keyboard.press(key)

    def click(self, selector):
        self.page.locator(selector).first.click()

    def back(self):
        self.page.go_back()


class FirefoxTab(Tab):
    KEYS = {"Enter": Keys.RETURN, "ArrowDown": Keys.DOWN, "Escape": Keys.ESCAPE, "Tab": Keys.TAB}  # noqa: RUF012

    def __init__(self, driver):
        self.driver = driver

    def goto(self, url):
        self.driver.navigate("about:blank")
        self.driver.navigate(url)

    def run(self, expression):
        return self.driver.execute_script(f"return ({expression})", sandbox=None)

    def type(self, text):
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()

    def press(self, key):
        self.type(self.KEYS.get(key, key))

    def click(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def back(self):
        self.driver.go_back()
