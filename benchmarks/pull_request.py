"""Shows what `whydocs diff` costs on pull requests of 300 and 3,000 files.

Each of those changes one line in that many of the project's own source files, which are copied under new names.
Times are CPU seconds, with those of git.
"""

import argparse
import shutil
import subprocess
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import GIT, WHYDOCS, cpu_seconds_of_children, measure

SIZES = (300, 3000)


def cpu_seconds(root: Path, *arguments: str) -> float:
    before = cpu_seconds_of_children()
    measure((*WHYDOCS, *arguments), root, root.parent)
    return cpu_seconds_of_children() - before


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
        files = commit_copies(root)
        first_report(root, files, 1)  # builds the indexes
        base = first_report(root, files, 1)
        small, large = (first_report(root, files, size) - base for size in SIZES)
        print(f"one file: {base:.1f} s. Beyond that, {SIZES[0]} files: {small:.1f} s; {SIZES[1]} files: {large:.1f} s")
        print(f"ten times the files take {large / small:.1f} times as long")


if __name__ == "__main__":
    main()
