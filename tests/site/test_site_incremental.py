"""A build that reuses what it kept equals a cold one, byte for byte."""

import os
import random
import shutil
import sys
from functools import cache
from unittest import mock

import pytest
from built import NEW, OLD, page

from scratch import phase
from whydocs.publish.search import files as search_files
from whydocs.publish.search import index as search_index
from whydocs.publish.site import changes as site_changes
from whydocs.publish.site.preview import Preview
from whydocs.store import Shelf, common_shelf
from whydocs.store.program import program_key
from whydocs.system.parallel import alongside
from whydocs.system.templates import COMPILED_TEMPLATES, shipped

WORDS = "cache disk queue retry token socket index schema wombat 缓存 café".split()  # noqa: SIM905
EPISODE = """---
schema: session/v1
kind: session
session_id: {name}
started_at: 2026-03-01T09:00:00Z
closed_at: 2026-03-01T10:00:00Z
outcome: closed
changed_files:
  - openspec/changes/{change}/tasks.md
---

# What Happened

{text}
"""


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def cold_build(project, scratch, *options):
    shutil.rmtree(scratch / "cold", ignore_errors=True)
    with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(scratch / "cold/cache"), HOME=str(scratch / "cold")):
        project.run("site", *options, scratch / "cold/site")
    return files_in(scratch / "cold/site")


def assert_same(built, cold, story=""):
    assert built.keys() == cold.keys(), story
    assert [path for path in cold if built[path] != cold[path]] == [], story


def write_episode(project, name, change, text="Worked."):
    project.write(f"openspec/sessions/{name}.md", EPISODE.format(name=name, change=change, text=text))


