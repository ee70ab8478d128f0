"""Monorepos, and projects listed by path."""

import json

import pytest

from scratch import Scratch, phase
from whydocs.sources import cached_reader

API, WEB = "api:add-cache#plan/D1", "web:add-cache#plan/D1"


def add_project(top, folder, tags=""):
    member = Scratch(top.root / folder)
    member.write("openspec/specs/caching/spec.md", "# caching\n")
    member.log(
        "add-cache", phase("Plan", "2026-01-05", f"**Cache in {folder}** `architectural: caching` {tags} — near")
    )
    return member


@pytest.fixture
def top(tmp_path):
    top = Scratch(tmp_path / "top")
    top.api = add_project(top, "services/api")
    top.web = add_project(top, "web", f"`supersedes: {API}`")
    top.init_git()
    return top


@pytest.mark.parametrize("has_git", [True, False])
def test_projects_below_the_top_are_found(tmp_path, has_git):
    top = Scratch(tmp_path / "top")
    for folder in ("api", "apps/shop", "libs/shop", "tests/sample", "api/fixtures/x", "node_modules/y", ".cache/z"):
        add_project(top, folder)
    top.write("bare/openspec/AGENTS.md", "")
    if has_git:
        top.init_git()
        add_project(top, "build/copy")
        top.write(".gitignore", "build/\n")
    assert {found["project"] for found in top.decisions().values()} == {"api", "apps-shop", "libs-shop"}


def test_links_cross_projects_both_ways(top):
    found = top.decisions()
    assert (found[API]["superseded_by"], found[WEB]["supersedes"]) == ([WEB], [API])
    assert found[API]["capabilities"] == ["api:caching"]
    assert found[API]["url"] == "sessions/api/add-cache/#plan-d1"
    assert found[API]["path"] == "services/api/openspec/changes/add-cache/session-log.md"
    assert Scratch(top.root / "services").decisions() == found


def test_inside_a_project_references_have_no_prefix_and_siblings_count(top):
    top.web.log("broken", phase("Plan", "2026-01-05", "**A** `architectural: nothing` — b"))
    (found,) = top.api.decisions().values()
    assert (found["ref"], found["project"], found["url"]) == ("add-cache#plan/D1", None, "sessions/add-cache/#plan-d1")
    assert (found["standing"], found["superseded_by"], top.api.codes()) == ("superseded", [WEB], [])


@pytest.mark.parametrize("written", ["add-queue#D1", "add-cache#review/D1"])
def test_a_tag_without_its_prefix_is_told_the_prefix(top, written):
    top.api.log("add-queue", phase("Plan", "2026-01-05", "**A** — b"))
    top.api.log("add-cache", phase("Plan", "2026-01-05", "**A** — b"), phase("Review", "2026-01-06", "**B** — c"))
    top.web.log("add-quota", phase("Plan", "2026-02-05", f"**C** `supersedes: {written}` — d"))
    for place in (top, top.web):
        (found,) = place.export()["diagnostics"]
        assert found["message"] == f"'{written}' is not in this project; did you mean 'api:{written}'?"


def test_a_broken_sibling_stops_only_the_top(top):
    top.api.write("whydocs.toml", "nonsense = 1")
    assert "api/whydocs.toml:1" in top.run("export", code=2).stderr
    assert top.web.codes() == []
    top.api.write("whydocs.toml", "")
    top.web.write("whydocs.toml", "nonsense = 1")
    (found,) = top.api.decisions().values()
    assert (found["standing"], found["superseded_by"]) == ("superseded", [])


def test_a_siblings_unreadable_file_may_hide_a_successor(top):
    top.web.write("openspec/changes/add-cache/session-log.md", b"\xe9")
    finding = "web/openspec/changes/add-cache/session-log.md:1: warning unread-sibling"
    assert finding in top.api.run("lint", "--strict", code=1).stdout
    assert finding in top.api.run("export", code=1).stderr
    top.api.run("lint")


def test_a_second_folder_of_one_name_does_not_drop_links_in_silence(top):
    add_project(top, "legacy/api")
    assert "write 'legacy-api:' or 'services-api:'" in top.run("decisions", "--strict", code=1).stderr


def test_a_reference_to_an_absent_project_is_a_note_only_if_the_settings_name_it(project):
    project.log("a", phase("Plan", "2026-01-05", f"**A** `supersedes: {API}` — b"))
    assert "other-projects" in project.run("lint", "--strict", code=1).stdout
    project.write("whydocs.toml", 'other-projects = ["api"]\n')
    assert "note absent-project" in project.run("lint", "--strict").stdout
    project.run("log", "a", "--phase", "Fix", "--decision", "B", "c", "--amends", API)


