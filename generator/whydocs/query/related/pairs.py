"""Weighs how likely it is that one decision reverses another. Twins count as one decision with both texts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from whydocs.model.catalog import Catalog
from whydocs.query.related.citations import Citations, citations
from whydocs.query.related.history import History
from whydocs.query.related.likeness import Likeness, PackedLikeness, Vector, cosine
from whydocs.query.related.order import Timeline
from whydocs.query.related.wording import TITLE_REPEATS, Wordings, title_with_twin
from whydocs.query.related.words import terms
from whydocs.resolve.change_names import ChangeNames
from whydocs.store import Shelf, key_of

# What each clue adds to a score. The first three are multiplied by a likeness between 0 and 1.
_ALIKE_TEXT = 13.0
_ALIKE_TITLE = 1.5
_ALIKE_CHANGE = 2.5
_DECISION_NAMES_CHANGE = 2.5
_CHANGE_NAMES_CHANGE = 1.2
_CHANGE_REPLACES_CHANGE = 1.2
_MODIFIES_REQUIREMENT = 1.8
_CITES_NUMBER = 0.7
_SAME_CHANGE = 1.5
_SAME_PHASE = -0.8
_IS_DESIGNED = 0.6  # a design lays down rules, where a log also notes what merely happened
_ORDER_UNKNOWN = -0.5

# What is taken off a score in a ranking.
_CROWDED = 13.0
_LARGE_CHANGE = 0.3

_MOST_CANDIDATES = 160
_MOST_OF_A_CHANGE = 200
_TIED = 0.04  # how much likeness a tie between two changes makes up for
_NUMBER = re.compile(r"\bD(\d{1,6})\b")


class Scored(NamedTuple):
    rank: float  # the score, less what the old one would have scored with anything
    score: float
    old: str
    new: str


class Pairs:
    """All references here are those of listed decisions: of two twins, the one that is no repeat."""

    def __init__(self, catalog: Catalog, history: History, shelf: Shelf | None = None) -> None:
        self.catalog = catalog
        self.history = history
        self.timeline = Timeline(catalog, history)
        listed = [decision for decision in catalog.decisions.values() if not catalog.is_repeat(decision)]
        self.decisions = {decision.ref: decision for decision in sorted(listed, key=self.timeline.sort_key)}
        self.by_change: defaultdict[str, list[str]] = defaultdict(list)
        for ref, decision in self.decisions.items():
            self.by_change[decision.change].append(ref)
        self.wordings = Wordings(catalog)
        self.texts, self.topics = self._kept_likenesses(shelf) if shelf else self._likenesses()
        self._names = ChangeNames(catalog.changes.values())
        self._citations: dict[str, Citations] = {}
        self._titles: dict[str, Vector] = {}
        self._named: dict[str, list[str]] = {}
        self._numbers: dict[str, set[int]] = {}
        self._likeness_of_changes = cache(self.topics.between)  # the same either way round, and slow
        self._change_scores: dict[tuple[str, str], float] = {}

    def _kept_likenesses(self, shelf: Shelf) -> tuple[Likeness, Likeness]:
        def build() -> list[PackedLikeness]:
            texts, topics = self._likenesses()
            for ref in self.decisions:
                texts.crowding(ref)  # which the store then keeps too
            return [texts.packed(), topics.packed()]

        key = key_of(self.catalog.digest, list(self.decisions))
        texts, topics = shelf.get("likeness", key, list[PackedLikeness], build)
        return Likeness.unpacked(texts), Likeness.unpacked(topics)

    def _likenesses(self) -> tuple[Likeness, Likeness]:
        """Of the decisions, and of their changes."""
        counts = {ref: self.wordings[ref].term_counts() for ref in self.decisions}
        topics: dict[str, Counter[str]] = {}
        for change_id, refs in self.by_change.items():
            topics[change_id] = Counter(term for ref in refs for term in counts[ref])
            topics[change_id].update(terms(change_id.rpartition("/")[2]) * TITLE_REPEATS)
        return Likeness.of(counts), Likeness.of(topics)

    def listed(self, ref: str) -> str:
        return ref if ref in self.decisions else self.catalog.decisions[ref].twin or ref

    def tied_changes(self, change_id: str) -> list[str]:
        """The changes that this one cites, or whose requirements it modifies."""
        return sorted({*self.citations(change_id).named, *self.history.modifies.get(change_id, ())})

    def candidates(self, ref: str, limit: int, more_changes: Iterable[str] = ()) -> list[str]:
        """The decisions worth weighing against this one: those alike, and those in tied changes."""
        change_id = self.decisions[ref].change
        estimates = self.texts.estimates(ref)
        for other in dict.fromkeys((change_id, *self.tied_changes(change_id), *more_changes)):
            for member in self.by_change.get(other, [])[:_MOST_OF_A_CHANGE]:
                estimates[member] = estimates.get(member, 0) + _TIED
        estimates.pop(ref, None)
        return sorted(estimates, key=estimates.__getitem__, reverse=True)[:limit]

    def earlier(self, new: str, is_wanted: Callable[[str], bool]) -> list[Scored]:
        """What it may reverse, best first. Only those that are wanted are weighed."""
        scored = []
        for old in self.candidates(new, _MOST_CANDIDATES):
            if is_wanted(old) and self.may_precede(old, new):
                score = self.score(old, new)
                scored.append(Scored(score - self._commonness(old), score, old, new))
        return sorted(scored, reverse=True)

    def may_precede(self, old: str, new: str) -> bool:
        first, second = self.decisions[old], self.decisions[new]
        if first.change != second.change:
            return self.timeline.order(first, second) != "later"
        for one in self.catalog.with_twin(first):
            if any(self.timeline.order(one, other) != "later" for other in self.catalog.with_twin(second)):
                return True
        return False

    def score(self, old: str, new: str) -> float:
        first, second = self.decisions[old], self.decisions[new]
        # The square root lets a few shared words count: a reversal often uses other words.
        score = _ALIKE_TEXT * math.sqrt(self.texts.between(old, new))
        score += _ALIKE_TITLE * math.sqrt(cosine(self.title_vector(old), self.texts.vectors[new]))
        if first.twin or first.phase.source in ("design", "adr"):
            score += _IS_DESIGNED
        if self.cites_number(old, new):
            score += _CITES_NUMBER
        if first.change == second.change:
            return score + _SAME_CHANGE + _SAME_PHASE * (first.phase.slug == second.phase.slug)
        if first.change in self.changes_named_by(new):
            score += _DECISION_NAMES_CHANGE
        if self.timeline.order(first, second) == "unknown":
            score += _ORDER_UNKNOWN
        return score + self._score_of_changes(first.change, second.change)

    def title_vector(self, ref: str) -> Vector:
        if ref not in self._titles:
            title = title_with_twin(self.catalog, self.decisions[ref])
            self._titles[ref] = self.texts.vector(Counter(terms(title)))
        return self._titles[ref]

    def citations(self, change_id: str) -> Citations:
        if change_id not in self._citations:
            self._citations[change_id] = citations(self.catalog.changes[change_id], self._names)
        return self._citations[change_id]

    def changes_named_by(self, ref: str) -> list[str]:
        if ref not in self._named:
            home = self.catalog.changes[self.decisions[ref].change]
            self._named[ref] = self._names.named_in(self.wordings[ref].whole, home)
        return self._named[ref]

    def cites_number(self, old: str, new: str) -> bool:
        """Whether the new one speaks of `D2`, and that may be the old one's number in its design."""
        if new not in self._numbers:
            self._numbers[new] = set(map(int, _NUMBER.findall(self.wordings[new].whole)))
        if not self._numbers[new]:
            return False
        first = self.decisions[old]
        if first.change != self.decisions[new].change and first.change not in self.changes_named_by(new):
            return False
        designed = [found for found in self.catalog.with_twin(first) if found.phase.source == "design"]
        return any(found.number in self._numbers[new] for found in designed)

    def _commonness(self, ref: str) -> float:
        """A decision in a crowded topic or a large change is rarely the one."""
        decision = self.decisions[ref]
        commonness = _CROWDED * math.sqrt(self.texts.crowding(ref))
        commonness += _LARGE_CHANGE * math.log(len(self.by_change[decision.change]))
        return commonness

    def _score_of_changes(self, old: str, new: str) -> float:
        if (old, new) not in self._change_scores:
            cited = self.citations(new)
            score = _ALIKE_CHANGE * math.sqrt(self._likeness_of_changes(min(old, new), max(old, new)))
            score += _CHANGE_NAMES_CHANGE * (old in cited.named)
            score += _CHANGE_REPLACES_CHANGE * (old in cited.replacing)
            score += _MODIFIES_REQUIREMENT * (old in self.history.modifies.get(new, ()))
            self._change_scores[old, new] = score
        return self._change_scores[old, new]
