"""What an author says of a decision sets its standing, or makes it unclear. A word in a sentence does neither."""

import pytest

from scratch import phase
from whydocs.sources.design.reader import read_design
from whydocs.sources.log.reader import read_session_log

UNCLEAR = "unclear"
PLAN = "## Phase: Plan (2026-01-01)\n### Decisions\n1. **A** — x\n"


def standings(document):
    """By title. Each status that is unclear has a note."""
    noted = {found.line for found in document.diagnostics if found.code == "unknown-status"}
    found = {}
    for record in document.phases:
        for decision in record.decisions:
            assert (decision.line in noted) == (decision.stated_standing == UNCLEAR)
            found[decision.title] = decision.stated_standing
    return found


def of_design(text):
    return standings(read_design(text, "c"))


def of_log(text):
    return standings(read_session_log(text, "c"))


@pytest.mark.parametrize(
    ("heading", "standing"),
    [
        ("Rejected Decisions", "rejected"),
        ("4. ❌ Withdrawn design decisions", "rejected"),
        ("Decisiones descartadas", "rejected"),
        ("已否决的决策", "rejected"),
        ("Reverted decisions", "retired"),
        ("Deprecated decisions", "retired"),
        ("Decisions that were later reversed", "retired"),
        ("Decisions reverted in review", "retired"),
        ("Rejected / Superseded Decisions", "retired"),
        ("Superseded Decisions (kept for history)", "superseded"),
        ("Decisions (superseded)", "superseded"),
        ("Deprecated API decisions", None),
        ("Amended decisions", None),
        ("Decisions on dropped connections", None),
    ],
)
def test_a_heading_gives_its_standing(heading, standing):
    for body in ("### D7: U\nx", "### U\nx", "- **U** — x"):
        text = f"## Decisions\n### D1: A\nx\n## {heading}\n{body}\n## Later decisions\n### Z\nx\n"
        assert of_design(text) == {"A": None, "U": standing, "Z": None}
    assert of_log(f"{PLAN}### {heading}\n1. **U** — x\n") == {"A": None, "U": standing}


@pytest.mark.parametrize(
    ("heading", "standing"),
    [
        *((heading, "proposed") for heading in ("Open Decisions", "Decisions (pending)", "Decisions still open")),
        ("Superseded", "superseded"),
        ("Open or rejected decisions", UNCLEAR),
        ("Open decisions (resolved)", None),
        ("Open decisions from the review (all resolved)", None),
        ("Previously open decisions", None),
        ("Rejected decisions and alternatives", "rejected"),
        ("2026-02-01 — Reverted", None),
        *((heading, None) for heading in ("Accepted and rejected decisions", "New / superseded decisions")),
        *((heading, None) for heading in ("Proposal", "Proposed solution", "Open source", "Rejected uploads")),
    ],
)
def test_a_labelled_decision_under_any_heading(heading, standing):
    assert of_design(f"## {heading}\n### D9: U\nx\n") == {"U": standing}


@pytest.mark.parametrize("heading", ["#### Reverted", "**Reverted decisions:**", "\n**Reverted**\n"])
def test_a_group_inside_a_logs_decisions(heading):
    assert of_log(f"{PLAN}\n{heading}\n- **U** — x\n") == {"A": None, "U": "retired"}


def test_a_group_inside_a_designs_decisions():
    found = of_design("## Decisions\n### A\nx\n### Superseded decisions\n- **U** — x\n### Z\nx\n")
    assert found == {"A": None, "U": "superseded", "Z": None}


def test_a_decisions_own_word_beside_its_headings():
    text = (
        "## Open Decisions\n### D1: A\n**Status**: Accepted\n"
        "## Reverted Decisions\n### D2: B\n**Status**: Accepted\n### D3: C\n**Status**: Superseded by D1\n"
    )
    assert of_design(text) == {"A": None, "B": "retired", "C": "superseded"}


