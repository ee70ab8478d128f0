"""What counts as checked, and what a packet shows."""

import json

import pytest

from scratch import phase
from whydocs.review.audit.gists import plain

OLD, NEW = "add-cache#plan/D1", "use-disk#plan/D1"
LONG = "one process serves every request, and a restart is so rare that nobody minds a cold start"
LOG = "openspec/changes/add-cache/session-log.md"


@pytest.fixture
def audited(repository):
    repository.log("add-cache", phase("Plan", "2026-01-05", f"**Cache in memory** — {LONG}"))
    audit(repository)
    return repository


def audit(project):
    project.run("audit", "--judge", "echo []")
    project.commit("Audited")


def unchecked(project, *options):
    return json.loads(project.run("audit", "--check", "--json", *options, code=None).stdout)["unchecked"]


def packet(project, *options):
    (only,) = json.loads(project.run("audit", "--json", *options).stdout)["packets"]
    return only


def add_on_branch(project, name, count):
    project.git("checkout", "-q", "-b", name, "main")
    project.log(name, phase("Plan", "2026-03-01", *(f"**Queue {n} on {name}** — for jobs" for n in range(count))))
    audit(project)


def test_any_edit_ends_a_check_but_white_space_does_not(audited):
    audited.write(LOG, audited.read(LOG).replace("rare that", "rare\n   that"))
    assert unchecked(audited) == []
    audited.write(LOG, audited.read(LOG).replace("cold start", "warm start"))
    assert unchecked(audited) == unchecked(audited, "--since", "HEAD") == [OLD]


def test_an_edit_to_a_twin_ends_the_check_of_both(audited):
    design = "openspec/changes/add-cache/design.md"
    audited.write(design, f"## Decisions\n\n### D1: Cache in memory\n\n{LONG}\n")
    assert audited.decisions()[OLD]["twin"]
    audit(audited)
    audited.write(design, audited.read(design).replace("cold start", "warm start"))
    assert unchecked(audited) == [OLD]


def test_an_edit_anywhere_in_an_adr_ends_its_check(audited):
    record = "# 1. Use files\n\n## Status\n\nAccepted\n\n## Decision\n\nFiles.\n\n## Consequences\n\nNo server.\n"
    audited.write("docs/adr/0001-files.md", record)
    audit(audited)
    audited.write("docs/adr/0001-files.md", record.replace("\n", "\r\n"))
    assert unchecked(audited) == []
    audited.write("docs/adr/0001-files.md", record.replace("No server", "One server"))
    assert unchecked(audited) == ["docs/adr/0001-files#adr/D1"]


def test_the_latest_check_gives_the_date(repository):
    repository.log("add-cache", phase("Plan", "2026-01-05", f"**Cache in memory** — {LONG}"))
    repository.write("openspec/changes/add-cache/design.md", f"## Decisions\n\n### D1: Cache in memory\n\n{LONG}\n")
    for ref, day in ((OLD, "2026-02-01"), ("add-cache#design/D1", "2026-03-01")):
        text = f'version = 1\nby = "x"\ndate = {day}\n[checked]\n"{ref}" = "Cache in memory"\n'
        repository.write(f".whydocs/marks/{day}.toml", text)
    assert [decision["checked_on"] for decision in repository.decisions().values()] == ["2026-03-01"] * 2


@pytest.mark.parametrize(("redis", "kafka", "lapsed"), [(1, 2, "redis"), (2, 1, "kafka")])
def test_branches_that_were_audited_apart_meet_after_the_merge(audited, redis, kafka, lapsed):
    add_on_branch(audited, "redis", redis)
    add_on_branch(audited, "kafka", kafka)
    audited.git("merge", "-q", "--no-edit", "redis")
    assert unchecked(audited) == unchecked(audited, "--since", "redis") == [f"{lapsed}#plan/D1"]
    assert {"redis#plan/D1", "kafka#plan/D1"} <= set(packet(audited)["refs"])
    audit(audited)
    assert unchecked(audited) == []


def test_a_deleted_file_of_checks_costs_only_its_own(audited):
    for name in ("redis", "kafka"):
        audited.log(name, phase("Plan", "2026-03-01", f"**Queue on {name}** — for jobs"))
        audit(audited)
    sorted((audited.root / ".whydocs/marks").iterdir())[1].unlink()
    assert unchecked(audited) == ["redis#plan/D1"]


@pytest.mark.parametrize(("is_plan", "standing"), [(False, "retired"), (True, "in-force")])
def test_obsolete_retires_a_decision_unless_only_a_plan_says_so(audited, is_plan, standing):
    audited.log("use-disk", phase("Plan", "2026-02-01", "**Drop the cache** — the database is fast"))
    if is_plan:
        audited.write("openspec/changes/use-disk/tasks.md", "- [ ] Drop it\n")
    waiting = packet(audited)
    assert (f"{NEW} | [plan] Drop the cache" in waiting["text"]) == is_plan
    answer = json.dumps({"verdicts": [{"old": OLD, "new": NEW, "verdict": "obsolete", "why": "No cache is left."}]})
    assert (f"### {NEW} [plan]" in audited.run("audit", "--answer", waiting["id"], stdin=answer).stdout) == is_plan
    audited.run("audit", "--answer", waiting["id"], "--confirmed", stdin=answer)
    old = audited.decisions()[OLD]
    assert (old["standing"], old["superseded_by"]) == (standing, [])
    assert old["proposed_changes"] == [NEW] * is_plan


def test_a_limit_takes_tagged_decisions_first(repository):
    decisions = ("**Log as JSON** — parsers", "**Cache in memory** `architectural: caching` — fast")
    repository.log("add-cache", phase("Plan", "2026-01-05", *decisions))
    assert packet(repository, "--limit", 1)["checks"] == ["add-cache#plan/D2"]
    assert "add-cache#plan/D2" in packet(repository, "--capability", "caching")["checks"]
    repository.run("audit", "--capability", "cachign", code=2)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Skip `src/**/*.py` and `**/dist/**`", "Skip src/**/*.py and **/dist/**"),
        ("Skip docs/** and **/*.md or **.py, a/**/b/**", "Skip docs/** and **/*.md or **.py, a/**/b/**"),
        ("**Why**: see [the `---` fence](a.md)", "Why: see the --- fence"),
    ],
)
def test_markup_goes_and_globs_stay(written, shown):
    assert plain(written) == shown


def test_a_rationale_is_cut_between_sentences(repository):
    opening = "We would cache " + "prices and " * 35 + "stock, but never on disk."
    rest = " ".join(f"Reason {number} is {'very ' * 30}good." for number in range(40))
    repository.log("add-cache", phase("Plan", "2026-01-05", f"**Cache** — {opening} {rest}"))
    gist = next(line for line in packet(repository)["text"].splitlines() if line.startswith(f"* {OLD}"))
    assert f"| {opening} " in gist and gist.endswith("good. […]")
    assert gist.count("Reason") == gist.count("good.") > 0
