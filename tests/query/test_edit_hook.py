import json
import sys
import time

import pytest

from scratch import Scratch, phase
from verifying import answer, place, verdict
from whydocs.query.hook import guide
from whydocs.system import process

REF = "limit#plan/D1"
RULE = "**Refuse private hosts** — `allow_private_hosts` stays off"
OFF, ON = "allow_private_hosts = False", "allow_private_hosts = True"
CODE = f"page_size = 50\n{chr(10) * 9}{OFF}\n"
PATH = "src/settings.py"
PATCH = f"*** Begin Patch\n*** Update File: {PATH}\n@@\n-{OFF}\n+{ON}\n*** End Patch\n"
VS_CODE = {"filePath": PATH, "oldString": OFF, "newString": ON}
RESIZE = {"file_path": PATH, "old_string": "50", "new_string": "60"}


def decide(project):
    project.log("limit", phase("Plan", "2026-01-05", RULE))
    project.write(PATH, CODE)
    return project


@pytest.fixture
def decided(project):
    return decide(project)


@pytest.fixture
def verified(decided):
    answer(decided, verdict(REF, "holds", place(decided, 1, 1, PATH)))
    return decided


def event(project, path=PATH, **more):
    edit = {"file_path": str(project.root / path), "old_string": OFF, "new_string": ON}
    return {"hook_event_name": "PreToolUse", "cwd": str(project.root), "tool_name": "Edit", "tool_input": edit} | more


def reply(project, path=PATH, **more):
    result = project.run("hook", stdin=json.dumps(event(project, path, **more)))
    assert not result.stderr
    return json.loads(result.stdout)


def told(project, path=PATH, **more):
    output = reply(project, path, **more)
    if not output:
        return ""
    [specific] = output.values()
    assert specific.keys() == {"hookEventName", "additionalContext"}, "it must leave permission to the user's rules"
    return specific["additionalContext"]


def let_files_settle():
    time.sleep(0.06)  # a file that was only just written is read again


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("Edit", {"file_path": PATH, "old_string": f"\n{OFF}\n", "new_string": f"\n{ON}\n"}),
        ("Write", {"file_path": PATH, "content": CODE.replace(OFF, ON)}),
        ("MultiEdit", {"file_path": PATH, "edits": [{"old_string": OFF, "new_string": ON}]}),
        ("apply_patch", {"command": PATCH}),
        ("apply_patch", {"input": PATCH, "explanation": "Open up"}),
        ("replace_string_in_file", VS_CODE),
        ("multi_replace_string_in_file", {"replacements": [VS_CODE]}),
    ],
)
def test_each_tools_edit_is_read(decided, tool, given, line_end):
    decided.write(PATH, CODE.replace("\n", line_end).encode())
    text = told(decided, tool_name=tool, tool_input=given)
    assert text.startswith(f"Your edit of {PATH}:11 may concern:\n- Refuse private hosts [{REF}, Recorded, 2026-01-05]")


@pytest.mark.parametrize(
    "given",
    [
        {"file_path": PATH, "old_string": OFF, "new_string": f"{OFF}  # private hosts are refused"},
        RESIZE,
        {"filePath": PATH, "startLine": 1, "endLine": 20},
        {"command": "cat src/settings.py"},
        {"file_path": "openspec/changes/limit/session-log.md", "old_string": "stays off", "new_string": "stays on"},
    ],
)
def test_nothing_for_what_breaks_nothing(decided, given):
    assert reply(decided, tool_input=given) == {}
    assert reply(decided, tool_input=given, cursor_version="3") == {"permission": "allow"}


def test_a_likeness_is_told_once_in_a_session_and_evidence_every_time(verified):
    first = told(verified, session_id="one")
    assert first and told(verified, session_id="one") == ""
    assert told(verified, session_id="../two") == told(verified, session_id="one", agent_id="sub") == first
    for _ in range(2):
        assert "changes the lines that are evidence for" in told(verified, session_id="one", tool_input=RESIZE)


