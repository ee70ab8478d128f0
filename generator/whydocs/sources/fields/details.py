"""Reads a record's tags, category and deciders."""

from collections.abc import Sequence

from whydocs.model.details import DETAILS
from whydocs.sources.fields.labelled import Field
from whydocs.sources.fields.limits import SENTENCE_VERBS
from whydocs.sources.fields.links import NOTHING
from whydocs.sources.fields.wording import without_links
from whydocs.text.patterns import lazy_pattern

# But not inside "ops (api, web)". A hash opens a tag: "#security #auth".
_BETWEEN_VALUES = lazy_pattern(r"(?:[,;、，·]|\sand\s|(?:^|\s)#)(?![^()]{0,100}\))")
_END_OF_LIST = lazy_pattern(r"(?<![,;])\n")
_PLACEHOLDER = lazy_pattern(r"[{<].*[}>]")  # "{list everyone involved}"


def read_details(fields: Sequence[Field]) -> dict[str, tuple[str, ...]]:
    details = {}
    for detail in DETAILS:
        texts = [field.value for field in fields if field.name == detail.key]
        values = [value.strip(" []\"'") for text in texts for value in _values(text)]
        if kept := tuple(dict.fromkeys(value for value in values if value.strip("-—–") and not NOTHING.meaning(value))):
            details[detail.key] = kept
    return details


def _values(text: str) -> list[str]:
    """A list goes on in the next line only after a comma. A sentence, as under a heading "Domain", is no list."""
    listed = without_links(_END_OF_LIST.split(text)[0])
    is_a_sentence = listed.endswith(".") and SENTENCE_VERBS.are_in(listed)
    return [] if is_a_sentence or _PLACEHOLDER.fullmatch(listed) else _BETWEEN_VALUES.split(listed)
