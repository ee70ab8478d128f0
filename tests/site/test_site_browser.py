"""The pages in Chromium, served under a sub-path."""

import re
import struct
import zlib

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import needs_chromium, serving, visiting, watched_tab
from built import HOSTILE, copy_example, mark_checked, with_small_pages
from playwright.sync_api import expect

from scratch import Scratch, phase

pytestmark = needs_chromium

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 800}
LONG_TITLE = "Send a letter by post to each recipient who has neither an email address nor a telephone number"
DESIGN = """\
Above everything.

## Decisions
Above the first decision.[^1]

### D1: Keep labels in Redis
> [!WARNING]
> It forgets.

- [x] Measured, see #12 and https://example.com/figures

```python
if ready: return "label"  # at once
```

```mermaid
graph LR; scan-->label
```

### D2: Redispatch lost labels
7. Seventh step

<!-- A note to self -->

| Issue | What |
|---|---|
| #397 | Defect #5, told in so many words that this column takes all the room that a phone has to give |

## Open Questions
- About printers
  - Which size of paper?

[^1]: A note.
"""
RECORD = "# 9. Draw the map\n\nDate: 2026-01-02\n\n## Status\n\nAccepted\n\nAmends [1](RECORD_1)\n\n"
RECORD += "## Decision\n\n![Map](map.png)\n"

# Answers like Mermaid's own script, which is too large to keep here.
DIAGRAM_SCRIPT = """
window.mermaid = {
  initialize(settings) { this.level = settings.securityLevel; },
  async render(id, text) {
    const size = 'width="100%" viewBox="0 0 1600 200" style="max-width: 1600px"';
    return { svg: `<svg role="img" aria-label="${this.level} ${text.length}" ${size}></svg>` };
  },
};
"""
KINDS = [
    *("", "sessions/", "sessions/track-parcels/", "sessions/print-labels/", "sessions/s-20260618140500-3f2a/"),
    *("decisions/?capability=carrier-sync", "decisions/carrier-sync/", "capabilities/", "questions/", "gaps/"),
    *("merges/", "merges/2026-06-05/", "health/", "sessions/docs/adr/0009-map/", "sessions/estimate-arrival/"),
    *("how-it-works/", "decisions/tracking-events/"),
]


def one_pixel():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(b"\0\0")) + chunk(b"IEND", b"")


def grown_example(folder):
    project = Scratch(copy_example(folder))
    settings = 'mermaid-script = "draw.js"\nrepo-url = "https://git.example/team/parcels"\n'
    project.write("whydocs.toml", settings + re.sub(r"(?m)^repo-url.*\n", "", project.read("whydocs.toml")))
    project.write("draw.js", DIAGRAM_SCRIPT)
    project.log("hostile", HOSTILE.replace("caching", "notifications"))
    project.write("openspec/specs/padding/spec.md", "# padding\n")
    filler = (f"**Filler {number}** `architectural: padding` — café padding …" for number in range(450))
    project.log("long", phase("Plan", "2025-12-01", *filler).replace("codex", "Claude_Code (Opus)"))
    project.log("by-post", phase("Plan", "2026-01-06", f"**{LONG_TITLE}** `amends: hostile#D2` — b"))
    project.write("openspec/changes/print-labels/design.md", DESIGN)
    project.write("openspec/changes/print-labels/specs/padding/spec.md", "## ADDED Requirements\n")
    project.run("mark", "print-labels#D1", "--capability", "notifications", "--by", "me")
    (first_record,) = project.root.glob("docs/adr/0001-*.md")
    project.write("docs/adr/0009-map.md", RECORD.replace("RECORD_1", first_record.name))
    project.write("docs/adr/map.png", one_pixel())
    mark_checked(project, "track-parcels#plan/D2")
    return project


