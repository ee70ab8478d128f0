"""Times `whydocs decisions` against `whydocs --version` and against a bare Markdown parse of the same logs."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import WHYDOCS, forget, grow, measure

DECISIONS = (*WHYDOCS, "decisions")
VERSION = (*WHYDOCS, "--version")
BARE_PARSE = """
from pathlib import Path
from markdown_it import MarkdownIt
parser = MarkdownIt("commonmark").enable("table")
for log in Path("openspec").rglob("session-log.md"):
    parser.parse(log.read_text(encoding="utf-8"))
"""


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("project", type=Path)
    arguments.add_argument("--logs", type=int, default=5200)
    arguments.add_argument("--runs", type=int, default=5)
    arguments.add_argument("--whole-changes", action="store_true", help="copy designs and proposals with the logs")
    options = arguments.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        small, large = scratch / "small", scratch / "large"
        copy_project(options.project, small)

        def cold(project: Path, memory: bool = False) -> float:
            forget(scratch)
            shutil.rmtree(project / "docs/decisions", ignore_errors=True)
            return measure(DECISIONS, project, scratch, memory=memory)[memory]

        cold(small)  # compiles the bytecode, as installing does
        version, fresh = [], []
        for _ in range(3 * options.runs):
            version.append(measure(VERSION, small, scratch).seconds)
            fresh.append(cold(small))
        report("Cold, in times --version", fresh, version)

        logs = grow(options.project, large, options.logs, whole_changes=options.whole_changes)
        tagged = next(log for log in logs if "`architectural: " in log.read_text(encoding="utf-8"))

        def edited() -> float:
            # A new first line moves every decision, so the log's capability pages change.
            tagged.write_bytes(b"\n" + tagged.read_bytes())
            return measure(DECISIONS, large, scratch).seconds

        # In turns, so that a change in the machine's load reaches all three alike.
        bare, fresh, warm = [], [], []
        for _ in range(options.runs):
            bare.append(measure((sys.executable, "-c", BARE_PARSE), large, scratch).seconds)
            fresh.append(cold(large))
            warm += [edited() for _ in range(3)]
        report(f"{options.logs:,} logs, cold, against a bare markdown-it-py parse", fresh, bare)
        report(f"{options.logs:,} logs, after one edit, against that parse", warm, bare)
        print(f"{options.logs:,} logs, cold, peak memory: {cold(large, memory=True):.0f} MB")


def copy_project(project: Path, target: Path) -> None:
    """A repository is cloned, since git then says which files there are."""
    if (project / ".git").exists():
        subprocess.run(["git", "clone", "-q", "--shared", str(project), str(target)], check=True)
    else:
        shutil.copytree(project, target, ignore=shutil.ignore_patterns("_site"))


def report(job: str, times: list[float], baselines: list[float]) -> None:
    seconds, baseline = median(times), median(baselines)
    print(f"{job}: {seconds / baseline:.3g} ({seconds:.3f} s against {baseline:.3f} s)", flush=True)


if __name__ == "__main__":
    main()
