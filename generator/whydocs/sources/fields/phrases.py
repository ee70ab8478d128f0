"""Finds the words of the language files in a text."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from whydocs import languages

# The letters of scripts that part their words. A phrase in such a script has to be whole words.
_LETTER = "[a-zß-öø-ɏа-ӿḀ-ỿ]"
_JOINT = re.compile(r"[\s_-]+")  # "superseded-in-part" is "superseded in part"
_SIGNS = re.compile(r"(?:[^\w\ue000-\uf8ff]|_)*")  # the private characters stand for records; see mentions.py
_LONGEST_PHRASE = 60


class Found(NamedTuple):
    written: str
    meaning: str  # the name of the list that holds it, without the table's
    start: int
    end: int


class Phrases:
    """The words of some lists, such as "status.rejected", in any letter case. The longest that fits wins."""

    def __init__(self, *lists: str) -> None:
        self._lists = lists

    def opening(self, text: str) -> Found | None:
        found = self._pattern.match(_in_lower_case(text[:_LONGEST_PHRASE]))
        return self._found(found, text) if found else None

    def ending(self, text: str) -> Found | None:
        end = len(text.rstrip())
        return next((found for found in self.all_in(text) if found.end == end), None)

    def all_in(self, text: str) -> Iterator[Found]:
        for found in self._pattern.finditer(_in_lower_case(text)):
            yield self._found(found, text)

    def are_in(self, text: str) -> bool:
        return self._pattern.search(_in_lower_case(text)) is not None

    def meaning(self, text: str) -> str | None:
        """Of a text that is one phrase and no more."""
        return self._meanings.get(_key(text))

    def skip(self, text: str) -> str:
        """What is left after the signs and the phrases that open the text."""
        text = without_signs(text)
        while found := self.opening(text):
            text = without_signs(text[found.end :])
        return text

    def _found(self, found: re.Match[str], text: str) -> Found:
        return Found(text[found.start() : found.end()], self._meanings[_key(found[0])], *found.span())

    @cached_property
    def _meanings(self) -> dict[str, str]:
        """Where two lists hold a phrase, the first counts."""
        return {_key(word): name.partition(".")[2] for name in reversed(self._lists) for word in languages.words(name)}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # Grouped by their first letter, hundreds of phrases are searched as fast as twenty.
        in_order = sorted(self._meanings, key=lambda phrase: (phrase[0], -len(phrase), phrase))
        groups = []
        for first, phrases in groupby(in_order, key=lambda phrase: phrase[0]):
            endings = "|".join(_JOINT.pattern.join(map(re.escape, phrase[1:].split(" "))) for phrase in phrases)
            groups.append(f"{re.escape(first)}(?:{endings})")
        not_inside_a_word = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
        return re.compile(f"{not_inside_a_word}(?:{'|'.join(groups)}){not_inside_a_word}")


def without_signs(text: str) -> str:
    """From its first word, number or record on. An emoji, a bracket or a dash may stand before that."""
    return _SIGNS.sub("", text, count=1)


def _in_lower_case(text: str) -> str:
    """At the same length, which a Turkish capital I would change."""
    return text.replace("İ", "i").lower()


def _key(phrase: str) -> str:
    return _JOINT.sub(" ", _in_lower_case(phrase)).strip()
