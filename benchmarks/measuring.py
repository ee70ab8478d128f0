"""What the benchmarks share: a grown project, and a measured command."""

import os
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

WHYDOCS = (sys.executable, "-m", "whydocs")
GIT = ("git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the whole process tree


def grow(project: Path, target: Path, logs: int, *, whole_changes: bool = False) -> list[Path]:
    """Copies the project's logs under new change names until there are that many, and returns them."""
    originals = sorted((project / "openspec/changes").rglob("session-log.md"))
    if not originals:
        sys.exit(f"{project} has no session logs")
    shutil.copytree(project / "openspec/specs", target / "openspec/specs")
    copies = []
    for number in range(logs):
        round_, log = number // len(originals), originals[number % len(originals)]
        folder = target / log.parent.relative_to(project).with_name(log.parent.name + (f"-{round_}" if round_ else ""))
        if whole_changes:
            shutil.copytree(log.parent, folder)
        else:
            folder.mkdir(parents=True)
            shutil.copy(log, folder)
            if not round_ and (log.parent / "specs").is_dir():  # these declare capabilities
                shutil.copytree(log.parent / "specs", folder / "specs")
        copies.append(folder / log.name)
    return copies


def environment(scratch: Path) -> dict[str, str]:
    """Keeps whydocs' cache in the scratch folder. Its bytecode is kept, as an installed package's is."""
    settings = {"XDG_CACHE_HOME": str(scratch / "cache"), "NO_MKDOCS_2_WARNING": "1", "PYTHONDONTWRITEBYTECODE": ""}
    return {**os.environ, **settings}


def forget(scratch: Path) -> None:
    shutil.rmtree(scratch / "cache", ignore_errors=True)


def measure(command: tuple[str, ...], folder: Path, scratch: Path, *, memory: bool = False) -> Cost:
    with open(scratch / "output.txt", "wb") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment(scratch), stdout=output, stderr=subprocess.STDOUT
        )
        peak = 0
        while memory and process.poll() is None:
            peak = max(peak, _memory(process.pid))
            time.sleep(0.1)
        code = process.wait()
        seconds = time.perf_counter() - start
    if code:
        sys.exit(f"{' '.join(command)} failed:\n{(scratch / 'output.txt').read_text(errors='replace')[-2000:]}")
    return Cost(seconds, peak / 1e6)


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def megabytes_in(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def _memory(pid: int) -> int:
    """Pages that forked workers share count once where the system can tell."""
    try:
        process = psutil.Process(pid)
        sizes = [each.memory_full_info() for each in (process, *process.children(recursive=True))]
    except psutil.Error:
        return 0
    return sum(getattr(size, "pss", size.rss) for size in sizes)
