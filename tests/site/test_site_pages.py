"""What the pages say."""

import json
import re
from xml.etree import ElementTree

import jsonschema
import pytest
from built import HOSTILE, NEW, OLD, Page, assert_inert, copy_example, faults, in_order, page
from markdown_it import MarkdownIt

from scratch import Scratch, phase

ATOM = "{http://www.w3.org/2005/Atom}"


@pytest.fixture
def example(tmp_path):
    scratch = Scratch(copy_example(tmp_path / "example"))
    scratch.run("site", "--strict", "--site-url", "https://docs.example/why")
    return scratch


def test_every_kind_of_page_has_its_content(example):
    assert faults(example.root / "_site") == []
    expected = {
        "": ["carrier-sync", "Key decisions", "What changed lately", "Latest reversals", "3 superseded", "by week"],
        "sessions": ["June 2026", "Episode, closed", "estimate-arrival", "One carrier dropped", "Rejected ADR 2"],
        "sessions/receive-webhooks": [
            *("Archived 2026-03-13", "Polling has reached", "Design", "Acknowledge first", "Load test", "18,000"),
        ],
        "sessions/s-20260618140500-3f2a": [
            *("Try the estimates", "closed", "18 June 2026, 14:05 to 16:40 UTC", "main", "estimate-arrival"),
            *("9c41d07", "routes.py", "Replayed"),
        ],
        "sessions/estimate-arrival": ["Worked on in Try the estimates"],
        "decisions/carrier-sync": [
            *("Brings scans in", "What holds", "Keep webhooks", "two of them cannot", "a silent gap is worse"),
            *("Acknowledge first", "inferred", "How it changed", "Poll each carrier", "Holds now: Keep webhooks"),
        ],
        "decisions/arrival-estimates": ["Predicts the day", "Proposed", "Show a range of days"],
        "decisions": ["twins are listed once", "Name the table"],
        "questions": ["3 questions", "Work in progress", "What do we show", "archived", "How long does each"],
        "gaps": ["High", "no test double", "validate-feature", "Medium", "could not see"],
        "merges": ["June 2026", "Session: 09:30"],
        "merges/2026-06-05": ["drop-poller closed"],
        "health": ["No findings"],
    }
    for folder, parts in expected.items():
        assert in_order(page(example, folder).text, *parts), folder
    assert "time zone with each scan" not in page(example, "questions").text
    chain = re.search(r"<figure.*?</figure>", page(example, "decisions/carrier-sync").source, re.S)[0]
    assert re.findall(r'href="../../sessions/([^"]+)"', chain) == [
        "survive-carrier-outages/#plan-d1",
        "receive-webhooks/#plan-d1",
        "track-parcels/#plan-d1",
    ]


def test_feed_and_json(example):
    data = json.loads(example.read("_site/decisions.json"))
    assert data == example.export()
    jsonschema.validate(data, json.loads(example.run("export", "--schema").stdout))
    entries = ElementTree.parse(example.root / "_site/feed.xml").findall(f"{ATOM}entry")
    assert len({entry.findtext(f"{ATOM}id") for entry in entries}) == len(entries) > 15
    old = next(entry for entry in entries if "Poll each" in entry.findtext(f"{ATOM}title"))
    assert old.findtext(f"{ATOM}title").startswith("Superseded: ")
    assert [link.get("href") for link in old.findall(f"{ATOM}link")] == [
        "https://docs.example/why/sessions/track-parcels/#plan-d1",
        "https://docs.example/why/sessions/survive-carrier-outages/#plan-d1",
    ]


def test_log_text_stays_text(project):
    project.write("private.txt", "PRIVATE-CONTENT")
    project.write("whydocs.toml", 'site-name = "<img src=x onerror=alert(0)>"\n')
    project.log("hostile", HOSTILE)
    project.log("it's <b onclick=a> & {{ 7 * 191 }} #1 100%", phase("Plan", "2026-01-06", OLD))
    project.write("docs/merge-logs/2026-01-05.md", "# <img src=x>\n\n## <script>alert(1)</script>\n")
    project.run("site")
    assert_inert(project.root / "_site")
    assert faults(project.root / "_site") == []
    text = page(project, "sessions/hostile").text
    assert all(part in text for part in ("Vec<Item>", "{{ 7 * 191 }}", "{% raise %}", '--8<-- "private.txt"'))
    titles = ElementTree.parse(project.root / "_site/feed.xml").iter(f"{ATOM}title")
    assert "<svg onload=alert(4)>" in [title.text for title in titles]
    assert "<" not in project.read("_site/decisions.json") + project.read("_site/decisions/filters.js")


