"""A warm command checks the files by their times and reads none. It answers as a cold one does."""

import json
import os
import shutil
import sys
import time

import pytest

from scratch import phase
from whydocs.load import load_catalog
from whydocs.load.inputs import current_digest
from whydocs.load.kept_catalog import kept_catalog
from whydocs.project.settings import open_project
from whydocs.store import Shelf
from whydocs.store.disk import cache_folder

LOG = "openspec/changes/add-cache/session-log.md"
SCHEMA = "openspec/schemas/own/schema.yaml"
RECORD = "# 1. Use files\n\n## Status\n\nAccepted\n\n## Decision\n\nWe keep prices in files.\n"
REF = "add-cache#plan/D1"


def settle():
    """A file that was only just written is read again."""
    time.sleep(0.06)


@pytest.fixture
def team(repository):
    decision = "**Cache in memory** `architectural: caching` — see `src/cache.py`, [notes](/build/notes.txt)"
    repository.log("add-cache", phase("Plan", "2026-01-05", decision))
    repository.log("use-disk", phase("Plan", "2026-02-05", "**Cache on disk** `architectural: cashing` — restarts"))
    repository.write("openspec/changes/add-cache/.openspec.yaml", "schema: own\n")
    repository.write("openspec/changes/add-cache/plan.md", "## Decisions\n\n### Key by path\nCheap.\n")
    repository.write(SCHEMA, "artifacts:\n  - {id: design, generates: plan.md}\n")
    repository.write("docs/adr/0001-use-files.md", RECORD)
    repository.write("src/cache.py", "CACHE = {}\n")
    repository.write(".gitignore", "build/\n")
    repository.commit("Add the cache (add-cache)")
    repository.git("remote", "add", "origin", "https://git.example/team/shop.git")
    return repository


def warm_up(team, *arguments, stdin=""):
    """A run that writes pages changes folders that the next run has to look at."""
    for _ in range(3):
        settle()
        result = team.run(*arguments, stdin=stdin)
    return result


WITHOUT_READERS = """
import sys
from whydocs.cli.main import exit_code
code = exit_code(sys.argv[1:])
slow = ("whydocs.sources", "whydocs.secrets", "whydocs.load.loader", "markdown_it", "yaml", "jinja2")
assert [name for name in sys.modules if name.startswith(slow)] == []
sys.exit(code)
"""


@pytest.mark.parametrize(
    "arguments",
    [("search", "cache"), ("show", REF), ("why", "src/cache.py:1"), ("related", "use-disk#D1"), ("decisions",),
     ("site",), ("hook",)],
    ids=lambda arguments: arguments[0],
)  # fmt: skip
def test_a_warm_command_imports_no_reader_and_says_the_same(team, arguments):
    event = json.dumps({"cwd": str(team.root), "tool_input": {"file_path": "src/cache.py", "content": "SIZE = 2"}})
    before = warm_up(team, *arguments, stdin=event)
    assert before.stdout or before.stderr
    assert team.call(sys.executable, "-c", WITHOUT_READERS, *arguments, stdin=event) == before


def keep_size_and_time(team):
    log = team.root / LOG
    status = log.stat()
    log.write_bytes(log.read_bytes().replace(b"memory", b"Python"))
    os.utime(log, ns=(status.st_atime_ns, status.st_mtime_ns))


