"""Cuts a finished page into passages of plain text, one for each heading that can be linked to."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from whydocs.markdown.html import text_of

# Patterns will do here, and are many times faster than a parser: this HTML is our own, and its text is escaped.
_HEADING = re.compile(r'<h([1-6])\b[^>]*? id="([^"]*)"[^>]*>(.*?)</h\1>', re.S)  # <h4 id="plan-d1">Title</h4>
_ANSWER = re.compile(r'<article class="wd-answer"><h3 id="([^"]*)"')
_PAGE_TITLE = re.compile(r"<h1\b.*?</h1>", re.S)
_STRUCK = re.compile(r"<(s|del)>(.*?)</\1>", re.S)  # <s>taken back</s>
_TAG_NAME = re.compile(r"<(\w+)")

_EXCLUDED = " data-search-exclude"  # Material's search knows this attribute too


class Passage(NamedTuple):
    anchor: str  # empty for what stands above the first heading
    title: str
    text: str
    above: tuple["Passage", ...] = ()  # the passages whose headings enclose it, outermost first


def passages(html: str) -> Iterator[Passage]:
    opening, *parts = _HEADING.split(without_excluded(html))
    yield Passage("", "", text_in(_PAGE_TITLE.sub("", opening, 1)))
    enclosing: dict[str, Passage] = {}  # by level
    for start in range(0, len(parts), 4):
        level, anchor, title, body = parts[start : start + 4]
        enclosing = {other: passage for other, passage in enclosing.items() if other < level}
        passage = Passage(unescape(anchor), text_of(title), text_in(body), tuple(enclosing.values()))
        enclosing[level] = passage
        yield passage


def answer_anchors(html: str) -> set[str]:
    return set(_ANSWER.findall(html))


def text_in(html: str) -> str:
    """Without what is struck out: an excerpt could start inside that, and show it as current."""
    current = _STRUCK.sub("", html)
    return text_of(current.replace("<sup>", " <sup>"))  # a footnote's number is no part of its word


def without_excluded(html: str) -> str:
    kept = []
    kept_to = 0
    search_from = 0
    while (attribute := html.find(_EXCLUDED, search_from)) >= 0:
        start = html.rfind("<", search_from, attribute)
        is_in_a_tag = start >= 0 and html.find(">", start, attribute) < 0  # and not in an author's text
        name = _TAG_NAME.match(html, start) if is_in_a_tag else None
        if name is None:
            search_from = attribute + 1
            continue
        kept.append(html[kept_to:start])
        kept_to = search_from = _end_of_element(html, name[1], attribute)
    kept.append(html[kept_to:])
    return " ".join(kept)


def _end_of_element(html: str, name: str, inside_start_tag: int) -> int:
    depth = 1
    for tag in re.compile(rf"<(/?){name}\b[^>]*>").finditer(html, inside_start_tag):
        depth += -1 if tag[1] else 1
        if depth == 0:
            return tag.end()
    return html.index(">", inside_start_tag) + 1  # an element that has no end tag, such as <img>
