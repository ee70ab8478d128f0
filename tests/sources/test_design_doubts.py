"""A rule that drops a decision, or takes it out of force, needs strong evidence."""

import pytest

from whydocs.sources.adr.reader import read_record
from whydocs.sources.design.reader import read_design

NOTE = "note"
ITEMS = "- **Use SQLite** — no server\n- **Use uv** — fast\n"
BOTH = {"Use SQLite": None, "Use uv": None}
REASONS = "- Has JSONB\n- The team knows it\n"


def standings(text):
    """By title. NOTE stands for a decision that is unclear and has the note `unknown-status`."""
    document = read_design(f"## Decisions\n{text}\n", "c")
    noted = {found.line for found in document.diagnostics if found.code == "unknown-status"}
    decisions = document.phases[0].decisions
    return {each.title: NOTE if each.line in noted else each.stated_standing for each in decisions}


@pytest.mark.parametrize(
    "lead_in",
    [
        "We considered the options and settled on the following:",
        "After we evaluated several alternatives, we decided:",
        "We compared several approaches. The outcome:",
        "Having weighed the options:",
        "We considered many ways; these won:",
    ],
)
def test_what_came_of_weighing_options(lead_in):
    assert standings(f"{lead_in}\n{ITEMS}\nBoth can be swapped later.") == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "We considered these options:\n- A\n- B",
        "We considered these options:\n- A\n- B\n\nBoth can be swapped later.",
        "### Option A\nx\n### Option B\nx",
    ],
)
def test_options_with_no_verdict_get_a_note(text):
    assert list(standings(text).values()) == [NOTE, NOTE]


@pytest.mark.parametrize(
    "text",
    [
        "### Option A: Redis\n✅ fast\n### Option B: SQLite (chosen)\nx",
        "### Option A: Redis\nx\n### Option B: SQLite\n**Chosen.** It is small.",
        "- **Option A: Redis** — x\n- **Option B: SQLite (chosen)** — y",
        "We considered two approaches:\n1. Polling\n2. Hooks ✅",
    ],
)
def test_a_chosen_option(text):
    assert list(standings(text).values()) == ["rejected", None]


def test_the_note_for_an_empty_section_does_not_ask_for_the_section():
    [note] = read_design("# T\n\n## Decisions\n\n```\nx\n```\n", "c").diagnostics
    assert (note.code, note.line) == ("unread-design", 3)
    assert "## Decisions" not in note.message


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"### Backend\nGo.\n### Postgres for storage\n{REASONS}", "Backend|Postgres for storage"),
        (f"### Server\nGo.\n### Database choice\n{REASONS}", "Server|Database choice"),
        (f"### Server\n- A\n### Database\n{REASONS}", "A|Database"),
        ("### Server\n- A\n### Redis caching\n#### Keys\nx", "A|Redis caching"),
        (f"**Backend**\n- A\n\n**Postgres**\n{REASONS}", "A|Postgres"),
        ("### SQLite\n- **No server** — handy\n- **One file** — cheap", "SQLite"),
        ("- Storage\n  - **Use SQLite** — x\n  - **Use WAL** — y", "Use SQLite|Use WAL"),
        ("- Postgres\n  - **Has JSONB** — x\n  - **Mature tools** — y", "Postgres"),
        ("- **Storage** — one file\n  - **Use WAL** — y", "Storage"),
        ("Use A. x\n\nUse B so that it would not block.", "Use A|Use B so that it would not block"),
        ("Use A. It is fast.\n\nnpm installs it.", "Use A|npm installs it"),
        ("**A**\nx\n\n**B**\nx\n\n**Use Redis:** it is fast", "A|B|Use Redis"),
        ("| Decision | Why |\n|-|-|\n| Use uv | x |\n\n### Caching\nx", "Use uv|Caching"),
        (
            "| Question | Decision |\n|-|-|\n| Format | Use JSON |\n| Unknown fields | Rejected |",
            "Format: Use JSON|Unknown fields: Rejected",
        ),
    ],
)
def test_no_decision_is_lost(text, titles):
    assert standings(text) == dict.fromkeys(titles.split("|"))


