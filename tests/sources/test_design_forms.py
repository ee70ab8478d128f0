"""The less usual ways to write a design's decisions."""

import pytest

from whydocs import Alternative
from whydocs.sources.design.reader import read_design

DESIGN = "openspec/changes/add-cache/design.md"


def read(text, headings=()):
    return [found for record in read_design(text, "add-cache", headings).phases for found in record.decisions]


def titles(text, headings=()):
    return [found.title for found in read(text, headings)]


@pytest.mark.parametrize(
    "heading",
    [
        *("Resolved Decisions", "Decisions Made", "Finalized decisions before the build", "Caching decisions"),
        *("Design Choices", "Goals and Decisions", "🎯 Key decisions — round 2", "Decision", "Architecture Decision"),
        *("Decisiones de arquitectura", "Decisões técnicas", "Décisions", "Choix techniques", "Decisioni"),
        *("Architekturentscheidungen", "Beslissingen", "Decyzje", "Ключевые решения", "Các quyết định", "Kararlar"),
        *("关键决策", "三、设计决策与权衡", "技術選型", "決定事項", "設計判断", "주요 결정 사항", "Rumbo (Decisions)"),
    ],
)
def test_headings_over_decisions(heading):
    assert titles(f"# Design\n## Context\n### Now\n## {heading}\n### A\nb\n### C\n## Risks\n### Slow\n") == ["A", "C"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Open Decisions", "Later decisions (pending)", "Decisions to make", "Open Questions / Decisions"),
        "Decision tree",
        *("How the router makes decisions", "Decisions are logged", "Decisiones pendientes", "Offene Entscheidungen"),
        *("待决策", "决策流程", "开放问题（需要决策）"),
    ],
)
def test_headings_over_something_else(heading):
    assert titles(f"## Decisions\n### Key by path\n## {heading}\n### A\nb\n") == ["Key by path"]


def test_a_setting_adds_headings(project):
    project.write(DESIGN, "# Diseño\n\n## 2. Rumbo\n\n### Clave por ruta\nBarato.\n")
    assert (project.decisions(), project.codes()) == ({}, ["unread-design"])
    project.run("lint", "--strict")
    project.write("whydocs.toml", 'decision-headings = ["rumbo"]\n')
    assert ([found["title"] for found in project.decisions().values()], project.codes()) == (["Clave por ruta"], [])


def test_an_empty_template_gets_no_note():
    assert read_design("## Context\n<!-- why -->\n## Decisions\n<!-- what -->\n", "c").diagnostics == []


@pytest.mark.parametrize(
    "text",
    [
        "## Architecture Decision: Key by path\nCheap.\n## Architecture Decision: Expire hourly\nFresh.",
        "## Decisions\n| Decision | Why |\n|-|-|\n| Key by path | Cheap. |\n| **Expire hourly** | Fresh. |",
        "## Decisions\n| # | Decision |\n|-|-|\n| D1 | Key by path. Cheap. |\n| D2 | **Expire hourly.** Fresh. |",
        "## Decisions\nThe following decisions hold.\n\nKey by path. Cheap.\n\nExpire hourly. Fresh.",
        "## Decisions\nD1. Key by path. Cheap.\nD2. Expire hourly. Fresh.",
        "## Decisions\nDecision: Key by path. Cheap.\n\nDecision: Expire hourly. Fresh.",
        "## Decisions\n> [!NOTE]\n> **Key by path**\n> Cheap.\n\n> **Expire hourly** — Fresh.",
        "## Decisions\n### Storage\n#### Decision: Key by path\nCheap.\n#### Decision: Expire hourly\nFresh.",
        "## Decisions\n- **Key by path** — Cheap.\n- **Expire hourly** — Fresh.\n### Open questions\n- Why?",
        "## Decisions\n### Key by path\nCheap.\n### Expire hourly\nFresh.\n### Summary\n- Both.",
        "## Decisions\n### D1: Key by path\nCheap.\n### D2: Expire hourly\nFresh.\n### Data flow\nIn, out.",
        "## Decisions\n### Key by path\nCheap.\n## Later decisions\n- **Expire hourly** — Fresh.",
        "## Decisions\n### D1: Key by path\nCheap.\n## Update\n- **D2 — Expire hourly** — Fresh.\n- **D1: x** is slow",
        "## Decision summary\n- **Key by path** — Cheap.\n- **Expire hourly** — Fresh.",
        "# Design decisions\n## Context\nSlow.\n## Key by path\nCheap.\n## Expire hourly\nFresh.",
        "## 决策\n### 决策 1：Key by path\nCheap.\n### 决策二——Expire hourly\nFresh.",
        "## Decisiones\n- **Decisión**: Key by path. Cheap.\n- Decisión: Expire hourly. Fresh.",
        "##Decisions\n###\xa0D1:\xa0Key by path\nCheap.\n###D2: Expire hourly\nFresh.",
        "\x1b[1m## Decisions\x1b[0m\n### D1: Key by path\nCheap.\n\x1b[1;32m### D2: Expire hourly\x1b[m\nFresh.",
        "## Decisions\n1.**Key by path** — Cheap.\n2.\xa0**Expire hourly** — Fresh.",
        "## 决策\n- Key by path——Cheap.\n- Expire hourly。Fresh.",
    ],
)
def test_two_decisions_in_another_form(text):
    found = [(each.title, each.rationale) for each in read(f"{text}\n")]
    assert found == [("Key by path", "Cheap."), ("Expire hourly", "Fresh.")]


