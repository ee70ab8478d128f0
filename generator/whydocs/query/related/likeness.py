"""How alike texts are, by TF-IDF: a word counts the more, the fewer texts use it."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from whydocs.text.rarity import rarity

Vector = dict[str, float]  # a weight for each term

# One look-up visits at most this many uses of terms, so its cost does not grow with the project.
_MOST_VISITS = 1_000
_MOST_USERS_OF_A_TERM = 100
_CROWD = 15


@dataclass
class Likeness:
    """Plain data, so that the store can keep it."""

    uses: dict[str, int]  # how many texts use each term
    vectors: dict[str, Vector]
    users: dict[str, list[tuple[str, float]]]  # of each term, with its weight in them, the weightiest first
    size: int  # how many texts there are
    _crowding: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, texts: Mapping[str, Counter[str]]) -> "Likeness":
        """`texts` holds, under any key, how often each text uses each term."""
        uses = Counter(term for counts in texts.values() for term in counts)
        likeness = cls(uses, {}, defaultdict(list), len(texts))
        for key, counts in texts.items():
            likeness.vectors[key] = likeness.vector(counts)
            for term, weight in likeness.vectors[key].items():
                likeness.users[term].append((key, weight))
        for users in likeness.users.values():
            users.sort(key=itemgetter(1), reverse=True)
            del users[_MOST_USERS_OF_A_TERM:]
        return likeness

    @cached_property
    def _rarity(self) -> dict[str, float]:
        return {term: rarity(uses, self.size) for term, uses in self.uses.items()}

    def vector(self, counts: Counter[str]) -> Vector:
        """Of length 1, with its weightiest terms first."""
        weights = [(term, math.sqrt(count) * self._rarity.get(term, 0)) for term, count in counts.items()]
        weights.sort(key=itemgetter(1), reverse=True)
        length = math.hypot(*(weight for _, weight in weights))
        return {term: weight / length for term, weight in weights if weight}

    def nearest(self, key: str, limit: int) -> list[str]:
        scores = self.estimates(key)
        return sorted(scores, key=scores.__getitem__, reverse=True)[:limit]

    def estimates(self, key: str) -> dict[str, float]:
        """Roughly how alike the other texts are to this one, judged by its weightiest terms."""
        scores: defaultdict[str, float] = defaultdict(float)
        visits = 0
        for term, weight in self.vectors[key].items():
            users = self.users[term]
            for other, other_weight in users:
                scores[other] += weight * other_weight
            visits += len(users)
            if visits > _MOST_VISITS:
                break
        scores.pop(key, None)
        return scores

    def crowding(self, key: str) -> float:
        """Its mean likeness to its nearest texts. A text that is like many says little by being like one more."""
        if key not in self._crowding:
            likenesses = [self.between(key, other) for other in self.nearest(key, _CROWD)]
            self._crowding[key] = math.fsum(likenesses) / _CROWD
        return self._crowding[key]

    def between(self, first: str, second: str) -> float:
        return cosine(self.vectors[first], self.vectors[second])


def cosine(first: Vector, second: Vector) -> float:
    """From 0, for no term in common, to 1."""
    # fsum gives the same result in any order, and a set's order differs from run to run.
    return math.fsum([first[term] * second[term] for term in first.keys() & second.keys()])
