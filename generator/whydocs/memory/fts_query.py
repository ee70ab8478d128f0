"""Turns any text into a valid FTS5 query."""

from collections.abc import Iterable

from whydocs.text.words import has_unspaced, stems, written_words

MAX_WORDS = 200

OPERATORS = ("AND", "OR", "NOT")
_MATCHES_NOTHING = '""'


def keywords(text: str) -> list[str]:
    """The distinct words that say what a question is about, or all of them if it has only stop words."""
    distinct = list(dict.fromkeys(word.lower() for word in written_words(text)))
    telling = [word for word in distinct if stems(word)]
    return (telling or distinct)[:MAX_WORDS]


def any_of(terms: Iterable[str]) -> str:
    return " OR ".join(f'"{term}"' for term in terms) or _MATCHES_NOTHING


def all_of(text: str) -> str:
    """Every word must match. AND, OR and NOT are operators in capitals between two words, and words elsewhere."""
    found = written_words(text)[:MAX_WORDS]
    parts: list[str] = []
    for position, word in enumerate(found):
        is_between = 0 < position < len(found) - 1
        if is_between and word == "NOT" and parts[-1] == "AND":
            parts[-1] = word  # FTS5 spells AND NOT as NOT
        elif is_between and word in OPERATORS and parts[-1] not in OPERATORS:
            parts.append(word)
        else:
            parts.append(f'"{word}"')
    return " ".join(parts) or _MATCHES_NOTHING


def unspaced(terms: Iterable[str]) -> list[str]:
    """The terms that the database's index cannot find inside a sentence."""
    return [term for term in terms if has_unspaced(term)]
