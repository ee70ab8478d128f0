"""What the pages, the feed and the files for agents say of a decision's standing."""

import json
import re
import zlib
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from built import NEW, OLD, card, copy_example, faults, in_order, mark_checked, page

from scratch import Scratch, phase
from whydocs.publish.pages.badges import BADGE_WORDS

ATOM = "{http://www.w3.org/2005/Atom}"
PLAIN = "**Cache on disk** — restarts lose too much"


@pytest.fixture
def two(project):
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.log("use-disk", phase("Plan", "2026-02-01", PLAIN))
    return project


def feed_of(project):
    project.run("site")
    return ElementTree.parse(project.root / "_site/feed.xml").getroot()


def test_every_page_agrees_with_the_export_on_every_standing(tmp_path):
    example = Scratch(copy_example(tmp_path / "example"))
    entries = {entry.find(f"{ATOM}link").get("href"): entry for entry in feed_of(example).findall(f"{ATOM}entry")}
    decisions = example.decisions().values()
    for decision in decisions:
        if decision["verification"] and decision["verification"]["verdict"] == "holds":
            decision["standing"] = "verified"
    assert {decision["standing"] for decision in decisions} >= set(BADGE_WORDS) - {"unclear"}
    rows = json.loads(zlib.decompress(b64decode(example.read("_site/decisions/filters.js").split('"')[1])))
    listed = {ref: standing for ref, _, standing, *_ in rows}
    for decision in decisions:
        words, reason = BADGE_WORDS[decision["standing"]], decision["standing_reason"]
        shown = card(example, decision["change"], decision["url"].partition("#")[2])
        assert words in shown and reason in shown, shown
        if decision["ref"] not in listed:
            assert listed[decision["twin"]] == decision["standing"]
            continue
        assert listed[decision["ref"]] == decision["standing"]
        if decision["routine"]:
            assert f"./{decision['url']}" not in entries
        else:
            assert entries[f"./{decision['url']}"].findtext(f"{ATOM}summary").startswith(f"{words}. {reason}")
        for name in decision["capabilities"]:
            entry = example.read(f"_site/llms/{name}.md").partition(f"- `{decision['ref']}`")[2]
            assert entry.splitlines()[1] == f"- {words}. {reason}"
            assert in_order(page(example, f"decisions/{name}").text, decision["title"], reason, words, decision["ref"])


def test_a_mark_shows_who_when_and_why(two):
    two.run("mark", "add-cache#D1", "--amended-by", "use-disk#D1", "--why", "Only <b>large</b> files", "--by", "<i>")
    two.run("site")
    day = two.decisions()["add-cache#plan/D1"]["marks"][0]["date"]
    signed = f"(<i>, {day}): Only <b>large</b> files"
    notice = f"Amended by: Cache on disk (use-disk, codex, 2026-02-01). Marked {signed}"
    assert in_order(card(two, "add-cache", "plan-d1"), notice, "one process serves all")
    assert "Amends Cache in memory" in card(two, "use-disk", "plan-d1")
    assert "<b>large" not in two.read("_site/llms/caching.md")


def test_an_untagged_successor_is_on_the_page_and_in_the_chain_of_what_it_changes(two):
    two.log("use-zip", phase("Plan", "2026-03-01", "**Compress it** `amends: use-disk#D1` — space"))
    two.run("mark", "add-cache#D1", "--superseded-by", "use-disk#D1", "--by", "me")
    two.run("site")
    holds = ("What holds", "Compress it", "Cache on disk Amended")
    chain = ("How it changed", "3 Compress it", "amends 2", "2 Cache on disk", "supersedes 1", "1 Cache in memory")
    assert in_order(page(two, "decisions/caching").text, *holds, *chain, "What does not hold", "Cache in memory")


