"""What some lines of code are about: their terms, each with how much it counts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydocs.code.hunks import Edit, Hunk
from whydocs.query.why.ties import name_terms
from whydocs.text.words import terms

# A term that the edit adds or removes counts 1.
SAME_LINE_SHARE = 0.8
NEARBY_SHARE = 0.3  # also for the names of its file and function
NEARBY_LINES = 6
_MOST_HEADERS = 3
_HEADER_REACH = 200  # in lines
_MOST_CHARACTERS = 20_000
_MARKDOWN_HEADING = re.compile(r"#{1,6} ")


class Passage(NamedTuple):
    text: str  # of the lines themselves
    surroundings: str
    shares: dict[str, float]  # by term


def passage_of(edit: Edit, hunk: Hunk) -> Passage:
    # The hunk's own lines may have lost their comments.
    removed = _joined(edit.old[hunk.first - 1 : hunk.last])
    added = _joined(edit.new[hunk.new_first - 1 : hunk.new_first - 1 + len(hunk.added)])
    above = edit.old[max(hunk.first - 1 - NEARBY_LINES, 0) : hunk.first - 1]
    below = edit.old[hunk.last : hunk.last + NEARBY_LINES]
    surroundings = _joined([*_headers(edit, hunk), *above, *below])
    old_terms, new_terms = set(terms(removed)), set(terms(added))
    shares = dict.fromkeys([*terms(surroundings), *name_terms(edit.path)], NEARBY_SHARE)
    shares |= dict.fromkeys(old_terms & new_terms, SAME_LINE_SHARE)
    shares |= dict.fromkeys(old_terms ^ new_terms, 1.0)
    return Passage(f"{removed}\n{added}", surroundings, shares)


def _headers(edit: Edit, hunk: Hunk) -> list[str]:
    """The lines that say what the hunk is part of: its function and class, its key, or its heading."""
    above = edit.old[max(hunk.first - 1 - _HEADER_REACH, 0) : hunk.first - 1][::-1]
    if edit.path.endswith(".md"):
        return list(filter(_MARKDOWN_HEADING.match, above))[:1]
    first_line = next(filter(str.strip, [*hunk.removed, *hunk.added]), "")
    return list(_less_indented(above, _indent(first_line)))[-_MOST_HEADERS:]


def _less_indented(lines: Sequence[str], indent: int) -> Iterator[str]:
    for line in lines:
        if indent == 0:
            return
        if _indent(line) < indent and line.lstrip()[:1].isalpha():
            indent = _indent(line)
            yield line


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _joined(lines: Sequence[str]) -> str:
    return "\n".join(lines)[:_MOST_CHARACTERS]
