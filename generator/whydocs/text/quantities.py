"""The numbers that a text states, in digits or in words."""

import re
from functools import cache

from whydocs import languages
from whydocs.text.words import written_words

# The 5 in "Retry 5 times", but not the numbers in "D5", "#5" or "Option 5".
_DIGITS = re.compile(r"(?i)(?<![\w#.-])(?<!option )(?<!approach )(?<!phase )v?(\d+(?:\.\d+)*)")


def differ_in_quantity(one: str, other: str, *, words_count: bool = True) -> bool:
    """As "Retry five times" does from "Retry 3 times". A number that only one of them gives is a detail."""
    ours, theirs = _quantities(one, words_count), _quantities(other, words_count)
    return bool(ours - theirs) and bool(theirs - ours)


def _quantities(text: str, words_count: bool) -> set[str]:
    found = set(_DIGITS.findall(text))
    if words_count:
        found.update(filter(None, map(_values().get, written_words(text.lower()))))
    return found


@cache
def _values() -> dict[str, str]:
    entries = map(str.split, languages.words("text.numbers"))
    return {word: value for value, *words in entries for word in words}
