"""A document as JSON and back, for the cache and for the way home from a worker.

An entry's value is also in one of its record's lists. It is stored there, and the entry only holds its position.
"""

from dataclasses import replace
from typing import Any

import msgspec

from whydocs.model.document import Document
from whydocs.model.records import SECTION_TITLES, PhaseRecord

_LIST_NAMES = [name for name in SECTION_TITLES if name != "summary"]
_DECODER = msgspec.json.Decoder(Document)


def store(document: Document) -> bytes:
    phases = [_with_positions(record) if record.sections else record for record in document.phases]
    return msgspec.json.encode(replace(document, phases=phases))


def restore(stored: bytes | memoryview, digest: str) -> Document:
    document = _DECODER.decode(stored)
    document.digest = digest
    for key, part in document.parts.items():
        part.digest = f"{digest}/{key}"
    for record in document.phases:
        if record.sections:
            _put_values_back(record)
    return document


def _with_positions(record: PhaseRecord) -> PhaseRecord:
    positions: dict[int, Any] = {id(item): position for position, item in enumerate(_items_of(record))}
    sections = []
    for section in record.sections:
        entries = []
        for entry in section.entries:
            # Plain text need not be in a list: a question that was ticked is not.
            is_plain = entry.value is None or isinstance(entry.value, str)
            entries.append(entry if is_plain else entry._replace(value=positions[id(entry.value)]))
        sections.append(section._replace(entries=entries))
    return replace(record, sections=sections)


def _put_values_back(record: PhaseRecord) -> None:
    items = _items_of(record)
    for section in record.sections:
        for place, entry in enumerate(section.entries):
            if isinstance(entry.value, int):
                section.entries[place] = entry._replace(value=items[entry.value])


def _items_of(record: PhaseRecord) -> list[Any]:
    items = []
    for name in _LIST_NAMES:
        items += getattr(record, name)
    return items