def two_projects(folder):
    top = Scratch(folder)
    for name, tag in (("api", ""), ("web", "`supersedes: api:add-cache#plan/D1`")):
        top.write(f"{name}/openspec/specs/caching/spec.md", "# caching\n")
        log = phase("Plan", "2026-01-05", f"**Cache in {name}** `architectural: caching` {tag} — near")
        top.write(f"{name}/openspec/changes/add-cache/session-log.md", log)
    return top


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with with_small_pages(folder):
        grown_example(folder / "project").run("site", "--out", folder / "www/team/why")
        two_projects(folder / "several").run("site", "--out", folder / "www/team/several")
    return folder / "www"


@pytest.fixture(scope="module")
def base(www):
    with serving(www) as host:
        yield f"{host}team/why/"


@pytest.fixture(scope="module")
def shared_tab(browser, base):
    with watched_tab(browser, base) as watched:
        yield watched


@pytest.fixture
def tab(shared_tab):
    """A new tab would start a new process."""
    tab, troubles = shared_tab
    troubles.clear()
    tab.set_viewport_size(DESKTOP)
    tab.emulate_media(media="screen", color_scheme="light")
    yield tab
    tab.goto("about:blank")
    assert troubles == []


@pytest.fixture
def phone(tab):
    tab.set_viewport_size(PHONE)
    return tab


def unfold_all(tab):
    tab.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")


def expect_count(tab, number):
    expect(tab.locator(".wd-count")).to_have_text(re.compile(rf"^{number:,} decisions? match"))
    expect(tab.locator(".wd-cards > .wd-card")).to_have_count(min(number, 100))


def test_filters_work_together_across_pages_and_live_in_the_address(tab, base):
    titles = tab.locator(".wd-cards h3")
    tab.goto("decisions/page_2/")
    unfiltered = tab.locator(".wd-count").inner_text()
    tab.get_by_label("Capability").select_option("carrier-sync")
    tab.get_by_label("Standing").select_option("rejected")
    expect(titles).to_have_text(["Buy scans from an aggregator"])
    tab.get_by_label("Standing").select_option("")
    tab.locator("[name=standing]").select_option("superseded")
    expect_count(tab, 2)
    tab.get_by_label("Agent").select_option("claude")
    tab.get_by_label("Text").fill("why RATE limits?")
    tab.get_by_label("From", exact=True).fill("2026-03-01")
    expect(titles).to_have_text(["Receive scans by webhook only"])
    query = "q=why+RATE+limits%3F&capability=carrier-sync&standing=superseded&agent=claude&from=2026-03-01"
    expect(tab).to_have_url(f"{base}decisions/page_2/?{query}")
    tab.reload()
    expect(titles).to_have_text(["Receive scans by webhook only"])
    tab.get_by_role("button", name="Clear").click()
    expect(tab.locator(".wd-count")).to_have_text(unfiltered)


def test_the_keyboard_carries_on_after_show_more(tab):
    tab.goto("decisions/?to=2025-12-31&agent=claude-code")
    expect_count(tab, 450)
    for first_new in (100, 200, 300, 400):
        tab.get_by_role("button", name="Show more").press("Enter")
        expect(tab.locator(":focus")).to_have_text(f"Filler {first_new}")
    expect(tab.get_by_role("button", name="Show more")).to_be_hidden()
    tab.keyboard.press("Enter")
    expect(tab.locator("h4:target")).to_have_text("Filler 400")


@pytest.mark.parametrize("words", ["redis", '"redis"', "`Redis`,", "Why did we choose Redis?"])
def test_the_text_filter_is_the_search(tab, words):
    tab.goto("decisions/")
    tab.get_by_label("Text").fill(words)
    expect(tab.locator(".wd-cards h3")).to_have_text(["Keep labels in Redis"])
    tab.get_by_label("Text").fill("undated")  # a label of ours, and nobody's word
    expect_count(tab, 0)


