"""Turns a piece of Markdown into the words that a reader sees, with its links kept in place."""

import re
from collections.abc import Mapping

from whydocs.markdown.inline import has_markup
from whydocs.markdown.parser import parser
from whydocs.text.patterns import lazy_pattern

# In wording, a link is LINK_START, its text, LINK_ADDRESS, its address and LINK_END.
LINK_START, LINK_ADDRESS, LINK_END = "\x01", "\x02", "\x03"
LINK = lazy_pattern(f"{LINK_START}(?P<text>[^{LINK_ADDRESS}]*){LINK_ADDRESS}(?P<address>[^{LINK_END}]*){LINK_END}")

COMMENT = lazy_pattern(r"<!--(?:(?!<!--|-->).)*+-->", re.S)
_NOT_TEXT = lazy_pattern(r"[\x01-\x03\ufe0f]")  # our own markers, and what only colours an emoji
_HTML_BREAK = lazy_pattern(r"<br ?/?>", re.I)
_PLAIN_FORMS = str.maketrans({"\u2010": "-", "\u2011": "-", "\xa0": " ", "\u202f": " ", "：": ":", "’": "'"})

Definitions = Mapping[str, Mapping[str, str]]


def wording(markdown: str, definitions: Definitions) -> str:
    """Line breaks stay. What is struck out is left out."""
    source = _NOT_TEXT.sub("", COMMENT.sub("", markdown))
    if not has_markup(source):  # most headings and many lines
        return source.translate(_PLAIN_FORMS).strip()
    tokens = parser().parseInline(source, {"references": definitions})[0].children or []
    parts = []
    address = ""
    struck_depth = 0
    for token in tokens:
        if token.tag == "s":
            struck_depth += token.nesting
        elif struck_depth:
            continue
        elif token.type == "link_open":
            address = str(token.attrs["href"])
            parts.append(LINK_START)
        elif token.type == "link_close":
            parts.append(f"{LINK_ADDRESS}{address}{LINK_END}")
        elif token.type.endswith("break"):
            parts.append("\n")
        else:
            parts.append(token.content)
    return _HTML_BREAK.sub(" · ", "".join(parts)).translate(_PLAIN_FORMS).strip()


def without_links(words: str) -> str:
    """On one line, with only the text of each link."""
    return " ".join(LINK.sub(r"\g<text>", words).split())
