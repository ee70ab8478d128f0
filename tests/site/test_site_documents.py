"""A change's page shows its proposal and its design whole, and an ADR's page its record."""

import base64
import random
import re

import pytest
from built import OLD, card, faults, in_order, mkdocs_build, page

from scratch import phase

CHANGE = "openspec/changes/add-cache"
PNG = b"\x89PNG\r\n\x1a\n"
TOKEN = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz1Ac"
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


@pytest.mark.parametrize(
    "decisions",
    [
        "### D1: Key by path\nzqa\n\n#### Why\nzqb\n\n### D2: Expire daily\nzqc",
        "1. **Key by path** — zqa\n   - zqb\n2. **Expire daily**: zqc",
        "**Key by path**: zqa\n\n- zqb\n\n**Expire daily.** zqc",
        "- Key by path, zqa zqb\n- Expire daily, zqc",
        "| Decision | Rationale | Owner |\n|---|---|---|\n| Key by path | zqa | zqb |\n| Expire daily | zqc | - |",
    ],
)
def test_each_word_of_a_design_is_shown_once_and_each_decision_has_its_card(project, decisions):
    text = f"---\ncolour: zqfront\n---\n# On zqtitle\n\nzqtop\n\n## Decisions\n\n{decisions}\n\n## Risks\nzqend\n"
    project.write(f"{CHANGE}/design.md", text)
    project.run("site")
    shown = page(project, "sessions/add-cache")
    read_out = re.sub(r'<h4 [^>]*"wd-unseen">.*?</h4>', "", shown.source)
    assert re.findall(r"zq\w+", read_out) == ["zqtitle", "zqfront", "zqtop", "zqa", "zqb", "zqc", "zqend"]
    assert {"design", "design--1", "design-d1", "design-d2"} <= set(shown.ids)
    first, second = card(project, "add-cache", "design-d1"), card(project, "add-cache", "design-d2")
    assert "Key by path" in first and "Expire daily" not in first and "zqend" not in second


def test_a_design_without_decisions_and_a_long_proposal_are_shown_whole(project):
    project.write(f"{CHANGE}/design.md", "## Context\nOnly the wombat.\n")
    why = "A paragraph. " * 600
    project.write(
        f"{CHANGE}/proposal.md", f"## Why\n{why}\n\n```\nfenced\n```\n\n| a |\n|-|\n| cell |\n\n## Impact\nLast"
    )
    project.log(
        "other", phase("Design", "2026-01-05", "**A** — [d](../add-cache/design.md) [p](../add-cache/proposal.md)")
    )
    project.run("site")
    assert in_order(page(project, "sessions/add-cache").text, "Proposal", "fenced", "cell", "Last", "Only the wombat")
    links = set(page(project, "sessions/other").links)
    assert {"../../sessions/add-cache/#design", "../../sessions/add-cache/#proposal--text"} <= links
    assert faults(project.root / "_site") == []


def test_an_author_s_label_is_shown(project):
    project.write(f"{CHANGE}/design.md", "## Decisions\n### G1: Key by path\na\n### G2: Expire daily\nb\n")
    project.run("site")
    assert "G2: Expire daily" in card(project, "add-cache", "design-d2")
    assert "G2 Expire daily" in page(project, "decisions").text


def test_links_to_headings_and_footnotes_land(project):
    body = "[a](#d1-key-by-path) [b](#risks-1) [c](#nowhere)[^n]\n\n### Risks\nx\n\n## Risks\n\n[^n]: In the design."
    project.write(f"{CHANGE}/design.md", f"## Decisions\n### D1: Key by path\n{body}\n")
    log = phase("Plan", "2026-01-05", f"{OLD}[^n]") + "\n### Context\n[^n]: In the log.\n\n### Next Steps\n7. Seventh\n"
    project.log("add-cache", log)
    project.run("site")
    shown = page(project, "sessions/add-cache")
    anchors = [link.partition("#")[2] for link in shown.links if link.startswith("../../sessions/add-cache/#")]
    assert anchors == [
        "design--h-d1-key-by-path",
        "design--h-risks-1",
        "design",
        "design--note-1",
        "session-log--note-1",
    ]
    assert "[^n]" not in shown.text and '<ol start="7">' in shown.source
    assert faults(project.root / "_site") == []


