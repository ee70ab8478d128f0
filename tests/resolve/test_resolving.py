"""Capabilities, supersession and identity."""

import pytest

from scratch import phase


def log(project, change, *tags, date="2026-01-05"):
    project.log(change, phase("Plan", date, *(f"**{change} {n}** {tag} — why" for n, tag in enumerate(tags, 1))))


def links(project):
    return {ref: found["superseded_by"] for ref, found in project.decisions().items() if found["superseded_by"]}


def test_several_tags_and_slash_paths(project):
    project.write("openspec/specs/storage/cold/spec.md", "# cold\n")
    log(project, "a", "`architectural: caching` `architectural: storage/cold`, `architectural: caching`")
    assert project.decisions()["a#plan/D1"]["capabilities"] == ["caching", "storage/cold"]
    project.run("decisions", "--strict")
    assert "(../../../openspec/changes/a/session-log.md?plain=1#L6)" in project.read("docs/decisions/storage/cold.md")


def test_what_an_archived_change_declares_is_not_called_proposed(project):
    project.write("openspec/changes/archive/2026-01-09-b/specs/queues/spec.md", "# queues\n")
    log(project, "a", "`architectural: queues`")
    project.run("decisions", "--strict")
    project.run("site")
    assert "- [queues](queues.md) (no main spec)\n" in project.read("docs/decisions/README.md")
    for page in ("docs/decisions/queues.md", "_site/decisions/queues/index.html", "_site/capabilities/index.html"):
        assert "No main spec" in project.read(page) and "Proposed" not in project.read(page)


def test_a_delta_spec_proposes_a_capability(project):
    project.write("openspec/changes/b/specs/queues/spec.md", "# queues\n")
    log(project, "a", "`architectural: queues`")
    project.run("decisions", "--strict")
    assert "- [queues](queues.md) (proposed)\n" in project.read("docs/decisions/README.md")
    assert "**Proposed capability.**" in project.read("docs/decisions/queues.md")
    project.write("whydocs.toml", 'capabilities = "specs"\n')
    assert [found["message"] for found in project.export()["diagnostics"]] == [
        "'queues' is not a capability in the main specs"
    ]


@pytest.mark.parametrize("name", ["", "x", "x" * 53, "../caching", "caching/", "a--b", "café"])
def test_a_malformed_capability(project, name):
    log(project, "a", f"`architectural: {name}`")
    assert project.codes() == ["invalid-capability"]


@pytest.mark.parametrize("ref", ["a#D2", "a#plan/D2", "2026-01-09-a#D2", "2025-01-01-a#Plan/d2", "A # D2"])
def test_each_form_reaches_an_archived_untagged_decision(project, ref):
    log(project, "a", "", "")
    log(project, "b", f"`architectural: caching` `supersedes: {ref}`")
    project.archive("a", "2026-01-09")
    assert links(project) == {"a#plan/D2": ["b#plan/D1"]}
    project.run("decisions", "--strict")
    link = "**Supersedes** [a 2](../../openspec/changes/archive/2026-01-09-a/session-log.md?plain=1#L7)"
    assert link in project.read("docs/decisions/caching.md")


def test_chains_several_successors_and_several_targets(project):
    log(project, "a", "`architectural: caching`", "")
    log(project, "b", "`supersedes: a#D1` `supersedes: a#D2`", "`supersedes: a#D1`")
    log(project, "c", "`architectural: storage` `supersedes: b#D1`")
    assert links(project) == {
        "a#plan/D1": ["b#plan/D1", "b#plan/D2"],
        "a#plan/D2": ["b#plan/D1"],
        "b#plan/D1": ["c#plan/D1"],
    }
    project.run("decisions", "--strict")
    assert "**Holds now:** [c 1](storage.md#c--plan-d1)" in project.read("docs/decisions/caching.md")


def test_a_cycle_loses_its_links_and_no_others(project):
    log(project, "a", "`supersedes: a#D2`", "`supersedes: a#D1`", "`supersedes: a#D1`")
    assert links(project) == {"a#plan/D1": ["a#plan/D3"]}
    assert [found["message"] for found in project.export()["diagnostics"]] == [
        "a#plan/D1 supersedes a#plan/D2, which leads back to it",
        "a#plan/D2 supersedes a#plan/D1, which leads back to it",
    ]


def test_a_chain_longer_than_the_stack(project):
    log(project, "a", "", *(f"`supersedes: a#D{n}`" for n in range(1, 1500)))
    assert len(links(project)) == 1499


