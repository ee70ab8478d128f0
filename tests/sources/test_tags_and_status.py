"""Tags outside their usual place, and an author's word that a decision does not hold."""

import pytest

from scratch import phase
from whydocs.sources.design.reader import read_design
from whydocs.sources.log.reader import read_session_log

TAG = "`architectural: caching`"


def in_log(item):
    (found,) = read_session_log(phase("Plan", "2026-01-05", item), "c").phases[0].decisions
    return found


def in_design(text):
    (found,) = read_design(f"## Decisions\n{text}\n", "c").phases[0].decisions
    return found


@pytest.mark.parametrize(
    ("item", "title", "rationale"),
    [
        (f"**A** — why. {TAG}", "A", "why."),
        (f"**A** — why ({TAG})", "A", "why"),
        (f"**A** — why\n   {TAG}", "A", "why"),
        (f"**A** — it is under {TAG}.", "A", f"it is under {TAG}."),
        (f"**A** — why.\n\n\n   More. {TAG}", "A", "why.\n\nMore."),
        (f"**A** — why. {TAG}\n   - more", "A", "why.\n- more"),
        (f"**A** — why\n   - {TAG}", "A", "why"),
        (f"**A** `owner: ops` {TAG}: why", "A", "`owner: ops`: why"),
        (f"**A** — `owner: ops` {TAG} — why", "A", "`owner: ops` — why"),
        (f"A {TAG} `owner: ops` — why", "A `owner: ops`", "why"),
    ],
)
def test_a_loose_tag_counts_in_a_log(project, item, title, rationale):
    project.log("c", phase("Plan", "2026-01-05", item))
    (found,) = project.decisions().values()
    assert (found["title"], found["rationale"], found["capabilities"]) == (title, rationale, ["caching"])
    assert project.codes() == []


@pytest.mark.parametrize(
    "text",
    [
        f"### A\nwhy\n\n{TAG}",
        f"### A {TAG} `owner: ops`\nwhy",
        f"### A\n`owner: ops` {TAG}\n\nwhy",
        f"| Decision | Why |\n|-|-|\n| A {TAG} | why |",
        f"| Decision | Why | Tags |\n|-|-|-|\n| A | why | {TAG} |",
        f"| Decision | Why | Owner |\n|-|-|-|\n| A | why. {TAG} | ops |",
    ],
)
def test_a_loose_tag_counts_in_a_design(project, text):
    project.write("openspec/changes/c/design.md", f"## Decisions\n{text}\n")
    assert ([found["capabilities"] for found in project.decisions().values()], project.codes()) == ([["caching"]], [])


def test_an_unknown_span_between_tags_voids_none():
    found = in_log(f"**A** {TAG} `owner: ops` `supersedes: b#D1` `amends: d#D1`: why")
    assert [tag.kind for tag in found.tags] == ["architectural", "supersedes", "amends"]


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("`architectural: nope`", "unknown-capability"),
        ("`architecture: caching`", "unread-tag"),
        ("`supercedes: c#plan/D1`", "unread-tag"),
    ],
)
def test_a_bad_tag_at_the_end_fails_strict_mode(project, tag, code):
    project.log("c", phase("Plan", "2026-01-05", f"**A** — why. {tag}", "**B** — built for `arch: arm64`"))
    assert project.codes() == [code]
    project.run("decisions", "--strict", code=1)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("openspec/changes/c/design.md", "## Context\n\n- Slow {}\n\n## Decisions\n\n### A\n"),
        ("openspec/changes/c/design.md", "## Decisions\n\n- **A {}** — why\n"),
        ("openspec/changes/c/session-log.md", "## Phase: Plan (2026-01-05)\n\n### Next Steps\n- Ship — soon {}\n"),
        ("docs/adr/0001-a.md", "# 1. A\n\n## Decision\n\nIn memory.\n\n## Consequences\n\nFast. {}\n"),
        ("openspec/changes/c/design.md", "## Decisions\n\n### A {} for now\n"),
        ("openspec/changes/c/proposal.md", "## What\n\n- Keep it in memory {}\n"),
    ],
)
def test_a_tag_without_effect_fails_strict_mode(project, path, text):
    project.write(path, text.format("`architectural: cachign`"))
    assert "unread-tag" in project.run("decisions", "--strict", code=1).stderr


@pytest.mark.parametrize(
    ("title", "text", "codes"),
    [
        ("A `architecture: caching`", "So.", ["misspelt-tag"]),
        ("A", "`architecture: caching`", ["unread-tag"]),
        ("A", "So. `architectural: cachign`", ["unknown-capability"]),
        ("A", f"So. {TAG}", []),
        ("A", "We write `architectural: cachign`\nafter a title.", ["misplaced-tag"]),
    ],
)
def test_tags_in_a_record(project, title, text, codes):
    project.write("docs/adr/0001-a.md", f"# 1. {title}\n\nDate: 2026-01-05\n\n## Decision\n\n{text}\n")
    assert project.codes() == codes


