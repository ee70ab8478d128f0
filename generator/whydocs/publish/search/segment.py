"""One segment of the site's search index: the records of some changes, and which of them hold each term.

search-files.js reads these forms.
"""

import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from whydocs.publish.pages.packing import packed
from whydocs.publish.search.part import Part, Run
from whydocs.query.search.vocabulary import vocabulary_of
from whydocs.query.search.weights import FULL_WEIGHT

# A browser fetches a whole chunk to show one record.
_CHUNK_BYTES = 32_000

# A number is written as one character. These codes are left out: they separate, need an escape, or are no characters.
_GAPS = (range(0x23), range(0x3C, 0x3D), range(0x5C, 0x5D), range(0xD800, 0xE000))
_KEY_LENGTH = 5
_MOST_REMEMBERED = 100_000  # terms


class Segment(NamedTuple):
    runs: list[Run]
    passages: int  # how many records are full text
    postings: list[bytes]  # for each bucket, as a string of JSON
    chunk_starts: list[int]  # the number of each chunk's first record
    chunks: list[bytes]
    references: bytes
    vocabulary: list[str]


def build_segment(parts: Iterable[Part], buckets: int) -> Segment:
    """`buckets` is how many files the terms are spread over."""
    builder = _Builder()
    for part in parts:
        builder.add(part)
    return builder.finish(buckets)


class _Builder:
    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._passages = 0
        self._postings: defaultdict[str, list[str]] = defaultdict(list)  # by term
        self._records: list[bytes] = []
        self._references: list[tuple[str, int, str]] = []
        self._words: list[str] = []

    def add(self, part: Part) -> None:
        self._runs.append(part.run)
        self._passages += part.passages
        self._words.append(part.words)
        for number, entry in enumerate(part.entries, len(self._records)):
            self._records.append(entry.record)
            if entry.ref:
                self._references.append((entry.ref, number, entry.listed_as))
            self._post(number, entry.terms.split(), entry.weights)

    def finish(self, buckets: int) -> Segment:
        starts = self._chunk_starts()
        chunks = []
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            chunks.append(packed(b"[%b]" % b",".join(self._records[start:end])))
        return Segment(
            runs=self._runs,
            passages=self._passages,
            postings=_spread(self._postings, buckets),
            chunk_starts=starts,
            chunks=chunks,
            references=packed(msgspec.json.encode(self._references)),
            vocabulary=vocabulary_of(self._words),
        )

    def _post(self, number: int, terms: list[str], weights: bytes) -> None:
        """A posting is two characters: the record's number, and the term's weight there."""
        record = _character(number)
        posting_of = {weight: record + _WEIGHTS[weight] for weight in set(weights)}
        postings = self._postings
        for term, weight in zip(terms, weights, strict=True):
            postings[term].append(posting_of[weight])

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
    """A bucket is text in which each term's key has a "!" before it, and its postings after it."""
    buckets: list[list[str]] = [[] for _ in range(count)]
    for term, found in postings.items():
        bucket_hash, key = _hashes(term)
        buckets[bucket_hash % count] += "!", key, "".join(found)
    return [msgspec.json.encode("".join(parts)) for parts in buckets]


@lru_cache(maxsize=_MOST_REMEMBERED)
def _hashes(term: str) -> tuple[int, str]:
    """One picks the term's bucket, and the other stands for it there. Spelt out, terms would fill a third of it.

    With 30 bits besides the bucket, two terms of even a large site are unlikely to share both.
    """
    spelling = term.encode()
    key = b64encode(zlib.crc32(spelling[::-1]).to_bytes(4))
    return zlib.crc32(spelling), key[:_KEY_LENGTH].decode()


def _character(number: int) -> str:
    code = number
    for gap in _GAPS:
        if code >= gap.start:
            code += len(gap)
    return chr(code)


_WEIGHTS = [_character(weight) for weight in range(FULL_WEIGHT + 1)]
