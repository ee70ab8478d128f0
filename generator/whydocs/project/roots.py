"""What makes a folder a project's root, and how far up a search may go."""

import os
from pathlib import Path

from whydocs.system.checkout import work_tree

# Test data and other people's code hold openspec/ folders and decision records too.
_NOT_OURS = {
    *("test", "tests", "__tests__", "testdata", "test-data", "test_data", "fixture", "fixtures", "__fixtures__"),
    *("test-fixtures", "test_fixtures", "node_modules", "vendor", "third_party", "site-packages"),
}
_OPENSPEC_SETTINGS = ("config.yaml", "config.yml", "project.md")
_OPENSPEC_FILES = {"spec.md", "proposal.md", "design.md", "tasks.md", "session-log.md", ".openspec.yaml"}


def folders_upward(start: Path) -> list[Path]:
    """The folder and those above it, up to the top of its repository."""
    top = work_tree(start)
    folders = [start, *start.parents]
    if top is None:
        return folders
    return folders[: folders.index(top) + 1] if top in folders else []


def is_not_ours(folder_name: str) -> bool:
    return folder_name.lower() in _NOT_OURS


def holds_openspec(root: Path) -> bool:
    """Whether `openspec/` is OpenSpec's. A package of source code can have that name, and so can a checkout."""
    top = root / "openspec"
    if not os.path.isdir(top):
        return False
    if any(os.path.exists(top / name) for name in _OPENSPEC_SETTINGS):
        return True
    holds_code = False
    for _, folders, files in os.walk(top):
        if not _OPENSPEC_FILES.isdisjoint(map(str.lower, files)):
            return True
        holds_code = holds_code or any(map(_may_be_code, files))
        folders[:] = [name for name in folders if _may_hold_plans(name)]
    return not holds_code


def _may_be_code(name: str) -> bool:
    return not name.startswith(".") and not name.lower().endswith((".md", ".txt", ".yaml", ".toml"))


def _may_hold_plans(name: str) -> bool:
    return not name.startswith(".") and name not in ("openspec", "templates", "testdata", "fixtures", "node_modules")
