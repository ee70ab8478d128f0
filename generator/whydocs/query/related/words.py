"""The words by which two decisions are compared, and the signs that a text turns something down or replaces it."""

import re

from whydocs.languages import pattern_of
from whydocs.text import words
from whydocs.text.sentences import sentences

_HYPHENATED = re.compile("`[a-z0-9]+(?:-[a-z0-9]+)+`")

_REPLACING = re.compile(rf"(?i)\b{pattern_of('reversals.replacing')}")
_CHANGING = re.compile(rf"(?i)\b(?:{pattern_of('reversals.changing')}|{pattern_of('reversals.changed')}\b)")
# "Rejected: a daemon", "rather than a daemon". What follows is what was turned down.
_TURNING_DOWN = re.compile(rf"(?i)(?:\b{pattern_of('reversals.turning-down')}|, not)\b")


def speaks_of_replacing(text: str) -> bool:
    return _REPLACING.search(text) is not None


def looks_back(text: str) -> bool:
    """True for "no longer", "is dropped" and "instead of"."""
    return speaks_of_replacing(text) or _CHANGING.search(text) is not None


def terms(text: str) -> list[str]:
    """Without hyphenated words as a whole: those are mostly prose, and would count a third time."""
    return [term for term in words.terms(text) if words.tells_subject(term) and not _HYPHENATED.fullmatch(term)]


def spellings(text: str) -> dict[str, str]:
    """Each term with the word or name that gave it, to show it to a reader."""
    spelt: dict[str, str] = {}
    for word in (*words.written_words(text), *words.names(text)):
        for term in words.terms(word):
            spelt.setdefault(term, word)
    return spelt | {words.name_term(name): name for name in words.names(text)}


def turned_down(text: str) -> list[str]:
    """The passages that name something which the text decides against."""
    passages = []
    for sentence in sentences(text):
        sign = _TURNING_DOWN.search(sentence)
        if sign:
            passages.append(sentence[sign.end() :])
    return passages