EVIL = "<x-evil a='b'>&amp;\""


@pytest.mark.parametrize("text", [EVIL, f"\\{EVIL}"])
def test_names_and_facts_stay_text_on_every_page_and_in_every_file(project, text):
    project.write("whydocs.toml", f"site-name = {json.dumps(EVIL)}\nrepo-branch = {json.dumps(EVIL)}\n")
    project.write("whydocs.toml", project.read("whydocs.toml") + 'repo-url = "https://git.example/r"\n')
    sections = f"\n### Alternatives Considered\n- {text}: no\n\n### Open Questions\n- {text}?\n\n"
    sections += f"### Capability Gaps Observed\n- **{text}**: {text} (skill: {text}, severity: {EVIL})\n\n"
    sections += f"### Relevant Files\n- `{EVIL}` — {text}\n"
    decisions = (f"**{text}** `architectural: caching` — {text} {'word ' * 100}", "`architectural: caching`")
    project.log(EVIL, phase(text, "2026-01-05", *decisions) + sections)
    project.write(EVIL, "")
    design = f"# {text} a\n\n## {text}\n\n## Decisions\n| Decision | Why |\n|-|-|\n| {text} b | {text} |\n"
    project.write(f"openspec/changes/{EVIL}/design.md", f"---\na: {EVIL}\n---\n{design}")
    project.write(f"openspec/changes/{EVIL}/proposal.md", f"# {text} c\n\n## Why\n{text}\n")
    project.write("openspec/specs/caching/spec.md", f"## Purpose\n{text}\n")
    project.write("docs/adr/0001-a.md", f"# 1. {text}\n\n## Status\n\n{text}\n\n## Decision\n\n{text}\n")
    tagged = next(ref for ref, decision in project.decisions().items() if "caching" in decision["capabilities"])
    project.run("mark", tagged, "--amended-by", "ADR-1", "--why", EVIL, "--by", EVIL)
    project.run("site", "--site-url", "https://docs.example/a&b")
    site = project.root / "_site"
    for file in (*site.rglob("*.html"), *site.rglob("*.md"), site / "llms.txt", site / "feed.xml"):
        content = file.read_text(encoding="utf-8")
        if file.suffix in (".md", ".txt"):
            content = MarkdownIt().render(content)
        assert "<x-evil" not in content, file
    assert ElementTree.parse(site / "feed.xml").findtext(f"{ATOM}title") == f"Decisions of {EVIL}"
    assert faults(site) == []


def test_an_excluded_change_is_nowhere(project):
    project.write("whydocs.toml", 'exclude = ["hush-*", "hush-later-*"]\n')
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.write("openspec/changes/hush-merger/specs/takeover/spec.md", "## Purpose\nTakeover plans\n")
    hidden = phase("Plan", "2026-02-01", NEW, "**Takeover** `architectural: takeovr` — takeover")
    project.log("hush-merger", hidden + "\n### Open Questions\n- takeover?\n")
    facts = "schema: session/v1\nkind: session\nsession_id: s-1\nstarted_at: 2026-02-01\nclosed_at: 2026-02-01\n"
    path = "openspec/changes/hush-merger/session-log.md"
    facts += f"outcome: closed\nbranch: feat/hush-merger\nchanged_files: [{path}, kept.py]\n"
    project.write(
        "openspec/sessions/s.md", f"---\n{facts}---\n# What Happened\n- `{path}`\n- Plan hush-merger\n- kept\n"
    )
    project.run("site")
    project.run("decisions")
    assert in_order(page(project, "sessions/s-1").text, "kept.py", "What Happened", "kept")
    files = [file for folder in ("_site", "docs") for file in (project.root / folder).rglob("*") if file.is_file()]
    assert not [file for file in files if re.search(rb"(?i)hush|takeov|Cache on disk", file.read_bytes())]
    assert "Superseded. A later decision replaces it." in page(project, "sessions/add-cache").text


