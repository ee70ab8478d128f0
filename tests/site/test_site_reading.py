"""A reader's main ways through the site, in Chromium and in Firefox: ours, from a disk, and a team's own."""

import pytest
from browsing import serving
from built import copy_example, with_small_pages
from mkdocs.commands.build import build
from mkdocs.config import load_config

from scratch import Scratch, phase

TEAM_SITE = """site_name: Ours
site_url: {base}team/
site_dir: ../www/team
theme:
  name: material
  font: false
  features: [navigation.instant, navigation.tracking]
plugins: [search, whydocs]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("read")


@pytest.fixture(scope="module")
def base(folder):
    project = Scratch(copy_example(folder / "project"))
    filler = (f"**Filler {number}** — {'padding ' * 30}" for number in range(300, 450))
    project.log("long", phase("Plan", "2025-12-01", *filler))
    (folder / "www").mkdir()
    with serving(folder / "www") as base, with_small_pages(folder):
        project.run("site", "--out", folder / "www/ours")
        project.run("site", "--offline", "--out", folder / "www/offline")
        project.write("docs/index.md", "# Manual\n")
        build(load_config(str(project.write("mkdocs.yml", TEAM_SITE.format(base=base)))))
        yield base


@pytest.fixture
def tab(either_browser):
    return either_browser


@pytest.fixture(params=["served", "from a disk", "offline", "a team's own"])
def address(request, base, folder):
    """Gives the address of a page's folder in each kind of site."""
    root, index = {
        "served": (f"{base}ours/", ""),
        "from a disk": (f"{folder.as_uri()}/www/ours/", "index.html"),
        "offline": (f"{folder.as_uri()}/www/offline/", "index.html"),
        "a team's own": (f"{base}team/", ""),
    }[request.param]
    return lambda page, rest="": f"{root}{page}{index}{rest}"


def test_a_superseded_decision_leads_to_its_successor_and_back(tab, address):
    tab.goto(address("sessions/track-parcels/", "#plan-d1"))
    tab.click(".wd-card:has(#plan-d1) .wd-notice a")
    tab.until_at(address("sessions/receive-webhooks/", "#plan-d1"))
    tab.until_text("#plan-d1", "Receive scans by webhook only")
    tab.click(".wd-card:has(#plan-d1) .wd-related a")
    tab.until_text("#plan-d1", "Poll each carrier")


def test_a_link_in_a_chain_leads_on_and_the_site_stays_alive(tab, address):
    tab.goto(address("decisions/carrier-sync/"))
    tab.run("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    tab.click(".wd-chain a[href*='survive-carrier-outages']")
    tab.until_text("h1", "survive-carrier-outages")
    tab.click(".wd .wd-label a")
    tab.until_at(address("sessions/"))
    tab.until_text("h1", "Changes")


def test_the_list_filters_by_words_across_its_pages(tab, address):
    tab.goto(address("decisions/"))
    tab.click(".wd-filters [name=q]")
    tab.type("`449`,")
    tab.until_text(".wd-count", "1 decision")
    tab.until_text(".wd-cards h3", "Filler 449")
    tab.click(".wd-cards h3 a")
    tab.until("document.querySelector('h4#plan-d150')")
    assert "/sessions/long/page_" in tab.url


def test_the_copy_button_answers(tab, base):
    tab.goto(f"{base}ours/sessions/track-parcels/")
    tab.click(".wd-card:has(#plan-d2) .wd-copy")
    tab.until_text(".wd-card:has(#plan-d2) .wd-copy", "supersedes")


def test_the_colour_scheme_is_switched_by_keyboard_and_kept(tab, base):
    tab.goto(f"{base}ours/")
    tab.run("document.querySelector('.wd-open-search').focus()")
    tab.press("Tab")
    tab.press("Enter")
    tab.goto(f"{base}ours/decisions/")
    assert tab.run("document.body.dataset.mdColorScheme") == "slate"
    tab.click(".wd-scheme")
    assert tab.run("document.body.dataset.mdColorScheme") == "default"


def test_the_sidebar_leads_to_a_section_that_the_header_does_not_hide(tab, base):
    tab.goto(f"{base}ours/sessions/track-parcels/")
    tab.click(".wd-sidebar a[href='#plan']")
    tab.until_text(".wd-sidebar [aria-current]", "Plan")
    top = "document.querySelector('#plan').getBoundingClientRect().top"
    assert tab.run(f"{top} >= document.querySelector('.wd-header').getBoundingClientRect().bottom")


def test_no_page_is_wider_than_the_window(tab, base):
    for page in ("", "decisions/", "decisions/carrier-sync/", "sessions/", "sessions/receive-webhooks/", "health/"):
        tab.goto(f"{base}ours/{page}")
        assert tab.run("document.documentElement.scrollWidth <= innerWidth"), page


@pytest.mark.parametrize(
    ("page", "entry"), [("sessions/long/", "Changes"), ("decisions/notifications/", "Capabilities")]
)
def test_in_a_team_s_site_a_page_keeps_its_place_in_the_navigation(tab, base, page, entry):
    tab.goto(f"{base}team/{page}")
    marked = ".md-nav--primary .md-nav__item--active:not(.md-nav__item--nested) > a"
    assert tab.texts(marked) == [entry]
    colour = f"getComputedStyle(document.querySelector('{marked}')).color"
    assert tab.run(f"{colour} !== getComputedStyle(document.querySelector('.md-nav--primary li > a')).color")


def test_a_small_scroll_keeps_the_decision_in_a_tracked_address(tab, base):
    tab.goto(f"{base}team/sessions/long/#plan-d9")
    tab.until("document.querySelector('.md-nav__link--active[href*=plan-d]') && scrollY > 0")
    tab.run("history.replaceState(null, '', '#not-tracked-yet')")
    # Material waits for the scrolling to end, and passes over the first scroll.
    tab.run("void (window.nudging = setInterval(() => scrollBy(0, (window.step = -(window.step ?? -3))), 400))")
    tab.until("location.hash !== '#not-tracked-yet'")
    assert tab.url.endswith("#plan-d9")


def test_back_returns_to_the_place_in_a_long_filtered_list(tab, address):
    tab.goto(address("decisions/", "?q=filler"))
    tab.until_text(".wd-count", "150 decisions")
    tab.click(".wd .wd-more")
    assert tab.url.endswith("?q=filler")
    tab.until("document.querySelectorAll('.wd-cards > .wd-card').length === 150")
    link = ".wd-cards > .wd-card:nth-child(130) h3 a"
    top = f"document.querySelector('{link}')?.getBoundingClientRect().top"
    tab.run(f"document.querySelector('{link}').scrollIntoView({{block: 'center'}})")
    before = tab.run(top)
    tab.click(link)
    # The change's first page sends the reader on, and going back must not race with that.
    tab.until("location.pathname.includes('/long/page_2/') && document.readyState === 'complete'")
    tab.until_text("h1", "long")
    tab.back()
    tab.until(f"Math.abs({top} - {before}) < 5")
