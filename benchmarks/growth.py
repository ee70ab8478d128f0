"""Shows what ten times the input costs `whydocs decisions` and `whydocs site`, cold.

The time that a command takes on an empty project is taken off, since it would flatter the ratio.
"""

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import WHYDOCS, forget, measure

TAG = "`architectural: caching`"
WHY = "one process serves all requests, and a restart loses little"


def phase(name: str, *decisions: str) -> str:
    items = "".join(f"- **Decision {number}** {text} — {WHY}\n" for number, text in enumerate(decisions))
    return f"## Phase: {name} (2026-01-05)\n\n### Decisions\n{items}\n"


# Each shape makes the logs, by change name, for a size; beside it stands the larger of its two sizes.
SHAPES: dict[str, tuple[Callable[[int], dict[str, str]], int]] = {
    "many-logs": (lambda size: {f"c{n}": phase("Plan", TAG, "", "") for n in range(size)}, 3000),
    "huge-log": (lambda size: {"c": "".join(phase(f"Step {n}", TAG, "", "") for n in range(size))}, 5000),
    "huge-line": (lambda size: {"c": phase("Plan", f"{TAG} — " + "a *word*, `code` and <html> " * size)}, 50_000),
    "chain": (
        lambda size: {"c": phase("Plan", TAG, *(f"{TAG} `supersedes: c#D{n}`" for n in range(1, size + 1)))},
        5000,
    ),
    "bad-tags": (
        lambda size: {"c": phase("Plan", *(f"`architectural: no-{n}` `supersedes: c#x/D{n}`" for n in range(size)))},
        10_000,
    ),
    "ambiguous": (lambda size: {"c": "".join(phase(f"Step {n}", "`supersedes: c#D1`") for n in range(size))}, 5000),
}


def seconds(command: str, logs: dict[str, str], runs: int) -> float:
    with TemporaryDirectory() as folder:
        scratch, times = Path(folder), []
        project = scratch / "project"
        (project / "openspec/specs/caching").mkdir(parents=True)
        for change, text in logs.items():
            (project / "openspec/changes" / change).mkdir(parents=True)
            (project / "openspec/changes" / change / "session-log.md").write_text(text, encoding="utf-8")
        for _ in range(runs):
            forget(scratch)
            for output in ("docs", "_site"):
                shutil.rmtree(project / output, ignore_errors=True)
            times.append(measure((*WHYDOCS, command), project, scratch).seconds)
        return min(times)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("command", choices=["decisions", "site"])
    arguments.add_argument("--shape", action="append", choices=SHAPES, help="default: all")
    arguments.add_argument("--runs", type=int, default=3, help="the fastest counts")
    arguments.add_argument("--scale", type=float, default=1, help="multiplies the sizes")
    options = arguments.parse_args()
    empty = seconds(options.command, {}, 3)
    print(f"{options.command}, empty project: {empty:.2f} s")
    for name in options.shape or SHAPES:
        build, size = SHAPES[name]
        size = int(size * options.scale)
        small, large = (seconds(options.command, build(count), options.runs) for count in (size // 10, size))
        ratio = (large - empty) / max(small - empty, 0.001)
        print(f"{name}: {size // 10:,} in {small:.2f} s, {size:,} in {large:.2f} s = {ratio:.1f} times", flush=True)


if __name__ == "__main__":
    main()