def test_only_the_project_s_own_published_images_are_shown(project, tmp_path):
    (tmp_path / "outside.png").write_bytes(PNG + b"outside")
    project.write("whydocs.toml", 'exclude = ["hush"]\n')
    project.log("hush", phase("Plan", "2026-01-05", OLD))
    project.write("openspec/changes/hush/plan.png", PNG + b"hush")
    project.write(".env", "private")
    project.write(f"{CHANGE}/a map.png", PNG)
    project.write("docs/flow.svg", SVG)
    (project.root / CHANGE / "out.png").symlink_to(tmp_path / "outside.png")
    (project.root / CHANGE / "env.png").symlink_to(project.root / ".env")
    sources = ["a%20map.png?raw=true", "/docs/flow.svg", "out.png", "env.png", "/.env", "../hush/plan.png"]
    sources += ["../../../../outside.png", "gone.png", "a%00.png", "x" * 300 + ".png"]
    project.write(f"{CHANGE}/proposal.md", " ".join(f"![alt]({source})" for source in sources))
    project.run("site")
    copied, embedded = [found["src"] for tag, found in page(project, "sessions/add-cache").tags if tag == "img"]
    (image,) = (project.root / "_site/assets/whydocs/images").iterdir()
    assert copied == f"../../assets/whydocs/images/{image.name}" and image.read_bytes() == PNG
    assert embedded.startswith("data:image/svg+xml;base64,")

    project.write("docs/flow.svg", SVG + " ")
    project.write(f"{CHANGE}/gone.png", PNG)
    project.run("site")
    now = [found["src"] for tag, found in page(project, "sessions/add-cache").tags if tag == "img"]
    assert len(now) == 3 and embedded not in now


def test_a_mermaid_script_that_is_missing_is_named(project):
    project.write("whydocs.toml", 'mermaid-script = "vendor/mermaid.min.js"\n')
    assert "vendor/mermaid.min.js: the 'mermaid-script' setting" in project.run("site", code=2).stderr


def test_a_change_leads_to_the_records_in_its_folder(project):
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.run("site")
    record = "---\nstatus: accepted\nconsulted: ops\n---\n# Key by path\n\n## Decision Outcome\n\nDo it.\n"
    project.write(f"{CHANGE}/adr/0001-key.md", record)
    project.run("site")
    assert "Its decision records: Key by path" in page(project, "sessions/add-cache").text
    assert "consulted: ops" in re.sub("<.*?>", "", page(project, "sessions/add-cache/adr/0001-key").source)


def test_a_huge_design_keeps_its_anchors(project):
    decisions = "".join(f"### D{number}: Step\n{'word ' * 400}\n\n" for number in range(1, 251))
    project.write(f"{CHANGE}/design.md", f"## Decisions\n{decisions}## Open Questions\n- Is it too long?\n")
    project.run("site")
    assert "Is it too long?" not in page(project, "sessions/add-cache").text
    assert faults(project.root / "_site") == []


def test_an_episode_without_a_title_gets_one_and_readable_times(project):
    times = "started_at: 2026-02-01T23:05:00+01:00\nclosed_at: 2026-02-02T00:10:00+01:00"
    facts = f"schema: session/v1\nkind: session\nsession_id: s-1\n{times}\noutcome: closed"
    project.write("openspec/sessions/s.md", f"---\n{facts}\n---\n# Decisions\n1. {OLD}\n")
    project.run("site")
    title = "Episode of 1 February 2026, 23:05 UTC+01:00: Cache in memory"
    assert title in page(project, "sessions").text
    assert in_order(page(project, "sessions/s-1").text, title, "to 2 February 2026, 00:10 UTC+01:00")


def test_a_gap_that_departs_from_the_template_is_listed(project):
    gaps = "- No way to replay a scan\n- **tooling**: no mock (skill: validate, severity: high)\n"
    project.log("add-cache", phase("Plan", "2026-01-05", OLD) + f"\n### Capability Gaps Observed\n{gaps}")
    project.run("site")
    assert in_order(page(project, "gaps").text, "High no mock", "Unrated No way to replay a scan")


