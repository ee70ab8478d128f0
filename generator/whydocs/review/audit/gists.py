"""Shortens a decision's rationale for a packet."""

import re
from collections.abc import Collection, Sequence

from whydocs.model.text import one_line
from whydocs.query.related.pairs import Pairs
from whydocs.text.labels import OWN_LABELS, after_label, without_label
from whydocs.text.sentences import sentences

_GAP = "[…]"
_REJECTED = "(Rejected option)"
_LONGEST_SENTENCE = 600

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
_LIST_OR_HEADING_MARK = re.compile(r"^(?:[-*+]|#+) ")


class Gists:
    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs
        self._sentences: dict[str, list[str]] = {}
        self._gists: dict[tuple[str, int], str] = {}

    def gist(self, ref: str, limit: int) -> str:
        """Its opening, in whole sentences: half of one may lose its "not", and one from the middle its subject.

        The first sentence may pass the limit. So may one that names another change, and thus often a reversal.
        """
        if (ref, limit) not in self._gists:
            found = self._sentences_of(ref)
            chosen = {*range(_opening_count(found, limit)), *self._naming_a_change(ref)[:1]}
            self._gists[ref, limit] = _joined(found, chosen)
        return self._gists[ref, limit]

    def _naming_a_change(self, ref: str) -> list[int]:
        named = self._pairs.changes_named_by(ref)
        places = []
        for place, sentence in enumerate(self._sentences_of(ref)):
            if len(sentence) <= _LONGEST_SENTENCE and any(change_id in sentence for change_id in named):
                places.append(place)
        return places

    def _sentences_of(self, ref: str) -> list[str]:
        if ref not in self._sentences:
            found = []
            for decision in self._pairs.catalog.with_twin(self._pairs.decisions[ref]):
                found += _statements(decision.rationale)
            found += [f"{_REJECTED} {one_line(plain(option))}" for option in self._pairs.wordings[ref].rejected]
            self._sentences[ref] = found
        return self._sentences[ref]


def _opening_count(found: Sequence[str], limit: int) -> int:
    used = 0
    for place, sentence in enumerate(found):
        used += len(sentence) + 1
        room = max(limit, _LONGEST_SENTENCE) if place == 0 else limit
        if used > room:
            return place
    return len(found)


def _statements(rationale: str) -> list[str]:
    """The sentences without labels. Alternatives are flagged, lest they read as the choice."""
    statements = []
    in_alternatives = False
    for part in sentences(plain(rationale)):
        text = _LIST_OR_HEADING_MARK.sub("", one_line(part))
        if after_label(text, "labels.alternatives") is not None:
            in_alternatives = True
        elif part.lstrip().startswith("#") or _returns_to_the_decision(text):
            in_alternatives = False
        text = without_label(text, *OWN_LABELS, "labels.alternatives")
        if text:
            statements.append(f"{_REJECTED} {text}" if in_alternatives else text)
    return statements


def _returns_to_the_decision(text: str) -> bool:
    if after_label(text, "labels.of-an-option") is not None:
        return False
    return after_label(text, "headings.decision", "labels.rationale", "labels.trade-offs") is not None


def plain(markdown: str) -> str:
    return _MARKUP.sub(_without_markup, markdown)


def _without_markup(found: re.Match[str]) -> str:
    inner = found["bold"] or found["link"]
    return plain(inner) if inner else found["code"] or ""


def _joined(found: Sequence[str], chosen: Collection[int]) -> str:
    pieces = []
    for place, sentence in enumerate(found):
        if place in chosen:
            pieces.append(sentence)
        elif place == 0 or place - 1 in chosen:
            pieces.append(_GAP)
    return " ".join(pieces)
