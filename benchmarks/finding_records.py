"""What the search for records adds to a warm command in a large repository.

    python benchmarks/finding_records.py [FILES]

Two like repositories are asked in turn. In one, `adr-folders` turns the search off. The times are CPU time.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import WHYDOCS, cpu_seconds_of_children, environment

RUNS = 21
RECORDS = "handbook/engineering/decisions"
RECORD = "# {0}. Use store {0}\n\n## Status\n\nAccepted\n\n## Context\n\nWe need one.\n\n## Decision\n\nStore {0}.\n"
PAGE = "# A page\n\n## Usage\n\n" + "Some words about this part of the code.\n" * 100


def make_repository(root: Path, files: int) -> None:
    """Ten files to a folder, and one file in twenty is Markdown."""
    texts = {f"{RECORDS}/{number:04}-store.md": RECORD.format(number) for number in range(1, 51)}
    for number in range(files - len(texts)):
        folder = f"packages/p{number // 1000}/m{number // 100 % 10}/f{number // 10 % 10}"
        name, text = (f"page{number}.md", PAGE) if number % 40 < 2 else (f"code{number}.py", "pass\n")
        texts[f"{folder}/{name}"] = text
    for path, text in texts.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    subprocess.run(["git", "add", "-A"], cwd=root, check=True)


def cpu_seconds(root: Path, cache: Path) -> float:
    before = cpu_seconds_of_children()
    command = [*WHYDOCS, "search", "store"]
    found = subprocess.check_output(command, cwd=root, env=environment(cache), stderr=subprocess.STDOUT)
    assert b"Use store" in found
    return cpu_seconds_of_children() - before


def main(files: int) -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        searched, named = scratch / "searched", scratch / "named"
        for root, settings in ((searched, 'site-name = "Shop"'), (named, f'adr-folders = ["{RECORDS}"]')):
            make_repository(root, files)
            (root / "openspec/specs/storage").mkdir(parents=True)
            (root / "whydocs.toml").write_text(settings)
            time.sleep(0.2)  # a file that was only just saved is never trusted
            for _ in range(3):
                cpu_seconds(root, scratch)
        pairs = [(cpu_seconds(searched, scratch), cpu_seconds(named, scratch)) for _ in range(RUNS)]
        with_search, without = (statistics.median(times) for times in zip(*pairs, strict=True))
        print(f"{files:,} files, warm: {with_search:.3f} s with the search, {without:.3f} s without")
        print(f"ratio: {with_search / without:.2f}")
        os.utime(searched / "packages")
        print(f"once after a folder has changed: {cpu_seconds(searched, scratch):.3f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