def test_the_health_page_gives_each_finding_s_own_fix(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**A** `supersedes: nothing#D1` — b"))
    project.write(f"{CHANGE}/design.md", "## Context\nNo decision here.\n")
    project.run("site")
    text = page(project, "health").text
    assert in_order(text, "unknown-reference", "Fix: Copy the reference", "unread-design", "Fix: Write each as")
    assert "sanitize" not in text


def test_a_secret_in_an_svg_is_not_published(project):
    picture = base64.encodebytes(random.Random(1).randbytes(600))
    svg = b'<svg><image href="data:image/png;base64,%b"/><text>caf\xe9 %b</text></svg>'
    project.write(f"{CHANGE}/a.svg", svg % (picture, TOKEN.encode()))
    project.write(f"{CHANGE}/wide.svg", f"<svg><text>{TOKEN}</text></svg>".encode("utf-16"))
    project.write(f"{CHANGE}/proposal.md", "![a](a.svg) ![wide](wide.svg)")
    project.run("site")
    tags = page(project, "sessions/add-cache").tags
    (source,) = [found["src"] for tag, found in tags if tag == "img"]
    published = base64.b64decode(source.partition(",")[2])
    assert published == svg % (picture, b"[REDACTED:github-token]")


def test_a_secret_in_an_svg_fails_strict_mode_also_when_its_page_is_kept(project):
    project.write(f"{CHANGE}/a.svg", f'<svg><image href="data:image/png;base64,AAAA\nAAAA"/>\n{TOKEN}</svg>')
    project.write(f"{CHANGE}/proposal.md", "![a](a.svg)")
    finding = f"{CHANGE}/a.svg:3: warning secret: "
    assert finding in project.run("site", "--strict", code=1).stderr
    assert not (project.root / "_site").exists()
    for _ in range(2):
        assert finding in project.run("lint", "--strict", code=1).stdout
        assert finding in project.run("site").stderr
        health = project.read("_site/health/index.html")
        assert "a.svg:3" in health and TOKEN not in health
    said = project.run("site", "--strict", code=1).stderr
    assert finding in said and TOKEN not in said
    project.write("docs/index.md", "# Manual\n")
    project.write("mkdocs.yml", "site_name: Ours\nplugins: [whydocs]\n")
    assert finding in mkdocs_build(project, "--strict", code=1).stderr


def test_a_link_lands_on_the_heading_of_another_file(project):
    design = "## Decisions\n### D1: Queue `architectural: caching`\n[own](#d1-queue)\n\n"
    project.write(f"{CHANGE}/design.md", f"{design}## Notes\n### Rollback\nUndo it.\n")
    project.write("docs/adr/0001-a.md", "# 1. A\n\n## Status\n\nAccepted\n\n## Decision\n\nYes.\n")
    links = ("design.md#rollback", "design.md#d1-queue", "design.md#gone")
    links = (*(f"../add-cache/{link}" for link in links), "/docs/adr/0001-a.md#decision")
    proposal = " ".join(f"[x]({link})" for link in links)
    project.write("openspec/changes/other/proposal.md", proposal)
    project.run("site")
    decision = "design--h-d1-queue-architectural-caching"
    found = [link for link in page(project, "sessions/other").links if "/#" in link]
    anchors = [link.partition("#")[2] for link in found]
    assert anchors[:3] == ["design--h-rollback", decision, "design"]
    assert anchors[3].endswith("--h-decision")
    assert f"../../sessions/add-cache/#{decision}" in page(project, "sessions/add-cache").links
    assert faults(project.root / "_site") == []


def test_a_chain_names_records_by_their_own_numbers(project):
    record = "# {}. Networks\n\n## Status\n\nAccepted\n\n{}\n\n## Decision\n\nYes.\n"
    project.write("docs/adr/0003-a.md", record.format(3, ""))
    project.write("docs/adr/0033-b.md", record.format(33, "Amends [3. Networks](0003-a.md)"))
    project.run("site")
    chain = page(project, "sessions/docs/adr/0003-a").text
    assert "ADR 33: Networks Recorded amends ADR 3 " in chain and "2 ADR 33" not in chain
    assert "amends ADR 3: Networks" in page(project).text
