"""Whether a decision holds."""

import pytest

from scratch import phase

OLD, NEW, LAST = "old#plan/D1", "new#plan/D1", "last#plan/D1"


def decide(project, change, tags="", *, name="Plan", title=None):
    project.log(change, phase(name, "2026-01-05", f"**{title or f'Choose {change}'}** {tags} — because"))


def make_plan(project, change, tasks="- [ ] Start\n"):
    project.write(f"openspec/changes/{change}/tasks.md", tasks)


def standings(project):
    return {ref: found["standing"] for ref, found in project.decisions().items()}


def test_most_decisions_claim_no_more_than_is_known(project):
    decide(project, "old")
    found = project.decisions()[OLD]
    assert (found["standing"], found["standing_reason"]) == ("in-force", "No later decision is recorded against it.")


@pytest.mark.parametrize(("tag", "standing"), [("supersedes", "superseded"), ("amends", "amended")])
def test_a_plan_changes_nothing_until_a_task_is_ticked(project, tag, standing):
    decide(project, "old")
    decide(project, "new", f"`{tag}: {OLD}`")
    make_plan(project, "new")
    old = project.decisions()[OLD]
    assert standings(project) == {OLD: "in-force", NEW: "proposed"}
    assert (old["proposed_changes"], old["superseded_by"], old["amended_by"]) == ([NEW], [], [])
    assert project.decisions()[NEW][tag] == [OLD]
    assert "plan" in old["standing_reason"]
    make_plan(project, "new", "- [x] Start\n- [ ] Finish\n")
    assert standings(project) == {OLD: standing, NEW: "in-force"}
    assert project.decisions()[OLD]["proposed_changes"] == []


@pytest.mark.parametrize(
    ("name", "standing"),
    [
        ("Implementation", "in-force"),
        ("Validate", "in-force"),
        ("Clean-up", "in-force"),
        ("Merge", "in-force"),
        ("Plan Iteration 2", "proposed"),
        ("Implementation Plan", "proposed"),
        ("Plan Validation", "proposed"),
        ("Validate proposal", "proposed"),
        ("Spec validation", "proposed"),
        ("Merge proposal feedback", "proposed"),
        ("Implementation (not started)", "proposed"),
        ("Merge specs", "in-force"),
        ("Pre-implementation review", "proposed"),
        ("Implement the plan", "in-force"),
        ("Emergency review", "proposed"),
        ("Cache invalidation plan", "proposed"),
    ],
)
def test_a_phase_may_show_work(project, name, standing):
    decide(project, "new", name=name)
    project.write("openspec/changes/new/proposal.md", "## Why\nSpeed.\n")
    assert list(standings(project).values()) == [standing]


def test_an_archived_change_is_no_plan(project):
    decide(project, "new")
    make_plan(project, "new")
    project.archive("new", "2026-02-01")
    assert standings(project) == {NEW: "in-force"}


def test_a_plan_that_was_replaced_never_took_effect(project):
    decide(project, "old")
    decide(project, "new", f"`supersedes: {OLD}`")
    make_plan(project, "new")
    decide(project, "last", f"`supersedes: {NEW}`")
    assert standings(project) == {OLD: "in-force", NEW: "superseded", LAST: "in-force"}
    assert project.decisions()[OLD]["proposed_changes"] == []


@pytest.mark.parametrize("marked", [(NEW, "--rejected"), ("new", "--abandoned")])
def test_a_rejected_decision_replaces_nothing(project, marked):
    decide(project, "old")
    decide(project, "new", f"`supersedes: {OLD}`")
    project.run("mark", *marked)
    assert standings(project) == {OLD: "in-force", NEW: "rejected"}
    assert project.decisions()[OLD]["proposed_changes"] == []


def test_the_first_standing_that_fits_wins(project):
    for change in ("old", "new", "last"):
        decide(project, change)
    make_plan(project, "old")
    steps = [("--amended-by", NEW), ("--retired",), ("--superseded-by", LAST), ("--rejected",)]
    seen = [standings(project)[OLD]]
    for flags in steps:
        project.run("mark", OLD, *flags)
        seen.append(standings(project)[OLD])
    assert seen == ["proposed", "amended", "retired", "superseded", "rejected"]


def test_what_holds_now_is_the_end_of_the_chain_while_that_holds(project):
    decide(project, "old")
    decide(project, "new", f"`supersedes: {OLD}`")
    decide(project, "last", f"`supersedes: {NEW}`")
    assert project.decisions()[OLD]["holds_now_refs"] == [LAST]
    project.run("mark", LAST, "--retired")
    old = project.decisions()[OLD]
    assert (old["standing"], old["holds_now_refs"]) == ("superseded", [])
    assert "none of its successors holds" in old["standing_reason"]


def test_a_cycle_through_an_amendment(project):
    decide(project, "old", f"`amends: {NEW}`")
    decide(project, "new", f"`supersedes: {OLD}`")
    assert project.codes() == ["supersession-cycle"] * 2
    assert set(standings(project).values()) == {"in-force"}


@pytest.fixture
def twins(project):
    for change in ("old", "new"):
        title = {"old": "Keep sessions in memory", "new": "Move state to Postgres"}[change]
        decide(project, change, title=title)
        project.write(f"openspec/changes/{change}/design.md", f"## Decisions\n### D1: {title}\nBecause.\n")
    return project


