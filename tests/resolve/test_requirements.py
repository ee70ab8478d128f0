"""Requirements: how specs are read and traced, and how the commands answer with them."""

import json

import pytest

from scratch import phase

ARCHIVE = "openspec/changes/archive"
TOKEN = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"


def block(name, text="The fetcher SHALL stop."):
    return f"### Requirement: {name}\n{text}\n\n#### Scenario: Usual\n- **WHEN** a numbat asks\n\n"


def spec(project, body, heading="## Requirements\n"):
    project.write("openspec/specs/caching/spec.md", f"# caching\n\n## Purpose\nKeeps prices near.\n\n{heading}{body}")


def delta(project, folder, operation, body):
    project.write(f"openspec/changes/{folder}/specs/caching/spec.md", f"## {operation} Requirements\n{body}")


def histories(project):
    return {each["name"]: each["changes"] for each in project.export()["requirements"]}


def renaming(old, new):
    return f"- FROM: `### Requirement: {old}`\n- TO: `### Requirement: {new}`\n"


@pytest.mark.parametrize(
    ("heading", "body", "names"),
    [
        ("## Requirements\n", "###requirement:Tight\nx\n\n### Requirement: Closed ##\ny\n", ["Tight", "Closed"]),
        ("## Requirements\n", block("A", "```\n### Requirement: Quoted\n```") + "### Notes\nz\n", ["A"]),
        ("## Requirements\n", block("A") + "## Later\n" + block("B"), ["A"]),
        ("## ADDED Requirements\n", block("A") + "## REMOVED Requirements\n" + block("B"), ["A"]),
    ],
)
def test_the_requirements_of_a_main_spec(project, heading, body, names):
    spec(project, body, heading)
    assert list(histories(project)) == names


def test_a_history_follows_a_new_name_and_starts_again_after_a_removal(project):
    spec(project, block("Limit") + block("Expiry") + block("By hand"))
    delta(project, "archive/2026-01-01-z-first", "ADDED", block("Retries") + block("Expiry") + block("by hand"))
    delta(project, "archive/2026-01-01-a-same-day", "modified", block("Retries"))
    delta(project, "archive/2026-02-01-rename", "RENAMED", renaming("Retries", "Limit"))
    delta(project, "archive/2026-03-01-drop", "REMOVED", "* `### Requirement: Expiry`\n")
    delta(project, "archive/2026-04-01-again", "ADDED", block("Expiry"))
    assert histories(project) == {"Limit": ["z-first", "a-same-day", "rename"], "Expiry": ["again"], "By hand": []}


def test_an_open_change_wrote_a_requirement_only_once_the_spec_has_its_text(project):
    delta(project, "archive/2026-01-01-first", "ADDED", block("Limit"))
    delta(project, "next", "MODIFIED", block("Limit", "It SHALL go on."))
    for text, changes, open_changes in [("It SHALL stop.", [], ["next"]), ("It SHALL\ngo on.", ["next"], [])]:
        spec(project, block("Limit", text))
        (found,) = project.export()["requirements"]
        assert (found["changes"], found["open_changes"]) == (["first", *changes], open_changes)


def test_an_excluded_change_takes_its_name_and_its_words_along(project):
    project.write("whydocs.toml", 'exclude = ["hush"]\n')
    spec(project, block("Backdoor") + block("Limit", f"Send token {TOKEN}.") + block(f"Use {TOKEN}"))
    delta(project, "archive/2026-01-01-hush", "ADDED", block("Backdoor") + block("Limit"))
    delta(project, "archive/2026-02-01-open", "MODIFIED", block("Limit", "Send it.") + block(f"Use {TOKEN}"))
    assert list(histories(project).values()) == [["open"], ["open"]]
    project.run("site")
    for file in (project.root / "_site").rglob("*"):
        if file.suffix in (".html", ".json", ".md", ".txt"):
            assert not [word for word in ("Backdoor", "hush", TOKEN) if word in file.read_text()], file


@pytest.fixture
def specified(project):
    spec(project, block("Retry limit", "The fetcher SHALL give up after three quokka attempts."))
    delta(project, "archive/2026-01-01-fail-fast", "ADDED", block("Retry limit"))
    decisions = "**Retry limit of three** — the fetcher must give up early", "**Log in JSON** — tools read it"
    project.log("archive/2026-01-01-fail-fast", phase("Plan", "2026-01-01", *decisions))
    return project


def answer(project, *arguments):
    return json.loads(project.run(*arguments, "--json").stdout)


def test_a_requirement_leads_only_where_no_decision_comes_close(specified):
    assert answer(specified, "search", "quokka attempts")[0]["kind"] == "requirement"
    assert [hit["kind"] for hit in answer(specified, "search", "fetcher give up")] == ["decision", "requirement"]
    (found,) = answer(specified, "search", "numbat", "--capability", "caching")
    assert (found["changes"], found["fits"]) == (["fail-fast"], True)
    assert answer(specified, "search", "numbat", "--standing", "in-force") == []


def test_show_and_brief_give_a_requirement(specified):
    (listed,) = answer(specified, "show", "specs/caching")["requirements"]
    shown = answer(specified, "show", listed["ref"])
    assert [decision["title"] for decision in shown["decisions"]] == ["Retry limit of three"]
    assert "Written by: fail-fast" in specified.run("show", listed["ref"]).stdout
    assert "did you mean" in specified.run("show", listed["ref"] + "s", code=1).stderr.lower()
    assert "three quokka attempts" in specified.run("brief", "raise the retry limit").stdout


def test_only_a_spec_that_git_saw_deleted_is_retired(repository):
    for name in ("fax", "never-merged"):
        repository.write(f"{ARCHIVE}/2026-01-01-old/specs/{name}/spec.md", "## ADDED Requirements\n" + block("A"))
    file = repository.write("openspec/specs/fax/spec.md", "# fax\n")
    repository.commit("Add fax")
    repository.git("rm", "-q", str(file))
    repository.commit("Drop fax")
    states = {each["name"]: (each["retired"], each["proposed"]) for each in repository.export()["capabilities"]}
    assert (states["fax"], states["never-merged"]) == ((True, False), (False, True))


def test_an_untagged_successor_is_exported_under_the_capability_that_lists_it(project):
    project.log("old", phase("Plan", "2026-01-01", "**In memory** `architectural: caching` — quick"))
    project.log("new", phase("Plan", "2026-02-01", "**On disk** `supersedes: old#D1` — lasting"))
    assert project.decisions()["new#plan/D1"]["inferred_capabilities"] == ["caching"]