def test_an_amended_decision_says_what_took_its_amendment_s_place(project):
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.log("limit", phase("Plan", "2026-02-01", "**Keep 100 entries** `amends: add-cache#D1` — b"))
    for title in ("Keep 500 entries", "Keep 900 entries"):  # the second build keeps what it can
        project.log("grow", phase("Plan", "2026-03-01", f"**{title}** `supersedes: limit#D1` — c"))
        project.run("site")
        notice = f"Amended by: Keep 100 entries Superseded (limit, codex, 2026-02-01). In its place now: {title}"
        assert notice in card(project, "add-cache", "plan-d1")
    project.run("mark", "grow#D1", "--retired", "--by", "me", "--why", "gone")
    project.run("site")
    assert "Nothing is recorded in its place." in card(project, "add-cache", "plan-d1")


def test_chains_and_their_steps_stand_in_the_order_of_time(project):
    links = {1: "", 2: "amends: c1", 3: "", 4: "amends: c1", 5: "amends: c4", 6: "", 7: "amends: c3", 8: "amends: c5"}
    for month, link in links.items():
        tag = f"`{link}#D1`" if link else ""
        project.log(f"c{month}", phase("Plan", f"2026-0{month}-01", f"**Step {month}** `architectural: caching` {tag}"))
    project.run("site")
    chains = re.findall(r'<figure class="wd-chain".*?</figure>', page(project, "decisions/caching").source, re.S)
    assert ["".join(re.findall(r"Step (\d)", chain)) for chain in chains] == ["85421", "73"]


def test_a_plan_only_proposes_until_a_task_is_done(two):
    two.log("use-disk", phase("Plan", "2026-02-01", NEW))
    two.write("openspec/changes/use-disk/tasks.md", "- [ ] a\n- [ ] b\n")
    two.run("site")
    assert in_order(card(two, "add-cache", "plan-d1"), "A change is proposed: Cache on disk", "Recorded")
    assert in_order(card(two, "use-disk", "plan-d1"), "Proposed", "Would supersede Cache in memory")
    assert "Planned 0 of 2 tasks done" in page(two, "sessions/use-disk").text
    assert "Latest reversals" not in page(two).text
    two.write("openspec/changes/use-disk/tasks.md", "- [x] a\n- [ ] b\n")
    two.run("site")
    assert "Holds now: Cache on disk" in card(two, "add-cache", "plan-d1")
    assert "In progress 1 of 2 tasks done" in page(two, "sessions").text


def test_an_abandoned_change_says_who_gave_it_up(two):
    two.run("mark", "use-disk", "--abandoned", "--why", "No budget", "--by", "me")
    two.run("site")
    assert in_order(page(two, "sessions/use-disk").text, "Abandoned (me, ", "No budget", "Rejected")


def test_a_retired_capability_is_not_called_proposed(project):
    delta = "openspec/changes/archive/2026-0{}/specs/faxing/spec.md"
    project.write(delta.format("1-06-add-fax"), "## ADDED Requirements\n### Requirement: Fax\nSends.\n")
    project.write(delta.format("2-06-drop-fax"), "## REMOVED Requirements\n### Requirement: Fax\n")
    project.log("archive/2026-01-06-add-fax", phase("Plan", "2026-01-05", "**Fax it** `architectural: faxing` — b"))
    project.run("site")
    for folder in ("", "capabilities", "decisions/faxing", "sessions/add-fax"):
        text = page(project, folder).text.lower()
        assert "retired" in text and "proposed" not in text, folder


def test_a_doubt_and_the_last_check_are_shown(two):
    two.log("use-disk", phase("Plan", "2026-02-01", "**Cache on disk** — this supersedes add-cache#plan/D1 for good"))
    mark_checked(two, "use-disk#plan/D1")
    two.run("site")
    assert in_order(card(two, "add-cache", "plan-d1"), "In doubt", "Cache on disk", "Never checked")
    day = two.decisions()["use-disk#plan/D1"]["checked_on"]
    assert f"Last checked against later decisions on {day}" in card(two, "use-disk", "plan-d1")
    assert in_order(
        page(two).text, "1 is in doubt", "1 checked against later ones (50%)", "1 decision was never checked"
    )