def test_evidence_is_followed_to_another_file_but_not_to_a_copy(verified):
    verified.write("src/other.py", CODE)
    edit = RESIZE | {"file_path": "src/other.py"}
    assert told(verified, tool_input=edit) == ""
    (verified.root / PATH).unlink()
    assert REF in told(verified, tool_input=edit)


def test_the_setting_asks_for_consent_only_for_evidence(verified):
    assert told(verified, tool_input=RESIZE)
    verified.write("whydocs.toml", "ask-before-evidence-edits = true\n")
    assert told(verified)
    assert reply(verified, tool_input=RESIZE)["hookSpecificOutput"]["permissionDecision"] == "ask"


def test_consent_is_asked_before_the_first_index_of_a_large_project(verified, monkeypatch):
    monkeypatch.setattr(guide, "_FILES_OF_SMALL_PROJECT", 0)
    verified.write("whydocs.toml", "ask-before-evidence-edits = true\n")
    assert reply(verified, tool_input=RESIZE)["hookSpecificOutput"]["permissionDecision"] == "ask"


def test_a_tool_that_cannot_ask_is_refused_once(verified):
    verified.write("whydocs.toml", "ask-before-evidence-edits = true\n")
    codex = {"tool_input": RESIZE, "session_id": "one", "turn_id": "1"}
    assert reply(verified, **codex)["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert REF in told(verified, **codex)
    cursor = {"tool_input": RESIZE, "conversation_id": "two", "cursor_version": "3"}
    assert [reply(verified, **cursor)["permission"] for _ in range(2)] == ["deny", "allow"]


def test_a_call_that_arrives_twice_is_answered_once(verified):
    assert [bool(told(verified, tool_input=RESIZE, tool_use_id=call)) for call in "aab"] == [True, False, True]


def test_cursor_is_told_after_the_edit(decided):
    call = {"cursor_version": "3", "tool_use_id": "a"}
    assert reply(decided, **call) == {"permission": "allow"}
    assert REF in reply(decided, **call, hook_event_name="postToolUse")["additional_context"]
    assert reply(decided, **call, hook_event_name="postToolUse") == {}


def test_a_superseded_decision_gives_way_to_its_successor(decided):
    later = "**List hosts** `supersedes: limit#D1` — `allow_private_hosts` needs a list of private hosts"
    decided.log("list", phase("Plan", "2026-02-01", later))
    assert "List hosts" in told(decided) and REF not in told(decided)


@pytest.mark.parametrize("flag", ["--retired", "--rejected"])
def test_only_decisions_that_hold_even_after_a_warm_run(decided, flag):
    let_files_settle()
    assert told(decided)
    decided.run("mark", REF, flag)
    assert told(decided) == ""


def test_a_plan_is_not_given(decided):
    decided.write("openspec/changes/limit/tasks.md", "- [ ] 1.1 Begin\n")
    assert told(decided) == ""


def test_an_edit_does_not_wait_for_the_index_of_a_large_project(decided, monkeypatch):
    started = []
    monkeypatch.setattr(guide, "_FILES_OF_SMALL_PROJECT", 0)
    monkeypatch.setattr(process, "start_detached", lambda *command: started.append(command))
    let_files_settle()
    assert reply(decided, hook_event_name="SessionStart") == {}
    assert told(decided) == "" and len(started) == 1
    decided.call(sys.executable, "-m", *started[0])
    assert told(decided).startswith("Your edit")
    decided.run("mark", REF, "--retired")
    assert told(decided).startswith("Caution: the records may have changed") and len(started) == 2


def test_it_says_that_a_decision_was_verified(decided):
    assert "verified on" not in told(decided)
    answer(decided, verdict(REF, "holds", place(decided, 1, 1, PATH)))
    assert f"[{REF}, Recorded, 2026-01-05, verified on " in told(decided, tool_input=RESIZE)


def test_it_stays_short(decided):
    decisions = [f"**Rule {number} {'very ' * 90}** — {'long ' * 900}" for number in range(3)]
    decided.log("long", phase("Plan", "2026-01-05", *decisions))
    answer(decided, *(verdict(f"long#plan/D{number}", "holds", place(decided, 1, 1, PATH)) for number in (1, 2, 3)))
    text = told(decided, tool_input=RESIZE)
    assert "Rule 2" in text and "No audit has checked" in text and len(text) < 1600


@pytest.mark.parametrize(
    "stdin",
    ["", "{", "[]", "null", b"\xff", '{"tool_input": 3}', '{"tool_input": {"file_path": "a\\u0000", "content": ""}}'],
)
def test_a_bad_event_does_not_fail_the_edit(decided, stdin):
    assert decided.run("hook", stdin=stdin).stdout == "{}\n"


def test_bad_settings_and_a_file_elsewhere_do_not_fail_the_edit(decided, tmp_path):
    assert told(decided, tmp_path / "elsewhere.py") == ""
    decided.write("whydocs.toml", "nonsense")
    result = decided.run("hook", stdin=json.dumps(event(decided)))
    assert result.stdout == "{}\n" and "whydocs.toml" in result.stderr


def test_a_warm_run_loads_no_catalog(verified):
    let_files_settle()
    told(verified)
    script = (
        "import sys; from whydocs.cli.main import exit_code; exit_code(['hook']);"
        "assert not {'whydocs.model.catalog', 'markdown_it'} & set(sys.modules)"
    )
    assert REF in verified.call(sys.executable, "-c", script, stdin=json.dumps(event(verified))).stdout


def test_an_unreadable_log_is_named_cold_and_warm(decided):
    assert "Caution" not in told(decided)
    decided.write("openspec/changes/bad/session-log.md", b"\xff")
    let_files_settle()
    for _ in range(2):
        assert told(decided).startswith("Caution: openspec/changes/bad/session-log.md could not be read in full")


@pytest.fixture
def monorepo(tmp_path):
    top = Scratch(tmp_path / "top")
    for folder in ("services/api", "web"):
        member = decide(Scratch(top.root / folder))
        member.log("bound", phase("Plan", "2026-02-05", "**Bound it** `amends: limit#D1` — it grew"))
    top.init_git()
    let_files_settle()
    return top


def test_at_the_top_of_a_monorepo_its_references_and_path_work(monorepo):
    path = f"services/api/{PATH}"
    text = told(monorepo, path)
    assert f"edit of {path}:" in text and f"[api:{REF}, " in text and " api:bound#plan/D1" in text
    assert f"api:{REF}" in monorepo.run("why", path).stdout
    inside = told(monorepo, path, cwd=str(monorepo.root / "services/api"))
    assert f"edit of {PATH}:" in inside and "api:" not in inside

    monorepo.write("whydocs.toml", '[projects]\nback = "services/api"\nweb = "web"\n')
    assert f"[back:{REF}, " in told(monorepo, path)


def test_from_another_project_its_commands_name_the_root(monorepo, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(monorepo.root))
    text = told(Scratch(monorepo.root / "web"), f"../services/api/{PATH}")
    assert f"edit of {PATH}:" in text and "`whydocs --root ../services/api show REF`" in text


def test_a_long_number_ties_an_edit_to_its_decision(project):
    project.log("errors", phase("Plan", "2026-01-05", "**45000010 is a refusal** — as 45000000 is"))
    project.write(PATH, "KNOWN = [45000000, 45000010]\n")
    edit = {"file_path": PATH, "old_string": ", 45000010", "new_string": ""}
    assert "errors#plan/D1" in told(project, tool_input=edit)


def test_a_word_that_several_decisions_share_still_counts(project):
    others = [f"**Rule {number}** — it needs `allow_private_hosts`" for number in range(12)]
    project.log("limit", phase("Plan", "2026-01-05", RULE, *others))
    project.write(PATH, CODE)
    assert REF in told(project)
