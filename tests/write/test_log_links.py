import json
import shlex

import pytest

from scratch import phase
from whydocs.project.settings import open_project
from whydocs.write.log_phase import log_from_data

ONE, TWO, THREE = (f"old#plan/D{number}" for number in (1, 2, 3))


@pytest.fixture(autouse=True)
def _earlier_decisions(project):
    project.log("old", phase("Plan", "2026-01-05", "**One** — a", "**Two** — b", "**Three** — c"))


def log(project, words, **options):
    return project.run("log", *shlex.split(words), **options)


def links(project, ref):
    decision = project.decisions()[ref]
    return decision["supersedes"], decision["amends"]


def test_every_flag_belongs_to_a_single_decision(project):
    flags = "--supersedes old#D1 --supersedes old#D2 --amends old#D3 --capability caching --capability storage"
    result = log(project, f"new --phase Fix --decision A a {flags}")
    assert result.stdout == "new#fix/D1\n"
    assert f"new#fix/D1 amends {THREE}\n" in result.stderr
    assert links(project, "new#fix/D1") == ([ONE, TWO], [THREE])
    decisions = project.decisions()
    assert [decisions[ref]["standing"] for ref in (ONE, TWO, THREE)] == ["superseded", "superseded", "amended"]
    assert decisions["new#fix/D1"]["capabilities"] == ["caching", "storage"]
    assert project.codes() == []


def test_flags_are_dealt_in_order_and_commas_part_several(project):
    first = "--decision A a --supersedes 'old#D1, old#D2' --amends ''"
    log(project, f"new --phase Fix {first} --decision B b --supersedes '' --amends old#D3")
    assert links(project, "new#fix/D1") == ([ONE, TWO], [])
    assert links(project, "new#fix/D2") == ([], [THREE])


def test_json_takes_one_reference_or_a_list(project):
    decision = {"title": "A", "supersedes": ["old#D1", ONE, "old#D2"], "amends": "old#D3", "capability": None}
    log(project, "new --phase Fix --handoff", stdin=json.dumps({"decisions": [decision]}))
    assert project.read("openspec/changes/new/session-log.md").count("`supersedes:") == 2
    assert links(project, "new#fix/D1") == ([ONE, TWO], [THREE])
    (handed,) = json.loads(project.read("openspec/changes/new/handoffs/fix-1.json"))["payload"]["decisions"]
    assert (handed["supersedes"], handed["rationale"]) == (ONE, f"`supersedes: {TWO}` `amends: {THREE}` — ")


def test_a_program_logs_from_data(project):
    data = {"change_id": "new", "phase_name": "Fix", "decisions": [{"title": "A", "amends": ["old#D1"]}]}
    assert log_from_data(open_project(project.root), data).references == ["new#fix/D1"]
    assert links(project, "new#fix/D1") == ([], [ONE])


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        ("--amends old#D9", "decision 1: unknown-reference: 'old#D9'"),
        ("--amends old#D1,old#D9", "decision 1: unknown-reference: 'old#D9'"),
        ("--amends ,", "decision 1: invalid-reference"),
        (f"--amends old#D1 --supersedes {ONE}", f"it both supersedes and amends {ONE}"),
        ("--amends api:old#D1", "unknown-reference"),
    ],
)
def test_a_bad_link_writes_nothing(project, flags, fault):
    assert fault in log(project, f"new --phase Fix --decision A a {flags}", code=1).stderr
    assert not (project.root / "openspec/changes/new").exists()


def test_a_tag_at_the_end_of_a_rationale_stays_text(project):
    log(project, f"new --phase Fix --decision A 'Unlike `supersedes: {ONE}`'")
    assert project.decisions()[ONE]["standing"] == "in-force"
    assert project.decisions()["new#fix/D1"]["rationale"] == f"Unlike `supersedes: {ONE}`"


def test_a_record_can_be_named_by_its_number(project):
    project.write("docs/adr/0007-cache.md", "# 7. Cache\n\n## Status\n\nAccepted\n\n## Decision\n\nCache it.\n")
    log(project, "new --phase Fix --decision A a --supersedes ADR-7")
    assert links(project, "new#fix/D1") == (["docs/adr/0007-cache#adr/D1"], [])


