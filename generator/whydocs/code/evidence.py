"""Makes evidence of some lines, and finds it again after they have moved."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

from whydocs.code.files import CodeFiles
from whydocs.code.fingerprints import Finder, Sighting
from whydocs.model.verification import Evidence

_Sightings = defaultdict[str, list[tuple[str, Sighting]]]  # by fingerprint, each with its file


def with_copies(files: CodeFiles, evidence: Sequence[Evidence]) -> list[Evidence]:
    """New evidence, ready to be stored."""
    seen = _look(files, _files_like(files, evidence), evidence)
    counted = []
    for each in evidence:
        paths = [path for path, _ in _of_its_kind(seen, each)]
        counted.append(each._replace(copies=(max(paths.count(each.path), 1), max(len(paths), 1))))
    return counted


def located(files: CodeFiles, evidence: Sequence[Evidence]) -> list[Evidence]:
    """Each at today's place, or unchanged if its lines were edited or deleted."""
    seen = _look(files, {each.path for each in evidence}, evidence)
    found = {each: _in_own_file(seen, each) for each in evidence}
    if lost := [each for each, place in found.items() if place is None]:
        seen = _look(files, _files_like(files, lost), lost)
        found |= {each: _in_another_file(seen, each) for each in lost}
    return [found[each] or each for each in evidence]


def _in_own_file(seen: _Sightings, evidence: Evidence) -> Evidence | None:
    own = [(path, sighting) for path, sighting in seen[evidence.fingerprint] if path == evidence.path]
    return _nearest(own, evidence) if len(own) >= evidence.copies[0] else None


def _in_another_file(seen: _Sightings, evidence: Evidence) -> Evidence | None:
    everywhere = _of_its_kind(seen, evidence)
    return _nearest(everywhere, evidence) if len(everywhere) >= evidence.copies[1] else None


def _nearest(places: Sequence[tuple[str, Sighting]], evidence: Evidence) -> Evidence:
    def distance(place: tuple[str, Sighting]) -> tuple[float, int]:
        path, sighting = place
        return -SequenceMatcher(a=path, b=evidence.path).ratio(), abs(sighting.first - evidence.first)

    path, sighting = places[0] if len(places) == 1 else min(places, key=distance)
    return evidence._replace(path=path, first=sighting.first, last=sighting.last, is_found=True)


def _look(files: CodeFiles, paths: Iterable[str], evidence: Iterable[Evidence]) -> _Sightings:
    finder = Finder(each.fingerprint for each in evidence)
    seen: _Sightings = defaultdict(list)
    for path in paths:
        for sighting in finder.sightings(files.lines(path) or ()):
            seen[sighting.fingerprint].append((path, sighting))
    return seen


def _files_like(files: CodeFiles, evidence: Collection[Evidence]) -> list[str]:
    names = {name for each in evidence for name in _kinds(each.path)}
    return [path for path in files.paths if not names.isdisjoint(_kinds(path))]


def _of_its_kind(seen: _Sightings, evidence: Evidence) -> list[tuple[str, Sighting]]:
    kinds = _kinds(evidence.path)
    return [(path, sighting) for path, sighting in seen[evidence.fingerprint] if kinds & _kinds(path)]


def _kinds(path: str) -> set[str]:
    """Lines move to a file with the same ending, or their file gets another ending. Elsewhere they are only quoted."""
    without_ending, ending = posixpath.splitext(path)
    return {f"*{ending}", without_ending}
