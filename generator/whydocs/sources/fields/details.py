"""Reads a record's tags, category and deciders."""

import re
from collections.abc import Sequence

from whydocs.model.details import DETAILS
from whydocs.sources.fields.labelled import Field
from whydocs.sources.fields.links import NOTHING
from whydocs.sources.fields.wording import without_links

# But not inside "ops (api, web)". A hash opens a tag: "#security #auth".
_BETWEEN_VALUES = re.compile(r"(?:[,;、，·]|\sand\s|(?:^|\s)#)(?![^()]{0,100}\))")
_PLACEHOLDER = re.compile(r"[{<].*[}>]")  # "{list everyone involved}"


def read_details(fields: Sequence[Field]) -> dict[str, tuple[str, ...]]:
    details = {}
    for detail in DETAILS:
        texts = [without_links(field.value) for field in fields if field.name == detail.key]
        values = [value.strip(" []\"'") for text in texts for value in _values(text)]
        if kept := tuple(dict.fromkeys(value for value in values if value.strip("-—–") and not NOTHING.meaning(value))):
            details[detail.key] = kept
    return details


def _values(text: str) -> list[str]:
    return [] if _PLACEHOLDER.fullmatch(text) else _BETWEEN_VALUES.split(text)
