"""Finding ADRs in a project, and linking them to one another and to logs."""

import pytest

from scratch import Scratch, phase


def record(title, status="Accepted"):
    return f"# {title}\n\nDate: 2025-05-01\n\n## Status\n\n{status}\n\n## Context\n\nWhy.\n\n## Decision\n\nThis.\n"


def paths(project):
    return sorted(found["path"] for found in project.decisions().values() if found["source"] == "adr")


def by_title(project):
    return {found["title"]: found for found in project.decisions().values()}


def notes(project):
    return [(found["code"], found["severity"], found["message"]) for found in project.export()["diagnostics"]]


@pytest.mark.parametrize(
    "path",
    [
        "doc/adr/0001-cache.md",
        "docs/decisions/backend/0001-cache.md",
        "docs/architecture/decisions/001_Cache.md",
        "docs/architecture/adr-001-cache.md",
        "architecture-decision-record/20250501-cache.md",
        "ADR/0001-cache/README.md",
        "openspec/adrs/cache.md",
        "docs/adr/0012-template-engine.md",
    ],
)
def test_a_repository_with_only_records_needs_no_settings(tmp_path, path):
    project = Scratch(tmp_path / "records")
    project.write(path, record("Cache"))
    assert paths(project) == [path]


def test_other_tools_settings_and_our_own(project):
    for folder in ("one", "two", "three", "docs/adr"):
        project.write(f"{folder}/0001-cache.md", "# Cache\n\nOnly its place shows that this is a record.\n")
    project.write(".adr-dir", "one\r\n")
    project.write(".log4brains.yml", "project:\n  packages:\n    - adrFolder: ./two\n    - adrFolder: ../outside\n")
    Scratch(project.root.parent).write("outside/0001-cache.md", record("Cache"))
    assert paths(project) == ["docs/adr/0001-cache.md", "one/0001-cache.md", "two/0001-cache.md"]
    project.write("whydocs.toml", 'adr-folders = ["three/"]\n')
    assert paths(project) == ["three/0001-cache.md"]
    project.write("whydocs.toml", "adr-folders = []\n")
    assert paths(project) == []
    project.write("whydocs.toml", 'adr-folders = ["four"]\n')
    assert "four: 'adr-folders' names this" in project.run("lint", code=2).stderr


def test_templates_indexes_and_second_ways_are_no_records(project):
    names = ["README.md", "Index.md", "template.md", "0000-adr-template.md", "adr-short-template.md", "backlog.md"]
    for name in (*names, "templates/0001-a.md", ".0001-a.md", "0001-a.png", "0001-a.md"):
        project.write(f"docs/adr/{name}", record("A"))
    (project.root / "adr").symlink_to("docs/adr")
    assert paths(project) == ["docs/adr/0001-a.md"]


def test_records_and_our_pages_share_a_folder(project):
    text = record("7. In memory")
    project.write("docs/decisions/0007-memory.md", text)
    project.write("openspec/specs/001-auth/spec.md", "# auth\n")
    project.log("a", phase("Plan", "2026-01-05", "**On disk** `architectural: 001-auth` `supersedes: ADR-7` — why"))
    project.run("decisions", "--strict")
    project.run("decisions", "--strict", "--check")
    assert paths(project) == ["docs/decisions/0007-memory.md"]
    assert project.read("docs/decisions/0007-memory.md") == text
    assert "| Superseded by [On disk](001-auth.md#a--plan-d1) | 2025-05-01 |" in project.read(
        "docs/decisions/README.md"
    )


def test_a_record_in_a_change_keeps_its_reference_and_gives_way_to_its_copy(project):
    project.write("openspec/changes/add-cache/adrs/001-memory.md", record("In memory", "Proposed"))
    project.write("openspec/changes/add-cache/adr.md", "# ADRs\n\n- Adds 001.\n")
    assert list(project.decisions()) == ["add-cache/adrs/001-memory#adr/D1"]
    project.archive("add-cache", "2026-01-09")
    assert list(project.decisions()) == ["add-cache/adrs/001-memory#adr/D1"]
    project.write("openspec/adrs/004-kept-in-memory.md", record("ADR-004: In memory"))
    assert paths(project) == ["openspec/adrs/004-kept-in-memory.md"]


