"""Makes evidence of some lines, and finds it again after they have moved."""

import posixpath
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from whydocs.code.files import Files, is_test
from whydocs.code.fingerprints import Finder, Sighting
from whydocs.model.marks import Mark
from whydocs.model.verification import Evidence
from whydocs.store.snapshot import UNSETTLED

_Place = tuple[str, Sighting]  # with its file
_Seen = defaultdict[str, list[_Place]]  # by fingerprint


class Scan(NamedTuple):
    """What one file held."""

    stamp: int
    sightings: list[Sighting]


def with_copies(files: Files, marks: Sequence[Mark]) -> list[Mark]:
    """New marks of a judge, ready to be stored. All their evidence is counted in one search."""
    verifications = [each for mark in marks for each in (mark.verification, *mark.replies) if each]
    evidence = [each for verification in verifications for each in verification.evidence]
    seen = Search(files, evidence).everywhere(evidence)

    def counted(each: Evidence) -> Evidence:
        paths = [path for path, _ in _of_its_kind(seen, each)]
        return each._replace(copies=(max(paths.count(each.path), 1), max(len(paths), 1)))

    return [mark.each(lambda found: found._replace(evidence=tuple(map(counted, found.evidence)))) for mark in marks]


class Search:
    """`earlier` holds the `scans` of an earlier search for the same evidence. An unchanged file is not read again."""

    def __init__(self, files: Files, evidence: Sequence[Evidence], earlier: Mapping[str, Scan] | None = None) -> None:
        self._files = files
        self._evidence = evidence
        self._finder = Finder(each.fingerprint for each in evidence)
        self._earlier = earlier or {}
        self.began = time.time_ns()
        self.scans: dict[str, Scan] = {}

    def located(self) -> dict[Evidence, Evidence]:
        """Today's place of each whose lines were neither edited nor deleted."""
        found = {}
        seen = self._look({each.path for each in self._evidence})
        for each in self._evidence:
            own = [place for place in seen[each.fingerprint] if place[0] == each.path]
            if len(own) >= each.copies[0]:
                found[each] = _nearest(own, each)
        lost = [each for each in self._evidence if each not in found]
        seen = self.everywhere(lost)
        for each in lost:
            places = _of_its_kind(seen, each)
            if len(places) >= each.copies[1]:
                found[each] = _nearest(places, each)
        return found

    def everywhere(self, evidence: Collection[Evidence]) -> _Seen:
        kinds = {kind for each in evidence for kind in _kinds(each.path)}
        return self._look(path for path in self._files.paths if kinds and kinds & _kinds(path))

    def _look(self, paths: Iterable[str]) -> _Seen:
        stamps = {path: self._files.stamp(path, self.began) for path in paths}
        unread = []
        for path, stamp in stamps.items():
            known = self.scans.get(path) or self._earlier.get(path)
            if known and known.stamp == stamp != UNSETTLED:
                self.scans[path] = known
            else:
                unread.append(path)
        for path, lines in self._files.read(unread):
            self.scans[path] = Scan(stamps[path], list(self._finder.sightings(lines or ())))
        seen: _Seen = defaultdict(list)
        for path in stamps:
            for sighting in self.scans[path].sightings:
                seen[sighting.fingerprint].append((path, sighting))
        return seen


def _nearest(places: Sequence[_Place], evidence: Evidence) -> Evidence:
    def distance(place: _Place) -> tuple[float, int]:
        path, sighting = place
        return -SequenceMatcher(a=path, b=evidence.path).ratio(), abs(sighting.first - evidence.first)

    path, sighting = places[0] if len(places) == 1 else min(places, key=distance)
    return evidence._replace(path=path, first=sighting.first, last=sighting.last, is_found=True)


def _of_its_kind(seen: _Seen, evidence: Evidence) -> list[_Place]:
    """A test may keep a copy of lines that were edited."""
    kinds = _kinds(evidence.path)
    alike = [place for place in seen[evidence.fingerprint] if kinds & _kinds(place[0])]
    return [place for place in alike if place[0] == evidence.path or is_test(evidence.path) or not is_test(place[0])]


def _kinds(path: str) -> set[str]:
    """Lines move to a file with the same ending, or their file gets another ending. Elsewhere they are only quoted."""
    without_ending, ending = posixpath.splitext(path)
    return {f"*{ending}", without_ending}
