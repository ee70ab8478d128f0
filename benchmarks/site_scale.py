"""Builds a project, copied several times, with whydocs, with MkDocs Material and with Zensical.

The peers get the same text: a page for each change, with its proposal, design and log. They take most of the time,
so `--quick` runs only MkDocs Material, which has been the faster, and only what gives a ratio of speed or size.
"""

import argparse
import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import WHYDOCS, forget, measure, megabytes_in
from serving import save_to_page, serving
from site_search import first_result

PEERS = {
    "MkDocs Material": (sys.executable, "-m", "mkdocs", "build", "-q"),
    "Zensical": (sys.executable, "-m", "zensical", "build"),
}
TEXTS = ("proposal.md", "design.md", "session-log.md")
PARTS = ("peers", "edit", "search", "serve", "memory", "growth")
QUICK_PARTS = ("peers", "edit")
SITE = (*WHYDOCS, "site")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("project", type=Path)
    arguments.add_argument("--copies", type=int, default=8, help="of each change (default: 8)")
    arguments.add_argument("--large", type=int, default=36, help="copies in the second build for memory; 0 for none")
    arguments.add_argument("--runs", type=int, default=3, help="of each of whydocs' builds; the median counts")
    arguments.add_argument("--only", action="append", choices=PARTS, help="default: all")
    arguments.add_argument("--quick", action="store_true", help=f"one peer, and only {', '.join(QUICK_PARTS)}")
    arguments.add_argument("--question", default="Why do agents work in isolated worktrees?")
    options = arguments.parse_args()
    parts = options.only or (QUICK_PARTS if options.quick else PARTS)
    peers = ["MkDocs Material"] if options.quick else list(PEERS)
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        project = scratch / "project"
        changes = copy_changes(options.project, project, options.copies)
        log = next(change for change in changes if (change / "session-log.md").exists()) / "session-log.md"
        cold = median(cold_build(project, scratch).seconds for _ in range(options.runs))
        size = megabytes_in(project / "_site")
        say(f"whydocs, {len(changes):,} changes, cold: {cold:.1f} s, {size:.0f} MB")
        if "peers" in parts:
            peer_seconds, peer_size = min(build_with_peer(name, changes, scratch) for name in peers)
            say(f"  {peer_seconds / cold:.1f} times as fast as the faster peer (target 7)")
            say(f"  {size / peer_size:.3f} of its bytes (target 0.15)")
        if "edit" in parts:
            seconds = median(build_after_edit(project, log, scratch) for _ in range(options.runs))
            say(f"site after one edit: {seconds:.2f} s = {seconds / cold:.2f} of cold (target 0.1)")
        if "search" in parts:
            seconds, megabytes = first_result(project / "_site", options.question)
            say(f"first search result: {seconds:.2f} s, {megabytes:.2f} MB uncompressed (targets 0.5 and 1)")
        if "serve" in parts:
            seconds = serve_after_edit(project, log, scratch)
            say(f"serve, from a save to the new page: {seconds:.2f} s = {seconds / cold:.2f} of cold (target 0.1)")
        if "memory" in parts:
            report_memory(options.project, options.copies, scratch)
        if "memory" in parts and options.large:
            report_memory(options.project, options.large, scratch)
        if "growth" in parts:
            report_growth(options.project, scratch)


def say(line: str) -> None:
    print(line, flush=True)


def copy_changes(project: Path, target: Path, copies: int) -> list[Path]:
    """Makes a project with that many copies of each whole change, under new names, and returns their folders."""
    changes = project / "openspec/changes"
    originals = [folder for folder in sorted([*changes.glob("*"), *changes.glob("archive/*")]) if folder.is_dir()]
    originals = [folder for folder in originals if folder != changes / "archive"]
    if not originals:
        sys.exit(f"{project} has no changes")
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(project / "openspec/specs", target / "openspec/specs")
    made = []
    for number in range(copies):
        for original in originals:
            name = f"{original.name}-{number}" if number else original.name
            made.append(shutil.copytree(original, target / original.relative_to(project).with_name(name)))
    return made


def cold_build(project: Path, scratch: Path, *, memory: bool = False):
    forget(scratch)
    shutil.rmtree(project / "_site", ignore_errors=True)
    return measure(SITE, project, scratch, memory=memory)


def build_with_peer(name: str, changes: list[Path], scratch: Path) -> tuple[float, float]:
    folder = scratch / "peer"
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text("site_name: Changes\ntheme:\n  name: material\nplugins: [search]\n")
    (folder / "docs/index.md").write_text("# Changes\n")
    for change in changes:
        texts = [(change / text).read_bytes() for text in TEXTS if (change / text).exists()]
        # The heading also keeps a text that opens with "---" from being taken for front matter.
        (folder / "docs" / f"{change.name}.md").write_bytes(b"\n\n".join([f"# {change.name}".encode(), *texts]))
    seconds = measure(PEERS[name], folder, scratch).seconds
    size = megabytes_in(folder / "site")
    say(f"{name}: {seconds:.1f} s, {size:.0f} MB")
    shutil.rmtree(folder)
    return seconds, size


def edit(log: Path) -> str:
    """Appends a decision, and returns its title."""
    title = f"Saved {time.monotonic_ns() % 1_000_000}"
    with open(log, "a", encoding="utf-8") as file:
        file.write(f"\n## Phase: {title} (2030-01-01)\n\n### Decisions\n1. **{title}** — just now\n")
    return title


def build_after_edit(project: Path, log: Path, scratch: Path) -> float:
    title = edit(log)
    seconds = measure(SITE, project, scratch).seconds
    if title not in (project / "_site" / page_of(log) / "index.html").read_text(encoding="utf-8"):
        sys.exit("the edit is not on its page")
    return seconds


def page_of(log: Path) -> str:
    change = log.parent.name
    if log.parents[1].name == "archive":
        change = change[len("2026-01-01-") :]
    return f"sessions/{change}/"


def serve_after_edit(project: Path, log: Path, scratch: Path) -> float:
    with serving(project, scratch) as get:
        return save_to_page(get, page_of(log), lambda: edit(log), pause=2)


def report_memory(source: Path, copies: int, scratch: Path) -> None:
    """Watching memory slows a build, so this one is not timed."""
    changes = copy_changes(source, scratch / "other", copies)
    peak = cold_build(scratch / "other", scratch, memory=True).megabytes
    say(f"peak memory of all processes, {len(changes):,} changes: {peak:.0f} MB")


def report_growth(source: Path, scratch: Path) -> None:
    """The time for a project without changes is taken off, since it would flatter the ratio."""
    seconds = {}
    for copies in (0, 1, 10):
        copy_changes(source, scratch / "other", copies)
        seconds[copies] = cold_build(scratch / "other", scratch).seconds
    growth = (seconds[10] - seconds[0]) / (seconds[1] - seconds[0])
    say(f"ten copies in {seconds[10]:.1f} s, one in {seconds[1]:.1f} s: {growth:.1f} times (target 12)")


if __name__ == "__main__":
    main()
