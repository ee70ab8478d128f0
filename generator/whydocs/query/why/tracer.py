"""Traces paths back to decisions, for `why` and the edit hook."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from whydocs.model.text import one_line
from whydocs.query.why.commits import (
    MOST_COMMITS,
    Commit,
    History,
    line_commits,
    merge_of,
    project_files,
    read_history,
    trail,
)
from whydocs.query.why.path_keys import FileNames, Place
from whydocs.query.why.ties import PathIndex, Tie, Tied, commit_ties, line_ties, ranked, text_ties
from whydocs.store import Shelf
from whydocs.system.git import GitError


class Trace(NamedTuple):
    tied: list[Tied]  # strongest first
    limits: list[str]  # sentences that say what the answer could not draw on


class Tracer:
    """One that is kept notices new commits and files, but not a change to the index."""

    def __init__(self, root: Path, index: PathIndex, shelf: Shelf, most_commits: int = MOST_COMMITS) -> None:
        self._root = root
        self._index = index
        self._shelf = shelf
        self._most_commits = most_commits
        self._history: History | None = None
        self._listing: set[str] = set()
        self._files = FileNames(())

    def trace(self, places: Sequence[Place]) -> Trace:
        self._refresh(places)
        limits = list(_limits(self._history))
        paths = [place.path for place in places]
        ties: list[Tie] = []
        if self._history:
            for place in places:
                found = trail(self._history, place.path, is_folder=(self._root / place.path).is_dir())
                paths += found.old_names
                ties += commit_ties(self._index, found.commits, place.path)
                try:
                    ties += self._line_ties(self._history, place)
                except GitError as error:
                    limits.append(f"The answer is for all of {place.path}, since git says: {one_line(str(error))}")
        ties += text_ties(self._index, self._files, paths)
        return Trace(ranked(self._index, ties, paths), limits)

    def _refresh(self, places: Sequence[Place]) -> None:
        self._history = read_history(self._root, self._shelf, self._history, self._most_commits)
        listing = project_files(self._root, (place.path for place in places))
        if listing != self._listing:
            self._listing, self._files = listing, FileNames(listing)

    def _line_ties(self, history: History, place: Place) -> Iterator[Tie]:
        if place.lines is None:
            return iter(())
        by_id = {commit.id: commit for commit in history.commits}
        commits: list[Commit] = []
        for commit_id in line_commits(self._root, place, place.lines):
            commit = by_id.get(commit_id)
            if commit and not self._index.changes.of_commit(commit):
                # Often only the pull request as a whole shows which change it was for.
                commit = by_id.get(merge_of(self._root, commit_id) or "")
            if commit:
                commits.append(commit)
        first, last = place.lines
        lines = str(first) if first == last else f"{first}-{last}"
        return line_ties(self._index, commits, f"{place.path}:{lines}")


def _limits(history: History | None) -> Iterator[str]:
    if history is None:
        yield "There is no git history to read here, so the answer comes from the text alone."
    elif history.is_shallow:
        yield "This clone is shallow, so older commits are missing from the answer; 'git fetch --unshallow' gets them."
    elif history.is_cut:
        yield f"Only the newest {history.most:,} commits were read."
