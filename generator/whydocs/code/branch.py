"""The edits between a commit and the files as they are now."""

import posixpath
from pathlib import Path

from whydocs.code.files import CodeFiles, CommittedFiles
from whydocs.code.hunks import Edit
from whydocs.system.git import git


def edits_since(root: Path, commit: str) -> list[Edit]:
    """In the whole repository, committed or not. What git ignores and what is not text are left out."""
    files = CodeFiles(root)
    here = root.relative_to(files.top).as_posix()
    old_paths = {}
    for old_name, name in _changed_names(files.top, commit):
        old_paths[posixpath.relpath(f"/{name}", f"/{here}")] = posixpath.relpath(f"/{old_name}", f"/{here}")
    if not old_paths:
        return []
    old_lines = dict(CommittedFiles(root, commit).read(list(old_paths.values())))
    edits = []
    for path, old_path in old_paths.items():
        old, new = old_lines[old_path] or [], files.lines(path) or []
        if old != new:
            edits.append(Edit(path, old, new, old_path if old_path != path else None))
    return edits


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
