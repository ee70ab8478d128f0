"""The resolved catalog in the store. A question unpacks only the changes that its answer touches."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from whydocs.load import load_catalog
from whydocs.load.evidence import as_resolved, with_evidence
from whydocs.load.inputs import current_digest
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.project.survey import surveying_once
from whydocs.store import Shelf

# The catalog's large mappings. Each value goes into the bundle of the change that this names, or else of its own key.
_BUNDLED = {"changes": "id", "decisions": "change", "specs": "", "requirements": "", "accounts": "", "merge_logs": ""}

_Bundle = dict[tuple[str, str], Any]  # values by their mapping's name and their key


class _Packed(NamedTuple):
    """Pickle keeps a decision and its record one object, and follows the model as that grows."""

    rest: memoryview  # the catalog without its large mappings
    places: dict[str, dict[str, str]]  # for each large mapping, the bundle that holds each key
    bundles: dict[str, memoryview]
    shared: "_Packed | None"


@surveying_once()
def kept_catalog(project: Project, *, remember: bool = True) -> Catalog:
    """The same as `load_catalog` gives. If no file has changed, nothing is read or resolved."""
    shelf = Shelf(project.root, remember)
    digest = current_digest(project)
    if digest and (packed := shelf.read("catalog", _Packed, digest)):
        return with_evidence(_unpack(packed), project.root, remember=remember)
    catalog = load_catalog(project, remember=remember)
    if remember and shelf.read_bytes("catalog", catalog.digest) is None:
        shelf.write("catalog", _pack(as_resolved(catalog)), catalog.digest)
    return catalog


def _pack(catalog: Catalog) -> _Packed:
    places: dict[str, dict[str, str]] = {name: {} for name in _BUNDLED}
    bundles: defaultdict[str, _Bundle] = defaultdict(dict)
    for name, owner in _BUNDLED.items():
        for key, value in getattr(catalog, name).items():
            places[name][key] = getattr(value, owner, key)
            bundles[places[name][key]][name, key] = value
    emptied: dict[str, Any] = dict.fromkeys(_BUNDLED)
    rest = replace(catalog, shared=None, **emptied)
    shared = _pack(catalog.shared) if catalog.shared else None
    return _Packed(_dump(rest), places, {name: _dump(bundle) for name, bundle in bundles.items()}, shared)


def _unpack(packed: _Packed) -> Catalog:
    @cache
    def bundle(name: str) -> Any:
        return pickle.loads(packed.bundles[name])

    mappings: dict[str, Any] = {name: _Unpacking(name, places, bundle) for name, places in packed.places.items()}
    rest: Catalog = pickle.loads(packed.rest)
    return replace(rest, shared=_unpack(packed.shared) if packed.shared else None, **mappings)


class _Unpacking(Mapping[str, Any]):
    def __init__(self, name: str, places: dict[str, str], bundle: Callable[[str], _Bundle]) -> None:
        self._name = name
        self._places = places
        self._bundle = bundle

    def __getitem__(self, key: str) -> Any:
        return self._bundle(self._places[key])[self._name, key]

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


def _dump(value: object) -> memoryview:
    return memoryview(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
