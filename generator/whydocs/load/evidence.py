"""Says where each verification's evidence is today.

This comes after the kept catalog and has a cache of its own, so that an edit to the code makes nothing be read again.
"""

import posixpath
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.verification import Evidence
from whydocs.store import Shelf, key_of
from whydocs.store.snapshot import Snapshot


class _Kept(NamedTuple):
    snapshot: Snapshot
    evidence: list[Evidence]


def with_evidence(catalog: Catalog, root: Path, *, remember: bool = True) -> Catalog:
    verified = [(each, each.verification) for each in catalog.decisions.values() if each.verification]
    recorded = [evidence for _, verification in verified for evidence in verification.evidence]
    if not recorded:
        return catalog
    shelf, key = Shelf(root, is_writable=remember), key_of(recorded)
    kept = shelf.read("evidence", _Kept, key)
    if kept is None or not kept.snapshot.is_current():
        kept = _locate(root, recorded)
        shelf.write("evidence", kept, key)

    decisions: dict[str, CatalogDecision] = dict(catalog.decisions)
    today = iter(kept.evidence)
    for decision, verification in verified:
        evidence = tuple(next(today) for _ in verification.evidence)
        decisions[decision.ref] = decision._replace(verification=verification._replace(evidence=evidence))
    return replace(catalog, decisions=decisions)


def _locate(root: Path, recorded: Sequence[Evidence]) -> _Kept:
    from whydocs.code.evidence import located
    from whydocs.code.files import CodeFiles

    began = time.time_ns()
    files = CodeFiles(root)
    today = located(files, recorded)
    watched = {*files.opened, *(evidence.path for evidence in recorded)}
    if not all(evidence.is_found for evidence in today):
        watched.update(map(posixpath.dirname, files.paths))  # the lines may come back in a new file
    return _Kept(Snapshot.take((f"{root}/{path}" for path in watched), began), today)
