"""Ranks the decisions against a hunk: touched evidence first, then the hunk's rare words, then the file's ties."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from heapq import nlargest
from itertools import islice
from typing import Literal, NamedTuple

from msgspec import msgpack

from whydocs.code.files import lines_on_disk
from whydocs.code.fingerprints import Finder, Sighting
from whydocs.code.hunks import Edit, Hunk, hunks
from whydocs.code.logic import changes_only_values, is_test, logic_hunks
from whydocs.model.verification import Evidence
from whydocs.query.risk.index import DecisionIndex, term_group
from whydocs.query.risk.passage import Passage, passage_of
from whydocs.query.why.commits import Commit
from whydocs.query.why.path_keys import Place, is_within
from whydocs.query.why.ties import Tie, Tied
from whydocs.query.why.tracer import Tracer
from whydocs.store.groups import opened

Basis = Literal["evidence", "citation", "words", "tie"]

# Below this score a decision is not worth a reader's time. One word that no other file has scores about 1.
LIKELY = 1.3
# Nor is one that scores less than this share of the best.
SHARE_OF_BEST = 0.55
MOST_LIKENESSES = 3  # for one hunk
EVIDENCE_SCORE = 100.0
# Each further shared term counts this share of the one before, so that a long hunk does not win by its length.
NEXT_TERM_SHARE = 0.9
# The closest tie to the file adds this score, and this share of what the words score.
TIE_SCORE = 0.1
TIE_GAIN = 0.3
CITATION_SCORE = 0.7
ROUTINE_SHARE = 0.5
TEST_SHARE = 0.6
VALUE_SHARE = 1.5
ADDITION_SHARE = 0.75
NEW_FILE_SHARE = 0.55
# Among many hunks or files, one fits a decision by chance.
CROWD_POWER = 0.15
_MOST_CROWDED = 30
# A hunk with more terms than this shares some with a decision by chance.
FOCUSED_TERMS = 60
SIZE_POWER = 0.5
MOST_TERMS = 40
_MOST_SCORED = 30

_WEIGHTS = msgpack.Decoder(dict[int, float])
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
    sighting: Sighting | None = None  # the evidence that the hunk touches

    @property
    def is_evidence(self) -> bool:
        """Whether the lines are known to carry the decision. All else is likeness."""
        return self.basis == "evidence"


class _File(NamedTuple):
    """What all hunks of one edit share."""

    edit: Edit
    ties: Mapping[str, Tied]  # by reference, the strongest first
    evidence: Mapping[str, list[Sighting]]  # by reference


class _Term(NamedTuple):
    text: str
    share: float  # how much it counts in the passage
    weights: dict[int, float]  # how much it says of each decision


class Ranker:
    def __init__(self, index: DecisionIndex, tracer: Tracer) -> None:
        self.tracer = tracer
        self._index = index
        self._refs = list(index.entries)
        self._places = {ref: place for place, ref in enumerate(self._refs)}
        self._group = cache(partial(opened, index.weights))
        self._weights = cache(self._unpacked_weights)

    def at_risk(self, edits: Iterable[Edit], among: Container[str] | None = None) -> list[Risk]:
        """Each decision that is in force on paper and likely to be concerned, once, the likeliest first."""
        entries = self._index.entries
        breakable = {ref for ref in entries if entries[ref].is_breakable and (among is None or ref in among)}
        risks: list[Risk] = []
        code = [edit for edit in edits if not self.is_record(edit.path)]
        for edit in code:
            risks += self._risks_of(edit, breakable)
        return standing_out(risks, len(code))

    def cited_in(self, path: str) -> list[str]:
        """The decisions whose evidence was recorded in the file."""
        return list(dict.fromkeys(ref for ref, evidence in self._index.evidence if evidence.path == path))

    def is_record(self, path: str) -> bool:
        is_in_folder = any(is_within(path, folder) for folder in self._index.record_folders)
        return is_in_folder or bool(self.tracer.index.changes.holding(path))

    def rank(self, edit: Edit, hunk: Hunk, tied: Iterable[Tied]) -> list[Risk]:
        """Whatever their standing: every decision that is tied to the file, and those with the closest words."""
        file = _File(edit, self._with_successors(tied), self._evidence_in(edit.path, edit.old))
        return self._ranked(file, hunk, self._index.entries, also=file.ties)

    def _risks_of(self, edit: Edit, breakable: set[str]) -> Iterator[Risk]:
        old_path = edit.old_path or edit.path
        evidence = self._evidence_in(old_path, edit.old)
        # Even a new comment among the lines of evidence ends a verification.
        for hunk in hunks(edit.old, edit.new) if evidence else ():
            for ref in evidence:
                if ref in breakable and (sighting := _touched(hunk, evidence[ref])):
                    yield Risk(ref, EVIDENCE_SCORE, "evidence", edit.path, hunk, sighting=sighting)
        changed = list(logic_hunks(edit))
        if not changed:
            return
        file = _File(edit, self._with_successors(self.tracer.trace(Place(old_path))), evidence)
        for hunk in changed:
            share = _chance_to_break(edit, hunk) / len(changed) ** CROWD_POWER
            risks = self._ranked(file, hunk, breakable)
            yield from _likely([risk if risk.is_evidence else _scaled(risk, share) for risk in risks])

    def _ranked(self, file: _File, hunk: Hunk, among: Container[str], also: Iterable[str] = ()) -> list[Risk]:
        passage = passage_of(file.edit, hunk)
        terms = self._telling_terms(passage)
        cited = self._cited(passage, file)
        size_share = (FOCUSED_TERMS / max(len(passage.shares), FOCUSED_TERMS)) ** SIZE_POWER
        risks = []
        for ref in {*file.evidence, *cited, *also, *self._closest(terms, among)}:
            if ref not in among:
                continue
            place = self._places[ref]
            shared = [(term.share * term.weights[place], term.text) for term in terms if place in term.weights]
            shared.sort(reverse=True)
            words = size_share * sum(weight * NEXT_TERM_SHARE**order for order, (weight, _) in enumerate(shared))
            risk = self._scored(file, hunk, ref, words, is_cited=ref in cited)
            risks.append(risk._replace(terms=[text for _, text in shared]))
        return best_of_each(risks)

    def _scored(self, file: _File, hunk: Hunk, ref: str, words: float, *, is_cited: bool) -> Risk:
        tied = file.ties.get(ref)
        closeness = min(tied.strength, 1) if tied else 0
        score = words * (1 + TIE_GAIN * closeness) + TIE_SCORE * closeness
        score += CITATION_SCORE * is_cited
        if self._index.entries[ref].is_routine:
            score *= ROUTINE_SHARE
        basis: Basis = "tie" if TIE_SCORE * closeness > words else "words"
        if sighting := _touched(hunk, file.evidence.get(ref, ())):
            score, basis = score + EVIDENCE_SCORE, "evidence"
        elif is_cited:
            basis = "citation"
        return Risk(ref, score, basis, file.edit.path, hunk, (), tied.tie if tied else None, sighting)

    def _telling_terms(self, passage: Passage) -> list[_Term]:
        weighed = (_Term(text, share, self._weights(text)) for text, share in passage.shares.items())
        found = [term for term in weighed if term.weights]
        # Weights begin with the largest.
        return nlargest(MOST_TERMS, found, key=lambda term: (term.share * next(iter(term.weights.values())), term.text))

    def _unpacked_weights(self, term: str) -> dict[int, float]:
        packed = self._group(term_group(term)).get(term)
        return _WEIGHTS.decode(packed) if packed else {}

    def _closest(self, terms: Iterable[_Term], among: Container[str]) -> list[str]:
        """A quick first choice, which spares most decisions the real score."""
        sums: defaultdict[int, float] = defaultdict(float)
        for _, share, weights in terms:
            for place, weight in weights.items():
                sums[place] += share * weight
        refs = (self._refs[place] for place in sorted(sums, key=sums.__getitem__, reverse=True))
        return list(islice((ref for ref in refs if ref in among), _MOST_SCORED))

    def _evidence_in(self, path: str, lines: Sequence[str]) -> dict[str, list[Sighting]]:
        """Where in these lines each decision's evidence lies."""
        if not self._index.evidence:
            return {}
        seen: defaultdict[str, list[Sighting]] = defaultdict(list)
        for sighting in self._finder.sightings(lines):
            seen[sighting.fingerprint].append(sighting)
        found: defaultdict[str, list[Sighting]] = defaultdict(list)
        for fingerprint, sightings in seen.items():
            for ref, evidence in self._evidence[fingerprint]:
                if evidence.path == path or self._has_moved(evidence, path):
                    found[ref].append(_nearest(sightings, evidence))
        return found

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

    def _cited(self, passage: Passage, file: _File) -> list[str]:
        """A bare "D4" means that of the change which is named nearby, or else of the one closest to the file."""
        text = f"{passage.surroundings}\n{passage.text}"
        labels = {f"D{number}" for number in _LABEL.findall(text)}
        entries = self._index.entries
        named = self.tracer.index.changes.named(text, Commit("", "", text, [file.edit.path], {}))
        cited = []
        for ref in dict.fromkeys(ref for change in named for ref in self.tracer.index.decisions_of.get(change, ())):
            if not entries[ref].label or entries[ref].label in labels:
                cited.append(ref)
        return cited or [ref for ref in file.ties if entries[ref].label in labels][: len(labels)]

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


