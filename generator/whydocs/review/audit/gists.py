"""Shortens a decision's rationale to the sentences that a judge needs most."""

import math
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from whydocs.model.text import one_line
from whydocs.query.related.pairs import Pairs
from whydocs.query.related.words import REVERSING, terms
from whydocs.text.sentences import sentences

_GAP = "[…]"
_REJECTED = "(Rejected option)"
_LONGEST_OPENING = 600

# What makes a sentence worth keeping.
_OPENS_TEXT = 0.3
_REVERSES = 0.15
_NAMES_A_CHANGE = 0.3

# Markup costs room and tells a judge nothing. Code and globs, such as src/**/*.py, stay as they are.
_MARKUP = re.compile(
    r"""
      ```\w*
    | `(?P<code>[^`\n]+)`
    | (?<![/*]) \*\* (?![/*.\s]) (?P<bold>[^*\n]+) \*\* (?![/*])
    | \[(?P<link>[^\[\]]+)\] \([^()\s]*\)
    | ^[ |:]* --- [ |:-]*$   # a rule, or that of a table
    | [─│┌┐└┘├┤┬┴┼═]+
    """,
    re.VERBOSE | re.MULTILINE,
)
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

    def length(self, ref: str, limit: int) -> int:
        """The most that a gist takes. Its opening is never cut, so it may pass the limit."""
        return min(self._whole_length(ref), max(limit, self._opening_length(ref)))

    def gist(self, ref: str, limit: int, partners: Sequence[str]) -> str:
        """Whole sentences, with a sign for every gap: half a sentence may lose its "not" or its "unless".

        It starts with the opening, and prefers words of replacing and words that the partners use too.
        """
        found = self._sentences_of(ref)
        room = self.length(ref, limit)
        if self._whole_length(ref) <= room:
            return " ".join(sentence.text for sentence in found)
        if len(found[0].text) > _LONGEST_OPENING:
            return _GAP  # what follows would lack its context
        chosen = {0}
        room -= self._opening_length(ref)
        costs = {place: len(f" {sentence.text} {_GAP}") for place, sentence in enumerate(found)}
        fitting = [place for place in range(1, len(found)) if costs[place] <= room]
        worths = {place: found[place].worth + self._shared(found[place], partners) for place in fitting}
        for place in sorted(fitting, key=worths.__getitem__, reverse=True):
            if costs[place] <= room:
                chosen.add(place)
                room -= costs[place]
        return _joined(found, chosen)

    def _whole_length(self, ref: str) -> int:
        if ref not in self._lengths:
            self._lengths[ref] = sum(len(sentence.text) + 1 for sentence in self._sentences_of(ref))
        return self._lengths[ref]

    def _opening_length(self, ref: str) -> int:
        found = self._sentences_of(ref)
        if not found or len(found[0].text) > _LONGEST_OPENING:
            return len(_GAP)
        return len(f"{found[0].text} {_GAP}")

    def _shared(self, sentence: _Sentence, partners: Sequence[str]) -> float:
        own = set(terms(sentence.text))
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
            for position, text in enumerate(_statements(decision.rationale)):
                worth = 0.0
                if position == 0:
                    worth += _OPENS_TEXT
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
    return _MARKUP.sub(_without_markup, markdown)


def _without_markup(found: re.Match[str]) -> str:
    inner = found["bold"] or found["link"]
    return plain(inner) if inner else found["code"] or ""


def _joined(found: Sequence[_Sentence], chosen: Collection[int]) -> str:
    pieces = []
    for place, sentence in enumerate(found):
        if place in chosen:
            pieces.append(sentence.text)
        elif place - 1 in chosen:
            pieces.append(_GAP)
    return " ".join(pieces)