@pytest.mark.parametrize(
    "text",
    [
        "A.\n\nThis is the point.\n\nC.",
        "A.\n\nAlternative considered: point.\n\nC.",
        "A.\n\nA queue would miss the point.\n\nC.",
        "A.\n\nFor example:\n- point\n- more\n\nC.",
        "D1. A.\n\n- point\n\nD2. C.",
        "Decision: A\n\nRationale:\n- point\n- more\n\nDecision: C",
        "- Decision: A\n- Evidence: point\n- Decision: C\n- Evidence: more",
        "**A**\n\n**理由**：point\n\n**C**",
        "**Decision**: A\n\n**Benefits**: point\n\n**Decision**: C",
        "### A\n### Option B: point\n### C",
        "### A\n### Alternativas consideradas\npoint\n### C",
        "| Decision | Why |\n|-|-|\n| A | b |\n| | point |\n| C | d |",
        "| Option | Decision |\n|-|-|\n| A | Chosen |\n| point | Rejected |\n| C | ✅ |",
    ],
)
def test_what_explains_a_decision_is_none_itself(text):
    first, second = read(f"## Decisions\n\n{text}\n")
    assert (first.title, second.title) == ("A", "C")
    assert "point" in first.rationale


def test_all_under_a_singular_heading_is_one_decision():
    text = "## Decision\nKey by path. It is cheap.\n\nPaths are short:\n- a\n## Rationale\nNo clash.\n## Risks\nSlow."
    (found,) = read(text)
    assert found.title == "Key by path"
    assert found.rationale == "It is cheap.\n\nPaths are short:\n- a\n## Rationale\nNo clash."


def test_a_row_joins_topic_and_choice_and_keeps_every_cell():
    header = "| ID | Topic | Choice | Rejected | Why | Owner |\n|-|-|-|-|-|-|"
    table = f"{header}\n| G1 | Key | Path. It is short. | URL: long | Cheap | Ana |"
    (found,) = read(f"## Decisions\n{table}\n")
    assert (found.label, found.line, found.title) == ("G1", 4, "Key: Path")
    assert found.rationale == "It is short.\n\nCheap\n\n**Rejected**: URL: long\n\n**Owner**: Ana"
    assert found.alternatives == (Alternative("URL", "long"),)


@pytest.mark.parametrize(
    "text",
    [
        "## Decisions\nNone.",
        "## Decisions\nNo new decisions were needed; this follows the old design.",
        "## Decisions\nSee proposal.md.",
        "## Decisions\n| File | Change |\n|-|-|\n| a.py | new |",
        "## Storage\n- **D1 database**: one table\n- **D2 diagrams**: drawn",
    ],
)
def test_a_design_without_decisions_gets_a_note(text):
    document = read_design(text, "c")
    assert (document.phases, [found.code for found in document.diagnostics]) == ([], ["unread-design"])


