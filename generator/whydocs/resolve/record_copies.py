"""Finds records that are written twice. A copy is left out, and a design's decision is a twin."""

import re
from collections.abc import Iterator, Mapping, Sequence

from whydocs.model.catalog import Change
from whydocs.model.references import format_reference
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
    return {file_name(record.folder), _title_key(title_of(record))} - {"", "adr"}


def with_record_twins(twins: Mapping[str, str], changes: Mapping[str, Change]) -> dict[str, str]:
    """Pairs an ADR in a change's folder with the decision of the same title in that change's design."""
    twins = dict(twins)
    for record in changes.values():
        holder = changes.get(record.id.partition("/")[0]) if record.kind == "adr" else None
        if holder is None or holder.kind != "change":
            continue
        own = format_reference(record.id, record.phases[0].slug, 1)
        for ref, title in _design_titles(holder):
            if title == _title_key(title_of(record)) and ref not in twins and own not in twins:
                twins[own], twins[ref] = ref, own
    return twins


def _design_titles(change: Change) -> Iterator[tuple[str, str]]:
    for phase in change.phases:
        for decision in phase.record.decisions if phase.source == "design" else ():
            yield format_reference(change.id, phase.slug, decision.number), _title_key(decision.title)


def _title_key(title: str) -> str:
    return " ".join(re.findall(r"\w+", title.casefold()))
