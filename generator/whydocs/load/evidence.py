"""Says where each verification's evidence is today.

This comes after the kept catalog and has a cache of its own, so that an edit to the code makes no record be read again.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.verification import Evidence
from whydocs.store import Shelf
from whydocs.store.snapshot import Snapshot

# By `_name` of the recorded evidence: today's path, and its first and last line.
_Places = dict[str, tuple[str, int, int]]


class _Kept(NamedTuple):
    snapshot: Snapshot
    places: _Places


def with_evidence(catalog: Catalog, root: Path, *, remember: bool = True) -> Catalog:
    """Gives the same catalog if it is up to date. Without this step, no verification that has evidence is current."""
    if not catalog.evidence_digest:
        return catalog
    shelf = Shelf(root, remember)
    kept = shelf.read("evidence", _Kept, catalog.evidence_digest)
    if kept is None or not kept.snapshot.is_current():
        kept = _locate(as_resolved(catalog), root, shelf)
        shelf.write("evidence", kept, catalog.evidence_digest)
    if isinstance(catalog.decisions, _Located) and catalog.decisions.places == kept.places:
        return catalog
    return _with_places(as_resolved(catalog), kept.places)


def as_resolved(catalog: Catalog) -> Catalog:
    """Undoes `with_evidence`, for a catalog that is to be kept."""
    if not isinstance(catalog.decisions, _Located):
        return catalog
    shared = catalog.shared and as_resolved(catalog.shared)
    return replace(catalog, decisions=catalog.decisions.resolved, shared=shared)


def _with_places(catalog: Catalog, places: _Places) -> Catalog:
    shared = catalog.shared and _with_places(catalog.shared, places)
    return replace(catalog, decisions=_Located(catalog.decisions, places), shared=shared)


def _locate(catalog: Catalog, root: Path, shelf: Shelf) -> _Kept:
    from whydocs.code.evidence import Scan, Search
    from whydocs.code.files import CodeFiles
    from whydocs.system.repository_files import folders_of

    verifications = filter(None, (decision.verification for decision in catalog.decisions.values()))
    recorded = list(dict.fromkeys(evidence for each in verifications for evidence in each.evidence))
    files = CodeFiles(root)
    search = Search(files, recorded, shelf.read("evidence-scans", dict[str, Scan], catalog.evidence_digest))
    found = search.located()
    shelf.write("evidence-scans", search.scans, catalog.evidence_digest)
    watched = set(search.scans)
    if any(evidence not in found for evidence in recorded):
        # The lines may come back in a new file.
        watched.update(folders_of([*files.paths, *(evidence.path for evidence in recorded)]))
    snapshot = Snapshot.take((f"{root}/{path}" for path in watched), search.began)
    places = {_name(old): (new.path, new.first, new.last) for old, new in found.items()}
    return _Kept(snapshot, places)


def _name(evidence: Evidence) -> str:
    return f"{evidence.place} {evidence.fingerprint} {evidence.copies}"


class _Located(Mapping[str, CatalogDecision]):
    """Works on a decision only when it is asked for, as a kept catalog unpacks only then."""

    def __init__(self, decisions: Mapping[str, CatalogDecision], places: _Places) -> None:
        self.resolved = decisions
        self.places = places
        self._done: dict[str, CatalogDecision] = {}

    def __getitem__(self, ref: str) -> CatalogDecision:
        if ref not in self._done:
            decision = self.resolved[ref]
            if verification := decision.verification:
                evidence = tuple(map(self._today, verification.evidence))
                decision = decision._replace(verification=verification._replace(evidence=evidence))
            self._done[ref] = decision
        return self._done[ref]

    def __contains__(self, ref: object) -> bool:
        return ref in self.resolved

    def __iter__(self) -> Iterator[str]:
        return iter(self.resolved)

    def __len__(self) -> int:
        return len(self.resolved)

    def _today(self, evidence: Evidence) -> Evidence:
        place = self.places.get(_name(evidence))
        if place is None:
            return evidence
        path, first, last = place
        return Evidence(path, first, last, evidence.fingerprint, evidence.copies, is_found=True)
