"""The site in Chromium, served under a sub-path."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

import pytest
from axe_playwright_python.sync_playwright import Axe
from built import HOSTILE, copy_example
from playwright.sync_api import expect, sync_playwright

from scratch import Scratch, phase
from whydocs.publish import search_index

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("WHYDOCS_REQUIRE_BROWSER"), reason="no Chromium on the PATH"
)
expect.set_options(timeout=30_000)

KINDS = [
    *("", "sessions/", "sessions/track-parcels/", "sessions/receive-webhooks/", "sessions/s-20260618140500-3f2a/"),
    *("decisions/?capability=carrier-sync", "decisions/carrier-sync/", "capabilities/", "questions/", "gaps/"),
    *("merges/", "merges/2026-06-05/", "health/"),
]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    project = Scratch(copy_example(folder / "project"))
    project.log("hostile", HOSTILE.replace("caching", "notifications"))
    filler = (f"**Filler {number}** — café {'padding ' * 100}" for number in range(450))
    project.log("long", phase("Plan", "2025-12-01", *filler).replace("codex", "Claude_Code (Opus)"))
    with (
        mock.patch.object(search_index, "SHARD_CHARACTERS", 200_000),
        mock.patch.dict(os.environ, HOME=str(folder), XDG_CACHE_HOME=str(folder)),
    ):
        project.run("site", "--out", folder / "www/team/why")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder / "www")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/team/why/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "no Chromium on the PATH"
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def visiting(browser, base, **options):
    """A tab that fails its test on a console error, an alert, or a request outside the site."""
    with browser.new_context(base_url=base, permissions=["clipboard-read", "clipboard-write"], **options) as context:
        tab, troubles = context.new_page(), []
        context.route(
            lambda url: not url.startswith(base), lambda route: troubles.append(route.request.url) or route.abort()
        )
        tab.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        tab.on("pageerror", troubles.append)
        tab.on("dialog", lambda dialog: troubles.append(dialog.message) or dialog.dismiss())
        yield tab
        assert troubles == []


@pytest.fixture
def tab(browser, base):
    with visiting(browser, base) as tab:
        yield tab


def search(tab, words):
    tab.goto("")
    tab.keyboard.press("/")
    tab.keyboard.insert_text(words)
    return tab.locator(".wd-search li")


def test_search_by_keyboard_lands_on_the_decision_and_says_it_is_superseded(tab, base):
    first = search(tab, "why do we poll each carrier").first
    expect(first).to_contain_text("Poll each carrier every five minutes")
    expect(first).to_contain_text("Superseded. Holds now: Keep webhooks")
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(f"{base}sessions/track-parcels/#plan-d1")
    expect(tab.locator(".wd-card:has(:target) .wd-notice")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("aggregator", "sessions/track-parcels/#plan--2"),
        ("percentiles replayed", "sessions/s-20260618140500-3f2a/#episode--1"),
        ("drop-poller", "merges/2026-06-05/#line-3"),
        ("unsubscribes eleven", "sessions/calm-notifications/"),
        ("webhooks.py", "sessions/receive-webhooks/#plan--5"),
        ("`supersedes: track-parcels#implementation/D2`", "sessions/track-parcels/#implementation-d2"),
        ("filler 449", "sessions/long/page_2/#plan-d450"),
    ],
)
def test_search_covers_all_text(tab, base, words, address):
    search(tab, words).first.locator("> a").click()
    expect(tab).to_have_url(base + address)


def test_search_shows_markup_as_text_and_says_when_it_finds_nothing(tab):
    expect(search(tab, "zebra").first).to_contain_text("Zebra Vec<Item> <script>alert(2)</script>")
    assert not [found for found in Axe().run(tab).response["violations"] if found["impact"] in ("serious", "critical")]
    search(tab, "xylophonist")
    expect(tab.locator(".wd-search [role=status]")).to_have_text("Nothing found. Try fewer words.")
    for address in ("sessions/hostile/", "decisions/?q=zebra", "decisions/notifications/"):
        tab.goto(address)
        expect(tab.locator(".wd-card").get_by_text("Zebra Vec<Item>").first).to_be_visible()


def test_filters_work_together_across_pages_and_live_in_the_address(tab, base):
    titles, count = tab.locator(".wd-cards h3"), tab.locator(".wd-count")
    tab.goto("decisions/page_2/")
    tab.get_by_label("Capability").select_option("carrier-sync")
    tab.get_by_label("Status").select_option("superseded")
    expect(count).to_have_text("2 decisions match")
    tab.get_by_label("Agent").select_option("claude")
    tab.get_by_label("Text").fill("why RATE limits?")
    tab.get_by_label("From", exact=True).fill("2026-03-01")
    expect(titles).to_have_text(["Receive scans by webhook only"])
    query = "q=why+RATE+limits%3F&capability=carrier-sync&status=superseded&agent=claude&from=2026-03-01"
    expect(tab).to_have_url(f"{base}decisions/page_2/?{query}")
    tab.reload()
    expect(titles).to_have_text(["Receive scans by webhook only"])
    tab.get_by_role("button", name="Clear").click()
    expect(count).to_have_text("467 decisions")
    tab.goto("decisions/?q=cafe&to=2025-12-31&capability=-&agent=claude-code")
    expect(count).to_have_text("450 decisions match")
    tab.get_by_role("button", name="Show more").click()
    expect(titles).to_have_count(200)
    titles.last.get_by_role("link").click()
    expect(tab).to_have_url(f"{base}sessions/long/#plan-d200")


def test_the_button_copies_the_supersedes_tag(tab):
    tab.goto("sessions/track-parcels/")
    button = tab.locator(".wd-card:has(#plan-d2) .wd-copy")
    button.press("Enter")
    expect(button).to_have_text("Copied supersedes tag")
    assert tab.evaluate("navigator.clipboard.readText()") == "`supersedes: track-parcels#plan/D2`"


def test_both_supersession_links_and_the_chain_lead_to_the_other_decision(tab, base):
    tab.goto("sessions/track-parcels/#plan-d1")
    tab.locator(".wd-card:has(:target) .wd-notice a").first.click()
    expect(tab.locator(":target")).to_have_text("Receive scans by webhook only")
    tab.locator(".wd-card:has(:target) .wd-related a").click()
    expect(tab.locator(":target")).to_have_text("Poll each carrier every five minutes")
    tab.goto("decisions/carrier-sync/")
    tab.locator(".wd-chain .wd-active text").first.click()
    expect(tab).to_have_url(f"{base}sessions/survive-carrier-outages/#plan-d1")


def test_content_reads_without_javascript(browser, base):
    with visiting(browser, base, java_script_enabled=False) as tab:
        tab.goto("decisions/")
        expect(tab.get_by_role("heading", name="Keep webhooks")).to_be_visible()
        expect(tab.locator(".wd-filters:visible, .wd-copy:visible, .wd-open-search:visible")).to_have_count(0)
        tab.get_by_role("link", name="Next").click()
        expect(tab).to_have_url(f"{base}decisions/page_2/")


def test_the_colour_scheme_can_be_switched_by_keyboard(tab):
    tab.goto("")
    tab.get_by_role("button", name="Search").focus()
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_kind_of_page_is_accessible_and_fits(browser, base, scheme, width):
    with visiting(browser, base, color_scheme=scheme, viewport={"width": width, "height": 800}) as tab:
        for address in KINDS:
            tab.goto(address, wait_until="networkidle")
            expect(tab.locator("body")).to_have_attribute(
                "data-md-color-scheme", "slate" if scheme == "dark" else "default"
            )
            violations = Axe().run(tab).response["violations"]
            serious = [found for found in violations if found["impact"] in ("serious", "critical")]
            assert [(found["id"], found["nodes"][0]["html"]) for found in serious] == [], address
            assert tab.evaluate("document.documentElement.scrollWidth") <= width, address
