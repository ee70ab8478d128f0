"""What git says about the checkout around a folder."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from whydocs.system.files import read_bytes
from whydocs.system.git import git_bytes, try_git

NO_BRANCH = "no-branch"

# A commit's field starts with a slash, which no file's name does.
_COMMITS_WITH_FILES = ("--name-only", "-z", "--format=/%H %s")


class Commit(NamedTuple):
    id: str
    subject: str
    files: tuple[str, ...]  # from the top of the work tree; a merge has none


class DatedChanges(NamedTuple):
    commit: str
    day: str
    changes: list[tuple[str, str, str]]  # as `file_changes` gives them


class Head(NamedTuple):
    commit: str
    is_shallow: bool  # then every file seems to begin with the oldest commit that was fetched


def work_tree(start: Path) -> Path | None:
    """Found without git, so that the answer is the same where git is missing or refuses."""
    folder = os.path.realpath(start)  # a command asks dozens of times, and strings cost far less than paths
    while not (os.path.isfile(f"{folder}/.git") or os.path.exists(f"{folder}/.git/HEAD")):
        above = os.path.dirname(folder)
        if above == folder:
            return None
        folder = above
    return Path(folder)


def git_directory(top: Path) -> Path:
    """A linked worktree or a submodule has a file that names its own."""
    dot_git = top / ".git"
    if dot_git.is_file():
        return top / _path_in(dot_git).removeprefix("gitdir:").strip()
    return dot_git


def common_directory(top: Path) -> Path:
    """The git directory that all worktrees of the repository share."""
    own = git_directory(top)
    if (own / "commondir").is_file():
        return (own / _path_in(own / "commondir")).resolve()
    return own


def main_checkout(top: Path) -> Path:
    """For a linked worktree, the checkout that it was added to. For any other folder, the folder itself."""
    common = common_directory(top)
    if common == git_directory(top):
        return top
    if common.name.startswith("."):  # shop/.git or shop/.bare
        return common.parent
    return common.with_name(common.name.removesuffix(".git"))  # a bare shop.git stands for shop


def superproject(top: Path) -> Path | None:
    """The work tree that has this one as a submodule."""
    around = work_tree(top.parent)
    if around is None or around == top or not (around / ".gitmodules").is_file():
        return None
    lines = os.fsdecode(read_bytes(around / ".gitmodules")).splitlines()
    values = (line.partition("=")[2].strip(' \t"') for line in lines)
    return around if top.relative_to(around).as_posix() in values else None


def linked_worktrees(top: Path) -> list[Path]:
    """Those of the same repository that are still on disk."""
    found = []
    for pointer in sorted(common_directory(top).glob("worktrees/*/gitdir")):
        dot_git = pointer.parent / _path_in(pointer)
        if dot_git.is_file():
            found.append(dot_git.parent.resolve())
    return found


def _path_in(file: Path) -> str:
    return os.fsdecode(read_bytes(file)).strip()


def head_commit(top: Path) -> str | None:
    head = head_of(top)
    return head.commit if head else None


def head_of(folder: Path) -> Head | None:
    """None where there is no repository or no commit."""
    answer = try_git(folder, "rev-parse", "--is-shallow-repository", "--verify", "HEAD")
    if answer is None:
        return None
    is_shallow, commit = answer.split()
    return Head(commit, is_shallow == "true")


def is_ancestor(top: Path, older: str, newer: str) -> bool:
    return try_git(top, "merge-base", "--is-ancestor", "--end-of-options", older, newer) is not None


def commits(top: Path, revisions: list[str], *options: str) -> list[Commit]:
    """Oldest first."""
    arguments = (*_COMMITS_WITH_FILES, "--no-renames", "--reverse", "--ignore-missing", *options)
    output = git_bytes(top, "log", *arguments, "--stdin", stdin="\n".join(revisions).encode() + b"\n")
    found: list[tuple[str, str, list[str]]] = []
    files: list[str] = []
    for field in output.decode(errors="replace").split("\0"):
        if field.startswith("/"):
            name, _, subject = field[1:].partition(" ")
            files = []
            found.append((name, subject, files))
        elif field:
            files.append(field.removeprefix("\n"))
    return [Commit(name, subject, tuple(files)) for name, subject, files in found]


def file_history(root: Path, head: str, folders: Sequence[str], *options: str) -> Iterator[DatedChanges]:
    """What each commit did to the files in these folders, oldest first."""
    listing = ("--reverse", "--name-status", "-z", "--format=%x01%H %as")
    log = try_git(root, "--literal-pathspecs", "log", *listing, *options, head, "--", *folders) if folders else None
    for record in (log or "").split("\x01")[1:]:
        heading, _, files = record.partition("\0")
        commit, day = heading.split()
        yield DatedChanges(commit, day, list(file_changes(files)))


def file_changes(listing: str) -> Iterator[tuple[str, str, str]]:
    """From git's `--name-status -z`: each status, with the path before and after. Only a rename has two."""
    fields = filter(None, listing.split("\0"))
    for status in map(str.strip, fields):
        old_path = next(fields, "")
        yield status, old_path, next(fields, "") if status.startswith("R") else old_path


def uncommitted_files(top: Path) -> list[str]:
    output = git_bytes(top, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    entries = output.decode(errors="replace").split("\0")
    # Each entry is two letters of status, a space and the path.
    return [entry[3:] for entry in entries if entry]
