"""The edits between a commit and the files as they are now."""

import posixpath
from collections.abc import Mapping
from pathlib import Path

from whydocs.code.files import CodeFiles, CommittedFiles
from whydocs.code.hunks import Edit
from whydocs.system.git import git


def edits_since(root: Path, commit: str) -> list[Edit]:
    """In the whole repository, committed or not. What git ignores and what is not text are left out."""
    return read_edits(root, commit, changed_files(root, commit))


def changed_files(root: Path, commit: str) -> dict[str, str]:
    """The path of each file that may differ, with its path at the commit."""
    top = CodeFiles(root).top
    here = root.relative_to(top).as_posix()
    names = {name: old_name for old_name, name in _changed_names(top, commit)}
    if here == ".":
        return names
    return {_from(here, name): _from(here, old_name) for name, old_name in names.items()}


def read_edits(root: Path, commit: str, old_paths: Mapping[str, str]) -> list[Edit]:
    files = CodeFiles(root)
    if not old_paths:
        return []
    old_lines = dict(CommittedFiles(root, commit).read(list(old_paths.values())))
    edits = []
    for path, old_path in old_paths.items():
        old, new = old_lines[old_path] or [], files.lines(path) or []
        if old != new:
            edits.append(Edit(path, old, new, old_path if old_path != path else None))
    return edits


def _from(folder: str, name: str) -> str:
    return posixpath.relpath(f"/{name}", f"/{folder}")


def _changed_names(top: Path, commit: str) -> list[tuple[str, str]]:
    """Each file's name then and now. Git gives a status and a name, and for a rename two names."""
    # Unlike `git diff`, this never rewrites git's index.
    fields = filter(None, git(top, "diff-index", "--name-status", "-z", "--find-renames", commit, "--").split("\0"))
    names = []
    for status in fields:
        old_name = next(fields)
        names.append((old_name, next(fields) if status.startswith("R") else old_name))
    untracked = git(top, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
    return names + [(name, name) for name in untracked if name]