EDITS = {
    "same size and time": keep_size_and_time,
    "new change": lambda team: team.log("new", phase("Plan", "2026-03-01", "**New** — b")),
    "new file": lambda team: team.write("openspec/changes/use-disk/design.md", "## Decisions\n\n### Sync\nSafe.\n"),
    "deleted file": lambda team: (team.root / LOG).unlink(),
    "archived": lambda team: team.archive("add-cache", "2026-01-09"),
    "setting": lambda team: team.write("whydocs.toml", '[aliases]\ncashing = "caching"\n'),
    "schema": lambda team: team.write(SCHEMA, "artifacts: []\n"),
    "ignore rule": lambda team: team.write(".git/info/exclude", "local-*\n"),
    "new record": lambda team: team.write("docs/adr/0002-more.md", RECORD.replace("1.", "2.")),
    "new folder of records": lambda team: team.write("docs/decision-records/0002-more.md", RECORD.replace("1.", "2.")),
    "mark": lambda team: team.run("mark", REF, "--superseded-by", "use-disk#D1"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_the_kept_catalog_follows_every_kind_of_edit(team, edit):
    team.log("local-idea", phase("Plan", "2026-03-01", "**An idea** — b"))
    settle()
    before = kept_catalog(open_project(team.root))
    assert current_digest(open_project(team.root)) == before.digest
    assert kept_catalog(open_project(team.root)) == before
    EDITS[edit](team)
    settle()
    after = kept_catalog(open_project(team.root))
    shutil.rmtree(cache_folder())
    assert after == load_catalog(open_project(team.root))
    assert after.digest != before.digest


@pytest.mark.parametrize("path", [".editorconfig", "docs/guide.txt", "src/cache.py"])
def test_saving_another_file_by_replacing_it_keeps_all_warm(team, monkeypatch, path):
    team.write(path, "old\n")
    settle()
    digest = kept_catalog(open_project(team.root)).digest
    team.write(f"{path}.tmp", "new\n")
    os.replace(team.root / f"{path}.tmp", team.root / path)
    monkeypatch.delattr("whydocs.project.survey._take_survey")
    assert current_digest(open_project(team.root)) == digest


READ_BUT_UNWATCHED = """
import os, sys
from pathlib import Path
from whydocs.load import inputs, load_catalog
from whydocs.project.settings import open_project
from whydocs.store import Shelf, key_of

project = open_project(Path.cwd())
key = key_of(inputs.Scope.of(project))
read = []
looks = ("open", "os.scandir", "os.listdir")
sys.addaudithook(lambda event, values: read.append(os.path.normpath(str(values[0]))) if event in looks else None)
inputs.Scope.of(project)
on_every_command = set(read)
load_catalog(project)
watched = Shelf(project.root).read("full-inputs", inputs._Inputs, key).snapshot.paths.decode().split("\\0")
watched = set(map(os.path.normpath, watched))
missed = set(read) - on_every_command - watched
missed = {path for path in missed if os.path.exists(path) or os.path.dirname(path) not in watched}
print(sorted(path for path in missed if path.startswith(str(project.root))))
"""


def test_all_that_a_load_reads_is_watched(team):
    """What fails here belongs in `Layout.consulted`."""
    assert team.call(sys.executable, "-c", READ_BUT_UNWATCHED).stdout == "[]\n"


def test_check_hashes_every_file(team, monkeypatch):
    monkeypatch.setattr("whydocs.store.snapshot.stamp", lambda *_: 7)
    monkeypatch.setattr("whydocs.sources.cached_reader.stamp", lambda *_: 7)
    warm_up(team, "decisions")
    keep_size_and_time(team)
    assert "up to date" in team.run("decisions").stderr
    assert "Cache in Python" in team.run("decisions", "--check", code=1).stdout


def test_decisions_puts_right_a_page_that_was_edited_or_added(team):
    warm_up(team, "decisions")
    page = team.read("docs/decisions/caching.md")
    team.write("docs/decisions/caching.md", page.replace("memory", "Python"))
    assert "1 file changed" in team.run("decisions").stderr
    warm_up(team, "decisions")
    team.write("docs/decisions/stray.md", page)
    assert "1 file changed" in team.run("decisions").stderr
    warm_up(team, "decisions")
    team.run("decisions", "--strict", code=1)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda team: team.write("build/notes.txt", ""), "blob/HEAD/build/notes.txt"),
        (lambda team: team.git("remote", "set-url", "origin", "https://git.example/new/home"), "git.example/new/home"),
        (lambda team: team.write("_site/sessions/add-cache/index.html", "lost"), "<h1"),
        (keep_size_and_time, "Cache in Python"),
    ],
)
def test_a_site_that_had_nothing_to_do_sees_the_next_change(team, edit, expected):
    warm_up(team, "site")
    receipt = (Shelf(team.root).folder / "site-receipt").stat()
    team.run("site")
    assert (Shelf(team.root).folder / "site-receipt").stat().st_ino == receipt.st_ino
    edit(team)
    assert expected not in team.read("_site/sessions/add-cache/index.html")
    team.run("site")
    assert expected in team.read("_site/sessions/add-cache/index.html")


def test_a_site_stays_when_other_code_is_edited_and_loses_an_image_that_git_comes_to_ignore(team):
    team.write("pictures/plan.png", "picture")
    team.log("draw", phase("Plan", "2026-03-05", "**Draw it** — ![plan](/pictures/plan.png)"))
    warm_up(team, "site")
    receipt = (Shelf(team.root).folder / "site-receipt").stat()
    team.write("src/other.py", "")
    team.run("site")
    assert (Shelf(team.root).folder / "site-receipt").stat().st_ino == receipt.st_ino
    assert list(team.root.glob("_site/**/images/*.png")) != [team.root / "_site/assets/images/favicon.png"]
    team.write("pictures/.gitignore", "*.png\n")
    team.run("site")
    assert list(team.root.glob("_site/**/images/*.png")) == [team.root / "_site/assets/images/favicon.png"]


def test_no_secret_lies_in_the_store(team):
    token = "ghp_" + "Zq8vN2xKp4Lm7Rt1Wy5Bc9Df3Gh6Js0AeUiO"
    team.log("leak", phase("Plan", "2026-03-01", f"**Cache the login** `architectural: caching` — with {token}"))
    for change, operation in (("add-cache", "ADDED"), ("leak", "MODIFIED")):
        delta = f"## {operation} Requirements\n\n### Requirement: Log in with {token}\n"
        team.write(f"openspec/changes/{change}/specs/caching/spec.md", delta)
    team.commit(f"Log in\n\nThe token is {token}")
    for arguments in (("search", "cache"), ("why", "src/cache.py"), ("related", "leak#D1"), ("decisions",), ("site",)):
        team.run(*arguments)
    stored = b"".join(file.read_bytes() for file in cache_folder().rglob("*") if file.is_file())
    assert b"Cache the login" in stored
    assert token.encode().lower() not in stored.lower()
