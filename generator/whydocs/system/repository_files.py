"""Which files belong to a repository, and which git ignores. Where git gives no answer, the .gitignore files do."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from whydocs.system.checkout import common_directory, work_tree
from whydocs.system.git import try_git

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NEVER_ENTERED = (".git", ".hg", ".svn", "node_modules")
_MOST_FOLDERS = 10_000  # without git, the folder may be a whole home


class _Rules(NamedTuple):
    folder: str  # that they start from, with a closing slash
    patterns: "GitIgnoreSpec"


class _Tree(NamedTuple):
    files: list[str]
    ignored: list[str]


def repository_files(folder: Path, without: Sequence[str] = ()) -> list[str]:
    """The files below a folder that are tracked, or new and not ignored: sorted, relative, with forward slashes.

    It costs one call of git, which opens no file. So a name may be a link, a submodule, or a file just deleted.
    The folders in `without` are not entered.
    """
    names = _ask_git(folder, "--cached", "--", *(f":(exclude){inner}/" for inner in without))
    if names is None:
        names = _walk(folder, without).files
    return sorted(set(names))


def ignored_paths(folder: Path) -> set[str]:
    """What git ignores below a folder. A tracked file is never ignored, and a folder stands for all that it holds."""
    names = _ask_git(folder, "--ignored", "--directory")
    if names is None:
        names = _walk(folder).ignored
    return set(names)


def folders_of(files: Sequence[str]) -> set[str]:
    """Every folder above one of the files. The top is the empty path."""
    folders = {""}
    for folder in {path.rpartition("/")[0] for path in files}:
        while folder not in folders:
            folders.add(folder)
            folder = folder.rpartition("/")[0]
    return folders


def _ask_git(folder: Path, *options: str) -> list[str] | None:
    if work_tree(folder) is None:
        return None
    listing = try_git(folder, "ls-files", "-z", "--others", "--exclude-standard", *options)
    if listing is None:
        return None
    return [name.rstrip("/") for name in listing.split("\0") if name]


def _walk(folder: Path, without: Sequence[str] = ()) -> _Tree:
    tree = _Tree([], [])
    pending = [("", _rules_above(folder))]
    # The list grows as it is read, so the shallowest folders come first.
    for inner, outer_rules in islice(pending, _MOST_FOLDERS):
        here = folder / inner
        rules = [*outer_rules, *_rules_in(here / ".gitignore", here)]
        start = f"{here.as_posix()}/"
        for entry in _entries(here):
            path = f"{inner}{entry.name}"
            is_folder = entry.is_dir(follow_symlinks=False)
            if rules and _is_ignored(f"{start}{entry.name}{'/' if is_folder else ''}", rules):
                tree.ignored.append(path)
            elif not is_folder:
                tree.files.append(path)
            elif path not in without:
                pending.append((f"{path}/", rules))
    return tree


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        return sorted((entry for entry in entries if entry.name not in _NEVER_ENTERED), key=lambda entry: entry.name)
    return []


def _rules_above(folder: Path) -> list[_Rules]:
    top = work_tree(folder)
    if top is None:
        return []
    rules = _rules_in(common_directory(top) / "info/exclude", top)
    for above in reversed(folder.parents):
        if above.is_relative_to(top):
            rules += _rules_in(above / ".gitignore", above)
    return rules


def _rules_in(file: Path, folder: Path) -> list[_Rules]:
    if not os.path.isfile(file):
        return []
    from pathspec import GitIgnoreSpec

    patterns = GitIgnoreSpec([])
    for line in file.read_text(encoding="utf-8-sig", errors="replace").splitlines():
        with suppress(ValueError, re.error):  # git too passes over a broken pattern
            patterns += GitIgnoreSpec.from_lines([line])
    return [_Rules(f"{folder.as_posix()}/", patterns)]


def _is_ignored(path: str, rules: Sequence[_Rules]) -> bool:
    """The nearest file that speaks of the path decides."""
    for folder, patterns in reversed(rules):
        verdict = patterns.check_file(path.removeprefix(folder)).include
        if verdict is not None:
            return verdict
    return False
