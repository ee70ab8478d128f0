import pytest

from scratch import phase

BAD = "**A** `architectural: cache` — b"


def severities(project):
    return [(found["code"], found["severity"]) for found in project.export()["diagnostics"]]


def test_an_alias_files_a_decision_under_the_real_capability(project):
    project.log("a", phase("Plan", "2026-01-05", BAD, "**C** `architectural: Old_Name` `architectural: storage` — d"))
    project.write("whydocs.toml", '[aliases]\ncache = "caching"\nOld_Name = "storage"\n')
    project.run("lint", "--strict")
    assert [found["capabilities"] for found in project.decisions().values()] == [["caching"], ["storage"]]


def test_an_alias_to_nothing_is_named(project):
    project.log("a", phase("Plan", "2026-01-05", BAD))
    project.write("whydocs.toml", '[aliases]\ncache = "cachng"\n')
    assert "'cachng' (the alias of 'cache')" in project.run("lint", "--strict", code=1).stdout


def test_strict_since_goes_by_each_phase_and_includes_its_own_day(project):
    project.log("a", *(phase(f"Day {day}", f"2026-01-0{day}", BAD) for day in (4, 5, 6, 3)))
    project.write("whydocs.toml", "strict-since = 2026-01-05\n")
    assert [level for _, level in severities(project)] == ["note", "warning", "warning", "note"]


def test_an_undated_phase_passes_only_once_archived_before_the_date(project):
    project.log("a", f"## Phase: Plan\n\n### Decisions\n1. {BAD}\n")
    project.write("whydocs.toml", "strict-since = 2026-02-01\n")
    project.run("decisions", "--strict", code=1)
    project.archive("a", "2026-01-09")
    project.run("decisions", "--strict")


@pytest.mark.parametrize(("created", "level"), [("2026-01-31", "note"), ("2026-02-01", "warning")])
def test_a_design_is_as_old_as_its_change(project, created, level):
    project.write("openspec/changes/a/design.md", f"## Decisions\n- {BAD}\n")
    project.write("openspec/changes/a/.openspec.yaml", f"created: {created}\n")
    project.write("whydocs.toml", "strict-since = 2026-02-01\n")
    assert severities(project) == [("unknown-capability", level)]


def test_age_does_not_excuse_a_merge_conflict(project):
    project.log("a", phase("Plan", "2026-01-05", "**A** — b") + "<<<<<<< ours\nx\n=======\ny\n>>>>>>> theirs\n")
    project.write("whydocs.toml", "strict-since = 2026-02-01\n")
    assert severities(project) == [("merge-conflict", "warning")]


@pytest.mark.parametrize(("level", "plain", "strict"), [("note", 0, 0), ("warning", 0, 1), ("error", 1, 1)])
def test_a_severity_is_set_by_its_code(project, level, plain, strict):
    project.log("a", phase("Plan", "2026-01-05", BAD))
    project.write("whydocs.toml", f'[severity]\nunknown-capability = "{level}"\n')
    project.run("decisions", code=plain)
    project.run("decisions", "--strict", code=strict)


def test_age_excuses_a_raised_note_but_no_error(project):
    project.log("a", phase("Plan", "2026-01-05", BAD, "**C** — it is architectural: caching."))
    settings = '[severity]\nunknown-capability = "error"\nmisplaced-tag = "warning"\n'
    project.write("whydocs.toml", f"strict-since = 2026-02-01\n{settings}")
    assert severities(project) == [("unknown-capability", "error"), ("misplaced-tag", "note")]
