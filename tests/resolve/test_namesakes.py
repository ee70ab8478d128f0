"""Changes that share a name."""

import html
import re

import pytest

from scratch import phase


def plan(project, folder, date, title, tag=""):
    project.log(folder, phase("Plan", date, f"**{title}** {tag} — because"))


def archive(project, folder, new_name):
    changes = project.root / "openspec/changes"
    (changes / "archive").mkdir(exist_ok=True)
    (changes / folder).rename(changes / "archive" / new_name)


def places(project):
    return {found["title"]: (ref, found["url"]) for ref, found in project.decisions().items()}


def superseded(project):
    return [found["title"] for found in project.decisions().values() if found["standing"] == "superseded"]


@pytest.fixture
def twice(project):
    plan(project, "archive/2025-01-09-tune", "2025-01-01", "First")
    plan(project, "tune", "2026-01-01", "Second")
    return project


def test_a_name_means_the_change_that_had_begun(twice):
    plan(twice, "later", "2025-06-01", "Later", "`supersedes: tune#plan/D1`")
    assert (twice.codes(), superseded(twice)) == ([], ["First"])
    plan(twice, "later", "2026-02-01", "Later", "`supersedes: tune#plan/D1`")
    assert (twice.codes(), superseded(twice)) == (["ambiguous-reference"], [])


def test_a_namesake_without_dates_began_after_the_last_one_was_archived(project):
    for folder in ("archive/2025-03-01-tune", "tune"):
        project.write(f"openspec/changes/{folder}/design.md", f"## Decisions\n\n### D1: In {folder[:4]}\n\nWhy.\n")
    plan(project, "later", "2025-02-01", "Later", "`supersedes: tune#design/D1`")
    assert (project.codes(), superseded(project)) == ([], ["In arch"])


def test_copy_tag_gives_a_tag_that_fits_one_change(twice):
    twice.run("site")
    for folder, title in (("tune", "First"), ("tune--2", "Second")):
        (tag,) = re.findall('data-tag="([^"]+)"', twice.read(f"_site/sessions/{folder}/index.html"))
        plan(twice, "later", "2026-02-01", "Later", f"`supersedes: {html.unescape(tag)}`")
        assert (twice.codes(), superseded(twice)) == ([], [title])


@pytest.mark.parametrize("archived", [0, 1])
@pytest.mark.parametrize(
    ("folders", "dates"),
    [
        (("api/tune", "web/tune"), ("2026-01-01", "2026-01-02")),
        (("api/tune", "web/tune"), ("2026-01-02", "2026-01-01")),
        (("2026-01-01-tune", "tune"), ("2026-01-01", "2026-01-01")),
    ],
)
def test_archiving_one_of_two_moves_nothing(project, folders, dates, archived):
    for folder, date in zip(folders, dates, strict=True):
        plan(project, folder, date, f"In {folder}")
    plan(project, "later", "2026-02-01", "Later", "`supersedes: tune@2#plan/D1`")
    before = places(project), superseded(project)
    folder = folders[archived]
    archive(project, folder, folder if folder[0].isdigit() else "2026-03-01-tune")
    assert (places(project), superseded(project), project.codes()) == (*before, [])


@pytest.fixture
def overtaken(project):
    """By their folders, the second was `tune` and the first `tune--2`."""
    plan(project, "tune", "2026-01-01", "First")
    plan(project, "archive/2026-03-01-tune", "2026-02-01", "Second")
    return project


@pytest.mark.parametrize(("date", "meant"), [("2026-02-15", ["Second"]), ("2026-04-01", [])])
def test_a_numbered_tag_is_not_guessed_where_the_folders_count_otherwise(overtaken, date, meant):
    plan(overtaken, "later", date, "Later", "`supersedes: tune--2#plan/D1`")
    assert (superseded(overtaken), overtaken.codes()) == (meant, [] if meant else ["ambiguous-reference"])


def test_log_writes_to_the_change_that_has_the_id(overtaken):
    assert overtaken.run("log", "tune--2", "--phase", "Fix", "--decision", "A", "b").stdout == "tune--2#fix/D1\n"


def test_a_new_change_can_supersede_the_one_whose_name_it_takes(project):
    plan(project, "archive/2025-01-09-tune", "2025-01-01", "First")
    (project.root / "openspec/changes/tune").mkdir()
    decisions = ("--decision", "A", "b", "--supersedes", "", "--decision", "C", "d", "--supersedes", "tune#plan/D1")
    project.run("log", "tune", "--phase", "Plan", *decisions)
    assert (project.codes(), superseded(project)) == ([], ["First"])


def test_an_exclusion_keeps_the_change_that_it_counted_by_its_folder(overtaken):
    overtaken.write("whydocs.toml", 'exclude = ["tune--2"]\n')
    assert "First" not in places(overtaken)


def test_a_mark_follows_the_change_that_it_counted_by_its_folder(overtaken):
    head = 'version = 1\nby = "Reviewer"\ndate = 2026-04-01\n[[mark]]\n'
    overtaken.write(".whydocs/marks/one.toml", f'{head}kind = "retired"\nref = "tune--2#plan/D1"\ntitle = "First"\n')
    assert (overtaken.decisions()["tune#plan/D1"]["standing"], overtaken.codes()) == ("retired", ["moved-mark"])


@pytest.mark.parametrize("words", [("{}#plan/D1", "--retired"), ("{}", "--abandoned")])
def test_mark_does_not_guess(twice, words):
    target, flag = words
    assert "write '2025-01-09-tune' or 'tune@2'" in twice.run("mark", target.format("tune"), flag, code=1).stderr
    assert twice.run("mark", target.format("tune@2"), flag, "--by", "Reviewer").stdout.startswith("tune--2")


def test_a_change_stays_abandoned_under_its_new_number(overtaken):
    head = 'version = 1\nby = "Reviewer"\ndate = 2026-04-01\n[[mark]]\n'
    overtaken.write(".whydocs/marks/one.toml", f'{head}kind = "abandoned"\nref = "tune--2"\ntitle = "First"\n')
    assert (overtaken.decisions()["tune#plan/D1"]["standing"], overtaken.codes()) == ("rejected", [])
