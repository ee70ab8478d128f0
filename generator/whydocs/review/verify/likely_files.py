"""Guesses where the code behind each decision is, from names alone. No file is opened."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import sqrt

from msgspec import msgpack

from whydocs.code.files import is_test
from whydocs.model.catalog import CatalogDecision
from whydocs.query.why.path_keys import FileNames, path_key
from whydocs.query.why.ties import STRENGTHS, Mention, PathIndex, all_mentions
from whydocs.text.rarity import rarity
from whydocs.text.words import terms

_MOST_FILES = 5
_MOST_FILES_WITH_A_TERM = 40  # a more common word says nothing about the place
_EARLIER_EVIDENCE = 10.0
_SHARED_TERM = 0.05  # times its rarity
_TEST_SHARE = 0.4
_PROSE_SHARE = 0.7
_WEAKEST_GUESS = 0.15


class LikelyFiles:
    def __init__(self, index: PathIndex, code_paths: Iterable[str]) -> None:
        self._index = index
        self._paths = {path_key(path): path for path in code_paths}
        self._shares = {path: _share(path) for path in self._paths.values()}
        self._with_term: defaultdict[str, list[str]] = defaultdict(list)
        for path in self._paths.values():
            if path.startswith("../"):
                continue  # a file beside the project counts only where a text names it
            for term in set(terms(" ".join(path.split("/")[-2:]))):
                self._with_term[term].append(path)
        self._named: defaultdict[str, dict[str, float]] = defaultdict(dict)  # by a decision's reference
        self._add_mentions()

    def of(self, decision: CatalogDecision) -> list[str]:
        """The likeliest first."""
        scores = defaultdict(float, self._named[decision.ref])
        for term in dict.fromkeys(self._index.terms.get(decision.ref, "").split()):
            paths = self._with_term.get(term, ())
            if 0 < len(paths) <= _MOST_FILES_WITH_A_TERM:
                weight = _SHARED_TERM * rarity(len(paths), len(self._paths))
                for path in paths:
                    scores[path] += weight / sqrt(len(paths))
        for evidence in decision.verification.evidence if decision.verification else ():
            if evidence.path in self._shares:
                scores[evidence.path] += _EARLIER_EVIDENCE
        weighed = Counter({path: score * self._shares[path] for path, score in scores.items()})
        return [path for path, score in weighed.most_common(_MOST_FILES) if score >= _WEAKEST_GUESS]

    def _add_mentions(self) -> None:
        names = FileNames(self._paths.values())
        for key, packed in all_mentions(self._index):
            for mention in msgpack.decode(packed, type=list[Mention]):
                if path := self._paths.get(names.in_full(key, mention.base)):
                    for ref in self._index.decisions_of.get(mention.owner, ()):
                        self._named[ref][path] = max(self._named[ref].get(path, 0), STRENGTHS[mention.kind])


def _share(path: str) -> float:
    if is_test(path):
        return _TEST_SHARE
    return _PROSE_SHARE if path.endswith(".md") else 1