def test_twins_share_links_and_standing(twins):
    twins.run("mark", "old#design/D1", "--superseded-by", NEW)
    twins.run("mark", OLD, "--superseded-by", "new#design/D1")
    found = twins.decisions()
    assert found[OLD]["twin"] == "old#design/D1"
    assert found[OLD]["superseded_by"] == found["old#design/D1"]["superseded_by"] == ["new#design/D1"]
    assert found[NEW]["supersedes"] == found["new#design/D1"]["supersedes"] == [OLD]
    assert found["old#design/D1"]["standing"] == "superseded"


def test_a_mark_parts_twins_and_another_joins_them_again(twins):
    twins.run("mark", OLD, "--retired")
    twins.run("mark", OLD, "--not-twin", "old#design/D1")
    assert standings(twins)["old#design/D1"] == "in-force"
    twins.run("mark", "old#design/D1", "--twin", OLD)
    assert standings(twins)["old#design/D1"] == "retired"


def test_a_decision_that_replaces_its_lookalike_is_not_its_twin(twins):
    twins.run("mark", "old#design/D1", "--superseded-by", OLD)
    assert (twins.decisions()[OLD]["twin"], standings(twins)[OLD]) == (None, "in-force")


def test_twins_that_would_close_a_cycle_are_parted_without_a_warning(twins):
    decide(twins, "old", "`supersedes: new#design/D1`", title="Keep sessions in memory")
    decide(twins, "new", "`supersedes: old#design/D1`", title="Move state to Postgres")
    assert twins.codes() == []
    assert standings(twins)[OLD] == standings(twins)[NEW] == "in-force"


def retire_fax(project, delta, metadata=""):
    project.write("openspec/changes/archive/2026-01-01-old/specs/fax/spec.md", "## ADDED Requirements\n")
    project.write("openspec/changes/archive/2026-03-01-drop/specs/fax/spec.md", delta)
    project.write("openspec/changes/archive/2026-03-01-drop/.openspec.yaml", f"schema: spec-driven\n{metadata}")
    decide(project, "archive/2026-01-01-old", "`architectural: fax`")
    decide(project, "new", "`architectural: fax` `architectural: caching`")


@pytest.mark.parametrize(
    ("delta", "metadata", "standing"),
    [
        ("## REMOVED Requirements\n", "", "retired"),
        ("## RENAMED Requirements\n## REMOVED Requirements\n", "retire_capabilities: true", "retired"),
        ("## MODIFIED Requirements\n## REMOVED Requirements\n", "", "in-force"),
        ("## ADDED Requirements\n", "retire_capabilities: true", "in-force"),
    ],
)
def test_a_decision_retires_with_all_its_capabilities(project, delta, metadata, standing):
    retire_fax(project, delta, metadata)
    assert standings(project) == {OLD: standing, NEW: "in-force"}
    (fax,) = (found for found in project.export()["capabilities"] if found["name"] == "fax")
    assert fax["proposed"] == (standing != "retired")


def test_a_capability_with_a_main_spec_is_not_retired(project):
    retire_fax(project, "## REMOVED Requirements\n", "retire_capabilities: true")
    project.write("openspec/specs/fax/spec.md", "# fax\n")
    assert standings(project)[OLD] == "in-force"


def test_prose_casts_a_doubt_until_a_mark_settles_it(project):
    decide(project, "add-cache")
    project.log("use-disk", phase("Plan", "2026-02-01", "**On disk** — This supersedes add-cache D1."))
    old = project.decisions()["add-cache#plan/D1"]
    assert old["standing"] == "in-force" and "no tag or mark confirms" in old["standing_reason"]
    assert project.codes() == ["untagged-reversal"]
    project.run("mark", "add-cache#D1", "--not-reversed-by", "use-disk#D1")
    assert project.codes() == []


def test_a_tagged_decision_is_never_routine(project):
    merged = "**Squash merge via PR #12** {} — all CI checks passed, so the branch was merged"
    project.log("old", phase("Cleanup", "2026-01-05", merged.format(""), merged.format("`architectural: caching`")))
    assert [found["routine"] for found in project.decisions().values()] == [True, False]
    assert "never routine" in project.run("mark", "old#D2", "--routine", code=1).stderr
    project.run("mark", "old#D1", "--lasting")
    assert not project.decisions()["old#cleanup/D1"]["routine"]
    project.run("mark", "old#D1", "--routine")
    assert project.decisions()["old#cleanup/D1"]["routine"]


def test_an_amendment_that_was_replaced_is_not_passed_off_as_current(project):
    decide(project, "old")
    decide(project, "new", f"`amends: {OLD}`")
    assert "no longer holds" not in project.decisions()[OLD]["standing_reason"]
    decide(project, "last", f"`supersedes: {NEW}`")
    assert standings(project)[OLD] == "amended"
    assert "no longer holds itself" in project.decisions()[OLD]["standing_reason"]


@pytest.mark.parametrize(
    ("opening", "standing"),
    [
        ("> **SUPERSEDED — do not implement.** See the next change.", "superseded"),
        ("**Status**: Withdrawn", "rejected"),
        ("## Status\n\nRejected", "rejected"),
        ("**Status**: Draft", "in-force"),
        ("**Supersedes**: `old-cache`", "in-force"),
        ("Rejected payments are retried by hand today.", "in-force"),
        ("## Why\n\n**Deprecated.** The old client is going away.", "in-force"),
    ],
)
def test_a_proposal_may_say_that_its_change_has_ended(project, opening, standing):
    decide(project, "new", name="Implementation")
    project.write("openspec/changes/new/proposal.md", f"# Cache\n\n{opening}\n\n## What changes\nAll.\n")
    assert list(standings(project).values()) == [standing]
