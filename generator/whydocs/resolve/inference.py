"""Guesses which capabilities an untagged decision is about.

The candidates are those that its change has delta specs for. Where there are several, the
decision goes to the one whose delta spec uses the same words.
"""

import math
from collections import Counter
from collections.abc import Mapping

from whydocs.model.document import Document
from whydocs.model.records import Decision
from whydocs.text.rarity import rarity
from whydocs.text.words import subject_stems

_RATIONALE_CHARACTERS = 1000
_TITLE_WEIGHT = 2
_NAME_USES = 8  # a capability's own name counts as a word that its spec uses this often
_CLOSE_SECOND = 0.75  # of the best score


class CapabilityGuesser:
    """Chooses among some capabilities, usually those of one change."""

    def __init__(self, delta_specs: Mapping[str, Document | None]) -> None:
        """`delta_specs` is by capability. A change with only one needs no document."""
        self._names = tuple(delta_specs)
        self._weights = _word_weights(delta_specs) if len(delta_specs) > 1 else {}

    def guess(self, decision: Decision) -> tuple[str, ...]:
        """At most two capabilities, the likelier first. None if no word points to any."""
        if len(self._names) <= 1:
            return self._names
        emphasis = dict.fromkeys(subject_stems(decision.rationale[:_RATIONALE_CHARACTERS]), 1)
        emphasis |= dict.fromkeys(subject_stems(decision.title), _TITLE_WEIGHT)
        scores = {}
        for name, weights in self._weights.items():
            shared_words = emphasis.keys() & weights.keys()
            scores[name] = math.fsum(emphasis[word] * weights[word] for word in shared_words)
        best, second = sorted(scores, key=lambda name: -scores[name])[:2]
        if not scores[best]:
            return ()
        if scores[second] >= _CLOSE_SECOND * scores[best]:
            return best, second
        return (best,)


def _word_weights(delta_specs: Mapping[str, Document | None]) -> dict[str, dict[str, float]]:
    """How strongly each word points to each capability. A word that all of them use counts little."""
    vocabularies = {name: _vocabulary(name, spec) for name, spec in delta_specs.items()}
    spread: Counter[str] = Counter()
    for vocabulary in vocabularies.values():
        spread.update(vocabulary.keys())
    weights = {}
    for name, vocabulary in vocabularies.items():
        # Rarity counts twice: once for the spec, and once for the decision.
        weights[name] = {
            word: math.log(1 + uses) * rarity(spread[word], len(vocabularies)) ** 2 for word, uses in vocabulary.items()
        }
    return weights


def _vocabulary(name: str, spec: Document | None) -> Counter[str]:
    words = Counter(str(spec.facts.get("words", "")).split()) if spec else Counter[str]()
    for word in subject_stems(name.rpartition(":")[2]):
        words[word] += _NAME_USES
    return words
