"""The forms in which people type a log."""

import pytest

from scratch import phase
from whydocs import Alternative, CapabilityGap, FileRef, TradeOff
from whydocs.sources.log.reader import read_session_log

TAG = "`architectural: caching`"
ITEM = f"**Cache in memory** {TAG} — one process serves all"
CLEAN = phase("Plan", "2026-01-05", ITEM)
HEADING = "## Phase: Plan (2026-01-05)"

SAME_AS_CLEAN = [
    ("\n", "\r\n"),
    ("\n", "\r"),
    ("\n", "  \n"),
    (" ", "\xa0", 1),
    (HEADING, f"\ufeff{HEADING}"),
    (HEADING, f"# Session Log\n\n\ufeff{HEADING}"),
    (HEADING, f"---\nauthor: x\n---\n{HEADING}"),
    *((HEADING, f"## {text}") for text in ("Phase Plan 2026-01-05", "Plan — 2026-01-05 (codex)", "2026-01-05 — Plan")),
    *((HEADING, f"## {text}") for text in ("Phase: Plan (2026-01-05) — Round 1", "Phase: Plan （2026/1/5）")),
    *(
        (HEADING, f"## {text}")
        for text in ("Phase: Plan (2026-01-05 — 2026-01-07, late)", "📋 Phase: Plan (2026-01-05)")
    ),
    (HEADING, "##Phase: Plan (2026-01-05)"),
    (HEADING, "# Plan (2026-01-05)"),
    *(("### Decisions", text) for text in ("### DECISIONS:", "### Key Decisions", "###Decisions", "**Decisions**\n")),
    *(("### Decisions", text) for text in ("## Decisions", "### Decisions and Rationale")),
    *(("1. ", marker) for marker in ("- ", "* ", "1) ", "1.", "1.\xa0", "1.\t", "• ", "  1. ", "- [x] ", "")),
    *((" — ", separator) for separator in (" – ", " -- ", " - ", ": ", ". ", "—", " → ", " —\n   ", "\n   — ")),
    ("** `", "**\n   `"),
    ("** `", "**\xa0`"),
    ("process serves", "process\nserves"),
    ("**Cache in memory**", "Cache in memory"),
    ("**Cache in memory**", "__Cache in memory__"),
    ("**Cache in memory**", "**Decision**: Cache in memory"),
    (f"**Cache in memory** {TAG}", f"{TAG} **Cache in memory**"),
    (TAG, f"({TAG})"),
    (TAG, "`Architectural:caching`"),
    ("all\n", f"all\n\n```\n{HEADING}\n1. **Example** `architectural: nope` — quoted\n```\n"),
    ("all\n", "all\n\n<!--\n2. **Dropped** `architectural: nope` — hidden\n-->\n"),
    ("all\n", "all\n---\n"),
]


@pytest.mark.parametrize("edit", SAME_AS_CLEAN, ids=lambda edit: ascii(edit[1])[:40])
def test_a_typed_form_reads_as_the_clean_one(project, edit):
    assert CLEAN.replace(*edit) != CLEAN
    project.log("c", CLEAN.replace(*edit))
    data = project.export()
    keys = ("ref", "date", "title", "rationale", "capabilities")
    assert [[decision[key] for key in keys] for decision in data["decisions"]] == [
        ["c#plan/D1", "2026-01-05", "Cache in memory", "one process serves all", ["caching"]]
    ]
    assert data["diagnostics"] == []


@pytest.mark.parametrize(
    ("item", "title", "rationale"),
    [
        ("**Use `--` and `**`** — why", "Use `--` and `**`", "why"),
        ("**Match *.md and **kwargs** — why", "Match *.md and **kwargs", "why"),
        ("**No rationale**", "No rationale", ""),
        ("**Title:** why", "Title", "why"),
        ("Use v1.2, e.g. for tests. It is fine", "Use v1.2, e.g. for tests", "It is fine"),
        ("**A** — -1 is bad", "A", "-1 is bad"),
        ("**A** — why\n  - one\n  - two", "A", "why\n- one\n- two"),
        ("**A** — why\n\n   More.", "A", "why\n\nMore."),
        ("**A** — why\n   ---", "A", "why\n---"),
        ("**缓存**。因为快", "缓存", "因为快"),
        ("No decisions made by the cache are final — why", "No decisions made by the cache are final", "why"),
        ("**A** `archive: true` — why", "A", "`archive: true` — why"),
    ],
)
def test_title_and_rationale(project, item, title, rationale):
    project.log("c", phase("Plan", "2026-01-05", item))
    assert [(found["title"], found["rationale"]) for found in project.decisions().values()] == [(title, rationale)]
    assert project.codes() == []


