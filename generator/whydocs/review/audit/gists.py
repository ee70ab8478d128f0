"""Shortens a decision's rationale to the sentences that a judge needs most."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from whydocs.model.text import one_line, shorten
from whydocs.query.related.pairs import Pairs
from whydocs.query.related.words import REVERSING, terms
from whydocs.text.sentences import sentences

_GAP = " … "
_REJECTED = "(Rejected option)"
_LONGEST_SENTENCE = 260
_SHORTEST_PIECE = 50

# What makes a sentence worth keeping.
_OPENS_TEXT = 0.9
_OPENS_TWINS_TEXT = _OPENS_TEXT / 3
_REVERSES = 0.15
_NAMES_A_CHANGE = 0.3

# Fences, emphasis, backticks and the rules of tables cost room and tell a judge nothing.
_MARKUP = re.compile(r"```\w*|\*\*|`|\|?(?: *:?-{3,}:? *\|?)+|[─│┌┐└┘├┤┬┴┼═]+")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)")  # [text](address)
# "- Decision: ", "Why."
_LABEL = re.compile(r"^(?:[-*+] |#+ )?(?:(?:decision|choice|chosen|rationale|why)(?:[:.] |[:.]?$))?", re.IGNORECASE)
# "Alternatives considered:", "Rejected options"
_ALTERNATIVES = re.compile(
    r"(?:[-*+] |#+ )?(?:(?:rejected )?alternatives?(?: considered| rejected)?|rejected(?: options)?)(?:[:.]|$)",
    re.IGNORECASE,
)
# "Trade-offs:", "## Consequences", "Decision"
_OTHER_LABEL = re.compile(r"#+ |(?:[-*+] )?(?:decision|rationale|trade-?offs?|consequences?|why)(?:[:.]|$)", re.I)


class _Sentence(NamedTuple):
    text: str
    worth: float  # by itself; words that it shares with a partner add to that


class Gists:
    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs
        self._sentences: dict[str, list[_Sentence]] = {}
        self._lengths: dict[str, int] = {}

    def length(self, ref: str) -> int:
        """Of the whole rationale, as a gist would give it."""
        if ref not in self._lengths:
            self._lengths[ref] = sum(len(sentence.text) + 1 for sentence in self._sentences_of(ref))
        return self._lengths[ref]

    def gist(self, ref: str, limit: int, partners: Sequence[str]) -> str:
        """The rationale in at most `limit` characters.

        It prefers the opening, words of replacing, and words that the partners use too.
        """
        found = self._sentences_of(ref)
        if self.length(ref) <= limit:
            return " ".join(sentence.text for sentence in found)
        worths = [sentence.worth + self._shared(sentence, partners) for sentence in found]
        chosen: dict[int, str] = {}
        room = limit
        for position in sorted(range(len(found)), key=lambda position: -worths[position]):
            if room < _SHORTEST_PIECE:
                break
            chosen[position] = shorten(found[position].text, min(room, _LONGEST_SENTENCE))
            room -= len(chosen[position]) + len(_GAP)
        return _joined(chosen)

    def _shared(self, sentence: _Sentence, partners: Sequence[str]) -> float:
        own = set(terms(sentence.text[:_LONGEST_SENTENCE]))
        best = 0.0
        for partner in partners:
            vector = self._pairs.texts.vectors[partner]
            best = max(best, math.fsum(vector[term] for term in vector.keys() & own))
        return best

    def _sentences_of(self, ref: str) -> list[_Sentence]:
        if ref not in self._sentences:
            self._sentences[ref] = self._read(ref)
        return self._sentences[ref]

    def _read(self, ref: str) -> list[_Sentence]:
        named = self._pairs.changes_named_by(ref)
        found: list[_Sentence] = []
        for decision in self._pairs.with_twin(self._pairs.decisions[ref]):
            opening_worth = _OPENS_TWINS_TEXT if found else _OPENS_TEXT
            for position, text in enumerate(_statements(decision.rationale)):
                worth = 0.0
                if position == 0:
                    worth += opening_worth
                if REVERSING.search(text):
                    worth += _REVERSES
                if any(change_id in text for change_id in named):
                    worth += _NAMES_A_CHANGE
                found.append(_Sentence(text, worth))
        for option in self._pairs.wordings[ref].rejected:
            found.append(_Sentence(f"{_REJECTED} {one_line(plain(option))}", 0.0))
        return found


def _statements(rationale: str) -> list[str]:
    """The sentences without labels. Alternatives are flagged, lest they read as the choice."""
    statements = []
    in_alternatives = False
    for part in sentences(plain(rationale)):
        text = one_line(part)
        if _ALTERNATIVES.match(text):
            in_alternatives = True
        elif _OTHER_LABEL.match(text):
            in_alternatives = False
        elif in_alternatives:
            text = f"{_REJECTED} {_LABEL.sub('', text)}"
        text = _LABEL.sub("", text)
        if text and not _ALTERNATIVES.fullmatch(text):
            statements.append(text)
    return statements


def plain(markdown: str) -> str:
    return _MARKUP.sub("", _LINK.sub(r"\1", markdown))


def _joined(chosen: dict[int, str]) -> str:
    text = ""
    for position in sorted(chosen):
        if text:
            follows_on = position - 1 in chosen or text.endswith("…")
            text += " " if follows_on else _GAP
        text += chosen[position]
    return text
