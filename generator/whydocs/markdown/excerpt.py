"""The start of a text as one plain line. It uses pyromark, which a short command can import in no time."""

from collections.abc import Iterator
from typing import Any

import pyromark

from whydocs.model.text import shorten
from whydocs.text.labels import OWN_LABELS, without_label

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_TEXT_EVENTS = ("Text", "Code", "Html", "InlineHtml")
_INLINE_ELEMENTS = ("Emphasis", "Strong", "Link", "Image")
# Put before a title, this keeps "1." or "#" from being read as the start of a list or a heading.
_WORD = "x "


def title_excerpt(markdown: str, limit: int) -> str:
    start = " ".join(markdown[: limit * 10].split())
    return shorten("".join(_pieces(_WORD + start)).strip().removeprefix(_WORD.strip()), limit)


def text_excerpt(markdown: str, limit: int) -> str:
    text = "".join(_pieces(markdown[: limit * 10])).strip()
    return shorten(without_label(text, *OWN_LABELS, "labels.background"), limit)


def _pieces(markdown: str) -> Iterator[str]:
    """An event is a name, such as "SoftBreak", or a table of one name and its value, such as {"Text": "…"}."""
    events: Any = pyromark.events(markdown.encode(errors="replace").decode(), options=_OPTIONS)
    for event in events:
        name, value = _name_and_value(event)
        element = _name_and_value(value)[0] if name in ("Start", "End") else None
        if name in _TEXT_EVENTS:
            yield value
        elif element == "Strikethrough":
            yield "~~"  # what its author took back must not read as current
        elif (name, element) == ("End", "Heading"):
            yield ": "
        elif element not in _INLINE_ELEMENTS:
            yield " "


def _name_and_value(event: Any) -> tuple[str, Any]:
    if isinstance(event, str):
        return event, None
    name, value = next(iter(event.items()))
    return name, value