def test_links_lead_somewhere_real_or_become_text(repository):
    repository.git("remote", "add", "origin", "https://someone:hunter2@git.example/team/repo.git")
    repository.write("src/cache.py", "")
    repository.log("other", phase("Plan", "2026-01-05", OLD))
    links = "[a](../../../src/cache.py#L3) [b](gone.md) [c](../other/session-log.md) [d](/../../etc/passwd) [e][ref]"
    files = "\n### Relevant Files\n- `src/cache.py` — here\n- `src/gone.py` — not\n\n[ref]: https://example.com/e\n"
    repository.log("add-cache", phase("Plan", "2026-01-05", f"**Links** — {links}") + files)
    repository.archive("add-cache", "2026-01-09")
    repository.run("site")
    shown = page(repository, "sessions/add-cache")
    blob = "https://git.example/team/repo/blob/HEAD"
    log = f"{blob}/openspec/changes/archive/2026-01-09-add-cache/session-log.md?plain=1"
    written = [link for link in shown.links if "/issues/new" not in link]
    assert [link for link in written if "example" in link or "other" in link] == [
        f"{log}#L1",
        f"{blob}/src/cache.py#L3",
        "../../sessions/other/",
        "https://example.com/e",
        f"{log}#L6",
        f"{blob}/src/cache.py",
    ]
    assert "a b c d e" in shown.text and "hunter2" not in shown.source


def test_a_decision_in_both_log_and_design_is_listed_once(project):
    project.write("openspec/changes/add-cache/specs/storage/spec.md", "")
    project.write("openspec/changes/add-cache/design.md", "## Decisions\n### D1: Cache in memory\nOne process.\n")
    project.log("add-cache", phase("Plan", "2026-01-05", "**Cache in memory** — one process serves all"))
    project.run("site")
    assert page(project, "decisions").source.count('class="wd-card"') == 1
    assert in_order(page(project, "decisions/storage").text, "What holds, inferred", "Also in the design")
    assert {"design-d1", "plan-d1"} <= set(page(project, "sessions/add-cache").ids)


def test_huge_inputs_are_paginated_and_keep_their_addresses(project):
    words = "é word " * 60
    chain = [f"**Step {n}** `architectural: caching` `supersedes: big#plan/D{n}` — {words}" for n in range(1, 900)]
    project.log("big", phase("Plan", "2026-01-05", OLD, *chain))
    project.run("site", "--strict")
    site = project.root / "_site"
    assert max(file.stat().st_size for file in site.rglob("*.html")) < 500_000
    assert faults(site) == []
    assert "plan-d900" in page(project, "sessions/big").ids
    assert sum("Step 899 " in Page(file).text for file in site.glob("sessions/big/page_*/index.html")) > 0
    listed = [site / "decisions/index.html", *site.glob("decisions/page_*/index.html")]
    assert sum(Page(file).source.count('class="wd-card"') for file in listed) == 900


def test_a_project_with_nothing_yet_gets_a_site_and_advice(project):
    assert "No session logs yet" in project.run("site").stderr
    assert faults(project.root / "_site") == []
    assert "No decisions yet" in page(project).text


def test_templates_can_be_overridden(project):
    project.write("whydocs.toml", 'templates = "ours"\n')
    project.write("ours/site/health.html", "<h1>Our health: {{ counts.warning or 0 }}</h1>")
    project.run("site")
    assert "Our health: 0" in page(project, "health").text
    project.write("ours/site/health.html", "<h1>\n{% if %}")
    assert re.search(r"ours/site/health.html:2: Expected an expression", project.run("site", code=2).stderr)
    project.write("ours/site/health.html", "<h1>\n\n{{ nothing.here }}")
    assert "ours/site/health.html:3: 'nothing' is undefined" in project.run("site", code=2).stderr
    assert "Our health: 0" in page(project, "health").text


def test_an_escape_for_what_no_file_can_hold_is_replaced(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**A&#x000000;B&#x00D800;C** `architectural: caching` — d"))
    project.run("site")
    project.run("decisions")
    assert "A\ufffdB\ufffdC" in page(project, "sessions/add-cache").text
    assert "A\ufffdB\ufffdC" in project.read("docs/decisions/caching.md")
