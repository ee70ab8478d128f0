"""Times every feature through every interface, as a ratio to `whydocs --version` in the same run.

Each project is copied, with its history if it has one. A feature is timed cold, with no cache and no earlier output,
then after an edit to a decision, and then warm. The times are by the clock, so they need an idle machine.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from measuring import GIT, WHYDOCS, cpu_seconds_of_children, environment
from serving import save_to_page, serving
from site_search import first_result, visiting
from whydocs.project.settings import open_project
from whydocs.query.search.meaning_model import model_files

PARTS = ("hook", "commands", "writing", "meaning", "mcp", "plugin", "serve", "browser")
SOURCE_FILE = re.compile(r"\.(py|ts|tsx|js|go|rs|java|rb|cs)$")
COMMITS = 20
QUICK_RUNS = 3
QUICK_SECONDS = 0.2
SETTLING_SECONDS = 0.06  # until the store trusts the stamp of a file that was just saved
MKDOCS = "site_name: Manual\ntheme: {name: material}\nplugins: [search, whydocs: {root: project}]\n"


class Bench:
    """A copy of a project, what to ask about it, and the times taken."""

    def __init__(self, checkout: Path, scratch: Path, runs: int | None, clock: Callable[[], float]) -> None:
        self.scratch = scratch
        self.root = scratch / "project"
        self.runs = runs
        self.clock = clock
        self.versions: list[float] = []
        self.rows: dict[str, list[float | None]] = {}
        self._copy(checkout)
        self.decision = self._middle_decision()
        self.question = f"Why {self.decision['title']}?"
        self.file = self._most_changed_file()
        self.line = max((self.root / self.file).read_text(encoding="utf-8").split("\n"), key=len)

    def _copy(self, checkout: Path) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        shutil.copytree(checkout, self.root, symlinks=True)
        if not (self.root / ".git").exists():
            self.run(*GIT, "init")
            self.run(*GIT, "commit", "--allow-empty", "-m", "Begin")
            self.run(*GIT, "add", "-A")
            self.run(*GIT, "commit", "-m", "Add everything")
        self.run(*GIT, "status")  # renews git's index, to which every copied file looks changed

    def _middle_decision(self) -> dict:
        """One whose title stands in its file as it is shown, so that it can be edited."""
        decisions = json.loads(self.run(*WHYDOCS, "export"))["decisions"]
        in_force = [found for found in decisions if found["standing"] == "in-force" and not found["twin"]]
        editable = [found for found in in_force if found["title"].encode() in (self.root / found["path"]).read_bytes()]
        return editable[len(editable) // 2]

    def _most_changed_file(self) -> str:
        changes = Counter(self.run(*GIT, "log", "--format=", "--name-only", "--no-renames").splitlines())
        return next(
            name for name, _ in changes.most_common() if SOURCE_FILE.search(name) and (self.root / name).exists()
        )

    def run(self, *command: str, stdin: str = "") -> str:
        # The hook tells a session nothing twice.
        stdin = stdin.replace("NEW-SESSION", str(time.monotonic_ns()))
        done = subprocess.run(command, cwd=self.root, input=stdin, capture_output=True, encoding="utf-8")
        if done.returncode or done.stderr.startswith("whydocs hook:"):  # which never fails an edit
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr[-2000:]}")
        return done.stdout

    def forget(self) -> None:
        shutil.rmtree(self.root / "_site", ignore_errors=True)
        for kept in (self.scratch / "cache/whydocs").glob("*/"):
            if kept.name != "models":
                shutil.rmtree(kept)

    def edit(self) -> str:
        """Adds a word to the decision's title, and returns it."""
        word = f"saved{time.monotonic_ns() % 1_000_000}"
        file, title = self.root / self.decision["path"], self.decision["title"]
        file.write_bytes(file.read_bytes().replace(title.encode(), f"{title} {word}".encode()))
        return word

    def seconds(self, action: Callable[[], object]) -> float:
        start = self.clock()
        action()
        return self.clock() - start

    def warm(self, timed: Callable[[], float]) -> float:
        """The median of some runs. Without `--runs`, only quick features are repeated."""
        times = [timed()]
        while len(times) < (self.runs or QUICK_RUNS) and (self.runs or sum(times) < QUICK_SECONDS):
            times.append(timed())
        return median(times)

    def time(self, name: str, timed: Callable[[], float]) -> None:
        first = timed()
        self.edit()
        time.sleep(SETTLING_SECONDS)
        edited = timed()
        if name == "decisions":
            timed()  # looks once more at the folder that the last run wrote in
        self.note(name, first, self.warm(timed), edited)

    def command(self, *arguments: str, stdin: str = "") -> float:
        return self.seconds(partial(self.run, *WHYDOCS, *arguments, stdin=stdin))

    def time_command(self, name: str, *arguments: str) -> None:
        self.forget()
        self.time(name, partial(self.command, *arguments))

    def note(self, name: str, cold: float | None, warm: float | None = None, edited: float | None = None) -> None:
        """The machine's speed drifts, so each row has a baseline of its own."""
        version = median(self.command("--version") for _ in range(self.runs or QUICK_RUNS))
        self.versions.append(version)
        self.rows[name] = [seconds and seconds / version for seconds in (cold, warm, edited)]

    def print_ratios(self, project: str) -> None:
        version = median(self.versions)
        print(f"\n{f'{project}: --version takes {version * 1000:.0f} ms':52}    cold    warm  edited")
        for name, ratios in self.rows.items():
            print(f"{name:52}" + "".join(f"{ratio:8.1f}" if ratio else " " * 8 for ratio in ratios))


