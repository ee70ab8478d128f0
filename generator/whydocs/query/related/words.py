"""The words by which two decisions are compared, and the signs that a text turns something down or replaces it."""

import re

from whydocs.text import words
from whydocs.text.sentences import sentences

_HYPHENATED = re.compile("`[a-z0-9]+(?:-[a-z0-9]+)+`")

# "no longer", "is dropped", "instead of"
REVERSING = re.compile(
    r"\b(?:supersed|replac|revers|revert|retir|remov|drop|delet|deprecat|abandon|absorb|amend|revis|renam|migrat"
    r"|mov(?:e|ed|es|ing)\b|switch|overrid|instead|no longer|now\b|previous|original|earlier|former|legacy)",
    re.IGNORECASE,
)
# "Rejected: a daemon", "rather than a daemon". What follows is what was turned down.
_TURNING_DOWN = re.compile(
    r"(?:\b(?:rejected|alternatives?(?: considered)?|rather than|instead of|defer(?:red)?|out of scope)|, not)\b",
    re.IGNORECASE,
)


def terms(text: str) -> list[str]:
    """Without hyphenated words as a whole: those are mostly prose, and would count a third time."""
    return [term for term in words.terms(text) if words.tells_subject(term) and not _HYPHENATED.fullmatch(term)]


def spellings(text: str) -> dict[str, str]:
    """Each term with the word or name that first gave it, to show it to a reader."""
    spelt: dict[str, str] = {}
    for word in (*words.written_words(text), *words.names(text)):
        for term in words.terms(word):
            spelt.setdefault(term, word)
    return spelt


def turned_down(text: str) -> list[str]:
    """The passages that name something which the text decides against."""
    passages = []
    for sentence in sentences(text):
        sign = _TURNING_DOWN.search(sentence)
        if sign:
            passages.append(sentence[sign.end() :])
    return passages