def test_a_mistyped_project_fails_strict_mode(top):
    top.web.log("b", phase("Plan", "2026-02-05", "**A** `supersedes: apii:add-cache#plan/D1` — b"))
    for place in (top, top.web):
        assert "did you mean 'api'?" in place.run("lint", "--strict", code=1).stdout


def test_each_project_keeps_its_own_settings(top):
    for member in (top.api, top.web):
        member.log("old", phase("Plan", "2026-01-05", "**A** `architectural: cache` — b"))
    top.api.write("whydocs.toml", '[aliases]\ncache = "caching"\n')
    top.web.write("whydocs.toml", 'exclude = ["add-cache"]\n[severity]\nunknown-capability = "note"\n')
    found = top.decisions()
    assert set(found) == {API, "api:old#plan/D1", "web:old#plan/D1"}
    assert (found["api:old#plan/D1"]["capabilities"], found["web:old#plan/D1"]["capabilities"]) == (["api:caching"], [])
    assert [finding["severity"] for finding in top.export()["diagnostics"]] == ["note"]
    inside = top.api.decisions()["add-cache#plan/D1"]
    assert (inside["standing"], inside["superseded_by"]) == ("superseded", [])


def test_a_tag_without_a_prefix_stays_in_its_project(top):
    top.api.log("only-here", phase("Plan", "2026-01-05", "**A** — b"))
    top.web.log("next", phase("Plan", "2026-01-05", "**A** `supersedes: only-here#D1` `amends: add-cache#D1` — b"))
    assert top.codes() == ["unknown-reference"]
    assert top.decisions()["web:next#plan/D1"]["amends"] == [WEB]


def test_a_mark_is_kept_in_its_decisions_project(top):
    assert API in top.run("mark", "add-cache#D1", "--retired", code=1).stderr
    top.run("mark", WEB, "--retired")
    top.run("mark", WEB, "--capability", "caching")
    assert not (top.root / ".whydocs").exists()
    assert top.decisions()[WEB]["standing"] == top.web.decisions()["add-cache#plan/D1"]["standing"] == "retired"
    assert top.codes() == top.web.codes() == []


def test_listed_projects_and_a_mark_on_another_repository(project, tmp_path):
    other = add_project(Scratch(tmp_path), "other")
    project.log("own", phase("Plan", "2026-02-05", "**A** — b"))
    project.write("whydocs.toml", '[projects]\nshop = "../other"\n')
    assert list(project.decisions()) == ["shop:add-cache#plan/D1"]
    project.run("mark", "add-cache#D1", "--capability", "caching")
    project.write("whydocs.toml", '[projects]\nshop = "../other"\nhub = "."\n')
    project.run("mark", "shop:add-cache#D1", "--superseded-by", "hub:own#D1")
    assert project.decisions()["shop:add-cache#plan/D1"]["superseded_by"] == ["hub:own#plan/D1"]
    assert project.codes() == [] and not (other.root / ".whydocs").exists()


@pytest.mark.parametrize(
    ("table", "code", "message"),
    [
        ('shop = "../shop"', 1, ":2: the project 'shop' is not there: ../shop is missing"),
        ('shop = "openspec/specs"', 1, "holds no openspec/ folder and no ADRs"),
        ('"a:b" = "."', 2, "is not a project's name"),
        ('a = "."\nb = "openspec"', 2, ":3: the projects 'a' and 'b' are one folder"),
        ('site-name = "Shop"', 2, "is a setting; move it above"),
    ],
)
def test_a_bad_list_of_projects(project, table, code, message):
    project.write("whydocs.toml", f"[projects]\n{table}\n")
    assert message in project.run("export", code=code).stderr


def test_a_repeated_root_is_refused(top):
    assert "[projects]" in top.run("--root", "web", "--root", "services/api", "export", code=2).stderr
    assert json.loads(top.run("--root", "web", "export").stdout)["decisions"][0]["supersedes"] == [API]


def test_an_edit_parses_one_file_again(top, monkeypatch):
    top.export()
    parsed = []
    read = cached_reader.read_document
    monkeypatch.setattr(cached_reader, "read_document", lambda *job: parsed.append(job[0].file.path) or read(*job))
    top.web.log("add-cache", phase("Plan", "2026-01-05", "**Edited** — b"))
    assert top.decisions()[WEB]["title"] == "Edited"
    assert parsed == ["openspec/changes/add-cache/session-log.md"]


def test_records_at_the_top_are_a_project(top):
    top.write("docs/adr/0001-one-repository.md", "# 1. One repository\n\nStatus: Accepted\n\n## Decision\n\nOne.\n")
    top.web.write("docs/adr/0001-tabs.md", "# 1. Tabs\n\n## Status\n\nAccepted\n")
    assert {"top:docs/adr/0001-one-repository#adr/D1", "web:docs/adr/0001-tabs#adr/D1", WEB} <= set(top.decisions())
    assert top.run("lint", "--strict").stdout == ""
