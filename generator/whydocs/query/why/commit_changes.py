"""Which changes a commit belongs to."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from whydocs.model.record_ids import ids_in
from whydocs.query.why.commits import Commit
from whydocs.query.why.path_keys import folders_above, is_within, path_key

STILL_OPEN = "9999"  # later than any date

# Beyond these, a commit is a sweep that explains nothing.
_MOST_FILES = 200
_MOST_CHANGES = 3

_HYPHENATED_NAME = re.compile(r"\w+(?:-\w+)+")  # add-cache
_SCOPE_OR_BRANCH = re.compile(r"(?:^\w+\(|openspec/|changes/)(\w+)(?![\w-])")  # feat(cache), openspec/cache


class Bearer(NamedTuple):
    """A change that bears a name. The name can be used again after archiving, or in another project."""

    change: str
    last_day: str  # when it was archived
    base: str  # the key of its project's folder, where there are several projects


class ChangeLookup(NamedTuple):
    """Each list has the oldest change first."""

    by_folder: dict[str, list[Bearer]]  # by the key of its folder or, for an ADR or an episode, its file
    by_name: dict[str, list[Bearer]]  # by what a commit message may call it

    def of_commit(self, commit: Commit) -> list[str]:
        """The changes that its subject names, else those that it touches, else those that its body names."""
        if len(commit.files) > _MOST_FILES:
            return []
        found = self.named(commit.subject, commit) or self._touched(commit) or self.named(commit.message, commit)
        return found if len(found) <= _MOST_CHANGES else []

    def holding(self, path: str) -> list[Bearer]:
        """The changes in whose folder a file lies."""
        key = path_key(path)
        for place in (key, *folders_above(key)):
            if place in self.by_folder:
                return self.by_folder[place]
        return []

    def _touched(self, commit: Commit) -> list[str]:
        return _meant(map(self.holding, commit.files), commit)

    def named(self, message: str, commit: Commit) -> list[str]:
        """A name of one word could be just that word, so it counts only as a scope or as part of a path."""
        text = message.casefold()
        names = [*_HYPHENATED_NAME.findall(text), *_SCOPE_OR_BRANCH.findall(text)]
        candidates = [_nearest(self.by_name.get(name, []), commit) for name in names]
        for spelling in ids_in(message):
            records = _nearest(self.by_name.get(spelling, []), commit)
            # An id that two records have names neither.
            if len(records) == 1:
                candidates.append(records)
        return _meant(candidates, commit)


def _nearest(bearers: list[Bearer], commit: Commit) -> list[Bearer]:
    """Where several projects use a name, those of the projects that the commit is in."""
    if len({bearer.base for bearer in bearers}) <= 1:
        return bearers
    keys = [path_key(file) for file in commit.files]
    return [bearer for bearer in bearers if any(is_within(key, bearer.base or ".") for key in keys)]


def _meant(candidates: Iterable[list[Bearer]], commit: Commit) -> list[str]:
    """From each list, the change that bore the name on the commit's day."""
    changes = []
    for bearers in filter(None, candidates):
        still_open = [bearer for bearer in bearers if commit.date <= bearer.last_day]
        changes.append(still_open[0].change if still_open else bearers[-1].change)
    return list(dict.fromkeys(changes))
