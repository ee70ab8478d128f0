import json
import shutil

import pytest

from scratch import Scratch, phase

MEMORY = phase("Plan", "2026-01-05", "**Keep the cache in memory** — one process")
OLD, NEW = "add-cache#plan/D1", "use-disk#plan/D1"


def disk(tag=""):
    return phase("Plan", "2026-02-01", f"**Keep the cache on disk** {tag} — restarts lose too much")


def record(title, status="Accepted"):
    return f"# {title}\n\nDate: 2026-01-05\n\n## Status\n\n{status}\n\n## Decision\n\nWe will {title.lower()}.\n"


def changes(project, revision="HEAD"):
    """Each list in the JSON that is not empty, with its references."""
    data = json.loads(project.run("diff", revision, "--json", "--strict").stdout)
    lists = {name: entries for name, entries in data.items() if entries and isinstance(entries, list)}
    return {name: [entry if isinstance(entry, str) else entry["ref"] for entry in lists[name]] for name in lists}


def committed(folder):
    folder.init_git()
    folder.commit("Start")
    return folder


@pytest.fixture
def cached(repository):
    repository.log("add-cache", MEMORY)
    repository.commit("Cache")
    return repository


def test_a_suspect_is_raised_until_it_is_settled(cached):
    cached.log("use-disk", disk())
    report = cached.run("diff", "HEAD", "--strict").stdout
    assert f"- `{NEW}` Keep the cache on disk\n  - may reverse `{OLD}` Keep the cache in memory (Recorded)" in report
    cached.run("mark", OLD, "--not-reversed-by", NEW)
    assert changes(cached) == {"added": [NEW], "marks_added": [OLD]}


def test_a_plan_changes_nothing_until_work_begins(cached):
    cached.log("use-disk", disk(f"`amends: {OLD}`"))
    cached.write("openspec/changes/use-disk/tasks.md", "- [ ] Move it\n")
    assert changes(cached) == {"added": [NEW], "changes_proposed": [OLD]}
    assert "on disk · **Proposed**." in cached.run("diff", "HEAD").stdout
    cached.commit("Plan")
    cached.write("openspec/changes/use-disk/tasks.md", "- [x] Move it\n")
    assert changes(cached) == {"amended": [OLD], "standing_changed": [NEW]}
    assert "from Proposed to **Recorded**" in cached.run("diff", "HEAD").stdout


def test_marks_that_come_and_go(cached):
    cached.run("mark", OLD, "--retired", "--why", "No <b>cache</b> is left, @team.", "--by", "A model")
    report = cached.run("diff", "HEAD").stdout
    assert (
        f"### Marks recorded (1)\n\n- `{OLD}` retired (A model, " in report and "from Recorded to **Retired**" in report
    )
    assert "<b>" not in report and "@team" not in report
    cached.commit("Retire")
    assert changes(cached) == {}
    shutil.rmtree(cached.root / ".whydocs")
    assert changes(cached) == {"standing_changed": [OLD], "marks_removed": [OLD]}


def test_an_audit_is_one_line(cached):
    (packet,) = json.loads(cached.run("audit", "--json").stdout)["packets"]
    cached.run("audit", "--answer", packet["id"], stdin="[]")
    assert cached.run("diff", "HEAD").stdout == "## Decisions since `HEAD`\n\nAn audit checked 1 decision.\n"


def test_superseded_twins_are_listed_once(cached):
    cached.write("openspec/changes/add-cache/design.md", "## Decisions\n### Keep the cache in memory\nOne process.\n")
    cached.commit("Design")
    cached.log("use-disk", disk("`supersedes: add-cache#design/D1`"))
    assert changes(cached) == {"added": [NEW], "superseded": [OLD]}


def test_a_repository_with_only_records(tmp_path):
    project = Scratch(tmp_path / "records")
    project.write("doc/adr/0001-files.md", record("Use files"))
    committed(project)
    assert changes(project) == {}
    project.write("doc/adr/0001-files.md", record("Use files", "Superseded by [2](0002-tables.md)"))
    project.write("doc/adr/0002-tables.md", record("Keep tables"))
    assert changes(project) == {"added": ["doc/adr/0002-tables#adr/D1"], "superseded": ["doc/adr/0001-files#adr/D1"]}
    project.commit("Tables")
    (project.root / "doc").rename(project.root / "docs")
    assert list(changes(project)) == ["renumbered"]
    assert not (project.root / "openspec").exists()


@pytest.mark.parametrize("settings", ["", '[projects]\napi = "apps/api"\nweb = "apps/web"\n'])
def test_a_monorepo_from_its_top_and_from_inside(tmp_path, settings):
    top = Scratch(tmp_path / "mono")
    api, web = Scratch(top.root / "apps/api"), Scratch(top.root / "apps/web")
    top.write("whydocs.toml", settings)
    api.log("add-cache", MEMORY)
    committed(top)
    web.log("use-disk", disk(f"`supersedes: api:{OLD}`"))
    assert changes(top) == {"added": [f"web:{NEW}"], "superseded": [f"api:{OLD}"]}
    assert changes(api) == {"superseded": [OLD]}
    top.commit("Disk")
    assert changes(top) == changes(api) == changes(web) == {}
    api.log("add-cache", phase("Plan", "2026-01-04", "**Log as JSON** — parsers"), MEMORY)
    assert "write `supersedes: api:add-cache#plan-2/D1`" in web.run("diff", "HEAD", "--strict", code=1).stderr


def test_a_project_that_was_removed(tmp_path):
    top = Scratch(tmp_path / "mono")
    Scratch(top.root / "api").log("add-cache", MEMORY)
    Scratch(top.root / "web").log("use-disk", disk())
    committed(top)
    shutil.rmtree(top.root / "web")
    assert changes(top) == {"removed": [f"web:{NEW}"]}


def test_another_checkout_is_compared_if_it_has_the_revision(tmp_path):
    hub, api = Scratch(tmp_path / "hub"), Scratch(tmp_path / "api")
    hub.write("whydocs.toml", '[projects]\napi = "../api"\n')
    api.log("add-cache", MEMORY)
    committed(hub), committed(api)
    api.log("add-cache", MEMORY, phase("Review", "2026-01-06", "**Log as JSON** — parsers"))
    assert changes(hub) == {"added": ["api:add-cache#review/D1"]}
    assert changes(hub, hub.git("rev-parse", "HEAD")) == {"not_compared": ["../api"]}


def test_a_store(tmp_path, home):
    project, store = Scratch(tmp_path / "app"), Scratch(tmp_path / "plans")
    project.write("openspec/config.yaml", "store: plans\n")
    store.write(".openspec-store/store.yaml", "id: plans\n")
    store.log("add-cache", MEMORY)
    registry = {"stores": {"plans": {"backend": {"local_path": str(store.root)}}}}
    Scratch(home).write(".local/share/openspec/stores/registry.yaml", json.dumps(registry))
    committed(project), committed(store)
    assert changes(project) == {}
    store.log("use-disk", disk(f"`supersedes: {OLD}`"))
    assert changes(project) == {"added": [NEW], "superseded": [OLD]}
