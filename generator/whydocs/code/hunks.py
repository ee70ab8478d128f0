"""The runs of lines that an edit or a branch changed."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from whydocs.code.fingerprints import squeezed


class Hunk(NamedTuple):
    """Its lines are those of the old text. Where it only adds, `last` is the line above, and so `first` - 1."""

    first: int
    last: int
    removed: Sequence[str]
    added: Sequence[str]
    new_first: int  # where it begins in the new text

    def touches(self, first: int, last: int) -> bool:
        """Whether it changes these lines, or adds something between two of them."""
        return self.first <= last and first <= self.last


class Edit(NamedTuple):
    """One file before and after. A new file has no old lines, and a deleted one no new lines."""

    path: str  # from the project's root
    old: Sequence[str]
    new: Sequence[str]
    old_path: str | None = None  # if it was renamed


def hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    """A change to white space alone is none, as it ends no verification."""
    # The matcher is slow on a long file, of which most edits leave nearly all.
    same_start, old, new = changed_middle(old, new)
    matcher = SequenceMatcher(a=list(map(squeezed, old)), b=list(map(squeezed, new)))
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        removed, added = old[old_start:old_end], new[new_start:new_end]
        if kind != "equal" and squeezed("".join(removed)) != squeezed("".join(added)):
            yield Hunk(same_start + old_start + 1, same_start + old_end, removed, added, same_start + new_start + 1)


def changed_middle(old: Sequence[str], new: Sequence[str]) -> tuple[int, Sequence[str], Sequence[str]]:
    """How many lines open both, and the lines of each from the first that differs to the last."""
    same_start, same_end = shared_ends(old, new)
    return same_start, old[same_start : len(old) - same_end], new[same_start : len(new) - same_end]


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many lines are the same at the start, and how many of the rest at the end."""
    same_start = _shared_start(old, new)
    return same_start, _shared_start(old[same_start:][::-1], new[same_start:][::-1])


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    differing = (place for place, (before, after) in enumerate(zip(old, new, strict=False)) if before != after)
    return next(differing, min(len(old), len(new)))
