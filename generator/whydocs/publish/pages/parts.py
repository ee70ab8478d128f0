"""The parts that a change's page is made of. A huge one is cut, so that it can be spread over pages."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from whydocs.markdown.html import CHECK_BOXES, Block, Surroundings, blocks_html
from whydocs.model.records import Entry
from whydocs.publish.pages.site import Heading

PART_CHARACTERS = 100_000

# An author's "<" is always escaped, so this finds real elements only.
_ELEMENT_ID = re.compile(r'<\w[^<>]*? id="([^"]+)"')
_LINE_ANCHOR = re.compile(r'<span id="[^"]*"></span>')


class Part(NamedTuple):
    """A phase or a whole file, or as much of it as fits a page."""

    html: str
    heading: Heading
    continued: bool

    @property
    def anchors(self) -> list[str]:
        return anchors_in(self.html)


def anchors_in(html: str) -> list[str]:
    return _ELEMENT_ID.findall(html)


def alternative_anchor(phase_anchor: str, line: int) -> str:
    return f"{phase_anchor}--a{line}"


def without_anchors(html: str) -> str:
    """For a copy on another page."""
    return _LINE_ANCHOR.sub("", html)


def entry_block(entry: Entry, around: Surroundings, anchors: Mapping[int, str] | None = None) -> Block:
    """`anchors` gives an id for each of some lines of the entry's text."""
    is_item = entry.form in ("bullet", "numbered")
    html = str(blocks_html(entry.text, around, anchors or {}, tight=is_item))
    if entry.done is not None:
        html = CHECK_BOXES[entry.done] + html
    if entry.form == "numbered":
        return Block("numbered", html, entry.line, entry.number)
    return Block("bullet" if is_item else "prose", html, entry.line)


def cut_to_size(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """At least one run, also of no blocks."""
    run: list[Block] = []
    size = 0
    for block in blocks:
        if size > PART_CHARACTERS:
            yield run
            run, size = [], 0
        run.append(block)
        size += len(block.html)
    yield run


def is_footnote(block: Block) -> bool:
    return '<div class="wd-footnote"' in block.html
