"""Recognises some lines of code again without keeping them. White space, line breaks included, makes no difference.

A fingerprint is `<length>-<opening>-<digest>`. Marks store it, so nothing here may change its value.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple
from zlib import crc32

_OPENING_BYTES = 16
_DIGEST_LENGTH = 12


class Sighting(NamedTuple):
    fingerprint: str
    first: int
    last: int


def squeezed(text: str) -> str:
    return "".join(text.split())


def fingerprint_of(lines: Sequence[str]) -> str:
    return _fingerprint(squeezed("".join(lines)).encode())


def _fingerprint(text: bytes) -> str:
    return f"{len(text)}-{crc32(text[:_OPENING_BYTES]):08x}-{sha256(text).hexdigest()[:_DIGEST_LENGTH]}"


class Finder:
    """Looks for many fingerprints in one pass. Their openings rule out nearly every line at little cost."""

    def __init__(self, fingerprints: Iterable[str]) -> None:
        self._wanted = set(fingerprints)
        self._lengths: defaultdict[int, set[int]] = defaultdict(set)  # by opening
        self._opening_lengths: set[int] = set()
        for fingerprint in self._wanted:
            length, opening, _ = fingerprint.split("-")
            self._lengths[int(opening, 16)].add(int(length))
            self._opening_lengths.add(min(int(length), _OPENING_BYTES))

    def sightings(self, lines: Sequence[str]) -> Iterator[Sighting]:
        text, starts, ends = _joined(lines)
        for opening_length in self._opening_lengths:
            for start, first in starts.items():
                for length in self._lengths.get(crc32(text[start : start + opening_length]), ()):
                    if start + length not in ends or min(length, _OPENING_BYTES) != opening_length:
                        continue
                    fingerprint = _fingerprint(text[start : start + length])
                    if fingerprint in self._wanted:
                        yield Sighting(fingerprint, first, ends[start + length])


def _joined(lines: Sequence[str]) -> tuple[bytes, dict[int, int], dict[int, int]]:
    """The text without white space, and the number of the line that starts and that ends at each position."""
    parts = []
    starts, ends = {}, {}
    position = 0
    for number, line in enumerate(lines, start=1):
        if part := squeezed(line).encode():
            parts.append(part)
            starts[position] = number
            position += len(part)
            ends[position] = number
    return b"".join(parts), starts, ends
