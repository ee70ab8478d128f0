"""How many of other teams' decision records get the right standing, with no settings.

    python benchmarks/unseen_records.py CHECKOUTS LABELS

CHECKOUTS is a folder of repositories. LABELS is a JSON file that lists every record of each:

    {"some-repository": {
        "adr/0001-use-files.md": {"standing": "superseded"},
        "DECISIONS.md#Use a database": {"standing": "in-force", "supersedes": ["adr/0001-use-files.md"], "amends": []}
    }}

In a file of many records, a part of the title follows `#`. A record that is not found counts as wrong.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from measuring import WHYDOCS, environment

Json = dict[str, Any]
LINK_KINDS = ("supersedes", "amends")


def ask(root: Path, *arguments: str) -> str:
    """What a command prints. One that refuses the repository prints its reason instead."""
    with TemporaryDirectory() as scratch:
        settings = environment(Path(scratch))
        done = subprocess.run([*WHYDOCS, *arguments], cwd=root, env=settings, capture_output=True, text=True)
    return done.stdout or done.stderr


def exported_decisions(root: Path) -> list[Json]:
    export = ask(root, "export")
    decisions = json.loads(export)["decisions"] if export.startswith("{") else []
    return [decision for decision in decisions if decision["source"] == "adr"]


def label_of(decision: Json, labels: Json) -> str | None:
    for name in labels:
        path, _, title = name.partition("#")
        if decision["path"] == path and title in decision["title"].replace("`", ""):
            return name
    return None


def is_named(path: str, findings: str) -> bool:
    """Whether `lint` names the file, or a folder above it."""
    named = {word.split(":")[0].strip("`'\".,/") for word in findings.split()}
    return path in findings or any(str(folder) in named for folder in Path(path).parents if folder.name)


def outcomes(root: Path, labels: Json) -> Iterator[tuple[str, str]]:
    """Each record and link of one repository, with how it fared."""
    found: dict[str, Json] = {}
    for decision in exported_decisions(root):
        name = label_of(decision, labels)
        if name is None or name in found:
            yield "taken for a record", f"{decision['path']}: {decision['title']}"
        else:
            found[name] = decision

    findings = ask(root, "lint", "--format", "text")
    for name, label in labels.items():
        if name not in found:
            yield "skipped and named" if is_named(name.partition("#")[0], findings) else "skipped in silence", name
        elif found[name]["standing"] == label["standing"]:
            yield "right", name
        else:
            yield "wrong standing", f"{name}: {found[name]['standing']}, not {label['standing']}"

    names = {decision["ref"]: name for name, decision in found.items()}
    for kind in LINK_KINDS:
        wanted = {(name, older) for name, label in labels.items() for older in label.get(kind, [])}
        made = {(name, names.get(older, older)) for name, decision in found.items() for older in decision[kind]}
        for outcome, links in (
            ("right link", wanted & made),
            ("missed link", wanted - made),
            ("false link", made - wanted),
        ):
            for newer, older in sorted(links):
                yield outcome, f"{newer} {kind} {older}"


def main(checkouts: Path, labels_file: Path) -> None:
    repositories = json.loads(labels_file.read_text(encoding="utf-8"))
    totals: Counter[str] = Counter()
    for repository, labels in repositories.items():
        for outcome, subject in outcomes(checkouts / repository, labels):
            totals[outcome] += 1
            if not outcome.startswith("right"):
                print(f"{repository}: {outcome}: {subject}")

    records = sum(len(labels) for labels in repositories.values())
    right = totals.pop("right", 0)
    print(f"\n{len(repositories)} repositories")
    print(f"right standing: {right} of {records}, {right / records:.0%}")
    for outcome, count in sorted(totals.items()):
        print(f"{outcome}: {count}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
