import json

import pytest

from scratch import Scratch, phase
from verifying import CODE, add_cache, answer, place, verdict

MEMORY = "**Cache in memory** `architectural: caching` — one process serves all"
LINES = "".join(f"slot_{number} = None\n" for number in range(30))


@pytest.fixture
def history(project):
    files = "\n### Relevant Files\n- `src/cache.py` — the cache\n"
    project.log("archive/2026-01-09-add-cache", phase("Plan", "2026-01-05", MEMORY, "**Key by path** — cheap") + files)
    project.log("use-db", phase("Plan", "2026-03-01", "**Cache in SQLite** `supersedes: add-cache#D1` — locking"))
    return project


@pytest.fixture
def started(repository):
    repository.commit("Start")
    return repository


def ask(project, *arguments):
    return json.loads(project.run(*arguments, "--json").stdout)


def refs(decisions):
    return [decision["ref"] for decision in decisions]


def changes(project, *arguments):
    return [found["change"] for found in ask(project, "why", *arguments)]


def plan(project, change, title="Decide"):
    project.log(change, phase("Plan", "2026-01-05", f"**{title}** — a reason"))


def test_current_decisions_come_first(history):
    result = history.run("why", "src/cache.py")
    reason = ask(history, "show", "add-cache#D1")["standing_reason"]
    assert result.stdout == (
        "Current (1)\n\n"
        "  Key by path\n    add-cache#plan/D2 · Recorded · 2026-01-05\n"
        "    Tie: its phase names src/cache.py\n    cheap\n\n"
        "Superseded (1)\n\n"
        "  Cache in memory\n    add-cache#plan/D1 · Superseded · 2026-01-05\n"
        "    Tie: its phase names src/cache.py\n    one process serves all\n"
        f"    Superseded: {reason}\n    Now: use-db#plan/D1: Cache in SQLite\n"
    )
    assert "no git history" in result.stderr
    assert [found["holds_now"] for found in ask(history, "why", "src")] == [["add-cache#plan/D2"], ["use-db#plan/D1"]]
    assert refs(ask(history, "why", "src", "--standing", "superseded")) == ["add-cache#plan/D1"]


def test_a_plan_is_not_current(project):
    plan(project, "add-cache")
    project.write("openspec/changes/add-cache/tasks.md", "- [ ] 1.1 Write `src/cache.py`\n")
    assert project.run("why", "src/cache.py").stdout.startswith("Proposed (1)")
    assert ask(project, "why", "src/cache.py")[0]["holds_now"] == []


@pytest.mark.parametrize(
    ("written", "asked", "by"),
    [
        ("### Relevant Files\n- `src/cache.py:12-40` — x", "src/cache.py", "phase"),
        ("### Relevant Files\n- `src/cache.py::Store` — x", "./src/cache.py:7", "phase"),
        ("### Relevant Files\n- `a.py`, `src/cache.py` — x", "src/cache.py", "phase"),
        ("### Relevant Files\n- [the cache](src/cache.py#L3)", "src/", "phase"),
        ("### Relevant Files\n- `src\\Cache.py`", "src/cache.py", "phase"),
        ("### Relevant Files\n- `my docs/cafe\u0301.md`", "my docs\\café.md", "phase"),
        ("### Relevant Files\n- `src/C#/A.cs`", "src/C#/A.cs", "phase"),
        ("### Relevant Files\n- `src/**/*.py`", "src/cache.py", "phase"),
        ("### Relevant Files\n- `src/` — all of it", "src/cache.py", "folder"),
        ("### Relevant Files\n- `openspec/changes/x/tasks.md`", "openspec/changes/archive/2026-01-09-x", "phase"),
        ("### Completed Work\n- Rewrote src/cache.py.", "src/cache.py", "phase"),
        ("### Context\nThe `Makefile` builds it.", "Makefile", "phase"),
        ("### Context\nIt all lives in `src/`.", "src/cache.py", None),
        ("### Context\nThe cache is `cache`.", "cache", None),
        ("### Relevant Files\n- `src/cache.pyi`\n- `src2/cache.py`", "src/cache.py", None),
        ("### Relevant Files\n- `src2/cache.py`", "src", None),
    ],
)
def test_ways_to_name_a_path(project, written, asked, by):
    project.log("a", f"{phase('Plan', '2026-01-05', MEMORY)}\n{written}\n")
    assert [found["named_by"] for found in ask(project, "why", asked)] == ([by] if by else [])


