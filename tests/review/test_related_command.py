import json
import os
import subprocess

import pytest

from scratch import phase
from whydocs.load import load_catalog
from whydocs.project.settings import open_project
from whydocs.query.related.suspects import strong_suspects, suspects_message

OLD, NEW = "add-cache#plan/D1", "use-disk#plan/D1"
DISK = "**Keep the cache on disk** — restarts lose too much"


@pytest.fixture
def two(project):
    decisions = ("**Keep the cache in memory** — one process", "**Log as JSON** — parsers")
    project.log("add-cache", phase("Plan", "2026-01-05", *decisions))
    project.log("use-disk", phase("Plan", "2026-02-01", DISK))
    return project


def related(project, ref, *options):
    found = json.loads(project.run("related", ref, "--json", *options).stdout)
    return {decision["ref"]: "; ".join(decision["evidence"]) for decision in found}


def strong(project, ref):
    return [suspect.decision.ref for suspect in strong_suspects(load_catalog(open_project(project.root)), ref)]


def test_it_looks_back_only_and_links_nothing(two):
    assert related(two, "use-disk#D1") == {OLD: "both speak of cache, keep"}
    assert related(two, OLD) == {}
    assert f"whydocs mark '{OLD}' --superseded-by '{NEW}'" in two.run("related", NEW).stdout
    assert two.decisions()[OLD]["standing"] == "in-force"


def test_an_unknown_reference_and_a_limit(two):
    assert "did you mean" in two.run("related", "use-disc#D1", code=1).stderr
    two.log("use-redis", phase("Plan", "2026-03-01", "**Keep the cache in Redis** — a disk is not shared"))
    assert list(related(two, "use-redis#D1")) == [NEW, OLD]
    assert list(related(two, "use-redis#D1", "--limit", 1)) == [NEW]


@pytest.mark.parametrize("flag", ["--superseded-by", "--amended-by", "--not-reversed-by"])
def test_a_settled_pair_is_left_out(two, flag):
    assert strong(two, NEW) == [OLD]
    two.run("mark", OLD, flag, NEW)
    assert related(two, NEW) == {} and strong(two, NEW) == []


def test_twins_are_listed_once_and_settled_together(two):
    two.write("openspec/changes/add-cache/design.md", "## Decisions\n### Keep the cache in memory\nOne process.\n")
    assert list(related(two, NEW)) == [OLD]
    two.run("mark", "add-cache#design/D1", "--not-reversed-by", NEW)
    assert related(two, NEW) == {}


def test_what_no_longer_holds_is_listed_but_interrupts_nobody(two):
    two.run("mark", OLD, "--retired")
    assert list(related(two, NEW)) == [OLD] and strong(two, NEW) == []


@pytest.mark.parametrize(
    ("old", "new", "clause"),
    [
        ("**Limits** — set in `conf/limits.yaml`", "**No ceiling** — drop limits.yaml", "both name `limits.yaml`"),
        ("**Limits** — ten", "**Simpler** — unlike 2026-01-09-add-cache", "it cites add-cache"),
        (
            "**Poll** — simple\n\n### Alternatives Considered\n- Webhooks: rejected because of firewalls",
            "**Webhooks** — fresher",
            'it may adopt what this one turned down: "Webhooks"',
        ),
        ("**缓存放在内存** — 简单", "**缓存改放磁盘** — 重启", "both speak of"),
    ],
)
def test_evidence(project, old, new, clause):
    project.log("add-cache", phase("Plan", "2026-01-05", old))
    project.log("use-disk", phase("Plan", "2026-02-01", new))
    assert clause in related(project, NEW)[OLD]


def test_a_modified_requirement_ties_two_changes(project):
    for change, day, operation in (("add-cache", "01", "ADDED"), ("use-disk", "02", "MODIFIED")):
        project.log(change, phase("Plan", f"2026-01-{day}", f"**{operation}** — {day}"))
        spec = f"## {operation} Requirements\r\n### Requirement: Expiry\r\n"
        project.write(f"openspec/changes/{change}/specs/caching/spec.md", spec)
    assert 'modifies the requirement "Expiry", which add-cache added' in related(project, NEW)[OLD]


