"""An author's Markdown as HTML, in which it can format itself and do nothing else."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import unescape
from itertools import groupby

from markupsafe import Markup

from whydocs.markdown.html_text import PLAIN_LINE, escape_text, with_plain_addresses
from whydocs.markdown.html_writer import CHECK_BOXES, Block, Footnote, Surroundings, Writer
from whydocs.markdown.inline import has_markup

__all__ = [
    "CHECK_BOXES",
    "Block",
    "Footnote",
    "Surroundings",
    "blocks_html",
    "footnote_labels",
    "inline_html",
    "join_blocks",
    "plain_title",
    "render_blocks",
    "text_of",
    "title_html",
]

_NO_ANCHORS: Mapping[int, str] = {}
_NOWHERE = Surroundings()

# The place before the tag in "<div>" or "> - <script>". There CommonMark would stop reading Markdown.
_BEFORE_OPENING_TAG = re.compile(r"\n(?:[ \t>]|[-+*] |\d+[.)] )*+(?=<(?!!--))")
# "[^1]: One hash."
_FOOTNOTE_DEFINITION = re.compile(r"^ {0,3}\[\^([^\]\s]+)\]:", re.M)
# "[^1]"
_FOOTNOTE_REFERENCE = re.compile(r"\[\^([^\[\]\s]+)\]")
_INLINE_TAG = re.compile(r"</?(?:a|b|code|del|em|i|img|kbd|mark|s|span|strong|sub|sup)\b[^>]*>")  # may be within a word
_ANY_TAG = re.compile(r"<[^>]*>")
_LINK_TAG = re.compile(r"<a [^>]*>|</a>")


def render_blocks(markdown: str, around: Surroundings, anchors: Mapping[int, str] = _NO_ANCHORS) -> list[Block]:
    """`anchors` gives an id for each of some lines, counted from 1."""
    if "<" in markdown:
        # A pattern that starts with a line end is found many times faster than one with "^".
        marked = _BEFORE_OPENING_TAG.sub(lambda before: before[0] + PLAIN_LINE, f"\n{markdown}")
        markdown = marked.removeprefix("\n")
    markdown = with_plain_addresses(markdown)
    stand_ins = _footnote_stand_ins(markdown, around)
    if not stand_ins:
        return Writer(markdown, around, anchors).blocks()
    added_lines = stand_ins.count("\n")
    moved_anchors = {line + added_lines: anchor for line, anchor in anchors.items()}
    blocks = Writer(stand_ins + markdown, around, moved_anchors).blocks()
    return [block._replace(line=block.line - added_lines) for block in blocks if block.line > added_lines]


def blocks_html(
    markdown: str, around: Surroundings, anchors: Mapping[int, str] = _NO_ANCHORS, *, tight: bool = False
) -> Markup:
    """With `tight`, as in a list item, a lone paragraph gets no element of its own."""
    blocks = render_blocks(markdown, around, anchors)
    if not blocks and markdown.strip():  # such as a link's definition
        return Markup(f'<p class="wd-comment">{escape_text(markdown.strip())}</p>')
    if tight and len(blocks) == 1 and blocks[0].form == "prose" and blocks[0].html.startswith("<p>"):
        return Markup(_paragraph_content(blocks[0]))
    return join_blocks(blocks)


def inline_html(markdown: str, around: Surroundings = _NOWHERE) -> Markup:
    """Text in which nothing opens a block, such as a title."""
    (paragraph,) = render_blocks(f"{PLAIN_LINE} {' '.join(markdown.splitlines())}", around)
    return Markup(_paragraph_content(paragraph).strip())


@lru_cache(maxsize=2048)  # a title is shown in several places
def title_html(markdown: str) -> Markup:
    """Inline text without links, fit to stand inside one."""
    if not has_markup(markdown):
        return Markup(escape_text(markdown))
    return Markup(_LINK_TAG.sub("", str(inline_html(markdown))))


def text_of(html: str) -> str:
    """The words of HTML that was made here, on one line. Struck-out words keep Markdown's marks."""
    if "<" in html:
        html = html.replace("<s>", "~~").replace("</s>", "~~")
        html = _ANY_TAG.sub(" ", _INLINE_TAG.sub("", html))
    return " ".join(unescape(html).split())


def plain_title(markdown: str) -> str:
    """Inline text without its markup."""
    return text_of(str(title_html(markdown))) if has_markup(markdown) else markdown


def join_blocks(blocks: Iterable[Block]) -> Markup:
    parts = []
    for form, run in groupby(blocks, key=lambda block: block.form):
        if form == "bullet":
            parts += ["<ul>", *(f"<li>{item.html}</li>" for item in run), "</ul>"]
        elif form == "numbered":
            parts.append(_numbered_list(list(run)))
        elif form == "heading":
            parts += [f'<p class="wd-subhead">{heading.html}</p>' for heading in run]
        else:
            parts += [block.html for block in run]
    return Markup("".join(parts))


def footnote_labels(markdown: str) -> list[str]:
    """The footnotes that the text defines."""
    if "[^" not in markdown:
        return []
    return [label.lower() for label in _FOOTNOTE_DEFINITION.findall(markdown)]


def _numbered_list(items: list[Block]) -> str:
    first = items[0].number
    parts = ["<ol>" if first == 1 else f'<ol start="{first}">']
    expected = first
    for item in items:
        value = "" if item.number == expected else f' value="{item.number}"'
        parts.append(f"<li{value}>{item.html}</li>")
        expected = item.number + 1
    return "".join(parts) + "</ol>"


def _paragraph_content(paragraph: Block) -> str:
    return paragraph.html.removeprefix("<p>").removesuffix("</p>")


def _footnote_stand_ins(markdown: str, around: Surroundings) -> str:
    """Lines that define the footnotes which stand elsewhere in the file, or the parser would know of none."""
    if not around.footnotes:
        return ""
    cited = {label.lower() for label in _FOOTNOTE_REFERENCE.findall(markdown)}
    elsewhere = (cited & around.footnotes.keys()) - set(footnote_labels(markdown))
    if not elsewhere:
        return ""
    # The rule ends the last definition.
    return "".join(f"[^{label}]: -\n\n" for label in sorted(elsewhere)) + "***\n\n"