def time_hook(bench: Bench) -> None:
    edit = {"file_path": str(bench.root / bench.file), "old_string": bench.line, "new_string": "return None"}
    event = {"session_id": "NEW-SESSION", "cwd": str(bench.root), "tool_input": edit}

    def seconds() -> float:
        """In a large project the hook answers with what it has, and leaves a process to renew its index."""
        taken = bench.command("hook", stdin=json.dumps(event))
        while any(str(bench.root) in (each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"])):
            time.sleep(0.05)
        return taken

    bench.forget()
    bench.time("hook", seconds)


def time_commands(bench: Bench) -> None:
    commits = min(COMMITS, int(bench.run(*GIT, "rev-list", "--count", "--first-parent", "HEAD")) - 1)
    bench.time_command("show", "show", bench.decision["ref"])
    bench.time_command("search", "search", bench.question)
    bench.time_command("brief", "brief", bench.question)
    bench.time_command("why PATH:LINE", "why", f"{bench.file}:1")
    bench.time_command("related", "related", bench.decision["ref"])
    bench.time_command(f"diff HEAD~{commits}", "diff", f"HEAD~{commits}")
    for name in ("lint", "audit", "verify", "explain", "decisions", "site"):
        bench.time_command(name, name)
    for name in ("export", "classify"):  # cold, they only load, as `lint` does
        bench.note(name, None, bench.warm(partial(bench.command, name)))


def time_writing(bench: Bench) -> None:
    """Each run follows the edit that the last one made."""
    (bench.root / "openspec/changes/try-it").mkdir(parents=True)
    bench.command("episode", "start")
    commands = {
        "log": ("try-it", "--phase", "Plan Iteration", "--decision", bench.question, "It helps"),
        "register record": ("--slug", "try-it", "--id", "D1", "--title", "Where", "--chosen", "Here"),
        "episode decide": (bench.question,),
    }
    for name, arguments in commands.items():
        bench.forget()
        cold, edited = (bench.command(*name.split(), *arguments) for _ in range(2))
        bench.note(name, cold, None, edited)
    bench.note("mark", None, None, bench.command("mark", bench.decision["ref"], "--lasting"))
    bench.command("handshake", "close", stdin=f"## Goal\nTry it.\n## File Anchors\n- `{bench.file}` — the code\n")
    bench.forget()
    cold = bench.command("handshake")
    bench.command("why", bench.file)  # `handshake` reads the cache, but never fills it
    bench.note("handshake", cold, bench.warm(partial(bench.command, "handshake")))


def time_meaning(bench: Bench) -> None:
    model_files(open_project(bench.root))  # the download is not timed
    bench.time_command("search --meaning", "search", "--meaning", bench.question)


def time_mcp(bench: Bench) -> None:
    """One server answers all, so only its first call is wholly cold."""
    patch = f"*** Begin Patch\n*** Update File: {bench.file}\n@@\n-{bench.line}\n+return None\n*** End Patch\n"
    calls = {
        "show": {"ref": bench.decision["ref"]},
        "search": {"query": bench.question},
        "brief": {"task": bench.question},
        "why": {"paths": f"{bench.file}:1"},
        "check_patch": {"patch": patch},
        "related": {"ref": bench.decision["ref"]},
        "audit_packets": {},
        "verify_packets": {},
    }
    server = StdioServerParameters(command=WHYDOCS[0], args=[*WHYDOCS[1:], "mcp"], cwd=bench.root, env=dict(os.environ))
    bench.forget()
    with start_blocking_portal() as portal, ExitStack() as stack:
        streams = stack.enter_context(portal.wrap_async_context_manager(stdio_client(server)))
        session = stack.enter_context(portal.wrap_async_context_manager(ClientSession(*streams)))

        def call(name: str) -> None:
            result = portal.call(session.call_tool, name, calls[name])
            if result.is_error:
                sys.exit(f"{name} failed:\n{result.content}")

        bench.note("MCP: starting", bench.seconds(partial(portal.call, session.initialize)))
        for name in calls:
            bench.time(f"MCP: {name}", partial(bench.seconds, partial(call, name)))


def time_plugin(bench: Bench) -> None:
    (bench.scratch / "docs").mkdir(exist_ok=True)
    (bench.scratch / "docs/index.md").write_text("# Manual\n")
    (bench.scratch / "mkdocs.yml").write_text(MKDOCS)
    build = partial(bench.run, sys.executable, "-m", "mkdocs", "build", "-q", "-f", "../mkdocs.yml")
    bench.forget()
    cold = bench.seconds(build)
    bench.edit()
    bench.note("mkdocs build, with the plugin", cold, None, bench.seconds(build))  # MkDocs always builds all


def time_serve(bench: Bench) -> None:
    bench.forget()
    start = time.perf_counter()
    with serving(bench.root, bench.scratch) as get:
        page = bench.decision["url"].partition("#")[0]
        get(page)
        first = time.perf_counter() - start
        warm = bench.seconds(partial(get, page))
        bench.note("serve, until the page has come", first, warm, save_to_page(get, page, bench.edit))


def time_browser(bench: Bench) -> None:
    bench.command("site")
    site = bench.root / "_site"
    bench.note("Chromium: the first search result", first_result(site, bench.question)[0])
    largest = max(site.rglob("index.html"), key=os.path.getsize).parent.relative_to(site)
    with visiting(site, []) as page:
        home = page.url
        for name, path in (("the decision's page", bench.decision["url"]), ("the largest page", f"{largest}/")):
            page.goto("about:blank")
            bench.note(f"Chromium: {name}", bench.seconds(partial(page.goto, home + path)), bench.seconds(page.reload))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, nargs="+")
    parser.add_argument("--runs", type=int, help="of each warm feature; by default up to three of the quick ones")
    parser.add_argument("--only", action="append", choices=PARTS, help="default: all")
    parser.add_argument("--cpu", action="store_true", help="take CPU time, git's included, and leave out the servers")
    options = parser.parse_args()
    timers = {"hook": time_hook, "commands": time_commands, "meaning": time_meaning, "plugin": time_plugin}
    if not options.cpu:
        timers |= {"mcp": time_mcp, "serve": time_serve, "browser": time_browser}
    timers["writing"] = time_writing  # last, since it adds decisions
    clock = cpu_seconds_of_children if options.cpu else time.perf_counter
    with TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        os.environ.update(environment(scratch))
        # Handshakes and the register are kept in the home folder.
        os.environ.update(HOME=str(scratch), DB_PATH=str(scratch / "register.db"))
        os.environ["CLAUDE_PROJECT_DIR"] = str(scratch / "project")
        for checkout in options.checkouts:
            bench = Bench(checkout, scratch, options.runs, clock)
            for part, timer in timers.items():
                if part in (options.only or PARTS):
                    timer(bench)
            bench.print_ratios(checkout.resolve().name)


if __name__ == "__main__":
    main()
