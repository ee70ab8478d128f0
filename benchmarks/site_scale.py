"""Builds a grown project with whydocs, and its bare logs with MkDocs Material and with Zensical."""

import argparse
import shutil
import socket
import subprocess
import sys
import threading
import time
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from measuring import WHYDOCS, environment, forget, grow, measure, megabytes_in

PEERS = {
    "MkDocs Material": (sys.executable, "-m", "mkdocs", "build", "-q"),
    "Zensical": (sys.executable, "-m", "zensical", "build"),
}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("project", type=Path)
    arguments.add_argument("--logs", type=int, default=1040)
    arguments.add_argument("--large", type=int, default=5200, help="logs in the second build; 0 leaves it out")
    arguments.add_argument("--whole-changes", action="store_true", help="give whydocs the designs and proposals too")
    arguments.add_argument("--query", default="worktree isolation")
    options = arguments.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        project = scratch / "project"
        logs = grow(options.project, project, options.logs, whole_changes=options.whole_changes)
        peer_seconds, peer_size = min(build_peer(name, logs, scratch) for name in PEERS)
        seconds, size = build_ours(project, scratch, 3)
        print(f"  {peer_seconds / seconds:.1f} times as fast as the faster peer (target 3)")
        print(f"  {size / peer_size:.3f} of its bytes (target 0.2)")
        first_search(project / "_site", options.query)
        reload = serve_reload(project, logs[len(logs) // 2], scratch)
        print(
            f"serve, from saving to the new page: {reload:.2f} s = {reload / seconds:.2f} of a cold site (target 0.2)"
        )
        if options.large:
            grow(options.project, scratch / "large", options.large, whole_changes=options.whole_changes)
            large_seconds, large_size = build_ours(scratch / "large", scratch, 1)
            print(f"  {large_seconds / seconds:.1f} times the time, {large_size / size:.1f} times the size (target 6)")


def build_peer(name: str, logs: list[Path], scratch: Path) -> tuple[float, float]:
    folder = scratch / "peer"
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text("site_name: Logs\ntheme:\n  name: material\nplugins: [search]\n")
    (folder / "docs/index.md").write_text("# Logs\n")
    for log in logs:
        # Zensical stops at a log that opens with "---", taking it for front matter.
        (folder / "docs" / f"{log.parent.name}.md").write_bytes(b"\n" + log.read_bytes().removeprefix(b"---"))
    seconds, size = measure(PEERS[name], folder, scratch).seconds, megabytes_in(folder / "site")
    print(f"{name}, {len(logs):,} logs: {seconds:.1f} s, {size:.0f} MB", flush=True)
    shutil.rmtree(folder)
    return seconds, size


def build_ours(project: Path, scratch: Path, times: int) -> tuple[float, float]:
    """Cold builds. Watching memory slows a build, so one more is run for that."""
    costs = []
    for watched in [True, *[False] * times]:
        forget(scratch)
        shutil.rmtree(project / "_site", ignore_errors=True)
        costs.append(measure((*WHYDOCS, "site"), project, scratch, memory=watched))
    seconds, size = median(cost.seconds for cost in costs[1:]), megabytes_in(project / "_site")
    largest = max(page.stat().st_size for page in (project / "_site").rglob("*.html"))
    logs = sum(1 for _ in project.rglob("session-log.md"))
    print(f"whydocs, {logs:,} logs: {seconds:.1f} s, {size:.0f} MB, peak memory {costs[0].megabytes:.0f} MB")
    print(f"  largest page {largest / 1000:.0f} kB (target 500)", flush=True)
    return seconds, size


def first_search(site: Path, query: str) -> None:
    """From opening the search on a fresh home page to its first result. The server compresses nothing."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def send_header(self, keyword: str, value: str) -> None:
            if keyword == "Content-Length":
                sent.append(int(value))
            super().send_header(keyword, value)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server, sync_playwright() as driver:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/", wait_until="networkidle")
        start = time.perf_counter()
        page.keyboard.press("/")
        page.keyboard.insert_text(query)
        page.wait_for_function("document.querySelector('.wd-search li')")
        seconds = time.perf_counter() - start
        print(f"first search result: {seconds:.2f} s, {sum(sent) / 1e6:.2f} MB with the home page (targets 1 and 1.5)")
        server.shutdown()


def serve_reload(project: Path, log: Path, scratch: Path) -> float:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    change = log.parent.name[len("2026-01-01-") :] if log.parent.parent.name == "archive" else log.parent.name

    def wait_for(path: str, text: str) -> None:
        deadline = time.monotonic() + 300
        while time.monotonic() < deadline:
            connection = HTTPConnection("127.0.0.1", port)
            try:
                connection.request("GET", path)
                if text.encode() in connection.getresponse().read():
                    return
            except ConnectionError:
                pass
            time.sleep(0.02)
        sys.exit(f"serve never showed '{text}' at {path}")

    command = (*WHYDOCS, "serve", "--port", str(port))
    server = subprocess.Popen(command, cwd=project, env=environment(scratch), stderr=subprocess.DEVNULL)
    times = []
    try:
        wait_for("/pagefind/index.json", "shards")
        for number in range(5):
            start = time.perf_counter()
            with open(log, "a", encoding="utf-8") as file:
                file.write(
                    f"\n## Phase: Edit {number} (2030-01-01)\n\n### Decisions\n1. **Saved {number}** — just now\n"
                )
            wait_for(f"/sessions/{change}/", f"Saved {number}")
            times.append(time.perf_counter() - start)
            time.sleep(3)
    finally:
        server.terminate()
        server.wait()
    return median(times)


if __name__ == "__main__":
    main()
