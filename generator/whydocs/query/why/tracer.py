"""Traces paths back to decisions, by what records say and by commits."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from whydocs.query.why.commits import Commit, History, line_commits, merge_of, trail
from whydocs.query.why.path_keys import FileNames, Place
from whydocs.query.why.ties import PathIndex, Tie, Tied, commit_ties, line_ties, ranked, text_ties
from whydocs.store import Shelf
from whydocs.system.git import refusal


class Tracer:
    """Calls git only about lines."""

    def __init__(
        self, root: Path, index: PathIndex, history: History | None, files: Iterable[str], shelf: Shelf
    ) -> None:
        self.root = root
        self.index = index
        self._history = history
        self._files = FileNames(files)
        self._shelf = shelf

    @property
    def limits(self) -> list[str]:
        """Sentences that say what no answer can draw on."""
        return list(_limits(self.root, self._history))

    def trace(self, place: Place, writers: Sequence[Commit] = ()) -> list[Tied]:
        """The strongest first. `writers` are the commits that wrote the place's lines."""
        paths = [place.path]
        ties: list[Tie] = []
        was_a_file = False
        if self._history:
            is_folder = (self.root / place.path).is_dir()
            found = trail(self._history, place.path, is_folder=is_folder)
            was_a_file = not is_folder and bool(found.commits or found.old_names)
            paths += found.old_names
            ties += commit_ties(self.index, found.commits, place.path)
            for writer in writers:
                ties += line_ties(self.index, writer, self._telling_merge(writer, self._history), place.label)
        ties += text_ties(self.index, self._files, paths, were_files=was_a_file)
        return ranked(self.index, ties, paths)

    def writers(self, path: str, lines: tuple[int, int]) -> list[Commit]:
        """Raises GitError."""
        ids = line_commits(self.root, path, lines) if self._history else []
        return [self._commits[each] for each in ids if each in self._commits]

    def _telling_merge(self, commit: Commit, history: History) -> Commit | None:
        """Often only the pull request as a whole shows which change a commit was for."""
        if self.index.changes.of_commit(commit):
            return None
        # Finding it is as slow as the blame, and many lines come from one commit.
        merges = self._shelf.section("merges")
        return self._commits.get(merges.get(commit.id, history.head, str, lambda: merge_of(self.root, commit.id) or ""))

    @cached_property
    def _commits(self) -> dict[str, Commit]:
        return {commit.id: commit for commit in self._history.commits} if self._history else {}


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
