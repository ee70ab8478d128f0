"""`whydocs lint` and `whydocs export`, and the page that explains the codes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from scratch import Scratch, phase
from whydocs.model.diagnostics import SEVERITIES

ROOT = Path(__file__).parents[2]
BROKEN = Path(__file__).with_name("broken")


def test_every_fault_is_reported_in_one_run():
    result = Scratch(BROKEN).run("lint", code=1)
    assert result.stdout == (BROKEN / "expected.txt").read_text(encoding="utf-8")
    assert result.stderr == "1 error, 13 warnings, 4 notes\n"


def test_json_holds_the_same_findings():
    findings = json.loads(Scratch(BROKEN).run("lint", "--format", "json", code=1).stdout)
    lines = ["{path}:{line}: {severity} {code}: {message}".format(**found) for found in findings]
    assert lines == (BROKEN / "expected.txt").read_text(encoding="utf-8").partition("\n\n")[0].splitlines()


def test_annotations_are_the_default_under_github_actions(project, monkeypatch):
    project.log("a, b", "## Phase: 100%\n")
    Scratch(project.root.parent).init_git()
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert project.run("lint", "--strict").stdout == (
        "::notice file=project/openspec/changes/a%2C b/session-log.md,line=1,title=undated-phase::"
        "project/openspec/changes/a, b/session-log.md:1: phase '100%25' has no date in the form YYYY-MM-DD\n"
    )


@pytest.mark.parametrize(("flags", "code"), [((), 0), (("--strict",), 1)])
def test_a_closed_output_does_not_change_the_verdict(project, flags, code):
    project.log("a", phase("Plan", "2026-01-05", "**A** `architectural: nope` — why"))
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    command = [sys.executable, "-m", "whydocs", "lint", *flags]
    done = subprocess.run(command, cwd=project.root, stdout=writing_end, stderr=subprocess.PIPE, text=True)
    os.close(writing_end)
    assert (done.returncode, done.stderr) == (code, "1 warning\n")


def test_a_log_cannot_steer_the_terminal(project):
    project.log("a", phase("Plan", "2026-01-05", "**A** `architectural: \x1b[2J` — why"))
    for output in (project.run("lint").stdout, project.run("decisions").stderr):
        assert "\x1b" not in output
        assert r"'\x1b[2J' is not a capability name" in output


@pytest.mark.parametrize("folder", [BROKEN, ROOT / "examples/parcel-tracker"], ids=["broken", "example"])
def test_the_export_fits_its_schema(folder, tmp_path):
    copy = Scratch(shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("_site")))
    schema, data = json.loads(copy.run("export", "--schema").stdout), copy.export()
    assert schema == json.loads((ROOT / "site/export.schema.json").read_bytes())
    jsonschema.validate(data, schema)
    data["decisions"][0]["standing"] = "unheard-of"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, schema)


def test_the_manual_lists_every_code_with_its_severity():
    page = (ROOT / "docs/reference/diagnostics.md").read_text(encoding="utf-8")
    assert dict(re.findall(r"(?m)^\| `([a-z-]+)` \| (\w+) \| .+ \| .+ \|$", page)) == SEVERITIES


def test_the_schema_and_the_manual_name_every_key(tmp_path):
    example = Scratch(shutil.copytree(ROOT / "examples/parcel-tracker", tmp_path / "copy"))
    example.log("undated", "## Phase: Plan\n")
    data = example.export()
    schema = json.loads(example.run("export", "--schema").stdout)
    manual = (ROOT / "docs/reference/json.md").read_text(encoding="utf-8")
    assert set(data) == set(schema["properties"])
    for key in ("changes", "episodes", "records", "capabilities", "decisions", "diagnostics"):
        definition = schema["properties"][key]["items"]["$ref"].rpartition("/")[2]
        assert set(data[key][0]) == set(schema["$defs"][definition]["properties"])
        assert [name for name in data[key][0] if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("settings", ["", 'exclude = ["b"]\n'])
def test_export_fails_on_a_file_that_may_hold_a_successor(project, settings):
    project.write("whydocs.toml", settings)
    project.write("openspec/changes/b/session-log.md", b"caf\xe9\n")
    assert "b/session-log.md:1: error unreadable-file" in project.run("export", code=1).stderr
