"""`whydocs serve` follows the logs."""

import shutil
import signal
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection

import pytest
from built import NEW, OLD

from scratch import phase
from whydocs.publish.mkdocs.serve import Preview


def pages_in(folder):
    files = (file for pattern in ("*.html", "decisions.json", "feed.xml") for file in folder.rglob(pattern))
    return {file.relative_to(folder): file.read_text(encoding="utf-8") for file in files}


def test_after_any_edit_the_preview_equals_a_fresh_build(project, tmp_path):
    project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    (tmp_path / "live").mkdir()
    said = []
    preview = Preview(project.root, tmp_path / "live", said.append)
    edits = [
        lambda: None,
        lambda: project.log("use-disk", phase("Plan", "2026-02-01", NEW)),
        lambda: project.log("use-disk", phase("Plan", "2026-02-01", NEW.replace("on disk", "on tape"))),
        lambda: project.write("docs/merge-logs/2026-02-02.md", "## Session\n"),
        lambda: (
            project.write("openspec/changes/x/specs/storage/spec.md", "")
            and shutil.rmtree(project.root / "openspec/specs/storage")
        ),
        lambda: project.archive("add-cache", "2026-01-09"),
        lambda: project.write("whydocs.toml", 'exclude = ["use-disk"]\nsite-name = "Other"\n'),
    ]
    try:
        for edit in edits:
            edit()
            preview.refresh()
            project.run("site")
            live, fresh = pages_in(tmp_path / "live"), pages_in(project.root / "_site")
            assert live.keys() == fresh.keys()
            for name in fresh:
                assert live[name] == fresh[name]
    finally:
        preview.close()
    assert said == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_the_server_reloads_survives_bad_saves_and_ends_quietly(project, tmp_path):
    log = project.log("add-cache", phase("Plan", "2026-01-05", OLD))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        assert f"cannot serve on 127.0.0.1:{port}" in project.spawn("serve", "--port", port, code=1).stderr

    def get(path):
        try:
            connection = HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", path)
            return connection.getresponse().read().decode()
        except ConnectionError:
            return ""

    def wait_until(happened):
        deadline = time.monotonic() + 60
        while not happened():
            assert time.monotonic() < deadline, messages.read_text()
            time.sleep(0.05)

    messages = tmp_path / "messages.txt"
    with open(messages, "w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", "whydocs", "serve", "--port", str(port)],
            cwd=project.root,
            stderr=output,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        wait_until(lambda: "Cache in memory" in get("/sessions/add-cache/"))
        log.write_bytes(b"## Phase: Pl\xc3")
        wait_until(lambda: "the site stays as it was" in messages.read_text())
        assert "Cache in memory" in get("/sessions/add-cache/")
        log.write_text(phase("Plan", "2026-01-05", OLD, "**Half typed** `architectural: cach"), encoding="utf-8")
        wait_until(lambda: "Half typed" in get("/sessions/add-cache/"))
        wait_until(lambda: "shards" in get("/pagefind/index.json"))
        assert "No such page" in get("/nowhere/")
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 130
        assert "Traceback" not in messages.read_text()
    finally:
        server.kill()