class Team:
    """Does to a project, at random, what a team does."""

    def __init__(self, project, seed):
        self.project = project
        self.chance = random.Random(seed)
        self.count = 0
        self.settings = {}
        self.refs = cache(lambda: sorted(project.decisions()))  # asked for several times in a step

    def step(self):
        steps = [name for name in dir(self) if name.startswith("do_")]
        name = self.chance.choice([*steps, "do_mark", "do_mark", "do_append"])
        getattr(self, name)()
        self.refs.cache_clear()
        return name

    def words(self, count=3):
        return " ".join(self.chance.sample(WORDS, count))

    def fresh(self, kind):
        self.count += 1
        return f"{kind}-{self.count}"

    def folders(self, pattern="**"):
        return sorted(log.parent for log in self.project.root.glob(f"openspec/changes/{pattern}/session-log.md"))

    def folder(self):
        return self.chance.choice(self.folders())

    def ref(self):
        return self.chance.choice(self.refs() or ["none#plan/D1"])

    def decision(self):
        tags = ["", "`architectural: caching`", "`architectural: queues`"]
        tags += [f"`{verb}: {self.ref()}`" for verb in ("supersedes", "amends")] if self.folders() else []
        links = ["", "[notes](../../../notes.txt)", "![plan](plan.png)", "[it](../change-2/session-log.md)"]
        return f"**Use {self.words()}** {self.chance.choice(tags)} — {self.words(5)} {self.chance.choice(links)}"

    def phase(self):
        date = f"2026-0{self.chance.randint(1, 9)}-1{self.chance.randint(0, 9)}"
        rest = f"\n### Alternatives Considered\n- {self.words()}: rejected because {self.words()}\n"
        rest += f"\n### Open Questions\n- [{self.chance.choice(' x')}] Which {self.words(1)}?\n"
        return phase(self.fresh("Plan"), date, self.decision(), self.decision()) + rest

    def do_start_change(self):
        self.project.log(self.fresh("change"), self.phase())
        self.refs.cache_clear()

    def do_append(self):
        log = self.folder() / "session-log.md"
        self.project.write(log, f"{self.project.read(log)}\n---\n\n{self.phase()}")

    def do_reword(self):
        file = self.chance.choice(sorted(self.project.root.glob("openspec/**/*.md")))
        self.project.write(file, self.project.read(file).replace("Use ", f"Use {self.words(1)} ", 1))

    def do_design(self):
        folder = self.folder()
        title = self.project.read(folder / "session-log.md").partition("1. **")[2].partition("**")[0]
        text = f"# Design\n\n## Context\n{self.words()}\n\n## Decisions\n\n### D1: {title}\n{self.words(6)}\n"
        self.project.write(folder / "design.md", text)

    def do_plan(self):
        folder = self.folder()
        self.project.write(folder / "proposal.md", f"# Use {self.words()}\n\n## Why\n{self.words(6)}\n")
        self.project.write(folder / "tasks.md", f"- [{self.chance.choice(' x')}] 1.1 {self.words()}\n")

    def do_declare_capability(self):
        home = self.chance.choice([self.folder(), self.project.root / "openspec"])
        self.project.write(home / "specs/queues/spec.md", f"# queues\n\n## Purpose\n{self.words()}\n")

    def do_drop_capability(self):
        for folder in sorted(self.project.root.glob("openspec/**/specs/queues")):
            shutil.rmtree(folder)

    def do_archive(self):
        if active := self.folders("*"):
            self.project.archive(self.chance.choice(active).name, f"2026-10-1{self.chance.randint(0, 9)}")

    def do_delete_change(self):
        if len(self.folders()) > 3:
            shutil.rmtree(self.folder())

    def do_mark(self):
        verdicts = [(flag, self.ref()) for flag in ("--superseded-by", "--amended-by", "--twin")]
        verdicts += [("--retired",), ("--rejected",), ("--routine",), ("--capability", "storage")]
        # A mark that makes no sense is refused, which is one more thing that teams do.
        self.project.run(
            "mark", self.ref(), *self.chance.choice(verdicts), "--why", self.words(), "--by", "x", code=None
        )

    def do_abandon(self):
        self.project.run("mark", self.ref().partition("#")[0], "--abandoned", "--by", "x", code=None)

    def do_unmark(self):
        if marks := sorted(self.project.root.glob(".whydocs/marks/*")):
            self.chance.choice(marks).unlink()

    def do_episode(self):
        write_episode(self.project, f"s-2026030109000{self.chance.randint(0, 2)}-00ff", self.folder().name)

    def do_adr(self):
        number = self.chance.randint(1, 2)
        status = self.chance.choice(["Accepted", "Proposed", "Deprecated", "Superseded by [it](0002-record.md)"])
        text = f"# {number}. Use {self.words()}\n\n## Status\n\n{status}\n\n## Decision\n\n{self.words(6)}\n"
        self.project.write(f"docs/adr/000{number}-record.md", text)

    def do_merge_log(self):
        self.project.write("docs/merge-logs/2026-02-02.md", f"## Session\n\n{self.words()}\n")

    def do_toggle_linked_file(self):
        for file in (self.project.root / "notes.txt", self.folder() / "plan.png"):
            if file.exists() and self.chance.random() < 0.7:
                file.unlink()
            else:
                file.write_bytes(self.words().encode())

    def do_configure(self):
        values = {
            "site-name": f'"{self.words(1)}"',
            "repo-url": f'"https://git.example/{self.fresh("repository")}"',
            "exclude": f'["change-{self.chance.randint(1, 9)}"]',
            "design-decisions": '"all"',
        }
        key = self.chance.choice(sorted(values))
        self.settings[key] = values[key]
        self.write_settings()

    def do_own_template(self):
        text = (shipped("templates") / "site/change.html").read_text(encoding="utf-8")
        self.project.write("own/site/change.html", f"{text}<p>{self.words()}</p>")
        self.settings["templates"] = '"own"'
        self.write_settings()

    def write_settings(self):
        self.project.write("whydocs.toml", "".join(f"{key} = {value}\n" for key, value in self.settings.items()))

    def do_commit(self):
        self.project.commit("Work")

    def do_damage_cache(self):
        parts = sorted(file for file in Shelf(self.project.root).folder.rglob("*") if file.is_file())
        for part in self.chance.sample(parts, min(len(parts), 4)):
            part.write_bytes(part.read_bytes()[:-3] + self.chance.choice([b"", b"bad"]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("WHYDOCS_SEQUENCES", 2))))
