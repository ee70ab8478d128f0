"""What git knows of a project's files. The commits are kept between runs, and only new ones are read."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from whydocs.query.why.path_keys import is_within
from whydocs.store import Shelf
from whydocs.system.checkout import file_changes, head_of, is_ancestor
from whydocs.system.git import GitError, git, try_git

MOST_COMMITS = 20_000
_MESSAGE_CHARACTERS = 1000
_MOST_LINE_COMMITS = 10
_MOST_MERGES_TRIED = 4

# In a partial clone, git would fetch the contents that it lacks.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
_COMMIT_START = "\x01"
# "Merge branch 'main' into topic" brings in everyone else's work.
_MERGE_OF_TRUNK = re.compile(
    r"Merge (?:remote-tracking )?(?:branch )?'?(?:\w+/)?(?:main|master|develop|trunk)\b(?![-/])"
)
_BLAMED_COMMIT = re.compile(r"^([0-9a-f]{40,64}) \d+ \d+ \d+$", re.M)


class Commit(NamedTuple):
    id: str
    date: str
    message: str
    files: list[str]  # whose content it changed; for a merge, all that the branch changed
    old_names: dict[str, str]  # of the files that it renamed, by their new names

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


class History(NamedTuple):
    head: str
    is_shallow: bool
    most: int  # the limit under which it was read
    is_cut: bool  # at that limit
    commits: list[Commit]  # newest first


class Trail(NamedTuple):
    commits: list[Commit]  # that changed a path, newest first
    old_names: list[str]


def read_history(root: Path, shelf: Shelf, most: int = MOST_COMMITS) -> History | None:
    """None where there is no repository or no commit."""
    state = head_of(root)
    if state is None:
        return None
    head, is_shallow = state
    known = shelf.read("commits", History)
    # A shallow clone can grow at its old end.
    if known and (known.most < most or known.is_shallow or is_shallow):
        known = None
    if known and known.head == head:
        return known
    try:
        if known and is_ancestor(root, known.head, head):
            newer, is_cut = _log(root, f"{known.head}..{head}", known.most, is_shallow)
            history = History(head, is_shallow, known.most, known.is_cut or is_cut, newer + known.commits)
        else:
            commits, is_cut = _log(root, head, most, is_shallow)
            history = History(head, is_shallow, most, is_cut, commits)
    except GitError:
        return None
    shelf.write("commits", history)
    return history


def project_files(root: Path, asked: Iterable[str]) -> set[str]:
    """The tracked files. Looking for new ones is slow, so they count only if the question is about something else."""
    tracked = set((try_git(root, "ls-files", "-z") or "").split("\0"))
    if tracked.issuperset(asked):
        return tracked
    return tracked.union((try_git(root, "ls-files", "-z", "--others", "--exclude-standard") or "").split("\0"))


def trail(history: History, path: str, *, is_folder: bool) -> Trail:
    """Follows a file back through its renames."""
    if is_folder:
        inside = [commit for commit in history.commits if any(is_within(file, path) for file in commit.files)]
        return Trail(inside, [])
    found = Trail([], [])
    name = path
    for commit in history.commits:
        belonged_to_another = name in commit.old_names.values() and name not in commit.old_names
        if belonged_to_another and found.commits:
            break
        if name in commit.files:
            found.commits.append(commit)
        if name in commit.old_names:
            name = commit.old_names[name]
            found.old_names.append(name)
    return found


def line_commits(root: Path, path: str, lines: tuple[int, int]) -> list[str]:
    """The commits that wrote these lines as they are now. Raises GitError."""
    blame = _git(root, "blame", "--porcelain", "-w", "-M", "-L", "{},{}".format(*lines), "--", path)
    committed = [commit for commit in _BLAMED_COMMIT.findall(blame) if commit.strip("0")]  # all zeros: not yet
    return list(dict.fromkeys(committed))[:_MOST_LINE_COMMITS]


def merge_of(root: Path, commit: str) -> str | None:
    """The merge that brought a commit's branch in. Earlier ones may have brought other work into that branch."""
    merges = try_git(root, "rev-list", "--ancestry-path", "--merges", "--topo-order", f"{commit}..HEAD", "--")
    oldest_first = (merges or "").split()[::-1]
    for merge in oldest_first[:_MOST_MERGES_TRIED]:
        was_there_before = is_ancestor(root, commit, f"{merge}^1")
        if not was_there_before:
            return merge
    return None


def _log(root: Path, span: str, most: int, is_shallow: bool) -> tuple[list[Commit], bool]:
    arguments = (
        *("log", "-z", "--name-status", "--relative", "--diff-merges=first-parent", "--date-order"),
        f"--max-count={most}",
        f"--format={_COMMIT_START}%H %as %P%n%B",
    )
    try:
        output = _git(root, *arguments, "--find-renames", span, "--")
    except GitError:
        # Only exact renames can be found without the files' contents.
        output = _git(root, *arguments, "--find-renames=100%", span, "--")
    records = f"\0{output}".split(f"\0{_COMMIT_START}")[1:]
    return list(_commits(records, is_shallow)), len(records) >= most


def _commits(records: list[str], is_shallow: bool) -> Iterator[Commit]:
    for record in records:
        heading, _, changed = record.rstrip("\0").partition("\0")
        facts, _, message = heading.partition("\n")
        commit_id, date, *parents = facts.split()
        # Where a shallow clone ends, a commit seems to add every file.
        is_cut_off = is_shallow and not parents
        is_trunk_merge = len(parents) > 1 and _MERGE_OF_TRUNK.match(message)
        if changed and not is_cut_off and not is_trunk_merge:
            yield Commit(commit_id, date, _kept_of(message), *_changed_files(changed))


def _kept_of(message: str) -> str:
    """Answers quote the subject, and the store keeps it all, so it is redacted like any other text."""
    from whydocs.sources.redaction import without_secrets  # only new commits need it

    redacted, _ = without_secrets(message.strip(), frozenset())
    return redacted[:_MESSAGE_CHARACTERS].strip()


def _changed_files(listing: str) -> tuple[list[str], dict[str, str]]:
    files, old_names = [], {}
    for status, old_path, path in file_changes(listing):
        if old_path != path:
            old_names[path] = old_path
        if status != "R100":  # renamed, and no more
            files.append(path)
    return files, old_names


def _git(root: Path, *arguments: str) -> str:
    return git(root, *arguments, env=_OFFLINE)
