"""How alike texts are, by TF-IDF: a word counts the more, the fewer texts use it."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple, TypeVar

from msgspec import msgpack

from whydocs.text.rarity import rarity

T = TypeVar("T")
Vector = dict[str, float]  # a weight for each term
_Users = list[tuple[str, float]]  # texts with a term's weight in each, the weightiest first

# One look-up visits at most this many uses of terms, so its cost does not grow with the project.
_MOST_VISITS = 1_000
_MOST_USERS_OF_A_TERM = 100
_CROWD = 15


class PackedLikeness(NamedTuple):
    """For the store. One question unpacks few of the vectors and users."""

    uses: dict[str, int]
    vectors: dict[str, bytes]
    users: dict[str, bytes]
    crowding: dict[str, float]


class _Unpacking(dict[str, T]):
    """Unpacks a value when it is first looked up."""

    def __init__(self, packed: dict[str, bytes], shape: type[T]) -> None:
        self._packed = packed
        self._decoder = msgpack.Decoder(shape)

    def __missing__(self, key: str) -> T:
        self[key] = self._decoder.decode(self._packed[key])
        return self[key]


@dataclass
class Likeness:
    uses: dict[str, int]  # how many texts use each term
    vectors: Mapping[str, Vector]
    users: Mapping[str, _Users]  # of each term
    size: int  # how many texts there are
    _crowding: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, texts: Mapping[str, Counter[str]]) -> "Likeness":
        """`texts` holds, under any key, how often each text uses each term."""
        uses = Counter(term for counts in texts.values() for term in counts)
        vectors: dict[str, Vector] = {}
        users: defaultdict[str, _Users] = defaultdict(list)
        likeness = cls(uses, vectors, users, len(texts))
        for key, counts in texts.items():
            vectors[key] = likeness.vector(counts)
            for term, weight in vectors[key].items():
                users[term].append((key, weight))
        for found in users.values():
            found.sort(key=itemgetter(1), reverse=True)
            del found[_MOST_USERS_OF_A_TERM:]
        return likeness

    @classmethod
    def unpacked(cls, packed: PackedLikeness) -> "Likeness":
        vectors, users = _Unpacking(packed.vectors, Vector), _Unpacking(packed.users, _Users)
        return cls(packed.uses, vectors, users, len(packed.vectors), packed.crowding)

    def packed(self) -> PackedLikeness:
        vectors = {key: msgpack.encode(vector) for key, vector in self.vectors.items()}
        users = {term: msgpack.encode(found) for term, found in self.users.items()}
        return PackedLikeness(self.uses, vectors, users, self._crowding)

    @cached_property
    def _rarity(self) -> dict[int, float]:
        """By a term's number of uses."""
        return {0: 0, **{uses: rarity(uses, self.size) for uses in set(self.uses.values())}}

    def vector(self, counts: Counter[str]) -> Vector:
        """Of length 1, with its weightiest terms first."""
        weights = [(term, math.sqrt(count) * self._rarity[self.uses.get(term, 0)]) for term, count in counts.items()]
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
