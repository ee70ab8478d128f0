"""Which findings hold each term. Findings are known by their place in `findings(catalog)`."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, groupby
from typing import NamedTuple

from msgspec import msgpack

from whydocs.model.catalog import Catalog
from whydocs.query.search.findings import Finding, decisions_by_change
from whydocs.query.search.vocabulary import synonym_table
from whydocs.query.search.weights import FULL_WEIGHT, restated, term_weights
from whydocs.store import Shelf, key_of

NO_PROPOSAL = -1

_GROUPING_LETTERS = 2


class WordIndex(NamedTuple):
    # By the terms' first letters, so that a search unpacks few of them. For each term there is an array of
    # numbers that each hold a finding's place and the term's weight in it.
    packed: dict[str, bytes]
    proposals: list[int]  # their places, in order
    proposal_of: list[int]  # for each finding, the place of its change's proposal
    synonyms: dict[str, list[str]]

    @property
    def size(self) -> int:
        return len(self.proposal_of)

    def postings(self, term: str) -> Iterator[tuple[int, int]]:
        """The place of each finding that holds the term, with the term's weight there."""
        for number in self._numbers(term):
            yield divmod(number, FULL_WEIGHT + 1)

    def count(self, term: str) -> int:
        return len(self._numbers(term))

    def _numbers(self, term: str) -> Sequence[int]:
        group = self.packed.get(term[:_GROUPING_LETTERS])
        return memoryview(_unpacked(group).get(term, b"") if group else b"").cast("I")


@lru_cache(maxsize=256)
def _unpacked(group: bytes) -> dict[str, bytes]:
    return msgpack.decode(group, type=dict[str, bytes])


def build_word_index(catalog: Catalog, found: Sequence[Finding], aliases: Mapping[str, str], shelf: Shelf) -> WordIndex:
    return packed_index(found, _weights(catalog, found, shelf), aliases)


def packed_index(found: Sequence[Finding], weighed: Iterable[dict[str, int]], aliases: Mapping[str, str]) -> WordIndex:
    numbers: defaultdict[str, list[int]] = defaultdict(list)
    for place, weights in enumerate(weighed):
        for term, weight in weights.items():
            numbers[term].append(place * (FULL_WEIGHT + 1) + weight)
    groups: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    for term, holders in numbers.items():
        groups[term[:_GROUPING_LETTERS]][term] = array("I", holders).tobytes()
    return WordIndex(
        packed={letters: msgpack.encode(group) for letters, group in groups.items()},
        proposals=[place for place, finding in enumerate(found) if finding.kind == "proposal"],
        proposal_of=proposal_places(found),
        synonyms=synonym_table(aliases),
    )


def _weights(catalog: Catalog, found: Sequence[Finding], shelf: Shelf) -> Iterator[dict[str, int]]:
    """Each finding's, in order. A change's are kept until its files, or what marks say of its decisions, change."""
    decisions = decisions_by_change(catalog)
    builders = {}
    for change_id, group in groupby(found, key=lambda finding: finding.change):
        own = list(group)
        digests = [document.digest for document in catalog.changes[change_id].documents.values()]
        names = [(finding.ref, finding.capabilities) for finding in own]
        marked = [(each.twin, each.routine, each.holds, restated(each)) for each in decisions[change_id]]
        builders[key_of(digests, names, marked)] = partial(_weigh, catalog, own)
    return chain.from_iterable(shelf.parts("word-parts", list[dict[str, int]], builders))


def _weigh(catalog: Catalog, found: Sequence[Finding]) -> list[dict[str, int]]:
    return [term_weights(catalog, finding) for finding in found]


def proposal_places(found: Sequence[Finding]) -> list[int]:
    """A proposal has no proposal of its own."""
    proposals = {finding.change: place for place, finding in enumerate(found) if finding.kind == "proposal"}
    places = []
    for finding in found:
        if finding.kind == "proposal":
            places.append(NO_PROPOSAL)
        else:
            places.append(proposals.get(finding.change, NO_PROPOSAL))
    return places
