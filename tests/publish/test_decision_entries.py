"""What the committed pages say of each decision, and on which pages."""

import re
import shutil

import pytest

from scratch import Scratch, phase
from whydocs.publish.decisions import entries as decision_entries
from whydocs.publish.decisions.pages import DecisionPages

OLD, NEW = "a#plan/D1", "b#plan/D1"


@pytest.fixture
def two(project):
    project.log("a", phase("Plan", "2026-01-05", "**In memory** `architectural: caching` — one process"))
    project.log("b", phase("Plan", "2026-02-01", "**On disk** — restarts"))
    return project


def page(project, name="caching"):
    project.run("decisions", "--strict")
    return project.read(f"docs/decisions/{name}.md")


def outline(text):
    return re.findall(r"(?m)^#{2,3} (.*)", text)


def test_a_successor_without_a_tag_is_listed_with_what_it_replaces(two):
    two.log("c", phase("Plan", "2026-03-01", f"**In Redis** `supersedes: {NEW}` — shared"))
    assert outline(page(two)) == ["What holds", "Decisions", "In memory"]
    two.run("mark", OLD, "--superseded-by", NEW, "--by", "codex", "--why", "See <b>the</b> [notes](javascript:x)")
    text = page(two)
    assert outline(text) == ["What holds", "Decisions", "In Redis", "History", "On disk", "In memory"]
    assert "> **Holds now:** [In Redis](#c--plan-d1) (`c#plan/D1`)" in text
    assert re.search(r"\*\*Marked\*\* as superseded by `b#plan/D1`, by codex on [\d-]{10}: See &lt;b>the", text)
    assert "](javascript" not in text.replace("\\]", "")


def test_a_plan_is_apart_and_its_tasks_do_not_show(two):
    two.log("b", phase("Plan", "2026-02-01", f"**On disk** `supersedes: {OLD}` — restarts"))
    two.write("openspec/changes/b/tasks.md", "- [ ] one\n- [ ] two\n")
    text = page(two)
    assert outline(text) == ["What holds", "Decisions", "In memory", "Proposed", "On disk"]
    assert "**Would supersede** [In memory]" in text and "**Proposed change:** [On disk]" in text
    two.write("openspec/changes/b/tasks.md", "- [x] one\n- [ ] two\n")
    begun = page(two)
    two.write("openspec/changes/b/tasks.md", "- [x] one\n- [x] two\n")
    assert "**Supersedes** [In memory]" in begun and page(two) == begun


def test_an_abandoned_change_says_who_gave_it_up(two):
    two.run("mark", "a", "--abandoned", "--by", "codex", "--why", "Too slow")
    text = page(two)
    assert "No decision on this page holds today." in text and "**Rejected** · " in text
    assert re.search(r"as part of an abandoned change, by codex on [\d-]+: Too slow", text)


def test_a_doubt_and_the_last_check(two):
    two.log("add-cache", phase("Plan", "2026-01-06", "**Evict by age** `architectural: caching` — cheap"))
    two.log("b", phase("Plan", "2026-02-01", "**Evict by size** — this replaces add-cache#plan/D1"))
    two.write(".whydocs/marks/1.toml", f'version = 1\nby = "x"\ndate = 2026-03-04\n[checked]\n"{OLD}" = "In memory"\n')
    text = page(two)
    assert "| [Evict by age](#add-cache--plan-d1) | Recorded, in doubt |" in text
    assert "> **In doubt:** [Evict by size](../../openspec/changes/b/session-log.md?plain=1#L6)" in text
    assert text.count("Last checked against later decisions on 2026-03-04.") == text.count("Never checked") == 1


def test_twins_are_one_entry_with_both_anchors_and_both_tags(two):
    design = "## Decisions\n### D1: In memory `architectural: storage`\nFast.\n\n**Alternatives**:\n- Redis: a server\n"
    two.write("openspec/changes/a/design.md", design)
    for name in ("caching", "storage"):
        text = page(two, name)
        assert outline(text).count("In memory") == 1
        assert '<a id="a--plan-d1"></a><a id="a--design-d1"></a>' in text
        assert "**Rejected alternatives**\n\n- Redis — a server\n" in text


def test_a_phases_alternatives_come_once_and_stay_text(project):
    decisions = phase("Plan", "2026-01-05", *(f"**{title}** `architectural: caching` — why" for title in "AB"))
    project.log("a", f"{decisions}\n### Alternatives Considered\n- \\# Disk <img src=x>: rejected because slow\n")
    _, after_b = page(project).split("### B")
    assert "rejected in the same phase of work**\n\n- \\# Disk &lt;img src=x> — slow\n" in after_b
    assert page(project).count("Disk") == 1


