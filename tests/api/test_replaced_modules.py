"""What scripts that were written for the replaced modules rely on."""

from pathlib import Path

import pytest

import whydocs
from fallback_schema import read_fallback
from scratch import phase
from whydocs import Alternative, CapabilityGap, Decision, PhaseRecord, TradeOff

TOKEN = "ghp_" + "aB3" * 12
RECORD = PhaseRecord("add-cache", "Plan", "codex", "Met at Acme.", "s-1", [Decision("Cache", "fast")])
HIDES_ACME = """
import pathlib, sys
pathlib.Path(sys.argv[2]).write_text(pathlib.Path(sys.argv[1]).read_text().replace("Acme", "a customer"))
"""


@pytest.fixture(autouse=True)
def _inside_project(project, monkeypatch):
    monkeypatch.chdir(project.root)


@pytest.mark.parametrize("wrapper", ["result", "response", "data"])
def test_a_wrapped_answer_is_understood(wrapper):
    result = RECORD.write_both(coordinator_writer=lambda **_: {"available": True, wrapper: {"handoff_id": "h"}})
    assert (result.handoff_id, result.warnings) == ("h", [])


@pytest.mark.parametrize("answer", [{"detail": "down"}, {"result": {"error": "down"}}, {"result": {}, "error": "down"}])
def test_a_refusal_keeps_its_cause_and_names_the_step(answer):
    result = RECORD.write_both(coordinator_writer=lambda **_: answer)
    assert result.warnings == ["handoff not delivered: down (step_3_coordinator)"]


def test_an_id_in_a_refusal_is_not_trusted():
    answer = {"status": "ok", "response": {"success": False, "handoff_id": "h", "error": "undone"}}
    result = RECORD.write_both(coordinator_writer=lambda **_: answer)
    assert result.handoff_id is None and "undone" in result.warnings[0]
    assert result.handoff_local_path.exists()


def test_a_writer_passes_its_http_status_on():
    answer = {"status": "error", "status_code": 422, "response": {"detail": "no summary"}}
    result = RECORD.write_both(coordinator_writer=lambda **_: answer)
    assert "HTTP 422: no summary" in result.warnings[0]
    assert read_fallback(result.handoff_local_path)["coordinator_error"]["http_status"] == 422


def test_a_writer_that_cannot_connect_counts_as_unreachable():
    def writer(**_):
        raise ConnectionError("no route")

    fallback = read_fallback(RECORD.write_both(coordinator_writer=writer).handoff_local_path)
    assert fallback["coordinator_error"]["error_type"] == "unreachable"


def test_the_writer_gets_the_whole_payload():
    calls = []
    RECORD.write_both(coordinator_writer=lambda **call: calls.append(call))
    content = calls[0]["content"]
    assert (content["agent_name"], content["session_id"], content["summary"]) == ("codex", "s-1", "Met at Acme.")


def test_keywords_restore_what_a_payload_lacks():
    rest = {
        "alternatives": [Alternative("a", "b")],
        "trade_offs": [TradeOff("a", "b", "c")],
        "capability_gaps": [CapabilityGap("timeout", "a", "b", "low")],
        "open_questions": ["Why?"],
    }
    record = PhaseRecord("c", "Plan", "codex", "s", **rest)
    payload = record.to_handoff_payload()
    assert PhaseRecord.from_handoff_payload(payload, change_id="c", phase_name="Plan", **rest) == record


def test_a_sanitizer_script_sees_only_the_new_entry(project):
    log = project.log("add-cache", "Acme was here.\n")
    result = RECORD.write_both(sanitizer_script=project.write("hide.py", HIDES_ACME))
    assert (result.sanitized, result.warnings) == (True, [])
    assert log.read_text().startswith("Acme was here.\n")
    assert log.read_text().endswith("Met at a customer.\n\n")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "no such file"),
        ("raise SystemExit('no licence')", "exit 1 no licence"),
        ("import sys; open(sys.argv[2], 'w')", "left nothing"),
    ],
)
def test_a_failing_sanitizer_script_stops_no_other_step(project, script, cause):
    if script:
        project.write("hide.py", script)
    result = RECORD.write_both(sanitizer_script="hide.py", coordinator_writer=lambda **_: {"handoff_id": "h"})
    assert (result.sanitized, result.handoff_id) == (False, "h")
    assert cause in result.warnings[0] and "step_2_sanitize" in result.warnings[0]
    assert "Met at Acme." in result.markdown_path.read_text()


def test_a_log_that_is_not_written_names_the_step(project):
    assert "step_1_markdown" in RECORD.write_both(project.write("a-file", "") / "log.md").warnings[0]


def test_outside_a_project_default_paths_are_relative(home, monkeypatch):
    monkeypatch.chdir(home)
    assert whydocs.append_merge_entry("2026-01-05", "x") == Path("docs/merge-logs/2026-01-05.md")
    with pytest.deprecated_call():
        log = whydocs.append_phase_entry("a", "Plan", "x")
    assert log == Path("openspec/changes/a/session-log.md") and log.exists()


def test_sanitize_returns_the_text_and_a_list_of_secrets():
    text, secrets = whydocs.sanitize(f"Used {TOKEN} in /home/ada/x")
    assert (text, secrets) == ("Used [REDACTED:github-token] in ~/x", [{"type": "github-token", "position": "5"}])
    assert whydocs.sanitize("Plain.") == ("Plain.", [])


def test_stale_pages_are_those_that_the_command_would_change(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**A** `architectural: caching` — a"))
    page = project.root / "docs/decisions/caching.md"
    stale = whydocs.stale_decision_pages(project.root)
    assert not page.parent.exists()
    project.run("decisions")
    assert stale == {file: file.read_bytes() for file in page.parent.iterdir()}
    assert whydocs.stale_decision_pages() == {}

    project.log("add-cache", phase("Plan", "2026-01-05", "**A** `architectural: storage` — a"))
    assert whydocs.stale_decision_pages()[page] is None
    project.write("openspec/changes/add-cache/session-log.md", b"caf\xe9")
    with pytest.raises(Exception, match=r"session-log\.md:1: .*not UTF-8"):
        whydocs.stale_decision_pages()
