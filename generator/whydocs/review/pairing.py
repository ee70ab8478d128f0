"""Tells which of today's decisions each earlier one has become. A reference alone cannot: edits shift the numbers."""

import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from difflib import SequenceMatcher
from itertools import product

from whydocs.model.catalog import CatalogDecision
from whydocs.model.marks import title_of
from whydocs.text.words import subject_stems, written_words

_ALIKE = 0.5  # the share of their words that two wordings of one decision have in common
_RELATED = 0.2  # a rewording keeps at least this share of the shorter text's telling words
_ALIKE_SPELLING = 0.6
# In one phase. Beyond it, a decision with a new title and rationale is known only by its number.
_MAX_PAIRS = 10_000

_Sign = Callable[[CatalogDecision], Hashable]


def tidy(text: str) -> str:
    """The text apart from how it is wrapped and how its accents are stored."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _phase(decision: CatalogDecision) -> tuple[str, str]:
    return decision.change, decision.phase.slug


def _file(decision: CatalogDecision) -> tuple[str, str]:
    return decision.change, decision.phase.source


def _wording(decision: CatalogDecision) -> tuple[str, str]:
    return tidy(decision.title), tidy(decision.rationale)


# From the surest sign that two are the same decision to the weakest.
_SIGNS: tuple[_Sign, ...] = (
    lambda decision: (decision.ref, decision.phase.source, _wording(decision)),
    lambda decision: (_phase(decision), decision.phase.source, _wording(decision)),
    lambda decision: (_file(decision), _wording(decision)),
    lambda decision: (decision.ref, tidy(decision.title)),
    lambda decision: (_phase(decision), tidy(decision.title)),
    lambda decision: (decision.phase.source, decision.phase.date, _wording(decision)),  # a renamed change
)


def pair(
    earlier: Iterable[CatalogDecision], later: Iterable[CatalogDecision], *, across_phases: bool = False
) -> dict[str, str]:
    """Each earlier reference with the later one of the same decision. What is left out was removed or added.

    `across_phases` also follows a decision that was both reworded and moved to another phase, as after a merge.
    """
    unpaired = _Unpaired(earlier, later)
    for sign in _SIGNS:
        unpaired.pair_by(sign)
    if across_phases:
        unpaired.pair_by(lambda decision: (_file(decision), tidy(decision.title)))
        unpaired.pair_by_likeness(_file)
    else:
        unpaired.pair_by_likeness(_phase)
    unpaired.pair_by(lambda decision: decision.ref)
    return unpaired.pairs


def is_unrelated(old: CatalogDecision, new: CatalogDecision) -> bool:
    """For a pair that may share only its number: whether one took the other's place."""
    # Spelling serves a corrected typing error, and scripts that have no spaces between words.
    titles = SequenceMatcher(None, title_of(old.title), title_of(new.title))
    if titles.ratio() >= _ALIKE_SPELLING:
        return False
    old_words = set(subject_stems(" ".join(_wording(old))))
    new_words = set(subject_stems(" ".join(_wording(new))))
    return len(old_words & new_words) < _RELATED * min(len(old_words), len(new_words))


class _Unpaired:
    def __init__(self, earlier: Iterable[CatalogDecision], later: Iterable[CatalogDecision]) -> None:
        self.earlier = {decision.ref: decision for decision in earlier}
        self.later = {decision.ref: decision for decision in later}
        self.pairs: dict[str, str] = {}

    def pair_by(self, sign: _Sign) -> None:
        waiting = _grouped(self.later.values(), sign)
        for decision in list(self.earlier.values()):
            candidates = waiting.get(sign(decision))
            if candidates:
                self._join(decision.ref, candidates.popleft().ref)

    def pair_by_likeness(self, place_of: _Sign) -> None:
        later = _grouped(self.later.values(), place_of)
        for place, earlier in _grouped(self.earlier.values(), place_of).items():
            if len(earlier) * len(later[place]) > _MAX_PAIRS:
                continue
            for old, new in _alike_pairs(earlier, later[place]):
                if old in self.earlier and new in self.later:
                    self._join(old, new)

    def _join(self, old: str, new: str) -> None:
        del self.earlier[old], self.later[new]
        self.pairs[old] = new


def _alike_pairs(earlier: Iterable[CatalogDecision], later: Iterable[CatalogDecision]) -> list[tuple[str, str]]:
    """The most alike first. Among equals, a pair that has kept its reference comes first."""
    old_words = {decision.ref: _words(decision) for decision in earlier}
    new_words = {decision.ref: _words(decision) for decision in later}
    scored = []
    for old, new in product(old_words, new_words):
        shared = len(old_words[old] & new_words[new])
        likeness = 2 * shared / max(1, len(old_words[old]) + len(new_words[new]))
        if likeness >= _ALIKE:
            scored.append((likeness, old == new, old, new))
    return [(old, new) for _, _, old, new in sorted(scored, reverse=True)]


def _grouped(decisions: Iterable[CatalogDecision], key: _Sign) -> defaultdict[Hashable, deque[CatalogDecision]]:
    groups: defaultdict[Hashable, deque[CatalogDecision]] = defaultdict(deque)
    for decision in decisions:
        groups[key(decision)].append(decision)
    return groups


def _words(decision: CatalogDecision) -> set[str]:
    return set(written_words(" ".join(_wording(decision)).casefold()))
