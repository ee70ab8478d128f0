"""A status that whydocs cannot interpret shows its author's word, until a setting says what it means."""

import pytest

from scratch import phase

RECORD = "docs/adr/0001-queue#adr/D1"


def write(project, status):
    project.write("docs/adr/0001-queue.md", f"# Queue jobs `architectural: caching`\n\nStatus: {status}\n\nCalm.\n")


def test_the_word_is_shown_everywhere(project):
    write(project, "Simmering")
    found = project.decisions()[RECORD]
    assert (found["standing"], found["stated_status"], project.codes()) == ("unclear", "Simmering", ["unknown-status"])
    for command in (("show", RECORD), ("search", "queue", "--standing", "unclear"), ("brief", "queue jobs")):
        assert "“Simmering”" in project.run(*command).stdout
    project.run("decisions", "--strict")
    assert "**“Simmering”**" in project.read("docs/decisions/caching.md")


def test_the_word_stays_text(project):
    write(project, r"\<b>x\</b> \*@ops\* `[a]`")
    assert "· “b x b ops a” ·" in project.run("show", RECORD).stdout


@pytest.mark.parametrize(
    ("status", "standing"),
    [
        ("On ice since May", "proposed"),
        ("ON-ICE for good", "rejected"),
        ("Draft", "in-force"),
        ("On icebergs", "unclear"),
    ],
)
def test_a_setting_maps_a_teams_words(project, status, standing):
    project.write(
        "whydocs.toml", '[statuses]\n"on ice" = "proposed"\n"on ice for good" = "rejected"\ndraft = "in-force"\n'
    )
    write(project, status)
    assert project.decisions()[RECORD]["standing"] == standing
    assert project.codes() == (["unknown-status"] if standing == "unclear" else [])


def test_a_setting_that_names_no_standing_is_refused(project):
    project.write("whydocs.toml", '[statuses]\nparked = "gone"\n')
    assert "whydocs.toml:2: 'statuses.parked' must be one of: in-force," in project.run("lint", code=2).stderr


def test_an_unclear_successor_is_still_named(project):
    write(project, "Superseded by ADR-2")
    project.write("docs/adr/0002-bus.md", "# Use a bus\n\nStatus: Simmering\n")
    assert project.decisions()[RECORD]["holds_now_refs"] == ["docs/adr/0002-bus#adr/D1"]


def test_a_designs_words_link_its_decisions(project):
    design = "## Decisions\n### D1: Poll\n**Status**: Superseded by D2\n### D2: Push\n> **Superseded** by D1 of other\n"
    project.write("openspec/changes/archive/2026-01-09-a/design.md", design)
    assert [found["superseded_by"] for found in project.decisions().values()] == [["a#design/D2"], []]
    assert project.codes() == ["unknown-record-link"]


def test_a_doubt_about_a_form_is_not_shown_as_the_authors_word(project):
    project.write("openspec/changes/archive/2026-01-09-a/design.md", "## Decisions\n\n- [ ] Queue the jobs\n")
    found = project.decisions()["a#design/D1"]
    assert (found["standing"], found["stated_status"]) == ("unclear", None)
    assert found["standing_reason"].startswith("Its check box is empty")


def test_prose_names_a_record_by_its_teams_own_id(project):
    project.write("docs/adr/OPS-001-disk.md", "# OPS-001: Cache on disk\n\nStatus: Accepted\n")
    project.log("b", phase("Plan", "2026-02-01", "**Use memory** — this reverses OPS-001"))
    assert project.codes() == ["untagged-reversal"]
