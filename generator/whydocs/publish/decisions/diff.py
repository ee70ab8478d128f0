"""Shows how the pages in docs/decisions/ differ from what they should be."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import unified_diff
from pathlib import Path

from whydocs.code.hunks import changed_middle
from whydocs.publish.decisions.folder import Edit

_MOST_LINES_TO_MATCH = 1000


def as_diff(edits: Iterable[Edit], root: Path) -> Iterator[str]:
    for path, old, new in edits:
        name = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
        old_name = "/dev/null" if old is None else f"a/{name}"
        new_name = "/dev/null" if new is None else f"b/{name}"
        before, after = _lines(old), _lines(new)
        if max(len(before), len(after)) <= _MOST_LINES_TO_MATCH:
            yield from unified_diff(before, after, old_name, new_name, lineterm="")
        else:
            yield f"--- {old_name}"
            yield f"+++ {new_name}"
            yield from _one_hunk(before, after)


def _lines(content: bytes | None) -> list[str]:
    return (content or b"").decode(errors="replace").splitlines()


def _one_hunk(before: list[str], after: list[str]) -> Iterator[str]:
    """All from the first line that differs to the last. Matching the lines between would take quadratic time."""
    same_start, removed, added = changed_middle(before, after)
    yield f"@@ -{_range(same_start, removed)} +{_range(same_start, added)} @@"
    yield from (f"-{line}" for line in removed)
    yield from (f"+{line}" for line in added)


def _range(lines_before: int, lines: Sequence[str]) -> str:
    """An empty range is named by the line above it."""
    first_line = lines_before + 1 if lines else lines_before
    return f"{first_line},{len(lines)}"
