"""Where sentences and clauses end. The text may be Markdown; mask its code first if a stop in there must not count."""

import re

from whydocs import languages

_ABBREVIATIONS = sorted(languages.words("text.abbreviations"))
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{re.escape(word)}))" for word in _ABBREVIATIONS)

# A dot that may end a sentence: not that of "e.g." or "...". A title ends here, but goes on after a question mark.
FULL_STOP = re.compile(rf"\.{_NOT_ABBREVIATED}(?<!\.\.)(?=\s|$)")
# Any sign that ends a sentence. The dot of a list's "1." ends none.
SENTENCE_END = re.compile(rf"{FULL_STOP.pattern}(?<!^\d\.)(?<!^\d\d\.)|[!?](?=\s|$)|[。！？]", re.MULTILINE)

ASIDE = re.compile(r"\([^()]*\)")  # "(see below)"
_BLOCK_END = re.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*+|]|\d+\.) )")  # an empty line, or a new item or row
_SEMICOLON = re.compile(r";\s|；")


def sentences(text: str) -> list[str]:
    """Each on one line, with its stop. A paragraph, a list's item and a table's row end a sentence too."""
    found = []
    for block in _BLOCK_END.split(text):
        start = 0
        for stop in SENTENCE_END.finditer(block):
            found.append(block[start : stop.end()])
            start = stop.end()
        found.append(block[start:])
    return [" ".join(sentence.split()) for sentence in found if sentence.strip()]


def clauses(text: str) -> list[str]:
    """The sentences, also cut at their semicolons."""
    return [clause for sentence in sentences(text) for clause in _SEMICOLON.split(sentence)]


def first_sentence(text: str) -> str:
    """The text as it stands, up to its first stop and without it."""
    stop = SENTENCE_END.search(text)
    return text[: stop.start()] if stop else text