@pytest.mark.parametrize("path", ["openspec/changes/c/tasks.md", "docs/adr/0001-a.md"])
def test_a_secret_fails_strict_mode_in_any_file(project, path):
    project.write(path, "# 1. A\n\n- [ ] Use " + "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6" + "\n")
    assert "warning secret" in project.run("decisions", "--strict", code=1).stderr


@pytest.mark.parametrize(("span", "codes"), [("`ammends: c#D1`", ["misspelt-tag"]), ("`amend: true`", [])])
def test_a_slip_in_amends(project, span, codes):
    project.log("c", phase("Plan", "2026-01-05", f"**A** {span} — why"))
    assert project.codes() == codes


@pytest.mark.parametrize(
    ("span", "advice"),
    [
        ("`replaces: c#plan/D1`", "`supersedes: …`"),
        ("`Overrides: c#D1`", "`supersedes: …`"),
        ("`refines: c#plan/D1`", "`amends: …`"),
        ("`replaced-by: c#plan/D1`", "on the newer decision"),
        ("`replaces: nope#plan/D1`", None),
        ("`replaces: caching`", None),
    ],
)
def test_another_verb_in_a_tags_place_is_a_warning(project, span, advice):
    text = phase("Plan", "2026-01-05", "**A** — why", f"**B** {span} — why")
    project.log("c", text)
    assert project.codes() == (["unread-tag"] if advice else [])
    assert not advice or advice in read_session_log(text, "c").diagnostics[0].message


@pytest.mark.parametrize(
    ("title", "standing"),
    [
        *((title, "rejected") for title in ("Use Redis (rejected)", "[WITHDRAWN] Use Redis", "Rejected: use Redis")),
        *((title, "rejected") for title in ("Use Redis — withdrawn", "Use Redis: REJECTED", "用 Redis（已否决）")),
        ("Use Redis (withdrawn 2026-01-05, see D4)", "rejected"),
        ("~~Use Redis~~ rejected", "rejected"),
        ("Use Redis (deprecated)", "retired"),
        ("~~Use Redis~~", "retired"),
        ("Storage → ~~two tables~~ → REPLACED: one table", "unclear"),
        ("Use Redis (superseded by D7)", "superseded"),
        *((title, None) for title in ("Reject unsigned requests", "Deprecated endpoints return 410")),
        *(
            (title, None)
            for title in ("Rejected jobs are retried", "Empty names are rejected", "Empty names: rejected")
        ),
        *((title, None) for title in ("Empty names (rejected with 400)", "Keep v1 (deprecated in 2.0)")),
        *((title, None) for title in ("Add the state `(rejected)`", "Use ~~Redis~~ disk", "Old column (dropped)")),
        ("Use Redis (superseded, in part)", "amended"),
        ("Use Redis (partly superseded by D7)", "amended"),
    ],
)
def test_a_status_in_the_title(title, standing):
    assert in_log(f"**{title}** — why").stated_standing == standing
    assert in_design(f"### D1: {title}\nwhy").stated_standing == standing


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("### ~~D1: Use Redis~~ (withdrawn)", "withdrawn"),
        ("### D1 (withdrawn): Use Redis", "withdrawn"),
        ("- **Use Redis** (rejected) — a server", "rejected"),
        ("- **Use Redis** — a server. Status: rejected", "rejected"),
        ("### Use Redis\n**Status**: ❌ Rejected in review", "Rejected"),
        ("### Use Redis\n- **Date:** 2026-01-05\n- **Status:** Dropped", "Dropped"),
        ("### Use Redis\n> Estado: obsoleta", "obsoleta"),
        ("| Status | Decision |\n|-|-|\n| Withdrawn | Use Redis |", "Withdrawn"),
        ("### Use Redis\n**Status**: Accepted", ""),
        ("### Use Redis\n**Status**: Superseded in part", "Superseded in part"),
        ("### Use Redis\n```yaml\nstatus: rejected\n```", ""),
        ("### Use Redis\nA bad job gets `status: rejected`.", ""),
        ("### Use Redis\nA bad job gets the status: rejected.", ""),
        ("### Use Redis\n#### Option A: disk\n**Status**: Rejected", ""),
        ("### Use Redis\n**Rejected**: disk, which is slow", ""),
    ],
)
def test_a_status_beside_the_title(text, word):
    assert in_design(text).stated_status == word


def test_a_withdrawn_decision_is_not_in_force(project):
    project.log(
        "c", phase("Plan", "2026-01-05", "**Use Redis (withdrawn)** — a server", "**Reject empty names** — safe")
    )
    assert [found["standing"] for found in project.decisions().values()] == ["rejected", "in-force"]