def test_under_all_a_design_decision_goes_only_where_it_belongs(project):
    project.write("openspec/changes/a/design.md", "## Decisions\n### D1: Evict by age\n### D2: Blobs in buckets\n")
    project.write("openspec/changes/a/specs/caching/spec.md", "It SHALL evict.\n")
    project.write("openspec/changes/a/specs/storage/spec.md", "It SHALL keep blobs.\n")
    project.log("a", phase("Plan", "2026-01-05", "**Evict hourly at night** — quiet"))
    assert "0 capability pages" in project.run("decisions").stderr
    project.write("whydocs.toml", 'design-decisions = "all"\n')
    assert (outline(page(project))[2:], outline(page(project, "storage"))[2:]) == (
        ["Evict by age"],
        ["Blobs in buckets"],
    )
    assert "· capability inferred" in page(project)


def test_a_retired_capability(project):
    project.log("archive/2026-01-09-a", phase("Plan", "2026-01-05", "**By fax** `architectural: faxing` — asked for"))
    project.write("openspec/changes/archive/2026-02-09-b/specs/faxing/spec.md", "## REMOVED Requirements\n")
    assert "> **Retired capability.**" in page(project, "faxing")
    assert "- [faxing](faxing.md) (retired)" in page(project, "README")


@pytest.mark.parametrize(("name", "file"), [("README", "README_"), ("My [old] area", "My [old] area")])
def test_unusual_capability_names(project, name, file):
    project.write(f"openspec/specs/{name}/spec.md", "# x\n")
    project.log("a", phase("Plan", "2026-01-05", f"**A | B** `architectural: {name}` — why"))
    assert "| [A \\| B](#a--plan-d1) | Recorded |" in page(project, file)
    link = {"README": "[README](README_.md)"}.get(name, "[My \\[old\\] area](My%20%5Bold%5D%20area.md)")
    assert link in page(project, "README")


def test_a_changed_template_of_the_team_s_renews_the_page(two):
    two.write("whydocs.toml", 'templates = "own"\n')
    for text in ("first", "changed"):
        two.write("own/decisions/capability.md", f"<!-- Generated by `make decisions` -->\n{text}\n")
        two.run("decisions")
        assert page(two).endswith(f"{text}\n")


def test_a_page_that_a_formatter_laid_out_anew_is_left_alone(two):
    two.log("a", phase("Plan", "2026-01-05", "**In memory** `architectural: caching` — a < b\n   - one\n   - two"))
    text = page(two)
    formatted = text.replace("| --- |", "| ------ |").replace("&lt;", "\\<").replace("\n- ", "\n\n* ")
    formatted = formatted.replace("_No later decision is", "*No later\ndecision is").replace(
        "decisions._", "decisions.*"
    )
    two.write("docs/decisions/caching.md", formatted)
    two.run("decisions", "--check")
    assert page(two) == formatted != text
    for word, other in (("* one", "* won"), ("#L6", "#L7"), ("### In", "## In")):
        two.write("docs/decisions/caching.md", formatted.replace(word, other))
        two.run("decisions", "--check", code=1)
        assert page(two) == text


def test_only_changed_pages_are_rendered_and_the_result_is_a_cold_runs(two, monkeypatch, home):
    rendered = []
    render = DecisionPages._render
    monkeypatch.setattr(DecisionPages, "_render", lambda self, name: rendered.append(name) or render(self, name))

    def rendered_now():
        rendered.clear()
        two.run("decisions")
        names = sorted(name.removesuffix(".md") for name in rendered)
        shutil.rmtree(home / ".cache")
        two.run("decisions", "--check")
        return names

    two.log("c", phase("Plan", "2026-03-01", "**In buckets** `architectural: storage` — cheap"))
    assert rendered_now() == ["README", "caching", "storage"]
    assert rendered_now() == []
    two.log("c", phase("Plan", "2026-03-01", "**In buckets** `architectural: storage` — cheaper"))
    assert rendered_now() == ["storage"]
    two.run("mark", OLD, "--amended-by", "c#plan/D1")
    assert rendered_now() == ["caching", "storage"]
    two.log("c", phase("Plan", "2026-03-01", "**In *buckets*** `architectural: storage` — cheaper"))
    assert rendered_now() == ["caching", "storage"]
    two.archive("a", "2026-03-02")
    assert "caching" in rendered_now()
    two.write("docs/decisions/storage.md", two.read("docs/decisions/storage.md") + "\nA remark.\n")
    assert rendered_now() == ["storage"]
    two.write("whydocs.toml", 'exclude = ["c"]\n')
    assert rendered_now() == ["README", "caching"]


