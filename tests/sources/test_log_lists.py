"""What stands under a log's Decisions and is none, and the decisions that are no item there."""

import pytest

from scratch import phase
from whydocs import Decision, PhaseRecord, parse_markdown
from whydocs.sources.log.reader import read_session_log

HEAD = "## Phase: Plan (2026-01-05)\n\n### Decisions\n\n"
TAG = "`architectural: caching`"
MYPY = "1. **Use mypy** — types\n\n"
OPTIONS = "We considered three options:\n\n1. Redis\n2. SQLite\n3. Files\n"


def read(text):
    document = read_session_log(f"{HEAD}{text}\n", "c")
    titles = {found.number: found.title for found in document.phases[0].decisions}
    return titles, [found.code for found in document.diagnostics]


@pytest.mark.parametrize(
    "line",
    [
        *("**Alternatives considered:**", "Rejected:", "**Next steps**", "Open questions:", "TODO:"),
        *("**Trade-offs**", "#### Other options", "Alternativas:", "We also weighed other approaches:"),
    ],
)
def test_a_list_of_something_else_leaves_its_numbers_unused(line):
    text = f"{MYPY}{line}\n- pyright — needs node\n- pyre\n\n1. **Use ruff** — fast"
    assert read(text) == ({1: "Use mypy", 4: "Use ruff"}, [])


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("- **Use mypy** — types\nRejected:\n- pyright", {1: "Use mypy"}),
        (f"{MYPY}Rejected:\n- pyright\n- **pyre** {TAG} — slow", {1: "Use mypy", 3: "pyre"}),
        (f"{OPTIONS}\nWe chose SQLite.", {4: "We chose SQLite"}),
        (f"{OPTIONS}We chose SQLite.", {4: "We chose SQLite"}),
        (f"{OPTIONS}\nRedis needs a server.\n\nDecision: SQLite", {4: "SQLite"}),
        (f"We chose SQLite. {OPTIONS}", {4: "We chose SQLite"}),
        (f"Options:\n- Redis\n\nWe chose SQLite. {OPTIONS}", {5: "We chose SQLite"}),
        ("Options:\n- Redis\n- SQLite (chosen)", {2: "SQLite (chosen)"}),
        ("We chose SQLite because:\n- no server", {2: "We chose SQLite because"}),
        ("**Use SQLite**\n- Why: no server\n- Rejected: Postgres", {3: "Use SQLite"}),
        ("**SQLite**\n- Why: no server\n\n**Use WAL**\n- faster", {3: "SQLite", 4: "Use WAL"}),
        (f"**Use SQLite** {TAG}\n- Why: no server", {1: "Use SQLite"}),
        ("#### Use mypy\nTypes.\n- strict\n- in CI\n\n#### Use ruff\nFast.", {3: "Use mypy", 4: "Use ruff"}),
        (f"#### Use mypy\nTypes.\n- strict\n- **Pin it** {TAG}", {2: "Pin it", 3: "Use mypy"}),
        ("- **Decision:** use ruff\n- **Why:** fast\n- **Alternatives:** flake8", {1: "use ruff"}),
        ("- Context: a\n- Decision: ruff\n- Context: b\n- Decision: mypy", {2: "ruff", 4: "mypy"}),
        ("**Use mypy** — types\n\n**Alternatives:** pyre\n\n**Next steps:** test", {1: "Use mypy"}),
        ("- Storage\n  - **Use SQLite** — small\n  - **Use WAL** — fast\n- B", {2: "B", 3: "Use SQLite", 4: "Use WAL"}),
        *((text, {}) for text in ("None needed.", "- None needed", "- None this session", "- Keine")),
        ("**DEC-1: Storage**\n- Date: today\n- Decision: SQLite\n- Owner: ops", {2: "SQLite"}),
        ("**Decision:** ruff\n- Why: fast\n\n**Decision:** mypy\n- Impact: CI", {3: "ruff", 4: "mypy"}),
        ("**Use mypy** — types\n\n**Next steps**\n- test", {2: "Use mypy"}),
        ("We chose mypy.\n\nNext steps:\n- test", {2: "We chose mypy"}),
        ("- No new decisions today. It was a rename.\n- A", {2: "A"}),
    ],
)
def test_the_decision_is_found_and_the_rest_is_none(text, titles):
    assert read(text) == (titles, [])


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("**Backend**\n- Go\n\n**Implementation**\n- Vue", ["Go", "Vue"]),
        ("#### Storage\nWe met twice.\n- **Use SQLite** — small", ["Use SQLite"]),
        ("#### Storage\n- Decision: SQLite", ["SQLite"]),
        ("We decided the following:\n- A\n\nAlso decided:\n- B", ["A", "B"]),
        ("**Chosen:**\n- A", ["A"]),
        (f"{MYPY}Notes:\n\n2. **Use ruff** — fast", ["Use mypy", "Use ruff"]),
        ("- **Context**: passed explicitly\n- **Status**: a badge in the list", ["Context", "Status"]),
        ("- None of the workers retries\n- Nothing is cached", ["None of the workers retries", "Nothing is cached"]),
        ("- SQLite\n  - **No server** — simple", ["SQLite"]),
        ("- Use SQLite\n  - **Keep one file** — simple", ["Use SQLite"]),
        (f"- Storage {TAG}\n  - **Use SQLite** — small", ["Storage"]),
    ],
)
def test_decisions_that_only_look_like_those_stay(text, titles):
    assert read(text)[0] == dict(enumerate(titles, 1))


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (OPTIONS, {}),
        ("We weighed the options, so:\n- Use WAL", {1: "Use WAL"}),
        ("**Notes**\n- **Use WAL** — fast", {1: "Use WAL"}),
        (f"{MYPY}Things we saw:\n- slow tests", {1: "Use mypy", 2: "slow tests"}),
        ("#### One file for each tenant\n- simple", {1: "simple"}),
        ("Rejected:\n- pyre\n\n- pyright", {2: "pyright"}),
    ],
)
def test_what_could_be_either_gets_a_note(text, titles):
    assert read(text) == (titles, ["unclear-list"])


