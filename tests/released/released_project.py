"""What the fixtures' maker and their tests share: one repository, whose first commit is the same everywhere."""

import os
import shutil
import subprocess
from pathlib import Path

FIXTURES = Path(__file__).with_name("fixtures")
MARKS = Path(__file__).with_name("marks")

SOURCE_FILES = {
    "src/cache.py": "SIZE = 100\n",
    "src/store.py": "FOLDER = 'data'\n",
    "tests/check_cache.py": "assert True\n",
    "openspec/specs/caching/spec.md": "# caching\n",
    "openspec/specs/storage/spec.md": "# storage\n",
}

# Commands that only read. The release's answers are kept in answers.json.
QUESTIONS = [
    "register list",
    "register list --status superseded",
    "register show use-disk",
    "register search tape",
    "transcripts query eviction",
    "transcripts lookup 1",
    "transcripts briefing eviction",
]


def start_repository(root):
    for path, text in SOURCE_FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text.encode())
    moment = "2026-01-01T00:00:00Z"
    environment = os.environ | {"GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment}
    steps = ["init -q -b main", "config user.name Test", "config user.email test@example.com"]
    for step in [*steps, "add -A", "commit -qm Start"]:
        subprocess.run(["git", *step.split()], cwd=root, env=environment, check=True)


def copy_file(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