def test_a_check_says_when_a_later_decision_had_none(two):
    mark_checked(two, "add-cache#plan/D1")
    two.run("site")
    assert "Some later ones have not been checked yet" in card(two, "add-cache", "plan-d1")
    mark_checked(two, "use-disk#plan/D1")
    two.run("site")
    assert "Some later ones" not in card(two, "add-cache", "plan-d1")


def test_routine_decisions_stay_on_their_change_s_page(two):
    two.run("mark", "use-disk#D1", "--routine", "--by", "me")
    two.run("site")
    assert "Routine" in card(two, "use-disk", "plan-d1")
    assert "Cache on disk" in page(two, "decisions").text
    assert "Cache on disk" not in page(two).text + two.read("_site/feed.xml")


def updates(project):
    feed = feed_of(project)
    entry = next(entry for entry in feed.findall(f"{ATOM}entry") if "memory" in entry.findtext(f"{ATOM}title"))
    return entry.findtext(f"{ATOM}updated"), feed.findtext(f"{ATOM}updated")


def test_the_feed_s_time_moves_with_every_change_of_standing(two):
    two.write("openspec/changes/add-cache/tasks.md", "- [ ] a\n")
    steps = [
        lambda: two.write("openspec/changes/add-cache/tasks.md", "- [x] a\n"),
        lambda: two.log("same-day", phase("Plan", "2026-01-05", "**Small** `amends: add-cache#D1` — b")),
        lambda: two.run("mark", "add-cache#D1", "--retired", "--by", "me"),
        lambda: two.run("mark", "add-cache#D1", "--superseded-by", "use-disk#D1", "--by", "me"),
    ]
    before = updates(two)
    assert before[0] == "2026-01-05T00:00:00Z"
    for step in steps:
        step()
        after = updates(two)
        assert after[0] > before[0] and after[1] > before[1]
        before = after
    assert updates(two) == before


def test_an_old_decision_returns_to_the_feed_when_it_is_superseded(two):
    two.log("many", phase("Plan", "2026-01-20", *(f"**Step {number}** — b" for number in range(60))))
    assert "Cache in memory" not in [title.text for title in feed_of(two).iter(f"{ATOM}title")]
    two.log("use-disk", phase("Plan", "2026-02-01", NEW))
    assert "Superseded: Cache in memory" in [title.text for title in feed_of(two).iter(f"{ATOM}title")]


def test_llms_txt_leads_to_a_markdown_copy_of_each_capability(two):
    two.run("site", "--site-url", "https://docs.example/why")
    index = two.read("_site/llms.txt")
    assert index.startswith("# project\n\n> ")
    assert "- [caching](https://docs.example/why/llms/caching.md): 1 decision\n" in index and "storage" not in index
    link = "### [Cache in memory](https://docs.example/why/sessions/add-cache/#plan-d1)"
    assert in_order(two.read("_site/llms/caching.md"), "## Recorded", link, "never checked", "one process serves all")
    assert "/why/llms-other.md" in index and "Cache on disk" in two.read("_site/llms-other.md")


def test_inside_one_project_a_sibling_s_decision_is_named_but_not_linked(tmp_path):
    top = Scratch(tmp_path / "top")
    api, web = Scratch(top.root / "api"), Scratch(top.root / "web")
    api.write("openspec/specs/caching/spec.md", "# caching\n")
    api.log("add-cache", phase("Plan", "2026-01-05", OLD))
    web.log("use-cdn", phase("Plan", "2026-02-05", "**Use a CDN** `supersedes: api:add-cache#plan/D1` — near"))
    top.init_git()
    api.run("site")
    assert "Holds now: Use a CDN (web:use-cdn#plan/D1)" in card(api, "add-cache", "plan-d1")
    assert "Use a CDN" in page(api, "decisions/caching").text and faults(api.root / "_site") == []
