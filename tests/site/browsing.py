"""Serves a built site, and visits it in a browser."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

# The headless shell is Chromium without tabs and toolbars, which cost as much as the pages.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
needs_chromium = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("WHYDOCS_REQUIRE_BROWSER"), reason="no Chromium on the PATH"
)
ONLY_OUR_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_UNWANTED_FEATURES = (
    # Chromium draws its toolbar as web pages, even with no window. That doubles the cost of each tab and each load.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("RenderDocument", "SpareRendererForSitePerProcess"),  # each prepares for a load with a new frame or process
    # This list replaces Playwright's own, so it repeats those that bear on our tests.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
)
expect.set_options(timeout=30_000)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Gives the folder's address, which ends in a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    assert CHROMIUM, "no Chromium on the PATH"
    with sync_playwright() as driver:
        lean = f"--disable-features={','.join(_UNWANTED_FEATURES)}"
        yield driver.chromium.launch(executable_path=CHROMIUM, args=[ONLY_OUR_HOST, lean])


@contextmanager
def visiting(browser, base, **options):
    """A tab that fails its test on a console error, an alert, or a request outside the site."""
    with watched_tab(browser, base, **options) as (tab, troubles):
        yield tab
        assert troubles == []


@contextmanager
def watched_tab(browser, base, **options):
    with browser.new_context(base_url=base, permissions=["clipboard-read", "clipboard-write"], **options) as context:
        tab, troubles = context.new_page(), []
        context.on("request", lambda request: request.url.startswith(base) or troubles.append(request.url))
        tab.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        tab.on("pageerror", troubles.append)
        tab.on("dialog", lambda dialog: troubles.append(dialog.message) or dialog.dismiss())
        yield tab, troubles