def test_random_work_on_a_project(repository, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(search_index, "_CHANGES_IN_A_SEGMENT", 2)
    team = Team(repository, seed)
    team.settings["repo-url"] = '"https://git.example/ours"'
    team.write_settings()
    for _ in range(4):
        team.do_start_change()
    preview = Preview(repository.root, lambda line: None)
    story = []
    for _ in range(20):
        story.append((team.step(), team.step()))
        repository.run("site")
        cold = cold_build(repository, tmp_path, "--out")
        assert_same(files_in(repository.root / "_site"), cold, story)
        preview.refresh()
        served = [path for path in cold if not path.startswith((".", "sitemap"))]
        assert_same({path: preview.file(path) for path in served}, {path: cold[path] for path in served}, story)


@pytest.fixture
def rendered(project, monkeypatch):
    """The changes that builds have rendered since the first one."""
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.log("use-disk", phase("Plan", "2026-02-01", NEW))
    project.log("other", phase("Plan", "2026-02-02", "**Log in JSON** — b"))
    project.run("site")
    names = []
    render = site_changes.view_change

    def watched(context, change):
        names.append(change.id)
        return render(context, change)

    monkeypatch.setattr(site_changes, "view_change", watched)
    return names


def test_only_what_an_edit_shows_on_is_rendered_again(project, rendered):
    untouched = (project.root / "_site/sessions/other/index.html").stat()
    project.run("site")
    assert rendered == []
    project.log("use-disk", phase("Plan", "2026-02-01", NEW.replace("on disk", "on tape")))
    project.run("site")
    assert sorted(rendered) == ["add-cache", "use-disk"]
    assert "Cache on tape" in page(project, "sessions/add-cache").text
    assert (project.root / "_site/sessions/other/index.html").stat().st_mtime_ns == untouched.st_mtime_ns


def test_an_edit_makes_one_segment_of_the_index_anew(project, monkeypatch):
    monkeypatch.setattr(search_index, "_CHANGES_IN_A_SEGMENT", 2)
    for number in range(16):
        project.log(f"change-{number}", phase("Plan", "2026-01-05", f"**Decision {number}** — b"))
    project.run("site")
    chunks = project.root / "_site" / search_files.FOLDER
    before = {file.name for file in chunks.glob("*-*.js")}
    project.log("change-3", phase("Plan", "2026-01-05", "**Another** — b"))
    project.run("site")
    assert len(before) > 4
    assert len({file.name for file in chunks.glob("*-*.js")} - before) == 1


def test_a_decision_is_found_by_the_new_words_of_its_twin_in_another_file(project, tmp_path):
    record = "# 1. Cache in memory\n\n## Status\n\nAccepted\n\n## Decision\n\nOne process serves {}.\n"
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.write("docs/adr/0001-cache.md", record.format("all"))
    project.run("mark", "add-cache#D1", "--twin", "ADR-1", "--by", "x")
    project.run("site")
    project.write("docs/adr/0001-cache.md", record.format("wombats"))
    project.run("site")
    assert_same(files_in(project.root / "_site"), cold_build(project, tmp_path, "--out"))


def test_an_episode_and_the_change_that_it_touched_follow_each_other(project, rendered):
    episode = "s-20260301090000-00ff"
    write_episode(project, episode, "later")
    project.run("site")
    project.log("later", phase("Plan", "2026-02-03", "**A** — b"))
    project.run("site")
    assert "../../sessions/later/" in page(project, f"sessions/{episode}").links
    write_episode(project, episode, "other")
    project.run("site")
    assert f"../../sessions/{episode}/" in page(project, "sessions/other").links
    assert f"../../sessions/{episode}/" not in page(project, "sessions/later").links


UPGRADES = [
    ("templates/site/change.html", "<h1", "<p>Upgraded</p><h1"),
    ("publish/pages/site.py", "return self.body", 'return "<p>Upgraded</p>" + self.body'),
    ("publish/search/records.py", '"Rejected alternative"', '"Upgraded"'),
    ("site/overrides/main.html", "Skip to content", "Upgraded"),
]


def test_an_upgrade_is_not_hidden_by_the_cache(project, tmp_path, monkeypatch):
    """A copy of whydocs builds the site, is changed as an upgrade would change it, and builds again."""
    checkout, installed = shipped("site").parent, tmp_path / "installed/whydocs"
    for source, target in {"generator/whydocs": ".", "templates": "templates", "site": "site"}.items():
        shutil.copytree(checkout / source, installed / target)
    monkeypatch.setenv("PYTHONPATH", str(installed.parent))
    project.log("add-cache", phase("Plan", "2026-01-05", OLD) + "\n### Alternatives Considered\n- Disk: too slow\n")
    project.spawn("site")
    for number, (name, old, new) in enumerate(UPGRADES):
        before, file = files_in(project.root / "_site"), installed / name
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        project.spawn("site")
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(tmp_path / f"empty-{number}")):
            project.spawn("site", "--out", tmp_path / f"cold-{number}")
        assert files_in(project.root / "_site") != before, name
        assert_same(files_in(project.root / "_site"), files_in(tmp_path / f"cold-{number}"), name)


