"""Dates from git's history, for the phases whose files give none."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from whydocs.model.catalog import Catalog, Phase
from whydocs.model.config import Project
from whydocs.system.checkout import file_history, head_of
from whydocs.system.git import try_git

# A commit that brings so many changes or records at once was not the day's work: it imported them.
_FEWEST_IN_AN_IMPORT = 5

GitDates = dict[tuple[str, str], str]  # by a phase's file and slug


class _Commit(NamedTuple):
    id: str
    day: str


def dates_from_git(project: Project, catalog: Catalog) -> GitDates:
    """A phase that is not committed yet gets none."""
    undated: dict[str, list[tuple[Phase, bool]]] = defaultdict(list)
    for change in catalog.changes.values():
        files_begun: set[str] = set()
        member = catalog.projects.get(change.project or "")
        for phase in change.phases:
            if phase.date is None:
                opens_file = phase.path not in files_begun and not change.documents[phase.path].is_part
                undated[member.folder if member else "."].append((phase, opens_file))
            files_begun.add(phase.path)
    dates: GitDates = {}
    for folder, phases in undated.items():
        dates |= _dates_in(project.root, folder, phases, catalog)
    return dates


def _dates_in(top: Path, folder: str, phases: list[tuple[Phase, bool]], catalog: Catalog) -> GitDates:
    """A file's first phase is as old as the file, and a later one as old as its heading."""
    root = top / folder
    head = head_of(root)
    if head is None or head.is_shallow:
        return {}
    paths = {phase.path: phase.path.removeprefix(f"{folder}/") for phase, _ in phases}
    searched = {path.partition("/")[0] for path in paths.values()} - {".."}
    added = _first_commits(root, head.commit, tuple(sorted(searched)))
    imports = _imports(catalog, folder, added)
    dates = {}
    for phase, opens_file in phases:
        path = paths[phase.path]
        commit = added.get(path) if opens_file else _writer(root, head.commit, path, phase.record.line)
        if commit and commit.id not in imports:
            dates[phase.path, phase.slug] = commit.day
    return dates


def _imports(catalog: Catalog, folder: str, added: dict[str, _Commit]) -> set[str]:
    """The commits that added many changes, or all of one that had been archived on an earlier day."""
    changes_in: Counter[str] = Counter()
    imports = set()
    for change in catalog.changes.values():
        paths = (path.removeprefix(f"{folder}/") for path in change.documents)
        commits = {added[path] for path in paths if path in added}
        if not commits:
            continue
        first = min(commits, key=lambda commit: (commit.day, commit.id))
        changes_in[first.id] += 1
        if change.archived_on and change.archived_on < first.day:
            imports.add(first.id)
    return imports | {commit for commit, count in changes_in.items() if count >= _FEWEST_IN_AN_IMPORT}


@lru_cache(maxsize=64)  # `serve` asks again after every edit
def _first_commits(root: Path, head: str, folders: tuple[str, ...]) -> dict[str, _Commit]:
    """The commit that added each file, under whatever name."""
    added: dict[str, _Commit] = {}
    for found in file_history(root, head, folders, "--relative", "--find-renames", "--diff-filter=AR"):
        commit = _Commit(found.commit, found.day)
        for status, old_path, path in found.changes:
            added[path] = commit if status == "A" else added.pop(old_path, commit)
    return added


@lru_cache(maxsize=4096)
def _writer(root: Path, _head: str, path: str, line: int) -> _Commit | None:
    blame = try_git(root, "blame", "--porcelain", f"-L{line},{line}", "--", path) or ""
    commit = blame.partition(" ")[0]
    if not commit.strip("0"):  # zeros stand for what is not committed
        return None
    facts = dict(fact.partition(" ")[::2] for fact in blame.splitlines())
    zone = datetime.strptime(facts["author-tz"], "%z").tzinfo or UTC
    day = datetime.fromtimestamp(int(facts["author-time"]), zone).date()
    return _Commit(commit, day.isoformat())
