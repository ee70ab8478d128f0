"""Works out each change's impressions, unless the store has them for the same files."""

from collections.abc import Sequence
from functools import partial

from whydocs.model.catalog import Change
from whydocs.resolve.impressions import Impressions, first_impressions, full_impressions
from whydocs.sources.source import Depth
from whydocs.store import Shelf, key_of

_WORTH_A_POOL = 100  # changes


def impressions_of_all(shelf: Shelf, changes: Sequence[Change], depth: Depth) -> Impressions:
    impressions_of = first_impressions if depth == "tags" else full_impressions
    builders = {_key(change): partial(impressions_of, change) for change in changes if change.phases}
    impressions = Impressions()
    for part in shelf.parts(f"{depth}-impressions", Impressions, builders, _WORTH_A_POOL):
        impressions.include(part)
    return impressions


def _key(change: Change) -> str:
    return key_of(change.id, change.delta_capabilities, [document.digest for document in change.documents.values()])
