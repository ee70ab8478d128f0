"""Measures `related`, the "May reverse" section and the audit's packets against model-labelled reversals.

    python benchmarks/audit.py PROJECT LABELS [--no-timing]

PROJECT has not been audited, and is only read. LABELS is a folder with reversals.tsv and not-reversals.tsv.
audit_judged.py scores a judge's answers.
"""

import argparse
import json
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from audit_labels import Labelled, by_half, read_labels, share
from measuring import WHYDOCS, environment, forget, measure
from whydocs.load import load_catalog
from whydocs.project.settings import open_project
from whydocs.query.related.suspects import related, strong_suspects
from whydocs.review.audit import MAX_CHARS
from whydocs.review.audit.steps import Audit
from whydocs.review.judge.review import Scope

GROWTH = 10
RUNS = 3


def measure_related(audit: Audit, reversals: list[Labelled]) -> None:
    hits = []
    for row in reversals:
        suspects = related(audit.catalog, row.asked, 10, project=audit.project)
        hits.append(any(suspect.decision.ref in row.old for suspect in suspects))
    print(f"related, the old side within ten: {by_half(hits)}")


def measure_suspects(audit: Audit, reversals: list[Labelled], lookalikes: list[Labelled]) -> None:
    raised = []
    has_suspect = []
    for decision in audit.wanted:
        suspects = strong_suspects(audit.catalog, decision.ref, project=audit.project)
        has_suspect.append(bool(suspects))
        raised += [(suspect.decision.ref, decision.ref) for suspect in suspects]
    print(f"May reverse, decisions with a suspect: {share(has_suspect)}, in {len(raised)} pairs")
    print(f"  labelled reversals caught: {by_half([row.is_among(raised) for row in reversals])}")
    print(f"  labelled look-alikes raised: {share([row.is_among(raised) for row in lookalikes])}")


def measure_packets(audit: Audit, reversals: list[Labelled], scratch: Path) -> None:
    groups = [set(packet.refs) for packet in audit.packets]
    hits = [any(row.old & group and row.new & group for group in groups) for row in reversals]
    sizes = [len(packet.text) for packet in audit.packets]
    print(f"packets, both sides in one: {by_half(hits)}")
    print(f"  {len(sizes)} packets, the largest with {max(sizes):,} characters, {sum(sizes):,} in all")
    settings = environment(scratch) | {"PYTHONHASHSEED": "random"}
    output = subprocess.check_output((*WHYDOCS, "audit", "--json"), cwd=audit.project.root, env=settings)
    again = [packet["text"] for packet in json.loads(output)["packets"]]
    print(f"  the same in another run: {again == [packet.text for packet in audit.packets]}")


def measure_times(project: Path, ref: str, scratch: Path) -> None:
    small, large = _copies(project, scratch / "small", 1), _copies(project, scratch / "large", GROWTH)
    decisions = _cold(("decisions",), small, scratch)
    version = _warm(("--version",), small, scratch)
    print(f"audit, warm: {_warm(('audit',), small, scratch) / version:.1f} times `--version`")
    for command in (("audit", "--json"), ("related", ref)):
        once, grown = _cold(command, small, scratch), _cold(command, large, scratch, runs=1)
        print(f"{command[0]}, cold: {once:.2f} s, {once / decisions:.1f} times a cold `decisions`")
        print(f"  on {GROWTH} times the project: {grown:.2f} s, {grown / once:.1f} times as long")


def _warm(arguments: tuple[str, ...], project: Path, scratch: Path) -> float:
    return min(measure((*WHYDOCS, *arguments), project, scratch).seconds for _ in range(RUNS + 1))


def _cold(arguments: tuple[str, ...], project: Path, scratch: Path, runs: int = RUNS) -> float:
    seconds = []
    for _ in range(runs):
        forget(scratch)
        seconds.append(measure((*WHYDOCS, *arguments), project, scratch).seconds)
    return min(seconds)


def _copies(project: Path, target: Path, times: int) -> Path:
    """The project with each change there that many times, under other names."""
    shutil.copytree(project / "openspec", target / "openspec")
    changes = target / "openspec/changes"
    folders = [folder for folder in (*changes.glob("*/"), *changes.glob("archive/*/")) if folder.name != "archive"]
    for folder in folders:
        for number in range(1, times):
            shutil.copytree(folder, folder.with_name(f"{folder.name}-{number}"), copy_function=os.link)
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--no-timing", action="store_true")
    options = parser.parse_args()
    project = open_project(options.project)
    audit = Audit(project, Scope(MAX_CHARS), load_catalog(project, remember=False))
    reversals = read_labels(options.labels / "reversals.tsv", audit.pairs)
    measure_related(audit, reversals)
    measure_suspects(audit, reversals, read_labels(options.labels / "not-reversals.tsv", audit.pairs))
    with TemporaryDirectory() as scratch:
        measure_packets(audit, reversals, Path(scratch))
        if not options.no_timing:
            measure_times(project.root, reversals[0].asked, Path(scratch))


if __name__ == "__main__":
    main()