def test_beside_a_chosen_option_the_others_are_rejected():
    text = f"{HEAD}- Option A: Redis\n- **Option B: SQLite (chosen)**\n"
    decisions = read_session_log(text, "c").phases[0].decisions
    assert [found.stated_standing for found in decisions] == ["rejected", None]


def test_fields_join_the_rationale_and_may_state_a_status():
    text = f"{HEAD}- **Use ruff**\n- Why: fast\n- Status: rejected\n"
    [decision] = read_session_log(text, "c").phases[0].decisions
    assert decision.rationale == "- Why: fast\n- Status: rejected"
    assert decision.stated_standing == "rejected"


@pytest.mark.parametrize("reference", ["c#plan/D2", "c#D2"])
def test_a_tag_on_an_unused_number_is_a_warning(project, reference):
    project.log("c", f"{HEAD}{MYPY}Rejected:\n- pyright\n")
    project.log("d", phase("Plan", "2026-02-01", f"**B** {TAG} `supersedes: {reference}` — b"))
    project.run("lint", "--strict", code=1)
    assert project.codes() == ["not-a-decision"]


def test_a_number_is_unused_only_in_its_own_phase(project):
    project.log("c", f"{HEAD}{MYPY}Rejected:\n- pyright\n", phase("Review", "2026-01-06", "**A** — a"))
    project.log("d", phase("Plan", "2026-02-01", f"**B** {TAG} `supersedes: c#review/D2` — b"))
    assert project.codes() == ["unknown-reference"]


@pytest.mark.parametrize("title", ["None needed", "Why", "Why:", "Alternatives", "Decision", "Storage"])
@pytest.mark.parametrize("rationale", ["", "fast", "\n- **Use SQLite** — small"])
def test_a_written_decision_reads_back_whatever_its_title(title, rationale):
    decisions = [Decision("Use mypy", "types"), Decision(title, rationale)]
    record = PhaseRecord("c", "Plan", "codex", "Summary.", decisions=decisions)
    assert parse_markdown(record.render_markdown(), "c") == record


@pytest.mark.parametrize("heading", ["Decisions", "Decisiones"])
def test_a_topic_is_shown_without_the_decisions_nested_in_it(heading):
    text = f"## Phase: Plan (2026-01-05)\n### {heading}\n- Storage\n  - **Use WAL** — fast\n"
    topic, nested = read_session_log(text, "c").phases[0].sections[0].entries
    assert (topic.text, topic.value, nested.value.title) == ("Storage", None, "Use WAL")


def test_the_second_round_takes_over_no_bare_reference(project):
    later = "## Phase: Review (2026-01-06)\n### Decisions\n**Use ruff**\n- Why: fast\n"
    project.log("c", f"{HEAD}{MYPY}Rejected:\n- pyright\n", later)
    project.log("d", phase("Plan", "2026-02-01", f"**B** {TAG} `supersedes: c#D2` — b"))
    assert project.codes() == ["not-a-decision"]
