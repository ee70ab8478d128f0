"""The words of a heading or a label without their markup, and which of the languages' lists they fit."""

import unicodedata
from functools import cache, lru_cache

from whydocs.languages import all_of
from whydocs.sources.fields.phrases import Phrases
from whydocs.text.patterns import lazy_pattern

LONGEST_HEADING = 200

# "3.1 ", "IV. ", "二、"
_NUMBERING = lazy_pattern(r"^\W*(?:\d[\d.]*(?=\W)|[ivx]+\.|[一二三四五六七八九十]+[、.])")
_IN_BRACKETS = lazy_pattern(r"[(（\[][^()（）\[\]]*[)）\]]")
_NOT_A_WORD = lazy_pattern(r"[\W_]+")


def spaced_words(text: str) -> str:
    """In lower case, with one space in place of all markup and punctuation."""
    return _NOT_A_WORD.sub(" ", unicodedata.normalize("NFC", text).lower()).strip()


@lru_cache(maxsize=4096)  # several rules ask about each heading, and a few headings recur in every file
def bare_words(text: str) -> str:
    """The spaced words of a heading or an opening, without its numbering."""
    return spaced_words(_NUMBERING.sub("", text[:LONGEST_HEADING].lower()))


@lru_cache(maxsize=4096)
def main_words(text: str) -> str:
    """The bare words outside brackets."""
    return bare_words(_IN_BRACKETS.sub("", text[:LONGEST_HEADING]))


def long_words(text: str) -> set[str]:
    """By these, two titles are seen to speak of one thing. Numbers depend on that, so no stemmer has a part in it."""
    return {word for word in bare_words(text).split() if len(word) > 2} - {"the", "and", "for", "use", "with", "not"}


def is_one_of(bare: str, *lists: str) -> bool:
    """`lists` are names such as "labels.rationale"."""
    return bare in all_of(*lists)


def holds(bare: str, *lists: str) -> bool:
    return _phrases(lists).are_in(bare)


def opens_with(bare: str, *lists: str) -> bool:
    return _phrases(lists).opening(bare) is not None


@cache
def _phrases(lists: tuple[str, ...]) -> Phrases:
    return Phrases(*lists)