@pytest.mark.parametrize(
    "title",
    [
        "Open questions are stored in SQLite",
        "Questions: store them in SQLite",
        "Summary of orders is cached",
        "Composite index on email",
        "Architecture: hexagonal",
    ],
)
def test_a_sub_heading_that_only_looks_like_another_part(title):
    assert list(standings(f"### D1: A\nx\n### D2: B\nx\n### {title}\nx")) == ["A", "B", title]


@pytest.mark.parametrize(
    ("topic", "standing"),
    [
        *((topic, None) for topic in ("Open Source", "Non-functional", "Search Index")),
        *((topic, None) for topic in ("Deferred Loading", "Pending Order", "Rejected Payment")),
    ],
)
def test_a_topic_that_holds_a_status_word(topic, standing):
    assert standings(f"### A\nx\n## {topic} Decisions\n### U\nx") == {"A": None, "U": standing}


@pytest.mark.parametrize(
    ("title", "text", "standing"),
    [
        ("New orders", "**Decision**: Pending, until payment clears.", None),
        ("The first state", "**Decision**: Pending", None),
        ("Which database?", "**Decision**: Pending", "proposed"),
        ("A", "When the user cancels, the row becomes:\n\nStatus: cancelled", None),
        ("A", "The badge shows **Status: Rejected** in red.", None),
        ("A", "- Status: pending\n- Total: 0", None),
        ("A", "- **Status**: Pending\n- **Total**: 0", None),
        ("A", "- **Status**: Cancelled\n- **Owner**: ops", "rejected"),
        ("A", "#### Status\n- Pending\n- Paid", None),
        ("A", "**Status**: Pending → Paid → Cancelled", None),
        ("A", "| Status | Meaning |\n|-|-|\n| Rejected | the card failed |", None),
        ("A", "**Status**: Deprecated in 2.0, removed in 3.0", None),
        ("Retire the v1 API", "**Status**: Deprecated", None),
        ("Retire the v1 API", "**Status**: Deprecated, see D4", "retired"),
        ("Keep state in Redis", "**Status**: Rejected", "rejected"),
        ("What happens to unknown fields?", "**Rejected.** They get a 400.", None),
        ("A", "**Alternatives**:\n- Redis. Status: superseded by Valkey", None),
        ("A", "> **Superseded** by D3: only the bucket name.", "amended"),
        ("A", "> **Superseded** by D3:\n> only the bucket name.", "amended"),
        ("A", "**Status**: Superseded by D3. The rest still holds.", "amended"),
        ("A", "> **Superseded** by D3 (the bucket name only).", "amended"),
        ("A", "> **Superseded** by D3: only the new API is supported.", "superseded"),
        ("A", "> **Superseded** by D3: only works on Linux.", "superseded"),
        ("Deprecated: keep fields for two releases", "x", None),
        ("Rejected: return 422", "x", None),
        ("Failed review → REJECTED", "x", None),
        ("v1 endpoints (deprecated)", "x", None),
        ("Use Redis (rejected: Memcached)", "x", None),
        ("Three states (proposed, accepted, rejected)", "x", None),
    ],
)
def test_a_status_that_may_be_the_subjects(title, text, standing):
    assert standings(f"### D1: {title}\n{text}") == {title: standing}


@pytest.mark.parametrize("title", ["Unknown fields — rejected", "Keep the v1 API (deprecated)"])
def test_a_records_title_that_says_what_was_decided(title):
    document = read_record(f"# 7. {title}\n\nStatus: Accepted\n", "docs/adr/0007-x")
    [decision] = document.phases[0].decisions
    assert (decision.title, decision.stated_standing) == (title, "in-force")
    assert [found.code for found in document.diagnostics] == []