@pytest.mark.parametrize(
    "text", ["No significant decisions required", "1. No significant decisions required.", "- None"]
)
def test_saying_that_there_is_no_decision_is_none(project, text):
    project.log("c", f"{HEADING}\n### Decisions\n{text}\n")
    assert project.decisions() == {}


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (f"1. **A {TAG}** — why", ["unread-tag"]),
        (f"1. **A** — why {TAG} and more", ["misplaced-tag"]),
        (f"1. **A** — why\n\n```\n{TAG}\n```", ["misplaced-tag"]),
        (f"1. **A** — why\n\n<!-- {TAG} -->", ["misplaced-tag"]),
        ("1. **A** architectural: `caching` — why", ["unread-tag"]),
        ("1. **A** `architectural`: caching — why", ["unread-tag"]),
        ("1. **A** — write `architectural: <capability>`", []),
        *((f"1. **A** `{kind} caching` — why", ["misspelt-tag"]) for kind in ("achitectural:", "arch:", "capability:")),
        *(
            (f"1. **A** `{kind}c#D1` — why", ["misspelt-tag"])
            for kind in ("supercedes:", "superseded-by:", "supersedes：")
        ),
        *(
            (f"{lead}2. **A** — why", ["unlisted-decision"])
            for lead in ("\n    ", "> ", "We chose:\n", "\x1b[32m", "1. Up\n   ")
        ),
        ("1. **A** — why\n\n**Phase: Next (2026-01-06)**\n\n### Decisions\n1. **B** — why", ["misnumbered-decision"]),
    ],
)
def test_what_is_not_read_as_meant_is_reported(project, text, codes):
    project.log("c", f"{HEADING}\n### Decisions\n{text}\n")
    assert project.codes() == codes
    assert not any(found["capabilities"] for found in project.decisions().values())


def test_phase_names_and_repeats(project):
    headings = ("Phase: Implementation (part one) (2026-01-05)", "PLAN", "Phase: Plan (2026-01-06)", "Phase: Révision")
    project.log("c", *(f"## {heading}\n### Decisions\n- A\n" for heading in headings))
    assert [(found["slug"], found["date"]) for found in project.export()["changes"][0]["phases"]] == [
        ("implementation-part-one", "2026-01-05"),
        ("plan", None),
        ("plan-2", "2026-01-06"),
        ("révision", None),
    ]


def test_phases_one_level_down_stay_apart(project):
    project.log("c", *(f"### {name} (2026-01-05)\n#### Decisions\n- A\n" for name in ("Plan", "Implementation")))
    assert set(project.decisions()) == {"c#plan/D1", "c#implementation/D1"}


def test_a_log_with_no_phases(project):
    project.log("c", f"# Log\n\n## Summary\n\nText.\n\n## Key Decisions\n\n1. {ITEM}\n")
    assert list(project.decisions()) == ["c#session/D1"]


def test_paragraphs_are_numbered_whether_tagged_or_not(project):
    project.log("c", f"{HEADING}\n### Decisions\n**First** — why\n\n{ITEM}\n")
    assert [found["title"] for found in project.decisions().values()] == ["First", "Cache in memory"]


def test_a_stranded_decision_comes_after_the_others(project):
    project.log("c", f"{HEADING}\n### Next Steps\n- {ITEM}\n### Decisions\n1. **First** — why\n")
    assert [(ref, found["line"]) for ref, found in project.decisions().items()] == [("c#plan/D1", 5), ("c#plan/D2", 3)]


