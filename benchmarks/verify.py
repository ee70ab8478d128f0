"""Measures what verifications add to a warm command, and how long it takes to list the packets.

    python benchmarks/verify.py PROJECT

PROJECT is a git checkout with code and about a thousand decisions or more. It is cloned, and only read.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import WHYDOCS, cpu_seconds_of_children, environment, forget, measure
from whydocs.code.evidence import with_copies
from whydocs.code.files import CodeFiles
from whydocs.code.fingerprints import fingerprint_of
from whydocs.load import load_catalog
from whydocs.model.marks import Mark
from whydocs.model.verification import Evidence, Verification
from whydocs.project.settings import open_project
from whydocs.write.marks import record_marks

VERIFICATIONS = 1000
IN_ONE_FILE = 15
LAPSED_SHARE = 0.2
GROWTH = 10
RUNS = 9
ENDINGS = (".py", ".js", ".ts", ".go", ".rs", ".java", ".rb", ".sh")
SENTENCE = "Requests pass through one queue, because a single writer keeps the order of events."


def add_verifications(root: Path) -> None:
    """Each cites two places at random. Those that have lapsed make whydocs watch every file of their kind."""
    project, files, chance = open_project(root), CodeFiles(root), random.Random(1)
    catalog = load_catalog(project, remember=False)
    sources = {
        path: lines for path in files.paths if path.endswith(ENDINGS) and len(lines := files.lines(path) or ()) > 40
    }

    def evidence() -> Evidence:
        path = chance.choice(list(sources))
        start = chance.randrange(len(sources[path]) - 8)
        lines = sources[path][start : start + 8]
        is_edited = chance.random() < LAPSED_SHARE / 2
        return Evidence(path, start + 1, start + 8, fingerprint_of([*lines, "edited" * is_edited]))

    refs = [ref for ref, decision in catalog.decisions.items() if not catalog.is_repeat(decision)][:VERIFICATIONS]
    verifications = {ref: Verification("holds", SENTENCE, (evidence(), evidence()), SENTENCE, SENTENCE) for ref in refs}
    marks = with_copies(files, [Mark("verified", ref, verification=each) for ref, each in verifications.items()])
    for start in range(0, len(marks), IN_ONE_FILE):
        record_marks(project, catalog, marks[start : start + IN_ONE_FILE], by="benchmark")
    size = sum(file.stat().st_size for file in root.glob(".whydocs/marks/*"))
    print(f"{len(marks):,} verifications, {size / 1e3:,.0f} kB of marks")


def cpu_seconds(arguments: Sequence[str], root: Path, scratch: Path) -> float:
    """Unlike the time on the clock, this hardly depends on what else the machine does."""
    before = cpu_seconds_of_children()
    measure((*WHYDOCS, *arguments), root, scratch)
    return cpu_seconds_of_children() - before


def warm(arguments: Sequence[str], roots: Sequence[Path], scratch: Path, runs: int = RUNS) -> list[float]:
    """The least for each root. They take turns, so that a busy moment hits all alike."""
    rounds = [[cpu_seconds(arguments, root, scratch) for root in roots] for _ in range(runs + 1)]
    return [min(column) for column in zip(*rounds, strict=True)]


def measure_warm_commands(plain: Path, verified: Path, scratch: Path) -> None:
    export = subprocess.check_output((*WHYDOCS, "export"), cwd=verified, env=environment(scratch))
    decision = next(each for each in json.loads(export)["decisions"] if (each["verification"] or {}).get("current"))
    path = decision["verification"]["evidence"][0]["path"]
    for command in (("show", decision["ref"]), ("search", "why do we retry"), ("why", path), ("lint",)):
        without, with_them = warm(command, [plain, verified], scratch)
        print(
            f"{command[0]}, warm: {without:.3f} s without, {with_them:.3f} s with them: {with_them / without - 1:+.0%}"
        )


def measure_listing(plain: Path, scratch: Path) -> None:
    (version,), (listing,) = warm(["--version"], [plain], scratch), warm(["verify", "--json"], [plain], scratch, 3)
    print(f"verify --json, warm: {listing:.2f} s, {listing / version:.1f} times `--version`")
    changes = plain / "openspec/changes"
    for folder in [each for each in (*changes.glob("*/"), *changes.glob("archive/*/")) if each.name != "archive"]:
        for number in range(1, GROWTH):
            shutil.copytree(folder, folder.with_name(f"{folder.name}-{number}"), copy_function=os.link)
    forget(scratch)
    time.sleep(0.1)  # a file that was only just written is not trusted to be unchanged
    (grown,) = warm(["verify", "--json"], [plain], scratch, 1)
    print(f"  with {GROWTH} times the changes: {grown:.2f} s, {grown / listing:.1f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--only", choices=["warm", "listing"])
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        plain, verified = scratch / "plain", scratch / "verified"
        for copy in (plain, verified):
            subprocess.run(["git", "clone", "--quiet", "--shared", options.project, copy], check=True)
        if options.only != "listing":
            add_verifications(verified)
            measure_warm_commands(plain, verified, scratch)
        if options.only != "warm":
            measure_listing(plain, scratch)


if __name__ == "__main__":
    main()
