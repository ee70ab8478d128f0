import json
import shutil
import sys

import pytest

from scratch import Scratch, phase
from whydocs.project.settings import open_project
from whydocs.query.inquiry import Inquiry
from whydocs.query.why.path_keys import Place


def titles(project, *arguments):
    return [hit["title"] for hit in json.loads(project.run("search", "--json", *arguments).stdout)]


def test_a_superseded_result_says_what_holds_now(story, home):
    assert story.run("search", "redis").stdout == (
        "add-cache#plan/D1  (Superseded, 2026-01-05, caching)\n"
        "  Use Redis\n  the server is there already\n  Superseded: A later decision replaces it.\n"
        "  Now: embed#plan/D1: Use SQLite\n"
        "  openspec/changes/add-cache/session-log.md:6\n"
    )
    assert not (home / ".claude").exists()


def test_json_of_an_alternative(story):
    assert json.loads(story.run("search", "memcached", "--json").stdout) == [
        {
            "kind": "alternative",
            "ref": "add-cache#plan",
            "change": "add-cache",
            "date": "2026-01-05",
            "title": "Memcached",
            "rationale": "it needs a server",
            "capabilities": ["caching", "storage"],
            "path": "openspec/changes/add-cache/session-log.md",
            "line": 10,
            "url": "sessions/add-cache/#plan",
            "holds_now": [],
            "twin": None,
            "decision": None,
            "standing": None,
            "project": None,
            "stage": "in-progress",
            "fits": True,
        }
    ]


@pytest.mark.parametrize(
    ("filters", "wanted"),
    [
        ("--kind decision", ["Compress backups", "Use Redis"]),
        ("--standing in-force", ["Compress backups"]),
        ("--standing superseded --standing rejected", ["Use Redis"]),
        ("--kind QUESTION", ["Should the server evict entries?"]),
        ("--kind alternative --kind question", ["Memcached", "Should the server evict entries?"]),
        ("--capability storage --kind decision", ["Compress backups"]),
        ("--capability cache --kind decision", ["Use Redis"]),
    ],
)
def test_filters(story, filters, wanted):
    story.write("whydocs.toml", '[aliases]\ncache = "caching"\n')
    assert sorted(titles(story, "server", *filters.split())) == wanted


def test_a_misspelt_capability_is_no_empty_result(story):
    assert "did you mean 'caching'?" in story.run("search", "server", "--capability", "cahcing", code=2).stderr


def test_titles_and_features_outrank_a_passing_mention_and_the_newer_wins_a_tie(project):
    filler = [f"**Other {number}** — unrelated" for number in range(20)]
    project.log("one", phase("Plan", "2026-01-05", "**Alpha beta** — quokka", "**Quokka old** — gamma", *filler))
    project.log("two", phase("Plan", "2026-02-05", "**Quokka new** — gamma"))
    project.log("wombat", phase("Plan", "2026-01-01", "**Delta beta** — quokka"))
    assert titles(project, "quokkas", "--limit", "2") == ["Quokka new", "Quokka old"]
    assert titles(project, "does the wombat have a quokka?")[0] == "Delta beta"
    assert "The best 1 of 4 matches" in project.run("search", "quokka", "--limit", "1").stderr


def test_an_edit_is_found_at_once(project):
    for word in ("quokka", "wombat"):
        project.log("one", phase("Plan", "2026-01-05", f"**{word}** — why"))
        assert titles(project, "quokka wombat") == [word]


@pytest.mark.parametrize(
    "terms",
    ['"read-only"', "C++", "cache?", "cafe", "CAFE\u0301", "缓存", "如何使用缓存", "КЭШ", "हिंदी", "STRASSE", "record"],
)
def test_any_text_is_a_query(project, terms):
    title = "A read-only C++ cache for the café, кэш, हिंदी, Straße, 我们使用缓存 in PhaseRecord"
    project.log("one", phase("Plan", "2026-01-05", f"**{title}** — why", "**Approach C** — 存在"))
    assert titles(project, terms) == [title]


@pytest.mark.parametrize("terms", ["", '"', "*", "NEAR(", "title:x", "AND OR NOT", "\udcff", "缓" * 9999, "x " * 9999])
def test_a_query_that_finds_nothing_says_so(story, terms):
    assert titles(story, terms) == []
    assert "Nothing matches" in story.run("search", terms).stderr
    assert "Nothing recorded" in story.run("brief", terms).stderr


def test_an_empty_project(project):
    assert titles(project, "cache") == []


@pytest.mark.parametrize("tag", ["", " `architectural: caching`"])
def test_a_decision_in_both_log_and_design_is_one_result(project, tag):
    project.log("one", phase("Plan", "2026-01-05", "**Keep entries on disk** — cheap"))
    project.write("openspec/changes/one/design.md", f"## Decisions\n### D1: Keep entries on disk{tag}\nNo quokka.\n")
    assert len(titles(project, "disk")) == len(titles(project, "quokka")) == 1
    assert project.run("brief", "disk").stdout.count("Keep entries") == 1


@pytest.mark.parametrize("command", ["search", "brief"])
def test_a_log_cannot_steer_the_terminal(project, command):
    project.log("one", phase("Plan", "2026-01-05", "**quokka \x1b[2J &#27;** — a \x9b bell \x07"))
    shown = project.run(command, "quokka").stdout
    assert "quokka" in shown and shown.replace("\n", "").isprintable()