@pytest.mark.parametrize(
    ("heading", "why", "standings"),
    [
        ("Rejected Decisions", "slow", ["in-force", "rejected"]),
        ("Rejected Alternatives", "slow", ["in-force", "rejected"]),
        ("Alternatives Considered", "rejected because it is slow", ["in-force", "rejected"]),
        ("Alternatives Considered", "A was rejected", ["superseded", "in-force"]),
    ],
)
def test_a_rejected_item_supersedes_nothing(project, heading, why, standings):
    project.log("c", f"{PLAN}### {heading}\n- **U** `supersedes: c#plan/D1` — {why}\n")
    found = project.decisions()
    assert [found[ref]["standing"] for ref in ("c#plan/D1", "c#plan/D2")] == standings


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        ("**Status**: ~~Accepted~~ Rejected", "rejected"),
        ("**Status**: Not accepted", "rejected"),
        ("**Status**: Rejected because it is slow", "rejected"),
        ("**Status**: Partially superseded by D3", "amended"),
        ("**Status**: Superseded by D3, except on Windows", "amended"),
        ("**Status**: Proposed", "proposed"),
        ("**Status**: Proposed → Accepted", None),
        ("**Status**: Accepted → Superseded by D3", "superseded"),
        ("**Status**: Accepted, later reverted", "retired"),
        ("**Status**: Accepted (rejected: Redis)", None),
        ("**Status**: Implemented behind a flag", None),
        ("**Status**: 2026-02-01 withdrawn", "rejected"),
        ("**Status**: Simmering", UNCLEAR),
        ("**Status**: ❌", UNCLEAR),
        ("**Status**: ✅", None),
        ("**Status**: we backed this out in March", UNCLEAR),
        ("**Status**: proposed | accepted | rejected", None),
        ("**Status**: Superseded by D3 for writes", "amended"),
        ("**Status**: Deprecated in part", "amended"),
        ("#### Status\nRejected", "rejected"),
        ("why\n\n**Status**\n\nRejected", "rejected"),
        ("> **Superseded** by D3 on 2026-02-01.\n\nwhy", "superseded"),
        ("> [!WARNING]\n> This decision was reverted.\n\nwhy", "retired"),
        ("**Status**: Accepted\n\n**Update (2026-02-01):** superseded by D3.", "superseded"),
        ("| Field | Value |\n|-|-|\n| Status | Rejected |", "rejected"),
        ("| Status | Date |\n|-|-|\n| Superseded | 2026-01-01 |", "superseded"),
        ("| Status | Meaning |\n|-|-|\n| Rejected | refused |\n| Paid | done |", None),
        ("**Status** — Rejected", "rejected"),
        ("**Decision status:**\nRejected", "rejected"),
        ("**Status**: Rejected — only works on Linux", "rejected"),
        ("**Status**: Approved (dropped in v2: the old flag)", None),
        ("- **Status**: pending, paid or cancelled", None),
        ("why\n\n- **Superseded by:** D3", "superseded"),
        ("**Superseded by:** —", None),
        ("It is fast. **Superseded by D2.**", "superseded"),
        ("It is fast (withdrawn, see D2).", "rejected"),
        ("The old poll was\nsuperseded by D2.", None),
        ("It replaces:\n\n- the old poll (superseded by D2)", None),
        ("The old poll (superseded by D2) was slow.", None),
        ("**Alternatives**: B\n\n**Status**: Superseded by D2", "superseded"),
        ("#### Alternatives\n- B (superseded by D2)\n#### Status\nRejected", "rejected"),
        ("#### Phase 2\n**Status**: pending", None),
        ("**Replaced by** `foo()` everywhere.", None),
        ("Deprecated since 2025-01-01, the old API goes.", None),
        ("**Dropped.** The column is unused.", None),
        ("**Decision**: Rejected", "rejected"),
        ("**Decision**: TBD", "proposed"),
        ("**Decision**: Open in a new tab", None),
        ("Each order has a field.\nStatus: cancelled orders are kept for 30 days.", None),
        ("Status: one of the values in the table", None),
        ("- id: a number\n- status: pending", None),
        ("- **Status**: 404", None),
        ("- **Status**: `pending`", None),
        ("why\n\n---\n\n**Status**: Draft", None),
        ("**Deprecated:** the old endpoint", None),
        ("**Rejected** — Redis, which needs a server", None),
        ("**Rejected** uploads get a 400.", None),
        ("**Dropped columns** are kept for a week.", None),
        ("why\n\n**Rejected** in favour of this, see D3: Redis.\n\nStatus: Accepted", None),
        ("Superseded by the new flag, the old one goes.", None),
    ],
)
def test_a_status_in_the_text(text, standing):
    assert of_design(f"## Decisions\n### D1: A\n{text}\n") == {"A": standing}


