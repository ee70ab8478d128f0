"""Finds the words of the language files in a text."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import NamedTuple

from whydocs import languages
from whydocs.text.patterns import lazy_pattern

# The letters of scripts that part their words. A phrase in such a script has to be whole words.
_LETTERS = lazy_pattern("[a-zß-öø-ɏа-ӿḀ-ỿ]+")
_TOKEN = lazy_pattern(rf"{_LETTERS.pattern}|\S")  # a word of such letters, or any other sign
_WORD = lazy_pattern(rf"{_LETTERS.pattern}|[^\s\0-\x7f]")  # any token but a sign or a digit of ASCII
_JOINT = lazy_pattern(r"[\s_-]+")  # "superseded-in-part" is "superseded in part"
_SIGNS = lazy_pattern(r"(?:[^\w\ue000-\uf8ff]|_)*")  # the private characters stand for records; see mentions.py
_LOWER_CASE_WORDS = bytes(code if code > 127 or chr(code).isalpha() else ord(" ") for code in range(256)).lower()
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
        lower = _in_lower_case(text[:_LONGEST_PHRASE])
        token = _TOKEN.match(lower)
        return self._starting_with(token, text) if token else None

    def ending(self, text: str) -> Found | None:
        end = len(text.rstrip())
        return next((found for found in self.all_in(text) if found.end == end), None)

    def all_in(self, text: str) -> Iterator[Found]:
        words = _words_in(text)
        return iter(()) if self._longest_words.isdisjoint(words) else self._search(text, words)

    def are_in(self, text: str) -> bool:
        return any(self.all_in(text))

    def meaning(self, text: str) -> str | None:
        """Of a text that is one phrase and no more."""
        return self._meanings.get(_key(text))

    def skip(self, text: str) -> str:
        """What is left after the signs and the phrases that open the text."""
        text = without_signs(text)
        while found := self.opening(text):
            text = without_signs(text[found.end :])
        return text

    def _search(self, text: str, words: set[str]) -> Iterator[Found]:
        openers = self._openers(words)
        if not openers:
            return
        lower, end = _in_lower_case(text), 0
        for start in sorted(start for first in openers for start in _starts_of(first, lower)):
            token = _TOKEN.match(lower, start)
            if token and start >= end and (found := self._starting_with(token, text)):
                end = found.end
                yield found

    def _openers(self, words: set[str]) -> set[str]:
        """The first token of each phrase whose words are all among these."""
        openers = set()
        for longest in self._longest_words & words:
            for first, needed in self._by_longest_word[longest]:
                if words.issuperset(needed):
                    openers.add(first)
        return openers

    def _starting_with(self, token: re.Match[str], text: str) -> Found | None:
        start = token.start()
        for phrase in self._by_first_token.get(token[0], ()):
            if end := _end_of(phrase, token.string, start):
                return Found(text[start:end], self._meanings[phrase], start, end)
        return None

    @cached_property
    def _meanings(self) -> dict[str, str]:
        """Where two lists hold a phrase, the first counts."""
        return {_key(word): name.partition(".")[2] for name in reversed(self._lists) for word in languages.words(name)}

    @cached_property
    def _by_first_token(self) -> dict[str, list[str]]:
        """The longest first. One pattern for hundreds of phrases would take longer to compile than to use."""
        phrases: dict[str, list[str]] = {}
        for phrase in sorted(self._meanings, key=len, reverse=True):
            if token := _TOKEN.match(phrase):
                phrases.setdefault(token[0], []).append(phrase)
        return phrases

    @cached_property
    def _by_longest_word(self) -> dict[str, list[tuple[str, list[str]]]]:
        """Each phrase's first token and its words. A long word is in few texts, unlike "not" or "to"."""
        found: dict[str, list[tuple[str, list[str]]]] = {}
        for first, phrases in self._by_first_token.items():
            for phrase in phrases:
                words = _WORD.findall(phrase)
                found.setdefault(max(words, key=len, default=""), []).append((first, words))
        return found

    @cached_property
    def _longest_words(self) -> set[str]:
        return set(self._by_longest_word)


def _end_of(phrase: str, lower: str, position: int) -> int:
    """Where the phrase ends if it stands at that position, else 0."""
    for place, word in enumerate(phrase.split(" ")):
        if place:
            joint = _JOINT.match(lower, position)
            if joint is None:
                return 0
            position = joint.end()
        if not lower.startswith(word, position):
            return 0
        position += len(word)
    return 0 if _is_inside_a_word(lower, position) else position


def _starts_of(token: str, lower: str) -> Iterator[int]:
    start = -1
    while (start := lower.find(token, start + 1)) >= 0:
        if not _is_inside_a_word(lower, start):
            yield start


def _is_inside_a_word(lower: str, position: int) -> bool:
    letters = _LETTERS.match(lower, position - 1, position + 1) if position else None
    return letters is not None and letters.end() > position


@lru_cache(maxsize=256)  # several lists are looked for in each text
def _words_in(text: str) -> set[str]:
    """Bytes are cut several times as fast as `_WORD` would do it, so it gets only what is not ASCII."""
    spaced = text.encode(errors="replace").translate(_LOWER_CASE_WORDS).decode()
    words = set(spaced.split())
    if not spaced.isascii():
        mixed = list(filterfalse(str.isascii, words))
        words.difference_update(mixed)
        words.update(_WORD.findall(_in_lower_case(" ".join(mixed))))
    words.add("")  # so a phrase of signs alone has a word that every text has
    return words


def without_signs(text: str) -> str:
    """From its first word, number or record on. An emoji, a bracket or a dash may stand before that."""
    return _SIGNS.sub("", text, count=1)


def _in_lower_case(text: str) -> str:
    """At the same length, which a Turkish capital I would change."""
    return text.replace("İ", "i").lower()


def _key(phrase: str) -> str:
    return " ".join(_in_lower_case(phrase).replace("_", " ").replace("-", " ").split())
