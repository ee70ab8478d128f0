"""The edits between a commit and the files as they are now."""

from collections.abc import Mapping
from pathlib import Path

from whydocs.code.files import CodeFiles, CommittedFiles
from whydocs.code.hunks import Edit
from whydocs.system.checkout import file_changes
from whydocs.system.git import git


def changed_files(root: Path, commit: str) -> dict[str, str]:
    """The path of each file in the repository that may differ, committed or not, with its path at the commit."""
    files = CodeFiles(root)
    # Unlike `git diff`, this never rewrites git's index.
    listing = git(files.top, "diff-index", "--name-status", "-z", "--find-renames", commit, "--")
    names = {name: old_name for _, old_name, name in file_changes(listing)}
    untracked = git(files.top, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
    names |= {name: name for name in untracked if name}
    return {files.from_root(name): files.from_root(old_name) for name, old_name in names.items()}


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
