import json
import sys
import time

import pytest

from scratch import Scratch, phase

FILES = "\n### Relevant Files\n- `src/cache.py` — the cache\n- `src/keys.py` — its keys\n"


@pytest.fixture
def decided(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**Cache in memory** — one process") + FILES)
    return project


def event(project, path, **more):
    edit = {"file_path": str(project.root / path), "old_string": "a", "new_string": "b"}
    return {"hook_event_name": "PreToolUse", "cwd": str(project.root), "tool_name": "Edit", "tool_input": edit} | more


def told(project, path="src/cache.py", **more):
    output = project.run("hook", stdin=json.dumps(event(project, path, **more))).stdout
    if not output:
        return ""
    [reply] = json.loads(output).values()
    assert reply.keys() == {"hookEventName", "additionalContext"}, "it must leave permission to the user's rules"
    assert reply["hookEventName"] == "PreToolUse"
    return reply["additionalContext"]


def let_files_settle():
    time.sleep(0.06)  # a file that was only just written is read again


def test_once_for_each_file_in_a_session(decided):
    first = told(decided, session_id="one")
    assert "- Cache in memory [add-cache#plan/D1, Recorded, 2026-01-05]: one process\n" in first
    assert told(decided, session_id="one") == ""
    assert "- [add-cache#plan/D1] as given earlier\n" in told(decided, "src/keys.py", session_id="one")
    assert told(decided, session_id="../two") == told(decided, session_id="one", agent_id="sub") == first


def test_nothing_for_a_file_with_no_decision_or_for_the_log_itself(decided):
    decided.init_git()
    decided.commit("Start")
    assert told(decided, "src/new/other.py") == told(decided, "openspec/changes/add-cache/session-log.md") == ""


def test_a_notebook_and_a_relative_path(decided):
    assert "Cache in memory" in told(decided, tool_input={"notebook_path": "src/cache.py"})


def test_a_superseded_decision_gives_way_to_its_successor(decided):
    decided.log("use-disk", phase("Plan", "2026-02-01", "**Cache on disk** `supersedes: add-cache#D1` — restarts"))
    assert "Cache on disk" in told(decided) and "memory" not in told(decided)


@pytest.mark.parametrize("flag", ["--retired", "--rejected", "--routine"])
def test_only_lasting_decisions_that_hold_even_after_a_warm_run(decided, flag):
    let_files_settle()
    assert told(decided)
    decided.run("mark", "add-cache#D1", flag)
    assert told(decided) == ""


def test_a_plan_is_not_given(decided):
    decided.write("openspec/changes/add-cache/tasks.md", "- [ ] 1.1 Begin\n")
    assert told(decided) == ""


def test_a_new_commit_counts(repository):
    repository.log("add-cache", phase("Plan", "2026-01-05", "**Cache in memory** — one process"))
    repository.commit("Plan")
    assert told(repository) == ""
    repository.write("src/cache.py", "")
    repository.commit("Carry out add-cache")
    assert "Cache in memory" in told(repository)


def test_it_stays_short(project):
    decisions = [f"**Rule {number} {'very ' * 90}** — `src/cache.py` {'long ' * 900}" for number in range(12)]
    project.log("a-change-with-a-long-name" * 4, phase("Plan", "2026-01-05", *decisions))
    text = told(project)
    assert "Rule 0" in text and "No audit has checked" in text and len(text) < 1500


@pytest.mark.parametrize(
    "stdin", ["", "{", "[]", "null", b"\xff", '{"tool_input": 3}', '{"tool_input": {"file_path": "a\\u0000"}}']
)
def test_a_bad_event_does_not_fail_the_edit(decided, stdin):
    assert decided.run("hook", stdin=stdin).stdout == ""


def test_bad_settings_and_a_file_elsewhere_do_not_fail_the_edit(decided, tmp_path):
    assert told(decided, tmp_path / "elsewhere.py") == ""
    decided.write("whydocs.toml", "nonsense")
    assert told(decided) == ""


def test_a_warm_run_loads_no_catalog(decided):
    let_files_settle()
    told(decided)
    script = (
        "import sys; from whydocs.cli.main import exit_code; exit_code(['hook']);"
        "assert not {'whydocs.load.loader', 'markdown_it'} & set(sys.modules)"
    )
    result = decided.call(sys.executable, "-c", script, stdin=json.dumps(event(decided, "src/cache.py")))
    assert "Cache in memory" in result.stdout


def test_an_unreadable_log_is_named_cold_and_warm(decided):
    decided.log("use-disk", phase("Plan", "2026-02-01", "**Cache on disk** `supersedes: add-cache#D1` — restarts"))
    assert "Caution" not in told(decided)
    with (decided.root / "openspec/changes/use-disk/session-log.md").open("ab") as log:
        log.write(b"\xff")
    let_files_settle()
    for _ in range(2):
        assert told(decided).startswith("Caution: openspec/changes/use-disk/session-log.md could not be read in full")


@pytest.fixture
def monorepo(tmp_path):
    top = Scratch(tmp_path / "top")
    for folder in ("services/api", "web"):
        member = Scratch(top.root / folder)
        member.log("add-cache", phase("Plan", "2026-01-05", "**Cache in memory** — one process") + FILES)
        member.log("bound", phase("Plan", "2026-02-05", "**Bound it** `amends: add-cache#D1` — it grew"))
    top.init_git()
    let_files_settle()
    return top


def test_at_the_top_of_a_monorepo_its_references_and_path_work(monorepo):
    path = "services/api/src/cache.py"
    text = told(monorepo, path)
    assert f"tied to {path}:" in text and "[api:add-cache#plan/D1, " in text and " api:bound#plan/D1" in text
    assert "api:add-cache#plan/D1" in monorepo.run("why", path).stdout
    inside = told(monorepo, path, cwd=str(monorepo.root / "services/api"))
    assert "tied to src/cache.py:" in inside and "api:" not in inside

    monorepo.write("whydocs.toml", '[projects]\nback = "services/api"\nweb = "web"\n')
    assert "[back:add-cache#plan/D1, " in told(monorepo, path)


def test_from_another_project_its_commands_name_the_root(monorepo, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(monorepo.root))
    web = Scratch(monorepo.root / "web")
    text = told(web, "../services/api/src/cache.py")
    assert "tied to src/cache.py:" in text and "`whydocs --root ../services/api why FILE`" in text
    assert "Cache in memory" in web.run("--root", "../services/api", "why", "src/cache.py").stdout
