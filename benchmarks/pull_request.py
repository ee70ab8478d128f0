"""Shows what `whydocs diff` costs: warm on a project's history, and on pull requests of 300 and 3,000 files.

Each of those changes one line in that many of the project's own source files, which are copied under new names.
Times are CPU seconds, with those of git.
"""

import argparse
import resource
import shutil
import subprocess
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import WHYDOCS, measure

SIZES = (300, 3000)
RUNS = 5
GIT = ("git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")


def cpu_seconds(root: Path, *arguments: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    measure((*WHYDOCS, *arguments), root, root.parent)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def warm_ratio(root: Path) -> float:
    for _ in range(2):
        cpu_seconds(root, "diff", "HEAD~20")
    runs = [(cpu_seconds(root, "diff", "HEAD~20"), cpu_seconds(root, "--version")) for _ in range(RUNS)]
    return median(diff for diff, _ in runs) / median(version for _, version in runs)


def commit_copies(root: Path) -> list[Path]:
    """The same files come round again, so that the larger request is ten times the smaller."""
    originals = [file for file in sorted(root.rglob("*.py")) if " = " in file.read_text(errors="replace")]
    copies = []
    for number, original in zip(range(max(SIZES)), cycle(originals[: min(SIZES)])):
        copy = root / f"copies/{number}/{original.name}"
        copy.parent.mkdir(parents=True)
        copies.append(Path(shutil.copy(original, copy)))
    subprocess.run([*GIT, "add", "--force", "copies"], cwd=root, check=True)
    subprocess.run([*GIT, "commit", "-qm", "Add copies"], cwd=root, check=True)
    return copies


def first_report(root: Path, files: list[Path], size: int) -> float:
    for file in files[:size]:
        file.write_bytes(file.read_bytes().replace(b" = ", b" = not ", 1))
    return cpu_seconds(root, "diff", "HEAD")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="a git repository with decisions and Python files")
    project = parser.parse_args().project
    with TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / "project"
        subprocess.run([*GIT, "clone", "-q", "--shared", project, root], check=True)
        print(f"diff HEAD~20, cold: {cpu_seconds(root, 'diff', 'HEAD~20'):.1f} s", flush=True)
        print(f"diff HEAD~20, warm: {warm_ratio(root):.1f} times --version", flush=True)
        files = commit_copies(root)
        first_report(root, files, 1)  # builds the indexes
        base = first_report(root, files, 1)
        small, large = (first_report(root, files, size) - base for size in SIZES)
        print(f"one file: {base:.1f} s. Beyond that, {SIZES[0]} files: {small:.1f} s; {SIZES[1]} files: {large:.1f} s")
        print(f"ten times the files take {large / small:.1f} times as long")


if __name__ == "__main__":
    main()
