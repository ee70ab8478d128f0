"""Cuts a text into the terms by which it is searched and compared. The site's search-words.js follows these rules.

A term is the stem of a word that is no stop word, or a whole name between backticks.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from string import punctuation
from sys import intern

from Stemmer import Stemmer

from whydocs import languages

# Scripts written without spaces, or with endings joined on: Thai, Lao, Khmer, kana, Han and Hangul.
UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Names that would lose their meaning with their signs.
SPELT_OUT = {"c++": "cplusplus", "g++": "gplusplus", "c#": "csharp", "f#": "fsharp"}
LONGEST_TERM = 60

_NAME_WITH_SIGNS = re.compile(r"\b[cf]#(?!\w)|\b[cg]\+\+", re.I)  # C#, g++
_ACCENT = re.compile("[\u0300-\u036f]")
_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_JOINED_WORDS = re.compile("[A-Za-z0-9]+(?:(?:[./-]|_+)[A-Za-z0-9]+)*")  # src/merge_pr.py, add-cache, cache
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")  # between "Phase" and "Record"
_PLURAL_INITIALS = re.compile(r"[A-Z]{2,}s")  # PRs, IDs
_UNSPACED_RUN = f"([{UNSPACED}]+)"  # slow to compile, so that waits until it is needed
_SEPARATORS = punctuation.encode().translate(None, b"#+_./-")  # the others can be part of a name
_SEPARATORS_AS_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_JOINTS_AS_SPACES = bytes.maketrans(b"_./-", b"    ")
_MOST_REMEMBERED = 200_000  # a project repeats the same few thousand words


def terms(text: str) -> list[str]:
    """All that a text is found by, with repeats. A name counts whole and by its parts.

    "PhaseRecord" gives "phaserecord", "phase", "record" and "`phaserecord`".
    """
    return _TERMS.of(text)


def stems(text: str) -> list[str]:
    """The stem of each word that is no stop word, in order. An unspaced script gives pairs of characters."""
    return _STEMS.of(text)


def subject_stems(text: str) -> list[str]:
    """The stems by which two decisions are compared."""
    return list(filter(tells_subject, stems(text)))


def tells_subject(term: str) -> bool:
    """False for a single character, a number and a decision's number, which texts share by chance."""
    return len(term) > 1 and not term.removeprefix("d").isdigit()


def names(text: str) -> list[str]:
    """The identifiers, paths and hyphenated words, as written. `src/cache.py` also names `cache.py`."""
    found: list[str] = []
    for whole in _JOINED_WORDS.findall(text):
        steps = whole.split("/")
        members = [member for step in steps for member in step.split(".")]
        found += filter(_is_joined, dict.fromkeys([whole, *steps, *members]))
    return found


def name_term(name: str) -> str:
    return f"`{name.lower()[-LONGEST_TERM:]}`"


def is_name(term: str) -> bool:
    return term.startswith("`")


def count_names(found_terms: Iterable[str]) -> int:
    """Only names have backticks, and each has two."""
    return "".join(found_terms).count("`") // 2


def without_repeats(text: str) -> str:
    """A much shorter text with the same words. It is quick to make, since nothing is looked up."""
    pieces = text.encode(errors="replace").translate(_SEPARATORS_AS_SPACES).translate(_JOINTS_AS_SPACES).split()
    return b" ".join(dict.fromkeys(pieces)).decode()


def written_words(text: str) -> list[str]:
    """Runs of letters, marks and digits, as they are written."""
    if text.isascii():
        return _ASCII_WORD.findall(text)
    return unicodedata.normalize("NFC", text).translate(_SIGNS_AS_SPACES).split()


def words(text: str) -> list[str]:
    """The written words without accents. A run in an unspaced script is a word of its own."""
    if text.isalnum() and text.isascii():  # most tokens
        return [text]
    if "#" in text or "++" in text:
        text = _NAME_WITH_SIGNS.sub(lambda name: SPELT_OUT[name[0].lower()] + " ", text)
    if not text.isascii():
        unaccented = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", unaccented)
    if has_unspaced(text):
        text = re.sub(_UNSPACED_RUN, r" \1 ", text)
    return written_words(text)


def folded(word: str) -> str:
    """In lower case, and "PRs" as "pr"."""
    if _PLURAL_INITIALS.fullmatch(word):
        word = word[:-1]
    return word.casefold()


def stem(word: str) -> str:
    """One form for "cache", "caches", "cached" and "caching", by Snowball's rules for English."""
    word = word[:LONGEST_TERM]
    if not (word.isascii() and word.isalpha()):
        return word
    # A stemmer must not be shared by threads, and takes only a microsecond to make.
    return str(Stemmer("english", 0).stemWord(word))


@cache
def stop_words() -> frozenset[str]:
    """Those of all languages, folded and without accents."""
    return frozenset(map(folded, words(" ".join(languages.words("text.stop-words")))))


def has_unspaced(text: str) -> bool:
    # These scripts all come after Latin and Cyrillic.
    return not text.isascii() and max(text) >= UNSPACED[0] and re.search(_UNSPACED_RUN, text) is not None


def _tokens(text: str) -> list[bytes]:
    """Most of a build's indexing is spent on these. Bytes are quick to cut, and leave few distinct tokens."""
    return text.encode(errors="replace").translate(_SEPARATORS_AS_SPACES).split()


class _TokenTable(dict[bytes, tuple[str, ...]]):
    """Remembers what each token gives. A look-up here takes a third of the time of one in an `lru_cache`."""

    def __init__(self, cut: Callable[[str], Iterable[str]]) -> None:
        self._cut = cut

    def of(self, text: str) -> list[str]:
        found: list[str] = []
        for given in map(self.__getitem__, _tokens(text)):
            found += given
        return found

    def __missing__(self, token: bytes) -> tuple[str, ...]:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        found = self[token] = tuple(map(intern, self._cut(token.decode())))
        return found


def _stems_of_token(token: str) -> Iterator[str]:
    return chain.from_iterable(map(_stems_of_word, words(token)))


def _terms_of_token(token: str) -> Iterator[str]:
    for word in words(token):
        yield from _stems_of_word(word)
        yield from _parts(word)
    yield from map(name_term, names(token))


_STEMS = _TokenTable(_stems_of_token)
_TERMS = _TokenTable(_terms_of_token)


@lru_cache(maxsize=_MOST_REMEMBERED)
def _stems_of_word(word: str) -> tuple[str, ...]:
    lowered = folded(word)
    if lowered in stop_words():
        return ()
    if has_unspaced(word) and len(word) > 1:
        # Most words of such a script are two characters long.
        return tuple(word[start : start + 2] for start in range(len(word) - 1))
    return (stem(lowered),)


def _parts(word: str) -> list[str]:
    """The stems of "Phase" and "Record" in "PhaseRecord", or the characters of an unspaced run."""
    parts = list(word) if has_unspaced(word) else _HUMP.split(word)
    if len(parts) == 1:
        return []
    return [term for part in parts for term in _stems_of_word(part)]


def _is_joined(name: str) -> bool:
    return not name.isalnum() or _HUMP.search(name) is not None


class _SignsAsSpaces(dict[int, str]):
    """A table for `str.translate`. A pattern cannot do this, because `\\w` leaves out the vowel marks of Hindi."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        is_part_of_word = unicodedata.category(character)[0] in "LMN"
        self[code] = character if is_part_of_word else " "
        return self[code]


_SIGNS_AS_SPACES = _SignsAsSpaces()
