"""Searches one catalog, with indexes that are kept between runs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.query.filters import Filters, all_aliases
from whydocs.query.search.answer import Hit, Results, guess_remark
from whydocs.query.search.findings import Finding, findings
from whydocs.query.search.ranking import Match, Ranked, rank, unknown_words
from whydocs.query.search.requirements import as_of_today, build_requirement_index, merged, requirement_findings
from whydocs.query.search.vocabulary import guesses, vocabulary_of
from whydocs.query.search.weights import searched_text
from whydocs.query.search.word_index import WordIndex, build_word_index
from whydocs.store import Shelf
from whydocs.text.words import stems

if TYPE_CHECKING:
    from whydocs.query.search.meaning import MeaningIndex, Progress


class Searcher:
    def __init__(self, project: Project, catalog: Catalog, shelf: Shelf, progress: Progress) -> None:
        self._project = project
        self._catalog = catalog
        self._shelf = shelf
        self._progress = progress
        self._findings = shelf.get("findings", catalog.digest, list[Finding], lambda: findings(catalog))
        self._words = shelf.get("words", catalog.digest, WordIndex, self._build_words)

    def search(self, question: str, filters: Filters, meaning: bool | None, *, with_own_alternatives: bool) -> Results:
        """With `meaning` None, the setting decides."""
        if not question.strip() and any(filters):
            return self._listed(filters)
        unknown = unknown_words(self._required_words, " ".join(unknown_words(self._words, question)))
        guessed = self._guessed(unknown)
        matches = rank(self._words, question, guessed)
        # Only words say what fits. A model finds something near to any question.
        shares = {match.place: match.share for match in matches}
        ranked, limit = self._ranked(question, matches, meaning)
        hits = []
        for place, score in ranked:
            finding = self._findings[place]
            if finding.decision and not with_own_alternatives:
                continue
            if filters.admit(self._catalog, finding):
                hits.append(Hit(finding, score, shares.get(place, 0)))
        hits = merged(question, hits, self._requirements(question, guessed, filters))
        return Results(hits, unknown, f"{guess_remark(guessed)} {limit}".strip())

    def _listed(self, filters: Filters) -> Results:
        """With no words, all that the filters let through, the newest first."""
        admitted = [found for found in self._findings if not found.decision and filters.admit(self._catalog, found)]
        return Results([Hit(finding, 1.0, True) for finding in admitted], [])

    def _requirements(self, question: str, guessed: dict[str, list[str]], filters: Filters) -> list[Hit]:
        """By words alone."""
        found = self._shelf.get(
            "requirements", self._catalog.digest, list[Finding], lambda: requirement_findings(self._catalog)
        )
        matches = rank(self._required_words, question, guessed)
        hits = (Hit(found[match.place], match.score, match.share) for match in matches)
        return [hit for hit in as_of_today(self._catalog, hits) if filters.admit(self._catalog, hit.finding)]

    @cached_property
    def _required_words(self) -> WordIndex:
        def build() -> WordIndex:
            return build_requirement_index(self._catalog, all_aliases(self._catalog, self._project.config), self._shelf)

        return self._shelf.get("required-words", self._catalog.digest, WordIndex, build)

    def _guessed(self, unknown: list[str]) -> dict[str, list[str]]:
        """What each word may mean. One that has synonyms is spelt rightly."""
        guessed = {}
        for word in unknown:
            if stems(word)[0] not in self._words.synonyms and (meant := guesses(word, self._vocabulary)):
                guessed[word] = meant
        return guessed

    def _ranked(self, question: str, matches: list[Match], meaning: bool | None) -> tuple[Iterable[Ranked], str]:
        """The ranking and, if it had to do without meaning, the cause."""
        by_words = ((match.place, match.score) for match in matches)
        wants_meaning = self._project.config.meaning if meaning is None else meaning
        if not wants_meaning or not question.strip():
            return by_words, ""
        from whydocs.query.search.meaning_model import NoMeaningError

        try:
            return self._meanings.rank(question, matches), ""
        except NoMeaningError as error:
            if meaning:
                raise
            # The setting is the team's, and must not stop someone who lacks the extra or is offline.
            return by_words, f"This answer is by words alone: {error}"

    def _build_words(self) -> WordIndex:
        aliases = all_aliases(self._catalog, self._project.config)
        return build_word_index(self._catalog, self._findings, aliases, self._shelf)

    @cached_property
    def _vocabulary(self) -> list[str]:
        texts = (searched_text(self._catalog, finding) for finding in self._findings)
        return self._shelf.get("vocabulary", self._catalog.digest, list[str], lambda: vocabulary_of(texts))

    @cached_property
    def _meanings(self) -> MeaningIndex:
        from whydocs.query.search.meaning_model import model_files

        files = model_files(self._project)
        from whydocs.query.search.tokenizer import start_loading

        tokenizer = start_loading(files.tokenizer)
        # NumPy starts a thread for each core as it is imported, which takes longer than our one product.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from whydocs.query.search.embedder import Embedder
        from whydocs.query.search.meaning import MeaningIndex

        embedder = Embedder(files, tokenizer)
        return MeaningIndex(embedder, self._catalog, self._findings, self._shelf, self._progress)
