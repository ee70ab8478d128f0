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

    def touches(self, first: int, last: int) -> bool:
        """Whether it changes these lines, or adds something between two of them."""
        return self.first <= last and first <= self.last


def hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    """A change to white space alone is none, as it ends no verification."""
    matcher = SequenceMatcher(a=list(map(squeezed, old)), b=list(map(squeezed, new)))
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        removed, added = old[old_start:old_end], new[new_start:new_end]
        if kind != "equal" and squeezed("".join(removed)) != squeezed("".join(added)):
            yield Hunk(old_start + 1, old_end, removed, added)
