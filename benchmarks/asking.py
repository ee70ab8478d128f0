"""Times warm questions, as ratios: python benchmarks/asking.py [--no-meaning] PROJECT

PROJECT is copied and given a history of one commit for each change, with the files that its tasks name.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import anyio
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from measuring import WHYDOCS, environment

QUESTION = "What happens to the queue when one pull request breaks the build?"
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
        return done.stdout

    def seconds(self, commands):
        """The median of each. They take turns, so that a busy moment falls on all alike. The first round warms up."""
        times = {name: [] for name in commands}
        for round_ in range(self.runs + 1):
            for name, (arguments, stdin) in commands.items():
                start = time.perf_counter()
                output = self.run(*WHYDOCS, *arguments, stdin=stdin.replace("SESSION", str(round_)))
                times[name].append(time.perf_counter() - start)
                if not output:
                    raise SystemExit(f"{name} gave no answer, so its time means nothing")
        return {name: median(taken[1:]) for name, taken in times.items()}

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


def copy_with_history(bench, project):
    """Returns the source file that most changes touch."""
    shutil.copytree(project, bench.root, ignore=shutil.ignore_patterns(".git"))
    git = ("git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    bench.run(*git, "init", "-q")
    touched = []
    for tasks in sorted(bench.root.glob("openspec/changes/**/tasks.md")):
        files = sorted(set(SOURCE_FILE.findall(tasks.read_text(encoding="utf-8"))))
        files = [file for file in files if not file.startswith("openspec/")]
        for file in files:
            (bench.root / file).parent.mkdir(parents=True, exist_ok=True)
            with (bench.root / file).open("a", encoding="utf-8") as source:
                source.write(f"# {tasks.parent.name}\n")
        bench.run(*git, "add", "--", str(tasks.parent), *files)
        bench.run(*git, "commit", "-q", "--allow-empty", "-m", "Carry out a change")
        touched += files
    bench.run(*git, "add", "-A")
    bench.run(*git, "commit", "-q", "--allow-empty", "-m", "Add the rest")
    if not touched:
        raise SystemExit(f"no tasks.md in {project} names a source file")
    return max(sorted(set(touched)), key=touched.count)


def print_ratio(label, seconds, base, target):
    aim = f"at most {target}" if target else ""
    print(f"{label:44}{seconds * 1000:6.0f} ms {seconds / base:7.2f}  {aim}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--meaning", action=argparse.BooleanOptionalAction, default=True, help="fetches the model")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch).resolve(), options.runs)
        file = copy_with_history(bench, options.project)
        ref = json.loads(bench.run(*WHYDOCS, "search", "--json", "--standing", "in-force", QUESTION))[0]["ref"]
        time.sleep(2)  # files that were only just written are read again on every call
        event = {"session_id": "SESSION", "cwd": str(bench.root), "tool_input": {"file_path": str(bench.root / file)}}
        calls = {
            "show": {"ref": ref},
            "search": {"query": QUESTION},
            "why": {"paths": file},
            "brief": {"task": QUESTION},
            "related": {"ref": ref},
        }
        commands = {"--version": (["--version"], ""), "hook": (["hook"], json.dumps(event))}
        commands |= {name: ([name, *arguments.values()], "") for name, arguments in calls.items()}
        if options.meaning:
            commands["meaning"] = (["search", "--meaning", QUESTION], "")
        taken = bench.seconds(commands)
        called = anyio.run(bench.call_seconds, calls)
    targets = {"--version": None, "show": 4, "search": 4, "why": None, "brief": None, "hook": 3}
    for name, target in targets.items():
        print_ratio(f"{name}, against --version", taken[name], taken["--version"], target)
    if options.meaning:
        print_ratio("search --meaning, against search", taken["meaning"], taken["search"], 2)
    for name, seconds in called.items():
        print_ratio(f"the MCP tool {name}, against its command", seconds, taken[name], 0.1)


if __name__ == "__main__":
    main()
