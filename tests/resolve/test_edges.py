"""Cases of resolving that a small fault in one condition would get wrong."""

import pytest

from scratch import phase
from whydocs.load import load_catalog
from whydocs.model.config import Project
from whydocs.store.disk import cache_folder

A, B, C = "a#plan/D1", "b#plan/D1", "c#plan/D1"
MARKS = 'version = 1\nby = "Reviewer"\ndate = 2026-03-01\n[[mark]]\n'


def decide(project, change, text=""):
    project.log(change, phase("Plan", "2026-01-05", f"**Choose {change}** {text or '— because'}"))


def design(project, folder, *titles):
    sections = "".join(f"### {title}\nCheap.\n\n" for title in titles)
    project.write(f"openspec/changes/{folder}/design.md", f"## Decisions\n\n{sections}")


def test_a_design_is_dated_by_its_metadata_else_its_log_else_its_archive(project):
    folder = "archive/2026-03-01-a"
    design(project, folder, "D1: Key by path")
    dates = [project.decisions()["a#design/D1"]["date"]]
    decide(project, folder)
    dates.append(project.decisions()["a#design/D1"]["date"])
    project.write(f"openspec/changes/{folder}/.openspec.yaml", "created: 2026-01-01\n")
    dates.append(project.decisions()["a#design/D1"]["date"])
    assert dates == ["2026-03-01", "2026-01-05", "2026-01-01"]


@pytest.mark.parametrize("written", ["a#design/2a", "a#design/D2a", "A#2A"])
def test_an_authors_label_is_a_reference(project, written):
    design(project, "a", "1. Key by path", "2a. Expire hourly", "2b. Expire on write")
    decide(project, "b", f"`supersedes: {written}` — stale")
    assert [found["title"] for found in project.decisions().values() if found["superseded_by"]] == ["Expire hourly"]


def test_a_newly_read_design_leaves_a_bare_reference_alone(project):
    design(project, "a", "D1: Key by path")
    project.write("openspec/schemas/team/schema.yaml", "artifacts: [{id: design, generates: plan.md}]\n")
    project.write("openspec/changes/a/.openspec.yaml", "schema: team\n")
    project.write("openspec/changes/a/plan.md", "## Decisions\n\n### D1: Expire hourly\nFresh.\n")
    decide(project, "b", "`supersedes: a#D1` — because")
    assert project.decisions()[B]["supersedes"] == ["a#design/D1"]


@pytest.mark.parametrize(
    ("written", "code"), [("see: the plan", "invalid-reference"), ("web:a#D1", "unknown-reference")]
)
def test_only_a_reference_can_name_an_absent_project(project, written, code):
    decide(project, "a", f"`supersedes: {written}` — because")
    assert project.codes() == [code]


def test_a_bad_reference_in_a_change_that_reuses_a_name(project):
    decide(project, "archive/2026-01-01-a")
    project.log("a", phase("Plan", "2026-02-01", "**One** — x", "**Two** — y", "**Three** `supersedes: a#D4` — z"))
    assert project.codes() == ["unknown-reference"]


def test_a_record_may_have_the_number_zero(project):
    project.write("docs/adr/0000-use-records.md", "# Use records\n\n## Status\n\nAccepted\n\n## Decision\n\nWe do.\n")
    decide(project, "a", "`amends: ADR-0` — because")
    assert project.decisions()[A]["amends"] == ["docs/adr/0000-use-records#adr/D1"]


@pytest.mark.parametrize(("kind", "code"), [("superseded-by", "supersession-cycle"), ("twin", "broken-mark")])
def test_a_mark_with_one_decision_on_both_sides(project, kind, code):
    decide(project, "a")
    project.write(".whydocs/marks/one.toml", f'{MARKS}kind = "{kind}"\nref = "{A}"\nother = "a#D1"\n')
    assert (project.codes(), project.decisions()[A]["twin"]) == ([code], None)


def test_a_mark_on_an_absent_project_is_a_note(project):
    project.write(".whydocs/marks/one.toml", f'{MARKS}kind = "retired"\nref = "web:{A}"\ntitle = "Choose a"\n')
    assert project.codes() == ["absent-project"]


@pytest.fixture
def twins(project):
    project.log("a", phase("Plan", "2026-01-05", "**Key the cache by path** — cheap"))
    design(project, "a", "D1: Key the cache by path")
    decide(project, "b")
    return project


def test_a_mark_on_either_twin_withdraws_a_link(twins):
    twins.run("mark", A, "--superseded-by", B)
    twins.run("mark", "a#design/D1", "--not-reversed-by", B)
    assert twins.decisions()[A]["standing"] == "in-force"


def test_saying_that_strangers_are_no_twins_parts_nobody(twins):
    twins.run("mark", A, "--not-twin", B)
    assert twins.decisions()[A]["twin"] == "a#design/D1"


def test_a_decision_that_no_longer_holds_is_not_in_doubt(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**In memory** — simple", "**No expiry** — small"))
    project.log("use-disk", phase("Plan", "2026-02-01", "**On disk** — This supersedes add-cache."))
    project.run("mark", "add-cache#D2", "--retired")
    decisions = load_catalog(Project(project.root)).decisions
    assert [decisions[f"add-cache#plan/D{number}"].doubted_by for number in (1, 2)] == [("use-disk#plan/D1",), ()]


def test_a_load_that_does_not_remember_leaves_no_cache(project):
    decide(project, "a")
    load_catalog(Project(project.root), remember=False)
    assert not cache_folder().exists()


def test_two_references_in_one_tag(project):
    decide(project, "a")
    decide(project, "b", f"`supersedes: {A}, {A}` — because")
    assert project.codes() == ["invalid-reference"]


def test_a_tag_settles_the_prose_beside_it(project):
    decide(project, "add-cache")
    decide(project, "b", "`supersedes: add-cache#D1` — This supersedes add-cache D1.")
    assert project.codes() == []


def test_a_routine_mark_gives_way_to_a_later_capability(project):
    decide(project, "a")
    project.run("mark", A, "--routine")
    project.run("mark", A, "--capability", "caching")
    assert not project.decisions()[A]["routine"]


def test_a_second_load_works_out_no_impressions(project, monkeypatch):
    decide(project, "a")
    first = project.decisions()
    monkeypatch.setattr("whydocs.load.impressions.full_impressions", lambda change: 1 / 0)
    assert project.decisions() == first


def test_a_missing_label_is_unknown_where_others_have_labels(project):
    design(project, "a", "1. Key by path", "2a. Expire hourly")
    decide(project, "b", "`supersedes: a#design/2c` `supersedes: docs/adr/none.md` — because")
    assert project.codes() == ["unknown-reference", "invalid-reference"]


def test_a_record_in_an_abandoned_change_is_rejected_with_it(project):
    record = "# 1. Queue in Redis\n\n## Status\n\nAccepted\n\n## Decision\n\nWe do.\n"
    project.write("openspec/changes/a/proposal.md", "## Why\nSpeed.\n")
    project.write("openspec/changes/a/adrs/001-queue.md", record)
    decide(project, "b")
    project.run("mark", "a", "--abandoned")
    standings = {ref: found["standing"] for ref, found in project.decisions().items()}
    assert standings == {"a/adrs/001-queue#adr/D1": "rejected", B: "in-force"}
