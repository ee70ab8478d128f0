import json
import re

import pytest

from scratch import Scratch, phase

MEMORY = "**Cache in memory** `architectural: caching` — one process serves all"
REST = (
    "\n### Alternatives Considered\n- Redis: rejected because it is one more service\n"
    "\n### Trade-offs\n- Accepted cold starts over a daemon\n"
)
ADR = """# 7. Keep sessions in cookies

Date: 2026-01-02

## Status

{status}

## Context

Servers come and go.

## Decision

We sign a cookie.
"""


@pytest.fixture
def history(project):
    project.log("archive/2026-01-09-add-cache", phase("Plan", "2026-01-05", MEMORY, "**Key by path** — cheap") + REST)
    project.log("use-disk", phase("Plan", "2026-02-01", "**Cache on disk** `supersedes: add-cache#D1` — restarts"))
    project.log("use-db", phase("Plan", "2026-03-01", "**Cache in SQLite** `supersedes: use-disk#D1` — locking"))
    return project


def shown(project, ref):
    return json.loads(project.run("show", ref, "--json").stdout)


def refs(decisions):
    return [decision["ref"] for decision in decisions]


def test_a_superseded_decision(history):
    assert history.run("show", "add-cache#D1").stdout == (
        "Cache in memory\n"
        "add-cache#plan/D1 · Superseded · 2026-01-05 · caching\n"
        "openspec/changes/archive/2026-01-09-add-cache/session-log.md:6\n\n"
        "  one process serves all\n\n"
        f"Standing\n  Superseded: {shown(history, 'add-cache#D1')['standing_reason']}\n\n"
        "Alternatives considered (Plan phase)\n  - Redis: rejected because it is one more service\n\n"
        "Trade-offs (Plan phase)\n  - Accepted cold starts over a daemon\n\n"
        "Chain, oldest first\n"
        "  > 2026-01-05  add-cache#plan/D1  Cache in memory\n"
        "                  superseded by use-disk#plan/D1\n"
        "    2026-02-01  use-disk#plan/D1  Cache on disk\n"
        "                  superseded by use-db#plan/D1\n"
        "    2026-03-01  use-db#plan/D1  Cache in SQLite\n\n"
        "Holds now\n  use-db#plan/D1  Cache in SQLite\n    locking\n"
    )


def test_it_says_no_more_than_is_known(history):
    text = history.run("show", "add-cache#D2").stdout
    assert "  Recorded: No later decision is recorded against it.\n  No audit has checked it.\n" in text
    packet = json.loads(history.run("audit", "--json").stdout)["packets"][0]
    history.run("audit", "--answer", packet["id"], stdin="[]")
    checked_on = shown(history, "add-cache#D2")["checked_on"]
    assert f"Last checked by an audit on {checked_on}." in history.run("show", "add-cache#D2").stdout


def test_json_has_the_whole_chain_from_any_link(history):
    chain = ["add-cache#plan/D1", "use-disk#plan/D1", "use-db#plan/D1"]
    for ref in chain:
        data = shown(history, ref)
        assert (data["ref"], refs(data["chain"]), refs(data["holds_now"])) == (ref, chain, chain[-1:])
    alone = shown(history, "ADD-CACHE#d2")
    assert (alone["chain"], refs(alone["holds_now"]), alone["twin"]) == ([], ["add-cache#plan/D2"], None)
    assert alone["alternatives"] == ["Redis: rejected because it is one more service"]


def test_a_fork_has_two_holders(history):
    history.log("fork", phase("Plan", "2026-04-01", "**No cache** `supersedes: add-cache#D1` — fast enough"))
    assert sorted(refs(shown(history, "add-cache#D1")["holds_now"])) == ["fork#plan/D1", "use-db#plan/D1"]


def test_twins_have_one_story(history):
    history.write("openspec/changes/use-disk/design.md", "## Decisions\n### Cache on disk\nRestarts.\n")
    data = shown(history, "use-disk#design/D1")
    assert (data["standing"], data["twin"]["ref"]) == ("superseded", "use-disk#plan/D1")
    assert refs(data["chain"]) == ["add-cache#plan/D1", "use-disk#design/D1", "use-db#plan/D1"]
    assert refs(shown(history, "use-db#D1")["chain"]) == ["add-cache#plan/D1", "use-disk#plan/D1", "use-db#plan/D1"]


