"""One segment of the site's search index: the records of some changes, and which of them hold each term.

search-files.js reads these forms.
"""

import zlib
from base64 import b64encode
from collections import defaultdict
from typing import NamedTuple

import msgspec

from whydocs.publish.search.records import ChangeEntries, Entry
from whydocs.query.search.vocabulary import vocabulary_of
from whydocs.query.search.weights import FULL_WEIGHT

# A browser fetches a whole chunk to show one record.
_CHUNK_BYTES = 32_000
_ZLIB_LEVEL = 4  # a tenth smaller than the fastest; higher ones add more time than they save bytes

# A number is written as one character. The first codes are left to separators, and Unicode has a gap.
_FIRST_CODE = 0x23
_GAP = range(0xD800, 0xE000)


class Run(NamedTuple):
    """The records of one change. They are numbered on from the run before, in the order of these counts."""

    hidden: int
    findings: int
    others: int
    has_proposal: bool


class Segment(NamedTuple):
    runs: list[Run]
    passages: int  # how many records are full text
    postings: list[bytes]  # for each bucket, as a string of JSON
    chunk_starts: list[int]  # the number of each chunk's first record
    chunks: list[bytes]
    references: bytes
    vocabulary: list[str]


class SegmentBuilder:
    def __init__(self, buckets: int) -> None:
        """`buckets` is how many files the terms are spread over."""
        self._buckets = buckets
        self._runs: list[Run] = []
        self._passages = 0
        self._postings: defaultdict[str, list[str]] = defaultdict(list)  # by term
        self._records: list[bytes] = []
        self._references: list[tuple[str, int, str]] = []
        self._texts: list[str] = []

    def add(self, change: ChangeEntries) -> None:
        self._runs.append(Run(len(change.hidden), len(change.findings), len(change.others), change.has_proposal))
        for entry in (*change.hidden, *change.findings, *change.others):
            self._add(entry)
        self._texts += change.texts
        self._passages += sum(1 for entry in change.others if entry.weights)

    def finish(self) -> Segment:
        starts = self._chunk_starts()
        chunks = []
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            chunks.append(packed(b"[%b]" % b",".join(self._records[start:end])))
        return Segment(
            runs=self._runs,
            passages=self._passages,
            postings=_spread(self._postings, self._buckets),
            chunk_starts=starts,
            chunks=chunks,
            references=packed(msgspec.json.encode(self._references)),
            vocabulary=vocabulary_of(self._texts),
        )

    def _add(self, entry: Entry) -> None:
        """A posting is two characters: the record's number, and the term's weight there."""
        number = len(self._records)
        self._records.append(msgspec.json.encode(entry.record))
        if entry.ref:
            self._references.append((entry.ref, number, entry.listed_as))
        record = _character(number)
        postings = self._postings
        for term, weight in entry.weights.items():
            postings[term] += record, _WEIGHTS[weight]

    def _chunk_starts(self) -> list[int]:
        starts = []
        size = _CHUNK_BYTES
        for number, record in enumerate(self._records):
            if size + len(record) > _CHUNK_BYTES:
                starts.append(number)
                size = 0
            size += len(record)
        return starts


def _spread(postings: dict[str, list[str]], count: int) -> list[bytes]:
    """A bucket is text in which each term has a "!" before it, and a space and its postings after it."""
    buckets: list[list[str]] = [[] for _ in range(count)]
    for term, found in postings.items():
        buckets[zlib.crc32(term.encode()) % count].append(f"!{term} {''.join(found)}")
    return [msgspec.json.encode("".join(terms)) for terms in buckets]


def packed(json: bytes) -> bytes:
    """Compressed, as a string of JSON. Not every host compresses, and a folder on a disk never does."""
    return b'"%b"' % b64encode(zlib.compress(json, _ZLIB_LEVEL))


def _character(number: int) -> str:
    code = _FIRST_CODE + number
    return chr(code if code < _GAP.start else code + len(_GAP))


_WEIGHTS = [_character(weight) for weight in range(FULL_WEIGHT + 1)]