def test_excluding_a_change_hides_its_records(project):
    project.write("openspec/changes/quiet/adr.md", record("Buy the quokka"))
    assert len(paths(project)) == 1
    project.write("whydocs.toml", 'exclude = ["quiet"]\n')
    project.run("decisions")
    assert "quokka" not in project.run("export").stdout + project.read("docs/decisions/README.md")


@pytest.mark.parametrize(
    ("old_status", "new_status", "kind"),
    [
        ("Superseded by [New](0002-new.md)", "Accepted", "supersedes"),
        ("Superseded by [New](https://example.com/x/blob/main/docs/adr/0002-new.md)", "Accepted", "supersedes"),
        ("Superseded by [ADR-2](0002-new-and-renamed.md)", "Accepted", "supersedes"),
        ("Accepted", "Accepted\n\nSupersedes [Old](/docs/adr/0001-old.md#decision)", "supersedes"),
        ("Accepted", "Accepted\n\nSupersedes ADR-1", "supersedes"),
        ("Superseded by ADR-2", "Accepted\n\nSupersedes ADR-1 for reads and writes", "supersedes"),
        ("Partly superseded", "Accepted\n\nSupersedes ADR-1", "amends"),
        ("Accepted\n\nAmended by ADR-2", "Accepted\n\nSupersedes ADR-1", "amends"),
    ],
)
def test_a_link_from_either_side_counts_once(project, old_status, new_status, kind):
    project.write("docs/adr/0001-old.md", record("Old", old_status))
    project.write("docs/adr/0002-new.md", record("New", new_status))
    new, old = by_title(project)["New"], by_title(project)["Old"]
    assert (new[kind], new["supersedes"] + new["amends"]) == ([old["ref"]], [old["ref"]])
    assert (old["standing"], notes(project)) == ({"supersedes": "superseded", "amends": "amended"}[kind], [])


def test_a_repeated_number_needs_a_title(project):
    project.write("docs/adr/006-flags.md", record("Configure by flags"))
    project.write("docs/adr/006-tmux.md", record("Run inside tmux"))
    project.write("docs/adr/007-file.md", record("File", "Accepted\n\nSupersedes ADR-6"))
    message = "no link is made: 'ADR-6' could be docs/adr/006-tmux.md or docs/adr/006-flags.md"
    assert notes(project) == [("unknown-record-link", "note", message)]
    project.write("docs/adr/007-file.md", record("File", "Accepted\n\nSupersedes ADR-6 (configure by flags)"))
    assert by_title(project)["File"]["supersedes"] == ["docs/adr/006-flags#adr/D1"]


def test_another_repositorys_record_is_not_taken_for_ours(project):
    project.write("docs/adr/0001-old.md", record("Old", "Superseded by [ADR-2](https://example.com/0002-theirs.md)"))
    project.write("docs/adr/0002-ours.md", record("Ours"))
    old = by_title(project)["Old"]
    assert (old["standing"], old["superseded_by"], project.codes()) == ("superseded", [], ["unknown-record-link"])


@pytest.mark.parametrize("words", ["Supersedes a#plan/D1", "`supersedes: a#plan/D1`"])
def test_a_record_supersedes_a_logs_decision(project, words):
    project.log("a", phase("Plan", "2025-01-05", "**In memory** `architectural: caching` — why"))
    project.write("docs/adr/0001-disk.md", record("On disk", f"Accepted\n\n{words}"))
    assert by_title(project)["In memory"]["superseded_by"] == ["docs/adr/0001-disk#adr/D1"]
    project.run("decisions", "--strict")
    assert "### On disk" in project.read("docs/decisions/caching.md")


def test_a_fault_in_a_record_counts_as_in_any_file(project):
    project.write("docs/adr/0001-latin.md", record("Café").encode("latin-1"))
    project.write("docs/adr/0002-odd.md", "---\ntitle: a: b\n---\n" + record("Odd", "Simmering\n\nSupersedes ADR-9"))
    said = project.run("lint", code=1).stdout
    for finding in ("error unreadable-file", "warning broken-front-matter", "note unknown-record-link"):
        assert finding in said
