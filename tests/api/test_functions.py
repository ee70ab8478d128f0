import json
import subprocess
import sys

import pytest

import whydocs
from scratch import phase
from whydocs.model.errors import UsageError

TOKEN = "ghp_" + "aB3" * 12


@pytest.fixture(autouse=True)
def _inside_project(project, monkeypatch):
    monkeypatch.chdir(project.root)


def test_the_public_names_load_only_when_they_are_used():
    assert all(getattr(whydocs, name).__name__ == name for name in whydocs.__all__)
    assert not hasattr(whydocs, "Entry")
    probe = "import sys, whydocs; sys.exit(any(name.startswith('whydocs.') for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0


def test_a_free_form_entry_is_deprecated_redacted_and_read(project):
    with pytest.deprecated_call():
        log = whydocs.append_phase_entry("add-cache", "Plan\n## Phase: X", f"### Decisions\n1. **A** — {TOKEN}\n")
    assert [found["rationale"] for found in project.decisions().values()] == ["[REDACTED:github-token]"]
    assert len(project.export()["changes"][0]["phases"]) == 1
    assert list(log.parent.iterdir()) == [log]


@pytest.mark.parametrize(("setting", "expected"), [("", [("legacy_shim", "First line")]), ("disabled", [])])
def test_a_free_form_entry_is_handed_off_unless_that_is_disabled(monkeypatch, setting, expected):
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    monkeypatch.setenv("SESSION_LOG_LEGACY_HANDOFF", setting)
    with pytest.deprecated_call():
        log = whydocs.append_phase_entry("add-cache", "Plan", "\nFirst line\nsecond")
    payloads = [json.loads(file.read_text())["payload"] for file in log.parent.glob("handoffs/*")]
    assert [(payload["agent_name"], payload["summary"]) for payload in payloads] == expected


def test_merge_entries_go_to_the_log_of_their_day(project):
    whydocs.append_merge_entry("2026-01-05", "## One\n")
    log = whydocs.append_merge_entry("2026-01-05", f"## Two {TOKEN}")
    assert log == project.root / "docs/merge-logs/2026-01-05.md"
    assert log.read_text() == "# Merge Log: 2026-01-05\n\n## One\n\n---\n\n## Two [REDACTED:github-token]\n\n"
    assert whydocs.append_merge_entry("2026-01-05-b", "x").name == "2026-01-05-b.md"
    assert whydocs.append_merge_entry("2026-01-05", "x", "other.md").read_text().endswith("\n\nx\n\n")
    with pytest.raises(UsageError, match="not a date"):
        whydocs.append_merge_entry("../2026-01-05", "x")


def test_iterations_are_counted_by_their_name(project):
    names = ["Plan", "Plan Iteration 1", "Plan Iteration 2", "Planning"]
    log = project.log("a", *(phase(name, "2026-01-05") for name in names), "```\n## Phase: Plan (2026-01-05)\n```\n")
    assert [whydocs.count_phase_iterations(name, log) for name in ("Plan", "Plan Iteration", "P.*")] == [1, 2, 0]
    assert whydocs.count_phase_iterations("Plan", "missing.md") == 0


def test_the_summary_prompt_names_the_change_and_its_sections():
    prompt = whydocs.generate_self_summary_prompt("add-cache")
    assert "`add-cache`" in prompt
    headings = ", ".join(line[4:] for line in prompt.splitlines() if line.startswith("### "))
    assert headings == "Summary, Key Decisions, Alternatives Considered, Trade-offs, Open Questions, Session Metadata"
