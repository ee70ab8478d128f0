"""Says where each verification's evidence is today.

This comes after the kept catalog and has a cache of its own, so that an edit to the code makes no record be read again.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from whydocs.model.accounts import Account
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.requirements import Requirement
from whydocs.model.verification import Evidence, Verification
from whydocs.store import Shelf
from whydocs.store.snapshot import Snapshot

# By `_name` of the recorded evidence: today's path, and its first and last line.
_Places = dict[str, tuple[str, int, int]]
_Judged = TypeVar("_Judged", CatalogDecision, Requirement)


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
    if isinstance(catalog.decisions, _Located) and catalog.decisions.kept.places == kept.places:
        return catalog
    return _with_places(as_resolved(catalog), kept)


def searched_files(catalog: Catalog) -> Snapshot:
    """While these are as they were, the catalog's evidence is where it was."""
    if isinstance(catalog.decisions, _Located):
        return catalog.decisions.kept.snapshot
    return Snapshot.take((), None)


def as_resolved(catalog: Catalog) -> Catalog:
    """Undoes `with_evidence`, for a catalog that is to be kept."""
    if not isinstance(catalog.decisions, _Located):
        return catalog
    shared = catalog.shared and as_resolved(catalog.shared)
    resolved = {name: getattr(catalog, name).resolved for name in _WITH_EVIDENCE}
    return replace(catalog, shared=shared, **resolved)


def _with_places(catalog: Catalog, kept: _Kept) -> Catalog:
    shared = catalog.shared and _with_places(catalog.shared, kept)
    located: dict[str, Any] = {}
    for name, locate in _WITH_EVIDENCE.items():
        located[name] = _Located(getattr(catalog, name), kept, locate)
    return replace(catalog, shared=shared, **located)


def _locate(catalog: Catalog, root: Path, shelf: Shelf) -> _Kept:
    from whydocs.code.evidence import Scan, Search
    from whydocs.code.files import CodeFiles
    from whydocs.system.repository_files import folders_of

    recorded = catalog.evidence()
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


def _found(places: _Places, verification: Verification) -> Verification:
    evidence = []
    for recorded in verification.evidence:
        if place := places.get(_name(recorded)):
            evidence.append(Evidence(*place, recorded.fingerprint, recorded.copies, is_found=True))
        else:
            evidence.append(recorded)
    return verification._replace(evidence=tuple(evidence))


def _with_found(places: _Places, judged: _Judged) -> _Judged:
    if judged.verification is None:
        return judged
    return judged._replace(verification=_found(places, judged.verification))


def _requirements_with_found(places: _Places, own: tuple[Requirement, ...]) -> tuple[Requirement, ...]:
    return tuple(_with_found(places, each) for each in own)


def _account_with_found(places: _Places, account: Account) -> Account:
    return account.each(partial(_found, places))


# The catalog's mappings that hold evidence, each with what puts today's places into one of its values.
_WITH_EVIDENCE: dict[str, Callable[[_Places, Any], Any]] = {
    "decisions": _with_found,
    "requirements": _requirements_with_found,
    "accounts": _account_with_found,
}


class _Located(Mapping[str, Any]):
    """Works on a value only when it is asked for, as a kept catalog unpacks only then."""

    def __init__(self, resolved: Mapping[str, Any], kept: _Kept, locate: Callable[[_Places, Any], Any]) -> None:
        self.resolved = resolved
        self.kept = kept
        self._locate = locate
        self._done: dict[str, Any] = {}

    def __getitem__(self, key: str) -> Any:
        if key not in self._done:
            self._done[key] = self._locate(self.kept.places, self.resolved[key])
        return self._done[key]

    def __contains__(self, key: object) -> bool:
        return key in self.resolved

    def __iter__(self) -> Iterator[str]:
        return iter(self.resolved)

    def __len__(self) -> int:
        return len(self.resolved)
