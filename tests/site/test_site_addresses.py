import pytest
from built import faults, page

from scratch import phase


@pytest.mark.parametrize(
    ("name", "address"),
    [("fix:cache", "sessions/fix%3Acache/"), ("a:..", "sessions/a%3A../"), (":a", "sessions/%3Aa/")],
)
def test_a_colon_in_a_change_s_name_stays_in_its_address(project, name, address):
    project.log(name, phase("Plan", "2026-01-05", "**Inside** `architectural: caching` — b"))
    project.run("site")
    assert project.decisions()[f"{name}#plan/D1"]["url"] == f"{address}#plan-d1"
    assert "plan-d1" in page(project, f"sessions/{name}").ids
    assert faults(project.root / "_site") == []


def test_only_a_project_s_prefix_becomes_a_folder(project):
    project.write("whydocs.toml", '[projects]\napi = "api"\n')
    log = phase("Plan", "2026-01-05", "**Inside** — b")
    project.write("api/openspec/changes/fix:cache/session-log.md", log)
    project.run("site")
    decision = project.decisions()["api:fix:cache#plan/D1"]
    assert decision["url"] == "sessions/api/fix%3Acache/#plan-d1"
    assert "plan-d1" in page(project, "sessions/api/fix:cache").ids
    assert faults(project.root / "_site") == []


def test_a_capability_may_be_named_like_a_file_of_the_list(project):
    names = ("filters.js", "page_2", "index.html")
    for name in names:
        project.write(f"openspec/specs/{name}/spec.md", f"## Purpose\nAll about {name}\n")
    many = (f"**Number {number}** — b" for number in range(201))
    project.log("many", phase("Plan", "2026-01-05", *many))
    project.run("site")
    for name in names:
        assert f"All about {name}" in page(project, f"decisions/{name}_").text
    assert "Number 200" in page(project, "decisions/page_2").text
