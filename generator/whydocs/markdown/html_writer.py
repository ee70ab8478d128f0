"""Writes HTML from the events of pulldown-cmark, whose Python binding is pyromark.

The readers' parser would take most of a site's build time. No markup of an author's is passed through.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import pyromark

from whydocs.markdown.html_code import code_block
from whydocs.markdown.html_folds import unfolded
from whydocs.markdown.html_text import (
    PLAIN_LINE,
    PLAIN_UNDERSCORE,
    escape_attribute,
    escape_text,
    link_opening,
    linked_text,
    without_comments,
)

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_GFM  # alerts
)
_SIMPLE_ELEMENTS = {
    "Paragraph": ("<p>", "</p>"),
    "Emphasis": ("<em>", "</em>"),
    "Strong": ("<strong>", "</strong>"),
    "Strikethrough": ("<s>", "</s>"),
    "Item": ("<li>", "</li>"),
    "Heading": ('<p class="wd-subhead">', "</p>"),  # a real heading would compete with the page's own
}
_ALIGNMENTS = {"Center": ' style="text-align:center"', "Right": ' style="text-align:right"'}
CHECK_BOXES = {
    False: '<span class="wd-box" role="img" aria-label="open">☐</span> ',
    True: '<span class="wd-box" role="img" aria-label="done">☑</span> ',
}

# The few tags that say what Markdown cannot, and are harmless. Any other is shown as text.
_PLAIN_PAIRS = {f"</{name}>": f"<{name}>" for name in ("code", "kbd", "sub", "sup")}
# <br> in a table's cell, and <img src="a.png" width="300">.
_LINE_BREAK_TAG = re.compile(r"<br ?/?>", re.I)
_IMAGE_TAG = re.compile(r"""<img\s(?:[^>]*?\s)?src=["']([^"']+)["']""", re.I)
_IMAGE_TAG_TEXT = re.compile(r"""\salt=["']([^"']+)["']""", re.I)


_Form = Literal["bullet", "numbered", "heading", "rule", "prose"]


def _nowhere(_: str) -> None:
    return None


class Footnote(NamedTuple):
    number: int
    anchor: str
    address: str


@dataclass(frozen=True)
class Surroundings:
    """What a piece of Markdown needs from its file and its site. Whatever has no address stays text."""

    link: Callable[[str], str | None] = _nowhere
    image: Callable[[str], str | None] = _nowhere
    issue: Callable[[str], str | None] = _nowhere
    link_definitions: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by label in upper case
    footnotes: Mapping[str, Footnote] = field(default_factory=dict)  # by label in lower case
    diagram_script: str | None = None


class Block(NamedTuple):
    """A block at the margin, or one item of a list at the margin."""

    form: _Form
    html: str  # of an item or a heading, only its content
    line: int = 0
    number: int = 0  # an item's number, or a heading's level


class Writer:
    """Renders one text. `anchors` gives the id to put at each of some lines."""

    def __init__(self, markdown: str, around: Surroundings, anchors: Mapping[int, str]) -> None:
        self._markdown = markdown
        self._source = markdown.encode()  # the parser counts in bytes
        self._around = around
        self._anchors = sorted(anchors.items(), reverse=True)
        self._blocks: list[Block] = []
        self._block: tuple[_Form, int, int] | None = None  # the open one's form, line and number
        self._parts: list[str] = []
        # For each open element: its end tag, or the step that finishes it.
        self._endings: list[str | Callable[[], None]] = []
        self._line, self._counted_to = 1, 0
        self._open_links = 0
        self._held_text: list[str] | None = None  # of an open code block or image
        self._in_margin_list = False
        self._next_number: int | None = None
        self._alignments: tuple[str, ...] = ()
        self._cell_tag, self._column, self._cell_end = "td", 0, 0

    def blocks(self) -> list[Block]:
        events: Any = pyromark.events_with_range(
            self._markdown, options=_OPTIONS, merge_text=True, broken_link_callback=self._defined_link
        )
        for event, span in events:
            if isinstance(event, str):
                self._write_break(event, span)
                continue
            kind, value = event.popitem()
            if kind == "Start":
                self._start(value, span)
            elif kind == "Text" and self._held_text is None and not (self._anchors or self._open_links):
                self._parts.append(linked_text(value, self._around.issue))  # by far the commonest leaf
            elif kind != "End":
                self._write_leaf(kind, value, span)
            elif isinstance(ending := self._endings.pop(), str):
                self._parts.append(ending)
            else:
                ending()
        self._finish_block()
        return self._blocks

    def _defined_link(self, link: Mapping[str, Any]) -> tuple[str, str] | None:
        """A link whose definition stands elsewhere in the file."""
        label = " ".join(link["reference"].split()).lower().upper()
        definition = self._around.link_definitions.get(label)
        if definition is None:
            return None
        return definition["href"], definition["title"]

    def _line_at(self, offset: int) -> int:
        if offset > self._counted_to:
            self._line += self._source.count(b"\n", self._counted_to, offset)
            self._counted_to = offset
        return self._line

    def _begin_block(self, form: _Form, offset: int, number: int = 0) -> None:
        self._finish_block()
        self._block = form, self._line_at(offset), number

    def _finish_block(self) -> None:
        if self._block:
            form, line, number = self._block
            html = "".join(self._parts).replace(PLAIN_UNDERSCORE, "_")
            if PLAIN_LINE in html:
                html = unfolded(html)
            self._blocks.append(Block(form, html, line, number))
            self._parts.clear()

    def _open(self, start_tag: str, ending: str | Callable[[], None]) -> None:
        self._parts.append(start_tag)
        self._endings.append(ending)

    def _start(self, element: Any, span: Mapping[str, int]) -> None:
        name, details = (element, None) if isinstance(element, str) else element.popitem()
        if len(self._endings) < 2 and self._start_at_margin(name, details, span["start"]):
            return
        if self._held_text is not None:  # an image's description is plain text
            self._endings.append("")
        elif name in _SIMPLE_ELEMENTS:
            start_tag, end_tag = _SIMPLE_ELEMENTS[name]
            self._parts.append(start_tag)
            self._endings.append(end_tag)
        elif name.startswith("Table"):
            self._start_table_part(name, details, span)
        else:
            self._start_other(name, details)

    def _start_at_margin(self, name: str, details: Any, offset: int) -> bool:
        """Begins a block. Says whether the element's own tags are left to whoever takes the block."""
        if self._endings:
            if not self._in_margin_list:
                return False
            self._begin_item(offset)
            return True
        self._in_margin_list = name == "List"
        if name == "List":
            self._next_number = details
            self._endings.append("")
            return True
        if name == "Heading":
            self._begin_block("heading", offset, int(details["level"][1]))
            self._open("", "")
            return True
        self._begin_block("prose", offset)
        return False

    def _begin_item(self, offset: int) -> None:
        if self._next_number is None:
            self._begin_block("bullet", offset)
        else:
            self._begin_block("numbered", offset, self._next_number)
            self._next_number += 1
        self._open("", "")

    def _start_other(self, name: str, details: Any) -> None:
        match name, details:
            case "List", None:
                self._open("<ul>", "</ul>")
            case "List", 1:
                self._open("<ol>", "</ol>")
            case "List", first:
                self._open(f'<ol start="{first}">', "</ol>")
            case "BlockQuote", None:
                self._open("<blockquote>", "</blockquote>")
            case "BlockQuote", alert:
                self._open(f'<div class="wd-alert wd-{alert.lower()}"><p class="wd-subhead">{alert}</p>', "</div>")
            case "Link", _:
                self._start_link(details)
            case "Image", _:
                self._hold_text(lambda text: self._image(details["dest_url"], text, details["title"]))
            case "CodeBlock", _:
                self._hold_text(lambda code: code_block(code, _language(details), self._around.diagram_script))
            case "HtmlBlock", _:  # only a comment can open one
                self._hold_text(_beside_comments)
            case "FootnoteDefinition", label:
                self._start_footnote(label)
            case _:
                self._open("", "")

    def _hold_text(self, render: Callable[[str], str]) -> None:
        """Gathers the element's text, and renders it as one when the element ends."""
        held: list[str] = []

        def finish() -> None:
            self._held_text = None
            self._parts.append(render(_as_written("".join(held))))

        self._held_text = held
        self._endings.append(finish)

    def _start_link(self, link: Mapping[str, str]) -> None:
        target = _as_written(link["dest_url"])
        if link["link_type"] == "Email":
            target = f"mailto:{target}"
        address = None if self._open_links else self._around.link(target)

        def finish() -> None:
            self._open_links -= 1
            self._parts.append("</a>" if address else "")

        self._open_links += 1
        self._open(link_opening(address, link["title"]) if address else "", finish)

    def _image(self, target: str, text: str, title: str = "") -> str:
        if source := self._around.image(target):
            tooltip = f' title="{escape_attribute(title)}"' if title else ""
            return f'<img src="{escape_attribute(source)}" alt="{escape_attribute(text)}"{tooltip} loading="lazy">'
        # Loading an image from another host would tell that host of every reader.
        label = escape_text(text or "image")
        address = None if self._open_links else self._around.link(target)
        return f"{link_opening(address, title)}{label}</a>" if address else label

    def _start_footnote(self, label: str) -> None:
        footnote = self._around.footnotes.get(label.lower())
        if footnote is None:
            self._open(f'<div class="wd-footnote"><sup>{escape_text(label)}</sup> ', "</div>")
            return
        anchor = escape_attribute(footnote.anchor)
        self._open(f'<div class="wd-footnote" id="{anchor}"><sup>{footnote.number}</sup> ', "</div>")

    def _start_table_part(self, name: str, details: Any, span: Mapping[str, int]) -> None:
        if name == "Table":
            self._alignments = details
            self._open('<table class="wd-table" tabindex="0">', "</table>")
        elif name == "TableCell":
            style = _ALIGNMENTS.get(self._alignments[self._column], "")
            self._column += 1
            self._cell_end = span["end"]
            self._open(f"<{self._cell_tag}{style}>", f"</{self._cell_tag}>")
        else:
            self._cell_tag = "th" if name == "TableHead" else "td"
            self._column = 0
            self._open("<tr>", lambda: self._end_row(span["end"]))

    def _end_row(self, row_end: int) -> None:
        """A row with more cells than its header would lose them, so they join its last cell."""
        beyond = self._source[self._cell_end : row_end].decode().strip("| \t\n")
        if beyond:
            self._parts.insert(-1, f" | {escape_text(beyond)}")
        self._parts.append("</tr>")

    def _write_break(self, kind: str, span: Mapping[str, int]) -> None:
        if self._held_text is not None:
            self._held_text.append(" ")
        elif kind == "SoftBreak":
            self._parts.append(" ")
        elif kind == "HardBreak":
            self._parts.append("<br>")
        else:
            if not self._endings:
                self._begin_block("rule", span["start"])
            self._parts.append("<hr>")

    def _write_leaf(self, kind: str, value: Any, span: Mapping[str, int]) -> None:
        if self._held_text is not None:
            self._held_text.append(value)
            return
        while self._anchors and self._anchors[-1][0] <= self._line_at(span["start"]):
            self._parts.append(f'<span id="{escape_attribute(self._anchors.pop()[1])}"></span>')
        if kind == "Text" and not self._open_links:
            html = linked_text(value, self._around.issue)
        elif kind == "Code":
            html = f"<code>{escape_text(value)}</code>"
        elif kind == "TaskListMarker":
            html = CHECK_BOXES[value]
        elif kind == "FootnoteReference":
            html = self._footnote_reference(value)
        elif kind == "InlineHtml":
            html = self._tag(value)
        else:
            html = escape_text(value)
        self._parts.append(html)

    def _footnote_reference(self, label: str) -> str:
        footnote = self._around.footnotes.get(label.lower())
        if footnote is None or self._open_links:
            return f"<sup>{escape_text(label)}</sup>"
        return f"<sup>{link_opening(footnote.address)}{footnote.number}</a></sup>"

    def _tag(self, tag: str) -> str:
        if _LINE_BREAK_TAG.fullmatch(tag):
            return "<br>"
        # Only a pair with nothing but text between, so that the elements always nest.
        opening = _PLAIN_PAIRS.get(tag)
        if opening and self._parts[-2:-1] == [escape_text(opening)] and "<" not in self._parts[-1]:
            self._parts[-2] = opening
            return tag
        image = _IMAGE_TAG.match(tag)
        if image and self._around.image(image[1]):
            text = _IMAGE_TAG_TEXT.search(tag)
            return self._image(image[1], text[1] if text else "")
        return escape_text(without_comments(tag))


def _beside_comments(html: str) -> str:
    rest = without_comments(html).strip()
    return f"<p>{escape_text(rest)}</p>" if rest else ""


def _as_written(text: str) -> str:
    return text.replace(PLAIN_LINE, "").replace(PLAIN_UNDERSCORE, "_")


def _language(code_block_kind: Any) -> str:
    """The first word after the fence. An indented block has none."""
    if code_block_kind == "Indented":
        return ""
    words = code_block_kind["Fenced"].lower().split()
    return words[0] if words else ""