@pytest.mark.parametrize("file", ["decisions/filters.js", "decisions/page_*/"])
def test_a_failed_request_is_not_taken_for_no_match(browser, base, file):
    with browser.new_context(base_url=base) as context:
        tab = context.new_page()
        tab.route(base + file, lambda route: route.abort(), times=1)
        tab.goto("decisions/?q=filler+300")
        expect(tab.locator(".wd-count")).to_contain_text("could not be loaded")
        tab.get_by_label("Agent").select_option("claude-code")
        expect(tab.locator(".wd-cards h3").first).to_have_text("Filler 300")


def test_filters_work_from_a_disk(browser, www):
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto((www / "team/why/decisions/index.html").as_uri() + "?q=filler+449")
        tab.locator(".wd-cards h3 a").first.click()
        expect(tab.locator("h4:target")).to_have_text("Filler 449")


@pytest.mark.parametrize("address", ["", "decisions/carrier-sync/", "sessions/receive-webhooks/", "health/"])
def test_every_count_of_decisions_leads_to_just_that_many(tab, address):
    tab.goto(address)
    links = tab.locator(".wd a[href*='decisions/?']")
    counts = links.evaluate_all("links => links.map((link) => [link.href, link.textContent.trim()])")
    counts = [(link, int(text.split()[0].replace(",", ""))) for link, text in counts if text[0].isdigit()]
    assert counts
    for link, number in counts:
        tab.goto(link)
        expect_count(tab, number)


def test_the_other_figures_of_the_home_page_are_true(tab):
    tab.goto("")
    total, _, changes, questions = map(int, tab.locator(".wd-figures b").all_inner_texts())
    assert sum(map(int, tab.locator(".wd-chart span").all_inner_texts())) == total
    tab.goto("capabilities/")
    counts = tab.locator(".wd-tile", has=tab.get_by_role("link", name="carrier-sync")).locator("a.wd-standing")
    on_carriers = sum(int(count.split()[0]) for count in counts.all_inner_texts())
    pages = {"sessions/": (".wd-row", changes), "questions/": (".wd-questions > li", questions)}
    pages["decisions/carrier-sync/"] = (".wd-line", on_carriers)
    for address, (selector, number) in pages.items():
        tab.goto(address)
        expect(tab.locator(selector)).to_have_count(number)


def test_a_date_filter_mentions_what_has_no_date(tab):
    tab.goto("decisions/?from=2026-01-01")
    tab.get_by_role("link", name="2 decisions have no date").click()
    expect(tab.locator(".wd-cards h3")).to_have_text(["Keep labels in Redis", "Redispatch lost labels"])


def test_a_design_looks_as_it_does_on_github(tab):
    tab.goto("sessions/print-labels/")
    for words in ("Above everything.", "Above the first decision.", "It forgets."):
        expect(tab.get_by_text(words)).to_be_visible()
    expect(tab.locator(".wd-alert.wd-warning")).to_contain_text("Warning")
    expect(tab.get_by_role("img", name="done")).to_be_visible()
    expect(tab.get_by_role("link", name="#12")).to_have_attribute("href", "https://git.example/team/parcels/issues/12")
    expect(tab.get_by_role("link", name="https://example.com/figures")).to_be_visible()
    expect(tab.locator(".wd-card ol")).to_have_attribute("start", "7")
    colours = tab.locator(".wd-code, .wd-code span").evaluate_all("all => all.map((e) => getComputedStyle(e).color)")
    assert len(set(colours)) >= 4
    expect(tab.locator(".wd-drawing svg")).to_have_attribute("aria-label", "strict 22")
    tab.locator("sup a").click()
    expect(tab.locator(":target")).to_have_text("1 A note.")


@pytest.mark.parametrize("question", ["Which size of paper?", "What do we show on a route"])
def test_a_question_s_link_lands_on_the_question(phone, question):
    phone.goto("questions/")
    phone.locator(".wd-questions > li", has_text=question).locator("a.wd-aside").click()
    landing = phone.locator("li", has=phone.locator("> :target"))
    expect(landing).to_contain_text(question)
    expect(landing).to_be_in_viewport()