def _chance_to_break(edit: Edit, hunk: Hunk) -> float:
    """Against a hunk that changes or removes code."""
    chance = TEST_SHARE if is_test(edit.path) else 1
    if not edit.old:
        return chance * NEW_FILE_SHARE
    if changes_only_values(hunk):
        return chance * VALUE_SHARE
    return chance if any(map(str.strip, hunk.removed)) else chance * ADDITION_SHARE


def _scaled(risk: Risk, share: float) -> Risk:
    return risk._replace(score=risk.score * share)


def standing_out(risks: Iterable[Risk], files: int) -> list[Risk]:
    """Of the risks of so many changed files, each ranked alone: evidence, and the likenesses that are no accident."""
    ranked = best_of_each(risks)
    best = next((risk.score for risk in ranked if not risk.is_evidence), 0)
    least = max(LIKELY * min(files, _MOST_CROWDED) ** CROWD_POWER, SHARE_OF_BEST * best)
    return [risk for risk in ranked if risk.score >= least]


def _likely(risks: Sequence[Risk]) -> list[Risk]:
    """Of one hunk's ranking: all whose evidence it touches, and the few that stand out from the rest."""
    risks = standing_out(risks, files=1)
    return risks[: sum(risk.is_evidence for risk in risks) + MOST_LIKENESSES]


def best_of_each(risks: Iterable[Risk]) -> list[Risk]:
    best: dict[str, Risk] = {}
    for risk in sorted(risks, key=lambda risk: (-round(risk.score, 9), risk.ref)):
        best.setdefault(risk.ref, risk)
    return list(best.values())


def _touched(hunk: Hunk, sightings: Iterable[Sighting]) -> Sighting | None:
    return next((each for each in sightings if hunk.touches(each.first, each.last)), None)


def _nearest(sightings: Sequence[Sighting], evidence: Evidence) -> Sighting:
    return min(sightings, key=lambda sighting: abs(sighting.first - evidence.first))
