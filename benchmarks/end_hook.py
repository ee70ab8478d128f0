"""Times the session-end hook in a large repository, beside the plain `git commit` of one file.

python benchmarks/end_hook.py [FILES]
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROUNDS = 7
DEFAULT_LIMIT_SECONDS = 1.5  # Claude Code's, for a SessionEnd hook with no timeout of its own
WHYDOCS = (sys.executable, "-m", "whydocs", "episode")


def run(root: Path, *command: str, stdin: str = "") -> float:
    began = time.perf_counter()
    subprocess.run(command, cwd=root, input=stdin, text=True, capture_output=True, check=True)
    return time.perf_counter() - began


def commit_all(root: Path) -> float:
    return run(root, "git", "add", "-A") + run(root, "git", "commit", "-qm", "Work")


def make_repository(root: Path, files: int) -> None:
    (root / "openspec").mkdir()
    for number in range(files):
        file = root / f"src/{number // 100}/{number}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{number}\n")
    run(root, "git", "init", "-q")
    for key, value in (("user.name", "Benchmark"), ("user.email", "benchmark@example.com"), ("gc.auto", "0")):
        run(root, "git", "config", key, value)
    commit_all(root)


def one_round(root: Path, number: int) -> tuple[float, float]:
    run(root, *WHYDOCS, "start")
    for verb in ("checkpoint", "decide", "question"):
        run(root, *WHYDOCS, verb, "A note of ordinary length, with `code` in it")
    (root / "src/0/0.py").write_text(f"round {number}\n")
    plain = commit_all(root)
    hook = run(root, *WHYDOCS, "close", "--hook", stdin="{}")
    run(root, *WHYDOCS, "doctor")  # fails unless the record was committed
    return hook, plain


def main() -> None:
    files = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    with TemporaryDirectory() as folder:
        make_repository(Path(folder), files)
        rounds = [one_round(Path(folder), number) for number in range(ROUNDS)]
    hook, plain = map(statistics.median, zip(*rounds, strict=True))
    print(f"{files:,} files, median of {ROUNDS}")
    print(f"git add and commit  {plain:.2f} s")
    print(f"end hook            {hook:.2f} s, {hook / plain:.1f} times that")
    print(f"                    {hook / DEFAULT_LIMIT_SECONDS:.0%} of the default limit of {DEFAULT_LIMIT_SECONDS} s")


if __name__ == "__main__":
    main()
