"""Ranks the decisions against a hunk: touched evidence first, then the hunk's rare words, then the file's ties."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import msgpack

from whydocs.code.files import lines_on_disk
from whydocs.code.fingerprints import Finder, Sighting
from whydocs.code.hunks import Edit, Hunk, hunks
from whydocs.code.logic import is_test, logic_hunks
from whydocs.model.verification import Evidence
from whydocs.query.risk.index import DecisionIndex
from whydocs.query.risk.passage import Passage, passage_of
from whydocs.query.why.commits import Commit
from whydocs.query.why.path_keys import Place, is_within
from whydocs.query.why.ties import Tie, Tied
from whydocs.query.why.tracer import Tracer

Basis = Literal["evidence", "citation", "words", "tie"]

# Below this score a decision is not worth a reader's time. One word that nothing else has scores about 1.
LIKELY = 0.9
# Nor is one that scores less than this share of the best.
SHARE_OF_BEST = 0.6
MOST_LIKENESSES = 3  # for one hunk
EVIDENCE_SCORE = 100.0
# Each further shared term counts this share of the one before, so that a long hunk does not win by its length.
NEXT_TERM_SHARE = 0.8
TIE_WEIGHT = 0.3
TIE_GAIN = 0.5
FULL_TIE = 1.0
CITATION_SCORE = 0.7
EVIDENCE_IN_FILE_SCORE = 0.4
ROUTINE_SHARE = 0.5
TEST_SHARE = 0.6
# A hunk with more terms than this shares some with a decision by chance.
FOCUSED_TERMS = 60
SIZE_POWER = 0.3

_LABEL = re.compile(r"\b(?:D|[Dd]ecision #?)(\d{1,3}[a-z]?)\b")  # D4, decision 4


class Risk(NamedTuple):
    """A decision, and the lines that concern it most."""

    ref: str
    score: float
    basis: Basis
    path: str
    hunk: Hunk
    terms: Sequence[str] = ()  # those that the lines share with it, the weightiest first
    tie: Tie | None = None  # its closest to the file

    @property
    def is_evidence(self) -> bool:
        """Whether the lines are known to carry the decision. All else is likeness."""
        return self.basis == "evidence"


class Ranker:
    def __init__(self, index: DecisionIndex, tracer: Tracer) -> None:
        self.tracer = tracer
        self._index = index
        self._refs = list(index.entries)
        self._unpacked: dict[str, dict[int, float]] = {}

    def at_risk(self, edits: Iterable[Edit], among: Container[str] | None = None) -> list[Risk]:
        """Each decision that is in force on paper and likely to be concerned, once, the likeliest first."""
        entries = self._index.entries
        breakable = {ref for ref in entries if entries[ref].is_breakable and (among is None or ref in among)}
        risks: list[Risk] = []
        for edit in edits:
            if not self.is_record(edit.path):
                risks += self._risks_of(edit, breakable)
        return best_of_each(risks)

    def is_record(self, path: str) -> bool:
        is_in_folder = any(is_within(path, folder) for folder in self._index.record_folders)
        return is_in_folder or bool(self.tracer.index.changes.holding(path))

    def rank(self, edit: Edit, hunk: Hunk, tied: Iterable[Tied], evidence: Mapping[str, list[Sighting]]) -> list[Risk]:
        """Every decision that has anything to do with the hunk, whatever its standing, the closest first."""
        passage = passage_of(edit, hunk)
        shared = self._shared_terms(passage)
        ties = self._with_successors(tied)
        cited = self._cited(passage, edit.path, ties)
        size_share = (FOCUSED_TERMS / max(len(passage.shares), FOCUSED_TERMS)) ** SIZE_POWER
        risks = []
        for ref in dict.fromkeys([*evidence, *cited, *ties, *shared]):
            weighed = sorted(shared.get(ref, ()), reverse=True)
            words = size_share * sum(weight * NEXT_TERM_SHARE**place for place, (weight, _) in enumerate(weighed))
            strength = min(ties[ref].strength, FULL_TIE) / FULL_TIE if ref in ties else 0
            tie = TIE_WEIGHT * strength
            score = (
                words * (1 + TIE_GAIN * strength)
                + tie
                + CITATION_SCORE * (ref in cited)
                + EVIDENCE_IN_FILE_SCORE * (ref in evidence)
            )
            if self._index.entries[ref].is_routine:
                score *= ROUTINE_SHARE
            basis: Basis = "citation" if ref in cited else "words" if words > tie else "tie"
            if _touches(hunk, evidence.get(ref, ())):
                score, basis = score + EVIDENCE_SCORE, "evidence"
            terms = [term for _, term in weighed]
            risks.append(Risk(ref, score, basis, edit.path, hunk, terms, ties[ref].tie if ref in ties else None))
        return best_of_each(risks)

    def evidence_in(self, path: str, lines: Sequence[str]) -> dict[str, list[Sighting]]:
        """Where in these lines each decision's evidence lies."""
        seen: defaultdict[str, list[Sighting]] = defaultdict(list)
        for sighting in self._finder.sightings(lines):
            seen[sighting.fingerprint].append(sighting)
        found: defaultdict[str, list[Sighting]] = defaultdict(list)
        for fingerprint, sightings in seen.items():
            for ref, evidence in self._evidence[fingerprint]:
                if evidence.path == path or self._has_moved(evidence, path):
                    found[ref].append(_nearest(sightings, evidence))
        return found

    def _risks_of(self, edit: Edit, breakable: set[str]) -> Iterator[Risk]:
        old_path = edit.old_path or edit.path
        evidence = self.evidence_in(old_path, edit.old)
        # Even a new comment among the lines of evidence ends a verification.
        for hunk in hunks(edit.old, edit.new) if evidence else ():
            for ref in evidence:
                if ref in breakable and _touches(hunk, evidence[ref]):
                    yield Risk(ref, EVIDENCE_SCORE, "evidence", edit.path, hunk)
        changed = list(logic_hunks(edit))
        tied = self.tracer.trace([Place(old_path)]).tied if changed else []
        least = LIKELY / TEST_SHARE if is_test(edit.path) else LIKELY
        for hunk in changed:
            risks = [risk for risk in self.rank(edit, hunk, tied, evidence) if risk.ref in breakable]
            yield from likely(risks, least)

    def _shared_terms(self, passage: Passage) -> dict[str, list[tuple[float, str]]]:
        shared = defaultdict(list)
        for term, share in passage.shares.items():
            if term not in self._index.weights:
                continue
            if term not in self._unpacked:
                self._unpacked[term] = msgpack.decode(self._index.weights[term], type=dict[int, float])
            for place, weight in self._unpacked[term].items():
                shared[self._refs[place]].append((share * weight, term))
        return shared

    def _with_successors(self, tied: Iterable[Tied]) -> dict[str, Tied]:
        """What replaced a decision takes over its ties. `tied` has the strongest first."""
        ties: dict[str, Tied] = {}
        for found in tied:
            ties.setdefault(found.ref, found)
            for ref in self._index.entries[found.ref].holds_now:
                if ref in self._index.entries and ref not in ties:
                    tie = found.tie._replace(words="it replaced a decision that is tied to the file")
                    ties[ref] = Tied(ref, found.strength, tie)
        return ties

    def _cited(self, passage: Passage, path: str, ties: Mapping[str, Tied]) -> list[str]:
        """A bare "D4" means that of the change which is named nearby, or else of the one closest to the file."""
        text = f"{passage.surroundings}\n{passage.text}"
        labels = {f"D{number}" for number in _LABEL.findall(text)}
        entries = self._index.entries
        named = self.tracer.index.changes.named(text, Commit("", "", text, [path], {}))
        cited = []
        for ref in dict.fromkeys(ref for change in named for ref in self.tracer.index.decisions_of.get(change, ())):
            if not entries[ref].label or entries[ref].label in labels:
                cited.append(ref)
        return cited or [ref for ref in ties if entries[ref].label in labels][: len(labels)]

    def _has_moved(self, evidence: Evidence, path: str) -> bool:
        """To this file, which has the same lines. While their own file has them too, these are only a copy."""
        if evidence.copies[1] > 1 or posixpath.splitext(path)[1] != posixpath.splitext(evidence.path)[1]:
            return False
        lines = lines_on_disk(self.tracer.root / evidence.path)
        return not any(Finder([evidence.fingerprint]).sightings(lines or ()))

    @cached_property
    def _evidence(self) -> dict[str, list[tuple[str, Evidence]]]:
        by_fingerprint = defaultdict(list)
        for ref, evidence in self._index.evidence:
            by_fingerprint[evidence.fingerprint].append((ref, evidence))
        return by_fingerprint

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._evidence)


def likely(risks: Sequence[Risk], least: float) -> list[Risk]:
    """Of one hunk's ranking: all whose evidence it touches, and the few that stand out from the rest."""
    touched = [risk for risk in risks if risk.is_evidence]
    others = [risk for risk in risks if not risk.is_evidence]
    if others:
        least = max(least, SHARE_OF_BEST * others[0].score)
    return touched + [risk for risk in others[:MOST_LIKENESSES] if risk.score >= least]


def best_of_each(risks: Iterable[Risk]) -> list[Risk]:
    best: dict[str, Risk] = {}
    for risk in sorted(risks, key=lambda risk: (-round(risk.score, 9), risk.ref)):
        best.setdefault(risk.ref, risk)
    return list(best.values())


def _touches(hunk: Hunk, sightings: Iterable[Sighting]) -> bool:
    return any(hunk.touches(each.first, each.last) for each in sightings)


def _nearest(sightings: Sequence[Sighting], evidence: Evidence) -> Sighting:
    return min(sightings, key=lambda sighting: abs(sighting.first - evidence.first))
