"""Logs that do not follow the template."""

import pytest

from whydocs import Alternative, CapabilityGap
from whydocs.sources.log.reader import read_session_log

ENTRY = "## 2026-01-05 — The cache\n"


def read(text, **options):
    phases = read_session_log(text, "c", **options).phases
    return [(record.date, found.title, found.rationale) for record in phases for found in record.decisions]


@pytest.mark.parametrize("decisions_only", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        f"{ENTRY}- Finding: slow\n- Decision: Key by path. Cheap.\n- Next: measure",
        f"{ENTRY}- **Decisión:** Key by path — Cheap.",
        f"{ENTRY}Finding: slow\nDecision: Key by path. Cheap.\nNext: measure",
        f"{ENTRY}- **Decisions**:\n  - Key by path — Cheap.\n- **Next**:\n  - measure",
        f"{ENTRY}- Storage\n  - Decision: Key by path. Cheap.",
        f"{ENTRY}Decisions:\n- Key by path — Cheap.\n\nNext:\n- measure",
        f"{ENTRY}### 10:30\n**Decisions:**\n- Key by path — Cheap.\n\n**Next:**\n- measure",
        f"{ENTRY}### Entscheidungen\n1. **Key by path** — Cheap.\n### Sonstiges\n- measure",
        f"{ENTRY}### Decisions locked\n- Key by path — Cheap.",
        f"{ENTRY}### Decisions\n| Decision | Why |\n|-|-|\n| Key by path | Cheap. |",
        f"{ENTRY}### Decision\nKey by path. Cheap.",
        "# Log\n## History\n### [2026-01-05 10:00] The cache\n- **决策**：Key by path。Cheap.\n- **阻塞**: 无",
        "# Log\n## 2026年1月5日 缓存\n- 决定：Key by path——Cheap.",
        "# Log\n## January 5, 2026\n- Decision: Key by path. Cheap.",
    ],
)
def test_one_decision_in_a_dated_entry(text, decisions_only):
    assert read(f"{text}\n", decisions_only=decisions_only) == [("2026-01-05", "Key by path", "Cheap.")]


@pytest.mark.parametrize(
    "text",
    [
        "- Decision: none",
        "- Decisión: ninguna",
        "**Decision**: APPROVED",
        "- Open decisions: the key",
        "- Decision tree: drawn",
        "```\n- Decision: in a fence\n```",
        "### Next Steps\n- Decision: the key",
        "### Decisions\nNone — all went as planned.",
    ],
)
def test_lines_that_are_no_decision(text):
    assert read(f"{ENTRY}{text}\n") == []


def test_a_reason_joins_its_decision_and_the_other_lines_stay():
    (record,) = read_session_log(f"{ENTRY}- Finding: slow\n- Decision: A\n- Why: cheap\n- Next: measure\n", "c").phases
    assert [entry.line for entry in record.sections[0].entries] == [2, 3, 5]
    assert "cheap" in record.decisions[0].rationale


def test_translated_phases_and_sections():
    text = "## 阶段：计划\n### 决策\n1. **A** — b\n### 备选方案\n- **Disk** — slow\n### 下一步\n- measure\n"
    text += "## 阶段：实现\n### 决策\n- C\n"
    first, second = read_session_log(text, "c").phases
    assert (first.alternatives, first.next_steps) == ([Alternative("Disk", "slow")], ["measure"])
    assert [[found.title for found in record.decisions] for record in (first, second)] == [["A"], ["C"]]


def test_a_setting_adds_headings():
    text = f"{ENTRY}### Rumbo\n- Key by path — Cheap.\n"
    assert (read(text), read(text, headings=["Rumbo"])) == ([], [("2026-01-05", "Key by path", "Cheap.")])


def test_a_log_without_entries_gets_a_note(project):
    project.log("c", "# Log\n\nWe chose paths.\n")
    assert project.codes() == ["unread-log"]
    project.run("lint", "--strict")


def test_a_label_that_is_more_than_the_number_is_kept():
    (record,) = read_session_log(f"{ENTRY}### Decisions\n#### D1: A\n#### G7: B\n#### D9: C\n", "c").phases
    assert [(found.number, found.label) for found in record.decisions] == [(1, ""), (2, "G7"), (3, "D9")]


@pytest.mark.parametrize(
    ("text", "gaps"),
    [
        ("- **timeout**: no retry", [CapabilityGap("timeout", "no retry", "", "")]),
        ("- no retry (severity: low, skill: build)", [CapabilityGap("", "no retry", "build", "low")]),
        ("- no retry (severity: low, since May)", [CapabilityGap("", "no retry (severity: low, since May)", "", "")]),
        ("The build has\nno retry.", [CapabilityGap("", "The build has no retry.", "", "")]),
        ("- None observed in this phase.", []),
        ("No gaps were found.", []),
    ],
)
def test_gaps_that_depart_from_the_template(text, gaps):
    assert read_session_log(f"{ENTRY}### Capability Gaps Observed\n{text}\n", "c").phases[0].capability_gaps == gaps


@pytest.mark.parametrize(
    ("second", "titles", "codes"),
    [
        ("**B** `architectural: caching` — b", ["B", "A"], ["misnumbered-decision"]),
        ("**B** — b. `architectural: caching`", ["A", "B"], []),
    ],
)
def test_a_tag_that_moves_a_decision_up_gets_a_note(second, titles, codes):
    document = read_session_log(f"{ENTRY}### Decisiones\n- **A** — a\n- {second}\n", "c")
    assert [found.title for found in document.phases[0].decisions] == titles
    assert [found.code for found in document.diagnostics] == codes