def test_an_upgraded_library_renders_all_again(project, rendered, tmp_path, monkeypatch):
    (tmp_path / "site-packages/jinja2-99.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    monkeypatch.setattr("whydocs.store.shelf.program_key", cache(program_key.__wrapped__))
    project.run("site")
    assert len(rendered) == 3


def test_a_build_on_all_cores_equals_one_in_shifts_on_a_single_core(project, tmp_path, monkeypatch):
    for number in range(70):
        project.log(
            f"change-{number}", phase("Plan", "2026-01-05", f"**Decision {number}** `architectural: caching` — b")
        )
    project.spawn("site")
    monkeypatch.setattr("whydocs.system.parallel.usable_cores", lambda: 1)
    monkeypatch.setattr(site_changes, "_CHANGES_IN_A_SHIFT", 30)
    assert_same(files_in(project.root / "_site"), cold_build(project, tmp_path, "--out"))


def test_a_build_with_a_helper_equals_a_cold_one(used_before, project, rendered, tmp_path):
    project.log("other", phase("Plan", "2026-03-01", "**Edited** — b"))
    script = "from whydocs.cli.main import run; from whydocs.publish.site import writer; "
    project.call(sys.executable, "-c", f"{script}writer._WORTH_A_HELPER = 0; run()", "site")
    assert "Edited" in page(project, "sessions/other").text
    assert_same(files_in(project.root / "_site"), cold_build(project, tmp_path, "--out"))


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a helper started")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_helper_s_error_is_not_lost(tmp_path):
    with pytest.raises(FileNotFoundError), alongside((tmp_path / "gone/file").touch, True):
        pass


def test_a_damaged_template_in_the_cache_is_compiled_again(project):
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    COMPILED_TEMPLATES.clear()
    project.run("site")
    before = files_in(project.root / "_site")
    compiled = list(common_shelf().folder.glob("templates/*"))
    assert any(b"Needs attention" in file.read_bytes() for file in compiled)
    for file in compiled:
        file.write_bytes(file.read_bytes().replace(b"Needs attention", b"Lost some bytes"))
    COMPILED_TEMPLATES.clear()
    shutil.rmtree(project.root / "_site")
    project.run("site")
    assert_same(files_in(project.root / "_site"), before)


def test_a_cache_that_cannot_be_written_changes_nothing(project, rendered, tmp_path, monkeypatch):
    before = files_in(project.root / "_site")
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.write("a file", "")))
    project.run("site")
    assert len(set(rendered)) == 3
    assert_same(files_in(project.root / "_site"), before)


def test_the_cache_drops_what_a_project_no_longer_has(project, rendered):
    parts = Shelf(project.root).folder / "site"
    assert any(b"Log in JSON" in part.read_bytes() for part in parts.iterdir())
    project.write("whydocs.toml", 'exclude = ["other"]\n')
    project.run("site")
    assert not any(b"Log in JSON" in part.read_bytes() for part in parts.iterdir())


def test_a_page_that_was_edited_by_hand_is_put_right(project, rendered):
    before = files_in(project.root / "_site")
    file = project.root / "_site/sessions/other/index.html"
    file.write_bytes(file.read_bytes().replace(b"JSON", b"YAML"))
    project.run("site")
    assert_same(files_in(project.root / "_site"), before)