def test_a_short_name_counts_only_where_it_fits_one_file(repository):
    repository.log("a", phase("Plan", "2026-01-05", "**Other** — x", "**Split `cache.py`** — too long"))
    repository.write("src/cache.py", "")
    assert refs(ask(repository, "why", "src/cache.py")) == ["a#plan/D2", "a#plan/D1"]
    repository.write("tests/cache.py", "")
    assert ask(repository, "why", "src/cache.py") == []


def test_a_design_decision_counts_only_if_it_names_the_path_itself(project):
    project.write("openspec/changes/a/design.md", "## Decisions\n### A\nIn `src/cache.py`.\n### B\nElsewhere.\n")
    assert refs(ask(project, "why", "src/cache.py")) == ["a#design/D1"]


def test_paths_from_a_sub_folder_and_from_outside(history, tmp_path):
    file = history.write("src/cache.py", "")
    for typed in ("cache.py", "src/cache.py", "../src", ".", file):
        assert len(ask(Scratch(file.parent), "why", typed)) == 2
    assert "is not a path in the project" in history.run("why", tmp_path, code=2).stderr
    assert "No decision is tied to other.py" in history.run("why", "other.py").stderr


@pytest.mark.parametrize(
    ("file", "text", "by"),
    [
        ("tasks.md", "- [x] 1.1 Write `src/cache.py`", "task"),
        ("proposal.md", "## Impact\n\n- src/cache.py: new", "proposal"),
        ("design.md", "## Files\n\n| `src/cache.py` | new |", "design"),
    ],
)
def test_the_other_files_of_a_change_tie_it(project, file, text, by):
    plan(project, "add-cache")
    project.write(f"openspec/changes/add-cache/{file}", text + "\n")
    assert [found["named_by"] for found in ask(project, "why", "src/cache.py")] == [by]


def test_within_a_change_the_decision_that_speaks_of_the_file_comes_first(project):
    decisions = ("**Log as JSON** — parsers", "**Evict the oldest** — eviction is rare")
    project.log("add-cache", phase("Plan", "2026-01-05", *decisions))
    project.write("openspec/changes/add-cache/tasks.md", "- [x] 1.1 Write `src/eviction.py`\n")
    assert refs(ask(project, "why", "src/eviction.py")) == ["add-cache#plan/D2", "add-cache#plan/D1"]
    limited = project.run("why", "src/eviction.py", "--limit", "1")
    assert "Log as JSON" not in limited.stdout and "The closest 1 of 2" in limited.stderr


def test_a_commit_that_touches_a_change_ties_it_across_renames_and_archiving(started):
    plan(started, "add-cache")
    started.write("src/lru é.py", LINES)
    started.commit("Add it")
    commit = started.git("rev-parse", "HEAD")
    assert changes(started, "src/lru é.py") == ["add-cache"]
    started.git("mv", "src/lru é.py", "src/store.py")
    started.commit("Rename")
    started.archive("add-cache", "2026-01-09")
    started.write("src/lru é.py", "something else\n")
    started.commit("Archive, and use the name again")
    [found] = ask(started, "why", "src/store.py")
    assert (found["named_by"], found["commit"]) == ("commit", commit)
    assert found["tie"] == f'its change\'s commit {commit[:8]} "Add it" changed src/store.py, among 2 files'
    assert changes(started, "src") == ["add-cache"]
    assert changes(started, "src/lru é.py") == []
    assert started.run("why", "src/store.py").stderr == ""


def test_a_log_that_names_a_files_old_name_ties_it(started):
    started.write("src/lru.py", LINES)
    started.commit("Add it")
    started.git("mv", "src/lru.py", "src/store.py")
    started.commit("Rename")
    plan(started, "add-cache", "Keep `src/lru.py` small")
    assert [found["named"] for found in ask(started, "why", "src/store.py")] == ["src/lru.py"]


