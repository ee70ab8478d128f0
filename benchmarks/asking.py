"""Times warm commands, as ratios: python benchmarks/asking.py [--no-meaning] [--no-reviews] PROJECT

A repository is cloned with its history. Any other PROJECT is copied and given one commit for each change, with the
files that its tasks name. A command's time is its CPU time, git's included, which other work changes little.
An MCP call is timed by the clock, so that ratio needs an idle machine.
"""

import argparse
import json
import re
import resource
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import anyio
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from measuring import WHYDOCS, environment

QUESTION = "What happens to the queue when one pull request breaks the build?"
REVIEWS = ("diff HEAD~20", "audit", "verify")
SOURCE_FILE = re.compile(r"`((?:\w[\w-]*/)+\w[\w-]*\.(?:py|ts|sh|sql))`")  # `src/cache.py`


class Bench:
    def __init__(self, scratch, runs):
        self.root = scratch / "project"
        self.runs = runs
        self.env = environment(scratch) | {"DB_PATH": str(scratch / "none.db"), "CLAUDE_PROJECT_DIR": str(self.root)}

    def run(self, *command, stdin=""):
        done = subprocess.run(command, cwd=self.root, env=self.env, input=stdin, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
        return done.stdout or done.stderr

    def seconds(self, commands, warm_ups=1):
        """The median of each. They take turns, so that a busy moment falls on all alike."""
        times = {name: [] for name in commands}
        for round_ in range(warm_ups + self.runs):
            for name, (arguments, stdin) in commands.items():
                start = cpu_seconds_of_children()
                output = self.run(*WHYDOCS, *arguments, stdin=stdin.replace("SESSION", str(round_)))
                times[name].append(cpu_seconds_of_children() - start)
                if not output or output.startswith("whydocs hook:"):
                    raise SystemExit(f"{name} gave no answer, so its time means nothing")
        return {name: median(taken[warm_ups:]) for name, taken in times.items()}

    async def call_seconds(self, calls):
        server = StdioServerParameters(command=WHYDOCS[0], args=[*WHYDOCS[1:], "mcp"], cwd=self.root, env=self.env)
        times = {name: [] for name in calls}
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            for _ in range(self.runs + 1):
                for name, arguments in calls.items():
                    start = time.perf_counter()
                    result = await session.call_tool(name, arguments)
                    times[name].append(time.perf_counter() - start)
                    assert not result.is_error, result.content
        return {name: median(taken[1:]) for name, taken in times.items()}


def cpu_seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def task_lists(root):
    """Each with the source files that it names."""
    for tasks in sorted(root.glob("openspec/changes/**/tasks.md")):
        files = sorted(set(SOURCE_FILE.findall(tasks.read_text(encoding="utf-8"))))
        yield tasks, [file for file in files if not file.startswith("openspec/")]


def most_named_file(root):
    named = Counter(file for _, files in task_lists(root) for file in files if (root / file).is_file())
    if not named:
        raise SystemExit("no tasks.md names a source file")
    return named.most_common(1)[0][0]


def copy_with_history(bench, project):
    if (project / ".git").exists():
        subprocess.run(["git", "clone", "-q", "--shared", str(project), str(bench.root)], check=True)
        return
    shutil.copytree(project, bench.root, ignore=shutil.ignore_patterns(".git"))
    git = ("git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    bench.run(*git, "init", "-q")
    for tasks, files in task_lists(bench.root):
        for file in files:
            (bench.root / file).parent.mkdir(parents=True, exist_ok=True)
            with (bench.root / file).open("a", encoding="utf-8") as source:
                source.write(f"# {tasks.parent.name}\n")
        bench.run(*git, "add", "--", str(tasks.parent), *files)
        bench.run(*git, "commit", "-q", "--allow-empty", "-m", "Carry out a change")
    bench.run(*git, "add", "-A")
    bench.run(*git, "commit", "-q", "--allow-empty", "-m", "Add the rest")


def print_ratio(label, seconds, base):
    print(f"{label:44}{seconds * 1000:6.0f} ms {seconds / base:7.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--meaning", action=argparse.BooleanOptionalAction, default=True, help="fetches the model")
    parser.add_argument("--reviews", action=argparse.BooleanOptionalAction, default=True, help="diff, audit, verify")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch).resolve(), options.runs)
        copy_with_history(bench, options.project)
        file = most_named_file(bench.root)
        ref = json.loads(bench.run(*WHYDOCS, "search", "--json", "--standing", "in-force", QUESTION))[0]["ref"]
        line = max((bench.root / file).read_text(encoding="utf-8").split("\n"), key=len)
        edit = {"file_path": str(bench.root / file), "old_string": line, "new_string": "return None"}
        event = {"session_id": "SESSION", "cwd": str(bench.root), "tool_input": edit}
        calls = {
            "show": {"ref": ref},
            "search": {"query": QUESTION},
            "why": {"paths": f"{file}:1"},
            "brief": {"task": QUESTION},
            "related": {"ref": ref},
        }
        commands = {"--version": (["--version"], ""), "hook": (["hook"], json.dumps(event))}
        commands |= {name: ([name, *arguments.values()], "") for name, arguments in calls.items()}
        commands |= {name: ([name], "") for name in ("decisions", "site")}
        if options.meaning:
            commands["meaning"] = (["search", "--meaning", QUESTION], "")
        # The first rounds write the pages and the site, and then look at the folders that this has changed.
        taken = bench.seconds(commands, warm_ups=3)
        meaning = taken.pop("meaning", None)
        for name, seconds in taken.items():
            print_ratio(f"{name}, against --version", seconds, taken["--version"])
        if meaning:
            print_ratio("search --meaning, against search", meaning, taken["search"])
        for name, seconds in anyio.run(bench.call_seconds, calls).items():
            print_ratio(f"the MCP tool {name}, against its command", seconds, taken[name])
        if options.reviews:
            taken = bench.seconds({line: (line.split(), "") for line in ("--version", *REVIEWS)})
            for line in REVIEWS:
                print_ratio(f"{line}, against --version", taken[line], taken["--version"])


if __name__ == "__main__":
    main()
