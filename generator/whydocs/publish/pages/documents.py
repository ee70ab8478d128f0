"""Renders a whole file as its author wrote it: a proposal, a design or an ADR."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from urllib.parse import unquote

from markupsafe import Markup

from whydocs.markdown.html import Block, Surroundings, render_blocks, text_of
from whydocs.markdown.html_code import code_block
from whydocs.markdown.parser import without_front_matter
from whydocs.publish.pages.site import Heading

# What GitHub leaves out of a heading's anchor.
_NOT_IN_ANCHOR = re.compile(r"[^\w\- ]")


@dataclass
class _Links:
    """Where a file's links lead. Kept apart, or a reference cycle would hold all the file's HTML."""

    anchor: str
    page: str
    elsewhere: Callable[[str], str | None]
    has_own_links: bool = False
    heading_ids: Collection[str] = ()

    def address(self, href: str) -> str | None:
        if not href.startswith("#"):
            return self.elsewhere(href)
        self.has_own_links = True
        wanted = self.heading_id(unquote(href[1:]))
        # A tag that was added to a heading has made its anchor longer.
        longer = [anchor for anchor in self.heading_ids if anchor.startswith(f"{wanted}-")]
        if wanted not in self.heading_ids:
            wanted = longer[0] if len(longer) == 1 else self.anchor
        return f"{self.page}#{wanted}"

    def heading_id(self, text: str) -> str:
        slug = _NOT_IN_ANCHOR.sub("", text.lower()).replace(" ", "-")
        return f"{self.anchor}--h-{slug}"


class WholeDocument:
    """`blocks` holds the file without its title, whose HTML is in `title`."""

    def __init__(self, text: str, around: Surroundings, anchor: str, page: str, anchors: Mapping[int, str]) -> None:
        """Its place is `anchor` on `page`. `anchors` gives an id for each of some lines."""
        self._links = _Links(anchor, page, around.link)
        self.around = replace(around, link=self._links.address)
        self.title = Markup()
        self.blocks: list[Block] = []
        self._heading_ids: dict[int, str] = {}  # by line

        body = without_front_matter(text)
        self._front_matter = text.removesuffix(body.lstrip("\n")).strip()
        self._render(body, anchors)
        self._links.heading_ids = set(self._heading_ids.values())
        if self._links.has_own_links:
            # Only now is it known which of its links to its own headings lead anywhere.
            self._render(body, anchors)
        self._top_level = min((heading.number for heading in self._headings()), default=0)

    def sections(self) -> list[Heading]:
        """The headings of the highest level."""
        highest = [heading for heading in self._headings() if heading.number == self._top_level]
        return [Heading(text_of(heading.html), self._heading_ids[heading.line]) for heading in highest]

    def finished(self, first_level: int) -> Iterator[Block]:
        """The blocks for a page on which the file's highest headings have that level."""
        if self._front_matter:
            code = code_block(self._front_matter, "yaml", None)
            yield Block("prose", f"<div data-search-exclude>{code}</div>")
        for block in self.blocks:
            if block.form == "heading":
                yield self._real_heading(block, first_level)
            else:
                yield block

    def heading_content(self, heading: Block) -> str:
        """For a heading that goes into a card. Any other file may link to its id."""
        return f'<span id="{self._heading_ids[heading.line]}"></span>{heading.html}'

    def _render(self, markdown: str, anchors: Mapping[int, str]) -> None:
        self.blocks = render_blocks(markdown, self.around, anchors)
        self._heading_ids = self._name_headings()
        self._take_title()

    def _headings(self) -> list[Block]:
        return [block for block in self.blocks if block.form == "heading"]

    def _name_headings(self) -> dict[int, str]:
        """As on GitHub, the second "Risks" is "risks-1"."""
        ids = {}
        repeats: dict[str, int] = {}  # has each id that is taken
        for heading in self._headings():
            wanted = anchor = self._links.heading_id(text_of(heading.html))
            while anchor in repeats:
                repeats[wanted] += 1
                anchor = f"{wanted}-{repeats[wanted]}"
            repeats[anchor] = 0
            ids[heading.line] = anchor
        return ids

    def _take_title(self) -> None:
        """A heading of the first level is the title if only comments stand above it."""
        for position, block in enumerate(self.blocks):
            if block.form == "heading" and block.number == 1:
                self.title = Markup(self.blocks.pop(position).html)
                del self._heading_ids[block.line]
                return
            if block.html:
                return

    def _real_heading(self, heading: Block, first_level: int) -> Block:
        """The search makes a passage of each heading that has an id itself."""
        if heading.number == self._top_level:
            anchor = self._heading_ids[heading.line]
            html = f'<h{first_level} id="{anchor}">{heading.html}</h{first_level}>'
        else:
            html = f"<h{first_level + 1}>{self.heading_content(heading)}</h{first_level + 1}>"
        return Block("prose", html, heading.line)