def test_a_decision_can_be_named_by_its_authors_label(project):
    project.write("openspec/changes/big/design.md", "## Decisions\n\n### D1: Disk\nCheap.\n\n### D1a: Zip\nSmall.\n")
    log(project, "new --phase Fix --decision A a --amends big#design/D1a")
    _, (amended,) = links(project, "new#fix/D1")
    assert project.decisions()[amended]["title"] == "Zip"


def test_a_change_that_uses_a_name_again_can_supersede_the_earlier_one(project):
    project.archive("old", "2026-01-06")
    project.log("old", phase("Plan", "2026-02-01", "**Again** — a"))
    log(project, "old --phase Fix --decision A a --supersedes 2026-01-06-old#D1")
    assert links(project, "old--2#fix/D1") == ([ONE], [])
    assert project.codes() == []


def test_a_name_that_is_used_again_is_refused_where_it_could_mean_either(project):
    project.archive("old", "2026-01-06")
    file = project.log("old", phase("Plan", "2026-02-01", "**Again** — a"))
    before = file.read_text()
    arguments = "log old --phase Fix --decision A a --supersedes old#plan/D1"
    refusal = project.run(*arguments.split(), code=None)
    assert "`supersedes: 2026-01-06-old#plan/D1` or `supersedes: old@2#plan/D1`" in refusal.stderr
    assert refusal.code and file.read_text() == before


def test_a_plan_is_told_that_its_link_waits(project):
    project.write("openspec/changes/new/proposal.md", "## Why\nSpeed.\n")
    said = log(project, "new --phase Plan --decision A a --supersedes old#D1").stderr
    assert "new#plan/D1 is proposed, so this takes effect when work on its change begins" in said


def test_a_likely_reversal_is_named_on_standard_error(project):
    old = "**Keep sessions in `RedisStore`** — `session_ttl` expires them in Redis"
    project.log("add-sessions", phase("Plan", "2026-01-06", old))
    why = "add-sessions chose Redis, and `session_ttl` no longer expires them"
    result = log(project, f"drop-redis --phase Fix --decision 'Replace `RedisStore` for sessions' '{why}'")
    assert result.stdout == "drop-redis#fix/D1\n"
    assert "may reverse add-sessions#plan/D1" in result.stderr
    assert "whydocs mark" in result.stderr


@pytest.mark.parametrize("flag", ["--supersedes", "--amends"])
def test_a_link_to_a_later_decision_gets_a_caution(project, flag):
    early = log(project, f"new --phase Early --date 2020-01-01 --decision A a {flag} old#D1")
    assert f"caution: new#early/D1 (2020-01-01) is older than {ONE} (2026-01-05)" in early.stderr
    assert "caution" not in log(project, f"new --phase Same --date 2026-01-05 --decision B b {flag} old#D2").stderr


@pytest.mark.parametrize(
    "words",
    [
        "log new --phase Plan --summary caf\udce9",
        "log new --phase Plan --decision A caf\udce9",
        "log --merge --summary caf\udce9",
        "mark old#D1 --retired --why caf\udce9",
        "register record --slug a --id D1 --title caf\udce9 --chosen b",
        "episode start --title caf\udce9",
        "episode checkpoint caf\udce9",
        "episode decide A --why caf\udce9",
    ],
    ids=ascii,
)
def test_an_argument_that_is_not_utf8_writes_nothing(project, words):
    before = set(project.root.rglob("*"))
    code = 1 if words.startswith("register") else 2
    assert "is not UTF-8 at character 4" in project.run(*words.split(), code=code).stderr
    assert set(project.root.rglob("*")) == before


def test_a_character_that_no_log_can_hold_is_reported(project):
    logged = log_from_data(open_project(project.root), {"change_id": "new", "phase_name": "Plan", "summary": "a\0b"})
    assert any("became U+FFFD" in message for message in logged.messages)
