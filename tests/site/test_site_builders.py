"""The plugin in a team's own site, and the exported docs tree."""

import json
import sys
from urllib.parse import urlsplit

import pytest
from built import HOSTILE, NEW, OLD, Page, assert_inert, faults, mkdocs_build, page

from scratch import Scratch, phase
from whydocs.load import load_catalog
from whydocs.project.settings import open_project
from whydocs.publish.export import export_json

CONFIG = """site_name: Ours
theme: {{name: {theme}}}
plugins: [search, {plugin}]
validation: {{anchors: warn, omitted_files: warn, unrecognized_links: warn}}
markdown_extensions: [attr_list, md_in_html, pymdownx.snippets]
"""


def zensical_build(project, *options):
    project.call(sys.executable, "-m", "zensical", "build", *options)


BUILDERS = {"mkdocs": mkdocs_build, "zensical": zensical_build}


@pytest.fixture
def team(project):
    project.write("private.txt", "PRIVATE-CONTENT")
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.log("use-disk", phase("Plan", "2026-02-01", NEW))
    project.log("hostile", HOSTILE)
    return project


def configure(project, more="", theme="material", plugin="whydocs"):
    project.write("mkdocs.yml", CONFIG.format(theme=theme, plugin=plugin) + more)


@pytest.mark.parametrize("more", ["", "use_directory_urls: false\n"])
@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_the_plugin_joins_a_site_that_has_generated_pages(team, theme, more):
    team.run("decisions")
    team.write("docs/index.md", "# Manual\n[why](decisions/caching.md#add-cache--plan-d1) [all](decisions/README.md)\n")
    team.write("docs/decisions/0001-postgres.md", "# Use Postgres\n[it](../sessions/use-disk/index.md#plan-d1)\n")
    configure(team, more, theme)
    mkdocs_build(team, "--strict")
    site = team.root / "site"
    assert [fault for fault in faults(site) if fault[1] != "repeated anchor"] == []
    assert_inert(site)
    home = page(team, "", "site")
    assert "Manual" in home.text and any(link.startswith("sessions/") for link in home.links)
    assert "Latest reversals" in page(team, "whydocs", "site").text
    found = [entry["location"] for entry in json.loads(team.read("site/search/search_index.json"))["docs"]]
    assert f"sessions/use-disk/{'index.html' if more else ''}#plan-d1" in found


def test_hand_written_pages_keep_their_addresses(team):
    for name in ("index", "decisions/README", "decisions/caching", "sessions"):
        team.write(f"docs/{name}.md", f"# Our {name}\n")
    nav = "nav: [index.md, decisions/README.md, decisions/caching.md, sessions.md, {Unsettled: questions/index.md}]\n"
    configure(team, nav)
    mkdocs_build(team, "--strict")
    assert faults(team.root / "site") == []
    assert "Our decisions/caching" in page(team, "decisions/caching", "site").text
    assert "Cache in memory" in page(team, "whydocs/decisions/caching", "site").text
    assert page(team, "", "site").links.count("questions/") == 1
    assert "Unsettled" in page(team, "", "site").text


def test_an_anchor_that_does_not_exist_is_still_reported(team):
    team.write("docs/index.md", "[it](sessions/use-disk/index.md#plan-d9)\n")
    configure(team)
    assert "does not contain an anchor '#plan-d9'" in mkdocs_build(team, "--strict", code=1).stderr


def test_bad_tags_fail_the_build_if_that_is_strict(team):
    team.write("docs/index.md", "# Manual\n")
    team.log("bad", phase("Plan", "2026-02-01", "**A** `architectural: nope` — b"))
    configure(team, plugin="{whydocs: {strict: false}}")
    assert "1 warning; see 'whydocs lint'" in mkdocs_build(team, "--strict").stderr
    configure(team)
    assert "bad/session-log.md:6: warning unknown-capability" in mkdocs_build(team, "--strict", code=1).stderr


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_page_has_the_same_names_with_and_without_committed_pages(team, is_committed):
    if is_committed:
        team.run("decisions")
    names = ["decisions/index.md", "decisions/README.md", "decisions/caching/index.md", "decisions/caching.md"]
    team.write("docs/index.md", " ".join(f"[link]({name})" for name in names))
    configure(team, "nav: [index.md, {Why: decisions/index.md}, {Our cache: decisions/caching.md}]\n")
    mkdocs_build(team, "--strict")
    home = page(team, "", "site")
    assert [attributes["href"] for tag, attributes in home.tags if tag == "a" and list(attributes) == ["href"]] == [
        *("decisions/", "decisions/", "decisions/caching/", "decisions/caching/")
    ]
    assert "Why Our cache Decisions Decisions Overview Capabilities" in home.text


