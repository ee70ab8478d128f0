"""Reads a change's delta spec for its vocabulary, which tells what its capability is about."""

from collections import Counter

from whydocs.model.document import Document
from whydocs.text.words import subject_stems

_MOST_WORDS = 400
_MOST_REPEATS = 8


def read_delta_spec(text: str) -> Document:
    """`facts["words"]` holds the commonest words, a frequent one several times."""
    words: list[str] = []
    for word, count in Counter(subject_stems(text)).most_common(_MOST_WORDS):
        words += [word] * min(count, _MOST_REPEATS)
    return Document(facts={"words": " ".join(words)})