def test_an_unchanged_entry_is_reused_and_one_that_links_to_a_changed_one_is_not(two, monkeypatch):
    two.log("b", phase("Plan", "2026-02-01", f"**On disk** `amends: {OLD}` — restarts"))
    two.log("c", phase("Plan", "2026-03-01", "**By age** `architectural: caching` — cheap"))
    page(two)
    monkeypatch.setattr(decision_entries, "safe_blocks", lambda rationale, _origin: f"anew: {rationale}")
    two.log("b", phase("Plan", "2026-02-01", f"**On tape** `amends: {OLD}` — restarts"))
    text = page(two)
    assert re.findall(r"anew: (.*)", text) == ["restarts", "one process"]
    assert "On disk" not in text and "\ncheap\n" in text


def test_the_table_of_a_long_page_is_cut(project):
    project.log("a", phase("Plan", "2026-01-05", *(f"**T{n}** `architectural: caching` — why" for n in range(101))))
    text = page(project)
    assert (text.count("| Recorded |"), text.count("\n### "), text.count("These are the newest.")) == (100, 101, 1)


@pytest.fixture
def monorepo(tmp_path):
    top = Scratch(tmp_path / "top")
    for name, tags in (("api", ""), ("web", " `supersedes: api:a#plan/D1` `architectural: api:caching`")):
        member = Scratch(top.root / "apps" / name)
        member.write("openspec/specs/caching/spec.md", "# caching\n")
        member.log("a", phase("Plan", "2026-01-05", f"**In {name}** `architectural: caching`{tags} — see [x](x.md)"))
        member.write("docs/adr/0001-go.md", "# Go\n\nStatus: accepted\n")
    top.init_git()
    return top


def test_a_projects_pages_are_the_same_from_the_top_and_from_inside(monorepo, home):
    monorepo.run("mark", "api:a#plan/D1", "--amended-by", "api:ADR-1")
    assert monorepo.run("decisions", "--strict").stderr.splitlines() == [
        "apps/api/docs/decisions: 1 capability page, 2 files changed",
        "apps/web/docs/decisions: 1 capability page, 2 files changed",
    ]
    assert not (monorepo.root / "docs").exists()
    text = monorepo.read("apps/api/docs/decisions/caching.md")
    assert "[In web](../../../web/openspec/changes/a/session-log.md?plain=1#L6) (`web:a#plan/D1`)" in text
    assert '<a id="a--plan-d1">' in text and "api:" not in text
    for name in ("api", "web"):
        shutil.rmtree(home / ".cache")
        monorepo.run("--root", f"apps/{name}", "decisions", "--check")


def test_no_page_is_written_in_another_repository_or_links_into_one(monorepo):
    Scratch(monorepo.root / "apps/web").init_git()
    monorepo.write("whydocs.toml", '[projects]\napi = "apps/api"\nweb = "apps/web"\n')
    monorepo.run("decisions")
    assert not (monorepo.root / "apps/web/docs/decisions").exists()
    assert "> **Superseded by** In web (`web:a#plan/D1`)" in monorepo.read("apps/api/docs/decisions/caching.md")


def test_one_page_in_the_way_stops_every_project(monorepo):
    monorepo.write("apps/web/docs/decisions/caching.md", "# Ours\n")
    assert "is hand-written" in monorepo.run("decisions", code=1).stderr
    assert not (monorepo.root / "apps/api/docs/decisions/caching.md").exists()


def test_the_place_of_a_store_is_on_no_page(tmp_path, home):
    store, project = Scratch(tmp_path / "elsewhere"), Scratch(tmp_path / "project")
    store.write(".openspec-store/store.yaml", "id: plans\n")
    store.write("openspec/specs/caching/spec.md", "# caching\n")
    store.log("a", phase("Plan", "2026-01-05", "**In memory** `architectural: caching` — see [x](x.md)"))
    registry = f"stores:\n  plans:\n    backend:\n      local_path: {store.root}\n"
    Scratch(home).write(".local/share/openspec/stores/registry.yaml", registry)
    project.write("openspec/config.yaml", "store: plans\n")
    assert "`a#plan/D1` · session-log.md\n\nsee x\n" in page(project)


def test_a_marks_reason_is_plain_text(two):
    two.run("mark", OLD, "--retired", "--by", "A test", "--why", "Moved to __init__.py; see [RFC](https://a.example)")
    assert "Moved to \\_\\_init\\_\\_.py; see \\[RFC\\](https://a.example)" in page(two)