def test_the_team_s_search_shows_standings_and_finds_capabilities(team):
    team.write("openspec/specs/caching/spec.md", "# caching\n\n## Purpose\nKeeps wombats warm.\n")
    team.write("docs/index.md", "# Manual\n")
    configure(team)
    mkdocs_build(team, "--strict")
    entries = {entry["location"]: entry for entry in json.loads(team.read("site/search/search_index.json"))["docs"]}
    assert "Superseded" in entries["sessions/add-cache/#plan-d1"]["title"]
    assert "wombats" in entries["decisions/caching/"]["text"]
    assert "Cache in memory" not in entries["decisions/caching/"]["text"]


@pytest.mark.parametrize("more", ["", "use_directory_urls: false\n"])
def test_the_team_s_own_page_of_an_adr_gets_its_standing(team, more):
    team.write("docs/index.md", "# Manual\n")
    team.write(
        "docs/adr/0001-queue.md",
        "---\nstatus: accepted\n---\n# Use a queue\n\nDate: 2026-01-01\n\n## Decision\n\nWombats wait in line.\n",
    )
    team.run("mark", "ADR-1", "--retired", "--by", "x")
    configure(team, more)
    mkdocs_build(team, "--strict")
    address = "adr/0001-queue.html" if more else "adr/0001-queue/"
    own = Page(team.root / "site" / (address if more else f"{address}index.html"))
    assert any("sessions/docs/adr/0001-queue/" in link for link in own.links)
    assert faults(team.root / "site") == []
    entries = json.loads(team.read("site/search/search_index.json"))["docs"]
    assert [entry["title"] for entry in entries if entry["location"] == address] == ["Use a queue (Retired)"]


def test_the_copies_for_agents_are_published_as_they_are(team):
    team.write("docs/index.md", "# Manual\n")
    configure(team)
    mkdocs_build(team, "--strict")
    assert "Cache on disk" in team.read("site/llms/storage.md")


@pytest.mark.parametrize("way", ["site", "plugin", "mkdocs", "zensical"])
def test_a_change_may_be_named_like_an_index(project, way):
    for name in ("index.html", "index.md", "agents.md", "index"):
        project.log(name, phase("Plan", "2026-01-05", f"**Inside {name}** — b"))
    if way == "site":
        project.run("site", "--out", "site")
    elif way == "plugin":
        project.write("docs/index.md", "# Manual\n")
        configure(project)
        mkdocs_build(project, "--strict")
    else:
        project.run("site", "--export", "tree")
        project = Scratch(project.root / "tree")
        # Not strict: Zensical warns of any link with ".md/" in it, though the page is there.
        BUILDERS[way](project)
    assert faults(project.root / "site") == []
    decisions = json.loads(project.read("site/decisions.json"))["decisions"]
    assert len(decisions) == 4
    for decision in decisions:
        assert decision["title"] in page(project, decision["url"].partition("#")[0], "site").text


def test_the_site_s_json_is_the_export(team):
    team.log("signs", phase("Plan", "2026-01-05", "**Größe 😀 \u2028 \x7f** — a\tb \\ /"))
    team.run("site")
    project = open_project(team.root)
    assert (team.root / "_site/decisions.json").read_bytes() == export_json(load_catalog(project), {}).encode()


def test_an_offline_build_links_to_no_folder(team):
    team.run("site", "--offline")
    assert faults(team.root / "_site") == []
    for file in (team.root / "_site").rglob("*.html"):
        assert [link for link in Page(file).links if urlsplit(link).path.endswith("/")] == [], file


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_the_exported_tree_builds_without_the_plugin(team, builder):
    team.run("site", "--export", "tree")
    tree = Scratch(team.root / "tree")
    tree.write("private.txt", "PRIVATE-CONTENT")
    tree.write("mkdocs.yml", tree.read("mkdocs.yml") + "markdown_extensions: [attr_list, pymdownx.snippets]\n")
    BUILDERS[builder](tree, "--strict")
    assert faults(tree.root / "site") == []
    assert_inert(tree.root / "site")
    assert "Cache on disk" in page(tree, "sessions/add-cache", "site").text
    assert "{{ 7 * 191 }}" in page(tree, "sessions/hostile", "site").text
    assert json.loads(tree.read("site/decisions.json"))["schema"] == 1
    assert "[storage](./llms/storage.txt)" in tree.read("site/llms.txt")
    assert "[Cache on disk](../sessions/use-disk/#plan-d1)" in tree.read("site/llms/storage.txt")


def test_the_site_is_built_by_mkdocs_material(team):
    team.run("site")
    (generator,) = [found for _, found in page(team).tags if found.get("name") == "generator"]
    assert "mkdocs-material" in generator["content"]
