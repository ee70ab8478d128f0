"""Says which of the audit's checks still count. Those of two branches that were audited apart never met.

Each file of checks names the one that it follows, so the files form a tree, and a merge leaves it with a fork.
The line with the most checks counts. The decisions of the other lines are unchecked, and the next audit compares them.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from whydocs.model.marks import Mark


def counting_files(written: Iterable[Mark]) -> list[str]:
    """The names of the files on that line, oldest first. Checks of version 1 have no digest, and take no part."""
    checks = [mark for mark in written if _is_whole_check(mark)]
    sizes = Counter(mark.file_name for mark in checks)
    follows = {mark.file_name: _or_nearest(mark.follows, sizes) for mark in checks}
    weights: dict[str, int] = {}
    for name in sorted(sizes):
        for each in _line_to(name, follows, known=weights):
            weights[each] = sizes[each] + weights.get(follows[each], 0)
    return _line_to(max(weights, key=weights.__getitem__, default=""), follows, known={})


def _or_nearest(name: str, present: Mapping[str, int]) -> str:
    """In place of a file that was deleted, the one before it. Names start with the time."""
    if name in present:
        return name
    return max((other for other in present if other < name), default="")


def _line_to(name: str, follows: Mapping[str, str], known: Mapping[str, int]) -> list[str]:
    """From the start, or from after the last known file. A circle that was made by hand ends it too."""
    line: dict[str, None] = {}
    while name and name not in known and name not in line:
        line[name] = None
        name = follows[name]
    return list(reversed(line))


def without_lapsed_checks(written: Iterable[Mark], counting: Collection[str]) -> list[Mark]:
    """Of one project's marks. A check with no digest gives way to one with a digest, which notices any edit."""
    files = set(counting)
    marks = [mark for mark in written if not _is_whole_check(mark) or mark.file_name in files]
    renewed = {mark.ref for mark in marks if _is_whole_check(mark)}
    return [mark for mark in marks if mark.kind != "checked" or mark.digest or mark.ref not in renewed]


def without_half_checks(marks: Sequence[Mark], twins: Mapping[str, str]) -> list[Mark]:
    """Twins are judged as one, so an edit to either ends the check of both."""
    checked = {mark.ref for mark in marks if mark.kind == "checked"}
    halves = {ref for ref in checked if twins.get(ref, ref) not in checked}
    return [mark for mark in marks if not (_is_whole_check(mark) and mark.ref in halves)]


def _is_whole_check(mark: Mark) -> bool:
    return mark.kind == "checked" and bool(mark.digest)
