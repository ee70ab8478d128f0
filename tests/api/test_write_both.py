import json
from dataclasses import replace
from pathlib import Path

import pytest

from fallback_schema import read_fallback
from scratch import phase
from whydocs import Alternative, CapabilityGap, Decision, FileRef, PhaseRecord, TradeOff, parse_markdown

TOKEN = "ghp_" + "aB3" * 12
LOG = "openspec/changes/add-cache/session-log.md"
RECORD = PhaseRecord("add-cache", "Plan", "codex", "Chose a cache.", decisions=[Decision("Cache", "fast", "caching")])


@pytest.fixture(autouse=True)
def _inside_project(project, monkeypatch):
    monkeypatch.chdir(project.root / "openspec/specs")


def files_in(folder):
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())


def test_a_new_log_gets_a_header_and_later_entries_a_separator(project):
    first, second = RECORD.write_both(date="2026-01-05"), RECORD.write_both(date="2026-01-06")
    assert (first.markdown_path, first.sanitized, first.handoff_id, first.warnings) == (
        project.root / LOG,
        True,
        None,
        [],
    )
    header, _, entries = project.read(LOG).partition("\n\n## ")
    assert [line[:2] for line in header.split("\n")] == ["# ", "", "> ", "> "]
    assert header.startswith("# Session Log: add-cache\n")
    assert f"## {entries}" == f"{RECORD.render_markdown('2026-01-05')}\n---\n\n{RECORD.render_markdown('2026-01-06')}\n"
    assert [result.handoff_local_path.name for result in (first, second)] == ["plan-1.json", "plan-2.json"]
    assert read_fallback(first.handoff_local_path)["payload"] == RECORD.to_handoff_payload()


def test_every_field_is_redacted_for_the_log_the_file_and_the_writer(project):
    s = f"a {TOKEN} b"
    items = [Decision(s, s, s, s)], [Alternative(s, s)], [TradeOff(s, s, s)], [CapabilityGap(s, s, s, s)]
    record = PhaseRecord("add-cache", s, s, s, s, *items, [s], [s], [s], [s], [FileRef(s, s)])
    calls = []
    result = record.write_both(coordinator_writer=lambda **call: calls.append(call) or {"error": TOKEN})
    written = [project.read(LOG), result.handoff_local_path.read_text(), json.dumps(calls), repr(result)]
    assert TOKEN[4:].lower() not in "".join(written).lower()
    assert project.read(LOG).count("a [REDACTED:github-token] b") == 23
    assert record.summary == s


