"""Headings and items that their author meant, but that Markdown takes for text."""

import re
from collections.abc import Callable
from typing import NamedTuple

from whydocs.markdown.tree import Tree
from whydocs.model.text import COLOUR_CODE

# A line that opens with a byte order mark, a colour code, "##Phase", "1.**", a no-break space after its marker, or "•".
_SUSPECT = re.compile(r"\n(?:[\ufeff\x1b]|#++[^ \n]|\d++[.)][*\xa0]|[-*]\xa0|•)")
_HEADING = re.compile(r"(?P<marks>#{1,6}+)(?P<space>\s*)(?P<title>.*)")
# The marker of such an item.
_ITEM = re.compile(r"(\d{1,9}[.)]|[-*•])(?:\xa0\s*|(?<=[.)])(?=\*\*)|(?<=•)\s*)")


class Slips(NamedTuple):
    """Which slips a kind of file forgives. Both take a heading's text."""

    is_known_title: Callable[[str], bool]  # a heading with no space at all must have one
    lists_decisions: Callable[[str], bool]  # items are mended only under such a heading


def mended(text: str, as_typed: Tree, slips: Slips) -> str:
    """The text with the ordinary space that `##Phase:` or `1.**Title**` lacks. Lines keep their numbers."""
    if not _SUSPECT.search(f"\n{text}"):
        return text
    lines = text.split("\n")
    quoted = as_typed.quoted_lines()
    in_decisions = False
    for index, line in enumerate(lines):
        if index in quoted:
            continue
        # Joining two files leaves the second one's byte order mark in the middle.
        if heading := _HEADING.match(COLOUR_CODE.sub("", line).removeprefix("\ufeff")):
            marks, space, title = heading.groups()
            if space or (len(marks) > 1 and slips.is_known_title(title)):  # "#12 is fixed" cites an issue
                lines[index] = f"{marks} {title}"
                in_decisions = slips.lists_decisions(title)
        elif in_decisions and (item := _ITEM.match(line)):
            marker = item[1].replace("•", "-")
            lines[index] = f"{marker} {line[item.end() :]}"
    return "\n".join(lines)