def test_both_sides_of_a_conflict_are_read(project):
    project.log("c", f"{HEADING}\n### Decisions\n<<<<<<< HEAD\n1. Ours\n=======\n1. Theirs\n>>>>>>> other\n")
    assert [found["title"] for found in project.decisions().values()] == ["Ours", "Theirs"]
    assert project.run("lint", "--strict", code=1).stdout == (
        "openspec/changes/c/session-log.md:3: warning merge-conflict: unresolved merge conflict; both sides are read. "
        "Resolve it and remove the markers\n"
    )


BLANK = """# Session Log: c

## Summary

<!-- a few sentences -->

## Key Decisions

1. **Decision**: ...
   - **Rationale**: ...

## Session Metadata

| Field | Value |
|---|---|
| Agent Type | <!-- which --> |
"""


def test_an_unfilled_template_is_no_phase_until_a_word_is_added(project):
    project.log("c", BLANK)
    project.write("openspec/schemas/flow/templates/session-log.md", CLEAN)
    assert ([change["phases"] for change in project.export()["changes"]], project.codes()) == ([[]], [])
    project.log("c", BLANK.replace("<!-- a few sentences -->", "We tried..."))
    assert [found["slug"] for found in project.export()["changes"][0]["phases"]] == ["session"]


def test_all_ten_sections_and_what_fits_none():
    text = f"""{HEADING}
**Agent**: codex | **Session**: s1 | **Mood**: calm
### Decisions
1. {ITEM}
### alternatives considered
- Disk: rejected because it is slow
### Trade offs
- Accepted memory over speed because it is cheap
- Fits no template
### Capability Gaps Observed
- **timeout**: no retry (skill: build, severity: low)
### Open Questions
- [ ] How large?
### Completed Work
- The cache
### In Progress
- The tests
### Next Steps
- Measure
### Relevant Files
- `cache.py` — the cache
### Context
Pages were slow.
### Numbers
| a |
|---|
| 1 | 2 |
"""
    (record,) = read_session_log(text, "c").phases
    assert (record.agent_type, record.session_id, record.summary) == ("codex", "s1", "Pages were slow.")
    assert record.alternatives == [Alternative("Disk", "it is slow")]
    assert record.trade_offs == [TradeOff("memory", "speed", "it is cheap")]
    assert record.capability_gaps == [CapabilityGap("timeout", "no retry", "build", "low")]
    lists = record.open_questions + record.completed_work + record.in_progress + record.next_steps
    assert lists == ["How large?", "The cache", "The tests", "Measure"]
    assert record.relevant_files == [FileRef("cache.py", "the cache")]
    others = [(entry.line, entry.text) for part in record.sections for entry in part.entries if entry.value is None]
    assert others == [
        (2, "**Mood**: calm"),
        (9, "Fits no template"),
        (23, "Pages were slow."),
        (25, "| a |\n|---|\n| 1 | 2 |"),
    ]


@pytest.mark.parametrize("lead_in", ["**Decision:** ", f"{TAG} — x "])
def test_thousands_of_lead_ins_exhaust_no_stack(project, lead_in):
    project.log("c", phase("Plan", "2026-01-05", lead_in * 2000 + "end"))
    assert project.decisions()["c#plan/D1"]["rationale"].endswith("end")


def test_a_partly_bold_title_runs_to_its_tag(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**Use** the disk for all `architectural: caching` — safe"))
    (found,) = project.decisions().values()
    assert (found["title"], found["rationale"], found["capabilities"]) == (
        "**Use** the disk for all",
        "safe",
        ["caching"],
    )


def test_amends_is_a_further_tag_and_every_tag_keeps_its_line():
    item = "**A** `amends: b#D1`\n   `supersedes: c#D1`\n   `architectural: caching` `amends: d#D2` — why"
    (found,) = read_session_log(f"{HEADING}\n### Decisions\n1. {item}\n", "c").phases[0].decisions
    assert list(zip(found.tags, found.tag_lines, strict=True)) == [
        (("architectural", "caching"), 5),
        (("supersedes", "c#D1"), 4),
        (("amends", "b#D1"), 3),
        (("amends", "d#D2"), 5),
    ]
    assert (found.title, found.rationale) == ("A", "why")