def test_a_repeated_change_name_is_told_apart_by_its_date(project):
    for folder in ("archive/2026-01-01-a", "archive/2026-02-01-a", "a"):
        log(project, folder, "")
    log(project, "b", "`supersedes: 2026-02-01-a#D1`", "`supersedes: a--3#D1`", "`supersedes: 2020-01-01-a#D1`")
    assert links(project) == {"a--2#plan/D1": ["b#plan/D1"], "a--3#plan/D1": ["b#plan/D2"]}
    assert project.codes() == ["ambiguous-reference"]


def test_spaces_and_accents_in_a_folder_name(project):
    log(project, "cafe\u0301 menu", "`architectural: caching`")
    log(project, "b", "`supersedes: café menu#D1`")
    assert links(project) == {"café menu#plan/D1": ["b#plan/D1"]}


def test_no_change_id_names_a_folder_above(project):
    log(project, "2026-01-01-..", "")
    assert project.export()["changes"][0]["url"] == "sessions/2026-01-01-../"


def test_a_change_that_reuses_a_name_cannot_mean_its_own_later_decisions(project):
    tagged = "**B** `supersedes: add-cache#plan/D1` — c"
    project.log("archive/2026-01-09-add-cache", phase("Plan", "2026-01-05", "**Old** — a"))
    project.log("add-cache", phase("Plan", "2026-03-01", tagged, tagged))
    (finding,) = project.export()["diagnostics"]
    assert (finding["line"], finding["message"]) == (
        7,
        "'add-cache#plan/D1' could mean 2 decisions; "
        "write `supersedes: 2026-01-09-add-cache#plan/D1` or `supersedes: add-cache@2#plan/D1`",
    )
    assert project.decisions()["add-cache#plan/D1"]["superseded_by"] == ["add-cache--2#plan/D1"]


def test_superseded_by_gets_no_hint_that_would_reverse_it(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**A** `superseded-by: use-disk#plan/D1` — b"))
    assert "put a `supersedes:` tag on the newer decision instead" in project.run("lint").stdout


@pytest.mark.parametrize("title", ["Do not retry failed jobs", "Never retry failed jobs", "Don't retry failed jobs"])
def test_a_denial_is_no_twin(project, title):
    project.write("openspec/changes/jobs/design.md", "## Decisions\n### D1: Retry failed jobs\nUp to five times.\n")
    project.log("jobs", phase("Plan", "2026-01-05", f"**{title}** — they are not idempotent"))
    assert title not in project.run("show", "jobs#design/D1").stdout


@pytest.mark.parametrize("denial", ["no longer", "not"])
def test_a_reversal_with_the_same_reasons_is_no_twin(project, denial):
    design = "## Decisions\n### D1: Admin endpoints are public\nNobody has credentials yet.\n"
    project.write("openspec/changes/c/design.md", design)
    project.log("c", phase("Plan", "2026-01-05", f"**Admin endpoints are {denial} public** — all have credentials"))
    assert project.decisions()["c#design/D1"]["twin"] is None


def test_an_unusual_name_counts_where_a_spec_bears_it(project):
    project.write("openspec/specs/User_Auth/spec.md", "# Auth\n")
    log(project, "a", "`architectural: User_Auth`", "`architectural: Other_Name`")
    assert project.decisions()["a#plan/D1"]["capabilities"] == ["User_Auth"]
    assert project.codes() == ["invalid-capability"]


@pytest.mark.parametrize(("name", "former"), [("योजना", "य-जन"), ("ที่หนึ่ง", "ท-หน-ง")])
def test_a_slug_keeps_its_vowels_and_the_former_one_still_resolves(project, name, former):
    project.log("a", phase(name, "2026-01-05", "**One** — x", "**Two** — y"))
    log(project, "b", f"`supersedes: a#{former}/D1`", f"`supersedes: a#{name}/D2`")
    assert links(project) == {f"a#{name}/D1": ["b#plan/D1"], f"a#{name}/D2": ["b#plan/D2"]}


def test_an_emoji_leaves_no_trace_in_a_slug(project):
    project.log("a", phase("⚠️ Review 1️⃣", "2026-01-05", "**One** — x"))
    assert list(project.decisions()) == ["a#review-1/D1"]


@pytest.mark.parametrize("written", ["a#design/D1", "a#D1"])
def test_a_tag_on_a_heading_that_only_groups_decisions_fails_strict_mode(project, written):
    group = "### Backend\n#### Use Redis\nFast.\n#### Use a queue\nSafe.\n"
    project.write("openspec/changes/a/design.md", f"## Decisions\n{group}### Frontend\n#### Use React\nKnown.\n")
    project.log("b", phase("Plan", "2026-02-01", f"**Use SQLite** `supersedes: {written}` — simple"))
    project.run("decisions", "--strict", code=1)
    assert project.codes() == ["not-a-decision"]
    assert "not-a-decision" in project.run("search", "redis").stderr