@pytest.mark.parametrize("title", ["No open sockets at rest", "All paths are resolved early", "Nothing in it is kept"])
def test_a_decision_may_open_like_an_empty_section(title):
    assert titles(f"## Resolved Decisions\n- {title}\n") == titles(f"## Decisions\n{title}.\n") == [title]


def test_items_that_cite_decisions_are_none():
    text = "## Decisions\n### D1: A\n### D2: C\n### Order\n- **D1**: first\n- **D2**: then\n"
    assert titles(text) == ["A", "C", "Order"]


def test_an_overview_is_not_counted_twice():
    table = "| # | Decision |\n|-|-|\n| D1 | A |\n| D2 | C |\n"
    assert titles(f"## Decisions\n{table}### D1: A\nb\n## Summary of decisions\n{table}") == ["C", "A"]


@pytest.mark.parametrize(
    ("headings", "labels"),
    [
        (["D1: A", "D2: C"], ["", ""]),
        (["D1：A", "D2——C"], ["", ""]),
        (["2. A", "2a. C"], ["", "2a"]),
        (["D1.1 A", "D1.2: C"], ["D1.1", "D1.2"]),
        (["G1 — A", "G2 — C"], ["G1", "G2"]),
        (["Decision A: A", "ADR-004: C"], ["A", "ADR-004"]),
        (["4.1 A", "4.2 C"], ["4.1", "4.2"]),
        (["决策 3：A", "决策 4：C"], ["3", "4"]),
    ],
)
def test_a_label_leaves_the_title_and_is_kept_if_it_is_more_than_the_number(headings, labels):
    found = read("## Decisions\n" + "".join(f"### {heading}\n" for heading in headings))
    assert [(each.title, each.label) for each in found] == list(zip("AC", labels, strict=True))


@pytest.mark.parametrize("title", ["D3.js draws the charts", "2.0 stays compatible", "S3: one bucket", "A cache"])
def test_what_only_looks_like_a_label_stays(title):
    assert titles(f"## Decisions\n### {title}\n### Other\n") == [title, "Other"]


def test_a_label_can_be_cited(project):
    project.write(DESIGN, "## Decisions\n### 2. A\n### 2a. C\n### 3. E `supersedes: add-cache#design/2a`\n")
    by_title = {found["title"]: found for found in project.decisions().values()}
    assert by_title["E"]["supersedes"] == [by_title["C"]["ref"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Alternative considered**: A queue. Rejected because it is slow.", [("A queue", "it is slow.")]),
        ("**Rejected: one file each.** Too many files.", [("one file each", "Too many files.")]),
        ("It is cheap. Alternative: a queue — too slow.", [("a queue", "too slow.")]),
        ("**Alternative**: A queue\n**Rejected**: too slow\n**Impact**: none", [("A queue", "too slow")]),
        ("Alternatives: (a) disk: slow; (b) Redis: a server", [("disk", "slow;"), ("Redis", "a server")]),
        (
            "**Alternatives:**\n- **Disk**: slow\n- Redis\n  - Rejected: a server",
            [("Disk", "slow"), ("Redis", "a server")],
        ),
        ("#### Alternatives considered\n1. Disk was rejected as slow\n#### Notes\n- no", [("Disk", "as slow")]),
        (
            "| Option | Cost | Verdict |\n|-|-|-|\n| Disk | slow | Rejected |\n| RAM | low | Chosen |",
            [("Disk", "slow")],
        ),
        ("**Why not Redis?** It needs a server.", [("Redis", "It needs a server.")]),
        ("**替代方案**：磁盘 → 太慢", [("磁盘", "太慢")]),
        ("**Alternatives considered**: None.", []),
        ("Unsigned requests are rejected: they get 401.", []),
        ("```\nAlternative: in a fence\n```", []),
    ],
)
def test_rejected_alternatives(text, expected):
    first, _ = read(f"## Decisions\n### D1: In memory\n{text}\n### D2: Other\n")
    assert [(found.alternative, found.reason) for found in first.alternatives] == expected
    assert first.rationale == text


def test_a_lone_decision_has_the_alternatives_of_its_design():
    (found,) = read("## Decision\nKey by path.\n## Alternatives\n- URL: too long\n")
    assert found.alternatives == (Alternative("URL", "too long"),)
