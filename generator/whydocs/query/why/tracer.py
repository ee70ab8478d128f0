"""Traces paths back to decisions, by what records say and by commits."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from whydocs.model.text import one_line
from whydocs.query.why.commits import Commit, History, line_commits, merge_of, trail
from whydocs.query.why.path_keys import FileNames, Place
from whydocs.query.why.ties import PathIndex, Tie, Tied, commit_ties, line_ties, ranked, text_ties
from whydocs.system.git import GitError, refusal


class Trace(NamedTuple):
    tied: list[Tied]  # strongest first
    limits: list[str]  # sentences that say what the answer could not draw on


class Tracer:
    """Calls git only for a place that has lines."""

    def __init__(self, root: Path, index: PathIndex, history: History | None, files: Iterable[str]) -> None:
        self.root = root
        self.index = index
        self._history = history
        self._files = FileNames(files)

    def trace(self, places: Sequence[Place]) -> Trace:
        limits = list(_limits(self.root, self._history))
        paths = [place.path for place in places]
        ties: list[Tie] = []
        if self._history:
            for place in places:
                found = trail(self._history, place.path, is_folder=(self.root / place.path).is_dir())
                paths += found.old_names
                ties += commit_ties(self.index, found.commits, place.path)
                try:
                    ties += self._line_ties(self._history, place)
                except GitError as error:
                    limits.append(f"The answer is for all of {place.path}, since git says: {one_line(str(error))}")
        ties += text_ties(self.index, self._files, paths)
        return Trace(ranked(self.index, ties, paths), limits)

    def _line_ties(self, history: History, place: Place) -> Iterator[Tie]:
        if place.lines is None:
            return iter(())
        by_id = {commit.id: commit for commit in history.commits}
        commits: list[Commit] = []
        for commit_id in line_commits(self.root, place, place.lines):
            commit = by_id.get(commit_id)
            if commit and not self.index.changes.of_commit(commit):
                # Often only the pull request as a whole shows which change it was for.
                commit = by_id.get(merge_of(self.root, commit_id) or "")
            if commit:
                commits.append(commit)
        first, last = place.lines
        lines = str(first) if first == last else f"{first}-{last}"
        return line_ties(self.index, commits, f"{place.path}:{lines}")


def _limits(root: Path, history: History | None) -> Iterator[str]:
    if history is None:
        refused = refusal(root)
        if refused:
            yield f"The answer comes from the text alone, since {refused}"
        else:
            yield "There is no git history to read here, so the answer comes from the text alone."
    elif history.is_shallow:
        yield "This clone is shallow, so older commits are missing from the answer; 'git fetch --unshallow' gets them."
    elif history.is_cut:
        yield f"Only the newest {history.most:,} commits were read."