def test_within_a_change_the_order_of_phases_wins_over_dates(project):
    project.log(
        "add-cache", phase("Plan", "2026-03-01", "**Cache in memory** — x"), phase("Review", "2026-01-01", DISK)
    )
    assert list(related(project, "add-cache#review/D1")) == [OLD]
    assert related(project, OLD) == {}


def test_git_orders_changes_of_one_day(repository):
    repository.log("use-disk", phase("Plan", "2026-01-05", DISK))
    repository.commit("Disk")
    repository.log("add-cache", phase("Plan", "2026-01-05", "**Keep the cache in memory** — quick"))
    assert list(related(repository, NEW)) == [OLD]
    repository.commit("Memory")
    assert related(repository, NEW) == {} and list(related(repository, OLD)) == [NEW]


def test_git_dates_a_design_that_has_no_date(repository):
    repository.log("use-disk", phase("Plan", "2020-02-01", DISK))
    repository.commit("Disk")
    repository.write("openspec/changes/add-cache/design.md", "## Decisions\n### Keep the cache in memory\nQuick.\n")
    assert list(related(repository, NEW)) == ["add-cache#design/D1"]
    repository.git("add", "-A")
    settings = os.environ | {"GIT_AUTHOR_DATE": "2021-01-01T12:00:00"}
    subprocess.run(["git", "commit", "-qm", "Memory"], cwd=repository.root, env=settings, check=True)
    assert related(repository, NEW) == {}


def test_records_of_one_day_go_by_their_numbers(project):
    for name, place in (("0001-memory", "in memory"), ("0002-disk", "on disk")):
        text = f"# Keep the cache {place}\n\nDate: 2026-01-05\n\n## Status\n\nAccepted\n\n## Decision\n\nSo.\n"
        project.write(f"docs/adr/{name}.md", text)
    assert list(related(project, "ADR-2")) == ["docs/adr/0001-memory#adr/D1"]
    assert related(project, "ADR-1") == {}


def test_the_message_for_a_new_decision(two):
    catalog = load_catalog(open_project(two.root))
    assert suspects_message(catalog, ["add-cache#plan/D2", "unknown#plan/D1"]) == ""
    assert suspects_message(catalog, [NEW]).splitlines()[:3] == [
        f"{NEW} may reverse {OLD}: Keep the cache in memory",
        "  why: both speak of cache, keep",
        f"  if so: whydocs mark '{OLD}' --superseded-by '{NEW}'",
    ]


RETRY = (
    "**Retry a failed upload to the object store {} times before the job is parked for an operator**"
    " — the store drops connections under load, and parked jobs page whoever is on call. Each attempt reopens the"
    " connection, checks the digest of every part that has arrived, resumes at the first missing part, and writes its"
    " outcome to the audit table, so that support can explain a late delivery to a customer without reading logs"
)


@pytest.mark.parametrize(
    ("old", "new", "suspects"),
    [("three", "five", [OLD]), ("3", "5", [OLD]), ("three", "5", [OLD]), ("three", "3", []), ("3", "3", [])],
)
def test_the_same_words_with_another_number_are_no_repeat(project, old, new, suspects):
    project.log("add-cache", phase("Plan", "2026-01-05", RETRY.format(old)))
    project.log("use-disk", phase("Plan", "2026-02-01", RETRY.format(new)))
    assert strong(project, NEW) == suspects


def test_a_later_phase_that_changes_only_a_number_is_asked_about(project):
    plan = phase("Plan", "2026-01-05", "**Retry uploads three times** — the store is flaky")
    project.log("add-cache", plan, phase("Review", "2026-01-06", "**Retry uploads five times** — the store is flaky"))
    assert strong(project, "add-cache#review/D1") == [OLD]


def test_a_path_is_named_once(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**Limits** — set in `conf/rate_limits.yaml`"))
    project.log("use-disk", phase("Plan", "2026-02-01", "**No ceiling** — drop `conf/rate_limits.yaml`"))
    assert related(project, NEW)[OLD] == "both name `conf/rate_limits.yaml`"