def test_a_capability_is_short_and_opens_on_demand(tab):
    tab.goto("decisions/padding/")
    assert tab.evaluate("document.documentElement.scrollHeight") < 3000
    line = tab.locator(".wd-line").first
    expect(line.get_by_text("café")).to_be_hidden()
    line.locator("summary").click()
    expect(line.get_by_text("café")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "landing", "title"),
    [
        ("decisions/padding/#long--plan-d450", "decisions/padding/page_\\d+/#long--plan-d450", "Filler 449"),
        ("decisions/padding/page_2/#long--plan-d99", "decisions/padding/#long--plan-d99", "Filler 98"),
        ("sessions/long/#plan-d450", "sessions/long/page_\\d+/#plan-d450", "Filler 449"),
    ],
)
def test_an_anchor_follows_its_decision(tab, base, address, landing, title):
    tab.goto(address)
    expect(tab).to_have_url(re.compile(f"^{base}{landing}$"))
    expect(tab.locator(":target")).to_contain_text(title)
    expect(tab.locator(":target")).to_be_in_viewport()


def test_a_phone_has_contents_whole_chain_titles_and_the_chart_s_numbers(phone):
    phone.goto("sessions/receive-webhooks/")
    phone.locator(".wd-toc summary").click()
    phone.locator(".wd-toc").get_by_role("link", name="Plan").click()
    expect(phone.locator("h2#plan")).to_be_in_viewport()
    phone.goto("decisions/notifications/")
    unfold_all(phone)
    title = phone.locator(".wd-chain").get_by_role("link", name=LONG_TITLE).bounding_box()
    assert title["x"] + title["width"] <= PHONE["width"]
    phone.goto("")
    for number in phone.locator(".wd-chart span").all():
        expect(number).to_be_visible()


def test_print_unfolds_and_leaves_the_controls_out(tab):
    tab.goto("decisions/carrier-sync/")
    tab.emulate_media(media="print")
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(tab.get_by_text("a silent gap is worse")).to_be_visible()
    expect(tab.locator(".wd-copy:visible, .wd-jumps:visible")).to_have_count(0)
    tab.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(tab.get_by_text("a silent gap is worse")).to_be_hidden()


