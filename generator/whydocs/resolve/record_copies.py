"""Leaves out copies of records."""

import re
from collections.abc import Sequence

from whydocs.model.catalog import Change
from whydocs.resolve.record_index import document_of, file_name, title_of


def without_copies(changes: Sequence[Change]) -> list[Change]:
    """Leaves out a record in a change's folder that an ADR folder has too, by name or by title."""
    records = [change for change in changes if change.kind == "adr"]
    holders = {change.id for change in changes if change.kind == "change"} if records else set()
    in_changes = {record.id for record in records if record.id.partition("/")[0] in holders}
    originals = set()
    for record in records:
        # A secondary record takes no reference away.
        if record.id not in in_changes and not document_of(record).is_secondary:
            originals |= _identities(record)
    copies = {record.id for record in records if record.id in in_changes and originals & _identities(record)}
    return [change for change in changes if change.id not in copies]


def _identities(record: Change) -> set[str]:
    title = " ".join(re.findall(r"\w+", title_of(record).casefold()))
    return {file_name(record.folder), title} - {"", "adr"}
