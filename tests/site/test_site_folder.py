"""A build replaces the site whole, or not at all."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count
from pkgutil import resolve_name
from unittest import mock

import pytest
from built import NEW, OLD, faults, page

from scratch import phase
from whydocs.project import survey
from whydocs.publish.search import index as search_index

SITE = (sys.executable, "-m", "whydocs", "site")


@pytest.fixture
def built(project):
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.run("site")
    return project


def snapshot(project):
    return {file: file.read_bytes() for file in (project.root / "_site").rglob("*") if file.is_file()}


def fail_at_the_last_step(monkeypatch):
    def fail(index):
        raise OSError("No space left")

    monkeypatch.setattr(search_index.SearchIndex, "files", fail)


def test_a_folder_that_whydocs_did_not_make_is_refused(built):
    built.write("notes/keep.txt", "mine")
    built.write("_site/.git/HEAD", "")
    for flag in ("--out", "--export"):
        assert "is not empty, and whydocs did not make it" in built.run("site", flag, "notes", code=2).stderr
    assert "is not a folder" in built.run("site", "--out", "notes/keep.txt", code=2).stderr
    assert "is not empty" in built.run("site", "--out", ".", code=2).stderr
    assert "holds a git repository" in built.run("site", code=2).stderr
    assert built.read("notes/keep.txt") == "mine"


def test_a_build_deletes_only_what_the_last_one_wrote(built):
    own_files = {"CNAME": "docs.example.com", "sessions/add-cache/notes.md": "mine"}
    for path, text in own_files.items():
        built.write(f"_site/{path}", text)
    site = built.root / "_site"
    (site / "empty").mkdir()
    (site / "latest").symlink_to("sessions")
    (built.root / "openspec/changes/add-cache").rename(built.root / "openspec/changes/renamed")
    for _ in range(2):
        built.run("site")
    assert {path: built.read(f"_site/{path}") for path in own_files} == own_files
    assert (site / "empty").is_dir() and os.readlink(site / "latest") == "sessions"
    assert os.listdir(site / "sessions/add-cache") == ["notes.md"]


@pytest.mark.parametrize("path", ["sessions/use-disk/index.html", "sessions/use-disk"])
def test_a_file_of_the_user_s_is_not_overwritten(built, path):
    built.write(f"_site/{path}", "mine")
    built.log("use-disk", phase("Plan", "2026-02-01", NEW))
    assert f"{path}: whydocs did not write this" in built.run("site", code=2).stderr
    assert built.read(f"_site/{path}") == "mine"


def test_a_marker_that_lists_nothing_allows_no_deletion(project):
    project.write("_site/.whydocs-site", "whydocs made this folder\n")
    assert "does not list the files" in project.run("site", code=2).stderr


def test_a_link_does_not_lead_the_build_out_of_the_project(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project.root / "_site").symlink_to(tmp_path / "elsewhere")
    assert "a link leads outside the project" in project.run("site", code=2).stderr
    assert not list((tmp_path / "elsewhere").iterdir())


def test_a_failed_build_leaves_the_previous_site_whole(built, monkeypatch):
    before = snapshot(built)
    built.log("bad", phase("Plan", "2026-02-01", "**A** `architectural: nope` — b"))
    assert "1 warning in strict mode" in built.run("site", "--strict", code=1).stderr
    fail_at_the_last_step(monkeypatch)
    assert "No space left" in built.run("site", code=1).stderr
    built.write("openspec/changes/bad/session-log.md", b"\xff")
    assert "bad/session-log.md:1: error unreadable-file" in built.run("site", code=1).stderr
    assert snapshot(built) == before
    assert sorted(os.listdir(built.root)) == ["_site", "openspec"]


def test_a_full_disk_leaves_the_previous_site_whole(used_before, built):
    resource = pytest.importorskip("resource")
    before = snapshot(built)
    built.log("long", phase("Plan", "2026-02-01", f"**A** — {'word ' * 9000}"))

    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = subprocess.run(SITE, cwd=built.root, capture_output=True, text=True, preexec_fn=small_files_only)
    assert (done.returncode, "File too large" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert snapshot(built) == before


def test_killed_and_parallel_builds_leave_one_whole_site(built):
    built.log("use-disk", phase("Plan", "2026-02-01", NEW))
    start = time.monotonic()
    built.run_at_once([["site"]] * 2)
    duration, chance = time.monotonic() - start, random.Random(1)
    for _ in range(3):
        with built.start("site") as running:
            time.sleep(chance.uniform(0.2, 0.6) * duration)
            running.kill()
        assert faults(built.root / "_site") == []
    built.run("site")
    assert "Cache on disk" in page(built).text
    assert sorted(os.listdir(built.root)) == ["_site", "openspec"]


def signal_after(step, calls, number):
    name = f"whydocs.publish.site.folder.{step}"
    original, called = resolve_name(name), count(1)

    def stopped_after_some(*arguments):
        original(*arguments)
        if next(called) == calls:
            os.kill(os.getpid(), number)

    mock.patch(name, stopped_after_some).start()


def stop_a_build(project, step, calls, signal_name):
    """Sends the build a signal after that many calls of one step."""
    number = getattr(signal, signal_name)
    project.fork("site", code=-number, prepare=partial(signal_after, step, calls, number))


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("step", ["Draft.write", "_delete", "replace_path"])
def test_a_build_that_is_ended_at_any_step_leaves_the_old_site_or_the_new_one(built, step):
    before = snapshot(built)
    built.log("use-disk", phase("Plan", "2026-02-01", NEW))
    stop_a_build(built, step, 1, "SIGTERM")
    ended = snapshot(built)
    built.run("site")
    assert ended == (before if step == "Draft.write" else snapshot(built))


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("step", "calls"), [("_delete", 1), ("replace_path", 1), ("replace_path", 20)])
def test_the_next_build_repairs_what_a_kill_left_half_moved(built, step, calls):
    before = snapshot(built)
    log = built.log("use-disk", phase("Plan", "2026-02-01", NEW))
    stop_a_build(built, step, calls, "SIGKILL")
    assert snapshot(built) != before
    shutil.rmtree(log.parent)
    built.run("site")
    assert snapshot(built) == before
    assert sorted(os.listdir(built.root)) == ["_site", "openspec"]


def test_a_build_leaves_the_folder_and_its_unchanged_files_where_they_are(built):
    built.log("other", phase("Plan", "2026-01-06", "**Log in JSON** — b"))
    built.run("site")
    places = [built.root / "_site" / path for path in ("", "sessions", "sessions/add-cache/index.html", "404.html")]
    before = [place.stat().st_ino for place in places]
    shutil.rmtree(built.root / "openspec/changes/other")
    built.run("site")
    assert [place.stat().st_ino for place in places] == before
    assert not (built.root / "_site/sessions/other").exists()


def test_neither_a_link_nor_the_manifest_leads_a_build_out_of_the_site(built, tmp_path):
    manifest = built.root / "_site/.whydocs-site"
    built.write("notes.txt", "mine")
    manifest.write_text(manifest.read_text().replace("[", '["../notes.txt",'))
    built.run("site")
    assert built.read("notes.txt") == "mine"
    (built.root / "_site/sessions").rename(tmp_path / "elsewhere")
    (built.root / "_site/sessions").symlink_to(tmp_path / "elsewhere")
    built.log("use-disk", phase("Plan", "2026-02-01", NEW))
    assert "sessions: whydocs did not write this" in built.run("site", code=2).stderr
    assert not (tmp_path / "elsewhere/use-disk").exists()


def test_a_build_does_not_make_the_next_command_look_at_the_files_again(project, monkeypatch):
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    time.sleep(0.06)  # until the store trusts the files' stamps
    project.run("site")
    monkeypatch.setattr(survey, "_latest", {})  # as in a new process
    monkeypatch.delattr(survey, "_take_survey")
    monkeypatch.setattr("whydocs.load.load_catalog", None)
    assert "pages" in project.run("site").stderr


def test_a_terminal_gets_a_progress_bar(used_before, built):
    pty = pytest.importorskip("pty")
    built.log("use-disk", phase("Plan", "2026-02-01", NEW))
    ours, theirs = pty.openpty()
    with subprocess.Popen(SITE, cwd=built.root, stderr=theirs, env={**os.environ, "TERM": "xterm"}):
        shown = b""
        while b" pages; " not in shown:
            shown += os.read(ours, 4096)
    assert b"Writing" in shown
    built.log("other", phase("Plan", "2026-02-02", "**Log in JSON** — b"))
    assert "Writing" not in built.run("site").stderr
