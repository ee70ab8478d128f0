import pytest

from scratch import Scratch, phase

BAD_TAG = "**A** `architectural: cache` — why"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\noutput_dir = "x"', ":2: 'output_dir' is not a setting; did you mean 'output-dir'?"),
        ('capabilities = "all"', ":1: 'capabilities' must be one of: declared, specs"),
        ('exclude = "a"', ':1: \'exclude\' must be a list, such as ["a", "b"]'),
        ('strict-since = "01/02/2026"', ":1: 'strict-since' must be a date, such as 2026-01-31"),
        ('output-dir = ""', ":1: 'output-dir' is empty; name a folder or remove the line"),
        (r'output-dir = "a\new"', ":1: 'output-dir' holds a control character; write folders with / and not with \\"),
        ('repo-url = "example.com"', ":1: 'repo-url' must start with https:// or http://"),
        (
            '[aliases]\ncapabilities = "specs"',
            ":2: 'aliases.capabilities' is a setting; move it above the first [table]",
        ),
        ('[severity]\nsecrets = "note"', ":2: 'severity.secrets' is not a diagnostic; did you mean 'secret'?"),
        ("[tool.whydocs]", ":1: 'tool' belongs in pyproject.toml; here, write the settings with no table above them"),
        ("output-dir = docs", ": not valid TOML: Invalid value (at line 1, column 14)"),
        (b"# \xe9", ":1: not UTF-8; save it as UTF-8"),
    ],
)
def test_a_bad_setting_names_its_line_and_cause(project, text, message):
    file = project.write("whydocs.toml", text)
    assert project.run("decisions", code=2).stderr == f"whydocs: {file}{message}\n"
    assert not (project.root / "docs").exists()


def test_settings_nested_past_the_stack(project):
    project.write("whydocs.toml", "exclude = " + "[" * 5000)
    assert "whydocs.toml: not valid TOML" in project.run("lint", code=2).stderr


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("whydocs.toml", '\ufeff[aliases]\r\ncache = "caching"\r\n'),
        ("pyproject.toml", '[tool.whydocs.aliases]\ncache = "caching"\n'),
    ],
)
def test_an_alias_from_either_file(project, file, text):
    project.write(file, text)
    project.log("a", phase("Plan", "2026-01-05", BAD_TAG))
    assert project.decisions()["a#plan/D1"]["capabilities"] == ["caching"]


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("strict-since = 2026-01-06", ["note", "warning"]),
        ('[severity]\nunknown-capability = "error"', ["error", "error"]),
    ],
)
def test_severities(project, text, severities):
    project.write("whydocs.toml", text)
    project.log("a", phase("Plan", "2026-01-05", BAD_TAG), phase("Review", "2026-01-06", BAD_TAG))
    assert [found["severity"] for found in project.export()["diagnostics"]] == severities


def test_an_excluded_change_still_supersedes_but_is_not_named(project):
    project.write("whydocs.toml", 'exclude = ["hush-*"]')
    project.log("a", phase("Plan", "2026-01-05", "**A** `architectural: caching`"))
    project.log("hush-1", phase("Plan", "2026-01-06", "**B** `architectural: caching` `supersedes: a#D1`"))
    project.run("decisions")
    assert "hush" not in project.run("export").stdout + project.read("docs/decisions/caching.md")
    assert project.decisions()["a#plan/D1"]["standing"] == "superseded"


def test_outside_a_project(tmp_path):
    message = Scratch(tmp_path).run("decisions", code=2).stderr
    assert message.startswith(f"whydocs: {tmp_path} has no openspec/ folder, projects or decision records; pass --root")
