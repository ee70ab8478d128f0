"""`whydocs serve` follows the logs."""

import os
import signal
import socket
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest
from built import OLD

from scratch import Scratch, phase
from verifying import CODE, REF, add_cache, answer, place, verdict
from whydocs.load.loader import Loader
from whydocs.publish.site import content as site_content
from whydocs.publish.site.preview import Preview

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")


class Server:
    def __init__(self, port, running):
        self.port = port
        self._running = running

    @property
    def said(self):
        return self._running.stderr

    def request(self, path):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path)
        return connection.getresponse()

    def get(self, path):
        return self.request(path).read().decode()

    def wait_until(self, happened):
        deadline = time.monotonic() + 60
        while not happened():
            assert time.monotonic() < deadline, self.said
            time.sleep(0.05)

    def wait_for(self, path, text):
        self.wait_until(lambda: text in self.get(path))


@contextmanager
def serving(project, *options):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with project.start("serve", "--port", port, *options) as running:
        server = Server(port, running)
        server.wait_until(lambda: "Serving on" in server.said)
        yield server
        os.kill(running.process.pid, signal.SIGINT)
        assert running.wait() == 130
        assert "Traceback" not in server.said


@pytest.fixture
def log(project):
    return project.log("add-cache", phase("Plan", "2026-01-05", OLD))


def test_a_busy_port_is_the_only_thing_said(project, log):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        said = project.spawn("serve", "--port", port, code=1).stderr
    assert said.startswith(f"whydocs: cannot serve on 127.0.0.1:{port}: ") and said.count("\n") == 1


@pytest.mark.parametrize("options", [(), ("--poll",)])
def test_the_server_follows_edits_and_survives_bad_saves(project, log, options):
    with serving(project, *options) as server:
        assert "Cache in memory" in server.get("/sessions/add-cache/")
        log.write_bytes(b"## Phase: Pl\xc3")
        server.wait_until(lambda: "the site stays as it was" in server.said)
        assert "Cache in memory" in server.get("/sessions/add-cache/")
        log.write_text(phase("Plan", "2026-01-05", OLD, "**Half typed** `architectural: cach"), encoding="utf-8")
        server.wait_for("/sessions/add-cache/", "Half typed")
        assert "Half typed" in server.get("/decisions/")
        assert server.said.count("the site stays as it was") == 1


def test_the_server_notices_folders_and_settings_that_did_not_exist(project, log):
    with serving(project) as server:
        project.write("whydocs.toml", 'site-name = "Renamed"\n')
        server.wait_for("/", "Renamed")
        project.run("mark", "add-cache#D1", "--retired", "--by", "x", "--why", "the wombat left")
        server.wait_for("/sessions/add-cache/", "the wombat left")
        project.write("docs/adr/0001-queue.md", "# 1. Use a queue\n\n## Status\n\nAccepted\n\n## Decision\n\nYes.\n")
        server.wait_for("/decisions/", "Use a queue")
        project.archive("add-cache", "2026-02-02")
        server.wait_for("/sessions/add-cache/", "2026-02-02")


def test_the_home_page_follows_the_files_that_it_quotes(project, log):
    with serving(project) as server:
        project.write("package.json", '{\n  "description": "Counts the wombats of a national park"\n}\n')
        server.wait_for("/", "Counts the wombats")
        for name, animal in (("openspec/project.md", "numbats"), ("README.md", "quolls"), ("README.md", "bilbies")):
            project.write(name, f"# Park\n\nThis service tells the rangers where the {animal} were seen last night.\n")
            server.wait_for("/", animal)


def test_the_server_follows_the_code_that_a_judge_has_cited(project):
    add_cache(project)
    answer(project, verdict(REF, "holds", place(project)))
    with serving(project) as server:
        server.wait_for("/", "1 verified")
        project.write("src/cache.py", CODE.replace("{}", "[]"))
        server.wait_for("/", "1 verification lapsed")