@pytest.mark.parametrize("command", ["search", "brief"])
def test_an_unreadable_log_is_named_beside_the_answer(story, command):
    story.write("openspec/changes/bad/session-log.md", b"caf\xe9")
    result = story.run(command, "backups", code=1)
    assert "Compress backups" in result.stdout and "bad/session-log.md:1" in result.stderr


def test_a_decision_has_the_shared_keys_and_its_own(story):
    exported = story.decisions()["add-cache#plan/D1"]
    del exported["date_from_git"]  # only the export asks git
    [hit] = json.loads(story.run("search", "redis", "--json").stdout)
    assert {key: hit[key] for key in exported} == exported
    assert (hit["kind"], hit["standing"], hit["holds_now"]) == ("decision", "superseded", ["embed#plan/D1"])


def test_a_proposal_is_found_by_any_of_its_text(project):
    proposal = "# Go faster\n\n## Why\n\nIt is slow.\n\n## Impact\n\nThe quokka moves.\n"
    project.write("openspec/changes/speed/proposal.md", proposal)
    assert project.run("search", "quokka").stdout == (
        "speed  (proposal, planned)\n  Go faster\n  It is slow.\n  openspec/changes/speed/proposal.md:1\n"
    )


def test_a_designs_open_question_is_found_and_an_answered_one_is_not(project):
    design = "## Open Questions\n\n- Does the quokka scale?\n- ~~Is the quokka ours?~~ Yes.\n"
    project.write("openspec/changes/a/design.md", design)
    assert titles(project, "quokka") == ["Does the quokka scale?"]


def test_a_designs_alternative_is_found_with_its_decision_unless_asked_for(project):
    design = "## Decisions\n### D1: Use files\nCheap.\n\n**Alternatives considered**:\n- Quokka: too slow\n"
    project.write("openspec/changes/a/design.md", design)
    assert titles(project, "quokka") == ["Use files"]
    assert titles(project, "quokka", "--kind", "alternative") == ["Quokka"]


def test_it_says_when_nothing_fits(story):
    result = story.run("search", "Which server bills the wombat?")
    assert "Nothing fits well: nothing recorded mentions 'bills' or 'wombat'." in result.stderr
    assert story.run("search", "Why do we compress backups?").stderr == ""
    assert "Nothing matches" in story.run("search", "Why did we choose MongoDB?").stderr


def test_a_repository_with_only_adrs(tmp_path):
    records = Scratch(tmp_path / "records")
    text = "# 1. Cookies\n\n## Status\n\nAccepted\n\n## Context\n\nThe quokka in `a.py`.\n\n## Decision\n\nSign.\n"
    records.write("docs/adr/0001-cookies.md", text)
    assert titles(records, "quokka") == ["Cookies"]
    for command in (("brief", "quokka"), ("why", "a.py"), ("show", "ADR-1")):
        assert "docs/adr/0001-cookies#adr/D1" in records.run(*command).stdout


def test_several_projects(tmp_path):
    top = Scratch(tmp_path / "top")
    for name in ("api", "web"):
        top.write(f"{name}/openspec/specs/caching/spec.md", "# caching\n")
        log = phase("Plan", "2026-01-05", f"**Quokka {name}** `architectural: caching` — speed")
        top.write(f"{name}/openspec/changes/a/session-log.md", log)
    assert sorted(titles(top, "quokka", "--capability", "caching")) == ["Quokka api", "Quokka web"]
    assert titles(top, "quokka", "--project", "web") == titles(top, "quokka", "--capability", "web:caching")
    assert titles(top, "quokka", "--project", "web") == ["Quokka web"]
    assert "api:" not in top.run("brief", "quokka", "--project", "web").stdout
    assert "the projects are api, web" in top.run("search", "quokka", "--project", "wbe", code=2).stderr


@pytest.mark.parametrize("damage", [b"", b"junk", None])
def test_a_damaged_index_is_built_again(story, home, damage):
    before = story.run("search", "server").stdout
    [index] = home.rglob("words")
    index.write_bytes(index.read_bytes()[:-1] + b"\xff" if damage is None else damage)
    assert story.run("search", "server").stdout == before


def test_a_warm_search_builds_no_index_and_imports_no_parser(story):
    story.run("search", "server")
    script = (
        "import sys; from whydocs.cli.main import exit_code; import whydocs.query.search.word_index as index;"
        "index.term_weights = None; assert exit_code(['search', 'server']) == exit_code(['show', 'files#D1']) == 0;"
        "assert not {'markdown_it', 'jinja2', 'sqlite3', 'numpy'} & set(sys.modules)"
    )
    story.call(sys.executable, "-c", script)


def test_after_each_edit_the_kept_indexes_answer_as_new_ones_do(story, home):
    design = "## Decisions\n### D1: Compress backups\nThe server in `src/zip.py` has little room.\n"
    edits = [
        lambda: story.write("openspec/changes/add-cache/design.md", design),
        lambda: story.run("mark", "add-cache#design/D1", "--not-twin", "add-cache#plan/D2"),
        lambda: story.run("mark", "add-cache#design/D1", "--routine"),
        lambda: story.run("mark", "embed#D1", "--capability", "storage"),
        lambda: story.write("openspec/changes/embed/tasks.md", "- [x] 1.1 Edit `src/zip.py`\n"),
        lambda: story.archive("embed", "2026-03-09"),
    ]

    def answers():
        inquiry = Inquiry(open_project(story.root))
        return inquiry.search("server storage").hits, inquiry.why([Place("src/zip.py")])

    for edit in edits:
        before = answers()
        edit()
        warm = answers()
        shutil.rmtree(next(home.rglob("words")).parent)
        assert warm == answers() != before