@pytest.mark.parametrize(
    ("message", "tied"),
    [
        ("Finish add-cache", ["add-cache"]),
        ("Tidy\n\nChange: Add-Cache", ["add-cache"]),
        ("Finish add-cache-stats", []),
        ("Make the search faster", []),
        ("fix(search): sort", ["search"]),
        ("Carry out ADR 7", ["docs/adr/0007-cookies"]),
    ],
)
def test_a_commit_that_names_a_change_ties_it(repository, message, tied):
    plan(repository, "add-cache")
    plan(repository, "search")
    repository.write("docs/adr/0007-cookies.md", "# 7. Cookies\n\n## Status\n\nAccepted\n\n## Decision\n\nYes.\n")
    repository.commit("Plans")
    repository.write("src/a.py", LINES)
    repository.commit(message)
    assert changes(repository, "src/a.py") == tied


def test_a_sweeping_commit_says_less_or_nothing(started):
    for name, count in {"small": 0, "large": 60, "sweep": 300}.items():
        plan(started, name)
        started.write("src/a.py", name)
        for number in range(count):
            started.write(f"other/{number}.py", name)
        started.commit("Work")
    for name in "bcde":
        plan(started, name)
    started.write("src/a.py", "many")
    started.commit("Touch many changes")
    assert changes(started, "src/a.py") == ["small", "large"]


def test_a_pull_request_ties_all_its_commits_but_a_merge_of_main_does_not(started):
    started.git("checkout", "-q", "-b", "add-cache")
    plan(started, "add-cache")
    started.commit("Plan")
    started.write("src/cache.py", LINES)
    started.commit("Code")
    started.git("checkout", "-q", "main")
    started.write("src/other.py", "other\n")
    started.commit("Elsewhere")
    started.git("checkout", "-q", "add-cache")
    started.git("merge", "-q", "--no-edit", "main")
    started.git("checkout", "-q", "main")
    started.git("merge", "-q", "--no-ff", "-m", "Merge pull request #1", "add-cache")
    assert changes(started, "src/cache.py") == ["add-cache"]
    assert changes(started, "src/other.py") == []
    assert ask(started, "why", "src/cache.py:3")[0]["named_by"] == "line"


def test_a_line_puts_the_change_that_wrote_it_first(started):
    for name, text in {"one": "first = 1\n", "two": "first = 1\n\n\nsecond = 2\n"}.items():
        plan(started, name)
        started.write("a.py", text)
        started.commit("Work")
    started.write("a.py", "first = 1  # tidied\n\n\nsecond = 2\n")
    started.commit("Tidy")
    started.write("a.py", "# not committed\n" + started.read("a.py"))
    assert changes(started, "a.py:2") == ["one", "two"]
    assert changes(started, "a.py#L5") == changes(started, "a.py:4-5") == changes(started, "a.py:5:1") == ["two", "one"]
    assert "wrote a.py:5" in started.run("why", "a.py:5").stdout
    beyond = started.run("why", "a.py:99")
    assert "for all of a.py" in beyond.stderr and "Current (2)" in beyond.stdout


def test_a_line_names_only_the_commit_that_wrote_it(started):
    plan(started, "one")
    started.write("a.py", "colour = 1\n")
    started.commit("Work")
    started.write("a.py", "height = 2\n")
    started.commit("Measure it\n\nThe printer needs it.")
    result = started.run("why", "a.py:1")
    assert "wrote" not in result.stdout and "No recorded decision explains a.py:1." in result.stderr
    assert started.git("rev-parse", "HEAD")[:8] in result.stderr and "The printer needs it." in result.stderr


def test_evidence_comes_first_then_a_comment_that_cites_and_the_words(project):
    add_cache(project, "**Read the wall clock** — `time.time` is enough", "**Be quick** — users wait")
    project.write("src/cache.py", f"{CODE}{chr(10) * 9}x = 1  # see add-cache, D3\n")
    assert refs(ask(project, "why", "src/cache.py:10"))[0] == "add-cache#plan/D2"
    cited = ask(project, "why", "src/cache.py:20")[0]
    assert (cited["ref"], cited["named_by"]) == ("add-cache#plan/D3", "citation")
    answer(project, verdict("add-cache#plan/D3", "differs", place(project, 9, 10)))
    for asked in ("src/cache.py:10", "src/cache.py"):
        first = ask(project, "why", asked)[0]
        assert (first["ref"], first["tie"]) == ("add-cache#plan/D3", "its evidence is at src/cache.py:9")


