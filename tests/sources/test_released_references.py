"""A stored reference keeps its meaning. `released` is what version 1 of the format read from each text."""

import pytest

from scratch import phase

FOLDER = "openspec/changes/c"
TAG = "`architectural: caching`"


def references(project):
    return {ref.removeprefix("c#"): found["title"] for ref, found in project.decisions().items()}


@pytest.mark.parametrize(
    ("text", "released", "today"),
    [
        (  # a section that was not read stands above one that was
            "## Resolved Decisions\n### A\n## Decisions\n### B\n### C\n",
            {1: "B", 2: "C"},
            {1: "B", 2: "C", 3: "A"},
        ),
        (  # a summary's number is not used again
            "## Decisions\n### Overview\n### A\n### Summary\n## Finalized Decisions\n1. **B** — b\n",
            {1: "Overview", 2: "A", 3: "Summary"},
            {2: "A", 4: "B"},
        ),
        (  # labels that were not read as numbers
            "## Decisions\n### D5：A\n### 决策 7：B\n### 2a. C\n",
            {1: "D5：A", 2: "决策 7：B", 3: "2a. C"},
            {1: "A", 2: "B", 3: "C"},
        ),
        (  # in the second round, a decision keeps its author's number only if that is free
            "## Decisions\n### A\n## Later Decisions\n- **D1: B**\n- **D5: C**\n",
            {1: "A"},
            {1: "A", 6: "B", 5: "C"},
        ),
        (  # bullets that were details of a labelled paragraph
            "## Decisions\nD1. A.\n- detail\n\nD2. B.\n",
            {1: "detail"},
            {3: "A", 2: "B"},
        ),
        (  # "keys" and "key" are not one word here, whatever a stemmer says
            "## Decisions\n- **Use JWT** — a\n- **Rotate keys** — b\n### Rollout\nx\n### Key by path\n",
            {1: "Rollout", 2: "Key by path"},
            {1: "Rollout", 2: "Key by path", 3: "Use JWT", 4: "Rotate keys"},
        ),
        (  # a bold question after a plain, labelled paragraph
            "## Decisions\nDecision: A\n\n**Why SQLite?** Small.\n",
            {1: "Why SQLite?"},
            {1: "Why SQLite?", 2: "A"},
        ),
        (  # a decision that was read, inside one that was not
            "## Architecture Decision: A\nwhy\n### Decision: B\n",
            {1: "B"},
            {1: "B", 2: "A"},
        ),
        (
            "## Decisions\n| # | Decision |\n|-|-|\n| D1 | A |\n| D2 | B |\n### D2: B\n",
            {2: "B"},
            {1: "A", 2: "B"},
        ),
    ],
)
def test_designs(project, text, released, today):
    project.write(f"{FOLDER}/design.md", text)
    assert references(project) == {f"design/D{number}": title for number, title in today.items()}
    assert all(today[number] in title for number, title in released.items() if number in today)


@pytest.mark.parametrize(
    ("text", "released", "late"),
    [
        (  # a translated section above the usual one
            "## Phase: Plan (2026-01-05)\n### Decisiones\n1. **A** — a\n### Decisions\n1. **B** — b\n",
            {"plan/D1": "B"},
            {"plan/D2": "A"},
        ),
        (  # a tagged item was read in any section
            f"## Phase: Plan (2026-01-05)\n### 决策\n1. **A** — a\n2. **B** {TAG} — b\n",
            {"plan/D1": "B"},
            {"plan/D2": "A"},
        ),
        (
            f"## 2026-01-05 — Plan\n- Decision: A\n- **B** {TAG} — b\n",
            {"plan/D1": "B"},
            {"plan/D2": "A"},
        ),
        (  # a phase that was not read has the name of one that was
            "# Log\n### 2026-01-04 Review\n- Decision: A\n## Phase: Review (2026-01-05)\n### Decisions\n- B\n",
            {"review/D1": "B"},
            {"review-2/D1": "A"},
        ),
        (  # dated entries that were read as one phase stay in it
            "# Log\n### 2026-01-04 One\n#### Decisions\n- A\n### 2026-01-05 Two\n- Decision: B\n",
            {"session/D1": "A"},
            {"two/D1": "B"},
        ),
        (
            f"## Phase: Plan (2026-01-05)\n### Notes\n- **A** `amends: c#plan/D1` — a\n- **B** {TAG} — b\n",
            {"plan/D1": "B"},
            {"plan/D2": "A"},
        ),
    ],
)
def test_logs(project, text, released, late):
    project.write(f"{FOLDER}/session-log.md", text)
    assert references(project) == released | late


def test_the_second_round_makes_no_bare_reference_ambiguous(project):
    project.log("c", phase("Plan", "2026-01-05", "**A** — a"), "## 2026-01-06 — Review\n- Decision: B\n")
    project.log("d", phase("Plan", "2026-02-01", f"**C** {TAG} `supersedes: c#D1` — c"))
    project.run("decisions", "--strict")
    assert project.decisions()["d#plan/D1"]["supersedes"] == ["c#plan/D1"]


def test_a_bad_tag_under_another_heading_is_a_warning(project):
    items = f"- **A** `architectural: nope` — a\n- **B** `architecture: caching` — b\n- **C** {TAG} — c\n"
    project.write(f"{FOLDER}/design.md", f"## Resolved Decisions\n{items}")
    project.run("lint", "--strict", code=1)
    assert project.codes() == ["unknown-capability", "misspelt-tag"]
    assert [found["capabilities"] for found in project.decisions().values()] == [[], [], ["caching"]]


@pytest.mark.parametrize("label", ["**Decisions**", "**Decided:**"])
def test_a_list_under_the_next_bold_line_holds_no_decisions(project, label):
    project.write(f"{FOLDER}/session-log.md", f"## 2026-01-05 — Plan\n\n{label}\n- A\n\n**Next**\n- Ship\n")
    assert references(project) == {"plan/D1": "A"}


def test_the_numbers_of_such_a_list_stay_unused(project):
    text = f"## 2026-01-05 — Plan\n\n**Decisions**\n- A\n\n**Next**\n- Ship\n- **B** {TAG} — b\n"
    project.write(f"{FOLDER}/session-log.md", text)
    assert references(project) == {"plan/D1": "A", "plan/D3": "B"}
