"""Other words that may say what a question says: synonyms, and the project's words for one that it does not have."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from whydocs import languages
from whydocs.text.words import LONGEST_TERM, folded, has_unspaced, stems, without_repeats, words

SHORTEST_OPENING = 3  # letters of a partial word
SHORTEST_TYPO = 5  # most shorter words are one letter from some other word
MOST_GUESSES = 8


def synonym_table(aliases: Mapping[str, str]) -> dict[str, list[str]]:
    """For each term, the common words of the same meaning, and the words of a capability's other name."""
    table: dict[str, set[str]] = {}
    for line in languages.words("search.synonyms"):
        terms = stems(line)
        for term in terms:
            table.setdefault(term, set()).update(terms)
    for alias, capability in aliases.items():
        old_terms, new_terms = set(stems(alias)), set(stems(capability))
        for term in old_terms - new_terms:
            table.setdefault(term, set()).update(new_terms - old_terms)
    return {term: sorted(others - {term}) for term, others in sorted(table.items())}


def vocabulary_of(texts: Iterable[str]) -> list[str]:
    """The words that a partial word or a typo may mean."""
    pieces = without_repeats(" ".join(texts)).split()
    return sorted({word for piece in pieces for word in _words_that_may_be_meant(piece)})


def guesses(word: str, vocabulary: Sequence[str]) -> list[str]:
    """The words that begin with this one or, failing that, are one slip away. The shortest first."""
    typed = folded(word)
    if not SHORTEST_OPENING <= len(typed) <= LONGEST_TERM or typed.isdigit():
        return []
    found = [known for known in vocabulary if known.startswith(typed)]
    # A digit is no slip: "sha256" is not "sha255". And people seldom mistype a word's first letter.
    if not found and len(typed) >= SHORTEST_TYPO and typed.isalpha():
        found = [known for known in vocabulary if known[0] == typed[0] and _is_one_slip_away(typed, known)]
    return sorted(found, key=len)[:MOST_GUESSES]


@lru_cache(maxsize=100_000)  # each segment of the site's index asks about the same words
def _words_that_may_be_meant(piece: str) -> tuple[str, ...]:
    return tuple(map(folded, filter(_may_be_meant, words(piece))))


def _may_be_meant(word: str) -> bool:
    return SHORTEST_OPENING < len(word) <= LONGEST_TERM and not has_unspaced(word) and bool(stems(word))


def _is_one_slip_away(typed: str, known: str) -> bool:
    """One letter is added, left out, wrong, or swapped with the next."""
    while typed and known and typed[0] == known[0]:
        typed, known = typed[1:], known[1:]
    if typed[1:] == known or typed == known[1:] or typed[1:] == known[1:]:
        return True
    return typed[:2] == known[:2][::-1] and typed[2:] == known[2:]