def test_a_plan_is_in_no_chain_and_does_not_hold(history):
    history.log("use-redis", phase("Plan", "2026-04-01", "**Cache in Redis** `supersedes: use-db#D1` — shared"))
    history.write("openspec/changes/use-redis/tasks.md", "- [ ] 1.1 Add the client\n")
    assert "Proposed change: use-redis#plan/D1  Cache in Redis" in history.run("show", "use-db#D1").stdout
    plan = shown(history, "use-redis#D1")
    assert (plan["standing"], plan["chain"], plan["holds_now"]) == ("proposed", [], [])
    text = history.run("show", "use-redis#D1").stdout
    assert "Would supersede: use-db#plan/D1" in text
    assert text.endswith("Holds now\n  Not this decision: it is only proposed.\n")


def test_an_amendment_shows_on_both_sides(history):
    history.log("cap", phase("Plan", "2026-04-01", "**Spill large values** `amends: use-db#D1` — size"))
    amended = history.run("show", "use-db#D1").stdout
    assert "Amended by: cap#plan/D1  Spill large values" in amended and "This decision, as amended." in amended
    assert "Amends: use-db#plan/D1  Cache in SQLite" in history.run("show", "cap#D1").stdout
    history.run("mark", "cap#D1", "--retired")
    for command in (("show", "use-db#D1"), ("search", "sqlite"), ("brief", "sqlite")):
        assert re.search(r"Amended by: .*Spill large values.* \(Retired\)", history.run(*command).stdout)


@pytest.mark.parametrize("standing", ["retired", "rejected"])
def test_a_mark_says_who_when_and_why(history, standing):
    history.run("mark", "add-cache#D2", f"--{standing}", "--why", "No {paths} now", "--by", "the tester")
    data = shown(history, "add-cache#D2")
    text = history.run("show", "add-cache#D2").stdout
    assert f"Marked by the tester on {data['marks'][0]['date']}: this is {standing} (No {{paths}} now)" in text
    assert data["holds_now"] == [] and "Nothing that is recorded takes its place." in text


def test_an_authors_label_is_shown_and_will_do_as_a_reference(project):
    design = "## Decisions\n### D1: One\nFirst.\n### D2: Two\nSecond.\n### D2a: Half\nThird.\n"
    project.write("openspec/changes/a/design.md", design)
    assert "labelled 2a" in project.run("show", "a#design/2a").stdout.replace("labelled D2a", "labelled 2a")


def test_a_change_in_progress_shows_its_tasks(history):
    history.write("openspec/changes/use-db/tasks.md", "- [x] 1.1 Begin\n- [ ] 1.2 End\n")
    assert "Its change is in progress: 1 of 2 tasks done." in history.run("show", "use-db#D1").stdout


def test_inside_one_project_a_siblings_successor_is_shown(tmp_path):
    top = Scratch(tmp_path / "top")
    top.write("api/openspec/changes/a/session-log.md", phase("Plan", "2026-01-05", "**Quokka in `a.py`** — x"))
    successor = phase("Plan", "2026-02-05", "**Wombat** `supersedes: api:a#D1` — y")
    top.write("web/openspec/changes/b/session-log.md", successor)
    top.init_git()
    api = Scratch(top.root / "api")
    for command in (("show", "a#D1"), ("show", "web:b#D1"), ("search", "quokka"), ("brief", "quokka"), ("why", "a.py")):
        assert "Wombat" in api.run(*command).stdout
    assert "another project" in api.run("related", "web:b#D1", code=1).stderr


def test_an_adr_by_its_number(project):
    project.write("docs/adr/0007-cookies.md", ADR.format(status="Deprecated"))
    data = shown(project, "ADR-7")
    assert (data["ref"], data["standing"], data["holds_now"]) == ("docs/adr/0007-cookies#adr/D1", "retired", [])
    text = project.run("show", "ADR-7").stdout
    assert "We sign a cookie." in text and "Context\n  Servers come and go." in text