@pytest.mark.parametrize(
    ("title", "standing"),
    [
        ("Use SOAP (REVERSED)", "retired"),
        ("Use SOAP (reversed 2026-02-01)", "retired"),
        ("Use Bazel [DROPPED]", "rejected"),
        ("Use Bazel (❌ dropped, see D4)", "rejected"),
        ("Use INI (superseded in part by D3)", "amended"),
        ("Use gRPC (proposed)", "proposed"),
        ("Database: TBD", "proposed"),
        ("Which database? (open)", "proposed"),
        ("Not chosen: client rendering", "rejected"),
        ("Rejected approach: polling", "rejected"),
        ("Use INI (amended by D3)", "amended"),
        ("Use INI (Superseded → D4)", "superseded"),
        ("Use INI (REJECTED) — too flat", "rejected"),
        ("~~Use INI~~ (see D4)", "retired"),
        ("Use INI [DRAFT]", "proposed"),
        ("Old column (dropped)", None),
        ("Sort order — reversed", None),
        *((title, None) for title in ("Final state: CANCELLED", "Proposed approach: a queue", "Circuit (open)")),
    ],
)
def test_a_status_in_the_title(title, standing):
    assert of_design(f"## Decisions\n### D1: {title}\nwhy\n") == {title: standing}


@pytest.mark.parametrize(
    ("why", "standing"),
    [
        ("WITHDRAWN, see 2", "rejected"),
        ("superseded by D2", "superseded"),
        ("reverted on 2026-02-01", "retired"),
        ("deprecated, but it runs until June", None),
        ("superseded by config.toml", None),
        ("rejected with a 400", None),
        ("REJECTED jobs are retried", None),
    ],
)
def test_a_status_that_opens_a_logs_rationale(why, standing):
    assert of_log(phase("Plan", "2026-01-05", f"**A** — {why}")) == {"A": standing}


@pytest.mark.parametrize(
    ("lines", "standing"),
    [
        ("- Decision: use Postgres.\n- Status: rejected", "rejected"),
        ("Decision: use Postgres.\nWhy: we know it.\nOwner: ops\nStatus: superseded", "superseded"),
        ("- Decision: pending, ask legal", "proposed"),
        ("- **Decision:** Undecided — ask legal", "proposed"),
        ("- Decision: pending orders expire", None),
        ("- Decision: use Postgres.\n- Task: the backup\n- Status: cancelled", None),
    ],
)
def test_a_dated_log(lines, standing):
    assert list(of_log(f"## 2026-01-05 — Storage\n{lines}\n").values()) == [standing]


def test_a_dated_log_that_recalls_rejected_decisions():
    text = "## 2026-01-05 — Storage\n- Decision: use A\n- Rejected decisions: use B\n\nReverted decisions:\n- use C\n"
    assert of_log(text) == {"use A": None}


def test_an_item_that_is_struck_whole():
    assert list(of_log(phase("Plan", "2026-01-05", "~~**A** — x~~", "**B** — ~~x~~")).values()) == ["retired", None]


def test_groups_named_by_a_status_alone():
    assert of_design("## Decisions\n### Accepted\n#### D1: A\n### Rejected\n#### D2: B\n") == {
        "A": None,
        "B": "rejected",
    }


def test_an_unknown_status_passes_strict_mode(project):
    project.write("openspec/changes/c/design.md", "## Decisions\n### A\n**Status**: Simmering\n")
    assert project.codes() == ["unknown-status"]
    project.run("lint", "--strict")


@pytest.mark.parametrize(
    ("head", "standing"),
    [
        ("# Design: cache\n\n**Status:** Rejected", "rejected"),
        ("# Design: cache\n\nBy ops.\n\n> **SUPERSEDED** by use-disk. Do not build.", "superseded"),
        ("# Design: cache (withdrawn)", "rejected"),
        ("---\nstatus: 'superseded'\n---", "superseded"),
        ("## Status\n\nAbandoned", "rejected"),
        ("**Status:** Partly superseded", UNCLEAR),
        ("**Status:** Draft", None),
        ("# Design: the v1 API (deprecated)", None),
        ("## Status codes\n\nStatus: rejected", None),
        ("## Context\n\n**Status:** Rejected", None),
    ],
)
def test_a_status_of_a_whole_design(head, standing):
    assert of_design(f"{head}\n\n## Decisions\n### A\nx\n") == {"A": standing}


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        ("### A\n**State**: Rejected", "rejected"),
        ("### A\n**Status**: `superseded` by D3", "superseded"),
        ("- **A** `status: rejected` — slow", "rejected"),
        ("### A\n**State**: cancelled", None),
        ("### A\n**Status**: `rejected` | `approved`", None),
        ("### A\nEach ticket is made with:\n- Status: Open\n- Priority: Low", None),
        ("### Considered but rejected: A", "rejected"),
        ("### Use A (no longer used)", None),
        ("### Unknown fields — rejected", None),
        ("### Keep the old API (deprecated)", None),
        ("- [ ] Use A", UNCLEAR),
        ("## Previous Decisions\n### A", UNCLEAR),
    ],
)
def test_a_status_that_could_be_data_or_the_subject(text, standing):
    assert list(of_design(f"## Decisions\n{text}\n").values()) == [standing]