@pytest.mark.parametrize("ending", ["", "\n", "\n\n\n", "\n\n---\n"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_earlier_bytes_stay_whatever_they_hold(project, ending, newline):
    earlier = "\ufeff" + phase("Früher", "2026-01-01", f"**Old** — {TOKEN} in /home/ada/x").rstrip() + ending
    earlier = earlier.replace("\n", newline).encode()
    log = project.write("openspec/changes/add-cache/Session-Log.md", earlier)
    assert RECORD.write_both().markdown_path == log
    assert log.read_bytes().startswith(earlier)
    assert log.read_bytes().count(newline.encode()) == log.read_bytes().count(b"\n")
    assert log.read_bytes().count(b"---") == 1
    assert set(project.decisions()) == {"add-cache#früher/D1", "add-cache#plan/D1"}


@pytest.mark.parametrize(
    ("change_id", "folder"),
    [
        ("add-cache", "archive/2026-02-01-add-cache"),
        ("Add-Cache", "archive/2026-02-01-add-cache"),
        ("add-cache--2", "archive/2026-02-01-add-cache"),
        ("2026-01-01-add-cache", "archive/2026-01-01-add-cache"),
        ("archive/2026-01-01-add-cache", "archive/2026-01-01-add-cache"),
        ("cache", "cache"),
        ("été 2", "été 2"),
    ],
)
def test_an_archived_change_is_found(project, change_id, folder):
    project.log("archive/2026-01-01-add-cache")
    project.log("archive/2026-02-01-add-cache")
    result = replace(RECORD, change_id=change_id).write_both()
    assert result.markdown_path.parent == project.root / "openspec/changes" / folder
    assert result.handoff_local_path.parent == result.markdown_path.with_name("handoffs")


def test_an_active_change_wins_over_an_archived_one(project):
    project.log("archive/2026-01-01-add-cache")
    active = project.log("add-cache")
    assert RECORD.write_both().markdown_path == active


@pytest.mark.parametrize("change_id", ["../x", "..", "", "a/../../x", "..\\x", "C:x", "archive", "archive/..", "a\nb"])
def test_an_id_that_leaves_the_changes_folder_is_refused(tmp_path, change_id):
    before, calls = files_in(tmp_path), []
    result = replace(RECORD, change_id=change_id).write_both(coordinator_writer=lambda **call: calls.append(call))
    assert "is not a change id" in result.warnings[0]
    assert (result.markdown_path, files_in(tmp_path), calls) == (None, before, [])


def test_a_link_out_of_the_project_is_not_followed(project, home):
    (project.root / "openspec/changes").mkdir()
    (project.root / "openspec/changes/add-cache").symlink_to(home)
    assert "leads outside the project" in RECORD.write_both().warnings[0]
    assert files_in(home) == []


def test_outside_a_project_the_log_starts_in_the_current_folder(home, monkeypatch):
    monkeypatch.chdir(home)
    assert RECORD.write_both().markdown_path == home / LOG


def test_given_paths_and_a_writer_are_used(project, home):
    calls = []
    result = RECORD.write_both(str(home / "a/log.md"), home, lambda **call: calls.append(call) or {"handoff_id": "h1"})
    assert (result.handoff_id, result.handoff_local_path, result.warnings) == ("h1", None, [])
    identity = {"agent_id": "codex", "summary": "Chose a cache.", "session_id": None}
    assert calls == [{**identity, "content": RECORD.to_handoff_payload()}]
    assert files_in(home) == ["a/log.md"]
    assert not (project.root / "openspec/changes").exists()


@pytest.mark.parametrize(
    ("writer", "error_type"), [(lambda **_: 1 / 0, "unknown"), (lambda **_: None, "rpc_failed"), (dict, "rpc_failed")]
)
def test_a_failing_writer_leads_to_the_fallback(home, writer, error_type):
    result = RECORD.write_both(handoffs_dir=home, coordinator_writer=writer)
    assert result.warnings[0].startswith("handoff not delivered")
    assert read_fallback(home / "plan-1.json")["coordinator_error"]["error_type"] == error_type


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        (b"one\ncaf\xe9", "session-log.md:2: not UTF-8"),
        (b"one\n\n```\ncode", "session-log.md:3: this code fence is never closed"),
        (b"<!-- note", "session-log.md:1: this comment is never closed"),
        (b"word " * 1_999_990, "over the file size limit"),
    ],
    ids=["encoding", "fence", "comment", "size"],
)
def test_a_log_that_cannot_take_the_entry_is_left_alone_and_the_handoff_is_kept(project, earlier, cause):
    log = project.write(LOG, earlier)
    result = RECORD.write_both()
    assert cause in result.warnings[0]
    assert (result.markdown_path, log.read_bytes()) == (None, earlier)
    assert read_fallback(result.handoff_local_path)["payload"]["summary"] == RECORD.summary


def test_a_handoff_that_cannot_be_kept_is_only_a_warning(project):
    result = RECORD.write_both(handoffs_dir=project.write("a-file", ""))
    assert result.warnings[0].startswith("local handoff not written")
    assert parse_markdown(project.read(LOG), "add-cache") == RECORD


@pytest.mark.parametrize("text", ["", "word " * 500 + "end"], ids=["empty", "long"])
def test_the_fallback_fits_its_schema_and_the_log_has_the_full_text(project, text):
    items = {"decisions": [Decision(text, text)], "next_steps": [text], "relevant_files": [FileRef(text, text)]}
    record = PhaseRecord("add-cache", "../A/B", text, text, **items)
    result = record.write_both()
    assert read_fallback(result.handoff_local_path)["payload"]["agent_name"]
    assert result.handoff_local_path.parent.name == "handoffs"
    assert parse_markdown(project.read(LOG), "add-cache") == record


def test_loosely_typed_fields_are_written_as_meant(project):
    loose = {"decisions": [Decision("A", None, "")], "next_steps": "Ship", "relevant_files": [FileRef(Path("a.py"))]}
    assert PhaseRecord("add-cache", "Plan", "codex", "a\udce9\r\nb", "N/A", **loose).write_both().warnings == []
    meant = {"decisions": [Decision("A")], "next_steps": ["Ship"], "relevant_files": [FileRef("a.py")]}
    assert parse_markdown(project.read(LOG), "add-cache") == PhaseRecord("add-cache", "Plan", "codex", "a�\nb", **meant)
    wrong = replace(RECORD, decisions=[{"title": "A"}]).write_both()
    assert wrong.warnings == ["nothing written: decisions must be a list of Decision"]