def test_what_was_read_in_the_middle_of_a_save_is_never_served(project, log, monkeypatch):
    preview = Preview(project.root, print)
    preview.refresh()
    load = Loader.load

    def load_during_a_bad_save(loader, opened):
        monkeypatch.setattr(Loader, "load", load)
        log.write_bytes(b"")
        catalog = load(loader, opened)
        log.write_bytes(b"## Phase: Pl\xc3")
        return catalog

    monkeypatch.setattr(Loader, "load", load_during_a_bad_save)
    preview.refresh()
    assert b"Cache in memory" in preview.file("sessions/add-cache/index.html")


def test_the_server_notices_a_new_project_of_a_monorepo(tmp_path):
    top = Scratch(tmp_path / "top")
    Scratch(top.root / "services/api").log("add-cache", phase("Plan", "2026-01-05", OLD))
    top.init_git()
    with serving(top) as server:
        assert server.request("/sessions/api/add-cache/").status == 200
        # The first edit shows that the refresh at the start is over.
        Scratch(top.root / "services/api").log("add-cache", phase("Plan", "2026-01-05", "**Edited** — b"))
        server.wait_for("/sessions/api/add-cache/", "Edited")
        for title in ("Feed the wombat", "Feed the numbat"):
            Scratch(top.root / "services/web").log("feed", phase("Plan", "2026-01-06", f"**{title}** — b"))
            server.wait_for("/sessions/web/feed/", title)


def test_addresses_are_answered_as_a_host_would(project, log):
    project.log("größe", phase("Plan", "2026-01-05", "**A** — b"))
    project.write("messages.txt", "Not a part of the site")
    with serving(project) as server:
        assert server.request("/sessions/gr%C3%B6%C3%9Fe/?q=1").status == 200
        assert server.request("/sessions/add-cache").getheader("Location") == "/sessions/add-cache/"
        assert server.request("/assets/whydocs/search/head.js").getheader("Content-Type").startswith("text/javascript")
        for address in ("/nowhere/", "/../messages.txt", "/assets/whydocs/../../__init__.py"):
            response = server.request(address)
            assert (response.status, "No such page" in response.read().decode()) == (404, True)


def test_a_note_that_explains_an_ignored_tag_is_said_once(project, log):
    project.log("undated", "## Phase: Plan\n\n### Decisions\n1. **A** — b\n")
    said = []
    preview = Preview(project.root, said.append)
    preview.refresh()
    assert said == ["1 note; 'whydocs lint' and the Health page list them"]
    ignored = phase("Plan", "2026-01-05", OLD, "**B** — because `architectural: storage` fits")
    for text in (ignored, f"\n{ignored}"):
        log.write_text(text, encoding="utf-8")
        preview.refresh()
    assert len(said) == 2 and "note misplaced-tag" in said[1]


def test_a_change_s_page_does_not_wait_for_the_lists(project, log, monkeypatch):
    preview = Preview(project.root, print)
    preview.refresh()
    for name in ("list_pages", "search_index"):
        monkeypatch.delattr(site_content.SiteContent, name)
    log.write_text(phase("Plan", "2026-01-05", "**Saved** — b"), encoding="utf-8")
    preview.refresh()
    assert b"Saved" in preview.file("sessions/add-cache/index.html")
    assert preview.file("assets/whydocs/site.css") and preview.file("assets/whydocs/theme.js")


def test_an_open_page_reloads_by_itself_and_search_follows(project, log, either_browser):
    tab = either_browser
    with serving(project) as server:
        tab.goto(f"http://127.0.0.1:{server.port}/sessions/add-cache/")
        log.write_text(phase("Plan", "2026-01-05", OLD, "**Feed the wombat** — b"), encoding="utf-8")
        tab.until_text(".wd", "Feed the wombat")
        tab.until("document.readyState === 'complete'")
        tab.search("wombat")
        assert tab.texts(".wd-search [data-group=findings] strong") == ["Feed the wombat"]