@pytest.mark.parametrize(
    ("reference", "code", "message"),
    [
        ("add-cach#D1", 1, "there is no change 'add-cach'; did you mean 'add-cache#D1'?"),
        ("add-cache#D9", 1, "'add-cache' has no such decision"),
        ("add cache", 2, "is not a reference: write '<change>#D<n>'"),
        ("twice#D1", 1, "could mean 2 decisions; write 'twice#plan/D1' or 'twice#build/D1'"),
    ],
)
def test_a_bad_reference(history, reference, code, message):
    history.log("twice", phase("Plan", "2026-01-05", MEMORY), phase("Build", "2026-01-06", MEMORY))
    assert message in history.run("show", reference, code=code).stderr


def test_an_unreadable_log_is_named_beside_the_answer(history):
    history.write("openspec/changes/bad/session-log.md", b"caf\xe9")
    result = history.run("show", "add-cache#D2", code=1)
    assert "Key by path" in result.stdout and "bad/session-log.md:1" in result.stderr


@pytest.mark.parametrize("arguments", [("show", "a#D1"), ("why", "a.py"), ("show", "a#D1", "--json")])
def test_no_terminal_escape_gets_through(project, arguments):
    project.log("a", phase("Plan", "2026-01-05", "**A\x1b]0;x\x07** — `a.py` \x1b]0;y\x07"))
    text = project.run(*arguments).stdout
    assert "a#plan/D1" in text and "\x1b" not in text and "\x07" not in text


@pytest.fixture
def marked(history):
    history.log("use-hash", phase("Plan", "2026-04-01", "**Key by hash** — paths move"))
    history.run("mark", "add-cache#D2", "--superseded-by", "use-hash#D1", "--by", "A test")
    assert history.run("show", "add-cache#D2").stderr == ""
    return history


@pytest.mark.parametrize("question", [("show", "add-cache#D2"), ("search", "key"), ("brief", "key")])
def test_a_broken_mark_is_named_beside_the_answer(marked, question):
    (file,) = (marked.root / ".whydocs/marks").glob("*.toml")
    file.write_text(file.read_text() + 'why = "say "hi""\n')
    remarks = marked.run(*question).stderr
    assert file.name in remarks
    assert "may have been reversed" in remarks


def test_a_mark_whose_successor_is_gone_leaves_a_doubt(marked):
    marked.log("use-hash", phase("Plan", "2026-04-01", "**Sign the answers** — they were forged"))
    decision = shown(marked, "add-cache#D2")
    assert (decision["standing"], decision["superseded_by"]) == ("in-force", [])
    assert "that decision is not found" in decision["standing_reason"]
    assert "stale-mark" in marked.run("show", "add-cache#D2").stderr


def test_a_tag_that_links_nothing_is_named_beside_the_answer(history):
    history.log("use-hash", phase("Plan", "2026-04-01", "**Key by hash** `supersedes: add-cahce#D2` — paths move"))
    assert "use-hash/session-log.md:6" in history.run("show", "add-cache#D2").stderr


def test_show_takes_every_reference_that_search_prints(project):
    project.log("add-cache", phase("Plan", "2026-01-05", MEMORY) + REST + "\n### Open Questions\n- Cache how long?\n")
    project.write("openspec/changes/add-cache/proposal.md", "# Faster pages\n\n## Why\n\nReaders wait.\n")
    project.write("openspec/changes/add-cache/design.md", "## Open Questions\n- Which cache key?\n")
    options = "\n## Considered Options\n\n- We sign a cookie\n- A cache server\n\n## Open Questions\n\n- Which cache?\n"
    project.write("docs/adr/0007-cookies.md", ADR.format(status="Accepted") + options)
    hits = json.loads(project.run("search", "cache", "--json").stdout)
    hits += json.loads(project.run("search", "cache", "--json", "--kind", "alternative").stdout)
    assert {hit["kind"] for hit in hits} == {"decision", "alternative", "question", "proposal"}
    for hit in hits:
        assert hit["title"] in project.run("show", hit["ref"]).stdout
    change = shown(project, "add-cache")
    assert (change["kind"], change["title"]) == ("change", "Faster pages")
    assert [found["ref"] for found in change["findings"][:2]] == ["add-cache", "add-cache#plan/D1"]
