"""Ranks findings by how near their meaning is to a question's, together with their words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from math import sqrt
from typing import NamedTuple

import numpy

from whydocs.model.catalog import Catalog
from whydocs.query.search.embedder import Embedder, Vectors
from whydocs.query.search.findings import Finding
from whydocs.query.search.ranking import Match, Ranked
from whydocs.query.search.weights import feature_title, restated
from whydocs.store import Shelf, key_of
from whydocs.store.program import program_key
from whydocs.system.parallel import usable_cores

# What the best match by words adds to a likeness, which runs up to 1, if it holds the whole question.
WORDS_SHARE = 0.75
# Taken from what is no lasting decision.
SIDE_MATTER_PENALTY = 0.05
# Below this likeness, a finding that shares no word with the question is left out.
LEAST_LIKENESS = 0.25

_MARKUP_AS_SPACES = str.maketrans(dict.fromkeys("`*#|_>", " "))
# The model's time grows with a text's length, and a text says what it is about in its first words.
_MOST_WORDS = 28

Progress = Callable[[Sequence[str]], Iterable[str]]  # passes the texts through, and shows how far it has got


class _Kept(NamedTuple):
    made_from: str  # names the catalog and the program that `places` belong to; empty after an interrupted run
    places: list[int]  # for each row, its finding. Twins have a row each
    keys: list[bytes]  # for each row, a digest of its text
    rows: bytes


class MeaningIndex:
    def __init__(
        self, embedder: Embedder, catalog: Catalog, found: Sequence[Finding], shelf: Shelf, progress: Progress
    ) -> None:
        self._embedder = embedder
        self._model = embedder.model
        self._shelf = shelf.across_upgrades()
        self._made_from = key_of(catalog.digest, program_key())
        kept = self._shelf.read("meaning", _Kept, self._model) or _Kept("", [], [], b"")
        if kept.made_from != self._made_from:
            kept = self._renewed(kept, catalog, found, progress)
        self._places = numpy.array(kept.places, dtype=numpy.intp)
        self._rows = self._matrix(kept)
        self._penalties = numpy.array([_penalty(catalog, finding) for finding in found])

    def rank(self, question: str, by_words: Sequence[Match]) -> Iterable[Ranked]:
        """Best first."""
        likeness = numpy.zeros(len(self._penalties))
        numpy.maximum.at(likeness, self._places, self._rows @ self._embedder.embed(question))
        scores = likeness - self._penalties
        is_listed = likeness >= LEAST_LIKENESS
        scale = WORDS_SHARE * sqrt(by_words[0].share) / by_words[0].score if by_words else 0
        for match in by_words:
            scores[match.place] += scale * match.score
            is_listed[match.place] = True
        best_first = numpy.argsort(-scores, kind="stable")
        listed = best_first[is_listed[best_first] & (scores[best_first] > 0)]
        return zip(listed.tolist(), scores[listed].tolist(), strict=True)

    def _renewed(self, old: _Kept, catalog: Catalog, found: Sequence[Finding], progress: Progress) -> _Kept:
        """Only texts that are new go through the model."""
        places, texts = [], []
        for place, finding in enumerate(found):
            for text in _texts(catalog, finding):
                places.append(place)
                texts.append(text)
        known = {key: row.tobytes() for key, row in zip(old.keys, self._matrix(old), strict=True)}
        missing = [text for text in dict.fromkeys(texts) if _key(text) not in known]
        # The model lets other threads run, and a short text is too little work to share among cores.
        pool = ThreadPoolExecutor(usable_cores())
        try:
            for text, vector in zip(progress(missing), pool.map(self._embedder.embed, missing), strict=True):
                known[_key(text)] = vector.tobytes()
        except KeyboardInterrupt:
            self._shelf.write("meaning", _Kept("", [], list(known), b"".join(known.values())), self._model)
            raise
        finally:
            pool.shutdown(cancel_futures=True)
        keys = [_key(text) for text in texts]
        new = _Kept(self._made_from, places, keys, b"".join(known[key] for key in keys))
        self._shelf.write("meaning", new, self._model)
        return new

    def _matrix(self, kept: _Kept) -> Vectors:
        return numpy.frombuffer(kept.rows, dtype=numpy.float32).reshape(-1, self._embedder.size)


def _texts(catalog: Catalog, finding: Finding) -> Iterator[str]:
    statements = [(finding.title, finding.rationale)]
    if finding.kind == "decision":
        decision = catalog.decisions[finding.ref]
        if decision.twin:
            twin = catalog.decisions[decision.twin]
            statements.append((twin.title, twin.rationale))
        if decision.phase.source == "adr" and decision.phase.record.summary:
            statements.append((decision.title, decision.phase.record.summary))  # its context
        if plain_words := restated(decision):
            statements.append((decision.title, plain_words))
    feature = feature_title(catalog.changes[finding.change]).replace("-", " ")
    for title, rationale in statements:
        text = f"{feature}: {title}. {rationale}".removeprefix(": ")
        yield " ".join(text.translate(_MARKUP_AS_SPACES).split()[:_MOST_WORDS])


def _penalty(catalog: Catalog, finding: Finding) -> float:
    is_lasting = finding.kind == "decision" and not catalog.decisions[finding.ref].routine
    return 0 if is_lasting else SIDE_MATTER_PENALTY


def _key(text: str) -> bytes:
    return sha256(text.encode(errors="replace")).digest()[:12]
