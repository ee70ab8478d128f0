"""What one change or page gives to the search index, packed for the cache. Joining parts needs no catalog."""

from typing import NamedTuple

import msgspec

from whydocs.publish.search.records import ChangeEntries, Entry
from whydocs.text.words import without_repeats


class Run(NamedTuple):
    """The records of one part. They are numbered on from the run before, in the order of these counts."""

    hidden: int
    findings: int
    others: int
    has_proposal: bool


class PackedEntry(NamedTuple):
    record: bytes  # as JSON
    terms: str  # with spaces between them
    weights: bytes  # one for each term
    ref: str
    listed_as: str


class Part(NamedTuple):
    run: Run
    entries: list[PackedEntry]
    passages: int  # how many entries are full text
    words: str  # of its findings


def part_of(change: ChangeEntries) -> Part:
    return Part(
        run=Run(len(change.hidden), len(change.findings), len(change.others), change.has_proposal),
        entries=list(map(_packed, (*change.hidden, *change.findings, *change.others))),
        passages=sum(1 for entry in change.others if entry.weights),
        words=without_repeats(" ".join(change.texts)),
    )


def _packed(entry: Entry) -> PackedEntry:
    record = msgspec.json.encode(entry.record)
    return PackedEntry(record, " ".join(entry.weights), bytes(entry.weights.values()), entry.ref, entry.listed_as)