def test_print_from_the_dark_scheme_has_the_light_one_s_code(tab):
    colours = []
    for scheme in ("light", "dark"):
        tab.emulate_media(media="screen", color_scheme=scheme)
        tab.goto("sessions/hostile/")
        tab.emulate_media(media="print")
        colours.append(tab.locator(".wd code").first.evaluate("code => getComputedStyle(code).backgroundColor"))
    expect(tab.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert [min(map(int, re.findall(r"\d+", colour))) > 230 for colour in colours] == [True, True]


def test_on_a_phone_a_table_keeps_numbers_whole_and_a_diagram_stays_legible(phone):
    phone.goto("sessions/print-labels/")
    expect(phone.locator(".wd-table a")).to_have_text(["#397"])
    assert phone.locator(".wd-table a").evaluate("link => link.getClientRects().length") == 1
    assert phone.locator(".wd-drawing svg").bounding_box()["width"] >= 1200
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(phone.locator(".wd")).not_to_contain_text("A note to self")


@pytest.mark.parametrize("slow_file", ["assets/whydocs/site.js", "decisions/filters.js"])
def test_a_shared_list_shows_no_other_decision_while_it_loads(tab, base, slow_file):
    held = []
    with tab.route(base + slow_file, lambda route: held.append(route)):
        tab.goto("decisions/?q=redis", wait_until="commit")
        expect(tab.locator(".wd-more")).to_be_attached()
        expect(tab.locator(".wd-card:visible, .wd-count span:visible")).to_have_count(0)
        while not held:
            tab.wait_for_timeout(10)
        held[0].continue_()
    expect(tab.locator(".wd-cards h3:visible")).to_have_text(["Keep labels in Redis"])


def test_a_record_has_its_image_and_its_chain(tab):
    tab.goto("sessions/docs/adr/0009-map/#adr-d1")
    expect(tab.locator("h1")).to_have_text("Draw the map")
    expect(tab.get_by_role("img", name="Map")).to_have_js_property("naturalWidth", 1)
    tab.locator(".wd-chain").get_by_role("link", name="Keep all data in Postgres").click()
    expect(tab.locator("h1")).to_have_text("Keep all data in Postgres Amended")
    expect(tab.locator(".wd-notice")).to_contain_text("Amended by: ADR 9: Draw the map")


def test_projects_have_a_page_a_filter_and_links_across(browser, base):
    several = base.replace("/why/", "/several/")
    with visiting(browser, several) as tab:
        tab.goto("projects/")
        tab.locator(".wd-tile").get_by_role("link", name="api").click()
        assert serious_violations(tab) == []
        tab.locator(".wd-figures a").first.click()
        expect(tab.get_by_label("Project")).to_have_value("api")
        expect(tab.locator(".wd-cards h3")).to_have_text(["Cache in api"])
        tab.locator(".wd-notice a").click()
        expect(tab).to_have_url(f"{several}sessions/web/add-cache/#plan-d1")
        tab.locator(".wd-related a").click()
        expect(tab).to_have_url(f"{several}sessions/api/add-cache/#plan-d1")


def test_markup_in_a_log_is_shown_as_text(tab):
    for address in ("sessions/hostile/", "decisions/?q=zebra", "decisions/notifications/"):
        tab.goto(address)
        unfold_all(tab)
        expect(tab.locator(".wd :is(h3, h4, summary)").get_by_text("Zebra Vec<Item>").first).to_be_visible()


def test_the_button_copies_the_supersedes_tag(tab):
    tab.goto("sessions/track-parcels/")
    button = tab.locator(".wd-card:has(#plan-d2) .wd-copy")
    button.press("Enter")
    expect(button).to_have_text("Copied supersedes tag")
    assert tab.evaluate("navigator.clipboard.readText()") == "`supersedes: track-parcels#plan/D2`"


def test_both_supersession_links_and_the_chain_lead_to_the_other_decision(tab, base):
    tab.goto("sessions/track-parcels/#plan-d1")
    tab.locator(".wd-card:has(:target) .wd-notice a").first.click()
    expect(tab.locator(":target")).to_contain_text("Receive scans by webhook only")
    tab.locator(".wd-card:has(:target) .wd-related a").click()
    expect(tab.locator(":target")).to_contain_text("Poll each carrier every five minutes")
    tab.goto("decisions/carrier-sync/")
    unfold_all(tab)
    tab.locator(".wd-chain .wd-holds a").first.click()
    expect(tab).to_have_url(f"{base}sessions/survive-carrier-outages/#plan-d1")


def test_content_reads_without_javascript(browser, base):
    with visiting(browser, base, java_script_enabled=False) as tab:
        tab.goto("decisions/")
        expect(tab.get_by_role("heading", name="Keep webhooks")).to_be_visible()
        expect(tab.locator(".wd-filters:visible, .wd-copy:visible, .wd-more:visible")).to_have_count(0)
        tab.get_by_role("link", name="Next").click()
        expect(tab).to_have_url(f"{base}decisions/page_2/")


def serious_violations(tab):
    violations = Axe().run(tab).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_kind_of_page_is_accessible_and_fits(browser, base, scheme, width):
    with visiting(browser, base, color_scheme=scheme, viewport={"width": width, "height": 800}) as tab:
        for address in KINDS:
            tab.goto(address)
            expect(tab.locator(".wd-waiting, .wd-diagram:not([data-failed])")).to_have_count(0)
            unfold_all(tab)
            colours = "slate" if scheme == "dark" else "default"
            expect(tab.locator("body")).to_have_attribute("data-md-color-scheme", colours)
            assert serious_violations(tab) == [], address
            assert tab.evaluate("document.documentElement.scrollWidth") <= width, address