def test_rewritten_history_is_read_again(started):
    plan(started, "add-cache")
    started.commit("Plan")
    started.write("a.py", LINES)
    started.commit("Finish add-cache")
    assert changes(started, "a.py") == ["add-cache"]
    started.git("commit", "-q", "--amend", "-m", "Something else")
    assert changes(started, "a.py") == []


def test_a_shallow_clone_says_so_and_does_not_tie_everything(started, tmp_path):
    started.write("a.py", LINES)
    started.commit("Code")
    plan(started, "add-cache")
    started.commit("Plan")
    started.git("clone", "-q", "--depth", "1", started.root.as_uri(), tmp_path / "shallow")
    result = Scratch(tmp_path / "shallow").run("why", "a.py")
    assert result.stdout == "" and "shallow" in result.stderr


def test_a_partial_clone_fetches_nothing(started, tmp_path):
    plan(started, "add-cache")
    started.write("a.py", LINES)
    started.commit("Code")
    started.git("mv", "a.py", "b.py")
    started.write("b.py", LINES + "more\n")
    started.commit("Move it for add-cache")
    started.git("config", "uploadpack.allowFilter", "true")
    started.git("clone", "-q", "--filter=blob:none", started.root.as_uri(), tmp_path / "partial")
    clone = Scratch(tmp_path / "partial")
    before = clone.git("count-objects", "-v")
    assert changes(clone, "b.py:1") == ["add-cache"]
    assert clone.git("count-objects", "-v") == before


def test_in_a_monorepo_a_path_starts_at_its_own_project(tmp_path):
    top = Scratch(tmp_path / "top")
    for name in ("api", "web"):
        log = phase("Plan", "2026-01-05", "**Keep `src/cache.py` small** — speed")
        top.write(f"services/{name}/openspec/changes/add-cache/session-log.md", log)
        top.write(f"services/{name}/src/cache.py", "")
    top.init_git()
    top.commit("Start")
    top.write("services/web/openspec/changes/add-cache/proposal.md", "# Why\n")
    top.write("services/web/src/new.py", LINES)
    top.commit("More")
    assert [
        found["change"] for found in ask(top, "why", "services/api/src/cache.py") if found["named_by"] != "commit"
    ] == ["api:add-cache"]
    assert changes(top, "services/web/src/new.py") == ["web:add-cache"]
    assert changes(top, "services", "--project", "api") == ["api:add-cache"]
    assert changes(Scratch(top.root / "services/web"), "src/new.py") == ["add-cache"]


def test_a_commit_that_names_a_change_of_two_projects_ties_each_to_its_own_files(tmp_path):
    top = Scratch(tmp_path / "top")
    for name in ("api", "web"):
        top.write(f"{name}/openspec/changes/add-cache/session-log.md", phase("Plan", "2026-01-05", "**Cache** — speed"))
    top.init_git()
    top.commit("Start")
    for name in ("api", "web"):
        top.write(f"{name}/new.py", name)
        top.commit("Finish add-cache")
    assert (changes(top, "api/new.py"), changes(top, "web/new.py")) == (["api:add-cache"], ["web:add-cache"])


def test_an_unreadable_log_is_named_beside_the_answer(history):
    history.write("openspec/changes/bad/session-log.md", b"caf\xe9")
    result = history.run("why", "src/cache.py", code=1)
    assert "Key by path" in result.stdout and "bad/session-log.md:1" in result.stderr


def test_a_secret_in_a_commit_subject_is_not_quoted(started):
    token = "ghp_" + "q7Zk2Lw9Xc4Vb8Nm3Rt6Yh1Jd5Fs0Ga2Pe7U"
    plan(started, "add-cache")
    started.write("src/cache.py", LINES)
    started.commit(f"add-cache: token {token}")
    answer = started.run("why", "src/cache.py").stdout
    assert "add-cache: token [REDACTED" in answer
    assert token[:12] not in answer


def test_a_deleted_file_and_a_deleted_folder_keep_their_ties(started):
    started.write("src/old/lru.py", LINES)
    started.commit("Add it")
    started.git("rm", "-rq", "src/old")
    started.commit("Remove it")
    plan(started, "add-cache", "Keep `src/old/lru.py` small")
    assert changes(started, "src/old/lru.py") == changes(started, "src/old") == ["add-cache"]
