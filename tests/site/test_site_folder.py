"""A build replaces the site whole, or not at all."""

import os
import random
import subprocess
import sys
import time

import pytest
from built import NEW, OLD, faults, page

from scratch import phase
from whydocs.publish import search_index

SITE = (sys.executable, "-m", "whydocs", "site")


@pytest.fixture
def built(project):
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    project.run("site")
    return project


def snapshot(project):
    return {file: file.read_bytes() for file in (project.root / "_site").rglob("*") if file.is_file()}


def test_a_folder_that_whydocs_did_not_make_is_refused(built):
    built.write("notes/keep.txt", "mine")
    built.write("_site/.git/HEAD", "")
    for flag in ("--out", "--export"):
        assert "is not empty, and whydocs did not make it" in built.run("site", flag, "notes", code=2).stderr
    assert "is not a folder" in built.run("site", "--out", "notes/keep.txt", code=2).stderr
    assert "is not empty" in built.run("site", "--out", ".", code=2).stderr
    assert "holds a git repository" in built.run("site", code=2).stderr
    assert built.read("notes/keep.txt") == "mine"


def test_a_link_does_not_lead_the_build_out_of_the_project(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project.root / "_site").symlink_to(tmp_path / "elsewhere")
    assert "a link leads outside the project" in project.run("site", code=2).stderr
    assert not list((tmp_path / "elsewhere").iterdir())


def test_a_failed_build_leaves_the_previous_site_whole(built, monkeypatch):
    before = snapshot(built)
    built.log("bad", phase("Plan", "2026-02-01", "**A** `architectural: nope` — b"))
    assert "1 warning in strict mode" in built.run("site", "--strict", code=1).stderr
    monkeypatch.setattr(search_index, "get_executable", lambda: sys.executable)
    assert "Pagefind could not build the search index" in built.run("site", code=1).stderr
    built.write("openspec/changes/bad/session-log.md", b"\xff")
    assert "bad/session-log.md:1: error unreadable-file" in built.run("site", code=1).stderr
    assert snapshot(built) == before
    assert sorted(os.listdir(built.root)) == ["_site", "openspec"]


def test_a_full_disk_leaves_the_previous_site_whole(built):
    resource = pytest.importorskip("resource")
    before = snapshot(built)

    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = subprocess.run(SITE, cwd=built.root, capture_output=True, text=True, preexec_fn=small_files_only)
    assert (done.returncode, "File too large" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert snapshot(built) == before


def test_killed_and_parallel_builds_leave_one_whole_site(built):
    built.log("use-disk", phase("Plan", "2026-02-01", NEW))
    start = time.monotonic()
    runs = [subprocess.Popen(SITE, cwd=built.root) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    duration, chance = time.monotonic() - start, random.Random(1)
    for _ in range(3):
        run = subprocess.Popen(SITE, cwd=built.root)
        time.sleep(chance.uniform(0.2, 0.6) * duration)
        run.kill()
        run.wait()
        assert not (built.root / "_site").exists() or faults(built.root / "_site") == []
    built.run("site")
    assert "Cache on disk" in page(built).text
    assert sorted(os.listdir(built.root)) == ["_site", "openspec"]


def test_a_kill_between_the_two_renames_is_undone(built, monkeypatch):
    before = snapshot(built)
    (built.root / "_site").rename(built.root / "._site.whydocs-old")
    monkeypatch.setattr(search_index, "get_executable", lambda: sys.executable)
    built.run("site", code=1)
    assert snapshot(built) == before


def test_a_terminal_gets_a_progress_bar(built):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    with subprocess.Popen(SITE, cwd=built.root, stderr=theirs, env={**os.environ, "TERM": "xterm"}):
        shown = b""
        while b" pages; " not in shown:
            shown += os.read(ours, 4096)
    assert b"Writing" in shown
    assert "Writing" not in built.run("site").stderr
